use serde::Deserialize;

/// Some rows.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
#[expect(missing_docs, reason = "the fields say what they are")]
pub enum Selection {
    /// Whichever rows a cluster holds at the step shown; with `classes`, only those of these.
    Cluster { label: i32, classes: Option<Vec<u32>> },
    /// A branch or a lassoed region.
    Rows { rows: Vec<u32> },
}

impl Selection {
    /// For each row that has a label, whether it is selected.
    pub fn mask(&self, labels: &[i32], classes_of_rows: &[u32]) -> Vec<bool> {
        match self {
            Self::Cluster { label, classes } => {
                let has_class = |row: usize| {
                    classes
                        .as_ref()
                        .is_none_or(|classes| classes_of_rows.get(row).is_some_and(|class| classes.contains(class)))
                };
                labels.iter().enumerate().map(|(row, own)| own == label && has_class(row)).collect()
            }
            Self::Rows { rows } => {
                let mut mask = vec![false; labels.len()];
                rows.iter().filter(|&&row| (row as usize) < labels.len()).for_each(|&row| mask[row as usize] = true);
                mask
            }
        }
    }
}
