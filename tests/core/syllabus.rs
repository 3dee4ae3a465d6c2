//! k-medoids, HDBSCAN and spectral clustering against their definitions.

use crate::kit::*;
use clusterpad::distance::Distance;
use clusterpad::{Dataset, Options, finish, sample};
use proptest::prelude::*;

fn matrix(data: &Dataset) -> Dataset {
    let pairs = (0..data.rows()).flat_map(|a| (0..data.rows()).map(move |b| (a, b)));
    let distances = pairs.map(|(a, b)| naive_distance(data.row(a), data.row(b), Distance::Euclidean)).collect();
    finish(Dataset::new(distances, data.rows()).unwrap().into_distances()).unwrap()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_swap_improves_the_medoids(data in awkward_data(30), k in 1..5usize, init in prop::sample::select(vec!["build", "random"])) {
        let found = clustered(&data, &Options::new("kmedoids").with("k", k).with("init", init).with("scale", "none"));
        let nearest = |row: usize, medoids: &[usize]| {
            medoids.iter().map(|&medoid| naive_distance(data.row(row), data.row(medoid), Distance::Euclidean)).fold(f64::MAX, f64::min)
        };
        let total = |medoids: &[usize]| (0..data.rows()).map(|row| nearest(row, medoids)).sum::<f64>();
        let medoids = found.medoids.unwrap();
        prop_assert!((found.error.unwrap() - total(&medoids)).abs() <= 1e-4 * total(&medoids));
        for (cluster, row) in (0..medoids.len()).flat_map(|cluster| (0..data.rows()).map(move |row| (cluster, row))) {
            let mut swapped = medoids.clone();
            swapped[cluster] = row;
            prop_assert!(total(&swapped) >= 0.9999 * total(&medoids));
        }
    }
}

#[test]
fn a_distance_matrix_gives_the_clusters_of_its_rows() {
    let data = sample("moons").unwrap().thinned(200);
    for options in [Options::new("kmedoids"), Options::new("hdbscan"), Options::new("spectral")] {
        assert_eq!(clustered(&matrix(&data), &options).labels, clustered(&data, &options).labels);
    }
    assert!(
        refusal(&matrix(&data), &Options::new("kmeans"))
            .contains("“kmedoids”, “agglomerative”, “dbscan”, “hdbscan” and “spectral”")
    );
}

#[test]
fn hdbscan_finds_unequal_densities_and_leaves_noise() {
    let options = Options::new("hdbscan").with("minClusterSize", 20);
    assert!(scored(&sample("densities").unwrap(), &options).ari > 0.9);
    let noisy = sample("noisy").unwrap();
    let (found, classes) = (clustered(&noisy, &options), noisy.classes.unwrap().of_row);
    assert_eq!(found.count, 3);
    assert!(found.labels.iter().zip(classes).all(|(&label, class)| label >= 0 || class == 3));
}

#[test]
fn the_eigenvalues_of_a_ring_are_its_cosines() {
    let circle = (0..90).flat_map(|step| <[f64; 2]>::from((f64::from(step) * std::f64::consts::TAU / 90.0).sin_cos()));
    let options = Options::new("spectral").with("k", 4).with("neighbours", 2).with("scale", "none");
    let report = finish(frames(Dataset::new(circle.collect(), 2).unwrap(), options, Vec::new())(1, None).report());
    let Some(clusterpad::exhibit::Exhibit::Chart(spectrum)) = report.exhibits.last() else { panic!("no spectrum") };
    assert_eq!(spectrum.series[0].points.len(), 6);
    for ([_, found], waves) in spectrum.series[0].points.iter().zip([0.0, 1.0, 1.0, 2.0, 2.0, 3.0]) {
        assert!((found - (1.0 - (waves * std::f64::consts::TAU / 90.0).cos())).abs() < 1e-8);
    }
}

#[test]
fn spectral_clustering_follows_shapes_and_joins_spare_pieces_to_their_nearest() {
    for (name, k) in [("rings", 3), ("moons", 2), ("spirals", 3)] {
        assert!(scored(&sample(name).unwrap(), &Options::new("spectral").with("k", k)).ari > 0.98, "{name}");
    }
    let pieces = [0.0, 0.1, 0.2, 0.3, 5.0, 5.1, 5.2, 5.3, 7.0, 7.1, 7.2];
    let found = clustered(
        &Dataset::new(pieces.to_vec(), 1).unwrap(),
        &Options::new("spectral").with("k", 2).with("neighbours", 2),
    );
    assert!(found.labels[4..].iter().all(|&label| label == found.labels[4] && label != found.labels[0]));
    assert!(found.notes[0].starts_with("The graph has 3 pieces"));
}
