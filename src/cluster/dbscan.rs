//! DBSCAN (Ester and others 1996). Clusters are grown in the order of their first core rows, as in
//! scikit-learn, so a border row goes to the same cluster there. The steps replay that growth.

use super::{Entry, Method, NO_CLUSTER, Prototype, Scene, Setup, Shape, Started};
use crate::distance::{Points, Tiles};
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
    twin: |run| {
        Some(format!(
            "cluster.DBSCAN({}, min_samples={}, metric=\"{}\")",
            run.reach?,
            run.settings.count(&MIN_ROWS),
            run.metric()
        ))
    },
    ..Entry::new(ABOUT, "Rows in no cluster", |setup| Box::pin(start(setup)))
};

struct Growth {
    points: Rc<Points>,
    /// The cost within which rows are neighbours.
    limit: f32,
    cores: usize,
    /// The rows in the order claimed, with their clusters.
    claims: Vec<(u32, i32)>,
    /// For each step, how many rows have been claimed.
    steps: Vec<usize>,
}

async fn usual_limit(points: &Points, tiles: &Tiles, min_rows: usize) -> f32 {
    let mut needed = Vec::new();
    for row in sample_rows(points.len(), 500) {
        needed.extend(tiles.nearest(points.row(row), min_rows.max(2)).await.last().map(|&(_, cost)| cost));
    }
    needed.order_by(f32::total_cmp);
    // Where nearly every row has many equals, a reach of 0 would make each distinct value a cluster.
    let mut usual = needed[needed.len() * 19 / 20];
    if usual == 0.0 {
        let to_others = |row: usize| {
            (0..points.len()).step_by(points.len().div_ceil(5000)).map(move |other| points.cost(row, other))
        };
        usual = sample_rows(points.len(), 20)
            .into_iter()
            .flat_map(to_others)
            .filter(|&cost| cost > 0.0)
            .reduce(f32::min)
            .unwrap_or(1.0);
    }
    points.distance().cost_of(1.1 * points.distance().of_cost(usual))
}

async fn start(Setup { points, settings, .. }: Setup) -> Started {
    let (rows, min_rows, mut tiles) = (points.len(), settings.count(&MIN_ROWS), Tiles::of(&points).await);
    let limit = match settings.optional(&EPS) {
        Some(eps) => points.distance().cost_of((eps / points.unit()) as f32),
        None => usual_limit(&points, &tiles, min_rows).await,
    };
    let (mut is_core, mut places) = (vec![false; rows], vec![0; rows]);
    for (place, row) in tiles.rows.iter().map(|&row| row as usize).enumerate() {
        report("Finding the core rows", place, rows);
        let mut found = 0;
        let work = tiles.within(points.row(row), limit, |_, _, limit| {
            found += 1;
            *limit = if found < min_rows { *limit } else { -1.0 };
        });
        (is_core[row], places[row]) = (found >= min_rows, place);
        spend(work).await;
    }

    let (mut claims, mut steps, mut is_claimed, mut cluster) = (Vec::new(), vec![0], vec![false; rows], 0);
    for seed in (0..rows).filter(|&row| is_core[row]) {
        let (mut next, mut reached) = (claims.len(), Vec::from_iter((!is_claimed[seed]).then_some(places[seed])));
        while !reached.is_empty() || next < claims.len() {
            for place in reached.drain(..) {
                tiles.vacate(place);
                is_claimed[tiles.rows[place] as usize] = true;
                claims.push((tiles.rows[place], cluster));
            }
            let row = claims[next].0 as usize;
            next += 1;
            if is_core[row] {
                spend(tiles.within(points.row(row), limit, |place, _, _| reached.push(place))).await;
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
    Ok(Box::new(Dbscan { growth: Rc::new(Growth { points, limit, cores, claims, steps }), step: 0 }))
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
                rounded(self.reach().unwrap_or(0.0))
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
        let Growth { points, limit, claims, .. } = &*self.growth;
        let mut labels = vec![NO_CLUSTER; points.len()];
        self.claimed().iter().for_each(|&(row, cluster)| labels[row as usize] = cluster);
        let reach = |&(row, cluster): &(u32, i32)| Prototype {
            radius: Some(points.distance().length(*limit)),
            ..Prototype::new(Shape::Ghost, points.values(row as usize).to_vec(), cluster)
        };
        let front = self.claimed().last().or(claims.first()).filter(|_| self.next_step().is_some());
        Scene { labels, prototypes: front.map(reach).into_iter().collect(), ..Scene::default() }
    }

    async fn error(&self) -> Option<f64> {
        Some((self.growth.points.len() - self.claimed().len()) as f64)
    }

    fn reach(&self) -> Option<f64> {
        Some(f64::from(self.growth.points.distance().of_cost(self.growth.limit)) * self.growth.points.unit())
    }

    fn footprint(&self) -> usize {
        size_of::<Self>()
    }
}
