//! Bytes to typed columns.

use crate::data::{Classes, Dataset};
use crate::error::{Error, Result, refuse};
use crate::pace::spend;

/// A CSV with a header.
pub struct Table {
    header: Vec<String>,
    cells: Vec<Vec<String>>,
}

impl Table {
    /// Reads comma-separated text.
    pub async fn read(bytes: &[u8]) -> Result<Self> {
        let unreadable = |error: csv::Error| Error::Input(format!("This is not a CSV file: {error}"));
        let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).from_reader(bytes);
        let header: Vec<String> = reader.headers().map_err(unreadable)?.iter().map(String::from).collect();
        let mut cells = vec![Vec::new(); header.len()];
        for record in reader.records() {
            cells.iter_mut().zip(&record.map_err(unreadable)?).for_each(|(column, cell)| column.push(cell.into()));
            spend(100 * header.len()).await;
        }
        Ok(Self { header, cells })
    }

    /// Numeric columns are the features, and the last text column is the class.
    pub fn dataset(&self) -> Result<Dataset> {
        let number = |cell: &String| if cell.is_empty() { Some(f64::NAN) } else { cell.parse().ok() };
        let (mut features, mut numbers, mut classes) = (Vec::new(), Vec::new(), None);
        for (name, cells) in self.header.iter().zip(&self.cells) {
            match cells.iter().map(number).collect::<Option<Vec<f64>>>() {
                Some(values) => (features.push(name.clone()), numbers.push(values)).0,
                None => classes = Some(Classes::new(cells.iter().map(|cell| Some(cell.as_str())))),
            }
        }
        if numbers.first().is_none_or(Vec::is_empty) {
            refuse!("The table has no column of numbers to cluster.");
        }
        let values = (0..numbers[0].len()).flat_map(|row| numbers.iter().map(move |column| column[row])).collect();
        Ok(Dataset { classes, features, ..Dataset::new(values, numbers.len())? })
    }
}
