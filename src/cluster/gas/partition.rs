//! From a network to clusters, for every kind of network.

use super::Network;
use crate::cluster::valleys::Valleys;
use crate::cluster::{Edge, Prototype, Scene, Shape, Shelf};
use crate::distance::{BlockedRows, Points};
use crate::graph::Graph;
use crate::score::Contingency;
use crate::settings::{Setting, Settings};
use std::cell::OnceCell;
use std::rc::Rc;

pub const SPLIT: Setting =
    Setting::choice("split", "Clusters are", &[("valleys", "Parted by valleys"), ("components", "Connected parts")])
        .help(
            "Touching clusters stay connected, so by default edges are also cut where they cross a valley of density.",
        );

#[derive(Clone)]
pub enum Partition {
    /// They are found when a picture first needs them, once for all steps.
    Valleys(Rc<OnceCell<Valleys>>),
    Components,
}

impl Partition {
    pub fn chosen(settings: &Settings, points: &Rc<Points>, shelf: &Shelf) -> Self {
        if settings.choice(&SPLIT) == "valleys" {
            Self::Valleys(shelf.place(points, "valleys".into()))
        } else {
            Self::Components
        }
    }

    /// Forgets what it knows of the rows.
    pub fn renew(&mut self) {
        if let Self::Valleys(found) = self {
            *found = Rc::default();
        }
    }

    /// Valleys are looked for among the rows at `home`, which on moving data are not where the `points` are now.
    pub async fn scene(&self, network: &Network, [home, points]: [&Points; 2], max_age: usize) -> Scene {
        let (owners, edges) = (network.owners(points).await, network.edges());
        let clusters = match self {
            Self::Components => Graph::new(network.nodes.len(), edges.iter().copied()).pieces(),
            Self::Valleys(found) => {
                let fresh = if found.get().is_none() { Some(Valleys::of(home).await) } else { None };
                by_valleys(network, points, &owners, found.get_or_init(|| fresh.expect("they were just found")))
            }
        };
        let node = |(node, &cluster)| Prototype::new(Shape::Node, network.nodes.values(node), cluster);
        let edge = |ends @ [a, b]: [usize; 2]| Edge {
            ends,
            weak: clusters[a] != clusters[b],
            age: network.age(a, b).unwrap_or(0) as f32 / max_age as f32,
        };
        Scene {
            labels: owners.iter().map(|&owner| clusters[owner as usize]).collect(),
            relabels: true,
            prototypes: clusters.iter().enumerate().map(node).collect(),
            owners: Some(owners),
            edges: edges.into_iter().map(edge).collect(),
            ..Scene::default()
        }
    }
}

/// Each node takes the group of most of its rows, or if it has none that of the nearest node that has.
fn by_valleys(network: &Network, points: &Points, owners: &[u32], valleys: &Valleys) -> Vec<i32> {
    let rows = valleys.rows.iter().zip(&valleys.labels).map(|(&row, &label)| (owners[row] as i32, label as u32));
    let (counted, nodes) = (Contingency::new(rows, valleys.groups().len()), network.nodes.to_points());
    let used: Vec<i32> = counted.clusters.keys().copied().collect();
    let (mut blocked, mut groups) = (BlockedRows::new(points.columns(), points.distance()), Vec::new());
    used.iter().for_each(|&node| blocked.push(nodes.values(node as usize)));
    let label = |node: usize| {
        let nearest = || counted.commonest(used[blocked.nearest(nodes.row(node), &mut Vec::new()).0]);
        let group = counted.commonest(node as i32).or_else(nearest).map(|(group, _)| group);
        groups.extend((!groups.contains(&group)).then_some(group));
        groups.iter().position(|&other| other == group).unwrap_or(0) as i32
    };
    (0..nodes.len()).map(label).collect()
}
