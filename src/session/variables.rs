//! All columns of a table in their own units, whether or not the rows are compared by them.

use crate::data::{Classes, Dataset};
use crate::table::{Column, ColumnPreview, Role, Table, Values, to_columns};
use crate::words::as_given;
use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

#[derive(Default)]
pub struct Variables {
    table: Option<Rc<Table>>,
    /// A sample's columns.
    own: Vec<Column>,
    roles: Vec<Role>,
    categories: Vec<OnceCell<Classes>>,
}

/// One column, for the rows of a run.
pub struct Variable<'a> {
    pub column: &'a Column,
    pub role: Role,
    /// The features that were made from it.
    pub features: Range<usize>,
    categories: &'a OnceCell<Classes>,
    data: &'a Dataset,
    first_added: usize,
}

impl Variables {
    pub fn of_table(table: Rc<Table>, chosen: &[Option<Role>]) -> Self {
        let roles = table.roles(chosen);
        Self { table: Some(table), own: Vec::new(), categories: vec![OnceCell::new(); roles.len()], roles }
    }

    /// None for coordinates and pixels.
    pub fn of_sample(data: &Dataset) -> Self {
        let own = if data.is_table() { to_columns(data) } else { Vec::new() };
        let roles = own.iter().map(|column| column.role).collect();
        Self { table: None, categories: vec![OnceCell::new(); own.len()], own, roles }
    }

    fn columns(&self) -> impl Iterator<Item = (&Column, Role)> {
        self.table.as_ref().map_or(&self.own, |table| &table.columns).iter().zip(self.roles.iter().copied())
    }

    pub fn names(&self, is_wanted: impl Fn(&Column, Role) -> bool) -> Vec<String> {
        self.columns()
            .filter(|&(column, role)| is_wanted(column, role))
            .map(|(column, _)| column.name.clone())
            .collect()
    }

    pub fn previews(&self) -> Vec<ColumnPreview> {
        self.columns().map(|(column, role)| column.preview(role)).collect()
    }

    /// What the reader of the file has said.
    pub fn notes(&self) -> Vec<String> {
        let chosen = Vec::from_iter(self.roles.iter().copied().map(Some));
        self.table.iter().flat_map(|table| table.preview(&chosen).notes).map(|note| note.text).collect()
    }

    /// All but those of a distance matrix. The rows of `data` from `first_added` on are not the table's.
    pub fn on<'a>(&'a self, data: &'a Dataset, first_added: usize) -> Vec<Variable<'a>> {
        let features: rustc_hash::FxHashMap<&str, Range<usize>> = (0..data.columns())
            .map(|feature| (data.column_name(feature), feature..feature + 1))
            .chain(data.categories.iter().map(|group| (group.name.as_str(), group.features())))
            .collect();
        let variable = |((column, role), categories): ((&'a Column, Role), _)| {
            let features =
                features.get(column.name.as_str()).filter(|_| role == Role::Feature).cloned().unwrap_or_default();
            (role != Role::Distance).then_some(Variable { column, role, features, categories, data, first_added })
        };
        self.columns().zip(&self.categories).filter_map(variable).collect()
    }
}

impl Variable<'_> {
    /// None for amounts.
    pub fn categories(&self) -> Option<&Classes> {
        let is_text = matches!(self.column.values, Values::Texts(_)) || self.role == Role::Class;
        is_text.then(|| self.categories.get_or_init(|| self.column.categories()))
    }

    /// A row's number, or the index of its category; NaN if it has none.
    pub fn value(&self, row: usize) -> f64 {
        if row >= self.first_added {
            return match self.data.categories.iter().find(|group| group.features() == self.features) {
                Some(group) => group.of_row(self.data.row(row)).map_or(f64::NAN, |category| category as f64),
                None if self.features.is_empty() => f64::NAN,
                None => self.data.untransformed(row, self.features.start),
            };
        }
        match (self.categories().map(|classes| classes.of_row[self.data.origin(row)]), &self.column.values) {
            (None, Values::Numbers(numbers)) => numbers[self.data.origin(row)],
            (None | Some(Classes::UNKNOWN), _) => f64::NAN,
            (Some(category), _) => category.into(),
        }
    }

    /// A row's cell; empty if it has none.
    pub fn text(&self, row: usize) -> String {
        if row < self.first_added {
            return self.column.values.text(self.data.origin(row)).unwrap_or_default().into();
        }
        match self.value(row) {
            value if value.is_nan() => String::new(),
            value => self.categories().map_or(as_given(value), |classes| classes.names[value as usize].clone()),
        }
    }
}
