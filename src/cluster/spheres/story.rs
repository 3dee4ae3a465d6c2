use super::algorithm::{Event, Handling, Next, Spheres};
use super::field::{Field, Sphere};
use crate::cluster::kmeans::spokes;
use crate::cluster::{
    Annotations, Cast, Edge, Line, LineKind, Prototype, Pseudocode, Scene, Shape, Spot, Story, Subject,
};
use crate::formula::{Formula, indexed, number};
use crate::words::{counted, grouped, listed, rounded};
use async_trait::async_trait;

const LINES: [&str; 5] = [
    "Put a sphere on free rows",
    "Move it to the mean of the rows inside, until it rests",
    "Fit its radius to its group, and repeat 2",
    "Repeat from 1 while free rows are dense",
    "A new row joins the nearest sphere that reaches it",
];

impl Field {
    fn scene(&self) -> Scene {
        let drawn = |(sphere, label): (&Sphere, i32)| Prototype {
            radius: Some(sphere.radius),
            ..Prototype::new(Shape::Centre, sphere.centre.clone(), label)
        };
        let pairs = (0..self.spheres().len()).flat_map(|b| (0..b).map(move |a| [a, b]));
        let intersect = |ends: &[usize; 2]| {
            let [a, b] = ends.map(|end| &self.spheres()[end]);
            self.length(&a.centre, &b.centre) < a.radius + b.radius
        };
        let edges: Vec<Edge> =
            pairs.filter(intersect).map(|ends| Edge { ends, weak: true, ..Edge::default() }).collect();
        let named = edges.iter().take(4).map(|edge| format!("{}–{}", edge.ends[0] + 1, edge.ends[1] + 1));
        let named = listed(named.chain((edges.len() > 4).then(|| format!("{} more pairs", edges.len() - 4))), "and");
        let notes =
            Vec::from_iter((!edges.is_empty()).then(|| format!("Spheres {named} intersect, which is weak grouping.")));
        Scene {
            labels: self.labels().to_vec(),
            prototypes: self.spheres().iter().zip(0..).map(drawn).collect(),
            edges,
            notes,
            ..Scene::default()
        }
    }
}

impl Spheres {
    /// The sphere that the last step was about.
    fn active(&self) -> Option<usize> {
        match self.last {
            Event::Placed { sphere }
            | Event::Shifted { sphere, .. }
            | Event::Settled { sphere }
            | Event::Resized { sphere, .. }
            | Event::Handled { sphere, .. } => Some(sphere),
            _ => None,
        }
    }

    /// A sphere's radius, as a distance like those in the formulas.
    fn reach(&self, sphere: usize) -> String {
        let (radius, points) = (self.field.spheres()[sphere].radius, self.field.points());
        let cost = if points.distance() == crate::distance::Distance::Manhattan { radius } else { radius * radius };
        number(f64::from(points.distance().of_cost(cost)) * points.unit())
    }

    /// The mean of a sphere's rows, and how far it pulls the centre.
    fn pull(&self, sphere: usize, scene: &Scene, cast: Cast) -> Vec<Formula> {
        let (name, rows, (mean, shift)) = (indexed('c', sphere), scene.rows_of(sphere), self.field.mean(sphere));
        let centre = &self.field.spheres()[sphere].centre;
        let radius = Formula::new(format!("{} = {}", indexed('r', sphere), self.reach(sphere)));
        let radius =
            radius.so(format!("{}% of the range", number(self.field.spheres()[sphere].radius / self.hundredth)));
        if rows.is_empty() {
            return vec![radius];
        }
        let verdict =
            if self.field.is_slight(shift) { "too little to move it any further" } else { "the pull on its centre" };
        vec![radius, cast.mean("m", &rows, &mean), cast.working((&name, centre), ("m", &mean)).so(verdict)]
    }
}

#[async_trait(?Send)]
impl Story for Spheres {
    fn next_label(&self) -> &'static str {
        match self.next {
            Next::Place { .. } => "Place a sphere",
            Next::Centre { .. } => "Centre it",
            Next::Resize { .. } => "Resize it",
            Next::Stream | Next::Done => "Take new rows",
        }
    }

    fn pseudocode(&self) -> Pseudocode {
        let line = match self.last {
            Event::Placed { .. } | Event::Handled { .. } => 0,
            Event::Settled { .. } if matches!(self.next, Next::Done) => 3,
            Event::Shifted { .. } | Event::Settled { .. } => 1,
            Event::Resized { .. } => 2,
            Event::Streamed { .. } | Event::RowsAdded => 4,
            Event::Started | Event::Removed => return Pseudocode::new(&LINES, 0..0),
        };
        Pseudocode::new(&LINES, line..line + 1)
    }

    fn sentence(&self, cast: Cast) -> String {
        let hundredths = |length: f32| rounded((length / self.hundredth).into());
        let state = |sphere: usize| {
            let rows = self.field.labels().iter().enumerate().filter(|(_, label)| **label == sphere as i32);
            let rows = cast.names(&Vec::from_iter(rows.map(|(row, _)| row)));
            format!("radius {}% of the range, with {rows}", hundredths(self.field.spheres()[sphere].radius))
        };
        let told = |sphere: usize, what: &str| format!("Sphere {} {what}: {}.", sphere + 1, state(sphere));
        match self.last {
            Event::Started if self.automatic => "There is no sphere yet.".into(),
            Event::Started => "Place a sphere in the map, and watch it centre itself.".into(),
            Event::Placed { sphere } => told(sphere, "was put where the free rows are densest"),
            Event::Shifted { sphere, shift } => {
                told(sphere, &format!("moved {}% to the mean of its rows", hundredths(shift)))
            }
            Event::Settled { sphere } if self.field.spheres()[sphere].size == 0 => {
                format!("Sphere {} holds no row, so nothing pulls it.", sphere + 1)
            }
            Event::Settled { sphere } => told(sphere, "is at the mean of its rows, and has settled"),
            Event::Resized { sphere, grew: true } => told(sphere, "grew to where its group thins out"),
            Event::Resized { sphere, grew: false } => told(sphere, "shrank to its group"),
            Event::Streamed { arrived, joined } => format!(
                "Of {}, {} joined a sphere and {} stayed unidentified.",
                counted(arrived, "new row"),
                grouped(joined),
                grouped(arrived - joined)
            ),
            Event::RowsAdded => "You added rows, which arrive as a stream.".into(),
            Event::Removed => "You removed a sphere, and its rows are free.".into(),
            Event::Handled { sphere, how } => {
                let verb = match how {
                    Handling::Placed => "placed",
                    Handling::Moved => "moved",
                    Handling::Resized => "resized",
                };
                format!("You {verb} sphere {}: {}.", sphere + 1, state(sphere))
            }
        }
    }

    async fn scene(&self) -> Scene {
        let mut scene = self.field.scene();
        if let Next::Centre { sphere, .. } | Next::Resize { sphere, .. } = self.next {
            scene.prototypes[sphere].fresh = true;
        }
        scene
    }

    async fn annotations(&self, scene: &mut Scene, cast: Cast<'_>) -> Annotations {
        let Some(sphere) = self.active() else { return Annotations::default() };
        let mut shown = Annotations { formulas: self.pull(sphere, scene, cast), ..Annotations::default() };
        if !matches!(self.next, Next::Done) {
            shown.lines.extend(spokes(scene).into_iter().filter(|spoke| spoke.kind == LineKind::Spoke(sphere as i32)));
        }
        if let (mean, shift) = self.field.mean(sphere)
            && !self.field.is_slight(shift)
        {
            shown.lines.push(Line::new(LineKind::Arrow, [Spot::Prototype(sphere), Spot::Point(mean.clone())]));
            shown.tags.push((Spot::Point(mean), "mean".into()));
        }
        shown
    }

    async fn arithmetic(&self, subject: Subject, scene: &Scene, cast: Cast<'_>) -> Vec<Formula> {
        let row = match subject {
            Subject::Prototype(sphere) => return self.pull(sphere, scene, cast),
            Subject::Row(row) => row,
        };
        let length = |sphere: usize| self.field.length_from(sphere)(row);
        let nearest = || (0..scene.prototypes.len()).min_by(|&a, &b| length(a).total_cmp(&length(b)));
        let working = |sphere: usize| {
            let Sphere { centre, radius, .. } = &self.field.spheres()[sphere];
            let side = if length(sphere) <= *radius { "within" } else { "beyond" };
            let formula = cast.working((&cast.symbol(row), cast.points().values(row)), (&indexed('c', sphere), centre));
            formula.so(format!("{side} {} = {}", indexed('r', sphere), self.reach(sphere)))
        };
        scene.owner(row).or_else(nearest).map(working).into_iter().collect()
    }
}
