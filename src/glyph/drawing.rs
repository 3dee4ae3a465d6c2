use crate::error::{Result, refuse};

/// x rightwards and y downwards.
pub type Point = [f32; 2];

const MOST_POINTS: usize = 100_000;

/// Pen strokes, each with at least one point.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Drawing {
    /// The strokes in the order drawn.
    pub strokes: Vec<Vec<Point>>,
}

impl Drawing {
    /// Strokes in any unit and position, brought into the unit square with their proportions kept.
    pub fn new(strokes: &[Vec<[f64; 2]>]) -> Result<Self> {
        let points = || strokes.iter().flatten();
        if let Some([x, y]) = points().find(|point| !point.iter().all(|value| value.abs() < 1e300)) {
            refuse!("A stroke has the point [{x}, {y}], but coordinates must be finite numbers.");
        }
        if points().count() > MOST_POINTS {
            refuse!("A drawing may have at most 100,000 points, and this has {}.", points().count());
        }
        let low = [0, 1].map(|axis| points().map(|point| point[axis]).fold(f64::INFINITY, f64::min));
        let size = points().map(|point| (point[0] - low[0]).max(point[1] - low[1])).fold(f64::MIN_POSITIVE, f64::max);
        let fitted = |stroke: &Vec<[f64; 2]>| {
            let mut points: Vec<Point> =
                stroke.iter().map(|point| [0, 1].map(|axis| ((point[axis] - low[axis]) / size) as f32)).collect();
            points.dedup();
            points
        };
        Ok(Self { strokes: strokes.iter().filter(|stroke| !stroke.is_empty()).map(fitted).collect() })
    }

    /// The top left corner, and the width and height.
    pub fn bounds(&self) -> (Point, [f32; 2]) {
        let along = |axis: usize| self.strokes.iter().flatten().map(move |point| point[axis]);
        let low = [0, 1].map(|axis| along(axis).fold(f32::INFINITY, f32::min));
        (low, [0, 1].map(|axis| along(axis).fold(low[axis], f32::max) - low[axis]))
    }

    /// cov(x, y) / var(y), with the ink spread evenly along the line. It is 0 for a dot or a dash.
    pub fn slant(&self) -> f32 {
        let mut sums = [0.0; 5];
        for [from, to] in self.segments() {
            let [x, y] = [0, 1].map(|axis| from[axis].midpoint(to[axis]));
            let [across, down] = [0, 1].map(|axis| to[axis] - from[axis]);
            let (length, moments) = (
                (across * across + down * down).sqrt(),
                [1.0, x, y, x * y + across * down / 12.0, y * y + down * down / 12.0],
            );
            sums.iter_mut().zip(moments).for_each(|(sum, moment)| *sum += length * moment);
        }
        let [_, x, y, xy, yy] = sums.map(|sum| sum / sums[0].max(1e-9));
        (xy - x * y) / (yy - y * y + 1e-3)
    }

    /// This drawing with every point moved.
    pub fn moved(&self, change: impl Fn(Point) -> Point) -> Self {
        Self {
            strokes: self.strokes.iter().map(|stroke| stroke.iter().map(|&point| change(point)).collect()).collect(),
        }
    }

    /// This drawing stretched by `factors` about its middle, which is put at `middle`.
    pub fn centred(&self, middle: f32, factors: [f32; 2]) -> Self {
        let (low, size) = self.bounds();
        self.moved(|point| [0, 1].map(|axis| middle + (point[axis] - low[axis] - size[axis] / 2.0) * factors[axis]))
    }

    /// Every straight piece; a dot is a piece without length.
    pub fn segments(&self) -> impl Iterator<Item = [Point; 2]> {
        self.strokes.iter().flat_map(|stroke| {
            (usize::from(stroke.len() > 1)..stroke.len()).map(|end| [stroke[end.saturating_sub(1)], stroke[end]])
        })
    }
}
