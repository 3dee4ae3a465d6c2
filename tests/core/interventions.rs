use crate::kit::clustered;
use clusterpad::cluster::METHODS;
use clusterpad::session::cluster::{Action, Axes, Change, ClusterSession, RunRequest};
use clusterpad::{Options, finish, sample};

fn session(name: &str) -> ClusterSession {
    ClusterSession::new(sample(name).unwrap().into())
}

fn request(options: Options, changes: &[(usize, Action)]) -> RunRequest {
    RunRequest {
        options: Some(options),
        changes: changes.iter().cloned().map(|(step, action)| Change { step, action }).collect(),
        step: None,
        axes: Axes::Auto,
    }
}

fn far_group() -> Action {
    Action::Rows { values: (0..120).map(|index| 14.0 + f64::from(index * 7 % 11) / 11.0).collect() }
}

#[test]
fn the_last_frame_has_the_clusters_that_the_package_gives() {
    for entry in METHODS {
        let options = Options::new(entry.about.name);
        let frame = finish(session("penguins").frame(&request(options.clone(), &[]), &|_| {})).unwrap();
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
            .map(|count| finish(gradual.frame(&request(options.clone(), &changes[..count]), &|_| {})).unwrap())
            .collect();
        let whole = finish(session("blobs").frame(&request(options, &changes), &|_| {})).unwrap();
        assert_eq!(frames[3].scene(), whole.scene(), "{}", entry.about.name);
        assert_eq!(whole.scene().labels.len(), 810, "{}", entry.about.name);
    }
}

#[test]
fn a_finished_gas_grows_into_painted_rows() {
    let frame =
        finish(session("blobs").frame(&request(Options::new("growing-gas"), &[(1000, far_group())]), &|_| {})).unwrap();
    let (old, painted) = frame.scene().labels.split_at(750);
    assert!(painted.iter().all(|label| !old.contains(label)));
}

#[test]
fn a_sphere_placed_by_hand_centres_itself() {
    let place = Action::Place { prototype: None, at: vec![1.0, 1.2] };
    let frame =
        finish(session("blobs").frame(&request(Options::new("spheres").with("place", "hand"), &[(0, place)]), &|_| {}))
            .unwrap();
    let [x, y, _] = finish(frame.picture()).marks[0].position;
    let [x_origin, y_origin] = frame.layout.origin.unwrap();
    assert!((f64::from(x) + x_origin - 0.3).hypot(f64::from(y) + y_origin - 0.6) < 0.25);
}
