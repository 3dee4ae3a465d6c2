//! The data that come with Clusterpad. `data/README.md` credits their makers.

mod generated;

use crate::data::{Classes, Dataset};
use crate::error::{Error, Result};
use crate::glyph::pixel_names;
use crate::pace::finish;
use crate::pad::Alphabet;
use crate::table::{Column, Role, Table, to_dataset};
use crate::words::{listed, quoted};
use serde::Serialize;

/// A bundled or generated data set.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Sample {
    /// The name to ask for.
    pub name: &'static str,
    /// Its name in the page.
    pub label: &'static str,
    /// What it is and what to try, in a sentence or two.
    pub hint: &'static str,
    /// A good number of clusters to start from.
    pub clusters: usize,
    #[serde(skip)]
    make: fn() -> Dataset,
}

const fn entry(
    name: &'static str,
    label: &'static str,
    clusters: usize,
    make: fn() -> Dataset,
    hint: &'static str,
) -> Sample {
    Sample { name, label, hint, clusters, make }
}

/// Every sample, in the page's order.
pub const SAMPLES: &[Sample] = &[
    entry(
        "digits",
        "Digits",
        10,
        digits,
        "Handwritten digits as 8×8 ink counts: 5,620 scanned ones by 43 writers. Draw one and see where it lands.",
    ),
    entry(
        "capitals",
        "Capitals",
        26,
        || Alphabet::Capitals.drawn(5200),
        "5,200 generated capitals as 8×8 ink counts, distorted from stroke templates. Draw one of your own.",
    ),
    entry(
        "letters",
        "Letters",
        26,
        letters,
        "16 statistics of 20,000 printed capitals. Which letters end up together?",
    ),
    entry(
        "iris",
        "Iris",
        3,
        || table(include_bytes!("../../data/iris.csv")),
        "Three species of iris. One stands apart; can any method part the other two?",
    ),
    entry(
        "wine",
        "Wine",
        3,
        || table(include_bytes!("../../data/wine.csv")),
        "Chemistry of wines from three cultivars. Switch scaling off, and proline takes over.",
    ),
    entry(
        "penguins",
        "Penguins",
        3,
        || table(include_bytes!("../../data/penguins.csv")),
        "Beaks, flippers and weights of three species. Which two features part them best?",
    ),
    entry(
        "cars",
        "Cars",
        4,
        || table(include_bytes!("../../data/cars.csv")),
        "32 named cars of 1974, with numbers and categories. Build their tree, and name the groups.",
    ),
    entry(
        "blobs",
        "Blobs",
        5,
        generated::blobs,
        "Five generated round groups, as k-means likes them. Try a k that is too small.",
    ),
    entry(
        "rings",
        "Rings",
        3,
        generated::rings,
        "Generated rings around a core. k-means slices them like a cake; a gas follows them.",
    ),
    entry("moons", "Moons", 2, generated::moons, "Two generated crescents. No straight border parts them."),
    entry(
        "spirals",
        "Spirals",
        3,
        generated::spirals,
        "Three generated arms. Neighbours belong together, but far ends do too.",
    ),
    entry(
        "stretched",
        "Slanted",
        3,
        generated::stretched,
        "Three generated blobs, stretched. k-means cuts across them; a mixture does not.",
    ),
    entry(
        "densities",
        "Uneven",
        3,
        generated::densities,
        "Two dense generated blobs and a sparse one. No single ε suits all three.",
    ),
    entry(
        "noisy",
        "Noisy",
        3,
        generated::noisy,
        "Three generated blobs in uniform noise. Which methods leave the noise out?",
    ),
    entry(
        "uniform",
        "Uniform",
        3,
        generated::uniform,
        "Generated noise, with no groups at all. Which methods find some anyway?",
    ),
    entry(
        "cubes",
        "Cubes",
        10,
        generated::cubes,
        "Ten generated cubes in 3-D, as in the gas paper. Drag the map to turn it.",
    ),
    entry(
        "ten",
        "By hand",
        3,
        generated::ten_points,
        "Ten points, few enough to work by hand. Predict each step before you take it.",
    ),
    entry(
        "towns",
        "Towns",
        4,
        generated::towns,
        "Generated towns: many small, a few huge. Try dynamic spheres, and edit the bounds.",
    ),
    entry(
        "sunset",
        "Picture",
        8,
        generated::sunset,
        "A generated picture, with each pixel a row of red, green and blue. How few colours will do?",
    ),
    entry(
        "blank",
        "Paint",
        3,
        || generated::plain(Vec::new(), 2),
        "An empty sheet. Paint your own points, and keep painting while a method runs.",
    ),
];

/// The sample called `name`.
pub fn sample(name: &str) -> Result<Dataset> {
    let found = SAMPLES.iter().find(|sample| sample.name == name);
    found.map(|sample| (sample.make)()).ok_or_else(|| Error::Setting {
        name: "The sample".into(),
        value: quoted(name),
        accepted: listed(SAMPLES.iter().map(|sample| quoted(sample.name)), "or"),
    })
}

/// Rows of one byte per feature, each followed by its class's index in `alphabet`.
fn from_bytes(bytes: &[u8], features: Vec<String>, alphabet: &str, training_rows: usize) -> Dataset {
    let columns = features.len();
    let rows = || bytes.chunks_exact(columns + 1);
    let values = rows().flat_map(|row| &row[..columns]).map(|&value| f64::from(value)).collect();
    let names = alphabet.chars().map(String::from).collect();
    let classes = Some(Classes { names, of_row: rows().map(|row| u32::from(row[columns])).collect() });
    let data = Dataset::new(values, columns).expect("bundled rows are whole");
    Dataset { features, classes, training_rows: Some(training_rows), one_unit: true, ..data }
}

/// The optical digits: 3,823 training rows, then 1,797 by other writers.
pub fn digits() -> Dataset {
    from_bytes(include_bytes!("../../data/digits.bin"), pixel_names(), "0123456789", 3823)
}

/// The optical digits, with drawn ones among the training rows. The scanned ones lack such forms as an open 4.
pub fn digits_with_drawn() -> Dataset {
    const DRAWN: usize = 3380;
    let scanned = digits();
    let (first_held, rows) = (scanned.training_rows.unwrap_or(0), scanned.rows());
    let all = scanned.joined(&Alphabet::Digits.drawn(DRAWN)).expect("both have 64 columns");
    let order = Vec::from_iter((0..first_held).chain(rows..rows + DRAWN).chain(first_held..rows));
    Dataset { training_rows: Some(first_held + DRAWN), origins: None, ..all.select_rows(&order) }
}

/// The letter statistics: 16,000 training rows, then 4,000 for testing.
pub fn letters() -> Dataset {
    let features = "Box x,Box y,Width,Height,Ink,Mean x,Mean y,Mean x²,Mean y²,Mean xy,Mean x²y,Mean xy²,\
                    Edges across,Edges across by y,Edges up,Edges up by x";
    let features = features.split(',').map(String::from).collect();
    let columns: Vec<&[u8]> = include_bytes!("../../data/letters.bin").chunks(20_000).collect();
    let cell = |row: usize, column: usize| {
        if column == 16 { columns[8][row] } else { columns[column / 2][row] >> (4 - column % 2 * 4) & 15 }
    };
    let bytes: Vec<u8> = (0..20_000 * 17).map(|index| cell(index / 17, index % 17)).collect();
    from_bytes(&bytes, features, "ABCDEFGHIJKLMNOPQRSTUVWXYZ", 16000)
}

/// A table with a class or, if its rows have names, with nothing but features.
fn table(bytes: &[u8]) -> Dataset {
    let table = finish(Table::read(bytes.to_vec(), &Default::default())).expect("bundled tables are clean");
    let has_names = table.columns[0].role == Role::Name;
    let role = |column: &Column| if has_names && column.role != Role::Name { Role::Feature } else { column.role };
    let roles = Vec::from_iter(table.columns.iter().map(role));
    finish(to_dataset(&table.columns, Some(&roles), Default::default())).expect("bundled tables have features")
}
