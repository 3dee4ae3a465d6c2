use super::Writer;
use super::{Column, Dialect, Table};
use crate::data::Dataset;
use crate::error::Result;
use crate::pace::{announce, in_slices};

/// The rows with one more column, called `heading`, that `label` fills. Rows from a `table` are written
/// as the table had them, with all its columns, and those that took no part get an empty cell.
/// `first_added` is the first row that the user added.
pub async fn labelled_rows(
    data: &Dataset,
    table: Option<&Table>,
    first_added: usize,
    heading: &str,
    label: impl Fn(usize) -> String,
    dialect: &Dialect,
) -> Result<Vec<u8>> {
    announce("Writing the rows");
    let mut out = Writer::new(dialect);
    let Some(table) = table else {
        let names = data
            .names
            .iter()
            .map(|_| "Name")
            .chain(data.features.iter().map(String::as_str))
            .chain(data.classes.iter().map(|_| "Class"));
        out.line(names.chain([heading]));
        let mut write = |row: usize| {
            data.names.iter().for_each(|_| out.text(&data.name_of(row)));
            data.row(row).iter().for_each(|&value| out.number(value));
            out.line(
                data.classes.iter().map(|classes| classes.name_of(row).unwrap_or("")).chain([label(row).as_str()]),
            );
        };
        in_slices(data.rows(), 300 * data.columns(), |rows| rows.for_each(&mut write)).await;
        return Ok(out.finish());
    };
    out.line(table.headings().into_iter().chain([unused(heading, table).as_str()]));
    let mut rows = vec![None; table.rows];
    (0..first_added).for_each(|row| rows[data.origin(row)] = Some(row));
    let mut origin = 0;
    let original = table.original_rows(dialect.decimal, |cells| {
        cells.iter().for_each(|cell| out.text(cell));
        out.line([rows[origin].map_or(String::new(), &label)]);
        origin += 1;
    });
    original.await?;
    for row in first_added..data.rows() {
        let value = |name: &str| data.feature_of(name).map_or(f64::NAN, |feature| data.untransformed(row, feature));
        for Column { name, .. } in &table.columns {
            match data.categories.iter().find(|group| group.name == *name) {
                Some(group) => out.text(group.of_row(data.row(row)).map_or("", |index| &group.values[index])),
                None => out.number(value(name)),
            }
        }
        out.line([label(row)]);
    }
    Ok(out.finish())
}

/// An export that is opened and exported again must not get two columns of one name.
fn unused(heading: &str, table: &Table) -> String {
    let mut names = [heading.to_string()].into_iter().chain((2..).map(|number| format!("{heading} {number}")));
    names.find(|name| table.columns.iter().all(|column| column.name != *name)).expect("the numbers never end")
}

/// Just the numbers in `columns`, in the plainest dialect, for the script to read.
pub async fn features_csv(data: &Dataset, columns: &[usize]) -> Vec<u8> {
    let mut out = Writer::new(&Dialect { marked: false, ..Dialect::default() });
    out.line(columns.iter().map(|&column| &data.features[column]));
    let mut write = |row: usize| {
        columns.iter().for_each(|&column| out.number(data.row(row)[column]));
        out.end_line();
    };
    in_slices(data.rows(), 300 * columns.len(), |rows| rows.for_each(&mut write)).await;
    out.finish()
}
