//! Stepping, and what a picture may show.

use crate::kit::*;
use clusterpad::cluster::{METHODS, RowStyle, Subject};
use clusterpad::figure::Voronoi;
use clusterpad::session::cluster::{Action, Change};
use clusterpad::{Options, finish, sample};
use proptest::prelude::*;

#[test]
fn forward_reaches_the_result_and_back_retraces_it() {
    for entry in METHODS {
        let (data, options) = (sample("ten").unwrap(), Options::new(entry.about.name));
        let (run, mut trail) = (frames(data.clone(), options.clone(), Vec::new()), vec![(0, None)]);
        let ways = |(step, part)| finish(run(step, part).report()).ways;
        while let Some((next, _)) = ways(trail[trail.len() - 1]).forward {
            assert_eq!(ways(next).back, trail.last().copied(), "{}", entry.about.name);
            trail.push(next);
        }
        let (end, part) = trail[trail.len() - 1];
        assert_eq!(finish(run(end, part).clustering()), clustered(&data, &options), "{}", entry.about.name);
    }
}

#[test]
fn a_steps_single_signals_add_up_to_it() {
    for method in ["growing-gas", "neural-gas", "som"] {
        let run = frames(sample("iris").unwrap(), Options::new(method), Vec::new());
        let mut moment = finish(run(20, None).report()).ways.finer.unwrap().0;
        while let Some((next @ (_, Some(_)), _)) = finish(run(moment.0, moment.1).report()).ways.finer {
            moment = next;
        }
        let nodes = |(step, part)| finish(run(step, part).clustering()).centres;
        assert!(moment.1 > Some(50), "{method}");
        assert_eq!(nodes(moment), nodes((21, None)), "{method}");
        assert!(finish(run(usize::MAX, None).report()).ways.finer.is_some());
    }
}

#[test]
fn the_rows_that_changed_cluster_are_those_that_are_ringed() {
    let run = frames(sample("blobs").unwrap(), Options::new("kmeans").with("init", vec![0, 5, 10, 1, 3]), Vec::new());
    let (before, after) = (finish(run(2, None).picture()), finish(run(3, None).picture()));
    let changed = Vec::from_iter(before.labels.iter().zip(&after.labels).map(|(old, new)| old != new));
    assert_eq!(Vec::from_iter(after.styles.iter().map(|&style| style == RowStyle::Ringed)), changed);
    assert_eq!(run(3, None).sentence(), format!("{} rows changed cluster.", changed.iter().filter(|&&is| is).count()));
}

#[test]
fn nothing_gives_away_a_later_step() {
    let kmeans = frames(sample("blobs").unwrap(), Options::new("kmeans"), Vec::new());
    let regions = [0, 1, 2, 3].map(|step| finish(kmeans(step, None).picture()).voronoi);
    assert!(regions[0].is_none() && regions[1].is_some() && regions[1] == regions[2] && regions[2] != regions[3]);
    assert_eq!(finish(kmeans(2, None).report()).curve.series[0].points.len(), 2);
    for method in ["agglomerative", "divisive"] {
        let tree = frames(sample("ten").unwrap(), Options::new(method).with("k", 5), Vec::new());
        assert_eq!(
            [0, 1, 3, 9].map(|step| tree(step, None).scene().dendrogram.clone().unwrap().grown.len()),
            [0, 1, 3, 9]
        );
    }
}

#[test]
fn regions_and_discs_are_drawn_only_where_they_are_true() {
    let drawn = |name: &str, shared: Options| {
        let picture = |method: &str| {
            finish(frames(sample(name).unwrap(), shared.clone().with("method", method), Vec::new())(1, None).picture())
        };
        let has_disc = |method| picture(method).marks.iter().any(|mark| mark.reach.is_some());
        [picture("kmeans").voronoi.is_some(), has_disc("dbscan"), has_disc("spheres")]
    };
    assert_eq!(drawn("blobs", Options::default()), [true; 3]);
    assert_eq!(drawn("iris", Options::default().with("without", vec![0, 1])), [true; 3]);
    assert_eq!(drawn("iris", Options::default()), [false; 3]);
    assert_eq!(drawn("cubes", Options::default()), [false; 3]);
    assert_eq!(drawn("blobs", Options::default().with("distance", "cosine")), [false; 3]);
}

#[test]
fn a_mixture_can_be_started_badly_by_hand() {
    let (data, options) = (sample("blobs").unwrap(), Options::new("mixture").with("k", 5).with("restarts", 5));
    let heap = (0..5).map(|k| Change {
        step: k,
        action: Action::Place { prototype: Some(k), at: vec![-4.0 + 0.1 * k as f64, 3.0] },
    });
    let [good, bad] = [Vec::new(), heap.collect()]
        .map(|changes| finish(frames(data.clone(), options.clone(), changes)(usize::MAX, None).clustering()));
    assert!(bad.error > good.error.map(|error| error + 50.0), "{:?} {:?}", bad.error, good.error);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_region_has_just_the_places_that_are_nearest_to_its_site(
        sites in prop::collection::vec([-1.0..1.0f32, -1.0..1.0f32], 2..9),
        places in prop::collection::vec([-1.5..1.5f32, -1.5..1.5f32], 60),
        stretch in 0.3..3.0f32,
        manhattan: bool,
    ) {
        let voronoi = Voronoi { sites: sites.iter().map(|&[x, y]| [x, y, 0.0]).collect(), back: [[stretch, 0.0], [0.0, 1.0]] };
        let corners = voronoi.region(0, manhattan, [5.0; 2]);
        for [x, y] in places {
            let distance = |site: &[f32; 2]| {
                let [across, up] = [stretch * (site[0] - x), site[1] - y];
                if manhattan { across.abs() + up.abs() } else { across.hypot(up) }
            };
            let lead = sites[1..].iter().map(distance).fold(f32::MAX, f32::min) - distance(&sites[0]);
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            let crossings = sides.filter(|(a, b)| (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]));
            prop_assert!(lead.abs() < 0.01 || (crossings.count() % 2 == 1) == (lead > 0.0), "({x}, {y}) leads by {lead}");
        }
    }

    #[test]
    fn every_step_of_awkward_data_can_be_told_and_drawn(data in awkward_data(20), distance in prop::sample::select(&["euclidean", "manhattan", "cosine"][..]), step in 0..9usize) {
        for entry in METHODS {
            let run = frames(data.clone(), Options::new(entry.about.name).with("distance", distance), Vec::new());
            for frame in [run(step, None), run(step, Some(step / 2))] {
                let subjects = [Subject::Row(data.rows() - 1), Subject::Prototype(0), Subject::Prototype(frame.scene().prototypes.len().saturating_sub(1))];
                let formulas = subjects.into_iter().flat_map(|subject| finish(frame.arithmetic(subject))).chain(finish(frame.report()).formulas);
                let words = Vec::from_iter(formulas.map(|formula| formula.text + &formula.remark)).concat() + &frame.sentence();
                prop_assert!(!words.contains("NaN") && !words.contains("inf"), "{}: {words}", entry.about.name);
                prop_assert!(finish(frame.svg("map", false)).unwrap().contains("<path"));
                let has_tree = frame.scene().dendrogram.is_some() || frame.scene().condensed.is_some();
                prop_assert_eq!(finish(frame.svg("tree", false)).is_ok_and(|svg| !svg.contains("NaN")), has_tree);
                prop_assert!(finish(frame.diagnosis()).is_ok());
                prop_assert_eq!(finish(frame.svg("net", false)).is_ok(), frame.scene().owners.is_some());
            }
        }
    }
}
