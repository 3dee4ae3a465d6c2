//! What each column is for. Its values say what it can be, and its name chooses among those.

use super::cell;
use super::content::Content;
use super::overrides::Declared;
use super::{Column, Values, codes};
use crate::pace::spend;
use serde::{Deserialize, Serialize};

/// What a column is used for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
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
    #[default]
    Ignored,
    /// It holds the distances to one row, in a distance matrix.
    Distance,
}

/// The most distinct texts that a feature may have.
pub const MOST_CATEGORIES: usize = 50;
// The reasons that others act on.
pub const CODED: &str = "numbers, though they may be codes for categories";
pub const DATES: &str = "dates";
pub const IDS: &str = "ids";
const SAMPLE: usize = 2000;

/// The first three name a class also in a longer name, and the best comes first.
const CLASS_WORDS: &str = "class label target species variety category type group diagnosis outcome digit letter cultivar klass klasse classe clase класс quality";
const ID_WORDS: &str = "id idno uid uuid rowid code код zip zipcode postcode phone isbn fips";
/// These are ids only where the values agree: "votes no" and "price index" are amounts.
const SERIAL_WORDS: &str = "# № no nr num number key";
const SERIAL_NAMES: &str = "index idx row rownames obs case unnamed";

struct Facts {
    /// The name's words in lower case: "CustomerID" is "customer", "id".
    words: Vec<String>,
    content: Content,
    rows: usize,
    known: usize,
    /// The distinct values, and how many cells they were counted in.
    distinct: [usize; 2],
    /// The least and greatest number, if all are whole.
    whole: Option<[f64; 2]>,
    is_constant: bool,
    is_rising: bool,
    /// Whether most of its numbers have ten digits or more, and about as many.
    is_long: bool,
    is_date: bool,
    /// The share of letters in its texts.
    letters: f64,
    least_text: Option<String>,
}

pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, character) in [' '].into_iter().chain(name.chars()).zip(name.chars()) {
        spaced.extend((before.is_lowercase() && character.is_uppercase() || character == '#').then_some(' '));
        spaced.extend(character.to_lowercase());
    }
    spaced.split([' ', '_', '.', '-', ':', '(', ')']).filter(|word| !word.is_empty()).map(String::from).collect()
}

/// A date such as 20200131.
pub fn is_day(day: f64) -> bool {
    (19_000_101.0..21_000_000.0).contains(&day)
        && (101.0..1232.0).contains(&(day % 1e4))
        && (1.0..32.0).contains(&(day % 100.0))
}

/// A spreadsheet's days from 2000 to 2030, within ten years of each other, that are not round as sums of money are.
fn are_serial_days(sorted: &[f64]) -> bool {
    let &[first, _, .., last] = sorted else { return false };
    first >= 36_526.0 && last < 47_850.0 && last - first < 3660.0 && sorted.iter().any(|day| day % 10.0 != 0.0)
}

impl Facts {
    fn of(column: &Column, heading: &str) -> Self {
        let (rows, known) = (column.values.len(), column.values.len() - column.missing());
        let (words, content, distinct) = (words(heading), column.content, [0, known]);
        let (whole, is_constant, is_rising, is_long, is_date, letters, least_text) = Default::default();
        let facts = Self {
            words,
            content,
            rows,
            known,
            distinct,
            whole,
            is_constant,
            is_rising,
            is_long,
            is_date,
            letters,
            least_text,
        };
        match &column.values {
            Values::Texts(texts) => {
                let first = &texts.names[..texts.names.len().min(50)];
                let characters = || first.iter().flat_map(|text| text.chars());
                Self {
                    distinct: [texts.names.len(), known],
                    is_constant: texts.names.len() == 1,
                    least_text: first.iter().min().cloned(),
                    is_date: 2 * first.iter().filter(|text| cell::is_date(text)).count() > first.len(),
                    letters: characters().filter(|c| c.is_alphabetic()).count() as f64
                        / characters().count().max(1) as f64,
                    ..facts
                }
            }
            Values::Numbers(numbers) => {
                let mut sample: Vec<f64> =
                    numbers.iter().copied().step_by(rows.div_ceil(SAMPLE)).filter(|n| !n.is_nan()).collect();
                let ([low, high], sampled) = (codes::range(numbers, &[]), sample.len());
                let is_whole = content == Content::Numbers && sample.iter().all(|number| number.fract() == 0.0);
                sample.retain(|_| is_whole);
                sample.sort_unstable_by(f64::total_cmp);
                sample.dedup();
                Self {
                    distinct: [sample.len(), sampled],
                    whole: is_whole.then_some([low, high]),
                    is_constant: crate::data::is_constant(low, high),
                    is_long: sample.get(sample.len() / 5).is_some_and(|&low| low >= 1e9 && high < 100.0 * low),
                    is_rising: numbers.is_sorted_by(|a, b| a < b),
                    is_date: (!sample.is_empty() && sample.iter().all(|&day| is_day(day))) || are_serial_days(&sample),
                    ..facts
                }
            }
        }
    }

    fn is_text(&self) -> bool {
        self.content.kind() == super::Kind::Text
    }

    /// Whether its values are repeated categories, at most `most` of them.
    fn has_few_values(&self, most: usize) -> bool {
        (2..=most).contains(&self.distinct[0]) && 3 * self.distinct[0] <= 2 * self.distinct[1]
    }

    fn mostly_differs(&self) -> bool {
        3 * self.distinct[0] > 2 * self.distinct[1] && 2 * self.known > self.rows
    }

    /// Where the noun that the name is about stands in `list`. In "lines of code" that is not "code".
    fn noun_in(&self, list: &str) -> Option<usize> {
        let is_phrase =
            self.words.iter().skip(1).any(|word| ["of", "to", "per", "in", "by", "on", "with"].contains(&&**word));
        list.split(' ').position(|word| !is_phrase && self.words.last().is_some_and(|last| last == word))
    }

    fn is_called(&self, list: &str) -> bool {
        list.split(' ').any(|word| {
            self.words.first().is_some_and(|first| first == word) && self.words.iter().skip(1).all(|rest| rest == "0")
        })
    }

    fn is_named_id(&self) -> bool {
        self.noun_in(ID_WORDS).is_some() || self.words.first().is_some_and(|first| first == "id")
    }

    /// `may_count` if the column stands where rows are numbered.
    fn is_id(&self, may_count: bool) -> bool {
        let Some([low, high]) = self.whole.filter(|[low, _]| *low >= 0.0) else {
            return self.content == Content::Codes;
        };
        let all_differ = self.distinct[0] == self.distinct[1] && (self.is_rising || self.rows <= SAMPLE);
        let is_serial = all_differ && high - low < 1.25 * self.rows as f64;
        let are_long = self.is_long && self.rows >= 10 && self.mostly_differs();
        let is_one_width = low >= 1000.0 && low.log10().floor() == high.log10().floor();
        self.is_named_id()
            || are_long
            || (may_count && is_serial && (self.rows >= 10 || (self.rows >= 5 && self.is_rising && low <= 1.0)))
            || (may_count && self.words.is_empty() && low >= 1000.0 && self.rows >= 50 && self.mostly_differs())
            || self.words == ["#"]
            || (self.noun_in(SERIAL_WORDS).is_some() && (is_serial || self.is_rising || is_one_width))
            || (self.is_called(SERIAL_NAMES) && all_differ)
    }

    fn is_date(&self) -> bool {
        let is_named = self.noun_in("date timestamp datetime").is_some() && self.whole.is_none_or(|[low, _]| low > 1e4);
        let is_year = self.is_called("year") && self.whole.is_some_and(|[low, high]| low > 1000.0 && high < 2200.0);
        self.is_date || is_year || (is_named && self.content == Content::Numbers)
    }

    /// How well its name says that it is the class; lower is better.
    fn class_rank(&self) -> Option<usize> {
        let fits = |&rank: &usize| self.has_few_values(200) && (self.is_text() || self.words.len() == 1 || rank < 3);
        self.noun_in(CLASS_WORDS).filter(fits)
    }
}

/// Why a column can be neither a feature nor the class.
fn unusable(facts: &[Facts], index: usize, has_header: bool, are_pictures: bool) -> Option<&'static str> {
    let own = &facts[index];
    let is_first_coordinate = own.is_called("x") && facts.get(1).is_some_and(|next| next.is_called("y"));
    let may_count = index == 0 && !is_first_coordinate && (facts.len() > 2 || (has_header && own.words.is_empty()));
    let is_past_gap = || facts[1..index].iter().rev().take(3).any(|other| other.known == 0 && other.words.is_empty());
    Some(match own {
        _ if own.known == 0 => "no values",
        _ if has_header && index > 0 && 2 * own.known < own.rows && (own.words.is_empty() || is_past_gap()) => {
            "notes in the margin"
        }
        _ if own.is_constant && own.rows > 2 && !are_pictures => "the same in every row",
        _ if own.is_date() || (own.content == Content::Times && index > 0 && facts[index - 1].is_date) => DATES,
        _ if own.is_id(may_count) => IDS,
        _ if own.is_called("cluster") || own.words == ["read", "as"] => "the results of an earlier run",
        _ => return None,
    })
}

/// The class among the `open` columns, and why.
fn find_class(facts: &[Facts], open: &[usize], has_header: bool) -> Option<(usize, &'static str)> {
    let named = open.iter().filter_map(|&index| Some((facts[index].class_rank()?, index))).min();
    let texts: Vec<usize> = open.iter().copied().filter(|&index| facts[index].is_text()).collect();
    let is_category =
        |index: &usize, most: usize| facts[*index].has_few_values(most) && facts[*index].content == Content::Text;
    if has_header {
        let only_text = texts.first().filter(|index| texts.len() == 1 && open.len() > 1 && is_category(index, 10));
        return named
            .map(|(_, index)| (index, "by its name"))
            .or(only_text.map(|&index| (index, "as the only text column")));
    }
    // A few whole numbers at either end are the class, if the other columns are not like that.
    let is_few = |&index: &usize| facts[index].has_few_values(26) && facts[index].known >= 5 * facts[index].distinct[0];
    let stands_out =
        facts.len() == 65 || (facts.len() > 2 && 2 * (0..facts.len()).filter(is_few).count() < facts.len());
    let coded = [facts.len() - 1, 0].into_iter().find(|index| stands_out && open.contains(index) && is_few(index));
    // A last column with the values of its neighbour is one more answer, and then the class comes first.
    let is_like_neighbour = |index: usize| index > 1 && facts[index].least_text == facts[index - 1].least_text;
    let last_text = texts.into_iter().rfind(|index| is_category(index, MOST_CATEGORIES));
    let last_text = last_text.map(|last| {
        if is_like_neighbour(last)
            && open[0] == 0
            && is_category(&0, 10)
            && facts[0].least_text != facts[last].least_text
        {
            0
        } else {
            last
        }
    });
    last_text.or(coded).map(|index| (index, "by its few values, in a file without a header"))
}

/// Gives each column its role and the reason. Where a format `declares_class`, none is guessed.
pub async fn assign(columns: &mut [Column], headings: &[String], declared: &[Declared], declares_class: bool) {
    let mut facts = Vec::new();
    for (column, heading) in columns.iter().zip(headings) {
        facts.push(Facts::of(column, heading));
        spend(10 * column.values.len()).await;
    }
    let has_header = headings.iter().any(|heading| !heading.is_empty());
    // The blank corners of 8×8 pictures are still their pixels.
    let is_pixel = |facts: &&Facts| facts.whole.is_some_and(|[low, high]| low >= 0.0 && high <= 255.0);
    let are_pictures = (64..=66).contains(&facts.iter().filter(is_pixel).count()) && facts.len() <= 66;
    let given = |index: usize| declared.get(index).and_then(|declared| declared.role);
    let mut roles: Vec<Option<(Role, &str)>> = (0..facts.len())
        .map(|index| match given(index) {
            Some(role) if role != Role::Feature => Some((role, "as the file declares")),
            _ => unusable(&facts, index, has_header, are_pictures).map(|reason| (Role::Ignored, reason)),
        })
        .collect();
    let open = |roles: &[Option<_>]| (0..facts.len()).filter(|&index| roles[index].is_none()).collect::<Vec<_>>();
    let has = |roles: &[Option<(Role, &str)>], role: Role| roles.iter().flatten().any(|(own, _)| *own == role);
    if !declares_class && let Some((index, reason)) = find_class(&facts, &open(&roles), has_header) {
        roles[index] = Some((Role::Class, reason));
    }
    // Words name a row better than codes such as s12, and those better than a number.
    let may_name = |&index: &usize| match roles[index] {
        None => facts[index].content == Content::Text && given(index).is_none(),
        Some((role, reason)) => {
            reason == IDS || (role == Role::Ignored && given(index).is_some() && facts[index].is_text())
        }
    };
    let rank =
        |&index: &usize| (facts[index].letters < 0.6 || facts[index].is_named_id(), facts[index].letters == 0.0, index);
    let name = (0..facts.len()).filter(|index| may_name(index) && facts[*index].mostly_differs()).min_by_key(rank);
    if let Some(index) = name.filter(|_| !has(&roles, Role::Name)) {
        roles[index] =
            Some((Role::Name, if facts[index].letters == 0.0 { IDS } else { "text that differs from row to row" }));
    }
    let (open, is_category) = (open(&roles), |own: &Facts| {
        own.content == Content::Text && own.has_few_values(MOST_CATEGORIES) && !own.is_named_id()
    });
    let count = |holds: &dyn Fn(&Facts) -> bool| open.iter().filter(|&&index| holds(&facts[index])).count();
    let is_coded = |own: &Facts| {
        own.whole.is_some_and(|[low, high]| low == 1.0 && high <= 6.0) && own.has_few_values(own.known / 5)
    };
    let (numbers, categories, coded) = (count(&|own| !own.is_text()), count(&is_category), count(&is_coded));
    for (index, (column, own)) in columns.iter_mut().zip(&facts).enumerate() {
        (column.role, column.reason) = roles[index].unwrap_or(match own.content {
            Content::Numbers if is_coded(own) && 2 * coded <= numbers && numbers > 2 => (Role::Feature, CODED),
            Content::Numbers => (Role::Feature, "numbers"),
            Content::Times => (Role::Feature, "times, counted in their smallest unit"),
            Content::Lists => (Role::Ignored, "lists of choices"),
            _ if given(index).is_some() && own.distinct[0] <= MOST_CATEGORIES => {
                (Role::Feature, "categories, as the file declares")
            }
            _ if !is_category(own) => {
                (Role::Ignored, if own.is_named_id() { IDS } else { "text that seldom repeats, or has over 50 values" })
            }
            _ if categories > numbers => (Role::Feature, "categories, which outnumber the columns of numbers"),
            _ => (Role::Ignored, "categories, in a table of mostly numbers"),
        });
    }
}
