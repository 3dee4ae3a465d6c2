use super::algorithm::{Merging, ONE_BY_ONE};
use super::merges::{merges, tree_of};
use super::{Linkage, measure};
use crate::cluster::tree::{Node, Tree, nearest_rows};
use crate::cluster::{
    Algorithm, Annotations, Cast, Clustering, Method, Parts, Pseudocode, RowStyle, Scene, SklearnEquivalent, Story,
    Subject, cluster_sizes, shortfall, sklearn,
};
use crate::distance::Points;
use crate::error::Result;
use crate::exhibit::{Cell, Exhibit};
use crate::formula::{Formula, number};
use crate::order::Order;
use crate::words::{counted, grouped, rounded, shortened};
use async_trait::async_trait;
use std::rc::Rc;

/// The distance matrix is shown for at most this many clusters, and rows.
const MOST_IN_MATRIX: [usize; 2] = [12, 100];

impl Merging {
    fn notes(&self) -> Vec<String> {
        let rows = self.tree.order.len();
        if rows < self.k { shortfall(rows, self.k) } else { Vec::new() }
    }

    /// The last merge, unless the user has cut the tree since.
    fn last(&self) -> Option<&Node> {
        self.tree.nodes.get(self.clusters - 1).filter(|_| self.before.is_some())
    }

    /// The linkage between every two clusters. The last merge's has a colour.
    fn matrix(&self, labels: &[i32], cast: Cast) -> Exhibit {
        let mut clusters = vec![Vec::new(); self.clusters];
        labels.iter().enumerate().for_each(|(row, &label)| clusters[label as usize].push(row));
        clusters.order_by(Ord::cmp);
        let heading = |rows: &Vec<usize>| match cast.is_named() {
            true if rows.iter().all(|&row| cast.name(row).chars().count() == 1) => {
                shortened(&String::from_iter(rows.iter().map(|&row| cast.name(row))), 6)
            }
            true => shortened(&cast.name(rows[0]), 7) + if rows.len() > 1 { "+" } else { "" },
            false => (labels[rows[0]] + 1).to_string(),
        };
        let newest = self.last().map(|node| labels[self.tree.order[node.range[0]] as usize]);
        let cell = |pair: [&[usize]; 2]| Cell {
            text: number(measure::linkage(self.linkage, &self.points, pair)),
            heat: if pair.iter().any(|rows| Some(labels[rows[0]]) == newest) { 0.5 } else { 0.0 },
            pick: None,
        };
        let header =
            [Cell::default()].into_iter().chain(clusters[..self.clusters - 1].iter().map(|rows| heading(rows).into()));
        let line = |(index, rows): (usize, &Vec<usize>)| {
            [heading(rows).into()]
                .into_iter()
                .chain(clusters[..index].iter().map(|other| cell([other, rows])))
                .collect()
        };
        let rows = [header.collect()].into_iter().chain(clusters.iter().enumerate().skip(1).map(line)).collect();
        Exhibit::Table {
            title: format!("Distance matrix{}", if self.linkage == Linkage::Ward { ", of h = √(2 ΔSSE)" } else { "" }),
            rows,
        }
    }
}

#[async_trait(?Send)]
impl Story for Merging {
    fn next_label(&self) -> &'static str {
        if self.clusters > ONE_BY_ONE + 1 { "Merge many" } else { "Merge two" }
    }

    fn pseudocode(&self) -> Pseudocode {
        let measure = match self.linkage {
            Linkage::Single => "Measure clusters by their nearest rows (single)",
            Linkage::Complete => "Measure clusters by their farthest rows (complete)",
            Linkage::Average => "Measure clusters by the mean of all pairs (average)",
            Linkage::Ward => "Measure clusters by the SSE that merging adds (Ward)",
        };
        let lines = ["Make each row a cluster", measure, "Merge the nearest two", "Repeat from 2 until k are left"];
        Pseudocode::new(
            &lines,
            if self.is_done() {
                3..4
            } else if self.last().is_some() {
                1..3
            } else {
                0..1
            },
        )
    }

    fn sentence(&self, cast: Cast) -> String {
        let left = counted(self.clusters, "cluster");
        let Some(before) = self.before else { return format!("You cut the tree into {left}.") };
        let Some(last) = self.last() else {
            return format!("Every row starts as a cluster of its own. {:?} linkage will measure them.", self.linkage);
        };
        let part = |range| match &self.tree.rows(range)[..] {
            &[row] => cast.name(row),
            rows @ [_, _, ..] if cast.is_named() && rows.len() <= 4 => {
                format!("{{{}}}", Vec::from_iter(rows.iter().map(|&row| cast.name(row))).join(", "))
            }
            rows if cast.is_named() => format!("the {} rows with {}", rows.len(), cast.name(rows[0])),
            rows => format!("a cluster of {}", counted(rows.len(), "row")),
        };
        let ([larger, smaller], height) = (last.parts().map(part), rounded(last.height * self.points.unit()));
        match before - self.clusters {
            1 if self.clusters > 1 && self.tree.nodes[self.clusters - 2].height == last.height => {
                format!("One of the nearest pairs, {larger} and {smaller}, merged at height {height}, leaving {left}.")
            }
            1 => format!("The nearest two, {larger} and {smaller}, merged at height {height}, leaving {left}."),
            merged => format!("{} merges, the last at height {height}, left {left}.", grouped(merged)),
        }
    }

    async fn scene(&self) -> Scene {
        // A preview has no merges yet.
        if self.tree.nodes.len() + 1 < self.clusters {
            return Scene { labels: (0..self.clusters as i32).collect(), ..Scene::default() };
        }
        let mut dendrogram = self.tree.dendrogram(self.clusters, self.k);
        // Once the run has ended, the rest of the tree is there to be cut elsewhere.
        if !self.is_done() {
            (dendrogram.clusters, dendrogram.grown.start, dendrogram.fresh) =
                (0, self.clusters - 1, Some(self.clusters - 1));
        }
        Scene {
            labels: self.tree.labels(self.clusters),
            dendrogram: Some(dendrogram),
            notes: self.notes(),
            ..Scene::default()
        }
    }

    async fn annotations(&self, scene: &mut Scene, cast: Cast<'_>) -> Annotations {
        let (mut shown, sizes) = (Annotations::default(), cluster_sizes(&scene.labels));
        if !self.is_done() && sizes.contains(&1) {
            let style = |&label: &i32| if sizes[label as usize] == 1 { RowStyle::Grey } else { RowStyle::Plain };
            (shown.styles, shown.key) =
                (scene.labels.iter().map(style).collect(), vec![(RowStyle::Grey, "still alone")]);
        }
        if let Some(last) = self.last() {
            let [a, b] = last.parts().map(|part| self.tree.rows(part));
            (shown.lines, shown.formulas) =
                measure::shown(self.linkage, [&a, &b], last.height * self.points.unit(), cast).await;
            shown.hulls = last.parts().map(|part| self.tree.order[part].to_vec()).to_vec();
        }
        // The result of a large run is looked at for its clusters, not for its last merge.
        if self.is_done() && (!cast.is_named() || scene.labels.len() > MOST_IN_MATRIX[0]) {
            (shown.lines, shown.hulls) = Default::default();
        }
        let is_small = (2..=MOST_IN_MATRIX[0]).contains(&self.clusters) && scene.labels.len() <= MOST_IN_MATRIX[1];
        shown.exhibits.extend(is_small.then(|| self.matrix(&scene.labels, cast)));
        shown
    }

    async fn arithmetic(&self, subject: Subject, scene: &Scene, cast: Cast<'_>) -> Vec<Formula> {
        nearest_rows(subject, scene, cast).await
    }

    fn parts(&self, cast: Cast) -> Option<Parts> {
        let count = self.before?.checked_sub(self.clusters + 1).filter(|&count| count > 0)?;
        Some(Parts { count, label: "One merge", always: cast.is_named() })
    }

    async fn part(&self, index: usize) -> Option<Box<dyn Method>> {
        let before = self.before? - index;
        Some(Box::new(Self { before: Some(before), clusters: before - 1, ..self.clone() }))
    }

    async fn outcome(&self, _: Cast<'_>) -> Clustering {
        let heights = Some(self.tree.nodes.iter().rev().map(|node| node.height * self.points.unit()).collect());
        Clustering {
            heights,
            merges: Some(self.tree.merges()),
            ..Clustering::new(self.tree.labels(self.clusters), self.notes())
        }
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

    async fn tree(&self, _: usize) -> Option<Tree> {
        Some((*self.tree).clone())
    }
}
