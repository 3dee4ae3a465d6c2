//! DBSCAN (Ester and others 1996). Clusters are grown in the order of their first core rows, as in
//! scikit-learn, so a border row goes to the same cluster there. The steps replay that growth.

use super::{Entry, Equivalent, Method, NO_CLUSTER, Prototype, Scene, Setup, Shape, Started, equivalent};
use crate::distance::{Neighbours, Points, TIE};
use crate::error::Result;
use crate::order::Order;
use crate::pace::{report, spend};
use crate::random::sample_rows;
use crate::settings::{About, Setting};
use crate::words::{counted, grouped, rounded};
use async_trait::async_trait;
use std::rc::Rc;

const EPS: Setting = Setting::number("eps", "Reach", 1e-300, 1e300)
    .help("ε, in scaled units. By default, a little over what nineteen rows in twenty need to be core rows.");
const MIN_ROWS: Setting = Setting::count("minRows", "Fewest rows", 1, 100_000)
    .default(5.0)
    .help("A core row has this many within reach, itself included.");

/// A step claims at least this share of the rows, unless a cluster ends first.
const STEP_SHARE: usize = 60;

const ABOUT: About = About {
    name: "dbscan",
    label: "DBSCAN",
    summary: "A cluster spreads from each crowded row to all within its reach. Rows that it never reaches are noise.",
    settings: &[EPS, MIN_ROWS],
};

pub(super) const ENTRY: Entry = Entry {
    pairwise: true,
    if_one: "There is one cluster, because a chain of crowded rows reaches everywhere. Try a smaller “Reach”, or raise “Fewest rows”.",
    if_none: "Nearly all rows are noise, because few have enough neighbours within reach. Try a larger “Reach”, or lower “Fewest rows”.",
    ..Entry::new(ABOUT, "Rows in no cluster", |setup| Box::pin(start(setup)))
};

struct Growth {
    points: Rc<Points>,
    /// As the user gives it, before any rescaling of extreme values.
    eps: f64,
    min_rows: usize,
    /// Whether some rows are neighbours at exactly that distance.
    has_ties: bool,
    cores: usize,
    /// The rows in the order claimed, with their clusters.
    claims: Vec<(u32, i32)>,
    /// For each step, how many rows have been claimed.
    steps: Vec<usize>,
}

async fn usual_radius(points: &Points, neighbours: &Neighbours<'_>, min_rows: usize) -> f64 {
    let mut needed = Vec::new();
    for row in sample_rows(points.len(), 500) {
        needed.push(neighbours.reach(row, min_rows.max(2)).await);
    }
    needed.order_by(f64::total_cmp);
    // Where nearly every row has many equals, a reach of 0 would make each distinct value a cluster.
    let mut usual = needed[needed.len() * 19 / 20];
    if usual == 0.0 {
        let to_others = |row: usize| {
            (0..points.len()).step_by(points.len().div_ceil(5000)).map(move |other| points.exact(row, other))
        };
        let distances = sample_rows(points.len(), 20).into_iter().flat_map(to_others);
        usual = distances.filter(|&distance| distance > 0.0).reduce(f64::min).unwrap_or(1.0);
    }
    1.1 * usual
}

async fn start(Setup { points, settings, .. }: Setup) -> Started {
    let (rows, min_rows, mut neighbours) = (points.len(), settings.count(&MIN_ROWS), Neighbours::of(&points).await);
    let eps = match settings.optional(&EPS) {
        Some(eps) => eps,
        None => usual_radius(&points, &neighbours, min_rows).await * points.unit(),
    };
    // No distance among the points comes near this, and its square fits single precision.
    let (radius, mut is_core) = ((eps / points.unit()).min(1e18), vec![false; rows]);
    for (done, row) in neighbours.rows().into_iter().map(|row| row as usize).enumerate() {
        report("Finding the core rows", done, rows);
        let mut found = 0;
        let work = neighbours.within(row, radius, |_| {
            found += 1;
            found < min_rows
        });
        is_core[row] = found >= min_rows;
        spend(work).await;
    }

    let (mut claims, mut steps, mut is_claimed, mut cluster) = (Vec::new(), vec![0], vec![false; rows], 0);
    for seed in (0..rows).filter(|&row| is_core[row]) {
        let (mut next, mut reached) = (claims.len(), Vec::from_iter((!is_claimed[seed]).then_some(seed)));
        while !reached.is_empty() || next < claims.len() {
            for row in reached.drain(..) {
                neighbours.remove(row);
                is_claimed[row] = true;
                claims.push((row as u32, cluster));
            }
            let row = claims[next].0 as usize;
            next += 1;
            if is_core[row] {
                let reach = |other| {
                    reached.push(other);
                    true
                };
                spend(neighbours.within(row, radius, reach)).await;
            }
            let has_ended = reached.is_empty() && next == claims.len();
            if claims.len() - steps[steps.len() - 1]
                >= if has_ended && cluster < 50 { 1 } else { rows.div_ceil(STEP_SHARE) }
            {
                steps.push(claims.len());
            }
            cluster += i32::from(has_ended);
            report("Growing the clusters", next, rows);
        }
    }
    steps.push(claims.len());
    let cores = is_core.iter().filter(|&&core| core).count();
    let has_ties = neighbours.met_tie.get();
    Ok(Box::new(Dbscan { growth: Rc::new(Growth { points, eps, min_rows, has_ties, cores, claims, steps }), step: 0 }))
}

#[derive(Clone)]
struct Dbscan {
    growth: Rc<Growth>,
    step: usize,
}

impl Dbscan {
    fn claimed(&self) -> &[(u32, i32)] {
        &self.growth.claims[..self.growth.steps[self.step]]
    }
}

#[async_trait(?Send)]
impl Method for Dbscan {
    fn next_step(&self) -> Option<&'static str> {
        (self.step + 1 < self.growth.steps.len()).then_some(if self.step + 2 == self.growth.steps.len() {
            "Finish"
        } else {
            "Spread"
        })
    }

    async fn step(&mut self) {
        self.step += 1;
    }

    fn sentence(&self) -> String {
        let (Growth { points, cores, .. }, claimed) = (&*self.growth, self.claimed());
        match claimed.last() {
            _ if self.step == 0 => format!(
                "{} of the rows have enough others within {} to be core rows.",
                grouped(*cores),
                rounded(self.growth.eps)
            ),
            Some(&(_, cluster)) if self.next_step().is_some() => {
                format!(
                    "Cluster {} spreads from its core rows, and has {}.",
                    cluster + 1,
                    counted(claimed.len() - claimed.partition_point(|claim| claim.1 < cluster), "row")
                )
            }
            _ => format!(
                "No core row is left. What no cluster reached is noise: {}.",
                counted(points.len() - claimed.len(), "row")
            ),
        }
    }

    async fn scene(&self) -> Scene {
        let Growth { points, eps, claims, .. } = &*self.growth;
        let mut labels = vec![NO_CLUSTER; points.len()];
        self.claimed().iter().for_each(|&(row, cluster)| labels[row as usize] = cluster);
        let reach = |&(row, cluster): &(u32, i32)| Prototype {
            radius: Some(points.distance().length(points.distance().cost_of((eps / points.unit()).min(1e18) as f32))),
            ..Prototype::new(Shape::Ghost, points.values(row as usize).to_vec(), cluster)
        };
        let front = self.claimed().last().or(claims.first()).filter(|_| self.next_step().is_some());
        Scene { labels, prototypes: front.map(reach).into_iter().collect(), ..Scene::default() }
    }

    async fn error(&self) -> Option<f64> {
        Some((self.growth.points.len() - self.claimed().len()) as f64)
    }

    async fn equivalent(&self) -> Result<Equivalent> {
        let Growth { points, eps, min_rows, has_ties, .. } = &*self.growth;
        let margin =
            format!("eps *= 1 + {TIE:e}  # Some rows are exactly that far apart, and rounding must not part them.\n");
        let (margin, metric) = (if *has_ties { &margin } else { "" }, equivalent::metric(points)?);
        // The tree measures differences, where brute force would lose digits to a² + b² − 2ab.
        let search = if metric == "cosine" { "brute" } else { "kd_tree" };
        let model = format!("cluster.DBSCAN(eps, min_samples={min_rows}, metric=\"{metric}\", algorithm=\"{search}\")");
        Ok(Equivalent {
            code: format!("eps = {eps:?}\n{margin}labels = {model}.fit_predict(X)\n"),
            start: None,
            renumbers: false,
        })
    }

    fn footprint(&self) -> usize {
        size_of::<Self>()
    }
}
