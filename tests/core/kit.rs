use clusterpad::data::{Preparation, Scale, Scaler};
use clusterpad::distance::{Distance, Points};
use clusterpad::score::{Contingency, Scores};
use clusterpad::session::cluster::{Change, ClusterSession, Frame, RunRequest};
use clusterpad::{Clustering, Dataset, Options, cluster, finish};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::rc::Rc;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_global_rejects: 100_000,
        ..ProptestConfig::default()
    }
}

/// From one row up, often with ties, duplicates, all-zero rows and a constant column.
pub fn awkward_data(most_rows: usize) -> impl Strategy<Value = Dataset> {
    let columns = prop_oneof![1..4usize, 4..40usize];
    let rows = prop_oneof![1..6usize, 1..=most_rows];
    (rows, columns, prop_oneof![Just(2), Just(5), Just(100_000)], any::<bool>()).prop_flat_map(
        |(rows, columns, levels, constant)| {
            prop::collection::vec(0..levels, rows * columns).prop_map(move |cells| {
                let step = if levels > 5 { 0.001 } else { 1.0 };
                let value = |(cell, &level): (usize, &i32)| {
                    if constant && cell % columns == 1 { 0.0 } else { f64::from(level) * step }
                };
                Dataset::new(cells.iter().enumerate().map(value).collect(), columns).unwrap()
            })
        },
    )
}

pub fn any_distance() -> impl Strategy<Value = Distance> {
    prop_oneof![Just(Distance::Euclidean), Just(Distance::Manhattan), Just(Distance::Cosine)]
}

pub fn points(data: &Dataset, distance: Distance) -> Rc<Points> {
    Rc::new(finish(finish(Scaler::fit(data, &Preparation::new(Scale::None, distance))).unwrap().points(data)))
}

pub fn rows<const N: usize>(rows: &[[f64; N]]) -> Dataset {
    Dataset::new(rows.concat(), N).unwrap()
}

pub fn clustered(data: &Dataset, options: &Options) -> Clustering {
    finish(cluster(data.clone(), options)).unwrap()
}

pub fn refusal(data: &Dataset, options: &Options) -> String {
    finish(cluster(data.clone(), options)).unwrap_err().to_string()
}

pub fn scored(data: &Dataset, options: &Options) -> Scores {
    Contingency::of(&clustered(data, options).labels, data.classes.as_ref().unwrap()).unwrap().scores()
}

/// The textbook distance between two rows, in double precision.
pub fn naive_distance(a: &[f64], b: &[f64], distance: Distance) -> f64 {
    let pairs = || a.iter().zip(b);
    let length = |row: &[f64]| row.iter().map(|value| value * value).sum::<f64>().sqrt();
    match distance {
        Distance::Euclidean => pairs().map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt(),
        Distance::Manhattan => pairs().map(|(a, b)| (a - b).abs()).sum(),
        Distance::Cosine if a == b => 0.0,
        Distance::Cosine if length(a) * length(b) == 0.0 => 1.0,
        Distance::Cosine => 1.0 - pairs().map(|(a, b)| a * b).sum::<f64>() / length(a) / length(b),
    }
}

/// The frames of one run, by their step and part.
pub fn frames(data: Dataset, options: Options, changes: Vec<Change>) -> impl Fn(usize, Option<usize>) -> Rc<Frame> {
    let session = ClusterSession::new(Rc::new(data));
    move |step, part| {
        let (options, changes) = (Some(options.clone()), changes.clone());
        finish(session.frame(&RunRequest { options, changes, step: Some(step), part, ..RunRequest::default() }, &()))
            .unwrap()
    }
}
