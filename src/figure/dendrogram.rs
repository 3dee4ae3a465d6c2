//! The top of a tree, with the cut through it.

use super::frame_lines::ticks;
use super::map::MapFigure;
use super::style::Look;
use super::surface::{Lettering, Path, Pen, Surface};
use crate::cluster::tree::{Dendrogram, Node};
use crate::words::counted;
use std::collections::BTreeMap;
use std::ops::Range;

pub struct TreeFigure<'a> {
    map: &'a MapFigure,
    drawn: &'a Dendrogram,
    look: Look,
    /// Where each range of the order has its top, by the range's start and end.
    tops: BTreeMap<(usize, usize), [f32; 2]>,
    leaves: Vec<Range<usize>>,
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

impl<'a> TreeFigure<'a> {
    pub fn of(map: &'a MapFigure, look: Look) -> Option<Self> {
        let drawn = map.picture.dendrogram.as_ref()?;
        let mut borders: Vec<usize> =
            drawn.tree.nodes.iter().map(|node| node.range[1]).chain([0, drawn.tree.order.len()]).collect();
        borders.sort_unstable();
        let mut leaves: Vec<Range<usize>> = borders.windows(2).map(|ends| ends[0]..ends[1]).collect();
        if drawn.grown.len() < drawn.tree.nodes.len() {
            leaves.sort_by_cached_key(|leaf| rank_so_far(drawn, leaf));
        }
        let mut figure = Self { map, drawn, look, tops: BTreeMap::new(), leaves };
        let (left, floor) = (figure.left(), figure.y(0.0));
        let spacing = (look.width - left) / figure.leaves.len() as f32;
        figure.tops = figure
            .leaves
            .iter()
            .zip(0..)
            .map(|(leaf, rank)| ((leaf.start, leaf.end), [left + spacing * (rank as f32 + 0.5), floor]))
            .collect();
        for (index, node) in drawn.tree.nodes.iter().enumerate().rev() {
            let [a, b] = node.parts().map(|part| figure.top(&part));
            // A limb to a split that is still to come goes down to the floor.
            let height = if drawn.grown.contains(&index) { node.height } else { 0.0 };
            figure.tops.insert((node.range[0], node.range[2]), [a[0].midpoint(b[0]), figure.y(height)]);
        }
        Some(figure)
    }

    fn left(&self) -> f32 {
        44.0 * self.look.enlarge
    }

    fn highest(&self) -> f64 {
        self.grown().next().map_or(0.0, |(_, node)| 1.12 * node.height).max(f64::MIN_POSITIVE)
    }

    fn y(&self, height: f64) -> f32 {
        4.0 + (self.look.height - 22.0 * self.look.enlarge) * (1.0 - (height / self.highest()) as f32)
    }

    fn top(&self, range: &Range<usize>) -> [f32; 2] {
        self.tops[&(range.start, range.end)]
    }

    fn rows(&self, range: Range<usize>) -> &[u32] {
        &self.drawn.tree.order[range]
    }

    fn grown(&self) -> impl Iterator<Item = (usize, &Node)> {
        self.drawn.tree.nodes.iter().enumerate().filter(|(index, _)| self.drawn.grown.contains(index))
    }

    /// The lines up from each part of a node to its middle.
    fn limbs(&self, node: &Node) -> [(Range<usize>, [[f32; 2]; 3]); 2] {
        let joint = self.top(&(node.range[0]..node.range[2]));
        node.parts().map(|part| (part.clone(), [self.top(&part), [self.top(&part)[0], joint[1]], joint]))
    }

    pub fn draw(&self, surface: &mut dyn Surface) {
        let (look, nodes, clusters) = (&self.look, &self.drawn.tree.nodes, self.drawn.clusters);
        surface.clear(look);
        for (height, label) in ticks([0.0, self.highest()], 3.0).into_iter().filter(|_| self.grown().next().is_some()) {
            surface.text(&label, [self.left() - 6.0, self.y(height)], Lettering::new(look, "end"));
        }
        let is_selected = |range: Range<usize>| {
            self.map.selected.as_ref().map(|mask| {
                2 * self.rows(range.clone()).iter().filter(|&&row| mask[row as usize]).count() > range.len()
            })
        };
        let label = |range: &Range<usize>| self.map.picture.labels[self.drawn.tree.order[range.start] as usize];
        for (index, node) in self.grown() {
            for (part, line) in self.limbs(node) {
                // Above the cut a limb is grey, unless all that hangs from it is one cluster.
                let is_one_kind =
                    || self.rows(part.clone()).iter().all(|&row| self.map.picture.labels[row as usize] == label(&part));
                let colour = if (clusters > 0 && index + 1 >= clusters) || is_one_kind() {
                    look.colour(label(&part))
                } else {
                    look.grey(0.55)
                };
                let (colour, width) = match is_selected(part) {
                    Some(false) => (colour.towards(look.paper(), 0.7), 1.5),
                    Some(true) => (colour, 3.0),
                    None if self.drawn.fresh == Some(index) => (look.ink(), 3.5),
                    None => (colour, 1.8),
                };
                surface.stroke(Path::default().line(line), Pen::new(colour, width * look.enlarge));
            }
        }
        let room = (look.width - self.left()) / self.leaves.len() as f32;
        for leaf in &self.leaves {
            let name =
                self.map.layout.names.get(self.drawn.tree.order[leaf.start] as usize).filter(|_| leaf.len() == 1);
            let fitting: String =
                name.map_or(String::new(), |name| name.chars().take((room / 7.0 / look.enlarge) as usize).collect());
            surface.text(
                &fitting,
                [self.top(leaf)[0], look.height - 9.0 * look.enlarge],
                Lettering::new(look, "middle"),
            );
        }
        if self.grown().next().is_none() && self.leaves.len() < self.drawn.tree.order.len() {
            let words = format!("The top {} will grow here.", counted(nodes.len(), "fork"));
            surface.text(&words, [look.width / 2.0, look.height / 2.0], Lettering::new(look, "middle"));
        }
        if clusters == 0 {
            return;
        }
        let above =
            clusters.checked_sub(2).map_or(self.highest(), |node| nodes.get(node).map_or(0.0, |node| node.height));
        let cut = self.y(above.midpoint(nodes.get(clusters - 1).map_or(0.0, |node| node.height)));
        surface.stroke(
            Path::default().line([[self.left(), cut], [look.width, cut]]),
            Pen { dashed: true, ..Pen::new(look.ink(), 1.5) },
        );
        let caption = Lettering { colour: look.ink(), bold: true, ..Lettering::new(look, "end") };
        surface.text(
            &format!("↕ {}", counted(clusters, "cluster")),
            [look.width - 2.0, (cut - 10.0 * look.enlarge).max(7.0)],
            caption,
        );
    }

    pub fn clusters_at(&self, y: f32) -> usize {
        1 + self.drawn.tree.nodes.iter().take_while(|node| self.y(node.height) < y).count()
    }

    /// The rows under the limb nearest to a pixel, if one is near.
    pub fn branch_at(&self, [x, y]: [f32; 2]) -> Option<Vec<u32>> {
        let limbs = self.grown().flat_map(|(_, node)| self.limbs(node));
        let gaps = limbs.map(|(part, [foot, knee, _])| (part, (x - foot[0]).hypot(y - y.min(foot[1]).max(knee[1]))));
        let (part, _) = gaps.filter(|(_, gap)| *gap < 14.0).min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(self.rows(part).to_vec())
    }
}
