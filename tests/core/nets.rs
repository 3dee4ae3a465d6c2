//! A net's shape, and data that move.

use crate::kit::*;
use clusterpad::exhibit::Exhibit;
use clusterpad::graph::Graph;
use clusterpad::session::cluster::{Action, Change, Frame, NetRequest};
use clusterpad::{Options, finish, sample};
use proptest::prelude::*;

fn told(name: &str, options: Options) -> Vec<Exhibit> {
    let frame = frames(sample(name).unwrap(), options, Vec::new())(usize::MAX, None);
    finish(frame.net(&NetRequest { aspect: 1.5, picked: Vec::new() })).unwrap().unwrap().exhibits
}

#[test]
fn rings_have_loops_and_moons_have_none() {
    let shape = |name| format!("{:?}", told(name, Options::new("growing-gas"))[0]);
    assert!(shape("rings").contains("3 pieces and 2 loops"), "{}", shape("rings"));
    assert!(shape("moons").contains("no loop"), "{}", shape("moons"));
}

#[test]
fn the_density_dips_along_a_cut_edge() {
    let exhibits = told("blobs", Options::new("growing-gas").with("maxNodes", 30).with("maxAge", 300));
    let Exhibit::Chart(chart) = &exhibits[1] else { panic!("{exhibits:?}") };
    let at = |place: f64| chart.series[0].points.iter().find(|[x, _]| *x == place).unwrap()[1];
    assert!(chart.title.contains("cut edge") && 2.0 * at(0.5) < at(0.0).min(at(1.0)), "{chart:?}");
}

#[test]
fn a_grid_with_a_hole_has_one_long_cycle() {
    let is_kept = |node: usize| !(2..4).contains(&(node / 6)) || !(2..4).contains(&(node % 6));
    let edges =
        (0..36).flat_map(|node| [(node % 6 < 5).then_some([node, node + 1]), (node < 30).then_some([node, node + 6])]);
    let cycles = finish(Graph::new(36, edges.flatten().filter(|ends| ends.iter().all(|&end| is_kept(end)))).cycles());
    assert_eq!(Vec::from_iter(cycles.iter().map(Vec::len)), [vec![4; 16], vec![12]].concat());
}

fn nodes_without_rows(frame: &Frame) -> usize {
    (0..frame.scene().prototypes.len()).filter(|&node| frame.scene().rows_of(node).is_empty()).count()
}

#[test]
fn utility_takes_away_the_nodes_that_moving_data_leave_behind() {
    for (motion, dead) in [("jump", 3..50), ("drift", 0..3)] {
        let [without, with] = ["off", "on"].map(|utility| {
            let options =
                Options::new("growing-gas").with("maxNodes", 50).with("motion", motion).with("utility", utility);
            let run = frames(sample("blobs").unwrap(), options, Vec::new());
            let end = run(0, None).end();
            assert!(run(end - 55, None).scene().moved.is_some() && run(end, None).scene().moved.is_none());
            nodes_without_rows(&run(end - 55, None))
        });
        assert!(dead.contains(&without) && 2 * with <= without, "{motion}: {with} with utility, and {without} without");
    }
}

#[test]
fn a_net_follows_rows_that_are_moved_by_hand() {
    let (data, moved) = (sample("blobs").unwrap(), Vec::from_iter((0..750).step_by(5)));
    for method in ["growing-gas", "neural-gas", "som"] {
        let change = Change { step: 30, action: Action::Move { rows: moved.clone(), by: vec![-20.0, 0.0] } };
        let run = frames(data.clone(), Options::new(method), vec![change]);
        let leftmost =
            |step| finish(run(step, None).clustering()).centres.unwrap().iter().map(|node| node[0]).fold(0.0, f64::min);
        assert!(leftmost(30) > -7.0 && leftmost(usize::MAX) < -22.0, "{method}");
        let x = |step| run(step, None).row(0).unwrap().values[0].1.replace('−', "-").parse::<f64>().unwrap();
        assert!((x(30) - 20.0 - x(31)).abs() < 0.1 && run(31, None).sentence().starts_with("You moved 150 rows"));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_graph_has_as_many_cycles_as_euler_says(pairs in prop::collection::btree_set([0..12usize, 0..12usize], 0..40)) {
        let edges = Vec::from_iter(pairs.into_iter().filter(|[a, b]| a < b));
        let graph = Graph::new(12, edges.iter().copied());
        let (cycles, pieces) = (finish(graph.cycles()), *graph.pieces().iter().max().unwrap() as usize + 1);
        prop_assert_eq!(cycles.len() + 12, edges.len() + pieces);
        for cycle in cycles {
            let mut sides = cycle.iter().zip(cycle.iter().cycle().skip(1));
            prop_assert!(sides.all(|(&a, &b)| edges.contains(&[a.min(b), a.max(b)])), "{cycle:?}");
        }
    }
}
