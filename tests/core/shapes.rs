//! Methods that find the number of clusters themselves, on shapes that tempt them to get it wrong.

use crate::kit::*;
use clusterpad::cluster::xmeans::Bic;
use clusterpad::data::Classes;
use clusterpad::distance::{Distance, Points};
use clusterpad::random::Random;
use clusterpad::score::Contingency;
use clusterpad::{Dataset, Options, finish, sample};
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

fn rows(count: usize, mut row: impl FnMut(usize, &mut Random) -> Vec<f64>) -> Dataset {
    let mut random = Random::new(7);
    let values: Vec<f64> = (0..count).flat_map(|index| row(index, &mut random)).collect();
    let columns = values.len() / count;
    Dataset::new(values, columns).unwrap()
}

#[test]
fn the_gaps_between_whole_numbers_are_no_valleys() {
    let survey = rows(900, |row, random| {
        let side = (row % 2) as f64;
        let rating = if row % 50 == 0 { f64::NAN } else { (2.0 + 5.0 * side + 0.9 * random.normal()).round() };
        vec![(25.0 + 35.0 * side + 3.0 * random.normal()).round(), rating]
    });
    let cloud = rows(900, |_, random| vec![(2.0 * random.normal()).round(), (1.5 * random.normal()).round() / 10.0]);
    for method in ["auto", "growing-gas", "neural-gas", "som", "spheres"] {
        assert_eq!([&survey, &cloud].map(|data| clustered(data, &Options::new(method)).count), [2, 1], "{method}");
    }
}

#[test]
fn the_gas_leaves_most_thin_curves_whole_whatever_its_seed() {
    let counts = |seed: u64| {
        let ring = shape(&[(700, Ring(0.97, 1.03))], seed);
        (1..=3usize).map(move |seed| clustered(&ring, &Options::new("growing-gas").with("seed", seed)).count)
    };
    let counts: Vec<Vec<usize>> = (1..=8).map(|seed| counts(seed).collect()).collect();
    assert!(counts.iter().all(|counts| counts[1..] == counts[..2]), "{counts:?}");
    assert!(counts.iter().filter(|counts| counts[0] == 1).count() >= 7, "{counts:?}");
}

#[test]
fn spheres_take_many_blobs_and_ignore_a_far_row() {
    let grid: Vec<_> =
        (0..30).map(|cell| (60, Blob([f64::from(cell % 6) * 8.0, f64::from(cell / 6) * 8.0], 1.0))).collect();
    assert_eq!(clustered(&shape(&grid, 1), &Options::new("spheres")).count, 30);
    let three = [[0.0, 0.0], [10.0, 0.0], [4.0, 10.0]].map(|at| (100, Blob(at, 1.0)));
    let parts: Vec<_> = three.into_iter().chain([(1, Blob([9000.0, 3.0], 0.0))]).collect();
    let found = clustered(&Dataset { one_unit: false, ..shape(&parts, 1) }, &Options::new("spheres"));
    assert_eq!((found.count, found.labels[300]), (3, -1));
}

#[test]
fn xmeans_scales_only_columns_in_different_units_and_counts_no_constant() {
    let blob = |row: usize, random: &mut Random| [(row % 3) as f64 * 10.0 + random.normal(), random.normal()];
    let in_a_row = rows(450, |row, random| blob(row, random).into());
    let with_constants = rows(450, |row, random| [&blob(row, random)[..], &[5.0, 0.3]].concat());
    let two_units = rows(450, |row, random| {
        let [x, y] = blob(row, random);
        vec![x, 1000.0 * (y + 10.0 * ((row + 1) % 3) as f64)]
    });
    for data in [in_a_row, with_constants, two_units] {
        assert_eq!(clustered(&data, &Options::new("xmeans")).count, 3);
    }
}

/// For 0, 2, 10, 12. As one cluster σ² = 104/3, so BIC = −2 ln(2π 104/3) − 3/2 − ln 4 = −13.654. As two σ² = 2, so
/// BIC = 4 ln ½ − 2 ln 4π − 1 − 2 ln 4 = −11.607. With Laplace's b = 2, it is 4 ln ½ − 4 ln 4 − 2 − 2 ln 4 = −13.090.
#[test]
fn bic_equals_values_worked_by_hand() {
    let bic = |distance| {
        let points = Points::from_values(&[0.0, 7.0, 2.0, 7.0, 10.0, 7.0, 12.0, 7.0], 2, distance);
        finish(Bic::new(&points.into()))
    };
    let (round, laplace) = (bic(Distance::Euclidean), bic(Distance::Manhattan));
    let found = [round.of(&[4], 104.0), round.of(&[2, 2], 4.0), laplace.of(&[2, 2], 4.0)];
    assert_eq!(found.map(|bic| (1000.0 * bic).round()), [-13654.0, -11607.0, -13090.0]);
}

#[test]
fn equal_rows_share_their_place_on_the_map() {
    let lattice = rows(300, |row, _| vec![(row % 4) as f64, (row / 4 % 3) as f64]);
    let found = clustered(&lattice, &Options::new("kmeans").with("k", 30).with("space", "map"));
    assert!(found.count == 12 && (0..300).all(|row| found.labels[row] == found.labels[row % 12]));
}

fn says(data: &Dataset, options: &Options, words: &str) {
    let notes = clustered(data, options).notes.join(" ");
    assert!(notes.contains(words), "{notes}");
}

#[test]
fn auto_picks_what_suits_and_its_options_repeat_it() {
    for (name, method, least) in
        [("rings", "growing-gas", 0.95), ("wine", "kmeans", 0.85), ("penguins", "mixture", 0.9)]
    {
        let (data, auto) = (sample(name).unwrap(), Options::new("auto"));
        let found = clustered(&data, &auto);
        let chosen = found.chosen.unwrap();
        assert_eq!(chosen.get("method"), Some(&method.into()), "{name}");
        assert_eq!(clustered(&data, &chosen).labels, found.labels, "{name}");
        assert!(scored(&data, &auto).ari > least, "{name}");
    }
}

#[test]
fn auto_does_not_cut_groups_along_a_rating_that_has_nothing_to_do_with_them() {
    let survey = rows(900, |row, random| {
        let mut answers = Vec::from_iter((0..3).map(|_| 4.5 * (row % 3) as f64 + random.normal()));
        answers.push(random.below(5) as f64);
        answers
    });
    let found = clustered(&survey, &Options::new("auto")).labels;
    assert!((3..900).filter(|&row| found[row] == found[row % 3]).count() > 880);
    assert!(found[0] != found[1] && found[1] != found[2]);
}

#[test]
fn auto_finds_no_groups_in_one_cloud() {
    let auto = Options::new("auto");
    for (count, columns) in [(40, 3), (400, 2), (300, 12), (80, 60), (300, 500)] {
        let normal = rows(count, |_, random| {
            let shared = random.normal();
            (0..columns).map(|_| shared + random.normal()).collect()
        });
        let even = rows(count, |_, random| (0..columns).map(|_| random.between(0.0, 1.0)).collect());
        [normal, even].iter().for_each(|cloud| says(cloud, &auto, "no natural groups"));
    }
}

#[test]
fn what_decides_or_empties_a_result_is_named() {
    let auto = Options::new("auto");
    let mistyped = rows(120, |row, random| vec![random.normal(), if row == 16 { 900.0 } else { random.normal() }]);
    says(&mistyped, &auto, "Row 17 lies so far out in “Column 2”");
    let incomes = rows(400, |_, random| vec![random.normal().exp(), random.normal().exp(), random.normal()]);
    says(&incomes, &auto, "have long tails");
    let cloud = rows(200, |_, random| vec![random.normal(), random.normal()]);
    for method in ["growing-gas", "neural-gas", "som", "spheres"] {
        says(&cloud, &Options::new(method), "Automatic");
    }
    says(&cloud, &Options::new("xmeans"), "one round cloud");
    says(&cloud, &Options::new("dbscan").with("eps", 9), "smaller");
    says(&cloud, &Options::new("dbscan").with("eps", 0.001), "Nearly all rows are noise");
}

#[test]
fn rows_in_no_cluster_get_no_grade() {
    let labels = [[0; 9].as_slice(), &[-1], &[1; 9], &[-1]].concat();
    let counted = Contingency::new(labels.into_iter().zip([[0; 10], [1; 10]].concat()), 2);
    assert_eq!(counted.scores().eval12, 9.0);
}

#[test]
fn auto_does_not_judge_a_handful_of_rows() {
    let five = Dataset::new(vec![0.0, 0.1, 5.0, 9.9, 10.0], 1).unwrap();
    says(&five, &Options::new("auto"), "Too few rows");
}
