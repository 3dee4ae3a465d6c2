//! The migration of links and lessons of version 1. They may hold a table without its roles, while their ticks, axes
//! and added rows count its features. So these are the rules that gave those features, and they must never change.

use super::body::Body;
use super::cell::{Decimal, Form, TYPED, is_date, is_number, is_unit, number};
use super::outline::Outline;
use super::overrides::{ColumnReading, Declared, Kind};
use super::roles::{is_day, words};
use super::{Column, Role, Values};
use crate::error::Result;
use crate::pace::spend;

const BLANKS: &str = "NA N/A n/a #N/A ? .. NaN nan NULL null <NA> \\N";
const PLACEHOLDERS: &str =
    "na n/a #n/a ? .. <na> \\n n.a. n.d. nd nan null none nil missing unknown inf -inf infinity - -- – — . ... … : *";
const CLASS_WORDS: &str = "class label target species variety category type group diagnosis outcome digit letter cultivar klass klasse classe clase класс quality";
const ID_WORDS: &str =
    "id uid uuid key code zip zipcode postcode phone isbn fips код nr rownames rowid unnamed timestamp date datetime";
const SERIAL_NAMES: [&str; 10] = ["", "#", "№", "no", "index", "idx", "row", "obs", "case", "row number"];

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// A column was text if over a fifth of its known cells were words, or if it held codes or mixed units.
pub async fn readings(text: &str, outline: &Outline, declared: &[Declared]) -> Result<Vec<ColumnReading>> {
    #[derive(Default, Clone)]
    struct Tally {
        numbers: usize,
        words: usize,
        units: Vec<String>,
        widths: Vec<usize>,
        is_padded: bool,
        has_fractions: bool,
    }
    let (mut body, mut tallies) = (Body::new(text, outline), vec![Tally::default(); outline.names.len()]);
    while let Some(cells) = body.next_row()? {
        for (tally, cell) in tallies.iter_mut().zip(cells).filter(|(_, cell)| !cell.is_empty() && *cell != TYPED) {
            let digits = match Form::of(cell) {
                Form::Affixed(digits, ["", unit]) if is_unit(unit) => {
                    tally.units.extend((!tally.units.iter().any(|known| known == unit)).then(|| unit.into()));
                    digits
                }
                _ => cell,
            };
            if is_number(digits) {
                tally.numbers += 1;
                tally.widths.extend((!tally.widths.contains(&digits.len())).then_some(digits.len()));
                tally.is_padded |= digits.starts_with('0') && digits.bytes().all(|byte| byte.is_ascii_digit());
                tally.has_fractions |= number(digits, Decimal::Point) != number(digits, Decimal::Comma);
            } else {
                let is_error = cell.starts_with('#') && cell.ends_with(['!', '?']);
                tally.words += usize::from(!is_error && !is_in(PLACEHOLDERS, &cell.to_lowercase()));
            }
        }
        spend(500 * cells.len()).await;
    }
    let reading = |(column, tally): (usize, &Tally)| {
        let is_code = tally.is_padded && !tally.has_fractions && matches!(tally.widths[..], [width] if width >= 4);
        let is_declared = declared.get(column).is_some_and(|Declared { role, reading }| {
            reading.kind == Some(Kind::Text) && (tally.words > 0 || *role == Some(Role::Ignored))
        });
        match is_code || is_declared || tally.units.len() > 1 || 4 * tally.words > tally.numbers {
            true => {
                ColumnReading { kind: Some(Kind::Text), missing: Some(BLANKS.split(' ').map(String::from).collect()) }
            }
            false => ColumnReading { kind: Some(Kind::Number), missing: Some(Vec::new()) },
        }
    };
    Ok(tallies.iter().enumerate().map(reading).collect())
}

struct Facts {
    words: Vec<String>,
    distinct: usize,
    known: usize,
    is_text: bool,
    is_id: bool,
    is_date: bool,
}

impl Facts {
    fn of(column: &Column, heading: &str, is_first: bool, has_header: bool) -> Self {
        let (words, known) = (words(&heading.replace('#', "\0")), column.values.len() - column.missing());
        let is_id = [words.first(), words.last()].into_iter().flatten().any(|word| is_in(ID_WORDS, word));
        let numbers = match &column.values {
            Values::Numbers(numbers) => numbers,
            Values::Texts(texts) => {
                let (distinct, dates) = (texts.names.len(), texts.names.iter().take(50).filter(|text| is_date(text)));
                return Self {
                    is_date: 2 * dates.count() > distinct.min(50),
                    words,
                    distinct,
                    known,
                    is_text: true,
                    is_id,
                };
            }
        };
        let values = || numbers.iter().copied().filter(|number| !number.is_nan());
        let (is_whole, mut seen) = (values().all(|number| number == (number as i64) as f64), Vec::<f64>::new());
        for number in values().take_while(|_| is_whole) {
            if let (Err(index), ..=200) = (seen.binary_search_by(|other| other.total_cmp(&number)), seen.len()) {
                seen.insert(index, number);
            }
        }
        let (name, rows, distinct) = (words.join(" ").replace('\0', "#"), numbers.len(), seen.len());
        let counts_up = is_first && name != "x" && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1.0);
        let is_long = 10 * distinct > 9 * rows.min(200)
            && seen[distinct / 5] >= 1e9
            && seen[distinct - 1] < 100.0 * seen[distinct / 5];
        let is_named = (SERIAL_NAMES.contains(&&*name) && is_first && distinct == rows.min(201))
            || ["year", "cluster", "read as"].contains(&&*name);
        Self {
            is_id: is_whole && (is_id || (has_header && is_named) || (rows >= 10 && (counts_up || is_long))),
            is_date: (distinct > 0 && values().all(is_day)) || words.iter().any(|word| is_in("date timestamp", word)),
            words,
            distinct,
            known,
            is_text: false,
        }
    }

    fn has_few_values(&self, most: usize) -> bool {
        !self.is_date && (2..=most).contains(&self.distinct) && 3 * self.distinct <= 2 * self.known
    }
}

/// Gives each column the role that it had.
pub fn assign(columns: &mut [Column], headings: &[String], declared: &[Declared]) {
    let has_header = headings.iter().any(|heading| !heading.is_empty());
    let facts: Vec<Facts> =
        (0..columns.len()).map(|index| Facts::of(&columns[index], &headings[index], index == 0, has_header)).collect();
    let (all, given) =
        (|| facts.iter().zip(0..), |index: usize| declared.get(index).and_then(|declared| declared.role));
    let rank = |own: &Facts| {
        let rank = CLASS_WORDS.split(' ').position(|word| own.words.last().is_some_and(|last| last == word))?;
        (own.has_few_values(200) && (own.is_text || own.words.len() == 1 || rank < 3)).then_some(rank)
    };
    let is_few = |own: &Facts| own.has_few_values(26) && own.known >= 5 * own.distinct;
    let stands_out =
        facts.len() == 65 || (facts.len() > 2 && 2 * facts.iter().filter(|own| is_few(own)).count() < facts.len());
    let class = (0..facts.len())
        .find(|&index| given(index) == Some(Role::Class))
        .or_else(|| all().filter_map(|(own, index)| Some((rank(own)?, index))).min().map(|(_, index)| index))
        .or_else(|| facts.iter().rposition(|own| own.is_text && !own.is_id && own.has_few_values(50)))
        .or_else(|| [facts.len() - 1, 0].into_iter().find(|&index| !has_header && stands_out && is_few(&facts[index])));
    let open = || all().filter(|&(own, index)| Some(index) != class && !own.is_date && own.known > 0);
    let name = open()
        .find(|(own, _)| own.is_text && 5 * own.distinct >= 4 * own.known)
        .or_else(|| open().find(|&(own, index)| index == 0 && own.is_id && own.distinct >= own.known.min(200)))
        .map(|(_, index)| index);
    let usable = || open().filter(|&(own, index)| Some(index) != name && !own.is_id);
    let has_numbers = usable().any(|(own, _)| !own.is_text);
    columns.iter_mut().for_each(|column| (column.role, column.reason) = (Role::Ignored, "as when it was shared"));
    usable()
        .filter(|&(own, index)| {
            given(index).is_none_or(|role| role == Role::Feature)
                && (!own.is_text || !has_numbers && own.has_few_values(50))
        })
        .for_each(|(_, index)| columns[index].role = Role::Feature);
    class.into_iter().for_each(|index| columns[index].role = Role::Class);
    name.into_iter().for_each(|index| columns[index].role = Role::Name);
}
