//! Dynamic spheres (Pecheny, Al-Hashedi and Nuriev): a sphere slides to the mean of the rows inside
//! it, and those rows are then its own. Some rows stay in no sphere.

mod algorithm;
mod field;
mod story;
mod survey;

use super::{Entry, Handle, Setup, Started, space};
use crate::data::{SCALE, Scale};
use crate::settings::{About, Setting};
use algorithm::{Event, Next, Spheres};
use field::Field;

const PLACE: Setting = Setting::choice(
    "place",
    "Spheres are placed",
    &[("auto", "Automatically"), ("hand", "By hand"), ("stream", "As rows stream in")],
)
.help("A stream starts from the first quarter of the rows, and takes the rest in order.")
.main();
const RADIUS: Setting = Setting::number("radius", "Radius", 0.01, 10_000.0)
    .help("In hundredths of a feature's range. By default each sphere finds its own.")
    .slider(1.0, 60.0);
const MIN_ROWS: Setting = Setting::count("minRows", "Fewest rows", 1, 1_000_000)
    .help("A new sphere needs this many free rows close together. By default any group will do; with a radius, or in a stream, 2% of the rows.")
    .advanced();
const TOLERANCE: Setting = Setting::number("tolerance", "Least shift", 0.001, 100.0)
    .default(0.5)
    .help("ε: a sphere has settled when it would move less than this.")
    .advanced();

const STREAM_STEPS: usize = 40;

const ABOUT: About = About {
    name: "spheres",
    label: "Dynamic spheres",
    summary: "Puts a sphere on a dense group and lets it slide to the middle of its rows, then repeats on the rows left over.",
    settings: &[PLACE, RADIUS, MIN_ROWS, TOLERANCE],
};

pub(super) const ENTRY: Entry = Entry {
    handle: Handle::Spheres,
    auto_scale: Scale::Range,
    // A radius, given or set by hand, is in hundredths of the range.
    tries_unscaled: |settings| settings.choice(&PLACE) != "hand" && settings.given(&RADIUS).is_none(),
    if_one: "One sphere holds the rows: no valley parts them, or its radius is too large. Try a smaller radius, or Automatic.",
    if_none: "Nearly all rows are in no sphere. Place one on a dense spot, or try a larger radius or fewer rows.",
    ..Entry::new(ABOUT, "Rows in no sphere", |setup| Box::pin(start(setup)))
};

async fn start(Setup { points, settings, .. }: Setup) -> Started {
    // The paper scales every feature to 0–100; other scalings are measured by their widest feature.
    let widest = || {
        points
            .matrix()
            .columns()
            .into_iter()
            .map(|column| column.fold(f32::MIN, |a, &b| a.max(b)) - column.fold(f32::MAX, |a, &b| a.min(b)))
            .fold(1e-20, f32::max)
    };
    let is_ranged = matches!(settings.choice(&SCALE), "auto" | "range") && space::is_on_features(&settings);
    let hundredth = if is_ranged { 0.01 } else { widest() / 100.0 };
    let rows = points.len();
    let arrived = if settings.choice(&PLACE) == "stream" { rows.div_ceil(4) } else { rows };
    let mut spheres = Spheres {
        field: Field::new(points, arrived, hundredth * settings.number(&TOLERANCE) as f32),
        next: Next::Done,
        last: Event::Started,
        automatic: settings.choice(&PLACE) != "hand",
        radius: settings.optional(&RADIUS).map(|radius| hundredth * radius as f32),
        widest_core: settings.optional(&RADIUS).map(|radius| hundredth * radius as f32),
        survey: None,
        surveyed: 0,
        group: 0,
        is_group_begun: false,
        least_group: settings.count_or(&MIN_ROWS, 0),
        refines: settings.given(&TOLERANCE).is_none(),
        min_rows: settings.count_or(&MIN_ROWS, (rows / 50).max(5).min(rows.div_ceil(4))),
        batch: rows.div_ceil(STREAM_STEPS),
        hundredth,
    };
    spheres.look_around().await;
    Ok(Box::new(spheres))
}
