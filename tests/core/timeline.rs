use crate::kit::*;
use clusterpad::cluster::{Cast, METHODS, Plan};
use clusterpad::pace::Task;
use clusterpad::session::cluster::Timeline;
use clusterpad::{Options, cluster, finish, sample};
use proptest::prelude::*;
use std::rc::Rc;

#[test]
fn seeking_gives_the_state_that_playing_gave() {
    for entry in METHODS {
        let data = Rc::new(sample("iris").unwrap());
        let plan = Plan::new(&Options::new(entry.about.name), data.rows()).unwrap();
        let space = finish(plan.space(data)).unwrap();
        let (points, cast) = (space.points.clone(), Cast(&space));
        let mut method = finish(plan.start(points.clone())).unwrap();
        let mut played = vec![(finish(method.scene()), method.sentence(cast))];
        while method.next_step().is_some() {
            finish(method.step());
            played.push((finish(method.scene()), method.sentence(cast)));
        }
        // The smaller cap leaves only a few checkpoints, so that seeking must replay.
        for cap in [usize::MAX, 0] {
            let started = finish(plan.start(points.clone())).unwrap();
            let mut timeline = finish(Timeline::of(plan.clone(), started, cap));
            finish(timeline.record(usize::MAX)).unwrap();
            assert_eq!(timeline.end() + 1, played.len());
            for step in (0..played.len()).rev().chain(0..played.len()) {
                let sought = finish(timeline.seek(step)).unwrap();
                assert_eq!(
                    (finish(sought.scene()), sought.sentence(cast)),
                    played[step],
                    "{} at {step}",
                    entry.about.name
                );
            }
        }
    }
}

#[test]
fn work_pauses_often_and_ends_the_same_when_interleaved() {
    let (digits, options) = (Rc::new(sample("digits").unwrap()), Options::new("kmeans").with("k", 10));
    let mut tasks = [(); 2]
        .map(|()| (digits.clone(), options.clone()))
        .map(|(data, options)| Task::new(async move { cluster(data, &options).await }));
    let mut slices = 0;
    let found = loop {
        slices += 1;
        if let Some(found) = tasks[0].advance() {
            break found.unwrap();
        }
        if slices % 3 == 0 {
            tasks[1].advance();
        }
    };
    assert!(slices > 20);
    assert_eq!(found, clustered(&digits, &options));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_method_labels_awkward_data(data in awkward_data(60), distance in prop::sample::select(&["euclidean", "manhattan", "cosine"][..])) {
        for entry in METHODS {
            let found = clustered(&data, &Options::new(entry.about.name).with("distance", distance));
            prop_assert_eq!(found.labels.len(), data.rows());
            prop_assert!(found.labels.iter().all(|label| (-1..found.count as i32).contains(label)));
            prop_assert!((0..found.count as i32).all(|label| found.labels.contains(&label)));
        }
    }
}
