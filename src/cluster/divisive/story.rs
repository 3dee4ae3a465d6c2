use super::algorithm::Splitting;
use crate::cluster::kmeans::{Lloyd, SharedStart};
use crate::cluster::tree::{Node, Tree};
use crate::cluster::{Clustering, Scene, SklearnEquivalent, Story, shortfall};
use crate::error::Result;
use crate::words::{counted, grouped};
use async_trait::async_trait;
use std::rc::Rc;

impl Splitting {
    fn notes(&self) -> Vec<String> {
        if self.cut && self.clusters < self.k { shortfall(self.clusters, self.k) } else { Vec::new() }
    }
}

#[async_trait(?Send)]
impl Story for Splitting {
    fn next_label(&self) -> &'static str {
        "Split one"
    }

    fn sentence(&self) -> String {
        let clusters = counted(self.clusters, "cluster");
        match self.grown.borrow().tree.nodes[..self.clusters - 1].last() {
            _ if self.cut && self.clusters < self.k => format!("None of the {clusters} can be split any further."),
            _ if self.cut => format!("You cut the tree into {clusters}."),
            None => "All rows start in one cluster.".into(),
            Some(node) => {
                let [larger, smaller] = node.parts().map(|part| grouped(part.len()));
                format!("The cluster with the largest error split into {larger} and {smaller} rows, making {clusters}.")
            }
        }
    }

    async fn scene(&self) -> Scene {
        let tree = &self.grown_to(Tree::nodes_to_draw(self.k).max(self.k - 1)).await.tree;
        let dendrogram = Some(tree.dendrogram(self.clusters, self.k));
        Scene { labels: tree.labels(self.clusters), dendrogram, notes: self.notes(), ..Scene::default() }
    }

    async fn outcome(&self) -> Clustering {
        Clustering::new(self.grown.borrow().tree.labels(self.clusters), self.notes())
    }

    async fn sklearn_equivalent(&self) -> Result<SklearnEquivalent> {
        let (grown, mut starts, mut parents) = (self.grown.borrow().clone(), self.points.select([]), Vec::new());
        for (index, Node { range: [first, _, end], .. }) in grown.tree.nodes[..self.clusters - 1].iter().enumerate() {
            let rows = &grown.tree.order[*first..*end];
            let part = Rc::new(self.points.select(rows.iter().map(|&row| row as usize)));
            let start =
                SharedStart::of(&part, grown.starts.select([2 * index, 2 * index + 1]), Lloyd::MOST_ROUNDS).await?;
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
        Ok(SklearnEquivalent { code, start: Some(starts), renumbers: false })
    }

    fn tree(&self) -> Option<Tree> {
        Some(self.grown.borrow().tree.clone())
    }
}
