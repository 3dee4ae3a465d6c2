use clusterpad::finish;
use clusterpad::table::{Missing, Overrides, Table};

/// Takes bytes through all that is done with an opened file. Refusing is fine; panicking and hanging are not.
pub fn open(bytes: Vec<u8>) {
    let Ok(table) = finish(Table::read(bytes, &Overrides::default())) else { return };
    let (table, mut rows) = (std::rc::Rc::new(table), 0);
    table.preview(&[]);
    let _ = finish(table.dataset(None, Missing::Median));
    finish(table.original_rows(table.dialect.decimal, |_| rows += 1)).expect("what was read once can be read again");
    assert_eq!(rows, table.rows);
}
