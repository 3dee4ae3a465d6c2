//! One decision, measurement by measurement.

use super::Test;
use crate::classify::Training;
use crate::distance::Points;
use crate::exhibit::{Chart, Exhibit, Series, Tile};
use crate::words::{counted, quoted, rounded, some_of};

/// Classes that drop out early are not drawn.
const MOST_CURVES: usize = 6;
/// The shade of a pixel that has not been looked at.
const COVERED: u8 = 70;

pub fn exhibits(test: &Test, query: &Points, training: &Training) -> Vec<Exhibit> {
    let mut rounds: Vec<Vec<(usize, f32)>> = Vec::new();
    let (winner, seen) = test.decide(query, 0, |in_play| rounds.push(in_play.to_vec()));
    let (winner, seen, names) = (winner as usize, seen as usize, &training.names);
    let column = |step: usize| training.space.scaler.columns[test.order[step]];
    let picture = training.shades(query.values(0));
    let tile = |step: usize| {
        let remains = |class: usize| {
            rounds.get(step + 1).map_or(class == winner, |next| next.iter().any(|(other, _)| *other == class))
        };
        let dropped: Vec<&str> = rounds[step]
            .iter()
            .filter(|(class, _)| !remains(*class))
            .map(|(class, _)| names[*class].as_str())
            .collect();
        let uncovered =
            |full: &Vec<u8>| {
                (0..64)
                    .map(|cell| {
                        if (0..=step).any(|step| column(step) == cell) {
                            full[cell].max(1) / 128 * 255
                        } else {
                            COVERED
                        }
                    })
                    .collect()
            };
        let label =
            if picture.is_some() { (step + 1).to_string() } else { training.space.data.features[column(step)].clone() };
        let detail = if dropped.is_empty() {
            String::new()
        } else if picture.is_some() {
            format!("−{}", dropped.join(" −"))
        } else {
            format!("out: {}", some_of(dropped.iter().copied()))
        };
        Tile { shades: picture.as_ref().map(uncovered), label, detail, strong: !dropped.is_empty() }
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
        curves.sort_by_key(|curve| std::cmp::Reverse((curve.points.len(), curve.name == names[winner])));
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
    let steps = Exhibit::tiles(
        if picture.is_some() {
            "Pixels uncovered one at a time, and the classes that drop out"
        } else {
            "Features in the order measured"
        },
        (0..seen.min(64)).map(tile),
    );
    vec![Exhibit::text(verdict), steps, Exhibit::Chart(Chart::new(&title, "Measurements", curves))]
}
