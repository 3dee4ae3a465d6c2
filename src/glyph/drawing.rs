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

    /// Cells of the 8×8 grid as strokes from each to its neighbours.
    pub fn of_cells(cells: &[usize]) -> Self {
        let is_set =
            |x: isize, y: isize| (0..8).contains(&x) && (0..8).contains(&y) && cells.contains(&((8 * y + x) as usize));
        let mut strokes = Vec::new();
        for (x, y) in (0..64).map(|cell| (cell % 8, cell / 8)).filter(|&(x, y)| is_set(x, y)) {
            // A diagonal is drawn only where no corner cell makes the same turn.
            let is_joined = |&(across, down): &(isize, isize)| {
                is_set(x + across, y + down) && (across * down == 0 || !(is_set(x + across, y) || is_set(x, y + down)))
            };
            let steps = [(0, 0), (1, 0), (0, 1), (1, 1), (-1, 1)].into_iter().filter(is_joined);
            strokes.extend(steps.map(|(across, down)| {
                [(x, y), (x + across, y + down)].map(|(x, y)| [x as f32 / 7.0, y as f32 / 7.0]).to_vec()
            }));
        }
        Self { strokes }
    }

    /// The top left corner, and the width and height.
    pub fn bounds(&self) -> (Point, [f32; 2]) {
        let along = |axis: usize| self.strokes.iter().flatten().map(move |point| point[axis]);
        let low = [0, 1].map(|axis| along(axis).fold(f32::INFINITY, f32::min));
        (low, [0, 1].map(|axis| along(axis).fold(low[axis], f32::max) - low[axis]))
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
