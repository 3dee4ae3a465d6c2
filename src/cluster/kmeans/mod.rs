//! k-means (Lloyd 1982), with medians under Manhattan distance and unit centres under cosine.

mod algorithm;
mod annotations;
mod bisection;
mod lloyd;
mod seeding;
mod sklearn;
mod story;
mod tally;

pub(super) use annotations::spokes;
pub use bisection::Bisection;
pub use lloyd::Lloyd;
pub use seeding::{plus_plus, random_rows};
pub(super) use sklearn::SharedStart;

use super::{Entry, Handle, K, Setup, Started};
use crate::settings::{About, Setting};
use algorithm::{Event, KMeans, Past, seeded};

const INIT: Setting = Setting::choice("init", "Start from", &[("plus-plus", "k-means++"), ("random", "Random rows")])
    .or_rows()
    .help("Where the centres begin. A poor start can end in a poor result.")
    .main();
const RESTARTS: Setting = Setting::count("restarts", "Starts", 1, 100)
    .default(1.0)
    .help("Runs this many times and keeps the run with the least error.")
    .advanced();
const MAX_ROUNDS: Setting = Setting::count("maxRounds", "Most rounds", 1, 10_000)
    .default(Lloyd::MOST_ROUNDS as f64)
    .help("Stops after moving the centres this many times, even if rows still change cluster.")
    .advanced();

const ABOUT: About = About {
    name: "kmeans",
    label: "k-means",
    summary: "Gives each row to its nearest centre, moves each centre to the middle of its rows, and repeats.",
    settings: &[K, INIT, RESTARTS, MAX_ROUNDS],
};

pub(super) const ENTRY: Entry =
    Entry { handle: Handle::Centres, ..Entry::new(ABOUT, super::SSE, |setup| Box::pin(start(setup))) };

async fn start(Setup { points, settings, mut random, .. }: Setup) -> Started {
    let given = settings.rows(&INIT, points.len())?;
    let k = given.as_ref().map_or(settings.count(&K), Vec::len);
    if settings.given(&K).is_some() && settings.count(&K) != k {
        return Err(K.refusal(settings.count(&K), format!("{k}, the number of rows in init")));
    }
    let spread_out = settings.choice(&INIT) == "plus-plus" && given.is_none();
    let starts = if given.is_some() { 1 } else { settings.count(&RESTARTS) };
    let lloyd = match given {
        Some(rows) => Lloyd::new(points.clone(), points.select(rows)),
        None => seeded(points, k, spread_out, &mut random).await,
    };
    let max_rounds = settings.count(&MAX_ROUNDS);
    Ok(Box::new(KMeans {
        lloyd,
        last: Event::Seeded,
        rounds: 0,
        start: 1,
        best: None,
        k,
        spread_out,
        starts,
        max_rounds,
        random,
        past: Past::default(),
    }))
}
