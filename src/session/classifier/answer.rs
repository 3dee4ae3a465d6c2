//! What a reader makes of one query.

use super::{ClassifierSession, TrainedModel, regions};
use crate::classify::{Influence, ranked};
use crate::data::Dataset;
use crate::error::{Result, refuse};
use crate::exhibit::{Bar, Exhibit, Tile, shades};
use crate::figure::Callout;
use crate::glyph::FULL_INK;
use crate::session::Bytes;
use crate::session::cluster::ClusterSession;
use crate::settings::Options;
use crate::words::{rounded, spelt};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Each feature takes one more reading.
const MOST_FEATURES_TRIED: usize = 100;
const MOST_BARS: usize = 8;

/// Something to be read.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
#[expect(missing_docs, reason = "the fields say what they are")]
pub enum Query {
    /// The 8×8 counts of each character in a drawing. The last is explained.
    Counts { counts: Vec<Vec<u8>> },
    /// One of the held-out rows, counted round and round.
    HeldOut { row: usize },
    /// A position in the picture of the regions.
    Place {
        #[serde(rename = "place")]
        position: [f32; 2],
    },
}

/// A reader's answer.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Answer {
    /// The class read, or those of several characters.
    pub label: String,
    /// What was read, with its true class if that is known.
    pub subject: Tile,
}

/// Why a reader answers as it does.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Explanation {
    /// The answer.
    pub answer: Answer,
    /// The reason.
    pub reason: Vec<Exhibit>,
    /// Which of those exhibits the reader's map can show.
    pub mapped: Option<usize>,
    /// Where the query lies in that map.
    pub position: Option<[f32; 3]>,
    /// The [`Callout`]s that show that exhibit there.
    pub callouts: Bytes,
    /// For a picture, how much each cell matters.
    pub influences: Vec<Influence>,
}

impl ClassifierSession {
    pub(super) async fn trained_for(&self, options: &Options, is_drawing: bool) -> Result<Rc<TrainedModel>> {
        self.trained_on(if is_drawing { &self.for_drawings } else { &self.tested }, options).await
    }

    /// The reader for `query`, the query's rows, and the last of them as a tile.
    async fn rows_of(&self, options: &Options, query: &Query) -> Result<(Rc<TrainedModel>, Dataset, Tile)> {
        let trained = self.trained_for(options, matches!(query, Query::Counts { .. })).await?;
        let (training, test) = (&trained.model.training, &self.split.test);
        let (values, subject) = match query {
            Query::HeldOut { .. } if test.rows() == 0 => refuse!("Draw a symbol, and it is read."),
            Query::HeldOut { row } => {
                (test.row(row % test.rows()).to_vec(), self.tile(&trained, test, row % test.rows()))
            }
            Query::Counts { counts } => {
                let Some(last) = counts.last() else { refuse!("Nothing is drawn.") };
                let ink = training.full_ink.unwrap_or(FULL_INK) / FULL_INK;
                let subject = Tile { shades: Some(shades(last.iter().copied(), FULL_INK)), ..Tile::default() };
                (counts.concat().into_iter().map(|count| f64::from(count) * ink).collect(), subject)
            }
            Query::Place { position } => {
                let row = regions::row_at(&training.space, *position);
                let shown =
                    Vec::from_iter(training.space.scaler.columns.iter().take(2).map(|&column| rounded(row[column])));
                (row, Tile { detail: format!("The point ({})", shown.join(", ")), ..Tile::default() })
            }
        };
        let rows = Dataset::new(values, test.columns())?;
        Ok((trained, rows, subject))
    }

    /// What a reader reads `query` as.
    pub async fn read(&self, options: &Options, query: &Query) -> Result<Answer> {
        let (trained, rows, subject) = self.rows_of(options, query).await?;
        let classes = trained.model.predict(&rows).await?.classes;
        let names = Vec::from_iter(classes.iter().map(|&class| trained.model.names()[class as usize].clone()));
        Ok(Answer { label: spelt(&names), subject })
    }

    /// Why it does so. The `clusters` of the same data may have a map of them.
    pub async fn explain(&self, options: &Options, query: &Query, clusters: &ClusterSession) -> Result<Explanation> {
        let (trained, rows, subject) = self.rows_of(options, query).await?;
        let (model, row) = (&trained.model, rows.row(rows.rows() - 1));
        let (label, mut reason) = model.explain(row.to_vec()).await?;
        let mapped = reason.iter().enumerate().find_map(|(index, exhibit)| match exhibit {
            Exhibit::Tiles { tiles, .. } if tiles.first()?.values.is_some() => Some((index, tiles)),
            _ => None,
        });
        let (mut position, mut callouts) = (None, Vec::new());
        if mapped.is_some() || regions::has_regions(model) {
            let mapping = trained.mapping(clusters).await?;
            let callout = |tile: &Tile| {
                Some(Callout {
                    position: mapping.position(tile.values.as_ref()?),
                    class: tile.class? as i32,
                    shades: tile.shades.clone(),
                    lines: [tile.label.clone(), tile.detail.clone()],
                    strong: tile.strong,
                })
            };
            position = Some(mapping.position(row));
            callouts.extend(mapped.iter().flat_map(|(_, tiles)| *tiles).filter_map(callout));
        }
        let mapped = mapped.map(|(index, _)| index);
        let mut influences = if row.len() <= MOST_FEATURES_TRIED { model.influences(row).await? } else { Vec::new() };
        if model.training.full_ink.is_none() {
            reason.extend(feature_bars(&std::mem::take(&mut influences), &model.training.space.data.features));
        }
        let answer = Answer { label: label.into(), subject };
        Ok(Explanation { answer, reason, mapped, position, callouts: Bytes::packed(&callouts), influences })
    }
}

fn feature_bars(influences: &[Influence], features: &[String]) -> Option<Exhibit> {
    let bar = |column: usize| {
        let Influence { effect, decides, .. } = influences[column];
        let text = if decides {
            "decides"
        } else if effect > 0.0 {
            "for"
        } else {
            "against"
        };
        Bar { label: features[column].clone(), value: effect.into(), text: text.into(), strong: decides }
    };
    let mut order = ranked(&Vec::from_iter(influences.iter().map(|influence| influence.effect.abs())));
    order.retain(|&column| influences[column].effect != 0.0);
    let title = "What each feature does for the answer, found by setting it to its mean";
    (!order.is_empty()).then(|| Exhibit::bars(title, order.into_iter().take(MOST_BARS).map(bar)))
}
