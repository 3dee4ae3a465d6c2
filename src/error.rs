//! The one error type. Every message is written for the person who gave the input.

/// Why a call was refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Error {
    /// An option has a value that its method does not accept.
    #[error("{name} is {value}, but must be {accepted}.")]
    Setting {
        /// The option.
        name: String,
        /// What was given.
        value: String,
        /// What would be accepted.
        accepted: String,
    },
    /// The work would not fit in memory or end in reasonable time.
    #[error("{what} takes at most {} rows, and there are {}. {advice}", crate::words::grouped(*limit), crate::words::grouped(*rows))]
    TooManyRows {
        /// The method or map that was asked for.
        what: String,
        /// The rows given.
        rows: usize,
        /// The most rows that it takes.
        limit: usize,
        /// What would work instead.
        advice: String,
    },
    /// The data, a file or a combination of options cannot be used.
    #[error("{0}")]
    Input(String),
}

/// A value or an [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Returns early with an [`Error::Input`] made like `format!`.
macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::Error::Input(format!($($message)*))) };
}
pub(crate) use refuse;

/// Refuses `rows` above `limit`, before any work is done.
pub(crate) fn limit_rows(what: &str, rows: usize, limit: usize, advice: &str) -> Result<()> {
    if rows > limit {
        return Err(Error::TooManyRows { what: what.into(), rows, limit, advice: advice.into() });
    }
    Ok(())
}
