//! Dynamic spheres (Pecheny, Al-Hashedi and Nuriev): a sphere slides to the mean of the rows inside
//! it, and those rows are then its own. Some rows stay in no sphere.

mod field;
mod survey;

use super::{Entry, Handle, Intervention, Method, NO_CLUSTER, Scene, Setup, Started, space};
use crate::data::{SCALE, Scale};
use crate::pace::announce;
use crate::settings::{About, Setting};
use crate::words::{counted, grouped, rounded};
use async_trait::async_trait;
use field::Field;
use std::rc::Rc;
use survey::Survey;

const PLACE: Setting = Setting::choice(
    "place",
    "Spheres are placed",
    &[("auto", "Automatically"), ("hand", "By hand"), ("stream", "As rows stream in")],
)
.help("A stream starts from the first quarter of the rows, and takes the rest in order.");
const RADIUS: Setting = Setting::number("radius", "Radius", 0.01, 10_000.0)
    .help("In hundredths of a feature's range. By default each sphere finds its own.");
const MIN_ROWS: Setting = Setting::count("minRows", "Fewest rows", 1, 1_000_000)
    .help("A new sphere needs this many free rows close together. By default any group will do; with a radius, or in a stream, 2% of the rows.")
    .advanced();
const TOLERANCE: Setting = Setting::number("tolerance", "Least shift", 0.001, 100.0)
    .default(0.5)
    .help("ε: a sphere has settled when it would move less than this.")
    .advanced();

const MOST_SPHERES: usize = 200;
const MOST_SHIFTS: usize = 50;
const MOST_RESIZES: usize = 4;
const STREAM_STEPS: usize = 40;
/// Rows count as close together within this many hundredths, or within twice what most rows need.
const CLOSE: f32 = 10.0;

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
    let is_ranged = matches!(settings.choice(&SCALE), "auto" | "range") && !space::is_on_map(&settings);
    let hundredth = if is_ranged { 0.01 } else { widest() / 100.0 };
    let rows = points.len();
    let arrived = if settings.choice(&PLACE) == "stream" { rows.div_ceil(4) } else { rows };
    let mut spheres = Spheres {
        field: Field::new(points, arrived, hundredth * settings.number(&TOLERANCE) as f32),
        next: Next::Done,
        sentence: "There is no sphere yet.".into(),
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
    if !spheres.automatic {
        spheres.sentence = "Place a sphere in the map, and watch it centre itself.".into();
    }
    spheres.look_around().await;
    Ok(Box::new(spheres))
}

#[derive(Clone, Copy)]
enum Next {
    Place { row: usize, radius: f32 },
    Centre { sphere: usize, shifts: usize, resizes: usize },
    Resize { sphere: usize, radius: f32, resizes: usize },
    Stream,
    Done,
}

#[derive(Clone)]
struct Spheres {
    field: Field,
    next: Next,
    sentence: String,
    automatic: bool,
    radius: Option<f32>,
    /// A new sphere needs `min_rows` free rows within this radius.
    widest_core: Option<f32>,
    min_rows: usize,
    survey: Option<Rc<Survey>>,
    /// How many rows had arrived at the last survey.
    surveyed: usize,
    /// Which of its groups is being covered.
    group: usize,
    is_group_begun: bool,
    /// The fewest free rows of a group that get a sphere.
    least_group: usize,
    /// Whether the least shift follows the spheres' size.
    refines: bool,
    batch: usize,
    hundredth: f32,
}

impl Spheres {
    /// Decides what follows once no sphere is moving.
    async fn look_around(&mut self) {
        let may_place = self.automatic && self.field.spheres().len() < MOST_SPHERES;
        let place = match self.radius {
            _ if !may_place => None,
            Some(radius) => self.crowded_row().await.map(|row| Next::Place { row, radius }),
            None => self.place_on_a_group().await,
        };
        self.next = place.unwrap_or(if self.field.is_waiting() { Next::Stream } else { Next::Done });
    }

    /// The free row that has `min_rows` free rows closest around it, if they are close enough.
    async fn crowded_row(&mut self) -> Option<usize> {
        let cores = survey::cores(self.field.points(), &self.field.free_rows(), self.min_rows).await;
        let usual = cores.get(cores.len() * 3 / 4).map(|(_, usual)| (2.0 * usual).max(CLOSE * self.hundredth));
        self.widest_core = self.widest_core.or(usual);
        cores.first().filter(|&&(_, core)| Some(core) <= self.widest_core).map(|&(row, _)| row)
    }

    /// Goes through the surveyed groups. One that has outgrown its sphere gets that resized, and one that is not round
    /// gets more spheres, while a quarter of it is free.
    async fn place_on_a_group(&mut self) -> Option<Next> {
        if self.surveyed < self.field.labels().len() {
            let is_first = std::mem::replace(&mut self.surveyed, self.field.labels().len()) == 0;
            // Most streamed rows join a sphere, and call for no new survey.
            self.crowded_row().await.or(is_first.then_some(0))?;
            (self.survey, self.group, self.is_group_begun) = (Some(Rc::new(Survey::of(&self.field).await)), 0, false);
        }
        let (survey, labels) = (self.survey.clone()?, self.field.labels());
        while let Some(rows) = survey.groups.get(self.group) {
            let free: Vec<usize> = rows.iter().copied().filter(|&row| labels[row] == NO_CLUSTER).collect();
            let share =
                |sphere: usize, rows: &[usize]| rows.iter().filter(|&&row| labels[row] == sphere as i32).count();
            let is_its_own = |&sphere: &usize| {
                2.0 * share(sphere, rows) as f32 * survey.weight > self.field.spheres()[sphere].size as f32
            };
            let own = (0..self.field.spheres().len()).filter(is_its_own).max_by_key(|&sphere| share(sphere, rows));
            if let (Some(sphere), false) = (own, std::mem::replace(&mut self.is_group_begun, true) || free.is_empty()) {
                let radius = survey.radius(&self.field, sphere, self.group);
                if radius > self.field.spheres()[sphere].radius {
                    return Some(Next::Resize { sphere, radius, resizes: 0 });
                }
            }
            let is_enough =
                free.len() as f32 * survey.weight >= self.least_group as f32 && free.len() >= rows.len().min(5);
            if is_enough && 4 * free.len() > rows.len() {
                let (row, radius) =
                    survey::cores(self.field.points(), &free, (free.len() / 4).max(free.len().min(4))).await[0];
                if self.refines && radius > 0.0 {
                    self.field.refine(radius);
                }
                return Some(Next::Place { row, radius });
            }
            (self.group, self.is_group_begun) = (self.group + 1, false);
        }
        None
    }

    fn describe(&self, sphere: usize) -> String {
        let radius = rounded((self.field.spheres()[sphere].radius / self.hundredth).into());
        format!("radius {radius}, {}", counted(self.field.spheres()[sphere].size, "row"))
    }

    async fn centre(&mut self, sphere: usize, shifts: usize, resizes: usize) {
        let shift = self.field.centre(sphere).await;
        let moved =
            format!("Sphere {} moved {} to the mean of its rows", sphere + 1, rounded((shift / self.hundredth).into()));
        self.sentence = format!("{moved}: {}.", self.describe(sphere));
        if !self.field.is_slight(shift) && shifts < MOST_SHIFTS {
            self.next = Next::Centre { sphere, shifts: shifts + 1, resizes };
            return;
        }
        self.sentence =
            format!("Sphere {} is at the mean of its rows, and has settled: {}.", sphere + 1, self.describe(sphere));
        if let (Some(survey), ..MOST_RESIZES) = (&self.survey, resizes) {
            let radius = survey.radius(&self.field, sphere, self.group);
            if !self.field.is_slight((radius - self.field.spheres()[sphere].radius).abs()) {
                self.next = Next::Resize { sphere, radius, resizes };
                return;
            }
        }
        // A sphere that has lost its rows would only be placed again.
        self.automatic &= self.field.spheres()[sphere].size > 0;
        self.look_around().await;
    }
}

#[async_trait(?Send)]
impl Method for Spheres {
    fn next_step(&self) -> Option<&'static str> {
        match self.next {
            Next::Place { .. } => Some("Place a sphere"),
            Next::Centre { .. } => Some("Centre it"),
            Next::Resize { .. } => Some("Resize it"),
            Next::Stream => Some("Take new rows"),
            Next::Done => None,
        }
    }

    async fn step(&mut self) {
        announce("Settling the spheres");
        match self.next {
            Next::Place { row, radius } => {
                let sphere = self.field.add(self.field.points().values(row).to_vec(), radius).await;
                self.sentence = format!(
                    "Sphere {} was put where the free rows are densest: {}.",
                    sphere + 1,
                    self.describe(sphere)
                );
                self.next =
                    Next::Centre { sphere, shifts: 0, resizes: if self.radius.is_some() { MOST_RESIZES } else { 0 } };
            }
            Next::Centre { sphere, shifts, resizes } => self.centre(sphere, shifts, resizes).await,
            Next::Resize { sphere, radius, resizes } => {
                let how = if radius > self.field.spheres()[sphere].radius {
                    "grew to where its group thins out"
                } else {
                    "shrank to its group"
                };
                self.field.change(sphere, None, Some(radius)).await;
                self.sentence = format!("Sphere {} {how}: {}.", sphere + 1, self.describe(sphere));
                self.next = Next::Centre { sphere, shifts: 0, resizes: resizes + 1 };
            }
            Next::Stream => {
                let (arrived, joined) = self.field.take_in(self.batch).await;
                self.sentence = format!(
                    "Of {}, {} joined a sphere and {} stayed unidentified.",
                    counted(arrived, "new row"),
                    grouped(joined),
                    grouped(arrived - joined)
                );
                self.look_around().await;
            }
            Next::Done => {}
        }
    }

    fn sentence(&self) -> String {
        self.sentence.clone()
    }

    async fn scene(&self) -> Scene {
        let mut scene = self.field.scene();
        if let Next::Centre { sphere, .. } | Next::Resize { sphere, .. } = self.next {
            scene.prototypes[sphere].fresh = true;
        }
        scene
    }

    async fn error(&self) -> Option<f64> {
        Some(self.field.free_rows().len() as f64)
    }

    fn footprint(&self) -> usize {
        4 * self.field.points().len()
    }

    async fn intervene(&mut self, intervention: &Intervention) -> bool {
        let count = self.field.spheres().len();
        let (sphere, what) = match *intervention {
            Intervention::Rows(ref grown) => {
                self.batch = self.batch.max((grown.len() - self.field.points().len()).div_ceil(8));
                self.field.grow(grown.clone());
                (self.sentence, self.next) = ("You added rows, which arrive as a stream.".into(), Next::Stream);
                return true;
            }
            Intervention::Remove { prototype } if prototype < count => {
                self.field.remove(prototype);
                (self.sentence, self.automatic) = ("You removed a sphere, and its rows are free.".into(), false);
                self.look_around().await;
                return true;
            }
            Intervention::Place { prototype: None, ref at } => {
                (self.field.add(at.clone(), self.radius.unwrap_or(12.0 * self.hundredth)).await, "placed")
            }
            Intervention::Place { prototype: Some(sphere), ref at } if sphere < count => {
                (self.field.change(sphere, Some(at.clone()), None).await, "moved")
            }
            Intervention::Resize { prototype, radius } if prototype < count => {
                (self.field.change(prototype, None, Some(radius.abs())).await, "resized")
            }
            _ => return false,
        };
        self.sentence = format!("You {what} sphere {}: {}.", sphere + 1, self.describe(sphere));
        self.next = Next::Centre { sphere, shifts: 0, resizes: MOST_RESIZES };
        true
    }
}
