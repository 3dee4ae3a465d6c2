use crate::kit::*;
use clusterpad::cluster::kmeans::{Lloyd, random_rows};
use clusterpad::distance::{BlockedRows, Distance, Points, floats};
use clusterpad::random::Random;
use clusterpad::{Options, finish, sample};
use proptest::prelude::*;
use std::collections::HashSet;
use std::rc::Rc;

fn plain_assignment(points: &Points, centres: &Points) -> Vec<u32> {
    let cost = |row, centre| {
        if points.is_blank(row) { 0.0 } else { points.distance().cost(points.row(row), centres.row(centre)) }
    };
    (0..points.len())
        .map(|row| (0..centres.len()).min_by(|&a, &b| cost(row, a).total_cmp(&cost(row, b))).unwrap() as u32)
        .collect()
}

fn plain_middle(points: &Points, rows: &[usize]) -> Vec<f64> {
    let middle = |column: usize| {
        let mut values: Vec<f64> =
            rows.iter().filter(|&&row| !points.is_blank(row)).map(|&row| points.values(row)[column].into()).collect();
        values.sort_by(f64::total_cmp);
        match points.distance() {
            Distance::Manhattan => (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0,
            _ => values.iter().sum::<f64>() / values.len() as f64,
        }
    };
    let middle: Vec<f64> = (0..points.columns()).map(middle).collect();
    let length = if points.distance() == Distance::Cosine {
        middle.iter().map(|value| value * value).sum::<f64>().sqrt()
    } else {
        1.0
    };
    middle.iter().map(|value| value / length).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn distances_are_the_textbook_ones(data in awkward_data(20), distance in any_distance()) {
        let points = points(&data, distance);
        let mut costs = Vec::new();
        BlockedRows::of(&points).costs(points.row(0), &mut costs);
        for row in 0..data.rows() {
            let wanted = naive_distance(data.row(0), data.row(row), distance);
            prop_assert_eq!(floats(&costs)[row], points.cost(0, row));
            prop_assert!((f64::from(distance.of_cost(points.cost(0, row))) - wanted).abs() <= 1e-5 * (1.0 + wanted));
        }
    }

    #[test]
    fn every_step_equals_the_plain_algorithm(data in awkward_data(300), distance in any_distance(), k in prop_oneof![1..9usize, 1..90usize], seed: u64) {
        let points = points(&data, distance);
        let mut lloyd = Lloyd::new(points.clone(), points.select(random_rows(&points, k, &mut Random::new(seed))));
        for round in 0.. {
            prop_assert!(round < 100, "it must settle");
            let changed = finish(lloyd.assign());
            prop_assert_eq!(lloyd.labels(), plain_assignment(&points, lloyd.centres()));
            if changed == 0 {
                break;
            }
            finish(lloyd.move_centres());
            for (centre, rows) in lloyd.members().iter().enumerate().filter(|(_, rows)| rows.iter().any(|&row| !points.is_blank(row))) {
                for (found, wanted) in lloyd.centres().values(centre).iter().zip(plain_middle(&points, rows)) {
                    prop_assert!((f64::from(*found) - wanted).abs() < 1e-4);
                }
            }
        }
    }

    #[test]
    fn makes_k_clusters_or_one_per_distinct_row(data in awkward_data(40), k in 1..12usize, random: bool) {
        let distinct: HashSet<String> = (0..data.rows()).map(|row| format!("{:?}", data.row(row))).collect();
        let found = clustered(&data, &Options::new("kmeans").with("k", k).with("init", if random { "random" } else { "plus-plus" }));
        prop_assert_eq!(found.count, k.min(distinct.len()));
        prop_assert_eq!(found.notes.iter().any(|note| note.contains("instead of")), found.count < k);
    }
}

#[test]
fn the_best_of_several_starts_finds_the_known_optimum_on_iris() {
    let options = Options::new("kmeans").with("k", 3).with("scale", "none").with("restarts", 10).with("init", "random");
    let scores = scored(&sample("iris").unwrap(), &options);
    assert!((scores.ari - 0.7302).abs() < 1e-4, "{scores:?}");
}

#[test]
fn bounds_skip_no_nearer_centre_on_many_columns_or_among_many_centres() {
    let mut random = Random::new(2);
    for (columns, k, distance) in [
        (300, 7, Distance::Euclidean),
        (101, 70, Distance::Euclidean),
        (130, 9, Distance::Cosine),
        (16, 26, Distance::Euclidean),
        (64, 3, Distance::Manhattan),
        (30, 150, Distance::Euclidean),
        (40, 70, Distance::Manhattan),
    ] {
        // Few levels make many ties.
        let values = Vec::from_iter((0..500 * columns).map(|cell| (random.below(3) + cell / columns % 4) as f32));
        let points = Rc::new(Points::from_values(&values, columns, distance));
        let mut lloyd = Lloyd::new(points.clone(), points.select(0..k));
        while finish(lloyd.assign()) > 0 {
            assert_eq!(lloyd.labels(), plain_assignment(&points, lloyd.centres()));
            finish(lloyd.move_centres());
        }
        assert_eq!(lloyd.labels(), plain_assignment(&points, lloyd.centres()));
    }
}

#[test]
fn x_means_on_many_rows_finds_its_groups_and_ends_settled() {
    let mut random = Random::new(3);
    let values = (0..100_000).map(|cell| random.normal() + 4.0 * f64::from((cell / 2 % 3 == cell % 2) as u8)).collect();
    let data = clusterpad::Dataset::new(values, 2).unwrap();
    let found = clustered(&data, &Options::new("xmeans").with("maxK", 5).with("scale", "none"));
    assert_eq!(found.count, 3);
    let centres = found.centres.unwrap();
    for (cluster, centre) in (0..).zip(&centres) {
        let rows = Vec::from_iter((0..data.rows()).filter(|&row| found.labels[row] == cluster));
        let mean = rows.iter().map(|&row| data.row(row)[0]).sum::<f64>() / rows.len() as f64;
        assert!((mean - centre[0]).abs() < 1e-5, "{mean} {centre:?}");
    }
}

#[test]
fn rounded_centres_decide_no_close_call_on_long_rows() {
    let mut random = Random::new(5);
    // Tight groups far from the middle, ties among whole numbers, and sizes near both ends of single precision.
    for (far, unit, levels) in [(300.0, 1.0, 1 << 20), (0.0, 1.0, 2), (3.0, 1e-19, 9), (0.0, 1e-15, 99), (3.0, 1e11, 9)]
    {
        let value = |cell: usize| {
            (unit * (far * (cell / 120 % 2) as f64 + (random.below(levels) as f64 / levels as f64))) as f32
        };
        let points = Rc::new(Points::from_values(&Vec::from_iter((0..200 * 120).map(value)), 120, Distance::Euclidean));
        let mut lloyd = Lloyd::new(points.clone(), points.select([0, 1, 2, 3, 4, 5, 6, 7, 0]));
        for _ in 0..6 {
            finish(lloyd.assign());
            assert_eq!(lloyd.labels(), plain_assignment(&points, lloyd.centres()));
            finish(lloyd.move_centres());
        }
    }
}
