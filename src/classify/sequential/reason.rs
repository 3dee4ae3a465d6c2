//! One decision, measurement by measurement.

use super::Test;
use crate::classify::Training;
use crate::distance::Points;
use crate::exhibit::{Chart, Exhibit, Series, Tile};
use crate::order::Order;
use crate::words::{counted, quoted, rounded, some_of};

/// Classes that drop out early are not drawn.
const MOST_CURVES: usize = 6;

pub fn exhibits(test: &Test, query: &Points, training: &Training) -> Vec<Exhibit> {
    let mut rounds: Vec<Vec<(usize, f32)>> = Vec::new();
    let (winner, seen) = test.decide(query, 0, |in_play| rounds.push(in_play.to_vec()));
    let (winner, seen, names) = (winner as usize, seen as usize, &training.names);
    let column = |step: usize| training.space.scaler.columns[test.order[step]];
    let left_after =
        |step: usize| rounds.get(step + 1).map_or(vec![winner], |next| next.iter().map(|(class, _)| *class).collect());
    let tile = |step: usize| {
        let (left, in_play) = (left_after(step), rounds[step].iter().map(|(class, _)| class));
        let dropped: Vec<&str> = in_play.filter(|class| !left.contains(class)).map(|&class| &*names[class]).collect();
        Tile {
            label: training.space.data.features[column(step)].clone(),
            strong: !dropped.is_empty(),
            detail: if dropped.is_empty() { String::new() } else { format!("out: {}", some_of(dropped)) },
            ..Tile::default()
        }
    };

    // Two classes are drawn as Wald drew them: one log ratio between two bounds.
    let factor = if names.len() == 2 { 2.0 } else { 1.0 };
    let curve = |class: usize| {
        let scores = rounds
            .iter()
            .filter_map(|round| round.iter().find(|(own, _)| *own == class))
            .map(|(_, score)| factor * f64::from(*score));
        Series::new(
            &names[class],
            [0.0].into_iter().chain(scores).zip(0..).map(|(score, step)| [f64::from(step), score]),
        )
    };
    let guide = |sign: f64| {
        let shares = [1.0].iter().chain(&test.shrinking).take((seen + 2).max(6));
        Series {
            guide: true,
            ..Series::new(
                "",
                shares.zip(0..).map(|(share, step)| [f64::from(step), sign * factor * f64::from(test.bound * share)]),
            )
        }
    };
    let mut curves: Vec<Series> = (0..names.len()).map(curve).collect();
    let title = if names.len() == 2 {
        curves = vec![Series { name: String::new(), ..curves.swap_remove(0) }, guide(1.0)];
        format!("Log ratio of {} to {}, and its bounds", quoted(&names[0]), quoted(&names[1]))
    } else {
        curves.order_by_key(|curve| std::cmp::Reverse((curve.points.len(), curve.name == names[winner])));
        curves.truncate(MOST_CURVES);
        "Evidence for the last classes in play, and the bound".into()
    };
    curves.push(guide(-1.0));
    let verdict = format!(
        "{} was left after {} of {}, with the bound c = {}.",
        quoted(&names[winner]),
        seen,
        counted(test.order.len(), "measurement"),
        rounded(test.bound.into())
    );
    let steps = match training.shades(query.values(0)) {
        Some(picture) => Exhibit::Uncovering {
            title: "Pixels uncovered one at a time, and the classes that drop out".into(),
            picture,
            names: names.clone(),
            steps: (0..seen).map(|step| (column(step), left_after(step))).collect(),
        },
        None => Exhibit::tiles("Features in the order measured", (0..seen.min(64)).map(tile)),
    };
    vec![Exhibit::text(verdict), steps, Exhibit::Chart(Chart::new(&title, "Measurements", curves))]
}
