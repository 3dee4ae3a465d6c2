//! A mixture of normal distributions with full covariances, fitted by expectation and maximisation
//! (Dempster, Laird and Rubin 1977). By default it starts from k-means, and it stops as scikit-learn's does.

mod algorithm;
mod batches;
mod gaussian;
mod sklearn;
mod story;

use super::kmeans::{Lloyd, random_rows};
use super::{Algorithm, Entry, Handle, K, Setup, Started};
use crate::distance::Points;
use crate::error::refuse;
use crate::pace::announce;
use crate::random::{Random, sample_rows};
use crate::settings::{About, Setting};
use algorithm::{Beginning, Mixture, Origin};
use std::rc::Rc;

const MOST_COLUMNS: usize = 256;
/// Of k × columns².
const MOST_COVARIANCES: usize = 4_000_000;

/// Several starts are compared on this many rows.
const MOST_RESTARTED: usize = 5000;

const START: Setting = Setting::choice("start", "Start from", &[("kmeans", "k-means"), ("random", "Random rows")])
    .help("On random rows, each ellipse begins as wide as all the data. A poor start can end in a poor result.")
    .main();
const RESTARTS: Setting = Setting::count("restarts", "Starts", 1, 100)
    .default(1.0)
    .help("The ellipses begin from the best of this many runs of k-means.")
    .advanced();

const ABOUT: About = About {
    name: "mixture",
    label: "Gaussian mixture",
    summary: "Like k-means, but each cluster is an ellipse with a size and a tilt, and a row may belong partly to several.",
    settings: &[K, START, RESTARTS],
};

pub(super) const ENTRY: Entry = Entry {
    handle: Handle::Centres,
    ..Entry::new(ABOUT, "Negative log-likelihood per row", |setup| Box::pin(start(setup)))
};

async fn start(Setup { points, settings, mut random, .. }: Setup) -> Started {
    let (k, columns) = (settings.count(&K), points.columns());
    let advice = "cluster the first principal components instead";
    if columns > MOST_COLUMNS {
        refuse!(
            "A mixture takes at most {MOST_COLUMNS} columns, and there are {columns}. Leave some out, or {advice}."
        );
    }
    if k.min(points.len()) > MOST_COVARIANCES / columns.pow(2) {
        refuse!(
            "A mixture keeps a matrix of columns² numbers for each cluster, so with {columns} columns it takes at most {} clusters, and k is {k}. Lower k, or {advice}.",
            MOST_COVARIANCES / columns.pow(2)
        );
    }
    announce("Fitting the mixture");
    if settings.choice(&START) == "random" {
        let mut mixture = begin(points.clone(), 1, 1, &mut random).await;
        mixture.k = k;
        let on_row = |row: usize| mixture.gaussians[0].clone().at(points.values(row));
        let gaussians = random_rows(&points, k, &mut random).into_iter().map(on_row).collect();
        mixture.begin_with(gaussians, Beginning::RandomRows);
        return Ok(Box::new(mixture));
    }
    Ok(Box::new(begin(points, k, settings.count(&RESTARTS), &mut random).await))
}

async fn begin(points: Rc<Points>, k: usize, starts: usize, random: &mut Random) -> Mixture {
    let lloyd = if starts > 1 && points.len() > MOST_RESTARTED {
        let sample = Rc::new(points.select(sample_rows(points.len(), MOST_RESTARTED)));
        Lloyd::new(points.clone(), Lloyd::best_of(&sample, k, starts, random).await.centres().clone()).settled().await
    } else {
        Lloyd::best_of(&points, k, starts, random).await
    };
    let origin = Origin { first_centres: lloyd.first_centres().clone(), ridge: gaussian::ridge(&lloyd).await, points };
    Mixture::around(Rc::new(origin), &lloyd, k).await
}

/// A settled mixture's labels, and the mean log-likelihood of the rows under their own clusters alone.
pub async fn classified(points: &Rc<Points>, k: usize, starts: usize, random: &mut Random) -> (Vec<i32>, f64) {
    let mut mixture = begin(points.clone(), k, starts, random).await;
    while !mixture.is_done() {
        mixture.step().await;
    }
    (mixture.labels, mixture.own_likelihood)
}
