use super::{BlockedRows, Padded, Points, floats};
use crate::pace::spend;

/// Some rows, to measure any row against at once, whether the distances are computed or given.
pub struct Targets {
    rows: Vec<usize>,
    blocked: BlockedRows,
}

impl Targets {
    /// These `rows` of `points`.
    pub fn new(points: &Points, rows: Vec<usize>) -> Self {
        Self { blocked: BlockedRows::fixed(points, rows.iter().copied()), rows }
    }

    /// The distances from a `row` to each target. `out` is working space.
    pub async fn distances<'a>(&self, points: &Points, row: usize, out: &'a mut Padded) -> &'a [f32] {
        match points.are_given() {
            true => points.exact_costs(row, &self.rows, out),
            false => self.blocked.costs(points.row(row), out),
        }
        points.distance().of_costs(out);
        spend((self.blocked.work() + 4 * self.rows.len()) * if points.are_given() { 8 } else { 1 }).await;
        &floats(out)[..self.rows.len()]
    }
}
