//! The top of a tree as a strip under the map, with the cut through it.

use super::Skeleton;
use super::frame_lines::ticks;
use super::map::MapFigure;
use super::style::Look;
use super::surface::{Lettering, Path, Pen, Surface};
use crate::words::counted;

pub struct TreeFigure<'a> {
    map: &'a MapFigure,
    skeleton: Skeleton<'a>,
    look: Look,
    top: f64,
}

impl<'a> TreeFigure<'a> {
    pub fn of(map: &'a MapFigure, look: Look) -> Option<Self> {
        let skeleton = Skeleton::of(map.picture.dendrogram.as_ref()?);
        Some(Self { map, top: skeleton.top().unwrap_or(1.0), skeleton, look })
    }

    fn left(&self) -> f32 {
        44.0 * self.look.enlarge
    }

    fn spacing(&self) -> f32 {
        (self.look.width - self.left()) / self.skeleton.leaves.len() as f32
    }

    fn y(&self, height: f64) -> f32 {
        4.0 + (self.look.height - 22.0 * self.look.enlarge) * (1.0 - (height / self.top) as f32)
    }

    fn pixel(&self, [rank, height]: [f64; 2]) -> [f32; 2] {
        [self.left() + self.spacing() * rank as f32, self.y(height)]
    }

    pub fn draw(&self, surface: &mut dyn Surface) {
        let (Self { map, skeleton, look, .. }, drawn) = (self, self.skeleton.drawn);
        surface.clear(look);
        for (height, label) in ticks([0.0, self.top], 3.0).into_iter().filter(|_| skeleton.top().is_some()) {
            surface.text(&label, [self.left() - 6.0, self.y(height)], Lettering::new(look, "end"));
        }
        for limb in skeleton.limbs() {
            let pen = skeleton.pen(&limb, &map.picture.labels, map.selected.as_deref(), look);
            surface.stroke(Path::default().line(limb.path.map(|place| self.pixel(place))), pen);
        }
        let room = (self.spacing() / 7.0 / look.enlarge) as usize;
        let is_legible = room >= 4 || map.layout.names.iter().all(|name| name.chars().count() <= room);
        for (leaf, rank) in skeleton.leaves.iter().zip(0..).filter(|(leaf, _)| leaf.len() == 1 && is_legible) {
            let name = map.layout.names.get(skeleton.rows(leaf)[0] as usize).map_or("", String::as_str);
            let at = [self.pixel([f64::from(rank) + 0.5, 0.0])[0], look.height - 9.0 * look.enlarge];
            surface.text(&String::from_iter(name.chars().take(room)), at, Lettering::new(look, "middle"));
        }
        if skeleton.top().is_none() && skeleton.leaves.len() < drawn.tree.order.len() {
            let words = format!("The top {} will grow here.", counted(drawn.tree.nodes.len(), "fork"));
            surface.text(&words, [look.width / 2.0, look.height / 2.0], Lettering::new(look, "middle"));
        }
        let Some(cut) = skeleton.cut().map(|height| self.y(height)) else { return };
        surface.stroke(
            Path::default().line([[self.left(), cut], [look.width, cut]]),
            Pen { dashed: true, ..Pen::new(look.ink(), 1.5) },
        );
        let caption = Lettering { colour: look.ink(), bold: true, ..Lettering::new(look, "end") };
        surface.text(
            &format!("↕ {}", counted(drawn.clusters, "cluster")),
            [look.width - 2.0, (cut - 10.0 * look.enlarge).max(7.0)],
            caption,
        );
    }

    pub fn clusters_at(&self, y: f32) -> usize {
        1 + self.skeleton.drawn.tree.nodes.iter().take_while(|node| self.y(node.height) < y).count()
    }

    /// The rows under the limb nearest to a pixel, if one is near.
    pub fn branch_at(&self, [x, y]: [f32; 2]) -> Option<Vec<u32>> {
        let gaps = self.skeleton.limbs().into_iter().map(|limb| {
            let [foot, knee, _] = limb.path.map(|place| self.pixel(place));
            (limb.part, (x - foot[0]).hypot(y - y.min(foot[1]).max(knee[1])))
        });
        let (part, _) = gaps.filter(|(_, gap)| *gap < 14.0).min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(self.skeleton.rows(&part).to_vec())
    }
}
