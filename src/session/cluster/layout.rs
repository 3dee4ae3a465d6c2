//! Where rows and prototypes lie in the picture.

use crate::cluster::Space;
use crate::exhibit::shades;
use crate::figure::Layout;
use crate::map::{self, Map, Pca};
use crate::order::Order;
use crate::pace::{announce, in_slices};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Up to this many 8×8 pictures are drawn as such.
pub const MOST_PICTURED: usize = 80;

/// The map gets the names of up to this many rows.
const MOST_NAMED: usize = 3000;
/// Only the longest arrows of a biplot are drawn.
const MOST_ARROWS: usize = 10;

/// What the map shows.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Axes {
    /// Whichever suits the number of features.
    #[default]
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
    /// Any two of them, counted from 0.
    Components {
        /// The axis drawn across.
        x: usize,
        /// The axis drawn upwards.
        y: usize,
        /// Whether the features' loadings are drawn.
        arrows: bool,
    },
    /// Three features, or else the first three principal axes, to be turned.
    Solid,
    /// The t-SNE map.
    Map,
}

impl Axes {
    const BIPLOT: Self = Self::Components { x: 0, y: 1, arrows: true };

    /// Whether these are the first two principal axes.
    pub(super) fn are_leading(self) -> bool {
        matches!(self, Self::Pca | Self::Components { x: 0, y: 1, .. } | Self::Components { x: 1, y: 0, .. })
    }

    /// Never `Auto`, and never a column that is not there.
    pub(super) fn resolved(self, space: &Space) -> Self {
        match (self, &space.scaler.columns[..]) {
            (Self::Columns { x, y }, _) if x.max(y) < space.data.columns() => self,
            (Self::Components { x, y, .. }, used) if x.max(y) < used.len().min(Pca::USUAL) => self,
            (Self::Pca | Self::Solid | Self::Map, _) => self,
            _ if space.map.is_some() => Self::Map,
            (Self::Auto, [_, _, _, ..]) if space.data.is_table() && space.data.names.is_some() => Self::BIPLOT,
            _ if space.components.is_some() => Self::Pca,
            (_, &[x]) => Self::Columns { x, y: x },
            (_, &[x, y]) => Self::Columns { x, y },
            (_, [_, _, _]) => Self::Solid,
            _ => Self::Pca,
        }
    }
}

/// A layout without axes, in which the first `rows_in_view` decide what is in view.
pub fn plain_layout(positions: Vec<[f32; 3]>, rows_in_view: usize, space: &Space) -> Layout {
    let rows = space.data.rows();
    let full_ink = (rows <= MOST_PICTURED).then(|| space.data.full_ink()).flatten();
    let pixels = (0..space.data.rows()).filter(|_| space.data.picture_width.is_some());
    Layout {
        colours: pixels.map(|row| colour(space.data.row(row))).collect(),
        names: space.data.names.as_ref().filter(|names| names.len() <= MOST_NAMED).cloned().unwrap_or_default(),
        class_names: space
            .data
            .classes
            .as_ref()
            .map_or(Vec::new(), |classes| classes.names.iter().take(1000).cloned().collect()),
        shades: full_ink.map_or(Vec::new(), |full| {
            (0..rows).map(|row| shades(space.data.row(row).iter().copied(), full)).collect()
        }),
        classes: space.data.classes.as_ref().map_or(Vec::new(), |classes| classes.of_row.clone()),
        ..Layout::of(positions, rows_in_view)
    }
}

pub enum Projection {
    /// Two columns, counted from `origin` so that single precision keeps their digits.
    Columns {
        columns: [usize; 2],
        origin: [f64; 2],
    },
    ThreeFeatures,
    Map {
        map: Rc<dyn Map>,
        axes: usize,
    },
}

impl Projection {
    /// Any but the t-SNE map. Columns are counted from `means`.
    pub async fn fit(axes: Axes, space: &Space, means: &[f64]) -> Self {
        announce("Drawing the map");
        match axes {
            Axes::Columns { x, y } => Self::Columns { columns: [x, y], origin: [means[x], means[y]] },
            Axes::Solid if space.scaler.columns.len() == 3 => Self::ThreeFeatures,
            _ => {
                let mut pca = Pca::fit(&space.features).await;
                if let Axes::Components { x, y, .. } = axes {
                    pca.shown = [x, y, usize::MAX];
                }
                Self::Map { map: Rc::new(pca), axes: 2 + usize::from(axes == Axes::Solid) }
            }
        }
    }

    /// Lays out every row of `space`. Where rows can be painted, only the first `own_rows` decide what is in view,
    /// so that the sheet lies still under the brush.
    pub async fn layout(&self, space: &Space, own_rows: usize) -> Layout {
        let rows = space.data.rows();
        if let Self::Map { map, axes } = self {
            let titles = (0..*axes).filter_map(|axis| map.title(axis)).collect();
            let has_units = map.is_linear() && *axes == 2 && space.features.unit() == 1.0 && space.data.is_table();
            let origin = has_units.then_some([0.0; 2]);
            return Layout {
                titles,
                origin,
                ..plain_layout(map::positions(&**map, &space.features).await, rows, space)
            };
        }
        let mut positions = Vec::with_capacity(rows);
        let position = |row: usize| self.position(space, space.data.row(row), space.features.values(row));
        in_slices(rows, 64, |rows| positions.extend(rows.map(position))).await;
        let names = |columns: &[usize]| columns.iter().map(|&column| space.data.features[column].clone()).collect();
        match self {
            Self::Columns { columns, origin } => Layout {
                titles: names(columns),
                origin: Some(*origin),
                same_scale: space.data.one_unit,
                ..plain_layout(positions, own_rows, space)
            },
            _ => Layout { titles: names(&space.scaler.columns), ..plain_layout(positions, rows, space) },
        }
    }

    /// The longest of the features' directions, where they have any.
    pub fn arrows(&self, space: &Space) -> Vec<(String, [f32; 2])> {
        let Self::Map { map, .. } = self else { return Vec::new() };
        let arrow =
            |(index, &column): (usize, &usize)| Some((space.data.features[column].clone(), map.direction(index)?));
        let mut arrows = Vec::from_iter(space.scaler.columns.iter().enumerate().filter_map(arrow));
        arrows.order_by(|(_, a), (_, b)| b[0].hypot(b[1]).total_cmp(&a[0].hypot(a[1])));
        arrows.truncate(MOST_ARROWS);
        arrows
    }

    /// Where something lies that is `row` in the data's units and `scaled` among the features.
    pub fn position(&self, space: &Space, row: &[f64], scaled: &[f32]) -> [f32; 3] {
        match self {
            Self::Columns { columns, origin } => {
                let value = |column: usize| if row[column].is_nan() { space.scaler.means[column] } else { row[column] };
                flat(&[0, 1].map(|axis| (value(columns[axis]) - origin[axis]) as f32))
            }
            Self::ThreeFeatures => [scaled[0], scaled[1], scaled[2]],
            Self::Map { map, .. } => map.position(scaled),
        }
    }

    /// How far a length among the points reaches across and up, where that can be shown.
    pub fn reach(&self, space: &Space, length: f32) -> Option<[f32; 2]> {
        if matches!(self, Self::Map { map, .. } if !map.is_linear()) != space.map.is_some() {
            return None;
        }
        let Self::Columns { columns, .. } = self else { return Some([length; 2]) };
        let [across, up] = columns.map(|column| space.scaler.along_column(column, length.into()));
        Some([across? as f32, up? as f32])
    }

    /// Slides `row`, in the data's units, until it lies at `target`. A map with no way back leaves it alone.
    pub fn slide(&self, space: &Space, mut row: Vec<f64>, target: [f32; 2]) -> Vec<f64> {
        let scaled = space.scaler.apply(&row);
        match self {
            Self::Columns { columns, origin } => {
                (0..2).rev().for_each(|axis| row[columns[axis]] = f64::from(target[axis]) + origin[axis]);
                row
            }
            Self::ThreeFeatures => space.scaler.restore(&[&target[..], &scaled[2..]].concat()),
            Self::Map { map, .. } => map.slide(&scaled, target).map_or(row, |slid| space.scaler.restore(&slid)),
        }
    }
}

pub fn flat(position: &[f32]) -> [f32; 3] {
    [position[0], position[1], 0.0]
}

/// A row of red, green and blue as a colour.
pub fn colour(row: &[f64]) -> [u8; 3] {
    [0, 1, 2].map(|channel| row[channel].round() as u8)
}
