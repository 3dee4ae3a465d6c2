//! Methods that find the number of clusters themselves, on shapes that tempt them to get it wrong.

use crate::kit::*;
use clusterpad::data::Classes;
use clusterpad::random::Random;
use clusterpad::{Dataset, Options, sample};
use std::f64::consts::TAU;

enum Part {
    /// Its centre and standard deviation.
    Blob([f64; 2], f64),
    /// Evenly filled between two radii.
    Ring(f64, f64),
}
use Part::{Blob, Ring};

fn shape(parts: &[(usize, Part)], seed: u64) -> Dataset {
    let (mut random, mut values, mut classes) = (Random::new(seed), Vec::new(), Vec::new());
    for (class, (rows, part)) in parts.iter().enumerate() {
        for _ in 0..*rows {
            classes.push(class.to_string());
            values.extend(match *part {
                Blob(centre, spread) => centre.map(|along| along + spread * random.normal()),
                Ring(inner, outer) => {
                    let (radius, angle) =
                        (random.between(inner * inner, outer * outer).sqrt(), random.between(0.0, TAU));
                    [radius * angle.cos(), radius * angle.sin()]
                }
            });
        }
    }
    let data = Dataset { one_unit: true, ..Dataset::new(values, 2).unwrap() };
    data.with_classes(Classes::new(classes.iter().map(|class| Some(class.as_str())))).unwrap()
}

fn mean_ari(parts: &[(usize, Part)], options: &Options) -> f64 {
    (1..=5).map(|seed| scored(&shape(parts, seed), options).ari).sum::<f64>() / 5.0
}

#[test]
fn the_gas_needs_no_settings() {
    for (name, parts) in [
        ("one even disc", vec![(1500, Ring(0.0, 1.0))]),
        ("rings", vec![(600, Ring(0.9, 1.1)), (800, Ring(1.9, 2.1)), (1000, Ring(2.9, 3.1))]),
        ("a core in a sparse ring", vec![(500, Blob([0.0; 2], 0.2)), (300, Ring(2.0, 3.0))]),
        (
            "unequal densities",
            vec![(500, Blob([0.0; 2], 0.1)), (500, Blob([6.0, 0.0], 1.0)), (100, Blob([0.0, 7.0], 0.8))],
        ),
        ("unequal sizes", vec![(3000, Blob([0.0; 2], 1.0)), (80, Blob([7.0, 0.0], 0.5)), (200, Blob([0.0, 8.0], 1.0))]),
        ("touching blobs", vec![(400, Blob([0.0; 2], 1.0)), (400, Blob([5.0, 0.0], 1.0))]),
    ] {
        let ari = mean_ari(&parts, &Options::new("growing-gas"));
        assert!(ari > 0.9, "{name}: {ari}");
    }
}

#[test]
fn every_network_follows_the_bundled_rings_and_moons() {
    for (method, name) in
        ["growing-gas", "neural-gas", "som"].into_iter().flat_map(|method| [(method, "rings"), (method, "moons")])
    {
        assert!(scored(&sample(name).unwrap(), &Options::new(method)).ari > 0.95, "{method} on {name}");
    }
}

#[test]
fn xmeans_counts_a_symmetric_grid_under_either_likelihood() {
    let grid: Vec<_> =
        (0..9).map(|cell| (60, Blob([f64::from(cell % 3) * 9.0, f64::from(cell / 3) * 9.0], 1.0))).collect();
    for distance in ["euclidean", "manhattan"] {
        assert_eq!(clustered(&shape(&grid, 1), &Options::new("xmeans").with("distance", distance)).count, 9);
    }
}

#[test]
fn spheres_take_blobs_and_leave_strays_however_the_rows_arrive() {
    let parts = [
        (150, Blob([0.0; 2], 1.0)),
        (150, Blob([14.0, 0.0], 1.0)),
        (100, Blob([5.0, 14.0], 0.6)),
        (1, Blob([20.0, 20.0], 0.0)),
    ];
    for place in ["auto", "stream"] {
        let options = Options::new("spheres").with("place", place);
        assert!(mean_ari(&parts, &options) > 0.9, "{place}");
        assert_eq!(clustered(&shape(&parts, 1), &options).labels[400], -1);
    }
}
