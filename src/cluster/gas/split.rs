//! From a network to clusters, for every kind of network.

use super::Network;
use crate::cluster::{Edge, Prototype, Scene, Shape};
use crate::distance::Points;
use crate::groups::Groups;
use crate::settings::{Setting, Settings};

pub const SPLIT: Setting = Setting::choice("split", "Clusters are", &[("components", "Connected parts")])
    .help("Connected parts of the network.");

#[derive(Clone, Copy, PartialEq)]
pub enum Split {
    Components,
}

impl Split {
    pub fn chosen(_settings: &Settings) -> Self {
        Self::Components
    }

    pub async fn scene(self, network: &Network, points: &Points) -> Scene {
        let (owners, edges) = (network.owners(points).await, network.edges());
        let mut groups = Groups::new(network.nodes.len());
        for &[a, b] in &edges {
            groups.join(a, b);
        }
        let clusters = groups.labels();
        let node = |(node, &cluster)| Prototype::new(Shape::Node, network.nodes.values(node), cluster);
        Scene {
            labels: owners.iter().map(|&owner| clusters[owner as usize]).collect(),
            relabels: true,
            prototypes: clusters.iter().enumerate().map(node).collect(),
            owners: Some(owners),
            edges: edges.into_iter().map(|ends| Edge { ends, weak: clusters[ends[0]] != clusters[ends[1]] }).collect(),
            ..Scene::default()
        }
    }
}
