//! The data sets that a session holds open.

use super::classifier::ClassifierSession;
use super::cluster::ClusterSession;
use super::memo::Memo;
use super::queue::SerialQueue;
use super::variables::Variables;
use super::{DataInfo, Ending, Host, InForce, Source, Subset};
use crate::classify::TrainTestSplit;
use crate::data::Dataset;
use crate::error::{Error, Result, refuse};
use crate::pad::{Example, as_dataset};
use crate::samples::{digits_with_drawn, sample};
use crate::table::{ColumnPreview, Overrides, Preview, Table};
use crate::words::{counted, grouped, listed};
use std::cell::{OnceCell, RefCell};
use std::rc::{Rc, Weak};

/// The data on screen stay open while others are tried.
const KEPT_OPEN: usize = 2;

pub struct OpenData {
    pub source: Source,
    pub data: Rc<Dataset>,
    pub table: Option<Rc<Table>>,
    pub info: DataInfo,
    pub clusters: ClusterSession,
    /// For some of the rows, which of all rows are for training.
    training_in_whole: Option<Vec<usize>>,
    classifiers: OnceCell<Result<ClassifierSession>>,
}

impl OpenData {
    fn sibling(&self) -> Self {
        Self {
            source: self.source.clone(),
            data: self.data.clone(),
            table: self.table.clone(),
            info: self.info.clone(),
            clusters: self.clusters.sibling(),
            training_in_whole: self.training_in_whole.clone(),
            classifiers: OnceCell::new(),
        }
    }

    pub fn classifiers(&self) -> Result<&ClassifierSession> {
        let is_scarce = matches!(self.source, Source::Alphabet { .. });
        let start = || ClassifierSession::new(&self.data, self.training_in_whole.as_deref(), is_scarce);
        self.classifiers.get_or_init(start).as_ref().map_err(Clone::clone)
    }
}

#[derive(Default)]
pub struct DatasetCache {
    /// Questions that come together wait for one opening, rather than each reading the file.
    opening: Rc<SerialQueue>,
    /// What any sibling has open.
    shared: Rc<RefCell<Vec<Weak<OpenData>>>>,
    /// The most recently used first.
    open: RefCell<Vec<Rc<OpenData>>>,
    /// Kept so that changing a role does not read the file again.
    table: Memo<(String, Overrides), Table>,
}

impl DatasetCache {
    pub fn sibling(&self) -> Self {
        Self { opening: self.opening.clone(), shared: self.shared.clone(), ..Self::default() }
    }

    pub async fn open(&self, source: &Source, host: &dyn Host) -> Result<Rc<OpenData>> {
        let kept = || self.open.borrow().iter().find(|open| open.source == *source).cloned();
        let found = match kept() {
            Some(found) => found,
            None => {
                let _turn = self.opening.turn().await;
                if let Some(found) = kept() { found } else { self.share_or_prepare(source, host).await? }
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

    /// A table's columns are known even if they make no rows.
    pub async fn columns(&self, source: &Source, host: &dyn Host) -> Result<Vec<ColumnPreview>> {
        match source {
            Source::Table { .. } => Ok(self.preview(source, host).await?.columns),
            Source::Sample { name, .. } => Ok(Variables::of_sample(&sample(name)?).previews()),
            _ => Ok(Vec::new()),
        }
    }

    async fn table(&self, file: &str, reading: &Overrides, host: &dyn Host) -> Result<Rc<Table>> {
        let read = async { Ok(Table::read(host.file().await?, reading).await?.without_text()) };
        self.table.get((file.into(), reading.clone()), read).await
    }

    async fn share_or_prepare(&self, source: &Source, host: &dyn Host) -> Result<Rc<OpenData>> {
        self.shared.borrow_mut().retain(|open| open.strong_count() > 0);
        let theirs = self.shared.borrow().iter().filter_map(Weak::upgrade).find(|open| open.source == *source);
        let open =
            Rc::new(if let Some(theirs) = theirs { theirs.sibling() } else { self.prepare(source, host).await? });
        self.shared.borrow_mut().push(Rc::downgrade(&open));
        Ok(open)
    }

    async fn prepare(&self, source: &Source, host: &dyn Host) -> Result<OpenData> {
        let (all, table) = match source {
            Source::Sample { name, subset } if name == "digits" && subset.pen_drawn == Some(true) => {
                (digits_with_drawn(), None)
            }
            Source::Alphabet { .. } => (alphabet(&host.file().await?)?, None),
            Source::Sample { name, .. } => (sample(name)?, None),
            Source::Picture { width, .. } => (Dataset::from_picture(&host.file().await?, *width)?, None),
            Source::Table { file, reading, roles, missing, .. } => {
                let table = self.table(file, reading, host).await?;
                (table.dataset(Some(roles), *missing).await?, Some(table))
            }
        };
        let variables = match (source, &table) {
            (Source::Table { roles, .. }, Some(table)) => Variables::of_table(table.clone(), roles),
            _ => Variables::of_sample(&all),
        };
        let Subset { classes, most, left_out, .. } = source.subset();
        let is_part = classes.is_some() || most.is_some() || left_out.is_some();
        let origins = |rows: Vec<usize>| rows.into_iter().map(|row| all.origin(row)).collect();
        let training_in_whole = is_part.then(|| TrainTestSplit::training_rows(&all).map(origins).ok()).flatten();
        let (data, in_force) = subset_of(all, source.subset())?;
        let (info, data) = (DataInfo::of(&data, table.as_deref(), &variables, in_force), Rc::new(data));
        let clusters = ClusterSession::new(data.clone()).with_variables(variables);
        if source.is_all_digits()
            && let Ok(prepared) = host.file().await
        {
            clusters.keep_map(&bytemuck::pod_collect_to_vec(&prepared)).await?;
        }
        Ok(OpenData {
            source: source.clone(),
            data,
            table,
            info,
            clusters,
            training_in_whole,
            classifiers: OnceCell::new(),
        })
    }
}

fn alphabet(file: &[u8]) -> Result<Dataset> {
    let examples: Vec<Example> = serde_json::from_slice(file).map_err(|error| Error::Input(error.to_string()))?;
    if examples.is_empty() {
        refuse!("Your alphabet has no symbols yet.");
    }
    Ok(as_dataset(&examples))
}

fn subset_of(mut data: Dataset, subset: &Subset) -> Result<(Dataset, Vec<InForce>)> {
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
    if let Some(left_out) = &subset.left_out {
        let left_out = rustc_hash::FxHashSet::from_iter(left_out.iter().copied());
        let (gone, kept): (Vec<usize>, Vec<usize>) =
            (0..data.rows()).partition(|&row| left_out.contains(&data.origin(row)));
        let names = if gone.len() <= 5 {
            listed(gone.iter().map(|&row| data.name_of(row)), "and")
        } else {
            counted(gone.len(), "row")
        };
        let sentence = format!("Left out by hand: {names}.");
        in_force.extend((!gone.is_empty()).then_some(InForce {
            sentence,
            label: "Take them back",
            ending: Ending::LeftOut,
        }));
        let training_rows = data.training_rows.map(|first_held| kept.partition_point(|&row| row < first_held));
        data = Dataset { training_rows, ..data.select_rows(&kept) };
    }
    let data = data.transformed(subset.transforms.as_deref().unwrap_or_default())?;
    let transforms = data.transforms_in_words();
    in_force.extend(transforms.map(|sentence| InForce {
        sentence,
        label: "Use plain columns",
        ending: Ending::Transforms,
    }));
    Ok((data, in_force))
}
