//! What each column is for.

use super::cell::is_date;
use super::{Column, Values};
use crate::pace::spend;
use serde::{Deserialize, Serialize};

/// What a column is used for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Role {
    /// Rows are compared by it.
    Feature,
    /// The true class, which clustering never sees.
    Class,
    /// What rows are called.
    Name,
    /// Nothing.
    Ignored,
}

/// What a file's format says about a column.
#[derive(Debug, Clone, Copy, Default)]
pub struct Declared {
    pub role: Option<Role>,
    pub is_text: bool,
}

/// The most distinct texts that a feature may have.
pub const MOST_CATEGORIES: usize = 50;
const MOST_CLASSES: usize = 200;

const CLASS_WORDS: [&str; 19] = [
    "class",
    "label",
    "target",
    "species",
    "variety",
    "category",
    "type",
    "group",
    "diagnosis",
    "outcome",
    "digit",
    "letter",
    "cultivar",
    "klass",
    "klasse",
    "classe",
    "clase",
    "класс",
    "quality",
];
const ID_WORDS: [&str; 19] = [
    "id",
    "uid",
    "uuid",
    "key",
    "code",
    "zip",
    "zipcode",
    "postcode",
    "phone",
    "isbn",
    "fips",
    "код",
    "nr",
    "rownames",
    "rowid",
    "unnamed",
    "timestamp",
    "date",
    "datetime",
];
/// These mark an id only when they are the whole name: a "price index" is a measurement.
const ID_NAMES: [&str; 13] =
    ["", "#", "№", "no", "index", "idx", "row", "obs", "case", "year", "cluster", "read as", "row number"];

struct Facts {
    words: Vec<String>,
    /// Counted only up to a little over the most classes, for numbers.
    distinct: usize,
    known: usize,
    is_text: bool,
    /// Text, or whole numbers.
    is_discrete: bool,
    is_id: bool,
    is_date: bool,
}

/// "CustomerID" and "customer_id" are both "customer", "id".
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, character) in [' '].into_iter().chain(name.chars()).zip(name.chars()) {
        spaced.extend((before.is_lowercase() && character.is_uppercase()).then_some(' '));
        spaced.extend(character.to_lowercase());
    }
    spaced.split([' ', '_', '.', '-', ':', '(', ')']).filter(|word| !word.is_empty()).map(String::from).collect()
}

impl Facts {
    fn of(column: &Column, place: usize, has_header: bool) -> Self {
        let words = words(&column.name);
        let is_worded_id =
            [words.first(), words.last()].into_iter().flatten().any(|word| ID_WORDS.contains(&word.as_str()));
        let (whole_name, missing) = (words.join(" "), column.missing());
        let numbers = match &column.values {
            Values::Numbers(numbers) => numbers,
            Values::Texts(texts) => {
                let is_date =
                    2 * texts.names.iter().take(50).filter(|text| is_date(text)).count() > texts.names.len().min(50);
                return Self {
                    words,
                    distinct: texts.names.len(),
                    known: texts.of_row.len() - missing,
                    is_text: true,
                    is_discrete: true,
                    is_id: is_worded_id,
                    is_date,
                };
            }
        };
        let known = || numbers.iter().copied().filter(|number| !number.is_nan());
        let is_discrete = known().all(|number| number == (number as i64) as f64);
        let mut seen: Vec<f64> = Vec::new();
        for number in known().take_while(|_| is_discrete) {
            if let Err(place) = seen.binary_search_by(|other| other.total_cmp(&number)) {
                seen.insert(place, number);
            }
            if seen.len() > MOST_CLASSES {
                break;
            }
        }
        let all_differ = seen.len() == numbers.len().min(MOST_CLASSES + 1);
        let counts_up = numbers.len() >= 10
            && place == 0
            && whole_name != "x"
            && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1.0);
        let is_long_code = numbers.len() >= 10
            && 10 * seen.len() > 9 * numbers.len().min(MOST_CLASSES)
            && seen[seen.len() / 5] >= 1e9
            && seen[seen.len() - 1] < 100.0 * seen[seen.len() / 5];
        let is_named_id = has_header
            && ID_NAMES.contains(&whole_name.as_str())
            && (all_differ && place == 0 || ["year", "cluster", "read as"].contains(&whole_name.as_str()));
        let is_day = |day: f64| {
            (19_000_101.0..21_000_000.0).contains(&day)
                && (101.0..1232.0).contains(&(day % 1e4))
                && (1.0..32.0).contains(&(day % 100.0))
        };
        let is_date = (is_discrete && !seen.is_empty() && known().all(is_day))
            || words.iter().any(|word| ["date", "timestamp"].contains(&word.as_str()));
        let is_id = is_discrete && (is_worded_id || is_named_id || counts_up || is_long_code);
        Self {
            words,
            distinct: seen.len(),
            known: numbers.len() - missing,
            is_text: false,
            is_discrete,
            is_id,
            is_date,
        }
    }

    fn has_few_values(&self, most: usize) -> bool {
        self.is_discrete && !self.is_date && (2..=most).contains(&self.distinct) && 3 * self.distinct <= 2 * self.known
    }

    /// How well its name says that it is the class; lower is better.
    fn class_rank(&self) -> Option<usize> {
        let is_word = |word: &&str| self.words.last().is_some_and(|last| last == word);
        CLASS_WORDS
            .iter()
            .position(is_word)
            .filter(|&rank| self.has_few_values(MOST_CLASSES) && (self.is_text || self.words.len() == 1 || rank < 3))
    }
}

fn find_class(facts: &[Facts], has_header: bool) -> Option<usize> {
    let by_name =
        (0..facts.len()).filter_map(|place| Some((facts[place].class_rank()?, place))).min().map(|(_, place)| place);
    let by_text = || {
        (0..facts.len())
            .rev()
            .find(|&place| facts[place].is_text && !facts[place].is_id && facts[place].has_few_values(MOST_CATEGORIES))
    };
    // Without names, a column of a few whole numbers at either end is the class if the others are not like it.
    let is_few = |facts: &Facts| facts.has_few_values(26) && facts.known >= 5 * facts.distinct;
    let stands_out =
        facts.len() == 65 || (facts.len() > 2 && 2 * facts.iter().filter(|facts| is_few(facts)).count() < facts.len());
    by_name
        .or_else(by_text)
        .or_else(|| [facts.len() - 1, 0].into_iter().find(|&place| !has_header && stands_out && is_few(&facts[place])))
}

pub async fn assign(columns: &mut [Column], declared: &[Declared], has_header: bool) {
    let mut facts = Vec::new();
    for (place, column) in columns.iter().enumerate() {
        facts.push(Facts::of(column, place, has_header));
        spend(10 * facts[place].known).await;
    }
    let declares = |role: Role| {
        declared.iter().position(|declared| declared.role == Some(role)).filter(|&place| place < facts.len())
    };
    let class = declares(Role::Class).or_else(|| find_class(&facts, has_header));
    let could_name = |place: &usize| Some(*place) != class && !facts[*place].is_date && facts[*place].known > 0;
    let by_text = (0..facts.len())
        .filter(could_name)
        .find(|&place| facts[place].is_text && 5 * facts[place].distinct >= 4 * facts[place].known);
    let name = by_text.or_else(|| {
        (0..facts.len()).filter(could_name).find(|&place| {
            place == 0 && facts[place].is_id && facts[place].distinct >= facts[place].known.min(MOST_CLASSES)
        })
    });
    let is_usable = |place: usize| {
        Some(place) != class
            && Some(place) != name
            && facts[place].known > 0
            && !facts[place].is_id
            && !facts[place].is_date
    };
    // Categories are features by default only where there is nothing else.
    let has_numbers = (0..facts.len()).any(|place| is_usable(place) && !facts[place].is_text);
    for (place, column) in columns.iter_mut().enumerate() {
        column.role = match declared.get(place).and_then(|declared| declared.role) {
            _ if Some(place) == class => Role::Class,
            _ if Some(place) == name => Role::Name,
            Some(Role::Ignored | Role::Class) => Role::Ignored,
            _ if is_usable(place)
                && (!facts[place].is_text || !has_numbers && facts[place].has_few_values(MOST_CATEGORIES)) =>
            {
                Role::Feature
            }
            _ => Role::Ignored,
        };
    }
}
