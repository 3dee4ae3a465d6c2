//! What a column holds, and with which decimal mark, judged from its cells alone.

use super::cell::{Decimal, Form, Spelling, is_unit, number, written};
use super::overrides::Kind;
use super::survey::{Cells, Text};
use crate::pace::in_slices;
use rustc_hash::{FxHashMap, FxHashSet};

/// What a column holds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Content {
    /// Amounts.
    #[default]
    Numbers,
    /// Times of day or durations, as numbers.
    Times,
    /// Words.
    Text,
    /// Digits that are no amount, such as 007.
    Codes,
    /// Several choices in a cell, such as "1,3".
    Lists,
}

impl Content {
    pub(super) fn kind(self) -> Kind {
        if matches!(self, Self::Numbers | Self::Times) { Kind::Number } else { Kind::Text }
    }
}

/// What a column's cells add up to.
#[derive(Default)]
pub struct Evidence {
    numbers: usize,
    times: usize,
    words: usize,
    distinct_words: usize,
    /// What stands before and after the numbers, if they are amounts all the same.
    pub affix: Option<[String; 2]>,
    /// The cells that are numbers only with a decimal point, and only with a comma.
    pub only: [usize; 2],
    /// The first cell that the two marks read differently, with its row.
    pub doubt: Option<(usize, String)>,
}

/// Whether numbers that share an affix are amounts, as in "5 cm" and "Rs 1200", or labels, as in "Item 12".
fn are_amounts([before, after]: [&str; 2], digits: &[&str], bare_numbers: usize) -> bool {
    if !before.contains(char::is_alphabetic) {
        // Beside a bare 950, the k of 1.2k cannot be dropped.
        return bare_numbers == 0 || after.is_empty() || (is_unit(after) && bare_numbers <= digits.len());
    }
    let widths: FxHashSet<usize> = digits.iter().map(|digits| digits.len()).collect();
    let largest = digits.iter().filter_map(|digits| digits.parse().ok()).max().unwrap_or(0usize);
    let is_sign =
        before.trim().chars().count() <= 3 && !before.ends_with(|c: char| c.is_ascii_alphabetic() || "-_".contains(c));
    digits.iter().any(|digits| digits.contains(['.', ','])) && before.len() <= 8
        || (is_sign && widths.len() > 1 && largest > 10 * digits.len())
}

impl Evidence {
    pub async fn of(cells: &Cells<'_>, declared_missing: &[String]) -> Self {
        let only = [Spelling::Point, Spelling::Comma].map(|spelling| cells.count(spelling));
        let doubtful = [Spelling::PointOrThousands, Spelling::CommaOrThousands].map(|one| cells.examples(one).first());
        let doubt = doubtful.into_iter().flatten().next().map(|text| (text.row, text.cell.to_string()));
        let mut evidence = Self { numbers: cells.plain(), only, doubt, ..Self::default() };
        // Among very many distinct texts, an even sample tells as much.
        let stride = cells.texts.len().div_ceil(20_000).max(1);
        let mut affixed: FxHashMap<[&str; 2], Vec<(&Text, &str)>> = FxHashMap::default();
        in_slices(cells.texts.len().div_ceil(stride), 1500, |range| {
            for text in range.map(|index| &cells.texts[index * stride]) {
                match Form::of(&text.cell) {
                    _ if declared_missing.iter().any(|word| *word == text.cell) => {}
                    Form::Missing => {}
                    Form::Word => evidence.add_words(text.count * stride, stride),
                    Form::Time => evidence.times += text.count * stride,
                    Form::Number(digits) | Form::Bound(digits) | Form::Flagged(digits) => {
                        evidence.add(text, digits, stride)
                    }
                    Form::Affixed(digits, affix) => affixed.entry(affix).or_default().push((text, digits)),
                }
            }
        })
        .await;
        let count = |texts: &[(&Text, &str)]| texts.iter().map(|(text, _)| text.count).sum::<usize>();
        let commonest = affixed.iter().max_by_key(|(affix, texts)| (count(texts), *affix));
        let shared = commonest.filter(|(affix, texts)| {
            are_amounts(**affix, &texts.iter().map(|(_, digits)| *digits).collect::<Vec<_>>(), evidence.numbers)
        });
        for (affix, texts) in &affixed {
            if shared.is_some_and(|(shared, _)| shared == affix) {
                texts.iter().for_each(|(text, digits)| evidence.add(text, digits, stride));
                evidence.affix = Some(affix.map(String::from));
            } else {
                evidence.add_words(count(texts) * stride, texts.len() * stride);
            }
        }
        evidence
    }

    pub fn has_words(&self) -> bool {
        self.words > 0
    }

    fn add_words(&mut self, cells: usize, distinct: usize) {
        self.words += cells;
        self.distinct_words += distinct;
    }

    fn add(&mut self, text: &Text, digits: &str, stride: usize) {
        self.numbers += text.count * stride;
        match [Decimal::Point, Decimal::Comma].map(|mark| number(digits, mark)) {
            [Some(_), None] => self.only[0] += text.count * stride,
            [None, Some(_)] => self.only[1] += text.count * stride,
            [point, comma] if point != comma => drop(self.doubt.get_or_insert_with(|| (text.row, digits.into()))),
            _ => {}
        }
    }

    /// What the column holds, if it is of this `kind` or else by itself. Lists are told apart later.
    pub fn content(&self, cells: &Cells, kind: Option<Kind>) -> Content {
        let amounts = if self.times > self.numbers { Content::Times } else { Content::Numbers };
        match kind {
            Some(Kind::Number) => amounts,
            _ if !self.is_numeric(cells) => Content::Text,
            _ if are_codes(cells) => Content::Codes,
            Some(Kind::Text) => Content::Text,
            None => amounts,
        }
    }

    /// Words stand for missing numbers if they are rare, or if they are a few set ones among numbers that vary.
    fn is_numeric(&self, cells: &Cells) -> bool {
        let numbers = self.numbers + self.times;
        let varies = || {
            let plain = cells.numbers.iter().filter(|number| !number.is_nan()).take(2000);
            let distinct = plain.map(|number| number.to_bits()).collect::<FxHashSet<_>>().len()
                + cells.texts.iter().take(100).filter(|text| matches!(Form::of(&text.cell), Form::Number(_))).count();
            distinct >= 3 * self.distinct_words && (distinct >= 5 || 2 * distinct > numbers)
        };
        match numbers {
            0 => cells.texts.is_empty(),
            _ if self.distinct_words > 20 => 50 * self.words <= numbers,
            _ => 4 * self.words <= numbers || (self.distinct_words <= 5 && varies()),
        }
    }
}

/// Whole numbers that keep their leading zeros, or that are all too long for a double.
fn are_codes(cells: &Cells) -> bool {
    let digits = || {
        let cells = cells.texts.iter().take(1000).map(|text| written(&text.cell));
        cells.filter(|cell| cell.bytes().all(|byte| byte.is_ascii_digit()))
    };
    let is_padded = digits().any(|digits| digits.len() >= 3 && digits.starts_with('0'));
    let widths = digits().map(str::len).min().zip(digits().map(str::len).max());
    let are_long = cells.plain() == 0 && widths.is_some_and(|(least, most)| most > 15 && most <= least + 1);
    (is_padded || are_long)
        && cells.numbers.iter().all(|number| number.is_nan() || (*number >= 0.0 && number.fract() == 0.0))
}

/// Whether cells such as "1,3" could be choices: small numbers in rising order, beside some that stand alone. Bisection
/// such as 1,5 and 2,5 do not count, unless a cell such as "1,3,5" can be nothing else.
pub fn may_be_lists(cells: &Cells) -> bool {
    let choices = |text: &Text| -> Option<Vec<u8>> {
        text.cell
            .split(',')
            .map(|part| part.parse().ok().filter(|_| part.len() <= 2 && !part.starts_with('0')))
            .collect()
    };
    let Some(pairs) = cells.examples(Spelling::Comma).iter().map(choices).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let has_longer = cells.texts.iter().take(100).any(|text| choices(text).is_some_and(|choices| choices.len() > 2));
    let are_rising = pairs.iter().all(|pair| pair[0] < pair[1]) && pairs.iter().any(|pair| pair[1] != 5);
    (has_longer && pairs.iter().all(|pair| pair[0] != pair[1])) || (are_rising && cells.count(Spelling::Unmarked) > 0)
}
