use super::algorithm::{Beginning, MOST_ROUNDS, Mixture};
use super::gaussian::Gaussian;
use crate::cluster::cast::{abridged, vector};
use crate::cluster::{
    Algorithm, Annotations, Cast, Clustering, NO_CLUSTER, Prototype, Pseudocode, Scene, Shape, SklearnEquivalent, Spot,
    Story, Subject, cluster_sizes, shortfall,
};
use crate::error::Result;
use crate::formula::{Formula, indexed, number, whole};
use crate::order::Order;
use crate::words::{counted, rounded};
use async_trait::async_trait;
use ndarray::Axis;

const LINES: [&str; 4] = [
    "Start k Gaussians",
    "E-step: share each row among them by π N(x | μ, Σ)",
    "M-step: fit each π, μ and Σ to its shares",
    "Repeat from 2 until the likelihood stops rising",
];
/// The most rows × components that are blended in a picture, and that a caller is given.
const MOST_BLENDED: usize = 2_000_000;
const MOST_RETURNED: usize = 100_000_000;

impl Mixture {
    /// `γ₂(D) = (π₂ N₂)/(Σ π N) = 0.01/(0.01 + 0.03) = 0.25`, for the likeliest components of the last E-step.
    fn shares_of(&self, row: usize, cast: Cast) -> Vec<Formula> {
        let gaussians = if self.judges.is_empty() { &self.gaussians[..] } else { &self.judges };
        let logs = gaussians.iter().map(|gaussian| gaussian.log_density_at(cast.points().values(row)));
        let mut logs = Vec::from_iter(logs.enumerate());
        logs.order_by(|a, b| b.1.total_cmp(&a.1));
        // In many columns the densities are too small to read, so they are given as shares of the greatest.
        let unit = if (-7.0..7.0).contains(&logs[0].1) { 0.0 } else { logs[0].1 };
        let densities = Vec::from_iter(logs.iter().map(|&(k, log)| (k, (log - unit).exp())));
        let total: f64 = densities.iter().map(|(_, density)| density).sum();
        let mattering = || densities.iter().filter(|(_, density)| *density > 1e-3 * total);
        let sum = abridged(mattering().map(|&(_, density)| number(density)), " + ", "⋯");
        let share = |(rank, &(k, density)): (usize, &(usize, f64))| {
            let [gamma, pi, normal] = ['γ', 'π', 'N'].map(|symbol| indexed(symbol, k));
            let (name, rule) =
                (cast.symbol(row), if rank == 0 { format!("({pi} {normal})/(Σ π N) = ") } else { String::new() });
            let text = format!("{gamma}({name}) = {rule}{}/({sum}) = {}", number(density), number(density / total));
            Formula::new(text).so(if rank == 0 && unit != 0.0 {
                "with densities as shares of the greatest"
            } else {
                ""
            })
        };
        mattering().take(3).enumerate().map(share).collect()
    }

    /// A component's weight, mean and spread.
    fn parameters(&self, k: usize, cast: Cast) -> Vec<Formula> {
        let Some(Gaussian { weight, mean, cholesky, .. }) = self.gaussians.get(k) else { return Vec::new() };
        let (rows, centre, mut variances) = (self.labels.len(), cast.values(mean), vec![0.0; cast.values(mean).len()]);
        for axis in cholesky.columns() {
            let end = cast.values(&Vec::from_iter(mean.iter().zip(axis).map(|(mean, along)| mean + *along as f32)));
            variances
                .iter_mut()
                .zip(end.iter().zip(&centre))
                .for_each(|(sum, (end, centre))| *sum += (end - centre).powi(2));
        }
        let [gamma, pi, mu, sigma] = ['γ', 'π', 'μ', 'σ'].map(|symbol| indexed(symbol, k));
        let [of_weight, of_mean] = match self.likelihoods.is_empty() {
            true => Default::default(),
            false => [
                format!("(Σ {gamma})/n = {}/{} = ", number(weight * rows as f64), whole(rows)),
                format!("(Σ {gamma} x)/(Σ {gamma}) = "),
            ],
        };
        let deviations = Vec::from_iter(variances.into_iter().map(f64::sqrt));
        vec![
            Formula::new(format!("{pi} = {of_weight}{}", number(*weight))),
            Formula::new(format!("{mu} = {of_mean}{}", vector(&centre))),
            Formula::new(format!("{sigma} = {}", vector(&deviations))).so("along the columns"),
        ]
    }

    /// The row that is shared most evenly, and each row's two next components.
    async fn blends(&self) -> (usize, Vec<[[u16; 2]; 2]>) {
        if self.judges.is_empty() || self.labels.len() * self.judges.len() > MOST_BLENDED {
            return (0, Vec::new());
        }
        let blend = |(shares, &own): (ndarray::ArrayView1<f32>, &i32)| {
            let mut next = [[0; 2]; 2];
            for (k, share) in shares.iter().enumerate().filter(|(k, _)| *k as i32 != own) {
                let entry = [k as u16, (256.0 * share) as u16];
                next = if entry[1] > next[0][1] {
                    [entry, next[0]]
                } else if entry[1] > next[1][1] {
                    [next[0], entry]
                } else {
                    next
                };
            }
            next
        };
        let blends =
            Vec::from_iter(self.responsibilities(&self.judges).await.rows().into_iter().zip(&self.labels).map(blend));
        ((0..blends.len()).max_by_key(|&row| blends[row][0][1]).unwrap_or(0), blends)
    }
}

#[async_trait(?Send)]
impl Story for Mixture {
    fn next_label(&self) -> &'static str {
        if self.is_e_step_next() { "E-step" } else { "M-step" }
    }

    fn pseudocode(&self) -> Pseudocode {
        let line = match self.likelihoods[..] {
            [] => 0,
            _ if self.is_done() => 3,
            _ => 1 + usize::from(self.is_e_step_next()),
        };
        Pseudocode::new(&LINES, line..line + 1)
    }

    fn sentence(&self, _: Cast) -> String {
        let ellipses = counted(self.gaussians.len(), "ellipse");
        match self.likelihoods.last() {
            None => match self.began {
                Beginning::KMeans => format!("{ellipses} start around the clusters of k-means."),
                Beginning::RandomRows => format!("{ellipses} start on random rows, each as wide as all the data."),
                Beginning::ByHand => format!("You set a new start of {ellipses}, with equal weights."),
            },
            Some(_) if self.is_e_step_next() => {
                "M-step: each ellipse took the place, size and tilt of its share of the rows.".into()
            }
            Some(_) if self.has_settled() => format!(
                "The likelihood has stopped rising: settled after {}.",
                counted(self.likelihoods.len() - 1, "round")
            ),
            Some(&mean) => format!(
                "E-step: each row was shared among the ellipses by how likely each makes it. The log-likelihood per row is {}.",
                rounded(mean)
            ),
        }
    }

    async fn scene(&self) -> Scene {
        let ellipse = |(gaussian, cluster): (&Gaussian, i32)| Prototype {
            spread: gaussian
                .cholesky
                .columns()
                .into_iter()
                .map(|axis| axis.iter().map(|&along| along as f32).collect())
                .collect(),
            ..Prototype::new(Shape::Centre, gaussian.mean.clone(), cluster)
        };
        let mut notes =
            if self.gaussians.len() < self.k { shortfall(self.gaussians.len(), self.k) } else { Vec::new() };
        notes.extend(
            (self.is_done() && !self.has_settled())
                .then(|| format!("Stopped after {MOST_ROUNDS} rounds, while the likelihood was still rising.")),
        );
        let is_unshared = self.likelihoods.is_empty() && self.began != Beginning::KMeans;
        Scene {
            labels: if is_unshared { vec![NO_CLUSTER; self.labels.len()] } else { self.labels.clone() },
            prototypes: self.gaussians.iter().zip(0..).map(ellipse).collect(),
            notes,
            ..Scene::default()
        }
    }

    async fn annotations(&self, _: &mut Scene, cast: Cast<'_>) -> Annotations {
        let ((example, blends), mut shown) = (self.blends().await, Annotations::default());
        match self.likelihoods.last().filter(|_| !self.is_e_step_next()) {
            Some(&mean) => {
                shown.formulas = self.shares_of(example, cast);
                let total = number(mean * self.labels.len() as f64);
                shown.formulas.push(Formula::new(format!("ln L = Σ ln p(x) = {total}")));
                shown.tags.push((Spot::Row(example), if cast.is_named() { String::new() } else { cast.tag(example) }));
            }
            None => shown.formulas = self.parameters(0, cast),
        }
        let legend =
            if blends.is_empty() { "" } else { "Rows are coloured by their responsibilities. Ellipses are at 2σ." };
        Annotations { blends, legend, ..shown }
    }

    async fn arithmetic(&self, subject: Subject, _: &Scene, cast: Cast<'_>) -> Vec<Formula> {
        match subject {
            Subject::Row(row) => self.shares_of(row, cast),
            Subject::Prototype(k) => self.parameters(k, cast),
        }
    }

    fn bic(&self) -> Option<f64> {
        let [rows, k, d] =
            [self.labels.len(), self.gaussians.len(), self.gaussians.first()?.mean.len()].map(|n| n as f64);
        let parameters = k * (1.0 + d + d * (d + 1.0) / 2.0) - 1.0;
        Some(-2.0 * rows * self.likelihoods.last()? + parameters * rows.ln())
    }

    async fn outcome(&self, cast: Cast<'_>) -> Clustering {
        let (scene, rows) = (self.scene().await, self.labels.len());
        let used = Vec::from_iter(
            cluster_sizes(&scene.labels).iter().enumerate().filter(|(_, size)| **size > 0).map(|(k, _)| k),
        );
        let mut found = Clustering::of(scene, cast.0).await;
        found.error = self.likelihoods.last().map(|mean| -mean * rows as f64);
        if !used.is_empty() && rows * self.gaussians.len() <= MOST_RETURNED {
            let is_after_m_step = self.is_e_step_next() && !self.judges.is_empty();
            let mut shares = self.responsibilities(if is_after_m_step { &self.judges } else { &self.gaussians }).await;
            // A component that is no row's likeliest is no cluster, and the others take its shares.
            if used.len() < self.gaussians.len() {
                shares = shares.select(Axis(1), &used);
                shares =
                    &shares / &shares.sum_axis(Axis(1)).mapv(|sum| sum.max(f32::MIN_POSITIVE)).insert_axis(Axis(1));
            }
            found.probabilities = Some(shares);
        }
        found
    }

    async fn sklearn_equivalent(&self) -> Result<SklearnEquivalent> {
        super::sklearn::equivalent(self).await
    }
}
