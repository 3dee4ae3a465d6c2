//! Tries the gas, k-means and mixtures, and picks one by evidence, without labels. The evidence comes from a sample.
//! What is shown is always a real run of a candidate on all rows, which its options repeat.

mod algorithm;
mod centres;
mod ellipses;
mod story;
mod verdict;

use super::{Entry, Setup, Started};
use crate::random::sample_rows;
use crate::settings::{About, SEED};
use algorithm::{Auto, Subject};
use std::rc::Rc;

const ABOUT: About = About {
    name: "auto",
    label: "Automatic",
    summary: "Tries a growing gas, k-means and mixtures, and keeps the one with the best evidence. Step back to see each.",
    settings: &[],
};

pub(super) const ENTRY: Entry = Entry {
    tries_unscaled: |_| true,
    if_one: "",
    examines_data: true,
    ..Entry::new(ABOUT, "", |setup| Box::pin(start(setup)))
};

async fn start(Setup { points, settings, random, .. }: Setup) -> Started {
    let rows = sample_rows(points.len(), (20_000_000 / points.columns()).isqrt().clamp(150, 1000));
    let sample = Rc::new(points.select(rows.iter().copied()));
    let subject = Rc::new(Subject { points, rows, sample, seed: settings.number(&SEED) });
    Ok(Box::new(Auto { subject, candidates: Vec::new(), centres: None, ellipses: None, verdict: None, random }))
}
