//! Settings are declared once, beside their method. Validation, the page's controls and the
//! TypeScript types all follow from the declarations.

use crate::error::{Error, Result, refuse};
use crate::words::{listed, quoted};
use serde::{Deserialize, Serialize};
use serde_untagged::UntaggedEnumVisitor;
use std::collections::BTreeMap;
use std::fmt;

/// The value of an option, as a caller gave it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Value {
    /// No value: the default applies.
    Absent,
    /// No setting takes this, but it must be named in the refusal.
    Flag(bool),
    /// A number.
    Number(f64),
    /// The name of a choice.
    Text(String),
    /// Several values.
    List(Vec<Value>),
    /// The options of another method.
    Nested(Options),
}

/// A derived one tries each variant in turn, and JavaScript takes a stack trace for every miss.
impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        UntaggedEnumVisitor::new()
            .expecting("a number, a text, a list or an object")
            .unit(|| Ok(Value::Absent))
            .bool(|flag| Ok(Value::Flag(flag)))
            .i64(|number| Ok(Value::Number(number as f64)))
            .f64(|number| Ok(Value::Number(number)))
            .string(|text| Ok(text.into()))
            .seq(|items| items.deserialize().map(Value::List))
            .map(|options| options.deserialize().map(Value::Nested))
            .deserialize(deserializer)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Absent => write!(out, "missing"),
            Value::Flag(flag) => write!(out, "{flag}"),
            Value::Number(number) => write!(out, "{number}"),
            Value::Text(text) => write!(out, "{}", quoted(text)),
            Value::List(items) => {
                write!(out, "[{}]", items.iter().map(Value::to_string).collect::<Vec<_>>().join(", "))
            }
            Value::Nested(_) => write!(out, "an object"),
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Value::Text(text.into())
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Value::Number(number)
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Value::Number(count as f64)
    }
}

impl From<Vec<usize>> for Value {
    fn from(counts: Vec<usize>) -> Self {
        Value::List(counts.into_iter().map(Value::from).collect())
    }
}

impl From<Options> for Value {
    fn from(options: Options) -> Self {
        Value::Nested(options)
    }
}

/// A method's name and its options, not yet checked.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(transparent)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Options(
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, unknown>"))] BTreeMap<String, Value>,
);

/// As pairs of a name and a value, since a map would reach JavaScript as a `Map`.
impl Serialize for Options {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(&self.0)
    }
}

impl Options {
    /// The named method with every default.
    pub fn new(method: &str) -> Self {
        Self::default().with("method", method)
    }

    /// Sets one option.
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.0.insert(name.into(), value.into());
        self
    }

    /// The value given for `name`, if any.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name).filter(|value| **value != Value::Absent)
    }
}

/// What a setting accepts. Without a default, the method takes the value from the data.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
#[expect(missing_docs, reason = "the fields say what they are")]
pub enum Accepts {
    /// A whole number.
    Count { min: f64, max: f64, default: Option<f64> },
    /// Any number in a range.
    Number { min: f64, max: f64, default: Option<f64> },
    /// One of several (name, label) pairs, the first by default; with `rows`, also a list of row numbers.
    Choice { choices: &'static [(&'static str, &'static str)], rows: bool },
    /// A list of numbers, for which the page has a control of its own.
    Numbers,
    /// The options of a clustering method.
    Clustering,
}

/// One declared setting.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Setting {
    /// The option's name.
    pub name: &'static str,
    /// The control's label, in plain words.
    pub label: &'static str,
    /// One line of help.
    pub help: &'static str,
    /// Its range or choices.
    pub accepts: Accepts,
    /// Whether the page keeps it under "More".
    pub advanced: bool,
    /// Whether the page keeps it in view.
    pub main: bool,
    /// The usual range of a number that is kept in view.
    pub slider: Option<Slider>,
}

/// The ends of a slider.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Slider {
    /// The least and the greatest value.
    pub ends: [f64; 2],
    /// Whether they are shares of the distance across the data, on a logarithmic scale.
    pub is_distance: bool,
}

type Text = &'static str;

impl Setting {
    pub(crate) const fn new(name: Text, label: Text, accepts: Accepts) -> Self {
        Self { name, label, help: "", accepts, advanced: false, main: false, slider: None }
    }

    pub(crate) const fn count(name: Text, label: Text, min: u32, max: u32) -> Self {
        Self::new(name, label, Accepts::Count { min: min as f64, max: max as f64, default: None })
    }

    pub(crate) const fn number(name: Text, label: Text, min: f64, max: f64) -> Self {
        Self::new(name, label, Accepts::Number { min, max, default: None })
    }

    pub(crate) const fn choice(name: Text, label: Text, choices: &'static [(Text, Text)]) -> Self {
        Self::new(name, label, Accepts::Choice { choices, rows: false })
    }

    pub(crate) const fn default(mut self, value: f64) -> Self {
        if let Accepts::Count { default, .. } | Accepts::Number { default, .. } = &mut self.accepts {
            *default = Some(value);
        }
        self
    }

    pub(crate) const fn or_rows(mut self) -> Self {
        if let Accepts::Choice { rows, .. } = &mut self.accepts {
            *rows = true;
        }
        self
    }

    pub(crate) const fn help(self, help: Text) -> Self {
        Self { help, ..self }
    }

    pub(crate) const fn advanced(self) -> Self {
        Self { advanced: true, ..self }
    }

    pub(crate) const fn main(self) -> Self {
        Self { main: true, ..self }
    }

    pub(crate) const fn slider(self, least: f64, greatest: f64) -> Self {
        Self { slider: Some(Slider { ends: [least, greatest], is_distance: false }), ..self.main() }
    }

    pub(crate) const fn distance_slider(self) -> Self {
        Self { slider: Some(Slider { ends: [0.002, 0.6], is_distance: true }), ..self.main() }
    }

    /// The error for a `value` that is not among the `accepted`.
    pub(crate) fn refusal(&self, value: impl Into<Value>, accepted: impl Into<String>) -> Error {
        let name = format!("{} ({})", self.label, self.name);
        Error::Setting { name, value: value.into().to_string(), accepted: accepted.into() }
    }

    fn check(&self, value: &Value) -> Result<()> {
        let within = |value: &Value, min, max| matches!(value, Value::Number(number) if (min..=max).contains(number));
        let whole = |value: &Value| matches!(value, Value::Number(number) if number.fract() == 0.0);
        let (fits, accepted) = match self.accepts {
            Accepts::Count { min, max, .. } => {
                (within(value, min, max) && whole(value), format!("a whole number from {min} to {max}"))
            }
            Accepts::Number { min, max, .. } => (within(value, min, max), format!("a number from {min} to {max}")),
            Accepts::Choice { choices, rows } => {
                let fits = match value {
                    Value::Text(text) => choices.iter().any(|(name, _)| name == text),
                    Value::List(items) => {
                        rows && !items.is_empty() && items.iter().all(|item| whole(item) && within(item, 0.0, 4e9))
                    }
                    _ => false,
                };
                let names = choices.iter().map(|(name, _)| quoted(name));
                (fits, listed(names.chain(rows.then(|| "a list of row numbers".into())), "or"))
            }
            Accepts::Numbers => {
                let finite = |item| within(item, f64::MIN, f64::MAX);
                (matches!(value, Value::List(items) if items.iter().all(finite)), "a list of numbers".into())
            }
            Accepts::Clustering => (matches!(value, Value::Nested(_)), "the options of a clustering method".into()),
        };
        if fits { Ok(()) } else { Err(self.refusal(value.clone(), accepted)) }
    }
}

/// The seed that every method takes.
pub const SEED: Setting = Setting::count("seed", "Seed", 0, u32::MAX)
    .default(1.0)
    .help("The same seed makes the same random choices, in every browser.")
    .advanced();

/// A method as the page and the package list it.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct About {
    /// The value of the `method` option.
    pub name: &'static str,
    /// Its name in the page.
    pub label: &'static str,
    /// What it does, in one sentence.
    pub summary: &'static str,
    /// Its own settings.
    pub settings: &'static [Setting],
}

/// Options that have been checked against their declarations.
#[derive(Debug, Clone)]
pub struct Settings(Options);

impl Settings {
    /// Finds which of `methods` the options name, and checks them against its settings and the `shared` ones.
    pub(crate) fn check(options: &Options, methods: &[About], shared: &[Setting]) -> Result<(usize, Self)> {
        let named = options.get("method").unwrap_or(&Value::Absent);
        let Some(index) = methods.iter().position(|about| *named == about.name.into()) else {
            let accepted = listed(methods.iter().map(|about| quoted(about.name)), "or");
            return Err(Error::Setting { name: "method".into(), value: named.to_string(), accepted });
        };
        let declared = || methods[index].settings.iter().chain(shared);
        for (name, value) in options.0.iter().filter(|(name, value)| *name != "method" && **value != Value::Absent) {
            let Some(setting) = declared().find(|setting| setting.name == name) else {
                let known = listed(declared().map(|setting| setting.name), "and");
                refuse!("{named} has no option {}. Its options are {known}.", quoted(name));
            };
            setting.check(value)?;
        }
        Ok((index, Self(options.clone())))
    }

    pub(crate) fn with(self, setting: &Setting, choice: &str) -> Self {
        Self(self.0.with(setting.name, choice))
    }

    pub(crate) fn given(&self, setting: &Setting) -> Option<&Value> {
        self.0.get(setting.name)
    }

    /// The number given, else the declared default, else none.
    pub(crate) fn optional(&self, setting: &Setting) -> Option<f64> {
        match (self.given(setting), setting.accepts) {
            (Some(Value::Number(number)), _) => Some(*number),
            (_, Accepts::Count { default, .. } | Accepts::Number { default, .. }) => default,
            _ => None,
        }
    }

    pub(crate) fn number(&self, setting: &Setting) -> f64 {
        self.optional(setting).expect("the setting declares a default")
    }

    pub(crate) fn count(&self, setting: &Setting) -> usize {
        self.number(setting) as usize
    }

    pub(crate) fn count_or(&self, setting: &Setting, from_data: usize) -> usize {
        self.optional(setting).map_or(from_data, |count| count as usize)
    }

    pub(crate) fn choice(&self, setting: &Setting) -> &str {
        match (self.given(setting), setting.accepts) {
            (Some(Value::Text(name)), _) => name,
            (_, Accepts::Choice { choices, .. }) => choices[0].0,
            _ => unreachable!("{} is not a choice", setting.name),
        }
    }

    pub(crate) fn numbers(&self, setting: &Setting) -> Vec<f64> {
        let Some(Value::List(items)) = self.given(setting) else { return Vec::new() };
        items.iter().filter_map(|item| if let Value::Number(number) = item { Some(*number) } else { None }).collect()
    }

    /// The row numbers given in place of a choice, each checked to be below `count`.
    pub(crate) fn rows(&self, setting: &Setting, count: usize) -> Result<Option<Vec<usize>>> {
        let rows = self.numbers(setting);
        if let Some(&row) = rows.iter().find(|&&row| row >= count as f64) {
            return Err(setting.refusal(row, format!("a row number from 0 to {}", count.saturating_sub(1))));
        }
        Ok((!rows.is_empty()).then(|| rows.into_iter().map(|row| row as usize).collect()))
    }
}
