use super::tree::Dendrogram;
use crate::distance::Points;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// The label of a row that lies in no cluster.
pub const NO_CLUSTER: i32 = -1;

/// The number of rows with each label from 0 up.
pub fn cluster_sizes(labels: &[i32]) -> Vec<usize> {
    let mut sizes = vec![0; labels.iter().max().map_or(0, |most| (most + 1).max(0) as usize)];
    labels.iter().filter(|&&label| label >= 0).for_each(|&label| sizes[label as usize] += 1);
    sizes
}

/// A method's state in shared terms, so that painter, scores and exports know no method by name.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scene {
    /// Each row's cluster. A cluster keeps its label from step to step unless `relabels` is set.
    pub labels: Vec<i32>,
    /// Whether labels are dealt anew at each step.
    pub relabels: bool,
    /// Centres or nodes.
    pub prototypes: Vec<Prototype>,
    /// Each row's prototype, where a cluster has several.
    pub owners: Option<Vec<u32>>,
    /// Links between prototypes.
    pub edges: Vec<Edge>,
    /// The tree, for a method that makes one.
    pub dendrogram: Option<Dendrogram>,
    /// HDBSCAN's tree.
    pub condensed: Option<super::CondensedTree>,
    /// If the prototypes are a square lattice, its side.
    pub lattice: Option<usize>,
    /// Where the rows are now, if the method has moved them.
    pub moved: Option<Rc<Points>>,
    /// What the user should know about this result.
    pub notes: Vec<String>,
    /// How the method offers to go on.
    pub remedy: Option<super::Remedy>,
}

impl Scene {
    /// The prototype that stands for a row, if any.
    pub fn owner(&self, row: usize) -> Option<usize> {
        let owner = self.owners.as_ref().map_or(self.labels[row] as usize, |owners| owners[row] as usize);
        self.prototypes.get(owner).filter(|prototype| prototype.shape != Shape::Ghost).map(|_| owner)
    }

    /// The rows that a prototype stands for.
    pub fn rows_of(&self, prototype: usize) -> Vec<usize> {
        (0..self.labels.len()).filter(|&row| self.owner(row) == Some(prototype)).collect()
    }

    /// The prototypes as points `like` those.
    pub fn prototype_points(&self, like: &Points) -> Points {
        let mut points = like.select([]);
        self.prototypes.iter().for_each(|prototype| points.push(&prototype.at));
        points
    }
}

/// A point that stands for rows.
#[derive(Debug, Clone, PartialEq)]
pub struct Prototype {
    /// Its position among the points.
    pub at: Vec<f32>,
    /// The cluster that it belongs to.
    pub cluster: i32,
    /// How it is drawn.
    pub shape: Shape,
    /// Its reach, as a length among the points.
    pub radius: Option<f32>,
    /// Offsets whose outer products add up to its covariance.
    pub spread: Vec<Vec<f32>>,
    /// A node's error, as a share of the largest.
    pub weight: Option<f32>,
    /// Whether the last step was about it.
    pub fresh: bool,
    /// A few words beside it.
    pub caption: Option<String>,
}

impl Prototype {
    pub(crate) fn new(shape: Shape, at: Vec<f32>, cluster: i32) -> Self {
        Self { at, cluster, shape, radius: None, spread: Vec::new(), weight: None, fresh: false, caption: None }
    }
}

/// The kinds of prototype.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    /// A cluster's one centre.
    #[default]
    Centre,
    /// One of a network's many nodes.
    Node,
    /// A point that is only being tried or pointed at.
    Ghost,
    /// A ring around a row.
    Ring,
}

/// A link between two prototypes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Edge {
    /// The prototypes' indices in the scene.
    pub ends: [usize; 2],
    /// Whether it does not hold a cluster together, and is drawn dashed.
    pub weak: bool,
    /// How much of its lifetime has passed, from 0 to 1.
    pub age: f32,
}
