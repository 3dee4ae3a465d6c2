use crate::kit::*;
use clusterpad::distance::{Distance, KdTree};
use clusterpad::map::{Map, MapSettings, Tsne, map};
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
