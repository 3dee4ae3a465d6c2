use super::MIN_ROWS;
use super::algorithm::{Cluster, Hdbscan, Hierarchy, Stage};
use crate::cluster::{
    Annotations, Cast, Clustering, Line, LineKind, NO_CLUSTER, Prototype, Pseudocode, RowStyle, Scene, Shape, Spot,
    Story, Subject,
};
use crate::formula::{Formula, number, whole};
use crate::pace::spend;
use crate::words::{counted, rounded};
use async_trait::async_trait;

const LINES: [&str; 4] = [
    "A row's core distance reaches its minPts nearest rows",
    "Join all rows by the shortest tree, with no edge shorter than its ends' core distances",
    "Shrink ε, and cut longer edges. Large parts are new clusters, and small ones noise",
    "Keep the clusters that have lasted longest",
];

/// Finding each edge's other end measures every pair again.
const MOST_JOINED: usize = 3000;

impl Hierarchy {
    fn distance(&self, cost: f32) -> f64 {
        f64::from(self.points.distance().of_cost(cost)) * self.points.unit()
    }

    fn core(&self, row: usize, cast: Cast) -> [Formula; 2] {
        let ((other, cost), count) = (self.cores[row], self.min_rows.min(self.cores.len()));
        let reach = cast.between_rows(row, other).so(format!("to the last of its {count} nearest, itself included"));
        [reach, Formula::new(format!("core({}) = {}", cast.symbol(row), number(self.distance(cost))))]
    }

    /// The spanning tree's edges, and their mutual reachabilities as costs.
    async fn edges(&self) -> Vec<([usize; 2], f32)> {
        let (points, mut inside, mut edges) = (&self.points, vec![0], Vec::new());
        for &(row, cost) in self.taken.iter().filter(|_| points.len() <= MOST_JOINED) {
            let reachability = |other: usize| {
                let cost = match points.are_given() {
                    true => points.distance().cost_of(points.exact(row, other) as f32),
                    false => points.cost(row, other),
                };
                [cost.max(self.cores[other].1).max(self.cores[row].1), cost].map(f32::to_bits)
            };
            edges.push(([inside.iter().copied().min_by_key(|&other| reachability(other)).unwrap_or(0), row], cost));
            inside.push(row);
            spend(inside.len() * (points.columns() + 16)).await;
        }
        edges
    }
}

fn stability(cluster: &Cluster, index: usize) -> Formula {
    let [own, below] =
        [cluster.stability, cluster.below].map(|sum| if sum.is_finite() { number(sum) } else { "∞".into() });
    let remark = match cluster.children {
        Some(_) => format!("cluster {}, whose parts have only {below}", index + 1),
        None => format!("cluster {}, which never splits", index + 1),
    };
    Formula::new(format!("S = Σ (λ_x − {}) = {own}", number(cluster.birth))).so(remark)
}

#[async_trait(?Send)]
impl Story for Hdbscan {
    fn next_label(&self) -> &'static str {
        match self.stage_at(self.step + 1) {
            Stage::Cores | Stage::Tree => "Join the rows",
            Stage::Level(_) => "Shrink ε",
            Stage::Chosen => "Choose clusters",
        }
    }

    fn pseudocode(&self) -> Pseudocode {
        let line = if self.stage() == Stage::Chosen { 3 } else { self.step.min(2) };
        Pseudocode::new(&LINES, line..line + 1)
    }

    fn sentence(&self, cast: Cast) -> String {
        let (Hierarchy { clusters, min_rows, .. }, labels) = (&*self.hierarchy, self.labels());
        let noise = Vec::from_iter((0..labels.len()).filter(|&row| labels[row] == NO_CLUSTER));
        match self.stage() {
            Stage::Cores => format!(
                "A row's core distance is the least ε that holds {}. It is small where rows are dense.",
                counted(*min_rows, "row")
            ),
            Stage::Tree => "The shortest tree joins all rows. A lonely row is far from all others, since no edge is shorter than its core distance.".into(),
            Stage::Level(first) => format!(
                "At ε = {}, a cluster split into {} and {}. Noise so far: {}.",
                rounded(clusters[first].birth.recip()),
                rounded(clusters[first].range.len() as f64),
                counted(clusters[first + 1].range.len(), "row"),
                cast.names(&noise)
            ),
            Stage::Chosen => format!(
                "Of {} in the tree, {} had the most stability. Noise: {}.",
                counted(clusters.len() - 1, "cluster"),
                clusters.iter().filter(|cluster| cluster.is_chosen).count(),
                cast.names(&noise)
            ),
        }
    }

    async fn scene(&self) -> Scene {
        let labels = self.labels();
        Scene { condensed: Some(self.condensed_tree(&labels)), labels, relabels: true, ..Scene::default() }
    }

    async fn annotations(&self, scene: &mut Scene, cast: Cast<'_>) -> Annotations {
        let (hierarchy, mut shown) = (&*self.hierarchy, Annotations::default());
        let Hierarchy { points, cores, clusters, min_size, .. } = hierarchy;
        let edges =
            if matches!(self.stage(), Stage::Tree | Stage::Level(_)) { hierarchy.edges().await } else { Vec::new() };
        let line = |kind, ends: [usize; 2]| Line::new(kind, ends.map(Spot::Row));
        if self.step > 1 {
            let style = |&label: &i32| if label == NO_CLUSTER { RowStyle::Cross } else { RowStyle::Plain };
            (shown.styles, shown.key) = (scene.labels.iter().map(style).collect(), vec![(RowStyle::Cross, "noise")]);
        }
        match self.stage() {
            Stage::Cores => {
                let row = (0..cores.len()).max_by_key(|&row| cores[row].1.to_bits()).unwrap_or(0);
                let share =
                    |(_, cost): &(usize, f32)| (hierarchy.distance(*cost) / hierarchy.distance(cores[row].1)).min(1.0);
                shown.styles = cores.iter().map(|core| RowStyle::sized(share(core) as f32)).collect();
                shown.legend = "Larger rows have a larger core distance.";
                let disc = Prototype::new(Shape::Ghost, points.values(row).to_vec(), NO_CLUSTER);
                let radius = Some(points.distance().length(cores[row].1));
                scene.prototypes.push(Prototype { radius, caption: Some("the largest".into()), ..disc });
                shown.formulas = hierarchy.core(row, cast).into();
            }
            Stage::Tree => {
                shown.lines = edges.iter().map(|&(ends, _)| line(LineKind::Link, ends)).collect();
                if let Some(&([a, b], cost)) = edges.iter().max_by_key(|(_, cost)| cost.to_bits()) {
                    let [core_a, core_b, most] =
                        [cores[a].1, cores[b].1, cost].map(|cost| number(hierarchy.distance(cost)));
                    let apart = number(points.exact(a, b) * points.unit());
                    let longest = format!(
                        "max(core({}), core({}), d) = max({core_a}, {core_b}, {apart}) = {most}",
                        cast.symbol(a),
                        cast.symbol(b)
                    );
                    shown.formulas = vec![Formula::new(longest).so("the longest edge's mutual reachability")];
                    shown.lines.push(line(LineKind::Measure, [a, b]).saying(most));
                }
            }
            Stage::Level(first) => {
                let (lambda, label) = (clusters[first].birth, |row: usize| scene.labels[row]);
                for &([a, b], cost) in edges.iter().filter(|([a, b], _)| label(*a).min(label(*b)) >= 0) {
                    if label(a) == label(b) {
                        shown.lines.push(line(LineKind::Link, [a, b]));
                    } else if hierarchy.distance(cost).recip() == lambda {
                        shown.lines.push(line(LineKind::Measure, [a, b]).saying("cut".into()));
                    }
                }
                let smaller = format!("{} ≥ {}", whole(clusters[first + 1].range.len()), whole(*min_size));
                shown.formulas = vec![
                    Formula::new(format!("λ = 1/ε = 1/{} = {}", number(lambda.recip()), number(lambda)))
                        .so("the density"),
                    Formula::new(smaller).so("even the smaller part has the least size, so both are clusters"),
                ];
            }
            Stage::Chosen => {
                let chosen = clusters.iter().filter(|cluster| cluster.is_chosen).take(4);
                shown.formulas = chosen.zip(0..).map(|(cluster, index)| stability(cluster, index)).collect();
            }
        }
        shown
    }

    async fn arithmetic(&self, subject: Subject, _: &Scene, cast: Cast<'_>) -> Vec<Formula> {
        let Subject::Row(row) = subject else { return Vec::new() };
        let falls =
            Some(self.hierarchy.falls[row]).filter(|lambda| self.stage() == Stage::Chosen && lambda.is_normal());
        let falls = falls.map(|lambda| Formula::new(format!("λ_x = {}", number(lambda))).so("where it falls out"));
        self.hierarchy.core(row, cast).into_iter().chain(falls).collect()
    }

    fn automatic(&self) -> Vec<(&'static str, f64)> {
        vec![(MIN_ROWS.name, self.hierarchy.min_rows as f64)]
    }

    async fn outcome(&self, _: Cast<'_>) -> Clustering {
        Clustering::new(self.labels(), Vec::new())
    }
}
