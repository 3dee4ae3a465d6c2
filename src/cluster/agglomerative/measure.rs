//! The distance between two clusters by its definition, to show what a linkage measures.

use super::Linkage;
use crate::cluster::cast::abridged;
use crate::cluster::{Cast, Line, LineKind, Spot};
use crate::distance::{BlockedRows, Distance, Points, floats};
use crate::formula::{Formula, number, whole};
use crate::pace::spend;

/// Up to this many pairs are measured in double precision.
const MOST_EXACT: usize = 100_000;
/// The nearest or farthest pair is not looked for if it would take more work than this.
const MOST_WORK: usize = 1 << 30;
const MOST_LINES: usize = 40;

fn pairs<'a>([a, b]: [&'a [usize]; 2]) -> impl Iterator<Item = [usize; 2]> + 'a {
    a.iter().flat_map(move |&a| b.iter().map(move |&b| [a, b]))
}

/// The linkage between two small clusters, as it is reported.
pub fn linkage(linkage: Linkage, points: &Points, [a, b]: [&[usize]; 2]) -> f64 {
    let distances = |pair| pairs(pair).map(|[a, b]| points.exact(a, b));
    let (sizes, count) = ([a, b].map(|rows| rows.len() as f64), (a.len() * b.len()) as f64);
    // Cosine distance is half the square of the Euclidean one.
    let square =
        |distance: f64| if points.distance() == Distance::Cosine { 2.0 * distance } else { distance * distance };
    let mean_square = |pair: [_; 2]| distances(pair).map(square).sum::<f64>() / (pair[0].len() * pair[1].len()) as f64;
    points.unit()
        * match linkage {
            Linkage::Single => distances([a, b]).fold(f64::MAX, f64::min),
            Linkage::Complete => distances([a, b]).fold(0.0, f64::max),
            Linkage::Average => distances([a, b]).sum::<f64>() / count,
            // ‖μₐ − μ_b‖² is the mean square between the clusters, less half of that within each.
            Linkage::Ward => {
                let apart = mean_square([a, b]) - mean_square([a, a]).midpoint(mean_square([b, b]));
                (2.0 * count / (sizes[0] + sizes[1]) * apart.max(0.0)).sqrt()
            }
        }
}

/// The pair with the greatest distance times `sign`.
async fn extreme_pair(points: &Points, [a, b]: [&[usize]; 2], sign: f32) -> Option<[usize; 2]> {
    let count = a.len().saturating_mul(b.len());
    if count <= MOST_EXACT || points.are_given() {
        spend(16 * count).await;
        let signed = |[a, b]: [usize; 2]| f64::from(sign) * points.exact(a, b);
        return pairs([a, b]).max_by(|&one, &other| signed(one).total_cmp(&signed(other)));
    }
    let (blocked, mut costs, mut best) =
        (BlockedRows::of_rows(points, a.iter().copied()), Vec::new(), (f32::MIN, None));
    for &row in b.iter().filter(|_| count.saturating_mul(points.columns() + 2) <= MOST_WORK) {
        blocked.costs(points.row(row), &mut costs);
        for (&other, cost) in a.iter().zip(floats(&costs)) {
            if sign * cost > best.0 {
                best = (sign * cost, Some([other, row]));
            }
        }
        spend(2 * blocked.work()).await;
    }
    best.1
}

/// The lines and formulas of a merge at `height`.
pub async fn shown(
    linkage: Linkage,
    pair: [&[usize]; 2],
    height: f64,
    cast: Cast<'_>,
) -> (Vec<Line<Spot>>, Vec<Formula>) {
    let (points, said, [size_a, size_b]) = (cast.points(), number(height), pair.map(<[_]>::len));
    let between = |kind, rows: [usize; 2]| Line::new(kind, rows.map(Spot::Row));
    match linkage {
        Linkage::Single | Linkage::Complete => {
            let (sign, name, remark) = if linkage == Linkage::Single {
                (-1.0, "min", "the nearest pair")
            } else {
                (1.0, "max", "the farthest pair")
            };
            let found = extreme_pair(points, pair, sign).await;
            let formulas = found.map(|[a, b]| cast.between_rows(a, b).so(remark)).into_iter();
            let rule = Formula::new(format!("h = {name} d(a, b) = {said}"));
            (
                Vec::from_iter(found.map(|rows| between(LineKind::Measure, rows).saying(said))),
                formulas.chain([rule]).collect(),
            )
        }
        Linkage::Average => {
            let count = size_a as f64 * size_b as f64;
            let terms = abridged(pairs(pair).map(|[a, b]| number(points.exact(a, b) * points.unit())), " + ", "⋯");
            let lines = (size_a.saturating_mul(size_b)).min(MOST_LINES);
            let spread = |index: usize| match lines < MOST_LINES {
                true => [pair[0][index / size_b], pair[1][index % size_b]],
                false => [pair[0][index * size_a / lines], pair[1][index * 7 % lines * size_b / lines]],
            };
            let kind = if lines == 1 { LineKind::Measure } else { LineKind::Guide };
            let formula =
                Formula::new(format!("h = ({terms})/{} = {said}", number(count))).so("the mean over all pairs");
            ((0..lines).map(|index| between(kind, spread(index))).collect(), vec![formula])
        }
        Linkage::Ward => {
            let [a, b] = pair.map(|rows| points.mean(rows.iter().copied()));
            let apart = height / (2.0 * size_a as f64 * size_b as f64 / (size_a + size_b) as f64).sqrt();
            let is_plain = points.distance() == Distance::Euclidean && !points.are_given();
            let [m, n] = [size_a, size_b].map(whole);
            let rule = Formula::new(format!("h = {} · √((2 · {m} · {n})/({m} + {n})) = {said}", number(apart)));
            let means = is_plain.then(|| cast.working(("μₐ", &a), ("μ_b", &b)).so("between the means"));
            let line = is_plain.then(|| Line::new(LineKind::Measure, [a, b].map(Spot::Point)).saying(number(apart)));
            (
                Vec::from_iter(line),
                means
                    .into_iter()
                    .chain([rule.so(format!("so SSE rises by h²/2 = {}", number(height * height / 2.0)))])
                    .collect(),
            )
        }
    }
}
