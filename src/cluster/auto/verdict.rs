//! Which candidate wins, and why.

use super::centres::{Centres, sizeable};
use super::ellipses::Ellipses;
use crate::cluster::cluster_sizes;
use crate::distance::{BlockedRows, Points};
use crate::random::Random;
use crate::score::Contingency;

/// With this many rows in each group, in up to three columns, every real valley shows.
const WELL_SAMPLED: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Winner {
    Gas,
    Centres,
    Ellipses,
}

#[derive(Clone, Copy)]
pub struct Verdict {
    /// None if there are no natural groups.
    pub winner: Option<Winner>,
    /// What follows "because", or without a winner the whole sentence.
    pub reason: &'static str,
    /// Whether the groups wind, so that a silhouette says nothing of them.
    is_bent: bool,
}

/// `gas` holds the gas's labels for the `sample`, which is drawn from this many `rows`.
pub async fn judge(
    sample: &Points,
    rows: usize,
    gas: &[i32],
    centres: Option<&Centres>,
    ellipses: Option<&Ellipses>,
    random: &mut Random,
) -> Verdict {
    let (groups, by_valleys) =
        (cluster_sizes(gas).iter().filter(|&&size| size > 0).count(), sizeable(&cluster_sizes(gas)));
    let (is_flat, are_ellipses_tried) = (sample.varying_columns().len() <= 3, ellipses.is_some());
    let (is_tested, centres) = (centres.is_some(), centres.filter(|centres| centres.is_real()));
    let is_backed = |found: &Ellipses| centres.is_some_and(|centres| 2.0 * found.silhouette > centres.silhouette);
    let ellipses = ellipses.filter(|found| found.is_real() && (!found.is_skewed || is_backed(found)));
    let model = match (ellipses, centres) {
        (Some(found), _) => Some((Winner::Ellipses, found.labels.clone())),
        // An even bar or ring cuts better than a normal cloud too. In few columns the other two would see real groups.
        _ if groups == 1 && is_flat && are_ellipses_tried => None,
        (_, Some(found)) => Some((Winner::Centres, found.best.labels().iter().map(|&label| label as i32).collect())),
        _ => None,
    };
    let is_bent = groups > 1 && misplaced_share(sample, gas) > 0.1;
    let verdict = |winner, reason| Verdict { winner, reason, is_bent: is_bent && winner == Some(Winner::Gas) };
    let Some((winner, labels)) = model else {
        return match groups {
            1 if !is_tested => verdict(None, "Too few rows differ to tell whether they have natural groups"),
            1 => {
                verdict(None, "These rows have no natural groups: no gap parts them, and no way to cut them stands out")
            }
            _ => verdict(Some(Winner::Gas), "thinly filled valleys part its groups, and the others found none"),
        };
    };
    let by_model = sizeable(&cluster_sizes(&labels));
    let agreement =
        Contingency::new(gas.iter().zip(&labels).map(|(&a, &b)| (a, b as u32)), cluster_sizes(&labels).len())
            .scores()
            .ari;
    let is_well_sampled = is_flat && rows >= WELL_SAMPLED * groups;
    let (winner, reason) = match () {
        _ if groups == 1 => (winner, "its groups stand out from chance, though no gap parts them"),
        _ if by_model == by_valleys && groups == by_valleys && agreement > 0.75 && !is_bent => {
            (winner, "it finds the same main groups as the growing gas, more simply")
        }
        _ if is_bent && by_valleys > 1 => {
            (Winner::Gas, "thinly filled valleys part its groups, whose shapes no centre can follow")
        }
        _ if by_valleys >= by_model || groups > super::centres::MOST_K => {
            (Winner::Gas, "thinly filled valleys part its groups, and the others found no more")
        }
        _ if is_well_sampled && by_valleys > 1 => {
            (Winner::Gas, "the others cut through groups where there is no valley")
        }
        _ if let (Winner::Centres, Some(found), 2..) = (winner, centres, by_valleys)
            && !found.adds_to(gas, random).await =>
        {
            (Winner::Gas, "thinly filled valleys part its groups, and cutting them further does no better than chance")
        }
        _ => (winner, "its groups stand out from chance, and the growing gas missed some"),
    };
    verdict(Some(winner), reason)
}

/// The share of rows that lie nearer to another group's mean than to their own.
fn misplaced_share(sample: &Points, labels: &[i32]) -> f64 {
    let used: Vec<i32> =
        (0..).zip(cluster_sizes(labels)).filter(|&(_, size)| size > 0).map(|(label, _)| label).collect();
    let (mut means, mut scratch) = (BlockedRows::new(sample.columns(), sample.distance()), Vec::new());
    used.iter().for_each(|&label| means.push(&sample.middle((0..labels.len()).filter(|&row| labels[row] == label))));
    let misplaced =
        (0..labels.len()).filter(|&row| used[means.nearest(sample.row(row), &mut scratch).0] != labels[row]);
    misplaced.count() as f64 / labels.len() as f64
}

/// How strong the structure is, by its silhouette.
pub fn strength(silhouette: f64, columns: usize, verdict: Verdict) -> String {
    let words = match silhouette {
        _ if verdict.is_bent => return "The structure is clear, though the groups are not round.".into(),
        0.7.. => "strong: the groups lie well apart",
        0.5.. => "clear: most rows are much nearer to their own group",
        0.35.. => "moderate: the groups touch",
        _ if verdict.winner == Some(Winner::Gas) => "moderate: the groups are apart, but wide",
        0.2.. => "weak: the groups overlap",
        _ => "faint: the groups are tendencies, and overlap widely",
    };
    let caveat = if columns > 10 && silhouette < 0.35 { "; in many columns even real groups score low" } else { "" };
    format!("The structure is {words} (silhouette {silhouette:.2}{caveat}).")
}
