//! What lessons ask of a run.

use crate::kit::frames;
use clusterpad::session::cluster::Measure;
use clusterpad::{Dataset, Options, finish, sample};

#[test]
fn measures_of_iris_are_scikit_learns() {
    let options = Options::new("agglomerative").with("k", 3).with("scale", "none");
    let frame = frames(sample("iris").unwrap(), options, Vec::new())(usize::MAX, None);
    let expected = [
        (Measure::Clusters, 3.0),
        (Measure::Noise, 0.0),
        (Measure::Largest, 64.0),
        (Measure::Smallest, 36.0),
        (Measure::Silhouette, 0.5543),
        (Measure::Ari, 0.7312),
        (Measure::Nmi, 0.7701),
        (Measure::Purity, 89.3333),
    ];
    for (measure, value) in expected {
        assert!((finish(frame.value_of(measure)).unwrap() - value).abs() < 1e-4, "{measure:?}");
    }
}

#[test]
fn a_miss_is_a_share_of_the_map_and_what_is_not_there_is_refused() {
    let rows = Dataset::new(vec![0.0, 0.0, 2.0, 0.0, 100.0, 10.0, 98.0, 10.0], 2).unwrap();
    let options = Options::new("kmeans").with("k", 2).with("scale", "none").with("init", vec![0, 2]);
    let frame = frames(rows, options, Vec::new())(usize::MAX, None);
    assert_eq!(finish(frame.value_of(Measure::Error)).unwrap(), 4.0, "the SSE, and not its mean");
    let [low, high] = frame.layout.extent;
    let guess = [1.0 + 0.03 * f64::from(high[0] - low[0]), 0.04 * f64::from(high[1] - low[1])];
    let target = finish(frame.target(0, guess)).unwrap();
    assert!((target.values[0] - 1.0).abs() < 1e-4 && (target.miss - 5.0).abs() < 1e-3, "{target:?}");
    assert!(finish(frame.target(2, guess)).unwrap_err().to_string().contains("no centre 3"));
    assert!(finish(frame.value_of(Measure::Ari)).unwrap_err().to_string().contains("no classes"));
}
