use crate::kit::clustered;
use clusterpad::cluster::METHODS;
use clusterpad::session::cluster::{Action, Change, ClusterSession, Criterion, RunRequest, intervened, restarted};
use clusterpad::{Options, finish, sample};

fn session(name: &str) -> ClusterSession {
    ClusterSession::new(sample(name).unwrap().into())
}

fn request(options: Options, changes: &[(usize, Action)]) -> RunRequest {
    RunRequest {
        part: None,
        options: Some(options),
        changes: changes.iter().cloned().map(|(step, action)| Change { step, action }).collect(),
        step: None,
        ..RunRequest::default()
    }
}

fn far_group() -> Action {
    Action::Rows { values: (0..120).map(|index| 14.0 + f64::from(index * 7 % 11) / 11.0).collect() }
}

#[test]
fn the_last_frame_has_the_clusters_that_the_package_gives() {
    for entry in METHODS {
        let options = Options::new(entry.about.name);
        let frame = finish(session("penguins").frame(&request(options.clone(), &[]), &())).unwrap();
        let shown = clusterpad::Clustering::new(frame.scene().labels.clone(), Vec::new());
        assert_eq!(shown.labels, clustered(&sample("penguins").unwrap(), &options).labels, "{}", entry.about.name);
    }
}

#[test]
fn a_run_built_change_by_change_equals_one_opened_whole() {
    let changes = [
        (2, far_group()),
        (4, Action::Place { prototype: None, at: vec![0.0, 0.0] }),
        (6, Action::Cut { clusters: 4 }),
    ];
    for entry in METHODS {
        let (gradual, options) = (session("blobs"), Options::new(entry.about.name));
        let frames: Vec<_> = (0..=3)
            .map(|count| finish(gradual.frame(&request(options.clone(), &changes[..count]), &())).unwrap())
            .collect();
        let whole = finish(session("blobs").frame(&request(options, &changes), &())).unwrap();
        assert_eq!(frames[3].scene(), whole.scene(), "{}", entry.about.name);
        assert_eq!(whole.scene().labels.len(), 810, "{}", entry.about.name);
    }
}

#[test]
fn a_finished_gas_grows_into_painted_rows() {
    let frame =
        finish(session("blobs").frame(&request(Options::new("growing-gas"), &[(1000, far_group())]), &())).unwrap();
    let (old, painted) = frame.scene().labels.split_at(750);
    assert!(painted.iter().all(|label| !old.contains(label)));
}

#[test]
fn a_sphere_placed_by_hand_centres_itself() {
    let place = Action::Place { prototype: None, at: vec![1.0, 1.2] };
    let frame =
        finish(session("blobs").frame(&request(Options::new("spheres").with("place", "hand"), &[(0, place)]), &()))
            .unwrap();
    let [x, y, _] = finish(frame.picture()).marks[0].position;
    let [x_origin, y_origin] = frame.layout.origin.unwrap();
    assert!((f64::from(x) + x_origin - 0.3).hypot(f64::from(y) + y_origin - 0.6) < 0.25);
}

#[test]
fn painted_rows_are_scaled_with_the_others_whenever_they_came() {
    let Action::Rows { values } = far_group() else { unreachable!() };
    let all = sample("blobs").unwrap().extended(&values).unwrap();
    for scale in ["standard", "range"] {
        let options = Options::new("agglomerative").with("k", 6).with("scale", scale);
        for step in [0, 1000] {
            let frame = finish(session("blobs").frame(&request(options.clone(), &[(step, far_group())]), &()));
            assert_eq!(frame.unwrap().scene().labels, clustered(&all, &options).labels, "{scale} at {step}");
        }
    }
}

#[test]
fn painted_rows_count_in_a_sweep_and_a_trial() {
    let changes = [Change { step: 7, action: far_group() }];
    let sweep = finish(session("blobs").sweep(&Options::new("kmeans"), &changes, Criterion::Fit)).unwrap();
    assert_eq!(sweep.findings[1].best, Some(6));
    let trial = finish(session("blank").trial(&Options::new("kmeans").with("k", 2), &changes)).unwrap();
    assert_eq!(trial.count, 2);
}

#[test]
fn going_back_replaces_later_changes_but_keeps_their_rows() {
    let change = |step, action| Change { step, action };
    let (remove, cut) = (|prototype| Action::Remove { prototype }, |clusters| Action::Cut { clusters });
    let before = [change(1, remove(0)), change(5, far_group()), change(8, remove(1))];
    let wanted = vec![change(1, remove(0)), change(3, far_group()), change(4, remove(2))];
    assert_eq!(intervened(&before, change(3, remove(2))), (wanted, 5));
    assert_eq!(restarted(&before), [change(0, far_group())]);
    assert_eq!(intervened(&[change(9, cut(3))], change(10, cut(4))), (vec![change(9, cut(4))], 10));
}

#[test]
fn one_sphere_of_several_to_come_is_not_said_to_hold_the_rows() {
    let place = [(0, Action::Place { prototype: None, at: vec![1.0, 1.2] })];
    let frame = finish(session("blobs").frame(&request(Options::new("spheres").with("place", "hand"), &place), &()));
    let report = finish(frame.unwrap().report());
    assert_eq!((report.count, report.advice), (1, Vec::new()));
}
