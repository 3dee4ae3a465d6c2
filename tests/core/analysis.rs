//! What the tabs for a table say, against plain calculations.

use crate::kit::*;
use clusterpad::cluster::sweep::dispersion;
use clusterpad::data::Transform;
use clusterpad::distance::Distance;
use clusterpad::score::{Widths, silhouette};
use clusterpad::session::cluster::{ClusterName, ClusterSession, Criterion, RunRequest, agreement};
use clusterpad::{Dataset, Options, finish, sample};
use proptest::prelude::*;
use std::rc::Rc;

fn suggested(name: &str, options: Options, criterion: Criterion) -> Vec<(&'static str, Option<usize>)> {
    let found = finish(ClusterSession::new(Rc::new(sample(name).unwrap())).sweep(&options, &[], criterion)).unwrap();
    found.findings.iter().map(|finding| (finding.name, finding.best)).collect()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_rows_silhouettes_have_the_mean_silhouette(data in awkward_data(60), distance in any_distance(), k in 2..5usize) {
        let (points, labels) = (points(&data, distance), Vec::from_iter((0..data.rows()).map(|row| (row * row % 7 % k) as i32)));
        let widths = Widths::new(&points, &labels, data.rows());
        let each = (0..data.rows()).map(|row| finish(widths.of(&points, row, labels[row], &mut Vec::new())).silhouette());
        let mean = each.sum::<f64>() / data.rows() as f64;
        prop_assert!(finish(silhouette(&points, &labels)).map_or(mean.is_nan(), |wanted| (mean - wanted).abs() < 1e-4));
    }

    #[test]
    fn dispersion_is_the_sum_over_pairs(data in awkward_data(40), is_squared: bool) {
        let (distance, power) = if is_squared { (Distance::Euclidean, 2) } else { (Distance::Manhattan, 1) };
        let labels = Vec::from_iter((0..data.rows()).map(|row| (row % 3) as i32));
        let size = |row: usize| labels.iter().filter(|&&label| label == labels[row]).count() as f64;
        let pairs = (0..data.rows()).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|&(a, b)| labels[a] == labels[b]);
        let wanted: f64 = pairs.map(|(a, b)| naive_distance(data.row(a), data.row(b), distance).powi(power) / size(a)).sum();
        prop_assert!((finish(dispersion(&points(&data, distance), &labels)) - wanted).abs() <= 1e-4 * wanted + 1e-9);
    }
}

#[test]
fn every_measure_finds_five_blobs_and_the_gap_none_in_noise() {
    let (kmeans, five) = (|| Options::new("kmeans"), Some(5));
    assert_eq!(suggested("blobs", Options::new("mixture"), Criterion::Fit)[1..], [("Silhouette", five), ("BIC", five)]);
    assert_eq!(suggested("blobs", kmeans(), Criterion::Gap), [("Gap statistic", five)]);
    assert_eq!(suggested("blobs", kmeans(), Criterion::Stability), [("Stability", five)]);
    assert_eq!(suggested("uniform", kmeans(), Criterion::Gap), [("Gap statistic", Some(1))]);
}

#[test]
fn the_sweep_skips_no_k() {
    let grid = (0..650).flat_map(|row| {
        [row % 13 % 4, row % 13 / 4].map(|place| f64::from(10 * place) + f64::from(row * row % 97) / 97.0)
    });
    let session = ClusterSession::new(Rc::new(Dataset::new(grid.collect(), 2).unwrap()));
    let found = finish(session.sweep(&Options::new("kmeans").with("k", 12), &[], Criterion::Fit)).unwrap();
    assert_eq!((found.findings[0].chart.series[0].points.len(), found.findings[1].best), (20, Some(13)));
}

#[test]
fn bic_is_scikit_learns() {
    let session = ClusterSession::new(Rc::new(sample("iris").unwrap()));
    let found = finish(session.sweep(&Options::new("mixture").with("scale", "none"), &[], Criterion::Fit)).unwrap();
    let bics = &found.findings[2].chart.series[0].points;
    assert!((bics[0][1] - 829.98).abs() < 0.05 && (bics[1][1] - 574.02).abs() < 0.05, "{bics:?}");
}

#[test]
fn a_name_follows_its_rows_and_no_others() {
    let session = ClusterSession::new(Rc::new(sample("blobs").unwrap()));
    let frame = |method: &str, k: usize, names: Vec<ClusterName>| {
        let options = Some(Options::new(method).with("k", k));
        finish(session.frame(&RunRequest { options, names, ..RunRequest::default() }, &())).unwrap()
    };
    let first = frame("agglomerative", 5, Vec::new());
    let names = vec![ClusterName { name: "North".into(), ..first.to_be_named(first.scene().labels[0]) }];
    let other = frame("kmedoids", 5, names.clone());
    assert_eq!([0, 1].map(|row| other.row(row).unwrap().cluster == "North"), [true, false]);
    assert_eq!(frame("agglomerative", 1, names).row(0).unwrap().cluster, "Cluster 1");
}

#[test]
fn weights_and_logarithms_change_the_distances() {
    let transform = |name: &str, logarithm, weight| Transform { name: name.into(), logarithm, weight };
    let heights = |transforms: &[Transform], distance: &str| {
        let data = rows(&[[0.0, 1.0], [9.0, 2.0], [999.0, 5.0]]).transformed(transforms).unwrap();
        let options =
            Options::new("agglomerative").with("linkage", "single").with("distance", distance).with("scale", "none");
        clustered(&data, &options).heights.unwrap()
    };
    let both = [transform("Column 1", true, 1.0), transform("Column 2", false, 3.0)];
    assert_eq!(heights(&both, "manhattan"), [1.0 + 3.0, 2.0 + 9.0]);
    assert!((heights(&both, "gower")[0] - (1.0 / 3.0 + 3.0 / 4.0) / 4.0).abs() < 1e-6);
    let negative = rows(&[[-1.0], [2.0]]).transformed(&both).unwrap_err().to_string();
    assert_eq!(negative, "“Column 1” has the value -1, which has no logarithm.");
}

#[test]
fn two_runs_differ_on_the_rows_outside_their_matched_clusters() {
    assert_eq!(agreement(&[0, 0, 0, 1, 1, -1], &[1, 1, 0, 0, 0, 0]).differs, [false, false, true, false, false, true]);
}
