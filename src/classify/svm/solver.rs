//! One two-class machine, by sequential minimal optimisation with the second-order choice of pairs
//! (Fan, Chen and Lin 2005) and libsvm's stopping rule.

use crate::distance::rbf::{kernel_row, score_partners, update_errors};
use crate::distance::{BlockedRows, Padded, Points, add_to, filled, floats, floats_mut, least};
use crate::pace::{report_shrinking, spend};
use std::collections::VecDeque;
use std::rc::Rc;

const TOLERANCE: f32 = 1e-3;
const CACHE_BYTES: usize = 200 << 20;
const BARRED: f32 = f32::INFINITY;

/// The kernel among some rows, computed a row at a time as it is needed.
pub struct Kernel<'a> {
    points: &'a Points,
    rows: &'a [usize],
    blocked: BlockedRows,
    gamma: f32,
    cached: Vec<Option<Rc<Padded>>>,
    oldest_first: VecDeque<usize>,
}

impl<'a> Kernel<'a> {
    pub fn new(points: &'a Points, rows: &'a [usize], gamma: f32) -> Self {
        Self {
            points,
            rows,
            blocked: BlockedRows::fixed(points, rows.iter().copied()),
            gamma,
            cached: vec![None; rows.len()],
            oldest_first: VecDeque::new(),
        }
    }

    async fn row(&mut self, index: usize) -> Rc<Padded> {
        if let Some(row) = &self.cached[index] {
            return row.clone();
        }
        if self.oldest_first.len() > CACHE_BYTES / 4 / self.rows.len() {
            self.oldest_first.pop_front().inspect(|&oldest| self.cached[oldest] = None);
        }
        let mut row = Vec::new();
        kernel_row(&self.blocked, self.points.row(self.rows[index]), self.gamma, &mut row);
        self.oldest_first.push_back(index);
        spend(2 * self.blocked.work()).await;
        self.cached[index].insert(Rc::new(row)).clone()
    }
}

/// The signed weight of each of the kernel's rows, and the bias. The `only` machine reports its progress.
pub async fn solve(
    kernel: &mut Kernel<'_>,
    is_positive: impl Fn(usize) -> bool,
    c: f32,
    only: bool,
) -> (Vec<f32>, f32) {
    let count = kernel.rows.len();
    let ranges: Vec<[f32; 2]> =
        kernel.rows.iter().map(|&row| if is_positive(row) { [0.0, c] } else { [-c, 0.0] }).collect();
    let for_each_row = |value: &dyn Fn(usize) -> f32, padding: f32| {
        let mut vectors = filled(count, padding);
        floats_mut(&mut vectors)[..count].iter_mut().enumerate().for_each(|(index, lane)| *lane = value(index));
        vectors
    };
    let bar = |barred: bool| if barred { BARRED } else { 0.0 };
    let mut weights = vec![0.0; count];
    // Each row's output, without the bias, less its target; and what bars its weight from rising or falling.
    let mut errors = for_each_row(&|index| if ranges[index][1] > 0.0 { -1.0 } else { 1.0 }, 0.0);
    let mut bars = [1, 0].map(|end| for_each_row(&|index| bar(ranges[index][end] == 0.0), BARRED));
    let mut scores = errors.clone();
    add_to(&mut scores, &bars[0]);
    let (mut lowest, mut highest) = (0.0, 0.0);
    for _ in 0..100_000 + 100 * count {
        let rising;
        (rising, lowest) = least(&scores);
        let rising_row = kernel.row(rising).await;
        highest = lowest + score_partners(&errors, &bars[1], &rising_row, lowest, &mut scores);
        if highest - lowest < TOLERANCE {
            break;
        }
        if only {
            report_shrinking("Training the machine", [2.0, highest - lowest, TOLERANCE].map(f64::from));
        }
        let (falling, _) = least(&scores);
        let falling_row = kernel.row(falling).await;
        let curvature = (2.0 - 2.0 * floats(&rising_row)[falling]).max(1e-9);
        let rooms = [ranges[rising][1] - weights[rising], weights[falling] - ranges[falling][0]];
        let step = ((floats(&errors)[falling] - lowest) / curvature).min(rooms[0]).min(rooms[1]);
        for (index, end, change, room) in [(rising, 1, step, rooms[0]), (falling, 0, -step, rooms[1])] {
            weights[index] = if step == room { ranges[index][end] } else { weights[index] + change };
            floats_mut(&mut bars[0])[index] = bar(weights[index] >= ranges[index][1]);
            floats_mut(&mut bars[1])[index] = bar(weights[index] <= ranges[index][0]);
        }
        update_errors(&mut errors, [&rising_row, &falling_row], step, &bars[0], &mut scores);
        spend(8 * count).await;
    }
    let free: Vec<f32> = (0..count)
        .filter(|&index| weights[index] != 0.0 && weights[index].abs() < c)
        .map(|index| floats(&errors)[index])
        .collect();
    let bias = if free.is_empty() { -lowest.midpoint(highest) } else { -free.iter().sum::<f32>() / free.len() as f32 };
    (weights, bias)
}
