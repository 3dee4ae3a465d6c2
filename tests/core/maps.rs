use crate::kit::*;
use clusterpad::distance::{Distance, KdTree};
use clusterpad::map::{Map, MapSettings, Repulsion, Tsne, map};
use clusterpad::random::Random;
use clusterpad::{Options, finish, sample};
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_kd_tree_finds_the_neighbours_that_sorting_finds(data in awkward_data(1200), distance in any_distance(), count in 1..40usize) {
        let points = points(&data, distance);
        let tree = finish(KdTree::of(&points));
        for row in (0..points.len()).step_by(97) {
            let mut sorted: Vec<(usize, f32)> = (0..points.len()).map(|other| (other, points.cost(row, other))).collect();
            sorted.sort_by(|a, b| a.1.total_cmp(&b.1));
            sorted.truncate(count);
            prop_assert_eq!(finish(tree.nearest(points.row(row), count)), sorted);
        }
    }

    #[test]
    fn maps_of_awkward_data_are_finite(data in awkward_data(50), kind in prop::sample::select(&["pca", "tsne"][..])) {
        let places = finish(map(&data, &Options::new(kind))).unwrap();
        prop_assert!(places.positions.dim() == (data.rows(), 2) && places.positions.iter().all(|along| along.is_finite()));
    }
}

#[test]
fn tsne_keeps_digits_by_their_own_kind_and_places_new_ones_there() {
    let digits = sample("digits").unwrap();
    let (all, classes) = (points(&digits, Distance::Euclidean), &digits.classes.as_ref().unwrap().of_row);
    let map = finish(Tsne::fit(all.select(0..1000).into(), MapSettings { perplexity: 30.0, tightness: 1.0 }, |_| {}))
        .unwrap();
    let is_among_its_kind = |row: usize, [x, y]: [f32; 2]| {
        let gap = |other: usize| (map.positions.values(other)[0] - x).hypot(map.positions.values(other)[1] - y);
        classes[(0..1000).filter(|&other| other != row).min_by(|&a, &b| gap(a).total_cmp(&gap(b))).unwrap()]
            == classes[row]
    };
    assert!(
        (0..1000).filter(|&row| is_among_its_kind(row, map.positions.values(row).try_into().unwrap())).count() > 960
    );
    assert!(
        (1000..1300)
            .filter(|&row| is_among_its_kind(row, map.position(all.values(row))[..2].try_into().unwrap()))
            .count()
            > 280
    );
}

#[test]
fn the_push_on_few_rows_and_on_many_is_near_the_exact_sum() {
    for (rows, spread) in [(1500, 5.0), (10_100, 8.0), (10_100, 0.01)] {
        let mut random = Random::new(4);
        let place =
            |row: usize| [row % 3, row % 2].map(|group| (spread * (random.normal() + 5.0 * group as f64)) as f32);
        let positions = Vec::from_iter((0..rows).map(place));
        let pushes = finish(Repulsion::new(rows).pushes(&positions));
        // Z is estimated from the same rows that are checked.
        let (checked, mut total, mut exact) = (Vec::from_iter((0..rows).step_by(7)), 0.0, Vec::new());
        for &row in &checked {
            let mut push = [0.0f64; 2];
            for other in &positions {
                let [x, y] = [f64::from(positions[row][0] - other[0]), f64::from(positions[row][1] - other[1])];
                let closeness = 1.0 / (1.0 + x * x + y * y);
                (push, total) =
                    ([push[0] + closeness * closeness * x, push[1] + closeness * closeness * y], total + closeness);
            }
            exact.extend(push);
        }
        let total = (total / checked.len() as f64 - 1.0) * rows as f64;
        let found = checked.iter().flat_map(|&row| pushes[row]);
        let misses: f64 = found.zip(&exact).map(|(found, exact)| (f64::from(found) * total - exact).powi(2)).sum();
        let error = (misses / exact.iter().map(|push| push * push).sum::<f64>()).sqrt();
        assert!(error < 0.08, "{rows} rows: {error}");
    }
}
