//! What a method has to show besides its map, in terms that the page can draw and export without
//! knowing the method.

use serde::{Deserialize, Serialize};

/// An 8×8 picture, row by row, from 0 (blank) to 255 (full ink).
#[cfg_attr(target_arch = "wasm32", tsify::declare)]
pub type Shades = Vec<u8>;

/// `values` as a picture in which `full_ink` is darkest.
pub fn shades(values: impl IntoIterator<Item = impl Into<f64>>, full_ink: f64) -> Shades {
    values.into_iter().take(64).map(|value| (255.0 * value.into() / full_ink).round() as u8).collect()
}

/// One thing to show.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
#[expect(missing_docs, reason = "the fields say what they are")]
pub enum Exhibit {
    /// A sentence or two.
    Text { text: String },
    /// A formula with its actual numbers.
    Formula { text: String },
    /// Small pictures or names; in a fixed grid if `columns` is given.
    Tiles { title: String, tiles: Vec<Tile>, columns: Option<usize> },
    /// Labelled horizontal bars.
    Bars { title: String, bars: Vec<Bar> },
    /// A network at work on one row: each unit's activity from −1 to 1, from the inputs to the last hidden layer.
    /// The inputs are a picture, or have their `names` if they are few.
    Layers {
        title: String,
        picture: Option<Shades>,
        names: Vec<String>,
        layers: Vec<Vec<f32>>,
        outputs: Vec<Bar>,
        links: Vec<Link>,
    },
    /// A picture whose cells are looked at in turn. Each step has its cell and the classes that are left.
    Uncovering { title: String, picture: Shades, names: Vec<String>, steps: Vec<(usize, Vec<usize>)> },
    /// Curves.
    Chart(Chart),
    /// A table whose first row and first column are headings.
    Table { title: String, rows: Vec<Vec<Cell>> },
}

impl Exhibit {
    pub(crate) fn text(text: impl Into<String>) -> Self {
        Self::Text { text: text.into() }
    }

    pub(crate) fn tiles(title: impl Into<String>, tiles: impl IntoIterator<Item = Tile>) -> Self {
        Self::Tiles { title: title.into(), tiles: tiles.into_iter().collect(), columns: None }
    }

    pub(crate) fn bars(title: impl Into<String>, bars: impl IntoIterator<Item = Bar>) -> Self {
        Self::Bars { title: title.into(), bars: bars.into_iter().collect() }
    }
}

/// A row, prototype or unit.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Tile {
    /// Its picture, if the data are pictures.
    pub shades: Option<Shades>,
    /// Its name or class.
    pub label: String,
    /// A figure to go with it.
    pub detail: String,
    /// Whether it stands out.
    pub strong: bool,
    /// The class whose colour it has.
    pub class: Option<u32>,
    /// Its values in the data's units, by which a map can show it.
    #[serde(skip)]
    pub values: Option<Vec<f64>>,
}

/// What one unit gives to one of the next layer.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Link {
    /// The giver's layer.
    pub layer: usize,
    /// The giver and the taker.
    pub units: [usize; 2],
    /// Activity × weight, from −1 to 1 among the layer's links.
    pub strength: f32,
}

/// One bar. Bars are drawn in proportion to the longest, leftwards if negative.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Bar {
    /// What is measured.
    pub label: String,
    /// Its length.
    pub value: f64,
    /// The value in words.
    pub text: String,
    /// Whether it stands out.
    pub strong: bool,
}

/// One cell of a table.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Cell {
    /// What it says.
    pub text: String,
    /// How deeply it is coloured, from 0 to 1.
    pub heat: f64,
    /// What choosing it refers to, in the terms of the table's maker.
    pub pick: Option<[i32; 2]>,
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

/// Curves on shared axes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Chart {
    /// What the vertical axis shows.
    pub title: String,
    /// What the horizontal axis shows.
    pub across: String,
    /// The curves.
    pub series: Vec<Series>,
    /// A position on the horizontal axis to mark.
    pub marker: Option<f64>,
    /// A position on the vertical axis to mark, and what to call it.
    pub level: Option<(f64, String)>,
    /// A point to ring, such as the best.
    pub ringed: Option<[f64; 2]>,
    /// Whether the horizontal axis is logarithmic.
    pub logarithmic: bool,
}

impl Chart {
    pub(crate) fn new(title: &str, across: &str, series: impl IntoIterator<Item = Series>) -> Self {
        Self { title: title.into(), across: across.into(), series: series.into_iter().collect(), ..Self::default() }
    }
}

/// One curve.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Series {
    /// Its name in the legend; none if empty.
    pub name: String,
    /// Its points, in order.
    pub points: Vec<[f64; 2]>,
    /// Whether it is a bound or a reference, drawn grey and dashed.
    pub guide: bool,
    /// How the points are drawn.
    pub plot: Plot,
    /// The cluster whose colour it has.
    pub cluster: Option<i32>,
    /// How far each point's error bar reaches up and down; empty without.
    pub errors: Vec<f64>,
}

/// How a series is drawn.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Plot {
    /// Joined.
    #[default]
    Line,
    /// Each by itself.
    Scatter,
    /// As bars from 0, one unit wide.
    Bars,
}

impl Series {
    pub(crate) fn new(name: impl Into<String>, points: impl IntoIterator<Item = [f64; 2]>) -> Self {
        Self { name: name.into(), points: points.into_iter().collect(), ..Self::default() }
    }
}
