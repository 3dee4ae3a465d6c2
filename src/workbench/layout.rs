//! Where rows and prototypes lie in the picture.

use crate::cluster::Space;
use crate::error::Result;
use crate::map::{Pca, Tsne};
use crate::pace::{announce, in_slices};
use crate::words::percent;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// What the map shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Axes {
    /// Whichever suits the number of features.
    Auto,
    /// Two columns in their own units.
    Columns {
        /// The column drawn across.
        x: usize,
        /// The column drawn upwards.
        y: usize,
    },
    /// The first two principal axes.
    Pca,
    /// Three features, or else the first three principal axes, to be turned.
    Solid,
    /// The t-SNE map.
    Map,
}

impl Axes {
    /// Never `Auto`, and never a column that is not there.
    pub(super) fn resolved(self, space: &Space) -> Self {
        match (self, &space.scaler.columns[..]) {
            (Self::Columns { x, y }, _) if x.max(y) < space.data.columns() => self,
            (Self::Pca | Self::Solid | Self::Map, _) => self,
            _ if space.map.is_some() => Self::Map,
            (_, &[x]) => Self::Columns { x, y: x },
            (_, &[x, y]) => Self::Columns { x, y },
            (_, [_, _, _]) => Self::Solid,
            _ => Self::Pca,
        }
    }
}

/// The part of a picture that stays the same from step to step.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    /// Tells layouts apart, so that the same one need not be sent twice.
    pub id: u32,
    /// Each row's place.
    #[serde(with = "super::bulk")]
    pub places: Vec<[f32; 3]>,
    /// Each row's class; empty without classes.
    #[serde(with = "super::bulk")]
    pub classes: Vec<u32>,
    /// Each row's name, if there are few enough to write out.
    pub names: Vec<String>,
    /// Each row's own colour, if the rows are a picture's pixels.
    pub colours: Vec<[u8; 3]>,
    /// The lowest and highest corner of the rows that were there from the start.
    pub extent: [[f32; 3]; 2],
    /// No axis titles, two, or three if the picture can be turned.
    pub titles: Vec<String>,
    /// What to add to a place to get the value on its axis; none if the axes have no units.
    pub origin: Option<[f64; 2]>,
    /// Whether a step across is as long as a step up.
    pub same_scale: bool,
}

impl Layout {
    pub(super) fn new(places: Vec<[f32; 3]>, first_rows: usize, space: &Space) -> Self {
        let corner = |pick: fn(f32, f32) -> f32, empty: f32| {
            [0, 1, 2].map(|axis| places[..first_rows].iter().map(|place| place[axis]).reduce(pick).unwrap_or(empty))
        };
        let classes = space.data.classes.as_ref().map_or(Vec::new(), |classes| classes.of_row.clone());
        let words = places.iter().flatten().map(|value| value.to_bits()).chain(classes.iter().copied());
        let id = words.fold(1, |hash: u32, word| (hash.rotate_left(5) ^ word).wrapping_mul(0x9E37_79B9));
        let names = space.data.names.clone().filter(|names| names.len() <= 30).unwrap_or_default();
        let pixels = (0..space.data.rows()).filter(|_| space.data.picture_width.is_some());
        let colours = pixels.map(|row| colour(space.data.row(row))).collect();
        Self {
            id,
            colours,
            names,
            extent: [corner(f32::min, -5.0), corner(f32::max, 5.0)],
            places,
            classes,
            same_scale: true,
            ..Self::default()
        }
    }
}

pub(crate) enum Projection {
    Columns([usize; 2]),
    ThreeFeatures,
    Map(Rc<Tsne>),
    Pca { pca: Pca, shown: usize },
}

impl Projection {
    pub async fn fit(axes: Axes, space: &Space) -> Result<Self> {
        announce("Drawing the map");
        Ok(match axes {
            Axes::Columns { x, y } => Self::Columns([x, y]),
            Axes::Solid if space.scaler.columns.len() == 3 => Self::ThreeFeatures,
            _ => Self::Pca { pca: Pca::fit(&space.features).await, shown: if axes == Axes::Solid { 3 } else { 2 } },
        })
    }

    /// Places every row of `space`, of which the first `first_rows` decide what is in view.
    pub async fn layout(&self, space: &Space, first_rows: usize) -> Result<Layout> {
        let mut places = Vec::with_capacity(space.data.rows());
        let place = |row: usize| match self {
            Self::Map(map) if row < map.places.len() => flat(map.places.values(row)),
            _ => self.place(space, space.data.row(row), space.features.values(row)),
        };
        in_slices(space.data.rows(), 8 * space.features.columns() + 64, |rows| places.extend(rows.map(place))).await;
        let layout = Layout::new(places, first_rows, space);
        let name = |&column: &usize| space.data.features[column].clone();
        let mut layout = match self {
            Self::Columns(columns) => Layout {
                titles: columns.iter().map(name).collect(),
                origin: Some(columns.map(|column| space.scaler.means[column])),
                same_scale: space.data.one_unit,
                ..layout
            },
            Self::ThreeFeatures => Layout { titles: space.scaler.columns.iter().map(name).collect(), ..layout },
            Self::Map(_) => layout,
            Self::Pca { pca, shown } => {
                let share = |axis: usize| percent(pca.shares.get(axis).copied().unwrap_or(0.0).into());
                let title = |axis| format!("Principal axis {} ({} of the variance)", axis + 1, share(axis));
                Layout { titles: (0..*shown).map(title).collect(), ..layout }
            }
        };
        layout.id = layout
            .titles
            .iter()
            .flat_map(|title| title.bytes())
            .fold(layout.id, |id, byte| id.wrapping_mul(31) ^ u32::from(byte));
        Ok(layout)
    }

    /// Places something that is `row` in the data's units and `scaled` among the features.
    pub fn place(&self, space: &Space, row: &[f64], scaled: &[f32]) -> [f32; 3] {
        match self {
            Self::Columns(columns) => {
                let [x, y] = columns.map(|column| {
                    if row[column].is_nan() { 0.0 } else { (row[column] - space.scaler.means[column]) as f32 }
                });
                [x, y, 0.0]
            }
            Self::ThreeFeatures => [scaled[0], scaled[1], scaled[2]],
            Self::Pca { pca, .. } => pca.place(scaled),
            Self::Map(map) => flat(&map.place(scaled)),
        }
    }

    /// How far a length among the points reaches across and up, where that can be shown.
    pub fn reach(&self, space: &Space, length: f32) -> Option<[f32; 2]> {
        if matches!(self, Self::Map(_)) != space.map.is_some() {
            return None;
        }
        let Self::Columns(columns) = self else { return Some([length; 2]) };
        let [across, up] = columns.map(|column| space.scaler.along_column(column, length.into()));
        Some([across? as f32, up? as f32])
    }

    /// Slides `row`, in the data's units, until it lies at `place`. A t-SNE map has no way back, so there it is left alone.
    pub fn slide(&self, space: &Space, mut row: Vec<f64>, place: [f32; 2]) -> Vec<f64> {
        let mut scaled = space.scaler.apply(&row);
        match self {
            Self::Columns(columns) => {
                (0..2)
                    .rev()
                    .for_each(|axis| row[columns[axis]] = f64::from(place[axis]) + space.scaler.means[columns[axis]]);
                return row;
            }
            Self::Map(_) => return row,
            Self::ThreeFeatures => scaled[..2].copy_from_slice(&place),
            Self::Pca { pca, .. } => pca.slide(&mut scaled, place),
        }
        space.scaler.restore(&scaled)
    }
}

pub fn flat(place: &[f32]) -> [f32; 3] {
    [place[0], place[1], 0.0]
}

/// A row of red, green and blue as a colour.
pub fn colour(row: &[f64]) -> [u8; 3] {
    [0, 1, 2].map(|channel| row[channel].round() as u8)
}
