//! Axes with ticks and titles, or the box around a picture that can be turned.

use super::Layout;
use super::camera::View;
use super::style::Look;
use super::surface::{Lettering, Path, Pen, Surface};

pub fn draw(surface: &mut dyn Surface, layout: &Layout, view: &View, look: &Look) {
    if layout.titles.len() == 3 {
        draw_box(surface, layout, view, look);
    } else if view.margins[0] > 0.0 {
        draw_axes(surface, layout, view, look);
    }
}

fn draw_axes(surface: &mut dyn Surface, layout: &Layout, view: &View, look: &Look) {
    let (left, bottom) = (view.margins[0], look.height - view.margins[1]);
    let mut margins = Path::default();
    margins.rectangle([0.0; 2], [left, look.height]).rectangle([0.0, bottom], [look.width, view.margins[1]]);
    surface.fill(&margins, look.paper(), 1.0);
    let mut lines = Path::default();
    lines.line([[left, 0.0], [left, bottom], [look.width, bottom]]);
    if let Some(origin) = layout.origin {
        let (low, high) = (view.position_at([left, bottom]), view.position_at([look.width, 0.0]));
        let ticks = |axis: usize, wanted: f32| {
            ticks([low, high].map(|end| f64::from(end[axis]) + origin[axis]), wanted / look.enlarge)
        };
        for (value, label) in ticks(0, look.width / 90.0) {
            let [x, _] = view.project([(value - origin[0]) as f32, 0.0, 0.0]);
            lines.line([[x, bottom], [x, bottom + 4.0]]);
            surface.text(&label, [x, bottom + 13.0 * look.enlarge], Lettering::new(look, "middle"));
        }
        for (value, label) in ticks(1, look.height / 70.0) {
            let [_, y] = view.project([0.0, (value - origin[1]) as f32, 0.0]);
            lines.line([[left - 4.0, y], [left, y]]);
            surface.text(&label, [left - 7.0, y.max(7.0 * look.enlarge)], Lettering::new(look, "end"));
        }
    }
    surface.stroke(&lines, Pen::new(look.grey(0.3), 1.0));
    let (title, inset) =
        (Lettering { bold: layout.origin.is_some(), ..Lettering::new(look, "middle") }, 10.0 * look.enlarge);
    // On a phone, the zoom buttons stand at the right.
    let (x, anchor) = if look.width < 420.0 && layout.titles[0].len() > 12 {
        (left / 2.0, "start")
    } else {
        (left.midpoint(look.width), "middle")
    };
    surface.text(&layout.titles[0], [x, look.height - inset], Lettering { anchor, ..title });
    surface.text(&layout.titles[1], [inset, bottom / 2.0], Lettering { upwards: true, ..title });
}

/// About `wanted` round values in a range, with their labels.
pub fn ticks([low, high]: [f64; 2], wanted: f32) -> Vec<(f64, String)> {
    let rough = (high - low) / f64::from(wanted.max(2.0));
    let power = 10f64.powf(rough.log10().floor());
    let step = power * [1.0, 2.0, 5.0].into_iter().find(|multiple| 1.3 * multiple * power >= rough).unwrap_or(10.0);
    let (unit, suffix) = [(1e9, "G"), (1e6, "M"), (1e3, "k")]
        .into_iter()
        .find(|(unit, _)| step >= unit * 0.1 && step >= 5e3)
        .unwrap_or((1.0, ""));
    let decimals = (-((step / unit).log10() + 1e-9).floor()).max(0.0) as usize;
    let label = |value: f64| match value {
        0.0 => "0".into(),
        _ if !(1e-5..1e12).contains(&step) => format!("{value:.1e}"),
        _ => format!("{:.decimals$}{suffix}", value / unit),
    };
    let values = (0..40).map(|tick| ((low / step).ceil() + f64::from(tick)) * step).take_while(|value| *value <= high);
    values.map(|value| (value, label(value).replace('-', "−"))).collect()
}

fn draw_box(surface: &mut dyn Surface, layout: &Layout, view: &View, look: &Look) {
    let corner = |bits: usize| view.project([0, 1, 2].map(|axis| layout.extent[bits >> axis & 1][axis]));
    let mut edges = Path::default();
    for (bits, axis) in
        (0..8).flat_map(|bits| (0..3).map(move |axis| (bits, axis))).filter(|(bits, axis)| bits >> axis & 1 == 0)
    {
        edges.line([corner(bits), corner(bits | 1 << axis)]);
    }
    surface.stroke(&edges, Pen::new(look.grey(0.2), 1.0));
    for (axis, title) in layout.titles.iter().enumerate().filter(|_| look.width >= 120.0) {
        let (from, to) = (corner(0), corner(1 << axis));
        surface.text(title, [0, 1].map(|along| from[along].midpoint(to[along])), Lettering::new(look, "middle"));
    }
}
