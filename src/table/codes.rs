//! Numbers such as −999 that stand for a missing value.

use crate::distance::extremes;

/// 99, 999.9, 8888 or 997; below zero also −1, −8 and −200; and the absurdly large.
fn looks_like_a_code(value: f64) -> bool {
    let digits: Vec<u8> = value.abs().to_string().bytes().filter(u8::is_ascii_digit).collect();
    let (last, rest) = (digits[digits.len() - 1], &digits[..digits.len() - 1]);
    let is_repeated = !rest.is_empty() && rest.iter().all(|&digit| digit == last && digit >= b'6');
    let is_near_nines = !rest.is_empty() && rest.iter().all(|&digit| digit == b'9') && last >= b'6';
    let is_round = [-1.0, -7.0, -8.0, -9.0, -32768.0].contains(&value) || (value < 0.0 && value % 100.0 == 0.0);
    ((is_repeated || is_near_nines) && value.abs() >= 66.0) || is_round || value.abs() >= 1e20
}

/// The least and the greatest of the values that are not `codes`.
pub fn range(numbers: &[f64], codes: &[f64]) -> [f64; 2] {
    if codes.is_empty() {
        return extremes(numbers);
    }
    extremes(&Vec::from_iter(numbers.iter().copied().filter(|number| !codes.contains(number))))
}

/// Whether `code` lies far outside the `rest` of its column. A sign that no other value has needs a smaller gap, and
/// two digits, which can be a real maximum, must be thrice the rest. Among prices such as 599, a 999 is one more.
fn is_far(code: f64, [low, high]: [f64; 2]) -> bool {
    let (gap, span) = ((low - code).max(code - high), high - low);
    let spans = match code.abs() {
        _ if code < 0.0 && low >= 0.0 => 0.1,
        ..100.0 if code > 0.0 && high > code / 3.0 => f64::INFINITY,
        ..100.0 => 3.0,
        _ if code > 0.0 && high % 100.0 == 99.0 && high > 100.0 => 10.0,
        _ => 1.0,
    };
    span > 0.0 && gap >= 5.0 && gap > spans * span
}

/// The values at a column's ends that look like codes and lie far outside the rest.
pub fn suspects(numbers: &[f64]) -> Vec<f64> {
    // Surveys use several, such as 997, 998 and 999, so each is measured from what is left without any.
    let (mut ends, mut found) = (Vec::new(), Vec::new());
    let mut rest = range(numbers, &[]);
    while let Some(end) = rest.into_iter().find(|end| end.is_finite() && looks_like_a_code(*end) && ends.len() < 6) {
        ends.push(end);
        rest = range(numbers, &ends);
        found.extend(ends.iter().filter(|&&end| is_far(end, rest) && !found.contains(&end)).collect::<Vec<_>>());
    }
    found
}

/// Whether a column is a scale from 0 or 1 up to at most 5, and a 9. That may be "no answer", or a count.
pub fn has_lone_nine(numbers: &[f64]) -> bool {
    numbers.iter().all(|&number| number.is_nan() || [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 9.0].contains(&number))
        && numbers.len() >= 20
}
