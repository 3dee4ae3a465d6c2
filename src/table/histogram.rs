//! A column's values at a glance.

use super::{Values, codes};
use crate::order::Order;
use crate::words::{rounded, shortened};
use serde::Serialize;

const BINS: usize = 16;
/// About so many cells are counted.
const MOST_COUNTED: usize = 20_000;

/// Counts of numbers in even bins, or of the commonest texts.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Histogram {
    /// The cells in each bin.
    pub counts: Vec<usize>,
    /// Such as "0.8 to 17.4".
    pub caption: String,
}

impl Histogram {
    /// That of `values`, and that of their logarithms if none is below 0.
    pub fn of(values: &Values) -> (Self, Option<Self>) {
        let rows = crate::random::sample_rows(values.len(), MOST_COUNTED);
        let numbers = match values {
            Values::Numbers(numbers) => numbers,
            Values::Texts(texts) => {
                let mut counts = Vec::from_iter((0..texts.names.len().min(MOST_COUNTED)).map(|text| (0, text)));
                rows.iter()
                    .for_each(|&row| _ = counts.get_mut(texts.of_row[row] as usize).map(|(count, _)| *count += 1));
                counts.order_by(|a: &(usize, usize), b| b.0.cmp(&a.0));
                let names = Vec::from_iter(counts.iter().take(2).map(|&(_, text)| shortened(&texts.names[text], 14)));
                let caption = names.join(", ") + if counts.len() > 2 { "…" } else { "" };
                return (Self { counts: counts.iter().take(BINS).map(|(count, _)| *count).collect(), caption }, None);
            }
        };
        let [low, high] = codes::range(numbers, &[]);
        if low > high {
            return Default::default();
        }
        let binned = |of: &dyn Fn(f64) -> f64, is_whole: bool| {
            let (from, span) = (of(low), of(high) - of(low));
            let mut counts = vec![0; if is_whole && span < BINS as f64 { span as usize + 1 } else { BINS }];
            for value in rows.iter().map(|&row| of(numbers[row])).filter(|value| !value.is_nan()) {
                let bin = (((value - from) / span * counts.len() as f64) as usize).min(counts.len() - 1);
                counts[bin] += 1;
            }
            Self { counts, caption: format!("{} to {}", rounded(low), rounded(high)) }
        };
        let is_whole = rows.iter().all(|&row| numbers[row].fract() == 0.0 || numbers[row].is_nan());
        let logarithms =
            (low >= 0.0 && low < high).then(|| binned(&|value| (f64::from(low == 0.0) + value).ln(), false));
        (binned(&|value| value, is_whole), logarithms)
    }
}
