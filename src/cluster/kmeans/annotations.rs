//! The marks and formulas of each step.

use super::Lloyd;
use super::algorithm::{Event, KMeans};
use crate::cluster::{Algorithm, Annotations, Cast, Line, LineKind, RowStyle, Scene, Spot, Subject};
use crate::distance::{BlockedRows, Distance};
use crate::formula::{Formula, indexed, number};
use crate::pace::in_slices;
use crate::random::sample_rows;
use crate::words::percent;

const MOST_SPOKES: usize = 500;
/// With more centres than this, their trails and captions would hide the rows.
const MOST_FOLLOWED: usize = 12;

/// For k-means++: each row's cost D(x) to the nearest of the first centres.
pub struct Chances(Vec<f32>);

impl Chances {
    pub async fn of(lloyd: &Lloyd, centres: usize) -> Self {
        let (points, blocked) = (lloyd.points(), BlockedRows::of_rows(lloyd.centres(), 0..centres));
        let (mut costs, mut scratch) = (Vec::new(), Vec::new());
        let mut cost = |row| if points.is_blank(row) { 0.0 } else { blocked.nearest(points.row(row), &mut scratch).1 };
        in_slices(points.len(), blocked.work(), |rows| costs.extend(rows.map(&mut cost))).await;
        Self(costs)
    }

    pub fn of_row(&self, row: usize, cast: Cast) -> Formula {
        let (own, all) = (f64::from(self.0[row]), self.0.iter().copied().map(f64::from).sum::<f64>());
        let cost = if cast.points().distance() == Distance::Euclidean { "d²" } else { "d" };
        let (name, [above, below]) = (cast.symbol(row), [own, all].map(|costs| cast.error(costs)));
        Formula::new(format!("P({name}) = {cost}/(Σ {cost}) = {above}/{below} = {}", percent(own / all.max(1e-300))))
    }
}

/// Lines from some of the rows to their centres.
pub fn spokes(scene: &Scene) -> Vec<Line<Spot>> {
    let spoke = |row: usize| {
        Some(Line::new(LineKind::Spoke(scene.labels[row]), [Spot::Row(row), Spot::Prototype(scene.owner(row)?)]))
    };
    sample_rows(scene.labels.len(), MOST_SPOKES).into_iter().filter_map(spoke).collect()
}

pub async fn of(run: &KMeans, scene: &mut Scene, cast: Cast<'_>) -> Annotations {
    let (lloyd, mut shown) = (&run.lloyd, Annotations::default());
    let (count, rows) = (scene.prototypes.len(), scene.labels.len());
    for (index, centre) in scene.prototypes.iter_mut().enumerate().filter(|_| count <= MOST_FOLLOWED) {
        let at =
            if cast.values(&centre.at).len() <= 2 && count <= 6 { cast.coordinates(&centre.at) } else { String::new() };
        centre.caption = Some(format!("{} {at}", indexed('μ', index)).trim().into());
        let past = run.past.centres.iter().map(|centres| Spot::Point(centres.values(index).to_vec()));
        shown.lines.push(Line::new(LineKind::Trail, past.chain([Spot::Prototype(index)])));
    }
    let changed = run.changed();
    if !changed.is_empty() {
        shown.styles = vec![RowStyle::Plain; rows];
        changed.iter().for_each(|&row| shown.styles[row] = RowStyle::Ringed);
        shown.key.push((RowStyle::Ringed, "changed cluster"));
    }
    // The regions are those that the rows were last assigned by, so that they give no later step away.
    let assigned_by = match run.last {
        Event::Moved { .. } => run.past.centres.last().map(|centres| &**centres),
        Event::Assigned { .. } | Event::KeptBest { .. } => Some(lloyd.centres()),
        _ => None,
    };
    if let Some(centres) = assigned_by {
        shown.sites = (0..count).map(|index| centres.values(index).to_vec()).collect();
        shown.lines.extend(spokes(scene).into_iter().filter(|_| !run.is_done() || rows <= MOST_SPOKES));
    }
    shown.formulas = match run.last {
        Event::Picked { centres } => {
            let chances = Chances::of(lloyd, centres).await;
            let likeliest = (0..rows).max_by(|&a, &b| chances.0[a].total_cmp(&chances.0[b])).unwrap_or(0);
            shown.styles = chances.0.iter().map(|cost| RowStyle::sized(cost / chances.0[likeliest])).collect();
            shown.key.push((
                RowStyle::sized(1.0),
                "area is the chance; of a few draws, the one that lowers the error most is kept",
            ));
            scene.prototypes[centres - 1].fresh = true;
            vec![chances.of_row(likeliest, cast).so("the likeliest")]
        }
        Event::AssignedUpTo { row } => {
            let line = |centre: usize| {
                let kind = if scene.owner(row) == Some(centre) { LineKind::Measure } else { LineKind::Guide };
                let distance = cast.distance(cast.points().values(row), lloyd.centres().values(centre));
                Line::new(kind, [Spot::Row(row), Spot::Prototype(centre)]).saying(number(distance))
            };
            shown.lines.extend((0..count).filter(|&centre| count <= 6 || scene.owner(row) == Some(centre)).map(line));
            shown.tags.push((Spot::Row(row), String::new()));
            lloyd.arithmetic(Subject::Row(row), scene, cast)
        }
        Event::Assigned { .. } if !run.start_has_ended() => {
            let example = changed.first().copied().unwrap_or(0);
            shown.tags.extend((!cast.is_named()).then(|| (Spot::Row(example), cast.tag(example))));
            cast.to_nearest(example, lloyd.centres(), 'μ').into_iter().take(2).collect()
        }
        Event::Moved { .. } => {
            let shift = |index: usize| {
                assigned_by.map_or(0.0, |old| cast.distance(old.values(index), lloyd.centres().values(index)))
            };
            let farthest = (0..count).max_by(|&a, &b| shift(a).total_cmp(&shift(b))).unwrap_or(0);
            let middle = lloyd.arithmetic(Subject::Prototype(farthest), scene, cast).remove(0);
            vec![middle.so(format!("moved farthest, by {}", number(shift(farthest))))]
        }
        Event::Assigned { .. } | Event::KeptBest { .. } => Vec::new(),
        _ => (0..count.min(5))
            .map(|index| {
                Formula::new(format!("{} = {}", indexed('μ', index), cast.coordinates(lloyd.centres().values(index))))
            })
            .collect(),
    };
    if assigned_by.is_some() {
        let costs = lloyd.cluster_costs().await;
        let terms = crate::cluster::cast::abridged(costs.iter().map(|&own| cast.error(own)), " + ", "⋯");
        let error = Formula::new(format!("{} = {terms} = {}", cast.error_name(), cast.error(costs.iter().sum())));
        shown.formulas.push(error.so("cluster by cluster"));
    }
    shown
}
