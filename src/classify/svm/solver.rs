//! One two-class machine, by sequential minimal optimisation with the second-order choice of pairs
//! (Fan, Chen and Lin 2005) and libsvm's stopping rule.

use crate::distance::{Lanes, Points, floats, floats_mut, least};
use crate::pace::spend;
use std::collections::VecDeque;
use std::rc::Rc;
use wide::f32x4;

const TOLERANCE: f32 = 1e-3;
const CACHE_BYTES: usize = 200 << 20;
const BARRED: f32 = f32::INFINITY;

/// Makes `out` the RBF kernel between `query` and every row of `lanes`.
pub fn kernel_row(lanes: &Lanes, query: &[f32x4], gamma: f32, out: &mut Vec<f32x4>) {
    lanes.costs(query, out);
    // The floor keeps results out of the denormal numbers, which are slow.
    out.iter_mut().for_each(|cost| *cost = (*cost * -gamma).fast_max(f32x4::splat(-50.0)).exp());
}

/// The kernel among some rows, computed a row at a time as it is needed.
pub struct Kernel<'a> {
    points: &'a Points,
    rows: &'a [usize],
    lanes: Lanes,
    gamma: f32,
    cached: Vec<Option<Rc<Vec<f32x4>>>>,
    oldest_first: VecDeque<usize>,
}

impl<'a> Kernel<'a> {
    pub fn new(points: &'a Points, rows: &'a [usize], gamma: f32) -> Self {
        Self {
            points,
            rows,
            lanes: Lanes::fixed(points, rows.iter().copied()),
            gamma,
            cached: vec![None; rows.len()],
            oldest_first: VecDeque::new(),
        }
    }

    async fn row(&mut self, place: usize) -> Rc<Vec<f32x4>> {
        if let Some(row) = &self.cached[place] {
            return row.clone();
        }
        if self.oldest_first.len() > CACHE_BYTES / 4 / self.rows.len() {
            self.oldest_first.pop_front().inspect(|&oldest| self.cached[oldest] = None);
        }
        let mut row = Vec::new();
        kernel_row(&self.lanes, self.points.row(self.rows[place]), self.gamma, &mut row);
        self.oldest_first.push_back(place);
        spend(2 * self.lanes.work()).await;
        self.cached[place].insert(Rc::new(row)).clone()
    }
}

/// The signed weight of each of the kernel's rows, and the bias.
pub async fn solve(kernel: &mut Kernel<'_>, is_positive: impl Fn(usize) -> bool, c: f32) -> (Vec<f32>, f32) {
    let count = kernel.rows.len();
    let ranges: Vec<[f32; 2]> =
        kernel.rows.iter().map(|&row| if is_positive(row) { [0.0, c] } else { [-c, 0.0] }).collect();
    let filled = |value: &dyn Fn(usize) -> f32, padding: f32| {
        let mut vectors = vec![f32x4::splat(padding); count.div_ceil(4)];
        floats_mut(&mut vectors)[..count].iter_mut().enumerate().for_each(|(place, lane)| *lane = value(place));
        vectors
    };
    let bar = |barred: bool| if barred { BARRED } else { 0.0 };
    let mut weights = vec![0.0; count];
    // Each row's output, without the bias, less its target; and what bars its weight from rising or falling.
    let mut errors = filled(&|place| if ranges[place][1] > 0.0 { -1.0 } else { 1.0 }, 0.0);
    let mut bars = [1, 0].map(|end| filled(&|place| bar(ranges[place][end] == 0.0), BARRED));
    let mut scores: Vec<f32x4> = errors.iter().zip(&bars[0]).map(|(error, bar)| *error + *bar).collect();
    let (mut lowest, mut highest) = (0.0, 0.0);
    for _ in 0..100_000 + 100 * count {
        let rising;
        (rising, lowest) = least(&scores);
        let rising_row = kernel.row(rising).await;
        highest = lowest + score_partners(&errors, &bars[1], &rising_row, lowest, &mut scores);
        if highest - lowest < TOLERANCE {
            break;
        }
        let (falling, _) = least(&scores);
        let falling_row = kernel.row(falling).await;
        let curvature = (2.0 - 2.0 * floats(&rising_row)[falling]).max(1e-9);
        let rooms = [ranges[rising][1] - weights[rising], weights[falling] - ranges[falling][0]];
        let step = ((floats(&errors)[falling] - lowest) / curvature).min(rooms[0]).min(rooms[1]);
        for (place, end, change, room) in [(rising, 1, step, rooms[0]), (falling, 0, -step, rooms[1])] {
            weights[place] = if step == room { ranges[place][end] } else { weights[place] + change };
            floats_mut(&mut bars[0])[place] = bar(weights[place] >= ranges[place][1]);
            floats_mut(&mut bars[1])[place] = bar(weights[place] <= ranges[place][0]);
        }
        update(&mut errors, [&rising_row, &falling_row], step, &bars[0], &mut scores);
        spend(8 * count).await;
    }
    let free: Vec<f32> = (0..count)
        .filter(|&place| weights[place] != 0.0 && weights[place].abs() < c)
        .map(|place| floats(&errors)[place])
        .collect();
    let bias = if free.is_empty() { -lowest.midpoint(highest) } else { -free.iter().sum::<f32>() / free.len() as f32 };
    (weights, bias)
}

/// Scores each row that can fall by the gain of pairing it, lowest best. Returns the widest gap above `lowest`.
fn score_partners(errors: &[f32x4], bars: &[f32x4], kernel: &[f32x4], lowest: f32, scores: &mut [f32x4]) -> f32 {
    let mut widest = f32x4::splat(-BARRED);
    for (((error, bar), kernel), score) in errors.iter().zip(bars).zip(kernel).zip(scores) {
        let gap = *error - lowest - *bar;
        widest = widest.fast_max(gap);
        let gain = gap.fast_max(f32x4::ZERO);
        *score = gain * gain / (*kernel - 1.0).fast_min(f32x4::splat(-1e-9));
    }
    widest.fast_reduce_max()
}

fn update(errors: &mut [f32x4], [rising, falling]: [&[f32x4]; 2], step: f32, bars: &[f32x4], scores: &mut [f32x4]) {
    for ((error, (rising, falling)), (bar, score)) in
        errors.iter_mut().zip(rising.iter().zip(falling)).zip(bars.iter().zip(scores))
    {
        *error += (*rising - *falling) * step;
        *score = *error + *bar;
    }
}
