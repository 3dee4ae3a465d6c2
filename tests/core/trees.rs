use crate::kit::*;
use clusterpad::cluster::agglomerative::{Linkage, merges};
use clusterpad::distance::Distance;
use clusterpad::random::Random;
use clusterpad::{Dataset, Options, finish};
use proptest::prelude::*;

const LINKAGES: [Linkage; 4] = [Linkage::Single, Linkage::Complete, Linkage::Average, Linkage::Ward];

fn naive_linkage(data: &Dataset, a: &[usize], b: &[usize], linkage: Linkage, distance: Distance) -> f64 {
    let pairs = || a.iter().flat_map(|&a| b.iter().map(move |&b| naive_distance(data.row(a), data.row(b), distance)));
    let mean = |rows: &[usize]| {
        (0..data.columns())
            .map(|column| rows.iter().map(|&row| data.row(row)[column]).sum::<f64>() / rows.len() as f64)
            .collect::<Vec<_>>()
    };
    let (a_size, b_size) = (a.len() as f64, b.len() as f64);
    match linkage {
        Linkage::Single => pairs().fold(f64::INFINITY, f64::min),
        Linkage::Complete => pairs().fold(0.0, f64::max),
        Linkage::Average => pairs().sum::<f64>() / a_size / b_size,
        Linkage::Ward => {
            (2.0 * a_size * b_size / (a_size + b_size)).sqrt() * naive_distance(&mean(a), &mean(b), distance)
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    /// With ties there are several right trees, so each merge is checked rather than the whole.
    #[test]
    fn each_merge_is_a_cheapest_one(data in awkward_data(45), distance in any_distance(), linkage in prop::sample::select(&LINKAGES[..])) {
        let distance = if linkage == Linkage::Ward { Distance::Euclidean } else { distance };
        let mut clusters: Vec<Vec<usize>> = (0..data.rows()).map(|row| vec![row]).collect();
        for merge in finish(merges(&points(&data, distance), linkage)) {
            let height = |a: usize, b: usize| naive_linkage(&data, &clusters[a], &clusters[b], linkage, distance);
            let cheapest = (0..clusters.len()).flat_map(|a| (0..a).map(move |b| (a, b))).map(|(a, b)| height(a, b)).fold(f64::INFINITY, f64::min);
            let [a, b] = merge.rows.map(|row| clusters.iter().position(|rows| rows.contains(&row)).unwrap());
            prop_assert!(a != b && (merge.height - cheapest).abs() < 1e-4 * (1.0 + cheapest));
            // Among tied single-linkage merges, only the clusters after the whole tie are determined.
            prop_assert!(linkage == Linkage::Single || (height(a, b) - cheapest).abs() < 1e-4 * (1.0 + cheapest));
            let gone = clusters.swap_remove(a.max(b));
            clusters[a.min(b)].extend(gone);
        }
        prop_assert_eq!(clusters.len(), 1);
    }

    #[test]
    fn a_cut_makes_k_clusters_that_nest(data in awkward_data(40), k in 1..50usize, divisive: bool) {
        let cut = |k: usize| clustered(&data, &Options::new(if divisive { "divisive" } else { "agglomerative" }).with("k", k));
        let (coarse, fine) = (cut(k), cut(k + 1));
        prop_assert!(coarse.count == k.min(data.rows()) || divisive && !coarse.notes.is_empty());
        for (a, b) in (0..data.rows()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            prop_assert!(fine.labels[a] != fine.labels[b] || coarse.labels[a] == coarse.labels[b]);
        }
    }
}

#[test]
fn heights_equal_kodamas_on_many_rows() {
    let mut random = Random::new(1);
    let data = Dataset::new((0..1500 * 3).map(|_| random.normal()).collect(), 3).unwrap();
    let methods = [kodama::Method::Single, kodama::Method::Complete, kodama::Method::Average, kodama::Method::Ward];
    for (linkage, method) in LINKAGES.into_iter().zip(methods) {
        let pairs = (0..1500).flat_map(|a| (a + 1..1500).map(move |b| (a, b)));
        let mut condensed: Vec<f64> =
            pairs.map(|(a, b)| naive_distance(data.row(a), data.row(b), Distance::Euclidean)).collect();
        let wanted = kodama::linkage(&mut condensed, 1500, method);
        for (merge, step) in finish(merges(&points(&data, Distance::Euclidean), linkage)).iter().zip(wanted.steps()) {
            assert!((merge.height / step.dissimilarity - 1.0).abs() < 1e-4, "{linkage:?}");
        }
    }
}

#[test]
fn a_size_that_cannot_fit_is_refused_with_what_would_work() {
    let data = Dataset::new(vec![0.0; 30_000], 1).unwrap();
    let words = refusal(&data, &Options::new("agglomerative").with("linkage", "average"));
    assert!(words.contains("at most 25,000 rows") && words.contains("Single and Ward"), "{words}");
    assert_eq!(clustered(&data, &Options::new("agglomerative")).heights.unwrap().len(), 29_999);
}

#[test]
fn planes_between_components_hide_no_edge_from_boruvka() {
    let mut random = Random::new(5);
    // Groups that are far apart, that touch, and rings whose means coincide.
    for (apart, ring, distance) in [(30.0, 0.0, "euclidean"), (3.0, 0.0, "cosine"), (0.0, 9.0, "euclidean")] {
        let centres = Vec::from_iter((0..48).map(|_| apart * random.normal()));
        let mut row = |row: usize| {
            let (angle, radius) = (7.0 * row as f64, ring * (row % 3) as f64);
            let round = [radius * angle.cos(), radius * angle.sin(), 0.0, 0.0];
            [0, 1, 2, 3].map(|column| centres[row % 12 * 4 + column] + round[column] + random.normal())
        };
        let values = Vec::from_iter((0..5700).flat_map(&mut row));
        let wide = values.chunks(4).flat_map(|row| row.iter().copied().chain([0.0; 20])).collect();
        let options =
            Options::new("agglomerative").with("linkage", "single").with("scale", "none").with("distance", distance);
        let [quick, plain] =
            [Dataset::new(values, 4), Dataset::new(wide, 24)].map(|data| clustered(&data.unwrap(), &options));
        assert!(quick.heights == plain.heights, "{apart} {ring}");
    }
}

#[test]
fn boruvkas_tree_is_prims_among_ties_and_doubles() {
    let mut random = Random::new(3);
    // Ties may number the same clusters otherwise.
    let firsts = |labels: &[i32]| Vec::from_iter(labels.iter().map(|label| labels.iter().position(|own| own == label)));
    for (columns, levels, distance) in
        [(1, 900, "euclidean"), (2, 60, "manhattan"), (2, 1 << 12, "euclidean"), (3, 30, "euclidean")]
    {
        let values = Vec::from_iter(
            (0..2800 * columns).map(|cell| (random.below(levels) + cell / columns % 3 * 2 * levels) as f64),
        );
        // Many constant columns change no distance, and leave the work to Prim's algorithm.
        let wide = values.chunks(columns).flat_map(|row| row.iter().copied().chain([0.0; 20])).collect();
        let both = [Dataset::new(values, columns).unwrap(), Dataset::new(wide, columns + 20).unwrap()];
        let found = |options: Options| {
            both.each_ref()
                .map(|data| clustered(data, &options.clone().with("scale", "none").with("distance", distance)))
        };
        let [quick, plain] = found(Options::new("agglomerative").with("linkage", "single").with("k", 3));
        assert!(quick.heights == plain.heights && firsts(&quick.labels) == firsts(&plain.labels));
        let [quick, plain] = found(Options::new("hdbscan").with("minClusterSize", 200).with("minRows", 6));
        assert!(quick.count == 3 && firsts(&quick.labels) == firsts(&plain.labels));
    }
}
