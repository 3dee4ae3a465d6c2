//! Results on their way out: CSV that opens right where the data came from, and a scikit-learn script.

mod rows;
pub mod script;
mod writer;

pub use rows::{features_csv, labelled_rows};
pub use writer::Writer;
