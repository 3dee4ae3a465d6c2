//! Cells of the 8×8 grid that are set by hand.

use super::{Drawing, Point};
use crate::error::{Result, refuse};

/// A column and a row. It may lie outside the grid.
pub type Cell = [i32; 2];

/// One bit for each cell, numbered 8 × row + column.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Cells(pub u64);

impl Cells {
    /// The cells with these numbers, in any order.
    pub fn new(numbers: &[f64]) -> Result<Self> {
        if let Some(wrong) = numbers.iter().find(|number| !(0.0..64.0).contains(*number) || number.fract() != 0.0) {
            refuse!("A cell is {wrong}, but must be 8 × row + column: a whole number from 0 to 63.");
        }
        Ok(Self(numbers.iter().fold(0, |bits, &number| bits | 1 << number as u32)))
    }

    /// Whether a cell is set.
    pub fn has(self, cell: Cell) -> bool {
        self.0 & Self::from_iter([cell]).0 != 0
    }

    /// The set cells' numbers, rising.
    pub fn numbers(self) -> impl Iterator<Item = usize> {
        (0..64).filter(move |number| self.0 >> number & 1 == 1)
    }

    fn iter(self) -> impl Iterator<Item = Cell> {
        self.numbers().map(|number| [number as i32 % 8, number as i32 / 8])
    }

    /// These cells, and those that lie one `step` from them.
    pub fn smeared(self, step: Cell) -> Self {
        self.iter().flat_map(|[x, y]| [[x, y], [x + step[0], y + step[1]]]).collect()
    }

    /// 1 for a set cell and 0 for a clear one.
    pub fn levels(self) -> [f32; 64] {
        std::array::from_fn(|number| (self.0 >> number & 1) as f32)
    }

    /// Strokes from each cell to its neighbours.
    pub fn drawing(self) -> Drawing {
        let strokes_from = |[x, y]: Cell| {
            // A diagonal is drawn only where no corner cell makes the same turn.
            let is_joined = move |&[across, down]: &Cell| {
                self.has([x + across, y + down])
                    && (across * down == 0 || !(self.has([x + across, y]) || self.has([x, y + down])))
            };
            let steps = [[0, 0], [1, 0], [0, 1], [1, 1], [-1, 1]].into_iter().filter(is_joined);
            steps.map(move |[across, down]| {
                [[x, y], [x + across, y + down]].map(|cell| cell.map(|along| along as f32 / 7.0)).to_vec()
            })
        };
        Drawing { strokes: self.iter().flat_map(strokes_from).collect() }
    }
}

/// Leaves out those that are outside the grid.
impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let inside = cells.into_iter().filter(|cell| cell.iter().all(|along| (0..8).contains(along)));
        Self(inside.fold(0, |bits, [x, y]| bits | 1 << (8 * y + x)))
    }
}

/// The cells along a line through `points`, which count in cells from the middle of the first. Each touches the one before.
pub fn cells_along(points: &[Point]) -> Vec<Cell> {
    let nearest = |point: Point| point.map(|along| (along + 0.5).floor() as i32);
    let mut path = Vec::from_iter(points.first().copied().map(nearest));
    for &[from, to] in points.array_windows() {
        let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).ceil().clamp(1.0, 64.0);
        let at = |step: i32| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * step as f32 / steps);
        path.extend((1..=steps as i32).map(at).map(nearest));
    }
    path.dedup();
    path
}
