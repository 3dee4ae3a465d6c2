//! How two clusterings of the same rows agree.

use crate::exhibit::{Cell, Exhibit};
use crate::score::Contingency;
use crate::words::{counted, grouped, hundredths};
use rustc_hash::FxHashSet;

const MOST_IN_TABLE: usize = 30;

/// Two clusterings, set against each other.
pub struct Agreement {
    /// Their ARI in a sentence, and their cross-table.
    pub exhibits: Vec<Exhibit>,
    /// For each row, whether its two clusters are not each other's match.
    pub differs: Vec<bool>,
}

/// Sets the `first` labels against the `second`.
pub fn agreement(first: &[i32], second: &[i32]) -> Agreement {
    let table = Contingency::between(first, second);
    let matching = table.matching();
    let pairs = FxHashSet::from_iter(matching.iter().copied());
    let differs = Vec::from_iter(
        first.iter().zip(second).map(|(&own, other)| !pairs.contains(&(own.max(-1), (other + 1) as usize))),
    );
    let (ari, count) = (hundredths(table.scores().ari), differs.iter().filter(|&&differs| differs).count());
    let sentence = match count {
        0 => "The two runs give the same clusters: their ARI is 1.".into(),
        _ => format!(
            "The ARI between the two runs is {ari}. With their clusters paired off, they differ on {} of the {}.",
            grouped(count),
            counted(differs.len(), "row")
        ),
    };
    // Each cluster's match comes in its turn, which puts the agreement on the diagonal.
    let labels = Vec::from_iter(table.clusters.keys().copied().take(MOST_IN_TABLE));
    let matched = labels.iter().filter_map(|label| Some(matching.iter().find(|(own, _)| own == label)?.1));
    let is_spare = |class: &usize| table.class_sizes[*class] > 0 && matching.iter().all(|(_, own)| own != class);
    let classes = Vec::from_iter(matched.chain((0..table.class_sizes.len()).filter(is_spare)).take(MOST_IN_TABLE));
    let heading = |label: i32| Cell::from(if label < 0 { "none".into() } else { (label + 1).to_string() });
    let cell = |label: i32, class: usize| match table.clusters[&label].iter().find(|(own, _)| *own == class) {
        Some((_, rows)) => {
            Cell { heat: if pairs.contains(&(label, class)) { 0.6 } else { 0.0 }, ..grouped(*rows).into() }
        }
        None => Cell::default(),
    };
    let header = [Cell::default()].into_iter().chain(classes.iter().map(|&class| heading(class as i32 - 1))).collect();
    let line =
        |&label: &i32| [heading(label)].into_iter().chain(classes.iter().map(|&class| cell(label, class))).collect();
    let is_cut = table.clusters.len().max(table.class_sizes.len() - 1) > MOST_IN_TABLE;
    let title = format!(
        "Cross-table: the first run's clusters down, the second's across{}",
        if is_cut { ". Only the first are shown" } else { "" }
    );
    let rows = [header].into_iter().chain(labels.iter().map(line)).collect();
    Agreement { exhibits: vec![Exhibit::text(sentence), Exhibit::Table { title, rows }], differs }
}
