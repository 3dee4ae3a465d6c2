use super::field::Field;
use super::survey::{self, Survey};
use crate::cluster::{Algorithm, Intervention, NO_CLUSTER};
use crate::pace::announce;
use async_trait::async_trait;
use std::rc::Rc;

const MOST_SPHERES: usize = 200;

const MOST_SHIFTS: usize = 50;

const MOST_RESIZES: usize = 4;

/// Rows count as close together within this many hundredths, or within twice what most rows need.
const CLOSE: f32 = 10.0;

#[derive(Clone, Copy)]
pub enum Event {
    Started,
    Placed { sphere: usize },
    Shifted { sphere: usize, shift: f32 },
    Settled { sphere: usize },
    Resized { sphere: usize, grew: bool },
    Streamed { arrived: usize, joined: usize },
    RowsAdded,
    Removed,
    Handled { sphere: usize, how: Handling },
}

/// What the user did to a sphere.
#[derive(Clone, Copy)]
pub enum Handling {
    Placed,
    Moved,
    Resized,
}

#[derive(Clone, Copy)]
pub enum Next {
    Place { row: usize, radius: f32 },
    Centre { sphere: usize, shifts: usize, resizes: usize },
    Resize { sphere: usize, radius: f32, resizes: usize },
    Stream,
    Done,
}

#[derive(Clone)]
pub struct Spheres {
    pub field: Field,
    pub next: Next,
    pub last: Event,
    pub automatic: bool,
    pub radius: Option<f32>,
    /// A new sphere needs `min_rows` free rows within this radius.
    pub widest_core: Option<f32>,
    pub min_rows: usize,
    pub survey: Option<Rc<Survey>>,
    /// How many rows had arrived at the last survey.
    pub surveyed: usize,
    /// Which of its groups is being covered.
    pub group: usize,
    pub is_group_begun: bool,
    /// The fewest free rows of a group that get a sphere.
    pub least_group: usize,
    /// Whether the least shift follows the spheres' size.
    pub refines: bool,
    pub batch: usize,
    pub hundredth: f32,
}

impl Spheres {
    /// Decides what follows once no sphere is moving.
    pub async fn look_around(&mut self) {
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

    /// Moves a sphere to the mean of its rows until it settles, and then fits its radius to its group.
    async fn centre(&mut self, sphere: usize, shifts: usize, resizes: usize) {
        let shift = self.field.centre(sphere).await;
        if !self.field.is_slight(shift) && shifts < MOST_SHIFTS {
            self.last = Event::Shifted { sphere, shift };
            self.next = Next::Centre { sphere, shifts: shifts + 1, resizes };
            return;
        }
        self.last = Event::Settled { sphere };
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
impl Algorithm for Spheres {
    fn is_done(&self) -> bool {
        matches!(self.next, Next::Done)
    }

    async fn step(&mut self) {
        announce("Settling the spheres");
        match self.next {
            // 1. Put a sphere where the free rows are densest.
            Next::Place { row, radius } => {
                let sphere = self.field.add(self.field.points().values(row).to_vec(), radius).await;
                let resizes = if self.radius.is_some() { MOST_RESIZES } else { 0 };
                (self.last, self.next) = (Event::Placed { sphere }, Next::Centre { sphere, shifts: 0, resizes });
            }
            // 2. c ← the mean of the rows within r of c, until it moves less than ε.
            Next::Centre { sphere, shifts, resizes } => self.centre(sphere, shifts, resizes).await,
            // 3. Change r, and centre it again.
            Next::Resize { sphere, radius, resizes } => {
                self.last = Event::Resized { sphere, grew: radius > self.field.spheres()[sphere].radius };
                self.field.change(sphere, None, Some(radius)).await;
                self.next = Next::Centre { sphere, shifts: 0, resizes: resizes + 1 };
            }
            // 4. A new row joins the nearest sphere that reaches it.
            Next::Stream => {
                let (arrived, joined) = self.field.take_in(self.batch).await;
                self.last = Event::Streamed { arrived, joined };
                self.look_around().await;
            }
            Next::Done => {}
        }
    }

    async fn error(&self) -> Option<f64> {
        Some(self.field.free_rows().len() as f64)
    }

    fn footprint(&self) -> usize {
        4 * self.field.points().len()
    }

    async fn intervene(&mut self, intervention: &Intervention) -> bool {
        let count = self.field.spheres().len();
        let (sphere, how) = match *intervention {
            Intervention::Rows(ref grown) => {
                self.batch = self.batch.max((grown.len() - self.field.points().len()).div_ceil(8));
                self.field.grow(grown.clone());
                (self.last, self.next) = (Event::RowsAdded, Next::Stream);
                return true;
            }
            Intervention::Remove { prototype } if prototype < count => {
                self.field.remove(prototype);
                (self.last, self.automatic) = (Event::Removed, false);
                self.look_around().await;
                return true;
            }
            Intervention::Place { prototype: None, ref at } => {
                (self.field.add(at.clone(), self.radius.unwrap_or(12.0 * self.hundredth)).await, Handling::Placed)
            }
            Intervention::Place { prototype: Some(sphere), ref at } if sphere < count => {
                (self.field.change(sphere, Some(at.clone()), None).await, Handling::Moved)
            }
            Intervention::Resize { prototype, radius } if prototype < count => {
                (self.field.change(prototype, None, Some(radius.abs())).await, Handling::Resized)
            }
            _ => return false,
        };
        self.last = Event::Handled { sphere, how };
        self.next = Next::Centre { sphere, shifts: 0, resizes: MOST_RESIZES };
        true
    }
}
