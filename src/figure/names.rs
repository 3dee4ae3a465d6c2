//! The rows' names on a map, and a biplot's arrows.

use super::Layout;
use super::annotations::draw_lines;
use super::camera::View;
use super::labels::Labels;
use super::style::Look;
use super::surface::{Lettering, Surface};
use crate::cluster::{Line, LineKind};
use crate::order::Order;
use crate::words::shortened;

/// So few rows are all named, in bold if their names are short.
const ALL_NAMED: usize = 12;
/// Of more rows in view, only so many are tried.
const MOST_TRIED: usize = 150;

/// More rows than this get no names if those are mere numbers.
const MOST_NUMBERED: usize = 100;

/// Writes the names that have room: those of selected rows if there are any, and the outermost first.
pub fn draw_names(
    surface: &mut dyn Surface,
    labels: &mut Labels,
    names: &[String],
    pixels: &[[f32; 2]],
    selected: Option<&[bool]>,
    radius: f32,
    look: &Look,
) {
    let is_wanted = |&row: &usize| labels.is_in_view(pixels[row]) && selected.is_none_or(|mask| mask[row]);
    let offset = |row: usize| (pixels[row][0] - look.width / 2.0).hypot(pixels[row][1] - look.height / 2.0);
    let mut rows = Vec::from_iter((0..pixels.len()).filter(is_wanted));
    if rows.len() > MOST_NUMBERED && rows.iter().all(|&row| names[row].bytes().all(|byte| byte.is_ascii_digit())) {
        return;
    }
    rows.order_by(|&a, &b| offset(b).total_cmp(&offset(a)));
    let plain = Lettering { colour: look.grey(0.9), size: 11.0 * look.enlarge, ..Lettering::new(look, "middle") };
    for &row in rows.iter().take(MOST_TRIED) {
        match shortened(&names[row], 24) {
            name if pixels.len() <= ALL_NAMED => {
                labels.write(surface, &name, pixels[row], 11.0 * look.enlarge, labels.bold())
            }
            name if rows.len() <= ALL_NAMED => labels.write(surface, &name, pixels[row], radius + 1.0, plain),
            name => labels.write_if_free(surface, &name, pixels[row], radius + 1.0, plain),
        }
    }
}

/// All arrows are stretched alike, until the first is near the edge of the rows.
pub fn draw_arrows(surface: &mut dyn Surface, labels: &mut Labels, layout: &Layout, view: &View, look: &Look) {
    // The longest come first, and a small map has room for few.
    let arrows = &layout.arrows[..layout.arrows.len().min((look.width / look.enlarge - 280.0).max(0.0) as usize / 25)];
    let room = |along: f32, axis: usize| (layout.extent[usize::from(along > 0.0)][axis] / along).abs();
    let rooms = arrows.iter().flat_map(|(_, way)| [0, 1].map(|axis| room(way[axis], axis)));
    let stretch = 0.9 * rooms.fold(f32::MAX, f32::min);
    let tip = |[x, y]: [f32; 2]| [stretch * x, stretch * y, 0.0];
    let lines = Vec::from_iter(arrows.iter().map(|(_, way)| Line::new(LineKind::Loading, [[0.0; 3], tip(*way)])));
    draw_lines(surface, &lines, true, view, look);
    for (share, (_, way)) in
        [0.6, 0.75, 0.9].into_iter().flat_map(|share| arrows.iter().map(move |arrow| (share, arrow)))
    {
        labels.avoid(view.project(tip(way.map(|along| share * along))), 4.0 * look.enlarge);
    }
    for (name, way) in arrows {
        labels.write(
            surface,
            &shortened(name, (look.width / 20.0) as usize),
            view.project(tip(*way)),
            4.0,
            labels.bold(),
        );
    }
}
