use super::NEIGHBOURS;
use super::algorithm::{Embedding, Graph, Spectral};
use crate::cluster::cast::{abridged, vector};
use crate::cluster::{
    Algorithm, Annotations, Cast, Line, LineKind, NO_CLUSTER, Pseudocode, Scene, Spot, Story, Subject, cluster_sizes,
    shortfall,
};
use crate::exhibit::{Chart, Exhibit, Plot, Series};
use crate::formula::{Formula, indexed, number, whole};
use crate::random::sample_rows;
use crate::words::{counted, grouped, rounded};
use async_trait::async_trait;

const LINES: [&str; 3] = [
    "Join each row to its nearest neighbours",
    "Find the k eigenvectors of the graph's Laplacian that change least along its edges",
    "Run k-means on the rows' values in those",
];

/// The edges of so many rows are drawn, and so many are in the chart of the embedding.
const MOST_JOINED: usize = 1600;
const MOST_PLOTTED: usize = 600;
/// The edges of more rows would hide their colours.
const ALWAYS_JOINED: usize = 100;

impl Spectral {
    /// The eigenvector that this step shows.
    fn in_view(&self) -> Option<(usize, &Embedding)> {
        Some((
            self.stepped().start + self.shown.checked_sub(1)?,
            self.embedding.as_deref().filter(|_| !self.is_done())?,
        ))
    }

    fn degree(&self, row: usize, cast: Cast) -> Formula {
        let edges = &self.graph.weights[row];
        let mutual = edges.iter().filter(|(_, weight)| *weight == 1.0).count();
        let (one_sided, sum) = (whole(edges.len() - mutual), number((edges.len() + mutual) as f64 / 2.0));
        Formula::new(format!("D({}) = {} + {one_sided}/2 = {sum}", cast.symbol(row), whole(mutual)))
            .so("an edge counts half if only one end chose it")
    }

    fn charts(&self, Embedding { values, points, .. }: &Embedding, labels: &[i32]) -> Vec<Exhibit> {
        let spectrum = Series::new("", values.iter().zip(1..).map(|(&value, index)| [f64::from(index), value]));
        let spectrum = Chart {
            marker: Some(self.k as f64),
            ..Chart::new("Eigenvalue (a gap after k is good)", "Eigenvector", [spectrum])
        };
        let first = self.stepped().start.min(points.columns().saturating_sub(2));
        let rows = sample_rows(labels.len(), MOST_PLOTTED);
        let dots = |label: i32| {
            let own = rows.iter().filter(|&&row| labels[row] == label).map(|&row| points.values(row));
            let at = own.map(|values| [first, first + 1].map(|axis| values.get(axis).copied().unwrap_or(0.0).into()));
            Series { plot: Plot::Scatter, cluster: Some(label), ..Series::new("", at) }
        };
        let [across, up] = [first, first + 1].map(|axis| indexed('v', axis));
        let embedding = Chart::new(&format!("The embedding: {up}"), &across, (-1..self.k as i32).map(dots));
        [embedding, spectrum].map(Exhibit::Chart).into()
    }
}

#[async_trait(?Send)]
impl Story for Spectral {
    fn next_label(&self) -> &'static str {
        if self.shown < self.stepped().len() { "Eigenvector" } else { "Run k-means" }
    }

    fn pseudocode(&self) -> Pseudocode {
        let line = usize::from(self.embedding.is_some()) + usize::from(self.is_done());
        Pseudocode::new(&LINES, line..line + 1)
    }

    fn sentence(&self, _: Cast) -> String {
        let Graph { neighbours, weights, piece_count, .. } = &*self.graph;
        let edges = counted(weights.iter().map(Vec::len).sum::<usize>() / 2, "edge");
        match (self.in_view(), &self.clusters) {
            (Some((axis, _)), _) if axis < *piece_count => {
                format!(
                    "Eigenvector {} marks a piece of the graph. No edge leaves it, so its eigenvalue is 0.",
                    axis + 1
                )
            }
            (Some((axis, Embedding { values, .. })), _) => format!(
                "Eigenvector {} has the eigenvalue {}. It changes sign where the graph is thin.",
                axis + 1,
                rounded(values[axis])
            ),
            (_, Some(lloyd)) => {
                let is_cut = |row: usize, other: u32| lloyd.labels()[row] != lloyd.labels()[other as usize];
                let ends: usize =
                    (0..weights.len()).map(|row| weights[row].iter().filter(|edge| is_cut(row, edge.0)).count()).sum();
                format!("k-means has clustered the embedding. That cuts {} of the {edges}.", grouped(ends / 2))
            }
            _ => format!(
                "Each row is joined to its {neighbours} nearest: {edges}, in {}.",
                counted(*piece_count, "piece")
            ),
        }
    }

    async fn scene(&self) -> Scene {
        let Some(lloyd) = &self.clusters else {
            return Scene { labels: vec![NO_CLUSTER; self.points.len()], ..Scene::default() };
        };
        let labels = Vec::from_iter(lloyd.labels().iter().map(|&label| label as i32));
        let made = cluster_sizes(&labels).into_iter().filter(|&size| size > 0).count();
        let mut notes = if made < self.k { shortfall(made, self.k) } else { Vec::new() };
        notes.extend((self.graph.piece_count > self.k).then(|| {
            format!(
                "The graph has {} pieces, so the smallest joined their nearest. More neighbours would connect them.",
                self.graph.piece_count
            )
        }));
        Scene { labels, notes, ..Scene::default() }
    }

    async fn annotations(&self, scene: &mut Scene, cast: Cast<'_>) -> Annotations {
        let (mut shown, labels) = (Annotations::default(), &scene.labels);
        for row in sample_rows(labels.len(), MOST_JOINED) {
            for other in self.graph.weights[row].iter().map(|edge| edge.0 as usize).filter(|&other| other > row) {
                let kind = if labels[row] == labels[other] { LineKind::Spoke(labels[row]) } else { LineKind::Guide };
                let is_drawn = self.embedding.is_none() || labels.len() <= ALWAYS_JOINED || kind == LineKind::Guide;
                shown.lines.extend(is_drawn.then(|| Line::new(kind, [row, other].map(Spot::Row))));
            }
        }
        shown.exhibits = self.embedding.as_ref().map_or(Vec::new(), |embedding| self.charts(embedding, labels));
        if let Some((axis, Embedding { values, vectors, .. })) = self.in_view() {
            let v = indexed('v', axis);
            shown.shading = Some((v.clone(), vectors.column(axis).to_vec()));
            shown.formulas = vec![
                Formula::new("Lᵢⱼ = δᵢⱼ − Wᵢⱼ/√(Dᵢ Dⱼ)").so("the normalised Laplacian"),
                Formula::new(format!("L {v} = {} {v}", number(values[axis]))),
            ];
        } else if let Some((cuts, sum)) = self.cuts().zip(self.error().await) {
            let terms =
                abridged(cuts.iter().map(|[cut, volume]| format!("{}/{}", number(*cut), number(*volume))), " + ", "⋯");
            let remark = "for each cluster, the weight of the edges that leave it, over the sum of its rows' degrees D";
            shown.formulas = vec![Formula::new(format!("Ncut = {terms} = {}", number(sum))).so(remark)];
            shown.legend = "Dashed edges are cut.";
        } else {
            shown.formulas = vec![self.degree(0, cast)];
            shown.tags = vec![(Spot::Row(0), cast.tag(0))];
        }
        shown
    }

    async fn arithmetic(&self, subject: Subject, _: &Scene, cast: Cast<'_>) -> Vec<Formula> {
        let Subject::Row(row) = subject else { return Vec::new() };
        let embedded = self.embedding.as_ref().map(|embedding| {
            let values = Vec::from_iter(embedding.points.values(row).iter().map(|&value| f64::from(value)));
            Formula::new(format!("y = {}", vector(&values))).so("its values in the eigenvectors, scaled to length 1")
        });
        [self.degree(row, cast)].into_iter().chain(embedded).collect()
    }

    fn automatic(&self) -> Vec<(&'static str, f64)> {
        vec![(NEIGHBOURS.name, self.graph.neighbours as f64)]
    }
}
