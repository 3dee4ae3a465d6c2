//! Divisive clustering: the cluster with the largest error is split in two by k-means, again and again.

use super::{Fork, Tree};
use crate::cluster::kmeans::{Halves, Lloyd, Start};
use crate::cluster::{Clustering, Entry, Equivalent, Intervention, K, Method, Scene, Setup, Started, shortfall};
use crate::distance::Points;
use crate::error::Result;
use crate::pace::report;
use crate::random::Random;
use crate::settings::About;
use crate::words::{counted, grouped};
use async_trait::async_trait;
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

const ABOUT: About = About {
    name: "divisive",
    label: "Tree, by splitting",
    summary: "Divisive: all rows start together, and the most spread-out cluster is split in two until there are k.",
    settings: &[K],
};

pub const ENTRY: Entry = Entry::new(ABOUT, "Error per row", |setup| Box::pin(start(setup)));

async fn start(Setup { points, settings, random }: Setup) -> Started {
    let rows = points.len();
    let error = Halves::error_of_whole(points.clone()).await;
    let tree = Tree { order: (0..rows as u32).collect(), forks: Vec::new() };
    let grown = Growth { tree, leaves: vec![(0..rows, error)], errors: vec![error], starts: points.select([]), random };
    Ok(Box::new(Splitting {
        points,
        grown: Rc::new(RefCell::new(Rc::new(grown))),
        clusters: 1,
        k: settings.count(&K),
        cut: false,
    }))
}

/// The tree as far as anyone has needed it.
#[derive(Clone)]
struct Growth {
    tree: Tree,
    /// Stretches that can still be split, with their errors.
    leaves: Vec<(Range<usize>, f64)>,
    /// The total error with 1, 2, … clusters.
    errors: Vec<f64>,
    /// For each fork, the two centres that its k-means started from.
    starts: Points,
    random: Random,
}

impl Growth {
    async fn split_worst(&mut self, points: &Points) {
        let worst = (0..self.leaves.len())
            .max_by(|&a, &b| self.leaves[a].1.total_cmp(&self.leaves[b].1))
            .expect("a leaf is left");
        let (stretch, error) = self.leaves.swap_remove(worst);
        let rows: Vec<usize> = self.tree.order[stretch.clone()].iter().map(|&row| row as usize).collect();
        let Some(Halves { members, errors, first_centres, .. }) = Halves::of(points, &rows, 3, &mut self.random).await
        else {
            return;
        };
        self.tree.order.splice(stretch.clone(), members.iter().flatten().map(|&row| row as u32));
        let height = points.distance().length(error as f32).into();
        let fork = Fork { stretch: [stretch.start, stretch.start + members[0].len(), stretch.end], height };
        self.leaves.extend(fork.parts().into_iter().zip(errors));
        self.errors.push(self.errors[self.errors.len() - 1] - error + errors[0] + errors[1]);
        (0..2).for_each(|half| self.starts.push(first_centres.values(half)));
        self.tree.forks.push(fork);
    }
}

#[derive(Clone)]
struct Splitting {
    points: Rc<Points>,
    /// Shared by all steps: the dendrogram shows forks that lie ahead, and they come out the same whoever asks first.
    grown: Rc<RefCell<Rc<Growth>>>,
    clusters: usize,
    k: usize,
    cut: bool,
}

impl Splitting {
    /// The tree with at least this many forks, if the rows allow.
    async fn grown_to(&self, forks: usize) -> Rc<Growth> {
        let mut grown = self.grown.borrow().clone();
        while grown.tree.forks.len() < forks && !grown.leaves.is_empty() {
            report("Building the tree", grown.tree.forks.len(), forks.max(self.k));
            Rc::make_mut(&mut grown).split_worst(&self.points).await;
        }
        self.grown.replace(grown.clone());
        grown
    }

    fn notes(&self) -> Vec<String> {
        if self.cut && self.clusters < self.k { shortfall(self.clusters, self.k) } else { Vec::new() }
    }
}

#[async_trait(?Send)]
impl Method for Splitting {
    fn next_step(&self) -> Option<&'static str> {
        (self.clusters < self.k && !self.cut).then_some("Split one")
    }

    async fn step(&mut self) {
        self.cut = self.grown_to(self.clusters).await.tree.forks.len() < self.clusters;
        self.clusters += usize::from(!self.cut);
    }

    fn sentence(&self) -> String {
        let clusters = counted(self.clusters, "cluster");
        match self.grown.borrow().tree.forks[..self.clusters - 1].last() {
            _ if self.cut && self.clusters < self.k => format!("None of the {clusters} can be split any further."),
            _ if self.cut => format!("You cut the tree into {clusters}."),
            None => "All rows start in one cluster.".into(),
            Some(fork) => {
                let [larger, smaller] = fork.parts().map(|part| grouped(part.len()));
                format!("The cluster with the largest error split into {larger} and {smaller} rows, making {clusters}.")
            }
        }
    }

    async fn scene(&self) -> Scene {
        let tree = &self.grown_to(Tree::forks_to_draw(self.k).max(self.k - 1)).await.tree;
        let dendrogram = Some(tree.dendrogram(self.clusters, self.k));
        Scene { labels: tree.labels(self.clusters), dendrogram, notes: self.notes(), ..Scene::default() }
    }

    async fn outcome(&self) -> Clustering {
        Clustering::new(self.grown.borrow().tree.labels(self.clusters), self.notes())
    }

    async fn error(&self) -> Option<f64> {
        Some(self.points.mean_cost(self.grown.borrow().errors[self.clusters - 1].max(0.0)))
    }

    async fn equivalent(&self) -> Result<Equivalent> {
        let (grown, mut starts, mut parents) = (self.grown.borrow().clone(), self.points.select([]), Vec::new());
        for (index, Fork { stretch: [first, _, end], .. }) in grown.tree.forks[..self.clusters - 1].iter().enumerate() {
            let rows = &grown.tree.order[*first..*end];
            let part = Rc::new(self.points.select(rows.iter().map(|&row| row as usize)));
            let start = Start::of(&part, grown.starts.select([2 * index, 2 * index + 1]), Lloyd::MOST_ROUNDS).await?;
            (0..2).for_each(|half| starts.push(start.centres.values(half)));
            parents.push(grown.tree.labels(index + 1)[rows[0] as usize]);
        }
        let code = format!(
            "# These clusters are split in turn by k-means, each from two of the centres.
labels = np.zeros(len(X), dtype=int)
for split, parent in enumerate({parents:?}):
    rows = np.flatnonzero(labels == parent)
    model = cluster.KMeans(2, init=start[2 * split : 2 * split + 2], n_init=1, tol=0, random_state=0)
    labels[rows[model.fit_predict(X[rows]) == 1]] = split + 1
"
        );
        Ok(Equivalent { code, start: Some(starts), renumbers: false })
    }

    fn tree(&self) -> Option<Tree> {
        Some(self.grown.borrow().tree.clone())
    }

    fn footprint(&self) -> usize {
        size_of::<Self>()
    }

    async fn intervene(&mut self, intervention: &Intervention) -> bool {
        let Intervention::Cut { clusters } = *intervention else { return false };
        self.k = clusters.clamp(1, 5000);
        self.clusters = self.k.min(self.grown_to(self.k - 1).await.tree.forks.len() + 1);
        self.cut = true;
        true
    }
}
