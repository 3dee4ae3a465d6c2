use super::algorithm::{Event, KMedoids};
use crate::cluster::kmeans::spokes;
use crate::cluster::{
    Annotations, Cast, Clustering, Line, LineKind, Prototype, Pseudocode, Scene, Shape, Spot, Story, Subject,
    cluster_sizes, shortfall,
};
use crate::formula::{Formula, number};
use crate::order::Order;
use crate::words::{listed, rounded};
use async_trait::async_trait;

const LINES: [&str; 4] = [
    "Choose k rows as medoids",
    "Assign each row to its nearest medoid",
    "Swap a medoid for another row, if that lowers the total distance TD",
    "Repeat from 2 until no swap helps",
];

impl KMedoids {
    fn reported_totals(&self) -> [f64; 2] {
        self.totals.map(|total| total * self.points.unit())
    }

    /// A row's distances to its nearest few medoids.
    fn to_medoids(&self, row: usize, cast: Cast) -> Vec<Formula> {
        let mut order = Vec::from_iter(0..self.medoids.len());
        order.order_by_key(|&own| self.distances[own][row].to_bits());
        let working = |(&own, remark): (&usize, &str)| cast.between_rows(row, self.medoids[own]).so(remark);
        order.iter().zip(["the nearest medoid", "", ""]).map(working).collect()
    }

    fn cluster_total(&self, cluster: usize) -> f64 {
        let own = self.nearest.iter().filter(|(own, _)| *own as usize == cluster);
        own.map(|(_, [d1, _])| f64::from(*d1)).sum::<f64>() * self.points.unit()
    }
}

#[async_trait(?Send)]
impl Story for KMedoids {
    fn next_label(&self) -> &'static str {
        if self.is_building() { "Add a medoid" } else { "Try swaps" }
    }

    fn pseudocode(&self) -> Pseudocode {
        let lit = match self.last {
            Event::Placed | Event::Built => 0..2,
            Event::Swapped { .. } => 1..3,
            Event::Settled => 3..4,
        };
        Pseudocode::new(&LINES, lit)
    }

    fn sentence(&self, cast: Cast) -> String {
        let ([before, now], newest) = (self.reported_totals().map(rounded), self.medoids[self.medoids.len() - 1]);
        match self.last {
            Event::Placed => {
                format!("The medoids start on {}, with a total distance of {now}.", cast.names(&self.medoids))
            }
            Event::Built if self.medoids.len() == 1 => {
                format!(
                    "The first medoid is {}, which has the least total distance to all rows: {now}.",
                    cast.name(newest)
                )
            }
            Event::Built => {
                format!(
                    "The next medoid is {}, which lowers the total distance most: from {before} to {now}.",
                    cast.name(newest)
                )
            }
            Event::Swapped { cluster, from } => format!(
                "Swapping the medoid {} for {} lowered the total distance from {before} to {now}.",
                cast.name(from),
                cast.name(self.medoids[cluster])
            ),
            Event::Settled if self.medoids.len() <= 8 => {
                let names = listed(self.medoids.iter().map(|&row| cast.name(row)), "and");
                format!("No swap lowers the total distance of {now}. The medoids: {names}.")
            }
            Event::Settled => format!("No swap lowers the total distance of {now}."),
        }
    }

    async fn scene(&self) -> Scene {
        let medoid =
            |(&row, cluster): (&usize, i32)| Prototype::new(Shape::Centre, self.points.values(row).to_vec(), cluster);
        let labels = Vec::from_iter(self.nearest.iter().map(|(own, _)| *own as i32));
        let made = cluster_sizes(&labels).into_iter().filter(|&size| size > 0).count();
        let notes =
            if matches!(self.last, Event::Settled) && made < self.k { shortfall(made, self.k) } else { Vec::new() };
        Scene { labels, prototypes: self.medoids.iter().zip(0..).map(medoid).collect(), notes, ..Scene::default() }
    }

    async fn annotations(&self, scene: &mut Scene, cast: Cast<'_>) -> Annotations {
        let [before, now] = self.reported_totals();
        let terms = (0..self.medoids.len()).map(|cluster| number(self.cluster_total(cluster)));
        let terms = crate::cluster::cast::abridged(terms, " + ", "⋯");
        let mut shown = Annotations {
            formulas: vec![Formula::new(format!("TD = {terms} = {}", number(now))).so("cluster by cluster")],
            sites: scene.prototypes.iter().map(|medoid| medoid.at.clone()).collect(),
            lines: spokes(scene),
            ..Annotations::default()
        };
        let change = Formula::new(format!("ΔTD = {} − {} = {}", number(now), number(before), number(now - before)));
        match self.last {
            Event::Swapped { cluster, from } => {
                scene.prototypes[cluster].fresh = true;
                shown.lines.push(Line::new(LineKind::Arrow, [from, self.medoids[cluster]].map(Spot::Row)));
                shown.tags.push((Spot::Row(from), format!("was {}", cast.tag(from))));
                shown.formulas.insert(0, change.so("below 0, so the swap is made"));
            }
            Event::Built if self.medoids.len() > 1 => {
                scene.prototypes[self.medoids.len() - 1].fresh = true;
                shown.formulas.insert(0, change.so("the lowest that any row gives"));
            }
            _ => {}
        }
        shown
    }

    async fn arithmetic(&self, subject: Subject, _: &Scene, cast: Cast<'_>) -> Vec<Formula> {
        let (Subject::Row(index) | Subject::Prototype(index)) = subject;
        let row = if subject == Subject::Row(index) { index } else { self.medoids[index] };
        match self.medoids.iter().position(|&medoid| medoid == row) {
            Some(cluster) => {
                let sum = format!("Σ d(x, {}) = {}", cast.symbol(row), number(self.cluster_total(cluster)));
                vec![Formula::new(sum).so("over the rows of this medoid")]
            }
            None => self.to_medoids(row, cast),
        }
    }

    async fn outcome(&self, cast: Cast<'_>) -> Clustering {
        let (scene, data) = (self.scene().await, &cast.0.data);
        let used = self.medoids.iter().zip(cluster_sizes(&scene.labels)).filter(|(_, size)| *size > 0);
        let medoids = Vec::from_iter(used.map(|(&row, _)| row));
        Clustering {
            centres: data.distances.is_none().then(|| medoids.iter().map(|&row| data.row(row).to_vec()).collect()),
            medoids: Some(medoids),
            error: Some(self.reported_totals()[1]),
            ..Clustering::new(scene.labels, scene.notes)
        }
    }
}
