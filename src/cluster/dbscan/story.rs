use super::algorithm::{Dbscan, Growth, Visit};
use super::{EPS, MIN_ROWS};
use crate::cluster::{
    Algorithm, Annotations, Cast, Method, NO_CLUSTER, Parts, Prototype, Pseudocode, RowStyle, Scene, Shape,
    SklearnEquivalent, Story, Subject, sklearn,
};
use crate::distance::TIE;
use crate::error::Result;
use crate::formula::{Formula, number, whole};
use crate::pace::in_slices;
use crate::words::{counted, grouped, rounded};
use async_trait::async_trait;

const LINES: [&str; 5] = [
    "A core row has at least minPts rows within ε",
    "Start a cluster at a free core row",
    "Take a core row of the frontier, and claim all within ε of it",
    "Repeat 3 until the frontier is empty, and then 2",
    "What no cluster claimed is noise",
];

/// The rings of a larger frontier would blot out its cluster.
const MOST_RINGED: usize = 500;

impl Dbscan {
    /// How many visits it takes to get to a `step`.
    fn visits_by(&self, step: usize) -> usize {
        let Growth { steps, visits, .. } = &*self.growth;
        match step {
            0 => 0,
            _ if step + 1 == steps.len() => visits.len() + 1,
            _ => visits.partition_point(|visit| (visit.claimed as usize) < steps[step]) + 1,
        }
    }

    /// The last visit, with the rows that it claimed. There is none at the start and at the end.
    fn last(&self) -> Option<(Visit, Vec<usize>)> {
        let Growth { claims, visits, .. } = &*self.growth;
        let index = self.visit.or(self.visits_by(self.step).checked_sub(1))?;
        let (visit, before) = (*visits.get(index)?, index.checked_sub(1).map_or(0, |before| visits[before].claimed));
        Some((visit, claims[before as usize..visit.claimed as usize].iter().map(|&(row, _)| row as usize).collect()))
    }

    /// ε as a length among the points.
    fn radius(&self) -> f32 {
        let Growth { points, eps, .. } = &*self.growth;
        points.distance().length(points.distance().cost_of((eps / points.unit()).min(1e18) as f32))
    }

    /// Why a row is a core row, or is none.
    async fn neighbourhood(&self, row: usize, cast: Cast<'_>) -> Vec<Formula> {
        let (Growth { points, eps, min_rows, is_core, .. }, mut all) = (&*self.growth, Vec::new());
        let measured = |other: usize| (points.exact(row, other) * points.unit(), other);
        in_slices(points.len(), 16 * points.columns(), |others| all.extend(others.map(measured))).await;
        let count = whole(all.iter().filter(|(distance, _)| *distance <= eps * (1.0 + TIE)).count());
        let (sign, verdict) = if is_core[row] { ('≥', "a core row") } else { ('<', "no core row") };
        let size = Formula::new(format!("|N_ε({})| = {count} {sign} minPts = {}", cast.symbol(row), whole(*min_rows)));
        let deciding = (2..=all.len()).contains(min_rows).then(|| {
            let (_, other) = *all.select_nth_unstable_by(min_rows - 1, |a, b| a.0.total_cmp(&b.0)).1;
            let side = if is_core[row] { "within" } else { "beyond" };
            cast.between_rows(row, other).so(format!("the last of its {min_rows} nearest, {side} ε = {}", number(*eps)))
        });
        [size.so(verdict)].into_iter().chain(deciding).collect()
    }
}

#[async_trait(?Send)]
impl Story for Dbscan {
    fn next_label(&self) -> &'static str {
        if self.step + 2 == self.growth.steps.len() { "Finish" } else { "Spread" }
    }

    fn pseudocode(&self) -> Pseudocode {
        let line = match self.last() {
            Some((visit, claimed)) if claimed == [visit.row as usize] => 1,
            Some(_) => 2,
            None if self.is_done() => 4,
            None => 0,
        };
        Pseudocode::new(&LINES, line..line + 1)
    }

    fn sentence(&self, cast: Cast) -> String {
        let (Growth { points, is_core, eps, min_rows, steps, .. }, claimed) = (&*self.growth, self.claimed());
        let (Some((visit, reached)), Some(&(_, cluster))) = (self.last(), claimed.last()) else {
            if !self.is_done() {
                let cores = grouped(is_core.iter().filter(|&&core| core).count());
                return format!(
                    "{cores} of the rows are core rows: each has at least {} within ε = {}, itself included.",
                    counted(*min_rows, "row"),
                    rounded(*eps)
                );
            }
            let mut is_noise = vec![true; points.len()];
            claimed.iter().for_each(|&(row, _)| is_noise[row as usize] = false);
            let noise = Vec::from_iter((0..points.len()).filter(|&row| is_noise[row]));
            return format!(
                "Every core row is in a cluster. What no cluster reached is noise: {}.",
                cast.names(&noise)
            );
        };
        let (name, size) =
            (cast.name(visit.row as usize), claimed.len() - claimed.partition_point(|claim| claim.1 < cluster));
        // A whole step may look at many rows, and names only the last.
        let gained = if self.visit.is_none() { (size - 1).min(steps[self.step] - steps[self.step - 1]) } else { 0 };
        let (cluster, size) = (cluster + 1, counted(size, "row"));
        match reached[..] {
            [row] if row == visit.row as usize => format!("Cluster {cluster} starts at a free core row, {name}."),
            [] => format!("Cluster {cluster} finds nothing new within ε of {name}, and has {size}."),
            _ if gained > reached.len() => format!(
                "Cluster {cluster} grows by {} to {size}. Last, {name} brought in {}.",
                grouped(gained),
                counted(reached.len(), "neighbour")
            ),
            _ => {
                let reached = cast.names_or_count(&reached, "neighbour");
                format!("Cluster {cluster} spreads from {name} to {reached}, and has {size}.")
            }
        }
    }

    async fn scene(&self) -> Scene {
        let mut labels = vec![NO_CLUSTER; self.growth.points.len()];
        self.claimed().iter().for_each(|&(row, cluster)| labels[row as usize] = cluster);
        Scene { labels, ..Scene::default() }
    }

    async fn annotations(&self, scene: &mut Scene, cast: Cast<'_>) -> Annotations {
        let (Growth { points, is_core, claims, .. }, last) = (&*self.growth, self.last().map(|(visit, _)| visit));
        let style = |(&core, &label): (&bool, &i32)| match core {
            true => RowStyle::Plain,
            false if label == NO_CLUSTER && self.is_done() => RowStyle::Cross,
            false => RowStyle::Hollow,
        };
        let mut styles: Vec<RowStyle> = is_core.iter().zip(&scene.labels).map(style).collect();
        let waiting = last.iter().flat_map(|visit| &claims[visit.done as usize..visit.claimed as usize]);
        let frontier = waiting.map(|&(row, _)| row as usize).filter(|&row| is_core[row]);
        let is_ringed = frontier.clone().count() <= MOST_RINGED;
        frontier.filter(|_| is_ringed).for_each(|row| styles[row] = RowStyle::Ringed);
        let mut key = match self.is_done() {
            true => vec![(RowStyle::Plain, "core"), (RowStyle::Hollow, "border"), (RowStyle::Cross, "noise")],
            false => vec![(RowStyle::Plain, "core"), (RowStyle::Hollow, "border or noise")],
        };
        key.extend((is_ringed && !self.is_done()).then_some((RowStyle::Ringed, "frontier")));
        // Before the growth the disc is around a core row, and after it around noise if there is any.
        let noise = scene.labels.iter().position(|&label| label == NO_CLUSTER).filter(|_| self.is_done());
        let row = last.map(|visit| visit.row as usize).or(noise).or(is_core.iter().position(|&core| core)).unwrap_or(0);
        let disc = Prototype::new(Shape::Ghost, points.values(row).to_vec(), scene.labels[row]);
        let disc = Prototype { radius: Some(self.radius()), fresh: last.is_some(), caption: Some("ε".into()), ..disc };
        scene.prototypes.push(disc);
        let formulas = self.neighbourhood(row, cast).await;
        Annotations { formulas, styles, key, row_radius: Some(self.radius()), ..Annotations::default() }
    }

    async fn arithmetic(&self, subject: Subject, _: &Scene, cast: Cast<'_>) -> Vec<Formula> {
        if let Subject::Row(row) = subject { self.neighbourhood(row, cast).await } else { Vec::new() }
    }

    fn parts(&self, cast: Cast) -> Option<Parts> {
        let count = (self.visits_by(self.step) - self.visits_by(self.step.checked_sub(1)?)).saturating_sub(1);
        Some(Parts { count, label: "One row", always: cast.is_named() })
    }

    async fn part(&self, index: usize) -> Option<Box<dyn Method>> {
        Some(Box::new(Self { visit: Some(self.visits_by(self.step - 1) + index), ..self.clone() }))
    }

    fn automatic(&self) -> Vec<(&'static str, f64)> {
        vec![(EPS.name, self.growth.eps), (MIN_ROWS.name, self.growth.min_rows as f64)]
    }

    async fn sklearn_equivalent(&self) -> Result<SklearnEquivalent> {
        let Growth { points, eps, min_rows, has_ties, .. } = &*self.growth;
        let margin =
            format!("eps *= 1 + {TIE:e}  # Some rows are exactly that far apart, and rounding must not part them.\n");
        let (margin, metric) = (if *has_ties { &margin } else { "" }, sklearn::metric(points)?);
        // The tree measures differences, where brute force would lose digits to a² + b² − 2ab.
        let search = if metric == "cosine" { "brute" } else { "kd_tree" };
        let model = format!("cluster.DBSCAN(eps, min_samples={min_rows}, metric=\"{metric}\", algorithm=\"{search}\")");
        Ok(SklearnEquivalent {
            code: format!("eps = {eps:?}\n{margin}labels = {model}.fit_predict(X)\n"),
            start: None,
            renumbers: false,
        })
    }
}
