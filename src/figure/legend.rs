//! What a map's colours mean.

use super::style::{Look, ramp};
use super::surface::{Lettering, Path, Surface};
use crate::words::shortened;
use serde::{Deserialize, Serialize};

const LINE: f32 = 18.0;
const RAMP: f32 = 120.0;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Legend {
    pub title: String,
    /// Labels, which decide colour and symbol, and what they are called.
    pub entries: Vec<(i32, String)>,
    /// How many more there are.
    pub more: usize,
    /// The values at the ends of a scale.
    pub ends: Option<[String; 2]>,
}

impl Legend {
    pub fn new(title: &str, mut entries: impl Iterator<Item = (i32, String)>) -> Self {
        Self { title: title.into(), entries: entries.by_ref().take(26).collect(), more: entries.count(), ends: None }
    }

    /// Each item's text and label, and where it starts. They flow like words.
    fn items(&self, look: &Look) -> Vec<(String, Option<i32>, [f32; 2])> {
        let title = (!self.title.is_empty()).then(|| (format!("{}:", shortened(&self.title, 40)), None));
        let ends = self.ends.iter().flatten().map(|end| (end.clone(), None));
        let entries = self.entries.iter().map(|(label, name)| (shortened(name, 60), Some(*label)));
        let more = (self.more > 0).then(|| (format!("and {} more", self.more), None));
        let mut next = [8.0, LINE / 2.0];
        let place = |(index, (text, label)): (usize, (String, Option<i32>))| {
            let room =
                if label.is_some() { 26.0 } else { 8.0 } + if index == 1 && self.ends.is_some() { RAMP } else { 0.0 };
            let width = 7.0 * text.chars().count() as f32 + room;
            let at = if next[0] + width > look.width && index > 0 { [8.0, next[1] + LINE] } else { next };
            next = [at[0] + width, at[1]];
            (text, label, at)
        };
        title.into_iter().chain(ends).chain(entries).chain(more).enumerate().map(place).collect()
    }

    pub fn height(&self, look: &Look) -> f32 {
        self.items(look).last().map_or(0.0, |(.., [_, y])| y + LINE)
    }

    /// Draws it at the foot of the figure.
    pub fn draw(&self, surface: &mut dyn Surface, look: &Look) {
        let (top, lettering) =
            (look.height - self.height(look), Lettering { colour: look.ink(), ..Lettering::new(look, "start") });
        surface.fill(Path::default().rectangle([0.0, top], [look.width, look.height]), look.paper(), 1.0);
        for (index, (text, label, [x, y])) in self.items(look).into_iter().enumerate() {
            let y = top + y + 4.0;
            if let Some(label) = label {
                surface.fill(Path::default().symbol(label.max(0) as usize, [x + 5.0, y], 4.5), look.colour(label), 1.0);
            }
            for step in (0..30).filter(|_| index == 2 && self.ends.is_some()).map(|step| step as f32 / 30.0) {
                let corner = [x - 4.0 - RAMP * (1.0 - step), y - 5.0];
                surface.fill(
                    Path::default().rectangle(corner, [RAMP / 30.0 + 0.3, 10.0]),
                    ramp(step * 30.0 / 29.0),
                    1.0,
                );
            }
            surface.text(&text, [x + if label.is_some() { 14.0 } else { 0.0 }, y], lettering);
        }
    }
}
