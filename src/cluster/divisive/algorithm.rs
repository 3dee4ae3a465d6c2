use crate::cluster::kmeans::Bisection;
use crate::cluster::tree::{Node, Tree};
use crate::cluster::{Algorithm, Intervention};
use crate::distance::Points;
use crate::pace::report;
use crate::random::Random;
use async_trait::async_trait;
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

/// The tree as far as anyone has needed it.
#[derive(Clone)]
pub struct Growth {
    pub tree: Tree,
    /// Ranges that can still be split, with their errors.
    pub leaves: Vec<(Range<usize>, f64)>,
    /// The total error with 1, 2, … clusters.
    pub errors: Vec<f64>,
    /// For each node, the errors of its two halves.
    pub halves: Vec<[f64; 2]>,
    /// For each node, the two centres that its k-means started from.
    pub starts: Points,
    pub random: Random,
}

impl Growth {
    async fn split_worst(&mut self, points: &Points) {
        let worst = (0..self.leaves.len())
            .max_by(|&a, &b| self.leaves[a].1.total_cmp(&self.leaves[b].1))
            .expect("a leaf is left");
        let (range, error) = self.leaves.swap_remove(worst);
        let rows: Vec<usize> = self.tree.order[range.clone()].iter().map(|&row| row as usize).collect();
        let Some(Bisection { members, errors, first_centres, .. }) =
            Bisection::of(points, &rows, 3, &mut self.random).await
        else {
            return;
        };
        self.tree.order.splice(range.clone(), members.iter().flatten().map(|&row| row as u32));
        let height = points.distance().length(error as f32).into();
        let node = Node { range: [range.start, range.start + members[0].len(), range.end], height };
        self.leaves.extend(node.parts().into_iter().zip(errors));
        self.errors.push(self.errors[self.errors.len() - 1] - error + errors[0] + errors[1]);
        (0..2).for_each(|half| self.starts.push(first_centres.values(half)));
        self.halves.push(errors);
        self.tree.nodes.push(node);
    }
}

#[derive(Clone)]
pub struct Splitting {
    pub points: Rc<Points>,
    /// Shared by all steps: the dendrogram shows nodes that lie ahead, and they come out the same whoever asks first.
    pub grown: Rc<RefCell<Rc<Growth>>>,
    pub clusters: usize,
    pub k: usize,
    pub cut: bool,
}

impl Splitting {
    /// The tree with at least this many nodes, if the rows allow.
    pub async fn grown_to(&self, nodes: usize) -> Rc<Growth> {
        let mut grown = self.grown.borrow().clone();
        while grown.tree.nodes.len() < nodes && !grown.leaves.is_empty() {
            report("Building the tree", grown.tree.nodes.len(), nodes.max(self.k));
            Rc::make_mut(&mut grown).split_worst(&self.points).await;
        }
        self.grown.replace(grown.clone());
        grown
    }
}

#[async_trait(?Send)]
impl Algorithm for Splitting {
    fn is_done(&self) -> bool {
        self.clusters >= self.k || self.cut
    }

    fn k(&self) -> Option<usize> {
        Some(self.k)
    }

    async fn step(&mut self) {
        self.cut = self.grown_to(self.clusters).await.tree.nodes.len() < self.clusters;
        self.clusters += usize::from(!self.cut);
    }

    async fn error(&self) -> Option<f64> {
        Some(self.points.mean_cost(self.grown.borrow().errors[self.clusters - 1].max(0.0)))
    }

    fn footprint(&self) -> usize {
        size_of::<Self>()
    }

    async fn intervene(&mut self, intervention: &Intervention) -> bool {
        let Intervention::Cut { clusters } = *intervention else { return false };
        self.k = clusters.clamp(1, 5000);
        self.clusters = self.k.min(self.grown_to(self.k - 1).await.tree.nodes.len() + 1);
        self.cut = true;
        true
    }
}
