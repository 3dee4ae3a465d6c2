//! Line charts, by plotters, on any of its back ends.

use super::frame_lines::ticks;
use super::style::{Colour, FONT, Look};
use crate::exhibit::Chart;
use crate::words::{rounded, shortened};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

pub fn svg(chart: &Chart, look: &Look) -> Option<String> {
    let mut text = String::new();
    draw(
        chart,
        &SVGBackend::with_string(&mut text, (look.width as u32, look.height as u32)).into_drawing_area(),
        look,
        1.0,
    )
    .ok()?;
    Some(text)
}

fn rgb(Colour([red, green, blue]): Colour) -> RGBColor {
    RGBColor(red, green, blue)
}

/// The ends of the values, with a little room beyond.
fn span(values: impl Iterator<Item = f64> + Clone, room: f64) -> [f64; 2] {
    let (low, high) = (values.clone().reduce(f64::min).unwrap_or(0.0), values.reduce(f64::max).unwrap_or(1.0));
    let room = if high > low { room * (high - low) } else { low.abs().max(1.0) / 2.0 };
    [low - room, high + room]
}

type Drawn<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

/// Labels are placed here rather than by plotters' mesh, which measures each in the DOM and stalls the page.
pub fn draw<B: DrawingBackend>(chart: &Chart, area: &DrawingArea<B, Shift>, look: &Look, ratio: f32) -> Drawn<B> {
    let px = |length: f32| (length * ratio * look.enlarge).round() as i32;
    let across = |x: f64| if chart.logarithmic { x.log10() } else { x };
    let points = || chart.series.iter().flat_map(|series| &series.points).filter(|[_, y]| y.is_finite());
    let ([left, right], [bottom, top]) =
        (span(points().map(|&[x, _]| across(x)), 0.03), span(points().map(|&[_, y]| y), 0.08));
    let font = |horizontal, vertical| {
        (FONT, px(11.0)).into_font().color(&rgb(look.grey(0.75))).pos(Pos::new(horizontal, vertical))
    };
    area.fill(&rgb(look.paper()))?;
    let named: Vec<_> = chart.series.iter().filter(|series| !series.guide).collect();
    let legend_rows = named.iter().filter(|series| !series.name.is_empty()).count().div_ceil(2) as f32;
    let inner = area.margin(px(22.0 + 14.0 * legend_rows), px(32.0), px(44.0), px(10.0));
    let mut plot = ChartBuilder::on(&inner).build_cartesian_2d(left..right, bottom..top)?;
    area.draw_text(&chart.title, &font(HPos::Left, VPos::Top).color(&rgb(look.ink())), (px(2.0), px(4.0)))?;
    let (middle, floor) =
        (plot.backend_coord(&(left.midpoint(right), bottom)).0, area.dim_in_pixel().1 as i32 - px(2.0));
    area.draw_text(&chart.across, &font(HPos::Center, VPos::Bottom), (middle, floor))?;

    for (y, label) in ticks([bottom, top], look.height / 55.0) {
        plot.draw_series(LineSeries::new([(left, y), (right, y)], rgb(look.grey(0.12))))?;
        let (x, y) = plot.backend_coord(&(left, y));
        area.draw_text(&label, &font(HPos::Right, VPos::Center), (x - px(4.0), y))?;
    }
    let whole = points().all(|[x, _]| x.fract() == 0.0);
    let mut along = ticks([left, right], look.width / 70.0);
    along.retain(|(x, _)| !whole || x.fract() == 0.0);
    along.iter_mut().filter(|_| whole).for_each(|(_, label)| *label = label.trim_end_matches(".0").into());
    if chart.logarithmic {
        along = named.iter().take(1).flat_map(|series| &series.points).map(|&[x, _]| (across(x), rounded(x))).collect();
    }
    for (x, label) in along {
        let (x, y) = plot.backend_coord(&(x, bottom));
        area.draw_text(&label, &font(HPos::Center, VPos::Top), (x, y + px(3.0)))?;
    }

    let colours = (0..).map(|index| rgb(if named.len() == 1 { look.ink() } else { look.colour(index) }));
    let guides = chart.series.iter().filter(|series| series.guide).map(|series| (series, rgb(look.grey(0.5))));
    for (series, colour) in guides.chain(named.iter().copied().zip(colours.clone())) {
        let line = series.points.iter().filter(|[_, y]| y.is_finite()).map(|&[x, y]| (across(x), y));
        let dots = if series.points.len() <= 16 && !series.guide { px(2.5) as u32 } else { 0 };
        plot.draw_series(
            LineSeries::new(line, colour.filled().stroke_width(px(if series.guide { 1.0 } else { 1.8 }) as u32))
                .point_size(dots),
        )?;
    }
    for ((series, colour), index) in
        named.iter().zip(colours).zip(0..).filter(|((series, _), _)| !series.name.is_empty())
    {
        let (x, y) = (px(4.0) + index % 2 * area.dim_in_pixel().0 as i32 / 2, px(25.0) + index / 2 * px(14.0));
        area.draw(&Circle::new((x + px(4.0), y), px(4.0), colour.filled()))?;
        let room = (look.width / look.enlarge / 2.0 - 18.0) / 6.5;
        area.draw_text(&shortened(&series.name, room as usize), &font(HPos::Left, VPos::Center), (x + px(12.0), y))?;
    }
    if let Some(x) = chart.marker.map(across).filter(|x| (left..=right).contains(x)) {
        plot.draw_series(LineSeries::new([(x, bottom), (x, top)], rgb(look.colour(0)).stroke_width(px(1.5) as u32)))?;
    }
    area.present()
}
