//! Curves, dots and bars on two axes.

use super::frame_lines::ticks;
use super::style::{Colour, Look};
use super::surface::{Lettering, Path, Pen, Surface};
use crate::exhibit::{Chart, Plot, Series};
use crate::words::{rounded, shortened};

pub struct ChartFigure<'a> {
    chart: &'a Chart,
    look: Look,
    /// The values at the left and right, and at the bottom and top.
    ends: [[f64; 2]; 2],
    /// The same in pixels.
    edges: [[f32; 2]; 2],
}

/// The ends of the values, with a little room beyond.
fn span(values: &[f64], room: f64) -> [f64; 2] {
    let [low, high] = [f64::min, f64::max].map(|pick| values.iter().copied().reduce(pick).unwrap_or(0.0));
    let room = if high > low { room * (high - low) } else { low.abs().max(1.0) / 2.0 };
    [low - room, high + room]
}

fn finite(series: &Series) -> impl Iterator<Item = [f64; 2]> {
    series.points.iter().copied().filter(|[_, y]| y.is_finite())
}

impl<'a> ChartFigure<'a> {
    pub fn new(chart: &'a Chart, look: Look) -> Self {
        let (mut across, mut up) = (Vec::new(), Vec::from_iter(chart.level.as_ref().map(|(level, _)| *level)));
        for series in &chart.series {
            let (width, errors) =
                (if series.plot == Plot::Bars { 0.5 } else { 0.0 }, series.errors.iter().chain([0.0].iter().cycle()));
            up.extend((width > 0.0).then_some(0.0));
            for ([x, y], error) in finite(series).zip(errors) {
                across.extend([x - width, x + width].map(|x| if chart.logarithmic { x.log10() } else { x }));
                up.extend([y - error, y + error]);
            }
        }
        let legend_lines =
            chart.series.iter().filter(|series| !series.name.is_empty() && !series.guide).count().div_ceil(2);
        let [left, right, bottom, top] =
            [46.0, 10.0, 32.0, 24.0 + 14.0 * legend_lines as f32].map(|side| side * look.enlarge);
        let edges = [[left, look.width - right], [look.height - bottom, top]];
        Self { chart, look, ends: [span(&across, 0.03), span(&up, 0.08)], edges }
    }

    fn pixel(&self, [x, y]: [f64; 2]) -> [f32; 2] {
        let at = [if self.chart.logarithmic { x.log10() } else { x }, y];
        [0, 1].map(|axis| {
            let ([low, high], [from, to]) = (self.ends[axis], self.edges[axis]);
            from + (to - from) * ((at[axis] - low) / (high - low)) as f32
        })
    }

    /// The values under a pixel, on axes that are not logarithmic.
    pub fn values_at(&self, pixel: [f32; 2]) -> [f64; 2] {
        [0, 1].map(|axis| {
            let ([low, high], [from, to]) = (self.ends[axis], self.edges[axis]);
            low + (high - low) * f64::from(((pixel[axis] - from) / (to - from)).clamp(0.0, 1.0))
        })
    }

    fn lettering(&self, anchor: &'static str) -> Lettering {
        Lettering { size: 11.5 * self.look.enlarge, ..Lettering::new(&self.look, anchor) }
    }

    fn draw_axes(&self, surface: &mut dyn Surface) {
        let (Self { chart, look, ends, edges: [[left, right], [bottom, _]] }, unit) = (self, self.look.enlarge);
        let title = Lettering { colour: look.ink(), bold: true, ..self.lettering("start") };
        surface.text(&chart.title, [2.0, 10.0 * unit], title);
        surface.text(&chart.across, [left.midpoint(*right), look.height - 8.0 * unit], self.lettering("middle"));
        let mut grid = Path::default();
        for (value, label) in ticks(ends[1], look.height / unit / 55.0) {
            let [_, y] = self.pixel([1.0, value]);
            grid.line([[*left, y], [*right, y]]);
            surface.text(&label, [left - 4.0 * unit, y], self.lettering("end"));
        }
        surface.stroke(&grid, Pen::new(look.grey(0.12), 1.0));
        let is_whole = chart.series.iter().flat_map(finite).all(|[x, _]| x.fract() == 0.0);
        let room = look.width / unit / if is_whole && ends[0][1] - ends[0][0] < 13.0 { 20.0 } else { 70.0 };
        let mut along = ticks(ends[0], room);
        along.retain(|(x, _)| !is_whole || x.fract() == 0.0);
        along.iter_mut().filter(|_| is_whole).for_each(|(_, label)| *label = label.trim_end_matches(".0").into());
        if chart.logarithmic {
            along = chart
                .series
                .iter()
                .filter(|series| !series.guide)
                .take(1)
                .flat_map(finite)
                .map(|[x, _]| (x, rounded(x)))
                .collect();
        }
        for (x, label) in along {
            surface.text(&label, [self.pixel([x, 0.0])[0], bottom + 9.0 * unit], self.lettering("middle"));
        }
    }

    fn draw_series(&self, surface: &mut dyn Surface, series: &Series, colour: Colour) {
        let (unit, mut line, mut marks) = (self.look.enlarge, Path::default(), Path::default());
        if series.plot == Plot::Line {
            line.line(finite(series).map(|point| self.pixel(point)));
        }
        for ([x, y], error) in finite(series).zip(&series.errors) {
            line.line([y - error, y + error].map(|y| self.pixel([x, y])));
        }
        for [x, y] in finite(series) {
            match series.plot {
                Plot::Bars => {
                    let half = if series.points.len() <= 16 { 0.42 } else { 0.5 };
                    marks.polygon(
                        [[x - half, 0.0], [x - half, y], [x + half, y], [x + half, 0.0]]
                            .map(|corner| self.pixel(corner)),
                    )
                }
                Plot::Scatter => {
                    marks.symbol(series.cluster.unwrap_or(0).max(0) as usize, self.pixel([x, y]), 2.8 * unit)
                }
                Plot::Line if series.points.len() <= 20 && !series.guide => {
                    marks.ellipse(self.pixel([x, y]), [2.7 * unit; 2])
                }
                Plot::Line => continue,
            };
        }
        surface.stroke(&line, Pen::new(colour, unit * if series.guide { 1.0 } else { 1.7 }));
        surface.fill(&marks, colour, 1.0);
    }

    pub fn draw(&self, surface: &mut dyn Surface) {
        let (Self { chart, look, edges: [[left, right], [bottom, top]], .. }, unit) = (self, self.look.enlarge);
        surface.clear(look);
        self.draw_axes(surface);
        let mark = Pen::new(look.colour(0), 1.6 * unit);
        if let Some(x) = chart.marker.map(|x| self.pixel([x, 0.0])[0]).filter(|x| (left..=right).contains(&x)) {
            surface.stroke(Path::default().line([[x, *bottom], [x, *top]]), mark);
        }
        chart
            .series
            .iter()
            .filter(|series| series.guide)
            .for_each(|series| self.draw_series(surface, series, look.grey(0.5)));
        let (curves, mut listed) = (Vec::from_iter(chart.series.iter().filter(|series| !series.guide)), 0);
        for (series, index) in curves.iter().zip(0..) {
            let colour =
                series.cluster.or((curves.len() > 1).then_some(index)).map_or(look.ink(), |label| look.colour(label));
            self.draw_series(surface, series, colour);
            if !series.name.is_empty() {
                let [x, y] =
                    [8.0 * unit + (listed % 2) as f32 * look.width / 2.0, (26 + listed / 2 * 14) as f32 * unit];
                surface.fill(Path::default().ellipse([x, y], [4.0 * unit; 2]), colour, 1.0);
                let room = (look.width / unit / 2.0 - 18.0) / 6.5;
                surface.text(&shortened(&series.name, room as usize), [x + 8.0 * unit, y], self.lettering("start"));
                listed += 1;
            }
        }
        if let Some((level, name)) = &chart.level {
            let [_, y] = self.pixel([1.0, *level]);
            surface.stroke(
                Path::default().line([[*left, y], [*right, y]]),
                Pen { dashed: true, colour: look.ink(), ..mark },
            );
            let (name_at, lettering) = if chart.series.iter().any(|series| series.plot == Plot::Bars) {
                ([*right, 10.0 * unit], self.lettering("end"))
            } else {
                ([left + 4.0, y - 9.0 * unit], self.lettering("start"))
            };
            surface.text(name, name_at, Lettering { colour: look.ink(), bold: true, ..lettering });
        }
        if let Some(point) = chart.ringed {
            surface.stroke(
                Path::default().ellipse(self.pixel(point), [7.0 * unit; 2]),
                Pen::new(look.colour(1), 2.0 * unit),
            );
        }
    }
}
