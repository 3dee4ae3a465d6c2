//! Rows that are the sum or the mean of other rows.

use super::{Column, Values};
use std::borrow::Cow;

const WORDS: [&str; 16] = [
    "total",
    "totals",
    "subtotal",
    "sum",
    "all",
    "mean",
    "average",
    "avg",
    "summa",
    "totalt",
    "summe",
    "gesamt",
    "totale",
    "moyenne",
    "Итого",
    "Всего",
];
/// Mean, deviation, minimum and the like.
const LONGEST_SUMMARY: usize = 4;
/// Further down, a total of the whole table is plain from its values alone.
const LABELLED_ROWS: usize = 20_000;

/// The row and its label, if that calls it a total or a mean.
#[inline]
pub fn label(row: usize, cells: &[Cow<str>]) -> Option<(usize, String)> {
    let is_word = |word: &str| WORDS.iter().any(|total| word.eq_ignore_ascii_case(total));
    let first = cells.iter().find(|cell| row < LABELLED_ROWS && cell.starts_with(char::is_alphabetic))?;
    first.split([' ', ':']).any(is_word).then(|| (row, first.to_string()))
}

/// A sum, and how many values it has.
#[derive(Clone, Copy, Default)]
struct Sum(f64, f64);

impl Sum {
    fn plus(self, values: &[f64]) -> Self {
        values
            .iter()
            .filter(|value| !value.is_nan())
            .fold(self, |Self(sum, count), value| Self(sum + value, count + 1.0))
    }
}

/// One unit in the last digit that a value shows.
fn last_digit(value: f64) -> f64 {
    10f64.powi(-(value.to_string().split_once('.').map_or(0, |(_, decimals)| decimals.len().min(9)) as i32))
}

/// Whether most of a row's `values` are the sum or the mean of their columns' `sums`, and not by chance. Chance is
/// ruled out by a label, or by enough agreeing digits. A label that other rows have too is a class, and proves no mean.
fn is_total(values: &[f64], sums: &[Sum], spans: &[f64], label_rows: usize) -> bool {
    let (mut known, mut agreeing, mut means, mut odds) = (0, 0, 0, 1.0);
    for ((&value, &Sum(sum, count)), span) in values.iter().zip(sums).zip(spans) {
        if value.is_nan() || count < 2.0 || (value == 0.0 && sum == 0.0) {
            continue;
        }
        // The parts of a labelled sum may have been rounded one by one.
        let step = last_digit(value);
        let slack = if label_rows > 0 { 0.002 * value.abs() } else { 0.0 };
        known += 1;
        if (value - sum).abs() <= step / 2.0 + slack {
            (agreeing, odds) = (agreeing + 1, odds * if count >= 4.0 { 100.0 * sum.abs() / step } else { 1.0 });
        } else if (value - sum / count).abs() <= step * 0.501 {
            (agreeing, means, odds) = (agreeing + 1, means + 1, odds * span / step);
        }
    }
    match label_rows {
        _ if agreeing == 0 || 2 * agreeing < known => false,
        1 => true,
        2.. if means == 0 && agreeing == known => true,
        _ => agreeing >= 2 && 4 * agreeing >= 3 * known && odds > 1e6,
    }
}

/// The totals: of all rows above, of those since the last total, or, in the first row, of all below.
pub fn find(columns: &[Column], rows: usize, labels: &[(usize, String)]) -> Vec<usize> {
    let numbers: Vec<&[f64]> = columns
        .iter()
        .filter_map(|column| if let Values::Numbers(numbers) = &column.values { Some(&numbers[..]) } else { None })
        .collect();
    let span = |numbers: &&[f64]| {
        let sample = || numbers.iter().copied().step_by(rows.div_ceil(500));
        sample().fold(f64::MIN, f64::max) - sample().fold(f64::MAX, f64::min)
    };
    let spans: Vec<f64> = numbers.iter().map(span).collect();
    let holds = |row: usize, sums: &[Sum]| {
        let label = labels.binary_search_by_key(&row, |label| label.0).map(|index| &labels[index].1);
        let label_rows = label.map_or(0, |label| labels.iter().filter(|other| other.1 == *label).take(2).count());
        is_total(&numbers.iter().map(|numbers| numbers[row]).collect::<Vec<_>>(), sums, &spans, label_rows)
    };
    let mut candidates: Vec<usize> =
        labels.iter().map(|label| label.0).chain(rows.saturating_sub(LONGEST_SUMMARY)..rows).collect();
    candidates.sort_unstable();
    candidates.dedup();
    let nothing = vec![Sum::default(); numbers.len()];
    let (mut earlier, mut recent, mut next, mut totals) = (nothing.clone(), nothing.clone(), 0, Vec::new());
    let with = |a: &[Sum], b: &[Sum]| a.iter().zip(b).map(|(a, b)| Sum(a.0 + b.0, a.1 + b.1)).collect::<Vec<_>>();
    for row in candidates.into_iter().chain([rows]) {
        recent.iter_mut().zip(&numbers).for_each(|(sum, numbers)| *sum = sum.plus(&numbers[next..row]));
        next = row;
        if row < rows && (holds(row, &recent) || holds(row, &with(&earlier, &recent))) {
            (earlier, recent, next) = (with(&earlier, &recent), nothing.clone(), row + 1);
            totals.push(row);
        }
    }
    // What follows the one total of a long table, such as its standard deviation, sums it up too.
    if let [total] = totals[..]
        && total + LONGEST_SUMMARY >= rows
        && total >= 3 * (rows - total)
    {
        totals = (total..rows).collect();
    }
    let without_first = |(sum, numbers): (&Sum, &&[f64])| Sum(sum.0 - numbers[0], sum.1 - 1.0);
    if totals.is_empty() && holds(0, &recent.iter().zip(&numbers).map(without_first).collect::<Vec<_>>()) {
        totals.push(0);
    }
    totals
}
