//! Reading by clusters (Lundborg): cluster without the classes, name each prototype after its commonest
//! class, and read a row as its nearest prototype. A Kohonen map with named cells is the same reader.

use super::{Classifier, Prediction, Reader, Study, TrainTestSplit, Training, ranked};
use crate::cluster::gas::annealed::SIDE;
use crate::cluster::{K, Plan};
use crate::data::{Preparation, SCALE, WITHOUT};
use crate::distance::{BlockedRows, Points, floats};
use crate::error::Result;
use crate::exhibit::{Chart, Exhibit, Series, Tile};
use crate::pace::in_slices;
use crate::score::Contingency;
use crate::settings::{About, Accepts, Options, SEED, Setting, Settings, Value};
use crate::words::{counted, percent, quoted, rounded};
use async_trait::async_trait;
use std::collections::BTreeMap;

const CLUSTERING: Setting = Setting::new("clustering", "Clustering", Accepts::Clustering)
    .help("Any clustering method. By default k-means, with a cluster for every ten rows, up to 400.");

pub const CLUSTERS: Reader = Reader {
    about: About {
        name: "clusters",
        label: "Named clusters",
        summary: "Clusters the rows without looking at their classes, then names each cluster after its commonest class.",
        settings: &[CLUSTERING],
    },
    studies: &[Study {
        label: "Accuracy against the number of clusters",
        run: |split, options| Box::pin(sweep(split, options)),
    }],
    train: |training| {
        Box::pin(async { Named::train(training, &clustering(&training.settings, training.classes.len()), None).await })
    },
};

pub const KOHONEN: Reader = Reader {
    about: About {
        name: "som",
        label: "Kohonen map",
        summary: "Unfolds a sheet of cells over the rows, and names each cell after its commonest class.",
        settings: &[SIDE],
    },
    studies: &[],
    train: |training| {
        let side = training.settings.count_or(&SIDE, (training.classes.len() / 5).isqrt().clamp(3, 24));
        let options = Options::new("som")
            .with("split", "components")
            .with("side", side)
            .with("seed", training.settings.number(&SEED));
        Box::pin(async move { Named::train(training, &options, Some(side)).await })
    },
};

/// The nested options, filled in from the reader's own and from the size of the data.
fn clustering(settings: &Settings, rows: usize) -> Options {
    let mut options = if let Some(Value::Nested(given)) = settings.given(&CLUSTERING) {
        given.clone()
    } else {
        Options::new("kmeans")
    };
    for shared in [SCALE, SEED, WITHOUT] {
        if let (None, Some(value)) = (options.get(shared.name), settings.given(&shared)) {
            options = options.with(shared.name, value.clone());
        }
    }
    let lacks_k =
        takes_k(&options) && options.get(K.name).is_none() && !matches!(options.get("init"), Some(Value::List(_)));
    if lacks_k { options.with(K.name, (rows / 10).max(rows.min(8)).min(400)) } else { options }
}

fn takes_k(options: &Options) -> bool {
    Plan::new(options, 1).is_ok_and(|plan| plan.entry.about.settings.iter().any(|setting| setting.name == K.name))
}

/// How a reader's rows are scaled and measured: as its clustering says, if it has one.
pub fn preparation(settings: &Settings, rows: usize) -> Result<Preparation> {
    if settings.given(&CLUSTERING).is_some() {
        Ok(Plan::new(&clustering(settings, rows), rows)?.preparation)
    } else {
        Ok(Preparation::chosen(settings))
    }
}

struct Named {
    /// Those without rows have no name, and are vacant here.
    blocked: BlockedRows,
    prototypes: Points,
    /// Each prototype's class, its rows of that class, and all its rows.
    names: Vec<Option<(usize, usize, usize)>>,
    side: Option<usize>,
}

impl Named {
    async fn train(training: &Training, options: &Options, side: Option<usize>) -> Result<Box<dyn Classifier>> {
        let (points, plan) = (training.points(), Plan::new(options, training.classes.len())?);
        let scene = plan.run(plan.settle_in(training.space.clone()).await?.points).await?.scene().await;
        let has_own = !scene.prototypes.is_empty();
        let group =
            |row: usize| if has_own { scene.owner(row).map_or(-1, |owner| owner as i32) } else { scene.labels[row] };
        let counted =
            Contingency::new((0..points.len()).map(|row| (group(row), training.classes[row])), training.names.len());
        let mut members: BTreeMap<i32, Vec<usize>> = BTreeMap::new();
        (0..points.len()).for_each(|row| members.entry(group(row)).or_default().push(row));
        // A tree has no prototypes, and those on a map are not among the features, so means stand in.
        let (mut prototypes, mut groups) = (points.select([]), Vec::new());
        if has_own && !plan.on_map && plan.components.is_none() {
            scene.prototypes.iter().for_each(|prototype| prototypes.push(&prototype.at));
            groups.extend(0..scene.prototypes.len() as i32);
        } else {
            for (&group, rows) in members.iter().filter(|(group, _)| **group >= 0 || members.len() == 1) {
                prototypes.push(&points.middle(rows.iter().copied()));
                groups.push(group);
            }
        }
        let names: Vec<_> = groups
            .iter()
            .map(|group| counted.commonest(*group).map(|(class, rows)| (class, rows, members[group].len())))
            .collect();
        let mut blocked = BlockedRows::of(&prototypes);
        (0..names.len()).filter(|&index| names[index].is_none()).for_each(|index| blocked.vacate(index));
        Ok(Box::new(Self { blocked, prototypes, names, side }))
    }
}

#[async_trait(?Send)]
impl Classifier for Named {
    async fn predict(&self, points: &Points) -> Prediction {
        let (mut classes, mut costs) = (Vec::with_capacity(points.len()), Vec::new());
        let mut class = |row: usize| {
            self.names[self.blocked.nearest(points.row(row), &mut costs).0].map_or(0, |(class, ..)| class as u32)
        };
        in_slices(points.len(), self.blocked.work(), |rows| classes.extend(rows.map(&mut class))).await;
        classes.into()
    }

    async fn support(&self, query: &Points, training: &Training) -> Vec<f32> {
        let mut costs = Vec::new();
        self.blocked.nearest(query.row(0), &mut costs);
        let named = self.names.iter().zip(floats(&costs));
        training.best_by_class(named.filter_map(|(name, &cost)| Some(((*name)?.0 as u32, -cost))))
    }

    async fn explain(&self, query: &Points, training: &Training) -> Vec<Exhibit> {
        let mut costs = Vec::new();
        let (winner, _) = self.blocked.nearest(query.row(0), &mut costs);
        let costs = &floats(&costs)[..self.names.len()];
        let tile = |index: usize| Tile {
            shades: training.shades(self.prototypes.values(index)),
            label: self.names[index].map_or(String::new(), |(class, ..)| training.names[class].clone()),
            detail: if self.side.is_some() {
                String::new()
            } else {
                rounded(query.distance().of_cost(costs[index]).into())
            },
            strong: index == winner,
            class: self.names[index].map(|(class, ..)| class as u32),
            values: self.side.is_none().then(|| training.space.scaler.restore(self.prototypes.values(index))),
        };
        let Some((class, agreeing, rows)) = self.names[winner] else { return Vec::new() };
        let among = counted(self.names.len(), if self.side.is_some() { "cell" } else { "prototype" });
        let reason = format!(
            "The nearest of {among} is named {}, like {agreeing} of its {}.",
            quoted(&training.names[class]),
            counted(rows, "training row")
        );
        let nearest = ranked(&costs.iter().map(|cost| -cost).collect::<Vec<_>>())
            .into_iter()
            .filter(|&index| self.names[index].is_some())
            .take(8);
        let tiles = match self.side {
            Some(_) => Exhibit::Tiles {
                title: "The named cells, with the winner framed".into(),
                tiles: (0..self.names.len()).map(tile).collect(),
                columns: self.side,
            },
            None => Exhibit::tiles("The nearest prototypes, with their distances", nearest.map(tile)),
        };
        vec![Exhibit::text(reason), tiles]
    }
}

async fn sweep(split: &TrainTestSplit, options: &Options) -> Result<Vec<Exhibit>> {
    let rows = split.training.rows();
    let chosen =
        Some(clustering(&Reader::named(options)?.1, rows)).filter(takes_k).unwrap_or_else(|| Options::new("kmeans"));
    let mut curve = Vec::new();
    for k in [2, 3, 5, 10, 25, 50, 100, 200, 400].into_iter().filter(|&k| k <= (rows / 2).max(2)) {
        curve.push([
            k as f64,
            100.0 * split.trial(&options.clone().with(CLUSTERING.name, chosen.clone().with(K.name, k))).await?.1,
        ]);
    }
    let figures = curve
        .iter()
        .map(|[k, accuracy]| format!("{} with {k}", percent(accuracy / 100.0)))
        .collect::<Vec<_>>()
        .join(", ");
    let chart = Chart { logarithmic: true, ..Chart::new("Held-out accuracy, %", "Clusters", [Series::new("", curve)]) };
    Ok(vec![Exhibit::Chart(chart), Exhibit::text(format!("Read right: {figures}."))])
}
