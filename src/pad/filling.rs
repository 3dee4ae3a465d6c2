//! The ways that people fill a grid: dragged or clicked, thin or bold, small or blocky.

use super::templates::{Template, chance, scribble};
use crate::glyph::{Cell, Cells, Drawing, Point, cells_along};
use crate::random::Random;

/// How many cells a character takes across and down, and whether its lines are doubled that way.
struct Style {
    size: [usize; 2],
    bold: [bool; 2],
}

impl Style {
    fn new(wanted: [usize; 2], boldness: f64, random: &mut Random) -> Self {
        let across = wanted[0] != 3 && chance(random, boldness);
        let bold = [across, across && wanted[1] >= 7 && chance(random, 0.25)];
        Self { size: [0, 1].map(|axis| wanted[axis].min(8 - usize::from(bold[axis]))), bold }
    }

    /// Doubles the lines, and now and then misses a cell or sets one too many.
    fn finished(&self, paths: Vec<Cell>, random: &mut Random) -> Cells {
        let mut cells =
            Cells::from_iter(paths.iter().copied()).smeared([self.bold[0].into(), 0]).smeared([0, self.bold[1].into()]);
        while paths.len() > 12 && chance(random, 0.2) {
            let near = paths[random.below(paths.len())].map(|along| along + [-1, 0, 0, 1][random.below(4)]);
            cells.0 ^= Cells::from_iter([near]).0;
        }
        cells
    }
}

/// The cells that a pointer passes when it follows `drawing`.
pub fn dragged(drawing: &Drawing, random: &mut Random) -> Cells {
    let (low, spans) = drawing.bounds();
    let height = [5, 6, 7, 7, 8, 8, 8, 8][random.below(8)] as f32;
    let zoom = (height - 1.0) / spans[0].max(spans[1]).max(1e-6);
    let wanted = [random.between(0.7, 1.25) as f32 * spans[0], spans[1]].map(|span| (zoom * span).round() as usize + 1);
    let (style, is_thin) = (Style::new(wanted, 0.12, random), chance(random, 0.3));
    // Where in its outermost cells the line turns.
    let ends =
        style.size.map(|cells| [0.0, cells as f32 - 1.0].map(|middle| middle + random.between(-0.4, 0.4) as f32));
    let fitted = drawing.moved(|point| {
        [0, 1].map(|axis| {
            ends[axis][0] + (ends[axis][1] - ends[axis][0]) * (point[axis] - low[axis]) / spans[axis].max(1e-6)
        })
    });
    let mut paths = Vec::new();
    for stroke in &fitted.strokes {
        let mut path = cells_along(stroke);
        if is_thin {
            cut_corners(&mut path);
        }
        paths.extend(path);
    }
    style.finished(paths, random)
}

/// The cells that `drawing` passes when it just fills the grid.
pub fn traced(drawing: &Drawing) -> Cells {
    let [width, height] = drawing.bounds().1;
    let fitted = drawing.centred(3.49, [6.98 / width.max(height).max(1e-6); 2]);
    fitted.strokes.iter().flat_map(|stroke| cells_along(stroke)).collect()
}

/// Leaves out the cells that a diagonal step can skip, as people do who click.
fn cut_corners(path: &mut Vec<Cell>) {
    let mut index = 1;
    while index + 1 < path.len() {
        if (0..2).all(|axis| path[index - 1][axis].abs_diff(path[index + 1][axis]) == 1) {
            path.remove(index);
        }
        index += 1;
    }
}

/// One of the forms that are made for a grid, at some size.
pub fn clicked(form: &Template, random: &mut Random) -> Cells {
    let height = [5, 5, 6, 6, 7, 7, 7, 8, 8][random.below(9)];
    let style = Style::new([(3 + random.below(6)).min(4 + random.below(height)), height], 0.3, random);
    let stops = style.size.map(|cells| stops(cells, random));
    // A line that passes exactly between two cells may take either.
    let nudge = [(); 2].map(|()| random.between(-0.01, 0.01) as f32);
    let placed = |point: &Point| [0, 1].map(|axis| stops[axis][(point[axis] * 9.0).round() as usize] + nudge[axis]);
    let paths = form.corners().flat_map(|stroke| cells_along(&Vec::from_iter(stroke.map(placed)))).collect();
    style.finished(paths, random)
}

/// Where the nine stops of `data/cells.txt` lie among so many `cells`.
fn stops(cells: usize, random: &mut Random) -> [f32; 9] {
    let last = cells as f32 - 1.0;
    let mut near = |share: f32, spread: f64| (share * last + random.between(-spread, spread) as f32).round();
    let (middle, quarter) = (near(0.5, if cells > 5 { 0.65 } else { 0.1 }), near(0.25, 0.5).max(1.0));
    let inner =
        [1.0, quarter.min(middle), middle - 1.0, middle, middle + 1.0, (last - quarter).max(middle), last - 1.0];
    std::array::from_fn(|stop| match stop {
        0 => 0.0,
        8 => last,
        _ => inner[stop - 1].clamp(0.0, last),
    })
}

/// Cells that are no character: scattered, a dash, a block, a few in a heap, or a scribble.
pub fn mess(random: &mut Random) -> Cells {
    let (kind, share) = (random.below(8), random.between(0.04, 0.55));
    let [width, height] = match kind {
        0..3 => [6 + random.below(3), 6 + random.below(3)],
        3 | 4 => [1 + random.below(8), 1 + random.below(2)],
        5 => [4 + random.below(5), 3 + random.below(6)],
        6 => [1 + random.below(3), 1 + random.below(3)],
        _ => return dragged(&scribble(random), random),
    };
    let all = (0..width * height).map(|index| [(index % width) as i32, (index / width) as i32]);
    all.filter(|_| chance(random, if kind < 3 { share } else { 0.95 })).collect()
}
