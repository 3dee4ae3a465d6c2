//! What columns are used for.

use crate::kit::clustered;
use crate::tables::{csv, noted, read, read_with, scattered};
use clusterpad::data::{Preparation, Scale, Scaler};
use clusterpad::distance::Distance;
use clusterpad::table::{Missing, Overrides, Table, to_dataset};
use clusterpad::{Dataset, Model, Options, finish};

/// The roles' initials.
fn initials(table: &Table) -> String {
    table.columns.iter().map(|column| format!("{:?}", column.role).remove(0)).collect()
}

fn data(text: &str) -> Dataset {
    finish(to_dataset(&read(text).columns, None, Missing::Mean)).unwrap()
}

/// The role of a third column with this name.
fn role(name: &str, cell: impl Fn(usize) -> String) -> char {
    let line = |row: usize| {
        format!("Plant {},{}.5,{},{}.25", (b'a' + row as u8) as char, scattered(row), cell(row), scattered(row + 9))
    };
    initials(&read(csv(&format!("n,x,{name},y"), 24, line))).remove(2)
}

#[test]
fn values_decide_first_and_the_name_second() {
    let amount = |row: usize| (1000 + 83 * scattered(row) + row).to_string();
    for name in ["lines of code", "key presses", "sales to date", "No. of rooms", "price index", "# visits"] {
        assert_eq!(role(name, amount), 'F', "{name}");
    }
    for name in ["ID#", "Stn_No", "customerId", "zip code", "Ticket number"] {
        assert_eq!(role(name, |row| (5100 + 17 * row).to_string()), 'I', "{name}");
    }
    assert_eq!(role("votes no", |row| scattered(row).to_string()), 'F');
    assert_eq!(role("code", |row| format!("{}.5", scattered(row))), 'F');
    assert_eq!(role("fee", |_| "3".into()), 'I');
    assert_eq!(role("sum", |row| (if row % 2 == 0 { 0.3 } else { 0.1 + 0.2 }).to_string()), 'I');
    assert_eq!(role("joined", |row| (44_200 + 9 * scattered(row)).to_string()), 'I');
    assert_eq!(role("pay", |row| (40_000 + 10 * scattered(row)).to_string()), 'F');
    assert_eq!(role("seen", |row| (20_200_101 + row).to_string()), 'I');
}

#[test]
fn a_title_names_a_row_better_than_its_number_and_a_margin_note_not_at_all() {
    let film = |row: usize| {
        format!("{},s{row},The {} film,{},{}", row + 1, "very ".repeat(row), scattered(row), scattered(row + 3))
    };
    assert_eq!(initials(&read(csv("movie,show,title,x,y", 12, film))), "IINFF");
    let margin = |row: usize| {
        format!("{},{},,{}", scattered(row), scattered(row + 3), ["in litres", "in loaves"].get(row).unwrap_or(&""))
    };
    assert_eq!(
        initials(&read(csv("Subject,A,B", 7, |row| format!("{},{},{}", row + 1, scattered(row), scattered(row + 3))))),
        "NFF"
    );
    assert_eq!(initials(&read(csv("milk,bread,,", 12, margin))), "FFII");
}

#[test]
fn a_class_comes_from_its_name_or_from_being_the_only_text() {
    let table = |header: &str, lead: fn(usize) -> String| {
        initials(&read(csv(header, 24, |row| {
            format!("{},{}.5,{}.5,{}", lead(row), scattered(row), scattered(row + 5), ["a", "b", "c"][row % 3])
        })))
    };
    assert_eq!(table("customer,x,y,Address", |row| format!("c{row}")), "NFFI");
    assert_eq!(table("customer,x,y,Species", |row| format!("c{row}")), "NFFC");
    assert_eq!(table("w,x,y,Address", |row| scattered(row + 2).to_string()), "FFFC");
    assert_eq!(table("c,1.5,2.5,a", |row| format!("c{row}")), "NFFC");
}

#[test]
fn categories_are_features_when_they_outnumber_numbers_and_each_counts_once() {
    let line = |row: usize| {
        format!(
            "{},{},{},town {}",
            scattered(row),
            ["yes", "no"][row % 2],
            ["Yes", "No", "No"][row % 3],
            (b'a' + row as u8 % 12) as char
        )
    };
    let survey = data(&csv("age,runs,swims,home", 48, line));
    assert_eq!(survey.columns(), 15);
    let scaler = finish(Scaler::fit(&survey, &Preparation::new(Scale::Auto, Distance::Euclidean))).unwrap();
    let variances = finish(scaler.points(&survey)).matrix().var_axis(ndarray::Axis(0), 0.0).to_vec();
    for variance in [variances[0], variances[1], variances[2], variances[3..].iter().sum()] {
        assert!((variance - 1.0).abs() < 1e-4, "{variances:?}");
    }
}

#[test]
fn whatever_is_left_out_is_named_with_its_reason() {
    let table = read(csv("x,y,fee,Colour,Home,Seen", 12, |row| {
        format!("{},{},3,c{},h{},2020-01-{}", scattered(row), scattered(row + 1), row % 2, row % 3, row + 10)
    }));
    for words in ["“fee”: the same in every row", "“Colour” and “Home”: categories", "“Seen”: dates"] {
        assert!(noted(&table, words), "{:?}", table.notes);
    }
}

#[test]
fn clusters_that_repeat_a_coded_column_are_told_of() {
    let shops = data(&csv("Channel,bread,fruit", 60, |row| {
        format!("{},{},{}", 1 + row % 2, scattered(row).pow(3), scattered(row / 2).pow(3))
    }));
    let notes = |options: Options| clustered(&shops, &options.with("k", 2).with("linkage", "single")).notes;
    assert_eq!(notes(Options::new("agglomerative")), ["The clusters are just the values of “Channel”."]);
    assert!(notes(Options::new("agglomerative").with("without", vec![0])).is_empty());
}

#[test]
fn the_blank_pixels_of_pictures_stay_features() {
    let line = |row: usize| {
        (0..64).map(|cell| (cell % 4 * scattered(row + cell) % 17).to_string()).collect::<Vec<_>>().join(",")
    };
    assert!(data(&csv(&line(40), 30, line)).full_ink().is_some());
}

#[test]
fn the_first_releases_kinds_and_roles_are_kept_for_its_links() {
    let line = |row: usize| {
        let resale = if row.is_multiple_of(3) { "$null$".into() } else { scattered(row + 2).to_string() };
        format!(
            "c{row},{},{},3,{resale},\"{}\",{}",
            5100 + 17 * row,
            scattered(row),
            ["1,3", "2"][row % 2],
            ["a", "b", "c"][row % 3]
        )
    };
    let text = csv("customer,Stn_No,lines of code,fee,resale,pets,Address", 24, line);
    assert_eq!(initials(&read(&*text)), "NIFIFII");
    assert_eq!(initials(&read_with(text, Overrides { first_release: true, ..Overrides::default() })), "NFIFIFC");
}

#[test]
fn predicting_matches_columns_by_name() {
    let trained = |text: &str| finish(Model::train(data(text), &Options::new("knn").with("k", 1))).unwrap();
    let model = trained("x,y,class\n1,9,a\n2,8,a\n9,1,b\n8,2,b\n");
    let read_as = |model: &Model, text: &str| finish(model.predict(&data(text))).map(|read| read.classes);
    for text in ["y,x\n9,1\n1,8", "Y,z,X\n9,5,1\n1,6,8", "1,9\n8,1", "across,up\n1,9\n8,1"] {
        assert_eq!(read_as(&model, text).unwrap(), [0, 1], "{text}");
    }
    assert_eq!(read_as(&model, "y,x\n9,5\n1,5\n2,5").unwrap(), [0, 1, 1]);
    assert!(read_as(&model, "y,w\n9,1\n1,8").unwrap_err().to_string().contains("lack “x”"));

    let model =
        trained(&csv("colour,size,class", 12, |row| ["red,big,a", "green,big,b", "blue,small,c"][row % 3].into()));
    assert_eq!(read_as(&model, "size,colour\nbig,Green\nbig,red\nbig,red\nbig,red").unwrap(), [1, 0, 0, 0]);
}
