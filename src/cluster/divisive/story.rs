use super::algorithm::Splitting;
use crate::cluster::kmeans::{Lloyd, SharedStart};
use crate::cluster::tree::{Node, Tree, nearest_rows};
use crate::cluster::{
    Algorithm, Annotations, Cast, Clustering, Pseudocode, Scene, SklearnEquivalent, Story, Subject, shortfall,
};
use crate::error::Result;
use crate::formula::Formula;
use crate::words::counted;
use async_trait::async_trait;
use std::rc::Rc;

const LINES: [&str; 4] = [
    "Put all rows in one cluster",
    "Take the cluster with the largest error",
    "Split it in two by k-means",
    "Repeat from 2 until there are k",
];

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

    fn pseudocode(&self) -> Pseudocode {
        Pseudocode::new(
            &LINES,
            if self.is_done() {
                3..4
            } else if self.clusters > 1 {
                1..3
            } else {
                0..1
            },
        )
    }

    fn sentence(&self, cast: Cast) -> String {
        let clusters = counted(self.clusters, "cluster");
        let grown = self.grown.borrow();
        match grown.tree.nodes[..self.clusters - 1].last() {
            _ if self.cut && self.clusters < self.k => format!("None of the {clusters} can be split any further."),
            _ if self.cut => format!("You cut the tree into {clusters}."),
            None => "All rows start in one cluster.".into(),
            Some(node) => {
                let [larger, smaller] = node.parts().map(|part| cast.names(&grown.tree.rows(part)));
                format!("The cluster with the largest error split: {smaller} left {larger}, making {clusters}.")
            }
        }
    }

    async fn scene(&self) -> Scene {
        let tree = &self.grown_to(Tree::nodes_to_draw(self.k, self.points.len()).max(self.k - 1)).await.tree;
        let mut dendrogram = tree.dendrogram(self.clusters, self.k);
        if !self.is_done() {
            (dendrogram.clusters, dendrogram.grown.end, dendrogram.fresh) =
                (0, self.clusters - 1, self.clusters.checked_sub(2));
        }
        Scene {
            labels: tree.labels(self.clusters),
            dendrogram: Some(dendrogram),
            notes: self.notes(),
            ..Scene::default()
        }
    }

    async fn annotations(&self, _: &mut Scene, cast: Cast<'_>) -> Annotations {
        let (grown, name, mut shown) = (self.grown.borrow().clone(), cast.error_name(), Annotations::default());
        if let Some(node) = grown.tree.nodes[..self.clusters - 1].last().filter(|_| !self.cut) {
            let [a, b] = grown.halves[self.clusters - 2];
            let whole = grown.errors[self.clusters - 2] - grown.errors[self.clusters - 1] + a + b;
            let [whole, sum, a, b] = [whole, a + b, a, b].map(|costs| cast.error(costs));
            shown
                .formulas
                .push(Formula::new(format!("{name} = {whole} → {a} + {b} = {sum}")).so("in the cluster that split"));
            let hulls = node.parts().map(|part| grown.tree.order[part].to_vec());
            shown.hulls.extend(hulls.into_iter().filter(|_| !self.is_done() || cast.is_named()));
        }
        let all = cast.error(grown.errors[self.clusters - 1].max(0.0));
        shown.formulas.push(Formula::new(format!("{name} = {all}")).so("in all"));
        shown
    }

    async fn arithmetic(&self, subject: Subject, scene: &Scene, cast: Cast<'_>) -> Vec<Formula> {
        nearest_rows(subject, scene, cast).await
    }

    async fn outcome(&self, _: Cast<'_>) -> Clustering {
        let grown = self.grown.borrow();
        let error = Some(self.points.total(grown.errors[self.clusters - 1].max(0.0)));
        Clustering { error, ..Clustering::new(grown.tree.labels(self.clusters), self.notes()) }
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

    async fn tree(&self, nodes: usize) -> Option<Tree> {
        let nodes = nodes.max(Tree::nodes_to_draw(self.k, self.points.len())).max(self.k - 1);
        let mut tree = self.grown_to(nodes).await.tree.clone();
        tree.nodes.truncate(nodes);
        Some(tree)
    }
}
