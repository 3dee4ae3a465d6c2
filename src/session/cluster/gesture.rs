//! From what the pointer did in the picture to what it means in the data.

use super::{Action, Axes, Frame};
use crate::error::{Result, refuse};
use serde::Deserialize;

/// Something done at positions in the picture.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
#[expect(missing_docs, reason = "the fields say what they are")]
pub enum Gesture {
    /// Paints new rows.
    Paint { positions: Vec<[f32; 2]> },
    /// Moves a prototype, or adds one.
    Place { prototype: Option<usize>, position: [f32; 2] },
    /// Takes the cluster of a row along to a position.
    Move { row: usize, from: [f32; 2], to: [f32; 2] },
    /// Multiplies a sphere's radius.
    Stretch { prototype: usize, factor: f32 },
}

impl Frame {
    /// What `gesture` does to the run. Features that the picture does not show are taken from the
    /// prototype that was moved, or else from the nearest row.
    pub async fn action(&self, gesture: &Gesture) -> Result<Action> {
        let space = &self.space;
        let row_near = |position: [f32; 2]| match space.data.rows() {
            0 => space.scaler.means.clone(),
            _ => {
                let row = space.data.row(self.row_nearest(&position, |row| &self.layout.positions[row]));
                row.iter()
                    .zip(&space.scaler.means)
                    .map(|(&value, &mean)| if value.is_nan() { mean } else { value })
                    .collect()
            }
        };
        Ok(match *gesture {
            Gesture::Paint { ref positions } => {
                let rows = positions.iter().flat_map(|&position| {
                    self.projection.slide(space, row_near(position), position).into_iter().enumerate()
                });
                Action::Rows {
                    values: rows.map(|(column, value)| shortened(value, space.scaler.deviations[column])).collect(),
                }
            }
            Gesture::Place { prototype, position } if space.map.is_some() => {
                if self.axes != Axes::Map {
                    refuse!("This run is on the t-SNE map, so centres can be placed only there. Choose it under Axes.");
                }
                Action::Place { prototype, at: position.map(|along| shortened(along.into(), 10.0)).to_vec() }
            }
            Gesture::Place { prototype, position } => {
                // Among a few named rows, a centre gets numbers that can be worked with by hand.
                let coarseness = if crate::cluster::Cast(space).is_named() { 10.0 } else { 1.0 };
                let moved =
                    prototype.and_then(|index| self.scene.prototypes.get(index)).filter(|_| self.axes != Axes::Map);
                let row = self.projection.slide(
                    space,
                    moved.map_or_else(|| row_near(position), |moved| space.outwards(&moved.at)),
                    position,
                );
                Action::Place {
                    prototype,
                    at: row
                        .iter()
                        .zip(&space.scaler.deviations)
                        .map(|(&value, &spread)| shortened(value, coarseness * spread))
                        .collect(),
                }
            }
            Gesture::Move { row, from, to } => {
                let rows = (0..self.scene.labels.len())
                    .filter(|&other| self.scene.labels.get(row) == Some(&self.scene.labels[other]));
                let [from, to] = [from, to].map(|position| match space.map {
                    Some(_) => position.map(f64::from).to_vec(),
                    None => self.projection.slide(space, space.scaler.means.clone(), position),
                });
                let spreads = if space.map.is_some() { &[10.0; 2][..] } else { &space.scaler.deviations };
                let by = to.iter().zip(from).zip(spreads).map(|((to, from), &spread)| shortened(to - from, spread));
                Action::Move { rows: rows.collect(), by: by.collect() }
            }
            Gesture::Stretch { prototype, factor } => Action::Resize {
                prototype,
                radius: factor * self.scene.prototypes.get(prototype).and_then(|sphere| sphere.radius).unwrap_or(0.0),
            },
        })
    }
}

/// Drops the digits that no pointer can mean, which keeps links and exports short.
fn shortened(value: f64, spread: f64) -> f64 {
    let scale = 10f64.powi(2 - if spread > 0.0 { spread.log10().floor().min(2.0) as i32 } else { 0 });
    (value * scale).round() / scale
}
