//! HDBSCAN's condensed tree. A branch is as wide as the rows that are left in it, so its area is its stability.

use super::frame_lines::ticks;
use super::style::Look;
use super::surface::{Lettering, Path, Pen, Surface};
use crate::cluster::CondensedTree;
use crate::words::rounded;

pub fn draw_condensed(surface: &mut dyn Surface, tree: &CondensedTree, labels: &[i32], look: &Look) {
    let (left, top) = (62.0 * look.enlarge, 8.0 * look.enlarge);
    let x = |rows: f64| left + (look.width - left) * (rows / tree.rows as f64) as f32;
    let y = |lambda: f64| top + (look.height - 2.0 * top) * (lambda / tree.deepest).min(1.0) as f32;
    surface.clear(look);
    let title = Lettering { upwards: true, bold: true, ..Lettering::new(look, "middle") };
    surface.text("λ = 1/ε", [10.0 * look.enlarge, look.height / 2.0], title);
    for (lambda, label) in ticks([0.0, tree.deepest], look.height / look.enlarge / 60.0) {
        surface.text(&label, [left - 6.0, y(lambda)], Lettering::new(look, "end"));
    }
    for branch in &tree.branches {
        let side = |sign: f64| {
            branch.sizes.iter().map(move |&(lambda, size)| [x(branch.middle + sign * 0.46 * size as f64), y(lambda)])
        };
        let colour = branch.row.map_or(look.grey(0.35), |row| look.colour(labels[row]));
        let mut outline = Path::default();
        outline.polygon(side(-1.0).chain(side(1.0).rev()));
        // One that has just been born has no length yet.
        let (birth, size) = (branch.sizes[0].0, 0.92 * branch.sizes[0].1 as f64);
        let corner = [x(branch.middle - size / 2.0), y(birth)];
        surface.fill(Path::default().rectangle(corner, [x(size) - left, 3.0 * look.enlarge]), colour, 1.0);
        surface.fill(&outline, colour, 1.0);
        if let Some(first) = branch.children {
            let ends =
                [first, first + 1].map(|child| [x(tree.branches[child].middle), y(tree.branches[child].sizes[0].0)]);
            surface.stroke(Path::default().line(ends), Pen::new(look.ink(), look.enlarge));
        }
    }
    let bold = Lettering { colour: look.ink(), bold: true, ..Lettering::new(look, "middle") };
    for (branch, stability) in tree.branches.iter().filter_map(|branch| Some((branch, branch.stability?))) {
        let (birth, size) = branch.sizes[0];
        if x(size as f64) - left > 56.0 * look.enlarge && stability.is_finite() {
            surface.text(
                &format!("S = {}", rounded(stability)),
                [x(branch.middle), y(birth) + 10.0 * look.enlarge],
                bold,
            );
        }
    }
    match tree.level {
        _ if tree.branches.is_empty() => surface.text(
            "The condensed tree will grow here.",
            [look.width / 2.0, look.height / 2.0],
            Lettering::new(look, "middle"),
        ),
        Some(level) => {
            let line = [[left, y(level)], [look.width, y(level)]];
            surface.stroke(Path::default().line(line), Pen { dashed: true, ..Pen::new(look.ink(), 1.5) });
        }
        None => {}
    }
}
