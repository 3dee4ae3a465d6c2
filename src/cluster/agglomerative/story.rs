use super::Linkage;
use super::algorithm::{Merging, ONE_BY_ONE};
use super::merges::{merges, tree_of};
use crate::cluster::tree::Tree;
use crate::cluster::{Clustering, Scene, SklearnEquivalent, Story, shortfall, sklearn};
use crate::distance::Points;
use crate::error::Result;
use crate::words::{counted, grouped, rounded};
use async_trait::async_trait;
use std::rc::Rc;

impl Merging {
    fn notes(&self) -> Vec<String> {
        let rows = self.tree.order.len();
        if rows < self.k { shortfall(rows, self.k) } else { Vec::new() }
    }
}

#[async_trait(?Send)]
impl Story for Merging {
    fn next_label(&self) -> &'static str {
        if self.clusters > ONE_BY_ONE + 1 { "Merge many" } else { "Merge two" }
    }

    fn sentence(&self) -> String {
        let left = counted(self.clusters, "cluster");
        let Some(before) = self.before else { return format!("You cut the tree into {left}.") };
        let Some(last) = self.tree.nodes.get(self.clusters - 1) else {
            return format!("Every row starts as a cluster of its own. {:?} linkage will measure them.", self.linkage);
        };
        let ([larger, smaller], height) =
            (last.parts().map(|part| grouped(part.len())), rounded(last.height * self.points.unit()));
        match before - self.clusters {
            1 => format!(
                "The two nearest clusters, of {larger} and {smaller} rows, merged at height {height}, leaving {left}."
            ),
            merged => {
                format!("{} merges, each of the nearest pair, up to height {height}, left {left}.", grouped(merged))
            }
        }
    }

    async fn scene(&self) -> Scene {
        let dendrogram = Some(self.tree.dendrogram(self.clusters, self.k));
        Scene { labels: self.tree.labels(self.clusters), dendrogram, notes: self.notes(), ..Scene::default() }
    }

    async fn outcome(&self) -> Clustering {
        let heights = Some(self.tree.nodes.iter().rev().map(|node| node.height).collect());
        Clustering { heights, ..Clustering::new(self.tree.labels(self.clusters), self.notes()) }
    }

    async fn sklearn_equivalent(&self) -> Result<SklearnEquivalent> {
        let Self { points, linkage, clusters, .. } = self;
        let metric =
            sklearn::metric(points).map(|metric| if *linkage == Linkage::Ward { "euclidean" } else { metric })?;
        if points.len() < 2 {
            return Err(sklearn::none());
        }
        let rerun =
            async |shaken: Rc<Points>| tree_of(&merges(&shaken, *linkage).await, shaken.len()).labels(*clusters);
        sklearn::check_steady(points, &self.tree.labels(*clusters), rerun).await?;
        let linkage = format!("{linkage:?}").to_lowercase();
        let code = format!(
            "labels = cluster.AgglomerativeClustering({clusters}, linkage=\"{linkage}\", metric=\"{metric}\").fit_predict(X)\n"
        );
        Ok(SklearnEquivalent { code, start: None, renumbers: true })
    }

    fn tree(&self) -> Option<Tree> {
        Some((*self.tree).clone())
    }
}
