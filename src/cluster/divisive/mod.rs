//! Divisive clustering: the cluster with the largest error is split in two by k-means, again and again.

mod algorithm;
mod story;

use super::kmeans::Bisection;
use super::tree::Tree;
use super::{Entry, K, Setup, Started};
use crate::settings::About;
use algorithm::{Growth, Splitting};
use std::cell::RefCell;
use std::rc::Rc;

const ABOUT: About = About {
    name: "divisive",
    label: "Hierarchical, splitting",
    summary: "Divisive: all rows start together, and the most spread-out cluster is split in two until there are k.",
    settings: &[K],
};

pub(super) const ENTRY: Entry = Entry::new(ABOUT, super::SSE, |setup| Box::pin(start(setup)));

async fn start(Setup { points, settings, random, .. }: Setup) -> Started {
    let rows = points.len();
    let error = Bisection::error_of_whole(points.clone()).await;
    let tree = Tree { order: (0..rows as u32).collect(), nodes: Vec::new() };
    let grown = Growth {
        tree,
        leaves: vec![(0..rows, error)],
        errors: vec![error],
        halves: Vec::new(),
        starts: points.select([]),
        random,
    };
    Ok(Box::new(Splitting {
        points,
        grown: Rc::new(RefCell::new(Rc::new(grown))),
        clusters: 1,
        k: settings.count(&K),
        cut: false,
    }))
}
