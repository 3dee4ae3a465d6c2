//! Values that strain single precision.

use crate::kit::*;
use clusterpad::cluster::METHODS;
use clusterpad::map::map;
use clusterpad::random::Random;
use clusterpad::{Dataset, Model, Options, cluster, finish, sample};

fn column(values: impl IntoIterator<Item = f64>) -> Dataset {
    Dataset::new(values.into_iter().collect(), 1).unwrap()
}

fn unscaled(method: &str) -> Options {
    Options::new(method).with("scale", "none")
}

#[test]
fn far_values_cost_the_others_no_digits() {
    for (far, wanted) in
        [(&[999_999_999.0][..], &[1.0, 1.0, 1.0, 1.0, 3.0][..]), (&[1e12, 1e12 + 2.0], &[1.0, 1.0, 1.0, 1.0, 2.0, 3.0])]
    {
        let data = column([0.0, 1.0, 2.0, 5.0, 6.0, 7.0].iter().chain(far).copied());
        let heights = clustered(&data, &unscaled("agglomerative").with("linkage", "single")).heights.unwrap();
        assert_eq!(heights[..wanted.len()], *wanted);
    }
    let stray = column([1.0, 2.0, 3.0, 11.0, 12.0, 13.0, 9_999_999_999.0]);
    for method in ["kmeans", "mixture", "divisive", "agglomerative"] {
        let labels = clustered(&stray, &Options::new(method).with("k", 3)).labels;
        assert!(labels[0] == labels[2] && labels[2] != labels[3] && labels[3] == labels[5], "{method}: {labels:?}");
    }
    assert!(refusal(&column([0.0, 1.0, 2.0, 5.0, 1e30]), &Options::new("kmeans")).contains("has the value 1e30"));
}

#[test]
fn bursts_of_timestamps_are_found_or_refused() {
    let bursts = column((0..1000).map(|row| 1.7e9 + f64::from(row / 10) * 3e6 + f64::from(row % 10) * 9.0));
    assert_eq!(clustered(&bursts, &unscaled("dbscan").with("eps", 9).with("minRows", 2)).count, 100);
    for linkage in ["single", "complete", "average", "ward"] {
        assert_eq!(clustered(&bursts, &unscaled("agglomerative").with("linkage", linkage)).heights.unwrap()[0], 9.0);
    }
    let two_scales = column([0.0, 1.0, 2.0, 5.0, 6.0, 7.0, 1e10, 1e10 + 1.0, 1e10 + 50.0, 1e10 + 51.0]);
    assert_eq!(clustered(&two_scales, &Options::new("kmeans").with("k", 2)).count, 2);
    assert!(refusal(&two_scales, &Options::new("kmeans").with("k", 4)).contains("single precision"));
}

#[test]
fn dbscan_takes_neighbours_at_exactly_eps_and_none_beyond() {
    for (step, eps, distance) in
        [(1.0, 2f64.sqrt(), "euclidean"), (0.1, 0.2, "manhattan"), (0.3, 0.18f64.sqrt(), "euclidean")]
    {
        let diagonal = rows(&std::array::from_fn::<_, 30, _>(|row| [row as f64 * step; 2]));
        let labels = |eps: f64| {
            clustered(&diagonal, &unscaled("dbscan").with("eps", eps).with("minRows", 3).with("distance", distance))
                .labels
        };
        assert_eq!((labels(eps), labels(eps * (1.0 - 1e-8))), (vec![0; 30], vec![-1; 30]));
    }
}

#[test]
fn pca_keeps_the_datas_units() {
    for size in [2e9, 2e-9, 2e100] {
        let places = finish(map(&rows(&[[-size, 0.0], [0.0, 0.0], [size, 0.0]]), &unscaled("pca"))).unwrap();
        assert!((places.positions[[0, 0]].abs() / size - 1.0).abs() < 1e-6);
    }
}

#[test]
fn a_mixture_is_the_same_in_any_unit() {
    let mut random = Random::new(1);
    let values: Vec<f64> = (0..300).map(|row| f64::from(row % 3) + 0.08 * random.normal()).collect();
    for unit in [1.0, 1e-3, 1e-5] {
        let labels = clustered(&column(values.iter().map(|value| value * unit)), &unscaled("mixture")).labels;
        assert!(
            (0..300).all(|row| (labels[row] == labels[0]) == (row % 3 == 0) && labels[row] == labels[row % 3]),
            "{unit}"
        );
    }
}

#[test]
fn rounding_noise_is_not_scaled_up() {
    for scale in ["standard", "range", "whiten"] {
        let data = rows(&std::array::from_fn::<_, 40, _>(|row| [(row % 2 * 12) as f64, [0.3, 0.1 + 0.2][row / 2 % 2]]));
        assert_eq!(clustered(&data, &Options::new("dbscan").with("eps", 0.1).with("scale", scale)).count, 2);
    }
}

#[test]
fn no_method_panics_on_tiny_values_or_bounds() {
    let sizes = [5e-324, 1e-310, 1e-160, 1e-44, 1e-22, 1.0, 1e22, 1e149];
    for (entry, scale) in
        METHODS.iter().flat_map(|entry| ["auto", "none", "range", "whiten"].map(|scale| (entry, scale)))
    {
        for (a, b) in sizes.into_iter().flat_map(|a| [(a, a), (a, 1.0)]) {
            let data = rows(&[[a, b], [2.0 * a, 0.0], [0.0, 3.0 * b], [5.0 * a, b], [a, 4.0 * b]]);
            if let Ok(found) = finish(cluster(data, &Options::new(entry.about.name).with("scale", scale))) {
                assert_eq!(found.labels.len(), 5);
            }
        }
    }
    let bounds = clusterpad::settings::Value::List([0.0, 1e-20].map(Into::into).into());
    assert!(
        refusal(&column([1.0, 2.0]), &Options::new("kmeans").with("scale", "range").with("bounds", bounds))
            .contains("too narrow")
    );
}

#[test]
fn one_stray_row_does_not_blind_the_compression_reader() {
    let (iris, mut strayed) = (sample("iris").unwrap(), sample("iris").unwrap());
    strayed.values.row_mut(7).fill(999.0);
    let model = finish(Model::train(strayed, &Options::new("compression"))).unwrap();
    assert!(model.accuracy(&iris, &finish(model.predict(&iris)).unwrap()) > 0.95);
}

#[test]
fn several_starts_that_stop_early_say_so() {
    let options = Options::new("kmeans").with("k", 10).with("maxRounds", 1).with("restarts", 2);
    assert!(clustered(&sample("wine").unwrap(), &options).notes[0].starts_with("Stopped after 1 round"));
}
