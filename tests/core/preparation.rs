use crate::kit::*;
use clusterpad::data::{Preparation, Scale, Scaler};
use clusterpad::distance::Distance;
use clusterpad::distance::principal_axes;
use clusterpad::map::Pca;
use clusterpad::random::Random;
use clusterpad::{Dataset, Options, finish, sample};

fn fitted(data: &Dataset, scale: Scale) -> Scaler {
    finish(Scaler::fit(data, &Preparation::new(scale, Distance::Euclidean))).unwrap()
}

#[test]
fn automatic_scaling_leaves_pixels_alone_and_standardises_units() {
    let plain = |name| Dataset { one_unit: false, ..sample(name).unwrap() };
    assert_eq!(
        ["digits", "letters", "wine"].map(|name| fitted(&plain(name), Scale::Auto).scale),
        [Scale::None, Scale::None, Scale::Standard]
    );
}

#[test]
fn every_scaling_can_be_undone() {
    let wine = sample("wine").unwrap();
    for scale in [Scale::None, Scale::Range, Scale::Standard, Scale::Whiten] {
        let scaler = fitted(&wine, scale);
        for (back, given) in scaler.restore(&scaler.apply(wine.row(7))).iter().zip(wine.row(7)) {
            assert!((back / given - 1.0).abs() < 1e-4, "{scale:?}");
        }
    }
}

#[test]
fn whitened_columns_are_uncorrelated() {
    let wine = sample("wine").unwrap();
    let points = finish(fitted(&wine, Scale::Whiten).points(&wine));
    for ((row, column), sum) in points.matrix().t().dot(&points.matrix()).indexed_iter() {
        assert!((sum / 178.0 - f32::from(row == column)).abs() < 1e-3);
    }
}

#[test]
fn huge_tiny_and_far_off_values_cluster_alike() {
    for (offset, unit) in [(0.0, 1e100), (0.0, 1e-100), (1.7e12, 1.0)] {
        let data = rows(&[0.0, 1.0, 2.0, 20.0, 21.0].map(|step| [offset + unit * step]));
        let labels = clustered(&data, &Options::new("kmeans").with("k", 2).with("scale", "none")).labels;
        assert_eq!(
            labels.iter().map(|label| *label == labels[0]).collect::<Vec<_>>(),
            [true, true, true, false, false]
        );
    }
}

#[test]
fn missing_values_are_filled_and_mentioned() {
    let found = clustered(&sample("penguins").unwrap(), &Options::new("kmeans"));
    assert_eq!(found.labels.len(), 344);
    assert!(found.notes[0].starts_with("Filled 8 missing values"), "{:?}", found.notes);
}

#[test]
fn refusals_name_the_value_and_what_is_accepted() {
    let (data, kmeans) = (rows(&[[1.0, 2.0], [3.0, 4.0]]), || Options::new("kmeans"));
    for (options, words) in [
        (kmeans().with("k", 0), "is 0, but must be a whole number from 1"),
        (kmeans().with("k", f64::NAN), "is NaN"),
        (kmeans().with("k", 2.5), "is 2.5"),
        (kmeans().with("distanse", "cosine"), "no option “distanse”"),
        (kmeans().with("distance", "taxi"), "“euclidean”, “manhattan”, “cosine”, “correlation” or “gower”"),
        (kmeans().with("init", vec![0, 2]), "a row number from 0 to 1"),
        (kmeans().with("init", vec![0, 1]).with("k", 3), "the number of rows in init"),
        (kmeans().with("without", vec![0, 1]), "Every feature"),
        (Options::new("means"), "“kmeans”"),
    ] {
        assert!(refusal(&data, &options).contains(words), "{}", refusal(&data, &options));
    }
    assert!(refusal(&rows(&[[1.0], [f64::INFINITY]]), &kmeans()).starts_with("Row 2 has Infinity in “Column 1”"));
}

#[test]
fn pca_explains_the_published_share_of_iris() {
    let pca = finish(Pca::fit(&points(&sample("iris").unwrap(), Distance::Euclidean)));
    assert!((pca.shares[0] - 0.9246).abs() < 1e-3 && (pca.shares[1] - 0.053).abs() < 1e-3, "{:?}", pca.shares);
}

#[test]
fn pca_of_wide_data_agrees_with_the_exact_axes() {
    let mut random = Random::new(1);
    let values = (0..200 * 150).map(|cell| random.normal() * (1.0 + 20.0 / (1 + cell % 150) as f64)).collect();
    let points = points(&Dataset::new(values, 150).unwrap(), Distance::Euclidean);
    let [narrowed, exact] = [3, 150].map(|wanted| finish(principal_axes(&points, wanted)).axes);
    assert!((0..3).all(|axis| narrowed.column(axis).dot(&exact.column(axis)) > 0.999));
}

#[test]
fn two_axes_of_narrow_data_are_the_exact_ones_whether_or_not_they_stand_out() {
    for steepness in [20.0, 0.0] {
        let mut random = Random::new(1);
        let values = (0..300 * 60).map(|cell| random.normal() * (1.0 + steepness / (1 + cell % 60) as f64)).collect();
        let points = points(&Dataset::new(values, 60).unwrap(), Distance::Euclidean);
        let [two, all] = [2, 60].map(|wanted| finish(principal_axes(&points, wanted)));
        assert!(two.axes.indexed_iter().all(|(at, weight)| (weight - all.axes[at]).abs() < 1e-4));
        assert!((two.total - f64::from(all.variances.sum())).abs() < 1e-4 * two.total);
    }
}

#[test]
fn a_picture_shrinks_to_the_means_of_its_pixels_however_it_is_cut() {
    // Black and transparent pixels in turn, which picking single ones would turn black or white.
    let pixel = |index: usize| [0, 0, 0, if (index + index / 600).is_multiple_of(2) { 255 } else { 0 }];
    let rgba: Vec<u8> = (0..600 * 400).flat_map(pixel).collect();
    for lines in [7, 400] {
        let mut shrinker = clusterpad::data::Shrinker::new(600, 400);
        rgba.chunks(4 * 600 * lines).for_each(|strip| shrinker.add(strip));
        assert_eq!((shrinker.width, shrinker.pixels()), (300, [128, 128, 128, 255].repeat(300 * 200)));
    }
}
