//! One row's way through the network.

use super::Trained;
use crate::classify::{Training, ranked};
use crate::distance::Points;
use crate::exhibit::{Bar, Chart, Exhibit, Link, Series, Tile};
use crate::words::{counted, percent, quoted, shortened};
use ndarray::s;

const MOST_OUTPUTS: usize = 12;
const MOST_NAMED: usize = 16;
const LONGEST_NAME: usize = 15;
/// The links that are drawn into the winner, and into each unit that has one onwards.
const LINKS: [usize; 2] = [9, 3];

pub fn exhibits(trained: &Trained, query: &Points, training: &Training) -> Vec<Exhibit> {
    let inputs = &query.matrix() * trained.gain;
    let layers = [inputs.clone()].into_iter().chain(trained.network.outputs(inputs.view()));
    let mut activity: Vec<Vec<f32>> = layers.map(|layer| layer.into_iter().collect()).collect();
    let probabilities = activity.pop().expect("there is an output layer");
    let mut shown = ranked(&probabilities);
    let winner = shown[0];
    shown.truncate(MOST_OUTPUTS);
    shown.sort_unstable();
    let mut links = strongest_links(trained, &activity, winner);
    let (picture, columns) = (training.shades(query.values(0)), &training.space.scaler.columns);
    for Link { layer, units: [from, to], .. } in &mut links {
        *from = if *layer == 0 && picture.is_some() { columns[*from] } else { *from };
        *to = if *layer + 1 == activity.len() { shown.partition_point(|&class| class < winner) } else { *to };
    }
    let output = |&class: &usize| Bar {
        label: shortened(&training.names[class], LONGEST_NAME),
        value: probabilities[class].into(),
        text: percent(probabilities[class].into()),
        strong: class == winner,
    };
    let verdict = format!("The output unit of {} is the most active.", quoted(&training.names[winner]));
    let title = "The layers as they light up, and the strongest links to the answer. Blue is positive, orange negative";
    let units = activity.get(1).filter(|_| picture.is_some()).map(|first| first_units(trained, first, training));
    let name = |&column: &usize| shortened(&training.space.data.features[column], LONGEST_NAME);
    let layers = Exhibit::Layers {
        title: title.into(),
        picture,
        names: Vec::from_iter(columns.iter().filter(|_| columns.len() <= MOST_NAMED).map(name)),
        layers: activity.iter().map(|layer| relative(layer)).collect(),
        outputs: shown.iter().map(output).collect(),
        links,
    };
    let [learnt, validated] = trained.curves.clone();
    let curves = [Series::new("Training, with jitter", learnt), Series::new("Validation", validated)];
    let chart = Exhibit::Chart(Chart::new("Accuracy, %", "Epoch", curves));
    [Exhibit::text(verdict), layers].into_iter().chain(units).chain([chart]).collect()
}

/// `values` as shares of the largest.
fn relative(values: &[f32]) -> Vec<f32> {
    let largest = values.iter().fold(1e-9, |largest: f32, value| largest.max(value.abs()));
    values.iter().map(|value| value / largest).collect()
}

/// Goes back from the `winner`, along the greatest |activity × weight|.
fn strongest_links(trained: &Trained, activity: &[Vec<f32>], winner: usize) -> Vec<Link> {
    let (mut links, mut takers) = (Vec::new(), vec![winner]);
    for (layer, (weights, givers)) in trained.network.layers.iter().zip(activity).enumerate().rev() {
        let (mut units, mut gifts) = (Vec::new(), Vec::new());
        for &to in &takers {
            let given: Vec<f32> =
                givers.iter().zip(weights.column(to)).map(|(activity, weight)| activity * weight).collect();
            let strongest = ranked(&Vec::from_iter(given.iter().map(|gift| gift.abs())));
            for from in
                strongest.into_iter().take(LINKS[usize::from(takers.len() > 1)]).filter(|&from| given[from] != 0.0)
            {
                units.push([from, to]);
                gifts.push(given[from]);
            }
        }
        takers = units.iter().map(|[from, _]| *from).collect();
        takers.sort_unstable();
        takers.dedup();
        links.extend(units.into_iter().zip(relative(&gifts)).map(|(units, strength)| Link { layer, units, strength }));
    }
    links
}

/// The weights of the first hidden layer's most active units, as pictures.
fn first_units(trained: &Trained, activity: &[f32], training: &Training) -> Exhibit {
    let tile = |unit: usize| {
        let mut cells = vec![128; 64];
        let weights = relative(&trained.network.layers[0].slice(s![..-1, unit]).to_vec());
        for (&column, weight) in training.space.scaler.columns.iter().zip(weights) {
            cells[column] = (127.5 + 127.5 * weight) as u8;
        }
        let (label, detail) = (format!("#{}", unit + 1), format!("{:.2}", activity[unit]));
        Tile { shades: Some(cells), label, detail, ..Tile::default() }
    };
    let among = counted(activity.len(), "unit");
    let title =
        format!("The most active of {among} in the first layer; ink excites a unit where its picture is strong");
    Exhibit::tiles(title, ranked(activity).into_iter().take(12).map(tile))
}
