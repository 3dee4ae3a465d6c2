//! What one cell holds.

use serde::{Deserialize, Serialize};

/// The decimal mark.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Decimal {
    /// 1,234.5
    #[default]
    Point,
    /// 1.234,5
    Comma,
}

impl Decimal {
    /// Its character.
    pub fn byte(self) -> u8 {
        if self == Self::Point { b'.' } else { b',' }
    }

    pub(super) fn other(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }
}

/// Missing in any column.
pub fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "NA" | "N/A" | "n/a" | "#N/A" | "?" | ".." | "NaN" | "nan" | "NULL" | "null" | "<NA>" | "\\N")
}

/// Missing among numbers, where "none" or a dash cannot be a category.
pub fn is_missing(cell: &str) -> bool {
    const WORDS: [&str; 14] = [
        "na", "n/a", "n.a.", "n.d.", "nd", "nan", "null", "none", "nil", "missing", "unknown", "inf", "-inf",
        "infinity",
    ];
    let is_spreadsheet_error = || cell.starts_with('#') && cell.ends_with(['!', '?']) && !cell.contains(' ');
    is_blank(cell)
        || matches!(cell, "-" | "--" | "–" | "—" | "." | "..." | "…" | ":" | "*")
        || WORDS.iter().any(|word| cell.eq_ignore_ascii_case(word))
        || is_spreadsheet_error()
}

/// The common case: a sign, at most 15 digits and perhaps the mark. These divide exactly.
#[inline(always)]
pub fn plain_number(cell: &[u8], mark: u8) -> Option<f64> {
    const POWERS: [f64; 16] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];
    let negative = *cell.first()? == b'-';
    let digits = &cell[usize::from(negative)..];
    if digits.len() > 15 || !digits.last()?.is_ascii_digit() {
        return None;
    }
    let (mut whole, mut decimals) = (0i64, 0);
    for (place, &byte) in digits.iter().enumerate() {
        match byte.wrapping_sub(b'0') {
            digit @ 0..10 => whole = 10 * whole + i64::from(digit),
            _ if byte == mark && decimals == 0 => decimals = digits.len() - 1 - place,
            _ => return None,
        }
    }
    Some((if negative { -whole } else { whole }) as f64 / POWERS[decimals])
}

/// A number as people write it: with thousands, a typographic minus, brackets for a loss, a
/// percent sign or a currency. The sign of a unit is dropped, so 12% is 12.
pub fn number(cell: &str, mark: Decimal) -> Option<f64> {
    let direct = || cell.parse().ok().filter(|number: &f64| mark == Decimal::Point && number.is_finite());
    plain_number(cell.as_bytes(), mark.byte()).or_else(direct).or_else(|| dressed_number(cell, mark))
}

fn dressed_number(cell: &str, mark: Decimal) -> Option<f64> {
    const MINUSES: [char; 3] = ['-', '−', '–'];
    // Full-width forms, as East Asian keyboards type them, lie at a fixed distance from ASCII.
    let narrowed = |c: char| char::from_u32((c as u32).wrapping_sub(0xfee0)).filter(char::is_ascii_graphic);
    if cell.len() <= 64 && cell.contains(|c| narrowed(c).is_some()) {
        return number(&cell.chars().map(|c| narrowed(c).unwrap_or(c)).collect::<String>(), mark);
    }
    if cell.len() > 64 || !cell.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let cell =
        cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).or(cell.strip_prefix('\'')).unwrap_or(cell);
    let loss = without_unit(cell).strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let rest = without_unit(loss.unwrap_or(cell));
    let negative = rest.strip_prefix(MINUSES).or(rest.strip_suffix('-'));
    let rest = without_unit(negative.or(rest.strip_prefix('+')).unwrap_or(rest));
    let (digits, exponent) = rest.split_once(['e', 'E']).unwrap_or((rest, "0"));
    let (whole, fraction) = digits.split_once(char::from(mark.byte())).unwrap_or((digits, ""));
    let groups: Vec<&str> =
        whole.split([char::from(mark.other().byte()), ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’']).collect();
    // Indian grouping has twos before the last three.
    let is_grouped = |[first, .., last]: [&str; 2], middle: &[&str]| {
        (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && last.len() == 3
            && [2, 3].iter().any(|&length| first.len() <= length && middle.iter().all(|group| group.len() == length))
    };
    let is_well_formed =
        groups.len() == 1 || is_grouped([groups[0], groups[groups.len() - 1]], &groups[1..groups.len() - 1]);
    let whole = groups.concat();
    if !is_well_formed || !whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let size: f64 = format!("{whole}.{fraction}e{}", exponent.replace(MINUSES, "-")).parse().ok()?;
    size.is_finite().then_some(if loss.is_some() || negative.is_some() { -size } else { size })
}

fn without_unit(text: &str) -> &str {
    const CURRENCIES: [&str; 20] = [
        "US$", "R$", "C$", "A$", "kr.", "kr", "zł", "Kč", "руб.", "Ft", "USD", "EUR", "GBP", "SEK", "NOK", "DKK",
        "CHF", "JPY", "RUB", "INR",
    ];
    let text = CURRENCIES.iter().find_map(|name| text.strip_prefix(name).or(text.strip_suffix(name))).unwrap_or(text);
    text.trim_matches(|c: char| c.is_whitespace() || "%‰$€£¥₽₹₩₺".contains(c))
}

/// Whether a cell is a number under either mark.
pub fn is_number(cell: &str) -> bool {
    number(cell, Decimal::Point).or_else(|| number(cell, Decimal::Comma)).is_some()
}

/// Whether a cell is neither a number nor missing.
pub fn is_text(cell: &str) -> bool {
    !is_number(cell) && !is_missing(cell)
}

/// Dates and times in any order or spelling. They are never features, so they need not be understood.
pub fn is_date(cell: &str) -> bool {
    const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let parts: Vec<&str> =
        cell.split(['-', '/', '.', ' ', ',', ':', 'T', '+', 'Z']).filter(|part| !part.is_empty()).collect();
    let lengths: Vec<usize> =
        parts.iter().filter(|part| part.bytes().all(|byte| byte.is_ascii_digit())).map(|part| part.len()).collect();
    let has_month = parts.iter().any(|part| {
        part.len() <= 9
            && MONTHS.iter().any(|month| part.get(..3).is_some_and(|start| start.eq_ignore_ascii_case(month)))
    });
    let marks: Vec<char> = cell.chars().filter(|c| !c.is_ascii_digit()).take(2).collect();
    match (&lengths[..], &marks[..]) {
        _ if parts.len() > lengths.len() + 2 || parts.len() > 10 => false,
        ([1 | 2 | 4, ..], _) if has_month => parts.len() <= 4 || cell.contains(':'),
        ([1 | 2 | 4, 1 | 2, 1 | 2 | 4, time @ ..], [first @ ('-' | '/' | '.' | ':'), second]) => {
            first == second && !cell.contains(',') && (time.is_empty() || cell.contains(':'))
        }
        ([4, 2] | [1 | 2, 4], ['-' | '/']) | ([1 | 2, 2], [':', ..]) => true,
        _ => false,
    }
}

/// Whether some text is a unit of measure.
pub fn is_unit(text: &str) -> bool {
    const UNITS: [&str; 32] = [
        "m", "cm", "mm", "km", "m²", "km²", "m2", "in", "ft", "g", "kg", "mg", "lb", "lbs", "s", "ms", "min", "h", "l",
        "ml", "kw", "kwh", "hz", "kcal", "unit", "units", "year", "years", "days", "count", "usd", "eur",
    ];
    let is_compound =
        || text.starts_with(['°', '%', 'µ', '$', '€']) || (text.contains('/') && text.starts_with(char::is_alphabetic));
    (text.len() <= 8 && is_compound()) || UNITS.iter().any(|unit| text.eq_ignore_ascii_case(unit))
}

/// The unit in a cell such as "5.1 cm".
pub fn unit_of(cell: &str) -> Option<&str> {
    let (figure, unit) = cell.split_at(cell.find(|c: char| c.is_alphabetic() || c == '°')?);
    (is_unit(unit) && is_number(figure.trim_end())).then_some(unit)
}
