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

/// Starts a cell whose format has settled what it is: a number with a decimal point, or a text that is not missing.
/// Alone, it is a formula whose result was not saved.
pub const TYPED: &str = "\u{1}";

/// A cell as the file had it.
pub fn written(cell: &str) -> &str {
    cell.strip_prefix(TYPED).unwrap_or(cell)
}

/// What programs write for a missing value, in any column.
pub const BLANKS: [&str; 13] =
    ["NA", "N/A", "n/a", "#N/A", "?", "..", "NaN", "nan", "NULL", "null", "<NA>", "\\N", "$null$"];

/// Missing among numbers, where "none" or a dash cannot be a category.
pub fn is_missing(cell: &str) -> bool {
    const WORDS: [&str; 11] =
        ["n.a.", "n.d.", "nd", "none", "nil", "missing", "unknown", "absent", "inf", "-inf", "infinity"];
    match cell.as_bytes() {
        // Stata's and SAS's .a, Eurostat's ": c", and a spreadsheet's #DIV/0!
        [b'.', letter] | [b':', b' ', letter, ..] if letter.is_ascii_alphabetic() => true,
        [b'#', .., b'!' | b'?'] | [b'E', b'r', b'r', b':', ..] => !cell.contains(' '),
        _ => {
            written(cell).chars().all(|sign| "-–—.…:*?~_/".contains(sign))
                || BLANKS.iter().chain(&WORDS).any(|word| cell.eq_ignore_ascii_case(word))
        }
    }
}

/// How a number that is only digits and one mark is spelt.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    /// It says nothing about the file's mark.
    Unmarked,
    Point,
    Comma,
    /// 1.234
    PointOrThousands,
    /// 1,234
    CommaOrThousands,
}

/// The common case, with its mark taken as the decimal one. Whole numbers that may be codes are not plain: those
/// with a leading zero, or with more digits than a double holds.
#[inline(always)]
pub fn plain_number(cell: &str) -> Option<(f64, Spelling)> {
    signed(cell, digits_and_mark).or_else(|| long_number(cell))
}

/// The same for at most eight bytes after the sign. A loop that knows no other case is a fifth faster.
#[inline(always)]
pub fn short_number(cell: &str) -> Option<(f64, Spelling)> {
    signed(cell, digits_in_a_word)
}

/// The digits as a whole number, the mark or 0, and how many digits follow it.
type Digits = (i64, u8, usize);

#[inline(always)]
fn signed(cell: &str, parse: impl Fn(&[u8]) -> Option<Digits>) -> Option<(f64, Spelling)> {
    const POWERS: [f64; 16] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];
    let negative = *cell.as_bytes().first()? == b'-';
    let digits = &cell.as_bytes()[usize::from(negative)..];
    let (whole, mark, decimals) = parse(digits)?;
    let may_be_thousands = decimals == 3 && (5..8).contains(&digits.len()) && digits[0] != b'0';
    let spelling = match (mark, may_be_thousands) {
        (0, _) if digits[0] == b'0' && digits.len() > 1 => return None,
        (0, _) => Spelling::Unmarked,
        (b'.', false) => Spelling::Point,
        (b'.', true) => Spelling::PointOrThousands,
        (_, false) => Spelling::Comma,
        (_, true) => Spelling::CommaOrThousands,
    };
    // Both are exact in a double, so their quotient is correctly rounded.
    Some(((if negative { -whole } else { whole }) as f64 / POWERS[decimals % 16], spelling))
}

/// [`digits_and_mark`] for up to eight bytes.
#[inline(always)]
fn digits_in_a_word(bytes: &[u8]) -> Option<Digits> {
    // The last digit goes in the word's highest byte, with zeros before the first.
    let (values, length) = (|four: [u8; 4]| u64::from(u32::from_le_bytes(four) ^ 0x3030_3030), bytes.len());
    let value = |at: usize| u64::from(bytes[at] ^ b'0') << (8 * at);
    let mut word = match (bytes.first_chunk(), bytes.last_chunk(), length) {
        (Some(&first), Some(&last), ..=8) => values(first) << (64 - 8 * length) | values(last) << 32,
        (_, _, 1..4) => (value(0) | value(length / 2) | value(length - 1)) << (64 - 8 * length),
        _ => return None,
    };
    let above_nine = (word | word.wrapping_add(0x7676_7676_7676_7676)) & 0x8080_8080_8080_8080;
    let (mut mark, mut decimals) = (0, 0);
    if above_nine != 0 {
        let at = above_nine.trailing_zeros() as usize - 7;
        (mark, decimals) = ((word >> at) as u8 ^ b'0', 7 - at / 8);
        (above_nine.is_power_of_two() && matches!(mark, b'.' | b',') && decimals > 0).then_some(())?;
        let before = (1 << at) - 1;
        word = (word & before) << 8 | word & (!before << 8);
    }
    // Digits join into pairs, those into fours, and those into one number.
    word = word.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
    word = word.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
    Some(((word.wrapping_mul(10_000 << 32 | 1) >> 32) as i64, mark, decimals))
}

/// Up to fifteen bytes that end in a digit and have at most one mark.
#[inline(always)]
fn digits_and_mark(bytes: &[u8]) -> Option<Digits> {
    let (mut whole, mut mark, mut decimals) = (0, 0, 0);
    (bytes.len() <= 15 && bytes.last()?.is_ascii_digit()).then_some(())?;
    for (index, &byte) in bytes.iter().enumerate() {
        match byte.wrapping_sub(b'0') {
            digit @ 0..10 => whole = 10 * whole + i64::from(digit),
            _ if mark == 0 && matches!(byte, b'.' | b',') => (mark, decimals) = (byte, bytes.len() - 1 - index),
            _ => return None,
        }
    }
    Some((whole, mark, decimals))
}

/// What programs write in full: 0.12345678901234567, 1.5e-3, or a workbook's number.
#[inline(never)]
fn long_number(cell: &str) -> Option<(f64, Spelling)> {
    cell.bytes().find(|&byte| byte == b'.')?;
    let number = written(cell).parse().ok().filter(|number: &f64| number.is_finite())?;
    match cell.as_bytes()[0] {
        b'+' => None,
        _ => Some((number, if cell.starts_with(TYPED) { Spelling::Unmarked } else { Spelling::Point })),
    }
}

/// A number as people write it: with thousands, a typographic minus, brackets for a loss, a
/// percent sign or a currency. The sign of a unit is dropped, so 12% is 12.
pub fn number(cell: &str, mark: Decimal) -> Option<f64> {
    let (cell, mark) = cell.strip_prefix(TYPED).map_or((cell, mark), |typed| (typed, Decimal::Point));
    let direct = cell.parse().ok().filter(|number: &f64| mark == Decimal::Point && number.is_finite());
    direct.or_else(|| dressed_number(cell, mark))
}

/// Full-width forms, as East Asian keyboards type them, lie at a fixed distance from ASCII.
pub fn narrowed(wide: char) -> Option<char> {
    char::from_u32((wide as u32).wrapping_sub(0xfee0)).filter(char::is_ascii_graphic)
}

fn dressed_number(cell: &str, mark: Decimal) -> Option<f64> {
    const MINUSES: [char; 3] = ['-', '−', '–'];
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
    plain_number(cell).is_some() || number(cell, Decimal::Point).or_else(|| number(cell, Decimal::Comma)).is_some()
}

/// A time or duration, in the unit of its last part: 1:30 is 90, and so is 0:01:30. A workbook's is in seconds.
pub fn time(cell: &str) -> Option<f64> {
    let size = written(cell).trim_start_matches('-');
    let (first, rest) = size.split_once(':').filter(|(first, _)| first.bytes().all(|byte| byte.is_ascii_digit()))?;
    let (mut total, parts) = (first.parse::<f64>().ok()?, rest.split(':').count());
    for part in rest.split(':') {
        let is_two_digits = part.find(|c: char| !c.is_ascii_digit()).unwrap_or(part.len()) == 2;
        total =
            60.0 * total + part.replace(',', ".").parse().ok().filter(|&part: &f64| is_two_digits && part < 60.0)?;
    }
    let unit = if cell.starts_with(TYPED) && parts == 1 { 60.0 } else { 1.0 };
    (parts <= 2).then_some(total * if written(cell).starts_with('-') { -unit } else { unit })
}

/// What a cell is, seen alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form<'a> {
    Missing,
    Word,
    Time,
    Number(&'a str),
    /// <0.01 or 65+
    Bound(&'a str),
    /// 67320000 p, 12* or 12[3]
    Flagged(&'a str),
    /// A number, with what stands before and after it. Only its column can tell whether it is an amount.
    Affixed(&'a str, [&'a str; 2]),
}

impl<'a> Form<'a> {
    pub fn of(cell: &'a str) -> Self {
        match cell {
            _ if is_number(cell) => Self::Number(cell),
            _ if is_missing(cell) => Self::Missing,
            _ if time(cell).is_some() => Self::Time,
            _ => Self::around_digits(cell).unwrap_or(Self::Word),
        }
    }

    fn around_digits(cell: &'a str) -> Option<Self> {
        let first = cell.find(|c: char| c.is_ascii_digit()).filter(|_| cell.len() <= 40)?;
        // The dash in ZX-11 is no minus, and the point in Rs.50 is no decimal one.
        let lead = cell[..first].trim_end_matches(['-', '−', '.']);
        let (before, rest) = cell.split_at(if lead.ends_with(char::is_alphabetic) { first } else { lead.len() });
        let run = rest.split(|c: char| !c.is_ascii_digit() && !"-−.,' \u{a0}".contains(c)).next()?;
        let (digits, after) = rest.split_at(run.rfind(|c: char| c.is_ascii_digit())? + 1);
        // These are Eurostat's flags, and the capitals that other offices use. 2nd and 1.5b have none.
        let is_flag = |flag: &str| {
            let letters = flag.trim_start();
            let is_apart = flag.starts_with(' ') || (digits.len() > 4 && !["nd", "rd"].contains(&letters));
            let are_letters =
                (1..=3).contains(&letters.len()) && letters.chars().all(|c| "bcdefnprsuzEFPR".contains(c));
            (are_letters && is_apart && letters != "bn")
                || letters.starts_with(['*', '†', '‡', '['])
                || (letters.starts_with('(') && letters.len() <= 4)
        };
        match [before.trim(), after] {
            _ if !is_number(digits) || is_date(cell) => None,
            ["<" | ">" | "≤" | "≥" | "<=" | ">=", ""] | ["", "+"] => Some(Self::Bound(digits)),
            ["", flag] if is_flag(flag) => Some(Self::Flagged(digits)),
            _ => Some(Self::Affixed(digits, [before, after.trim()])),
        }
    }
}

/// Whether a cell would be out of place among numbers.
pub fn is_word(cell: &str) -> bool {
    matches!(Form::of(cell), Form::Word | Form::Time | Form::Affixed(..))
}

/// Dates, with or without times, in any order or spelling. They are never features, so they need not be understood.
pub fn is_date(cell: &str) -> bool {
    const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let parts: Vec<&str> =
        written(cell).split(['-', '/', '.', ' ', ',', ':', 'T', '+', 'Z']).filter(|part| !part.is_empty()).collect();
    let lengths: Vec<usize> =
        parts.iter().filter(|part| part.bytes().all(|byte| byte.is_ascii_digit())).map(|part| part.len()).collect();
    let has_month = parts.iter().any(|part| {
        part.len() <= 9
            && MONTHS.iter().any(|month| part.get(..3).is_some_and(|start| start.eq_ignore_ascii_case(month)))
    });
    let marks: Vec<char> = written(cell).chars().filter(|c| !c.is_ascii_digit()).take(2).collect();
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
