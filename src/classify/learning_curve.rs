//! How many examples each reader needs.

use super::{READERS, TrainTestSplit};
use crate::data::{Classes, Dataset};
use crate::error::{Result, refuse};
use crate::exhibit::{Cell, Chart, Exhibit, Series};
use crate::random::Random;
use crate::settings::Options;
use crate::words::counted;
use std::rc::Rc;

const SIZES: [usize; 8] = [1, 2, 3, 4, 6, 10, 20, 50];
const MOST_TESTED: usize = 400;

/// Every reader's accuracy with the `shared` options, against the examples of each class that it gets. They are picked at
/// random from `data`, and it is tested on others of `data`.
pub async fn learning_curves(data: &Dataset, shared: &Options) -> Result<Vec<Exhibit>> {
    let mut by_class = data.classes.as_ref().map_or(Vec::new(), Classes::rows_by_class);
    by_class.retain(|rows| rows.len() > 1);
    if by_class.len() < 2 {
        refuse!("This needs two classes with two examples each: one to learn from, and one to be tested on.");
    }
    let fewest = by_class.iter().map(Vec::len).min().unwrap_or(0);
    let sizes = Vec::from_iter(SIZES.into_iter().filter(|&size| size < fewest));
    let (picks, mut random) = (if data.rows() < MOST_TESTED { 12 } else { 2 }, Random::new(1));
    let mut accuracies = vec![vec![0.0; sizes.len()]; READERS.len()];
    let mut last_tested = 0;
    for _ in 0..picks {
        by_class.iter_mut().for_each(|rows| random.shuffle(rows));
        for (index, &size) in sizes.iter().enumerate() {
            let tested = MOST_TESTED.div_ceil(by_class.len());
            let training = Vec::from_iter(by_class.iter().flat_map(|rows| &rows[..size]).copied());
            let test = Vec::from_iter(by_class.iter().flat_map(|rows| rows[size..].iter().rev().take(tested)).copied());
            last_tested = test.len();
            let split =
                TrainTestSplit { training: Rc::new(data.select_rows(&training)), test: data.select_rows(&test) };
            for (reader, accuracies) in READERS.iter().zip(&mut accuracies) {
                let options = shared.clone().with("method", reader.about.name);
                accuracies[index] += 100.0 * split.trial(&options).await?.1 / f64::from(picks);
            }
        }
    }
    let readers = || READERS.iter().map(|reader| reader.about.label).zip(&accuracies);
    let curves = readers()
        .map(|(label, own)| Series::new(label, sizes.iter().zip(own).map(|(&size, &right)| [size as f64, right])));
    let header = [Cell::default()].into_iter().chain(sizes.iter().map(|size| size.to_string().into())).collect();
    let line = |(label, own): (&str, &Vec<f64>)| {
        let cells =
            own.iter().map(|right| Cell { text: format!("{right:.0}"), heat: (right / 100.0).powi(3), pick: None });
        [label.into()].into_iter().chain(cells).collect()
    };
    let method = format!(
        "Each reader, with its default settings, learns from a few random examples of each of {}, and is tested on others. This is the mean of {picks} such picks. The smallest class has {fewest} rows, and each pick of the last size is tested on {}, so small ups and downs are chance. Equal curves hide each other; the table has them all.",
        counted(by_class.len(), "class"),
        counted(last_tested, "row")
    );
    Ok(vec![
        Exhibit::Chart(Chart { logarithmic: true, ..Chart::new("Read right, %", "Examples of each class", curves) }),
        Exhibit::Table {
            title: "Read right, %, by the examples of each class".into(),
            rows: [header].into_iter().chain(readers().map(line)).collect(),
        },
        Exhibit::text(method),
    ])
}
