//! Texts need no features to be compared by compression.

use super::compressor::{Compressor, Object};
use crate::cluster::agglomerative::by_average_linkage;
use crate::cluster::tree::Tree;
use crate::error::{Result, refuse};
use crate::exhibit::{Cell, Exhibit};
use crate::pace::{report, spend};
use crate::words::{grouped, quoted};
use serde::Deserialize;

const MOST_TEXTS: usize = 60;
/// Deflate looks back only 32 kB, so two longer texts would not see each other.
const MOST_BYTES: usize = 15_000;

/// A text, perhaps of a known class.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Text {
    /// What to call it.
    pub name: String,
    /// Its class; empty if that is to be found.
    pub class: String,
    /// What it says.
    pub body: String,
}

/// Reads each text as the class of its nearest other text, and arranges all in a tree by average linkage.
pub async fn compare_texts(texts: &[Text], use_deflate: bool) -> Result<(Vec<Exhibit>, Tree)> {
    if !(2..=MOST_TEXTS).contains(&texts.len()) {
        refuse!("There must be from 2 to {MOST_TEXTS} texts, and there are {}.", texts.len());
    }
    if let Some(empty) = texts.iter().find(|text| text.body.trim().is_empty()) {
        refuse!("{} is empty.", quoted(&empty.name));
    }
    let compressor = if use_deflate { Compressor::deflate() } else { Compressor::Ppm };
    let objects: Vec<Object> =
        texts.iter().map(|text| compressor.object(text.body.bytes().take(MOST_BYTES).collect())).collect();
    let mut distances = vec![vec![f32::INFINITY; texts.len()]; texts.len()];
    for (a, b) in (0..texts.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
        report("Compressing", b * b, texts.len().pow(2));
        distances[a][b] = compressor.compare(&objects[a], &objects[b]).distance().max(0.0);
        distances[b][a] = distances[a][b];
        spend(compressor.work(objects[a].bytes.len() + objects[b].bytes.len())).await;
    }
    let nearest = |own: usize| {
        (0..texts.len())
            .filter(|&other| other != own && !texts[other].class.is_empty())
            .min_by_key(|&other| distances[own][other].to_bits())
    };
    let mut rows = vec![["Text", "Read as", "Nearest text with a class", "NCD"].map(Cell::from).to_vec()];
    let mut exhibits = Vec::new();
    for (own, other) in (0..texts.len()).rev().filter_map(|own| Some((own, nearest(own)?))) {
        rows.push(
            [&texts[own].name, &texts[other].class, &texts[other].name, &format!("{:.3}", distances[own][other])]
                .map(Cell::from)
                .to_vec(),
        );
        if exhibits.is_empty() {
            let formula = compressor.compare(&objects[own.min(other)], &objects[own.max(other)]).formula();
            exhibits.push(Exhibit::text(format!(
                "{} reads as {}.",
                quoted(&texts[own].name),
                quoted(&texts[other].class)
            )));
            exhibits.push(Exhibit::Formula { text: formula });
        }
    }
    exhibits.push(Exhibit::Table { title: "Each text, read by the others".into(), rows });
    if texts.iter().any(|text| text.body.len() > MOST_BYTES) {
        exhibits.push(Exhibit::text(format!("Only the first {} bytes of a text are compared.", grouped(MOST_BYTES))));
    }
    Ok((exhibits, by_average_linkage(&distances).await))
}
