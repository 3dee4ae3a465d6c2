//! What scikit-learn must be told to arrive at a method's very clusters.

use crate::distance::{Distance, Points};
use crate::error::{Error, Result, refuse};
use crate::random::Random;
use std::collections::HashMap;
use std::rc::Rc;

/// Python that sets `labels` from the scaled rows `X`.
pub struct SklearnEquivalent {
    /// The statements.
    pub code: String,
    /// The points that they call `start`.
    pub start: Option<Points>,
    /// Whether scikit-learn numbers the clusters in an order of its own.
    pub renumbers: bool,
}

pub fn none() -> Error {
    Error::Input("scikit-learn has nothing that does what this method does with these settings.".into())
}

pub fn tied() -> Error {
    Error::Input(
        "Some distances tie, so rounding decides where a row goes, and scikit-learn could give other clusters.".into(),
    )
}

/// The distance as scikit-learn calls it.
pub fn metric(points: &Points) -> Result<&'static str> {
    if (0..points.len()).any(|row| points.is_blank(row)) {
        refuse!("scikit-learn measures rows of only zeros otherwise under cosine distance.");
    }
    Ok(match points.distance() {
        Distance::Euclidean => "euclidean",
        Distance::Manhattan => "manhattan",
        Distance::Cosine => "cosine",
    })
}

/// Refuses unless `rerun` gives the same clusters each time that the points are shaken by a few roundings.
pub async fn check_steady(points: &Points, labels: &[i32], rerun: impl AsyncFn(Rc<Points>) -> Vec<i32>) -> Result<()> {
    let mut random = Random::new(0);
    for _ in 0..(20_000 / points.len()).clamp(2, 30) {
        let mut shaken = points.select(0..points.len());
        for row in 0..shaken.len() {
            shaken.values_mut(row).iter_mut().for_each(|value| *value *= random.between(1.0 - 1e-6, 1.0 + 1e-6) as f32);
        }
        let (again, mut names) = (rerun(Rc::new(shaken)).await, [HashMap::new(), HashMap::new()]);
        let mut agree =
            |(&a, &b): (&i32, &i32)| *names[0].entry(a).or_insert(b) == b && *names[1].entry(b).or_insert(a) == a;
        if !labels.iter().zip(&again).all(&mut agree) {
            return Err(tied());
        }
    }
    Ok(())
}
