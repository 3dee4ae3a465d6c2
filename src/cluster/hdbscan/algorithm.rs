use crate::cluster::agglomerative::{spanning_merges, tree_of};
use crate::cluster::tree::Tree;
use crate::cluster::{Algorithm, NO_CLUSTER};
use crate::distance::{Points, spanning_tree};
use async_trait::async_trait;
use std::ops::Range;
use std::rc::Rc;

/// With more splits than this, a step passes several.
const MOST_LEVELS: usize = 24;

/// A cluster of the condensed tree. Densities are λ = 1/ε.
#[derive(Clone)]
pub struct Cluster {
    /// Its rows when it is born, as a range of the hierarchy's order.
    pub range: Range<usize>,
    /// The first of its two children; the other comes next.
    pub children: Option<usize>,
    pub birth: f64,
    pub death: f64,
    /// Σ (λₓ − λ_birth), where λₓ is when a row leaves it.
    pub stability: f64,
    /// The most stability that clusters below it add up to.
    pub below: f64,
    pub is_chosen: bool,
}

#[derive(Clone)]
pub struct Hierarchy {
    pub points: Rc<Points>,
    pub min_size: usize,
    pub min_rows: usize,
    /// Each row's core distance as a cost, and the row that it reaches to.
    pub cores: Vec<(usize, f32)>,
    /// The rows as the spanning tree took them in, with the costs of their edges.
    pub taken: Vec<(usize, f32)>,
    pub order: Vec<u32>,
    /// The root first, and then in the order of their births.
    pub clusters: Vec<Cluster>,
    /// The λ at which each row becomes noise.
    pub falls: Vec<f64>,
}

impl Hierarchy {
    /// 1. The `cores` alone, which is enough for step 0.
    pub fn unjoined(points: Rc<Points>, min_size: usize, min_rows: usize, cores: Vec<(usize, f32)>) -> Self {
        let (order, (taken, clusters, falls)) = ((0..points.len() as u32).collect(), Default::default());
        Self { points, min_size, min_rows, cores, taken, order, clusters, falls }
    }

    /// 2. Single linkage, by the mutual reachability max(core(a), core(b), d(a, b)).
    pub async fn joined(self) -> Self {
        let (points, floors) = (&self.points, Vec::from_iter(self.cores.iter().map(|(_, cost)| *cost)));
        let taken = spanning_tree(points, points.are_given(), Some(&floors)).await;
        let tree = tree_of(&spanning_merges(points, &taken), points.len());
        let (mut clusters, falls) = condensed(&tree, self.min_size, points.unit());
        choose(&mut clusters);
        Self { taken, order: tree.order, clusters, falls, ..self }
    }

    /// For each step between the tree and the choice, the first cluster that is born in the last split that it passes.
    pub fn levels(&self) -> Vec<usize> {
        let splits = self.clusters.len() / 2;
        let steps = splits.min(MOST_LEVELS);
        (1..=steps).map(|step| 2 * (step * splits / steps) - 1).collect()
    }
}

/// 3. As λ rises, a cluster splits if both parts have the least size. Any smaller part falls out as noise.
fn condensed(tree: &Tree, min_size: usize, unit: f64) -> (Vec<Cluster>, Vec<f64>) {
    let born = |range, birth| Cluster {
        range,
        children: None,
        birth,
        death: birth,
        stability: 0.0,
        below: 0.0,
        is_chosen: false,
    };
    let (mut clusters, mut falls) = (vec![born(0..tree.order.len(), 0.0)], vec![0.0; tree.order.len()]);
    let mut starting_at = vec![None; tree.order.len()];
    starting_at[0] = Some(0);
    for node in &tree.nodes {
        let Some(own) = starting_at[node.range[0]].take() else { continue };
        let lambda = (node.height * unit).recip();
        // Equal rows are never parted.
        let lasts = |part: &Range<usize>| part.len() >= min_size && lambda.is_finite();
        let splits = node.parts().iter().all(lasts);
        clusters[own].death = lambda;
        clusters[own].children = splits.then_some(clusters.len());
        for part in node.parts() {
            if splits || !lasts(&part) {
                clusters[own].stability += part.len() as f64 * (lambda - clusters[own].birth);
                tree.order[part.clone()].iter().for_each(|&row| falls[row as usize] = lambda);
            }
            starting_at[part.start] = lasts(&part).then_some(if splits { clusters.len() } else { own });
            clusters.extend(splits.then(|| born(part, lambda)));
        }
    }
    (clusters, falls)
}

/// 4. Excess of mass: a cluster is kept unless those below it have more stability together. The root never is.
fn choose(clusters: &mut [Cluster]) {
    for index in (0..clusters.len()).rev() {
        let children = clusters[index].children.map_or(&[][..], |first| &clusters[first..first + 2]);
        clusters[index].below = children.iter().fold(0.0, |sum, child| sum + child.stability.max(child.below));
    }
    let mut open = vec![0];
    while let Some(index) = open.pop() {
        let cluster = &mut clusters[index];
        cluster.is_chosen = index > 0 && cluster.stability >= cluster.below;
        open.extend(cluster.children.filter(|_| !cluster.is_chosen).into_iter().flat_map(|first| [first, first + 1]));
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Cores,
    Tree,
    /// Just after the split in which this cluster and the next were born.
    Level(usize),
    Chosen,
}

#[derive(Clone)]
pub struct Hdbscan {
    pub hierarchy: Rc<Hierarchy>,
    pub step: usize,
}

impl Hdbscan {
    pub fn of(hierarchy: Hierarchy) -> Self {
        Self { hierarchy: Rc::new(hierarchy), step: 0 }
    }

    pub fn stage_at(&self, step: usize) -> Stage {
        match step {
            0 => Stage::Cores,
            1 => Stage::Tree,
            _ => self.hierarchy.levels().get(step - 2).map_or(Stage::Chosen, |&first| Stage::Level(first)),
        }
    }

    pub fn stage(&self) -> Stage {
        self.stage_at(self.step)
    }

    pub fn labels(&self) -> Vec<i32> {
        let Hierarchy { order, clusters, falls, .. } = &*self.hierarchy;
        let (stage, mut labels) = (self.stage(), vec![NO_CLUSTER; order.len()]);
        let level = if let Stage::Level(first) = stage { clusters[first].birth } else { 0.0 };
        let is_there = |(index, cluster): &(usize, &Cluster)| match stage {
            Stage::Cores | Stage::Tree => false,
            Stage::Level(first) => *index <= first + 1 && cluster.children.is_none_or(|children| children > first),
            Stage::Chosen => cluster.is_chosen,
        };
        for ((_, cluster), label) in clusters.iter().enumerate().filter(is_there).zip(0..) {
            let rows = order[cluster.range.clone()].iter().map(|&row| row as usize);
            rows.filter(|&row| falls[row] >= level).for_each(|row| labels[row] = label);
        }
        labels
    }
}

#[async_trait(?Send)]
impl Algorithm for Hdbscan {
    fn is_done(&self) -> bool {
        self.stage() == Stage::Chosen
    }

    async fn step(&mut self) {
        self.step += 1;
    }

    async fn error(&self) -> Option<f64> {
        (self.step > 1).then(|| self.labels().into_iter().filter(|&label| label == NO_CLUSTER).count() as f64)
    }

    fn footprint(&self) -> usize {
        size_of::<Self>()
    }
}
