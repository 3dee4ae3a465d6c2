//! A dendrogram's lines, before they are given a size and a direction. A place is a leaf's rank and a height.

use super::style::Look;
use super::surface::Pen;
use crate::cluster::tree::{Dendrogram, Node};
use std::collections::BTreeMap;
use std::ops::Range;

pub struct Skeleton<'a> {
    pub drawn: &'a Dendrogram,
    /// Ranges of the order, as they stand side by side.
    pub leaves: Vec<Range<usize>>,
    /// Where each range of the order has its top, by the range's start and end.
    tops: BTreeMap<(usize, usize), [f64; 2]>,
}

/// The line up from one part of a node, and across to the node's middle.
pub struct Limb {
    pub node: usize,
    pub part: Range<usize>,
    pub path: [[f64; 2]; 3],
}

/// Where a leaf stands while the tree grows. The finished tree's order would tell what is still to come.
fn rank_so_far(Dendrogram { tree, grown, .. }: &Dendrogram, leaf: &Range<usize>) -> [usize; 2] {
    let is_merging = grown.start > 0;
    let nodes = tree.nodes.iter().skip(if is_merging { grown.start } else { grown.end });
    let cluster = nodes
        .map(|node| node.range[0]..node.range[2])
        .find(|range| range.contains(&leaf.start))
        .unwrap_or(leaf.clone());
    let first_row = |range: Range<usize>| tree.order[range].iter().min().map_or(0, |&row| row as usize);
    if is_merging { [first_row(cluster), leaf.start] } else { [cluster.start, first_row(leaf.clone())] }
}

impl<'a> Skeleton<'a> {
    pub fn of(drawn: &'a Dendrogram) -> Self {
        let mut borders: Vec<usize> =
            drawn.tree.nodes.iter().map(|node| node.range[1]).chain([0, drawn.tree.order.len()]).collect();
        borders.sort_unstable();
        let mut leaves: Vec<Range<usize>> = borders.windows(2).map(|ends| ends[0]..ends[1]).collect();
        if drawn.grown.len() < drawn.tree.nodes.len() {
            leaves.sort_by_cached_key(|leaf| rank_so_far(drawn, leaf));
        }
        let mut tops = BTreeMap::new();
        leaves
            .iter()
            .zip(0..)
            .for_each(|(leaf, rank)| _ = tops.insert((leaf.start, leaf.end), [f64::from(rank) + 0.5, 0.0]));
        for (index, node) in drawn.tree.nodes.iter().enumerate().rev() {
            let [a, b] = node.parts().map(|part| tops[&(part.start, part.end)]);
            // A limb to a split that is still to come goes down to the floor.
            let height = if drawn.grown.contains(&index) { node.height } else { 0.0 };
            tops.insert((node.range[0], node.range[2]), [a[0].midpoint(b[0]), height]);
        }
        Self { drawn, leaves, tops }
    }

    pub fn rows(&self, range: &Range<usize>) -> &'a [u32] {
        &self.drawn.tree.order[range.clone()]
    }

    fn grown(&self) -> impl Iterator<Item = (usize, &Node)> {
        self.drawn.tree.nodes.iter().enumerate().filter(|(index, _)| self.drawn.grown.contains(index))
    }

    /// A little above the highest node so far; none before there is one.
    pub fn top(&self) -> Option<f64> {
        self.grown().next().map(|(_, node)| (1.12 * node.height).max(f64::MIN_POSITIVE))
    }

    pub fn limbs(&self) -> Vec<Limb> {
        let limb = |index: usize, node: &Node, part: Range<usize>| {
            let (foot, joint) = (self.tops[&(part.start, part.end)], self.tops[&(node.range[0], node.range[2])]);
            Limb { node: index, part, path: [foot, [foot[0], joint[1]], joint] }
        };
        self.grown().flat_map(|(index, node)| node.parts().map(|part| limb(index, node, part))).collect()
    }

    /// The height of the cut, halfway between two nodes.
    pub fn cut(&self) -> Option<f64> {
        let height = |node: usize| self.drawn.tree.nodes.get(node).map_or(0.0, |node| node.height);
        let below = self.drawn.clusters.checked_sub(1)?;
        Some(below.checked_sub(1).map_or(self.top().unwrap_or(0.0), height).midpoint(height(below)))
    }

    /// The label of a range's rows, if they share one.
    pub fn label(&self, range: &Range<usize>, labels: &[i32]) -> Option<i32> {
        let mut own = self.rows(range).iter().map(|&row| labels[row as usize]);
        own.next().filter(|&first| own.all(|label| label == first))
    }

    /// Whether most rows of a range are selected.
    pub fn is_selected(&self, range: &Range<usize>, selected: &[bool]) -> bool {
        2 * self.rows(range).iter().filter(|&&row| selected[row as usize]).count() > range.len()
    }

    /// A limb is grey, unless all that hangs from it is one cluster.
    pub fn pen(&self, limb: &Limb, labels: &[i32], selected: Option<&[bool]>, look: &Look) -> Pen {
        let colour = self.label(&limb.part, labels).map_or(look.grey(0.55), |label| look.colour(label));
        let (colour, width) = match selected.map(|mask| self.is_selected(&limb.part, mask)) {
            Some(false) => (colour.towards(look.paper(), 0.6), 1.5),
            Some(true) => (colour, 3.0),
            None if self.drawn.fresh == Some(limb.node) => (look.ink(), 3.5),
            None => (colour, 1.8),
        };
        Pen::new(colour, width * look.enlarge)
    }
}
