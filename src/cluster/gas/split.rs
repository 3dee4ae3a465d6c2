//! From a network to clusters, for every kind of network.

use super::Network;
use crate::cluster::{Edge, Prototype, Scene, Shape};
use crate::distance::Points;
use crate::groups::Groups;
use crate::settings::{Setting, Settings};

pub const SPLIT: Setting =
    Setting::choice("split", "Clusters are", &[("valleys", "Parted by valleys"), ("components", "Connected parts")])
        .help(
            "Touching clusters stay connected, so by default edges are also cut where they cross a valley of density.",
        );

#[derive(Clone, Copy, PartialEq)]
pub enum Split {
    Valleys,
    Components,
}

impl Split {
    pub fn chosen(settings: &Settings) -> Self {
        if settings.choice(&SPLIT) == "valleys" { Self::Valleys } else { Self::Components }
    }

    pub async fn scene(self, network: &Network, points: &Points) -> Scene {
        let (owners, edges) = (network.owners(points).await, network.edges());
        let clusters = if self == Self::Valleys {
            super::valleys::labels(network, points).await
        } else {
            components(network).labels()
        };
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

fn components(network: &Network) -> Groups {
    let mut groups = Groups::new(network.nodes.len());
    for [a, b] in network.edges() {
        groups.join(a, b);
    }
    groups
}
