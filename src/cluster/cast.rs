//! How a story calls rows, and writes points and distances.

use super::Space;
use crate::distance::{Distance, Metric, Points};
use crate::formula::{Formula, indexed, named, number};
use crate::order::Order;
use crate::words::{counted, grouped, listed, shortened};

/// Up to this many rows with names are told of one by one.
pub const MOST_NAMED: usize = 60;
/// Longer sums and coordinates end in dots.
const MOST_TERMS: usize = 4;
const MOST_COMPARED: usize = 3;

/// What a formula can be about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", content = "index", rename_all = "camelCase")]
pub enum Subject {
    /// A row.
    Row(usize),
    /// A centre, sphere or node.
    Prototype(usize),
}

/// The rows that a story is about.
#[derive(Clone, Copy)]
pub struct Cast<'a>(pub &'a Space);

/// The first `terms`, and `dots` if there are more.
pub fn abridged(terms: impl IntoIterator<Item = String>, joint: &str, dots: &str) -> String {
    let mut terms: Vec<String> = terms.into_iter().take(MOST_TERMS + 1).collect();
    if terms.len() > MOST_TERMS {
        terms.splice(MOST_TERMS - 1.., [dots.into()]);
    }
    terms.join(joint)
}

/// `(1, 2)`, or `1` alone.
pub fn vector(values: &[f64]) -> String {
    let inner = abridged(values.iter().map(|&value| number(value)), ", ", "…");
    if values.len() == 1 { inner } else { format!("({inner})") }
}

impl<'a> Cast<'a> {
    /// The points that the method works on.
    pub fn points(self) -> &'a Points {
        &self.0.points
    }

    /// Whether the rows are few, and have names.
    pub fn is_named(self) -> bool {
        self.0.data.names.is_some() && self.0.data.rows() <= MOST_NAMED
    }

    fn own_name(self, row: usize) -> Option<&'a str> {
        self.0.data.names.as_ref()?.get(row).map(String::as_str)
    }

    /// A row within a sentence.
    pub fn name(self, row: usize) -> String {
        self.own_name(row).map_or(format!("row {}", grouped(self.0.data.origin(row) + 1)), |name| shortened(name, 30))
    }

    /// A few named rows by name, and any others by their number.
    pub fn names(self, rows: &[usize]) -> String {
        self.names_or_count(rows, "row")
    }

    /// The same, with another `noun` for rows that are only counted.
    pub fn names_or_count(self, rows: &[usize], noun: &str) -> String {
        match rows.len() {
            1..=5 if self.is_named() => listed(rows.iter().map(|&row| self.name(row)), "and"),
            count => counted(count, noun),
        }
    }

    /// A row within a formula.
    pub fn symbol(self, row: usize) -> String {
        self.own_name(row).map_or(indexed('x', self.0.data.origin(row)), |name| named(&shortened(name, 12)))
    }

    /// The same in a picture.
    pub fn tag(self, row: usize) -> String {
        Formula::new(self.symbol(row)).text
    }

    /// A point's features in the data's units, or its position on the map.
    pub fn values(self, point: &[f32]) -> Vec<f64> {
        let (all, scaler) = (self.0.outwards(point), &self.0.scaler);
        // Single precision leaves a trace where there should be 0.
        let cleaned =
            |&column: &usize| if all[column].abs() < 1e-6 * scaler.deviations[column] { 0.0 } else { all[column] };
        if self.0.map.is_some() { all } else { scaler.columns.iter().map(cleaned).collect() }
    }

    /// The same, written out.
    pub fn coordinates(self, point: &[f32]) -> String {
        vector(&self.values(point))
    }

    /// The distance between two points, as it is reported.
    pub fn distance(self, a: &[f32], b: &[f32]) -> f64 {
        self.points().distance().between(self.differences(a, b).into_iter())
    }

    fn differences(self, a: &[f32], b: &[f32]) -> Vec<f64> {
        a.iter().zip(b).map(|(a, b)| f64::from(a - b).abs() * self.points().unit()).collect()
    }

    /// `d(D, μ₂) = √(2² + 1²) = 2.24`. Of many terms, the largest are shown.
    pub fn working(self, (a, at_a): (&str, &[f32]), (b, at_b): (&str, &[f32])) -> Formula {
        let (distance, mut terms) = (self.distance(at_a, at_b), self.differences(at_a, at_b));
        if terms.len() > MOST_TERMS {
            terms.order_by(|a, b| b.total_cmp(a));
        }
        let term = |term: f64| match number(if term < 1e-4 * distance { 0.0 } else { term }) {
            text if text.contains('e') => format!("({text})"),
            text => text,
        };
        let sum = |power: &str| abridged(terms.iter().map(|&own| term(own) + power), " + ", "⋯");
        let middle = match self.points().distance() {
            Distance::Euclidean => format!("√({})", sum("²")),
            Distance::Manhattan => sum(""),
            Distance::Cosine if self.0.scaler.metric == Metric::Correlation => "1 − r".into(),
            Distance::Cosine => format!("1 − cos({}°)", number((1.0 - distance).clamp(-1.0, 1.0).acos().to_degrees())),
        };
        Formula::new(format!("d({a}, {b}) = {middle} = {}", number(distance)))
    }

    /// The same between two rows.
    pub fn between_rows(self, a: usize, b: usize) -> Formula {
        let (points, [first, second]) = (self.points(), [a, b].map(|row| self.symbol(row)));
        if points.are_given() {
            return Formula::new(format!("d({first}, {second}) = {}", number(points.exact(a, b) * points.unit())));
        }
        self.working((&first, points.values(a)), (&second, points.values(b)))
    }

    /// A row's distances to the nearest few `prototypes`, which go by `symbol`.
    pub fn to_nearest(self, row: usize, prototypes: &Points, symbol: char) -> Vec<Formula> {
        let (points, mut order) = (self.points(), Vec::from_iter(0..prototypes.len()));
        let cost = |index: usize| points.distance().cost(points.row(row), prototypes.row(index)).to_bits();
        order.order_by_key(|&index| cost(index));
        let working = |(&index, remark): (&usize, &str)| {
            let other = (&*indexed(symbol, index), prototypes.values(index));
            self.working((&self.symbol(row), points.values(row)), other).so(remark)
        };
        let is_tie = order.len() > 1 && cost(order[0]) == cost(order[1]);
        let remarks: [&str; MOST_COMPARED] =
            ["the nearest", if is_tie { "as near, and the lower number wins" } else { "" }, ""];
        order.iter().zip(remarks).map(working).collect()
    }

    /// `μ₂ = (B + E + F)/3 = (18, 4)/3 = (6, 1.33)`, for the mean of some `rows`.
    pub fn mean(self, symbol: &str, rows: &[usize], mean: &[f32]) -> Formula {
        let (values, count) = (self.values(mean), crate::formula::whole(rows.len()));
        let terms = match self.is_named() {
            true => abridged(rows.iter().map(|&row| self.symbol(row)), " + ", "⋯"),
            false => "Σ x".into(),
        };
        if self.points().distance() == Distance::Cosine {
            return Formula::new(format!("{symbol} ∝ ({terms})/{count}")).so("of rows that are scaled to length 1");
        }
        let sums = vector(&Vec::from_iter(values.iter().map(|value| value * rows.len() as f64)));
        Formula::new(format!("{symbol} = ({terms})/{count} = {sums}/{count} = {}", vector(&values)))
    }

    /// What a sum of costs is called.
    pub fn error_name(self) -> &'static str {
        if self.points().distance() == Distance::Euclidean { "SSE" } else { "Σd" }
    }

    /// A sum of costs, as it is reported.
    pub fn error(self, costs: f64) -> String {
        number(self.points().total(costs))
    }
}
