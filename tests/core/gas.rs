use crate::kit::*;
use clusterpad::cluster::gas::Network;
use clusterpad::distance::{Distance, Points};
use clusterpad::{Options, sample};
use proptest::prelude::*;
use std::collections::BTreeMap;

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn edges_age_as_in_a_plain_table(signals in prop::collection::vec((0..7usize, 1..7usize), 0..200), max_age in 1..8usize) {
        let mut network = Network::new(&Points::zeros(7, 1, Distance::Euclidean));
        let mut ages: BTreeMap<[usize; 2], usize> = BTreeMap::new();
        for (winner, offset) in signals {
            let runner_up = (winner + offset) % 7;
            network.learn_edge(winner, runner_up, max_age);
            ages.iter_mut().filter(|(ends, _)| ends.contains(&winner)).for_each(|(_, age)| *age += 1);
            ages.insert([winner.min(runner_up), winner.max(runner_up)], 0);
            ages.retain(|_, age| *age <= max_age);
            let mut edges = network.edges();
            edges.sort();
            prop_assert_eq!(edges, ages.keys().copied().collect::<Vec<_>>());
        }
    }
}

#[test]
fn the_papers_settings_find_the_ten_cubes() {
    let options = Options::new("growing-gas").with("split", "components").with("maxNodes", 23).with("signals", 12_504);
    assert_eq!(scored(&sample("cubes").unwrap(), &options).ari, 1.0);
}
