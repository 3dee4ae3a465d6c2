//! Agglomerative clustering. The fast algorithms find merges out of order, so the whole tree is
//! built first and the steps replay it.

use super::{Fork, Tree, chain, matrix, single, ward};
use crate::cluster::{
    Clustering, Entry, Equivalent, Intervention, K, Method, Scene, Setup, Started, equivalent, shortfall, space,
};
use crate::distance::{Distance, Points};
use crate::error::{Result, limit_rows};
use crate::groups::Groups;
use crate::settings::{About, Setting, Settings};
use crate::words::{counted, grouped, rounded};
use async_trait::async_trait;
use std::rc::Rc;

const LINKAGE: Setting = Setting::choice(
    "linkage",
    "Linkage",
    &[
        ("auto", "Ward (average without means)"),
        ("ward", "Ward: least added error"),
        ("single", "Single: nearest rows"),
        ("complete", "Complete: farthest rows"),
        ("average", "Average: all pairs"),
    ],
)
.help("How the distance between two clusters is measured.");

const MOST_ROWS: usize = 200_000;
/// At worst, complete and average linkage hold a distance for every pair.
const MOST_ROWS_WITH_MATRIX: usize = 25_000;
/// With more clusters than this, a step makes many merges.
const ONE_BY_ONE: usize = 30;

const ABOUT: About = About {
    name: "agglomerative",
    label: "Tree, by merging",
    summary: "Agglomerative: every row starts alone, and the two nearest clusters merge until k are left.",
    settings: &[K, LINKAGE],
};

pub const ENTRY: Entry =
    Entry { admit, pairwise: true, ..Entry::new(ABOUT, "Height of the last merge", |setup| Box::pin(start(setup))) };

/// How far apart two clusters are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Linkage {
    /// By their nearest rows.
    Single,
    /// By their farthest rows.
    Complete,
    /// By the mean over all pairs.
    Average,
    /// By the squared error that merging adds; heights are as in SciPy.
    Ward,
}

impl Linkage {
    fn chosen(settings: &Settings, are_given: bool) -> Result<Self> {
        let manhattan = Distance::chosen(settings) == Distance::Manhattan && !space::is_on_map(settings);
        Ok(match settings.choice(&LINKAGE) {
            "single" => Self::Single,
            "complete" => Self::Complete,
            "average" => Self::Average,
            "ward" if manhattan => {
                return Err(LINKAGE.refusal("ward", "“single”, “complete” or “average” under Manhattan distance"));
            }
            "auto" if manhattan || are_given => Self::Average,
            _ => Self::Ward,
        })
    }
}

fn admit(settings: &Settings, rows: usize) -> Result<()> {
    let linkage = Linkage::chosen(settings, false)?;
    limit_rows("Merging", rows, MOST_ROWS, "No linkage takes more; a tree by splitting does, or use a sample.")?;
    if matches!(linkage, Linkage::Single | Linkage::Ward) {
        return Ok(());
    }
    let advice = format!("Single and Ward linkage take up to {}.", grouped(MOST_ROWS));
    limit_rows(&format!("{linkage:?} linkage"), rows, MOST_ROWS_WITH_MATRIX, &advice)
}

/// Two clusters that become one.
#[derive(Debug, Clone, Copy)]
pub struct Merge {
    /// A row of each.
    pub rows: [usize; 2],
    /// Their distance.
    pub height: f64,
}

/// All n − 1 merges, lowest first.
pub async fn merges(points: &Points, linkage: Linkage) -> Vec<Merge> {
    measured_merges(points, linkage, points.are_given()).await
}

async fn measured_merges(points: &Points, linkage: Linkage, is_exact: bool) -> Vec<Merge> {
    let mut merges = match linkage {
        Linkage::Single => single::merges(points, is_exact).await,
        // Boxes prune little in many dimensions, so there the matrix is faster while it stays small.
        Linkage::Ward if !is_exact && (points.columns() <= 8 || points.len() > 600 * points.columns().min(20)) => {
            chain::merges(ward::Centroids::new(points).await, points.len()).await
        }
        _ => chain::merges(matrix::Rows::new(points, linkage, is_exact), points.len()).await,
    };
    merges.sort_by(|a, b| a.height.total_cmp(&b.height));
    merges
}

/// The merges, measured again in double precision if rounding the rows has spoilt a height. The lowest of very many
/// heights are as small as rounding itself, so each is judged by at least the median, and a large tree more mildly.
async fn precise_merges(points: &Points, linkage: Linkage) -> Result<Vec<Merge>> {
    let merges = merges(points, linkage).await;
    let median = merges.get(merges.len() / 2).map_or(0.0, |merge| merge.height);
    let tolerance = if points.len() <= 5000 { 1e-4 } else { 0.5 };
    let is_spoilt =
        |&Merge { rows: [a, b], height }: &Merge| points.rounding_error(a, b) > tolerance * height.max(median);
    if points.are_given() || !merges.iter().any(is_spoilt) {
        return Ok(merges);
    }
    let cause = "These rows differ by too little, beside the range of their values, for single precision.";
    limit_rows("Merging in double precision", points.len(), MOST_ROWS_WITH_MATRIX, cause)?;
    Ok(measured_merges(points, linkage, true).await)
}

pub(super) fn tree_of(merges: &[Merge], rows: usize) -> Tree {
    // Each cluster is a linked list of rows, and merging puts the smaller after the larger.
    #[derive(Clone, Copy)]
    struct List {
        first: usize,
        last: usize,
        size: usize,
    }
    let mut lists: Vec<List> = (0..rows).map(|row| List { first: row, last: row, size: 1 }).collect();
    let (mut next, mut groups, mut joined) = (vec![usize::MAX; rows], Groups::new(rows), Vec::new());
    for merge in merges {
        let [a, b] = merge.rows.map(|row| lists[groups.leader(row)]);
        let (larger, smaller) = if (a.size, b.first) > (b.size, a.first) { (a, b) } else { (b, a) };
        next[larger.last] = smaller.first;
        lists[groups.join(a.first, b.first)] = List { first: larger.first, last: smaller.last, size: a.size + b.size };
        joined.push((larger, smaller.size, merge.height));
    }
    let order: Vec<u32> = std::iter::successors(Some(lists[0].first), |&row| next.get(row).copied())
        .take(rows)
        .map(|row| row as u32)
        .collect();
    let mut places = vec![0; rows];
    order.iter().enumerate().for_each(|(place, &row)| places[row as usize] = place);
    let fork = |&(larger, rest, height): &(List, usize, f64)| Fork {
        stretch: [0, larger.size, larger.size + rest].map(|offset| places[larger.first] + offset),
        height,
    };
    Tree { forks: joined.iter().rev().map(fork).collect(), order }
}

async fn start(Setup { points, settings, .. }: Setup) -> Started {
    let (rows, linkage) = (points.len(), Linkage::chosen(&settings, points.are_given())?);
    let tree = Rc::new(tree_of(&precise_merges(&points, linkage).await?, rows));
    Ok(Box::new(Merging { points, linkage, tree, clusters: rows, before: Some(rows), k: settings.count(&K) }))
}

#[derive(Clone)]
struct Merging {
    points: Rc<Points>,
    linkage: Linkage,
    tree: Rc<Tree>,
    clusters: usize,
    /// The clusters before the last step; none after a cut by hand.
    before: Option<usize>,
    k: usize,
}

impl Merging {
    fn notes(&self) -> Vec<String> {
        let rows = self.tree.order.len();
        if rows < self.k { shortfall(rows, self.k) } else { Vec::new() }
    }
}

#[async_trait(?Send)]
impl Method for Merging {
    fn next_step(&self) -> Option<&'static str> {
        (self.clusters > self.k).then_some(if self.clusters > ONE_BY_ONE + 1 { "Merge many" } else { "Merge two" })
    }

    async fn step(&mut self) {
        self.before = Some(self.clusters);
        self.clusters = (self.clusters * 7 / 10).max(ONE_BY_ONE).min(self.clusters - 1).max(self.k);
    }

    fn sentence(&self) -> String {
        let left = counted(self.clusters, "cluster");
        let Some(before) = self.before else { return format!("You cut the tree into {left}.") };
        let Some(last) = self.tree.forks.get(self.clusters - 1) else {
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
        let heights = Some(self.tree.forks.iter().rev().map(|fork| fork.height).collect());
        Clustering { heights, ..Clustering::new(self.tree.labels(self.clusters), self.notes()) }
    }

    async fn error(&self) -> Option<f64> {
        self.tree.forks.get(self.clusters - 1).map(|fork| fork.height * self.points.unit())
    }

    async fn equivalent(&self) -> Result<Equivalent> {
        let Self { points, linkage, clusters, .. } = self;
        let metric =
            equivalent::metric(points).map(|metric| if *linkage == Linkage::Ward { "euclidean" } else { metric })?;
        if points.len() < 2 {
            return Err(equivalent::none());
        }
        let rerun =
            async |shaken: Rc<Points>| tree_of(&merges(&shaken, *linkage).await, shaken.len()).labels(*clusters);
        equivalent::check_steady(points, &self.tree.labels(*clusters), rerun).await?;
        let linkage = format!("{linkage:?}").to_lowercase();
        let code = format!(
            "labels = cluster.AgglomerativeClustering({clusters}, linkage=\"{linkage}\", metric=\"{metric}\").fit_predict(X)\n"
        );
        Ok(Equivalent { code, start: None, renumbers: true })
    }

    fn tree(&self) -> Option<Tree> {
        Some((*self.tree).clone())
    }

    fn footprint(&self) -> usize {
        size_of::<Self>()
    }

    async fn intervene(&mut self, intervention: &Intervention) -> bool {
        let Intervention::Cut { clusters } = *intervention else { return false };
        self.k = clusters.clamp(1, self.tree.order.len());
        (self.clusters, self.before) = (self.k, None);
        true
    }
}
