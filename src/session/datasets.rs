//! The data sets that a session holds open.

use super::classifier::ClassifierSession;
use super::cluster::ClusterSession;
use super::memo::Memo;
use super::queue::SerialQueue;
use super::{DataInfo, Ending, Host, InForce, Source, Subset};
use crate::data::Dataset;
use crate::error::{Result, refuse};
use crate::pad::Alphabet;
use crate::samples::sample;
use crate::table::{Overrides, Preview, Table};
use crate::words::{counted, grouped};
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

/// The data on screen stay open while others are tried.
const KEPT_OPEN: usize = 2;
/// Scanned digits differ in shape from drawn ones, so readers of the pad learn from this many of those too.
const DRAWN_DIGITS: usize = 2500;

pub struct OpenData {
    pub source: Source,
    pub data: Rc<Dataset>,
    pub table: Option<Rc<Table>>,
    pub info: DataInfo,
    pub clusters: ClusterSession,
    classifiers: OnceCell<Result<ClassifierSession>>,
}

impl OpenData {
    pub fn classifiers(&self) -> Result<&ClassifierSession> {
        let start = || {
            let has_drawn = self.source.is_all_digits() && self.source.subset().scanned_only != Some(true);
            ClassifierSession::new(&self.data, has_drawn.then(|| Alphabet::Digits.drawn(DRAWN_DIGITS)).as_ref())
        };
        self.classifiers.get_or_init(start).as_ref().map_err(Clone::clone)
    }
}

#[derive(Default)]
pub struct DatasetCache {
    /// Questions that come together wait for one opening, rather than each reading the file.
    opening: SerialQueue,
    /// The most recently used first.
    open: RefCell<Vec<Rc<OpenData>>>,
    /// Kept so that changing a role does not read the file again.
    table: Memo<(String, Overrides), Table>,
}

impl DatasetCache {
    pub async fn open(&self, source: &Source, host: &dyn Host) -> Result<Rc<OpenData>> {
        let kept = || self.open.borrow().iter().find(|open| open.source == *source).cloned();
        let found = match kept() {
            Some(found) => found,
            None => {
                let _turn = self.opening.turn().await;
                if let Some(found) = kept() { found } else { Rc::new(self.prepare(source, host).await?) }
            }
        };
        let mut open = self.open.borrow_mut();
        open.retain(|other| other.source != *source);
        open.insert(0, found.clone());
        open.truncate(KEPT_OPEN);
        Ok(found)
    }

    pub async fn preview(&self, source: &Source, host: &dyn Host) -> Result<Preview> {
        let Source::Table { file, reading, roles, .. } = source else { refuse!("Only a table has a preview.") };
        let _turn = self.opening.turn().await;
        Ok(self.table(file, reading, host).await?.preview(roles))
    }

    async fn table(&self, file: &str, reading: &Overrides, host: &dyn Host) -> Result<Rc<Table>> {
        self.table.get((file.into(), reading.clone()), async { Table::read(host.file().await?, reading).await }).await
    }

    async fn prepare(&self, source: &Source, host: &dyn Host) -> Result<OpenData> {
        let (all, table) = match source {
            Source::Sample { name, .. } => (sample(name)?, None),
            Source::Picture { width, .. } => (Dataset::from_picture(&host.file().await?, *width)?, None),
            Source::Table { file, reading, roles, missing, .. } => {
                let table = self.table(file, reading, host).await?;
                (table.dataset(Some(roles), *missing).await?, Some(table))
            }
        };
        let (data, in_force) = subset_of(all, source.subset());
        let (info, data) = (DataInfo::of(&data, table.as_deref(), in_force), Rc::new(data));
        let clusters = ClusterSession::new(data.clone());
        if source.is_all_digits()
            && let Ok(prepared) = host.file().await
        {
            clusters.keep_map(&bytemuck::pod_collect_to_vec(&prepared)).await?;
        }
        Ok(OpenData { source: source.clone(), data, table, info, clusters, classifiers: OnceCell::new() })
    }
}

fn subset_of(mut data: Dataset, subset: &Subset) -> (Dataset, Vec<InForce>) {
    let mut in_force = Vec::new();
    if let Some((kept, all)) = subset.classes.as_ref().zip(data.classes.as_ref()) {
        let sentence = format!("Only {} of the {}.", kept.len(), counted(all.names.len(), "class"));
        in_force.push(InForce { sentence, label: "Use all classes", ending: Ending::SomeClasses });
        data = data.only_classes(kept, subset.training_each);
    }
    if let Some(most) = subset.most.filter(|most| (1..data.rows()).contains(most)) {
        let sentence = format!("A random sample of the {} rows.", grouped(data.rows()));
        in_force.push(InForce { sentence, label: "Use all rows", ending: Ending::RandomSample });
        data = data.thinned(most);
    }
    (data, in_force)
}
