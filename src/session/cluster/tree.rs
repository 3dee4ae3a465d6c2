//! The Tree tab: a dendrogram beside its rows, or HDBSCAN's condensed tree.

use super::Frame;
use crate::cluster::tree::{Dendrogram, Node, Tree};
use crate::error::{Result, refuse};
use crate::figure::style::Look;
use crate::figure::surface::Svg;
use crate::figure::{Leaf, Selection, Skeleton, TreeSheet, draw_condensed};
use crate::words::{counted, grouped};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// A tree with more rows than this is folded to the second number of leaves.
const MOST_LEAVES: [usize; 2] = [500, 60];
const MOST_COLUMNS: usize = 100;
/// The heat map's colours end this many standard deviations from the mean.
const HOTTEST: f64 = 2.5;

/// How to draw the tree.
#[derive(Clone, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TreeRequest {
    /// The room for it. It gets taller where its names need that.
    pub look: Look,
    /// The height of a leaf's line; 0 to fit all into the room.
    #[serde(default)]
    pub line: Option<f32>,
    /// Only the branch with this range of the tree's order.
    #[serde(default)]
    pub branch: Option<[usize; 2]>,
    /// The rows to show in bold.
    #[serde(default)]
    pub selection: Option<Selection>,
    /// Fewer leaves than usual.
    #[serde(default)]
    pub leaves: Option<usize>,
}

/// A tree, drawn.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct TreeView {
    /// All of it.
    pub svg: String,
    /// Its headings alone, which stay in view.
    pub head: String,
    /// How to read it.
    pub caption: String,
    /// The height of a leaf's line.
    pub line: f32,
    /// How far from the left each node lies, the root first, and then the leaves. Empty if it cannot be cut here.
    pub levels: Vec<f32>,
    /// Boxes as left, top, right and bottom, each with the range of the order that it selects. The leaves come first.
    pub targets: Vec<([f32; 4], [usize; 2])>,
    /// The leaves' names.
    pub names: Vec<String>,
    /// The least branch that holds the selection, if there is more to see in it.
    pub selected_branch: Option<[usize; 2]>,
}

impl Frame {
    async fn whole_tree(&self) -> Option<Tree> {
        self.method.as_ref()?.tree(MOST_LEAVES[0]).await
    }

    /// The rows in a range of the tree's order.
    pub async fn branch(&self, [start, end]: [usize; 2]) -> Vec<u32> {
        self.whole_tree().await.and_then(|tree| Some(tree.order.get(start..end)?.to_vec())).unwrap_or_default()
    }

    /// The top of the part of `tree` that has this `range`, as far as it has grown.
    fn part_of(&self, tree: &Tree, shown: &Dendrogram, range: Range<usize>, leaves: usize) -> Dendrogram {
        let is_inside = |(_, node): &(usize, &Node)| range.start <= node.range[0] && node.range[2] <= range.end;
        let inside = Vec::from_iter(tree.nodes.iter().enumerate().filter(is_inside).take(leaves - 1));
        let place = |index: usize| inside.partition_point(|(own, _)| *own < index);
        let is_splitting = shown.grown.end < shown.tree.nodes.len();
        let node = |(_, node): &(usize, &Node)| Node {
            range: node.range.map(|end| end - range.start),
            height: node.height * self.space.points.unit(),
        };
        Dendrogram {
            clusters: if range.len() == tree.order.len() { shown.clusters } else { 0 },
            grown: place(shown.grown.start)..if is_splitting { place(shown.grown.end) } else { inside.len() },
            fresh: shown.fresh.map(|fresh| inside.iter().position(|(own, _)| *own == fresh).unwrap_or(usize::MAX)),
            tree: Tree { order: tree.order[range.clone()].to_vec(), nodes: inside.iter().map(node).collect() },
        }
    }

    /// The heat map's columns, and each leaf's name and values.
    async fn leaves(&self, skeleton: &Skeleton<'_>) -> (Vec<String>, Vec<Leaf>) {
        let (data, scaler, count) = (&self.space.data, &self.space.scaler, skeleton.leaves.len());
        let firsts = Vec::from_iter(skeleton.leaves.iter().map(|leaf| skeleton.rows(leaf)[0] as usize));
        let mut leaf_of = vec![None; self.scene.labels.len()];
        for (index, leaf) in skeleton.leaves.iter().enumerate() {
            skeleton.rows(leaf).iter().for_each(|&row| leaf_of[row as usize] = Some(index));
        }
        let (means, features) =
            (self.means(count, |row| leaf_of[row]).await, &scaler.columns[..scaler.columns.len().min(MOST_COLUMNS)]);
        let matrix = data.distances.as_ref().map(|all| {
            (all, all.mean().unwrap_or(0.0), all.std(0.0), &firsts[..if count <= MOST_COLUMNS { count } else { 0 }])
        });
        let leaf = |(index, range): (usize, &Range<usize>)| {
            let own =
                if range.len() == 1 { data.row(firsts[index]) } else { means[index].as_ref().unwrap_or(&scaler.means) };
            let scores = match matrix {
                Some((all, mean, deviation, others)) => {
                    Vec::from_iter(others.iter().map(|&other| (all[[firsts[index], other]] - mean) / deviation))
                }
                None => features
                    .iter()
                    .map(|&column| (own[column] - scaler.means[column]) / scaler.deviations[column])
                    .collect(),
            };
            let name = match (range.len(), data.name_of(firsts[index])) {
                (1, name) => name,
                (rows, name) if data.names.is_some() => format!("{name} and {} more", grouped(rows - 1)),
                (rows, _) => counted(rows, "row"),
            };
            Leaf { name, heats: scores.into_iter().map(|score| (score / HOTTEST) as f32).collect() }
        };
        let columns = match matrix {
            Some((.., others)) => others.iter().map(|&row| data.name_of(row)).collect(),
            None => features.iter().map(|&column| data.features[column].clone()).collect(),
        };
        (columns, skeleton.leaves.iter().enumerate().map(leaf).collect())
    }

    /// The tree at this step.
    pub async fn tree_view(&self, request: &TreeRequest) -> Result<TreeView> {
        let (look, labels) = (request.look, &self.scene.labels);
        if let Some(tree) = &self.scene.condensed {
            let caption = "HDBSCAN's condensed tree. Downwards the density rises, and a branch narrows as its rows fall out. Its area is its stability, S.";
            return Ok(TreeView {
                svg: Svg::of(look, |svg| draw_condensed(svg, tree, labels, &look)),
                caption: caption.into(),
                ..TreeView::default()
            });
        }
        let Some((tree, shown)) = self.whole_tree().await.zip(self.scene.dendrogram.as_ref()) else {
            refuse!("This method makes no tree. “agglomerative”, “divisive” and “hdbscan” do.")
        };
        let ranges = || tree.nodes.iter().map(|node| node.range[0]..node.range[2]);
        let range =
            ranges().find(|range| Some([range.start, range.end]) == request.branch).unwrap_or(0..tree.order.len());
        let most = request.leaves.unwrap_or(MOST_LEAVES[0]);
        let leaves = if range.len() <= most { most } else { MOST_LEAVES[1].max(2 * shown.clusters).min(most) };
        let drawn = self.part_of(&tree, shown, range.clone(), leaves.max(2));
        let skeleton = Skeleton::of(&drawn);
        let (columns, leaves) = self.leaves(&skeleton).await;
        let selected = request
            .selection
            .as_ref()
            .map(|selection| selection.mask(labels, &self.layout.classes))
            .filter(|mask| mask.contains(&true));
        let name_of_cluster = &|label| self.cluster_name(label);
        let mut sheet = TreeSheet {
            skeleton: &skeleton,
            leaves,
            columns,
            labels,
            selected: selected.as_deref(),
            name_of_cluster,
            look,
            line: 0.0,
        };
        let fitting = (look.height - sheet.height() - 2.0).max(1.0) / sheet.leaves.len() as f32;
        sheet.line = match request.line {
            None => fitting.clamp(11.0 * look.enlarge, 34.0 * look.enlarge),
            Some(line) => line.clamp(fitting.min(34.0), 60.0),
        };

        let is_selected = |row: &u32| selected.as_ref().is_some_and(|mask| mask[*row as usize]);
        let ends = tree.order.iter().position(is_selected).zip(tree.order.iter().rposition(is_selected));
        let holding = ends.and_then(|(first, last)| {
            ranges().rfind(|own| own.start <= first && last < own.end).filter(|_| first < last)
        });
        let folded = skeleton.leaves.iter().filter(|leaf| leaf.len() > 1).count();
        let mut caption = match self.space.data.distances {
            Some(_) => "Red is a long distance, and blue a short one.".to_string(),
            None => "Red is above a column's mean, and blue below.".into(),
        };
        if folded > 0 {
            caption += &format!(
                " The {} are folded into {} lines; a triangle is a folded branch.",
                counted(range.len(), "row"),
                sheet.leaves.len()
            );
        }
        let heights = drawn.tree.nodes.iter().map(|node| node.height).chain([0.0]).filter(|_| drawn.clusters > 0);
        Ok(TreeView {
            svg: Svg::of(Look { height: sheet.height(), ..look }, |svg| sheet.draw(svg)),
            head: Svg::of(Look { height: sheet.head(), ..look }, |svg| sheet.draw_head(svg)),
            caption,
            line: sheet.line,
            levels: heights.map(|height| sheet.x(height)).collect(),
            targets: sheet
                .targets()
                .into_iter()
                .map(|(at, own)| (at, [own.start, own.end].map(|end| end + range.start)))
                .collect(),
            selected_branch: holding.filter(|own| *own != range && shown.clusters > 0).map(|own| [own.start, own.end]),
            names: sheet.leaves.into_iter().map(|leaf| leaf.name).collect(),
        })
    }
}
