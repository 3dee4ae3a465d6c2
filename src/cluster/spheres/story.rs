use super::algorithm::{Event, Handling, Next, Spheres};
use super::field::{Field, Sphere};
use crate::cluster::{Edge, Prototype, Scene, Shape, Story};
use crate::words::{counted, grouped, listed, rounded};
use async_trait::async_trait;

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
        let edges: Vec<Edge> = pairs.filter(intersect).map(|ends| Edge { ends, weak: true }).collect();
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

    fn sentence(&self) -> String {
        let hundredths = |length: f32| rounded((length / self.hundredth).into());
        let state = |sphere: usize| {
            let Sphere { radius, size, .. } = self.field.spheres()[sphere];
            format!("radius {}, {}", hundredths(radius), counted(size, "row"))
        };
        let told = |sphere: usize, what: &str| format!("Sphere {} {what}: {}.", sphere + 1, state(sphere));
        match self.last {
            Event::Started if self.automatic => "There is no sphere yet.".into(),
            Event::Started => "Place a sphere in the map, and watch it centre itself.".into(),
            Event::Placed { sphere } => told(sphere, "was put where the free rows are densest"),
            Event::Shifted { sphere, shift } => {
                told(sphere, &format!("moved {} to the mean of its rows", hundredths(shift)))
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
}
