//! Workbooks, ARFF, Orange, JSON, archives, and tables of other shapes.

use crate::kit::{clustered, refusal as refused};
use crate::tables::{noted, read, read_with, refusal, spelt};
use clusterpad::score::silhouette_of;
use clusterpad::table::{Missing, Overrides, Role, to_dataset};
use clusterpad::{Dataset, Options, finish};
use std::io::{Cursor, Write};

pub const RACES: [&[u8]; 3] = [
    include_bytes!("../fixtures/race.xlsx"),
    include_bytes!("../fixtures/race.ods"),
    include_bytes!("../fixtures/race.xls"),
];

fn data(text: &str) -> Dataset {
    finish(to_dataset(&read(text).columns, None, Missing::Mean)).unwrap()
}

#[test]
fn a_workbooks_cells_mean_what_they_show() {
    for (bytes, has_formulas) in RACES.into_iter().zip([true, true, false]) {
        let table = read(bytes);
        assert_eq!(table.sheets(), ["Race", "Old"]);
        assert_eq!(
            spelt(&table).trim_end_matches(" | Pace: - - -"),
            "Team: red red blue | Bib: 007 012 130 | Chip: 1234567890123456701 1234567890123456702 1234567890123456703 | \
             Start: 32400 34200 50700 | Time: 94464 3541.5 3600 | Share: 7 12.5 100 | Weight: 1.025 2.5 3.75 | Ratio: 1.125 - 2.5"
        );
        assert_eq!(noted(&table, "formulas without their results in “Pace”"), has_formulas);
    }
}

#[test]
fn arff_and_orange_are_read_as_they_declare() {
    let arff = "@relation r\n@attribute x real% cm\n@attribute k {1,2,3}\n@attribute c {NA,Yes,yes,'?','#1'}\n@data\n1,1,NA% one\n2,3,Yes %two\n3,2,yes\n4,1,'?'\n?,?,?\n";
    assert_eq!(spelt(&read(arff)), "x: 1 2 3 4 - | k: 1 3 2 1 - | c: NA Yes yes ? -");
    assert_eq!((data(arff).columns(), data(arff).classes.unwrap().names.len()), (4, 4));

    let orange = read(
        "age\tsize\tkind\tn\tlens\nyoung very\\ old\tc\td\ts\tNA soft\n\t\t\tmeta\tclass\nyoung\t~\t1\t7\tNA\nvery old\t2\t2\t8\tsoft\n~\t3\t1\t9\t?\n",
    );
    assert_eq!(spelt(&orange), "age: young very old - | size: - 2 3 | kind: 1 2 1 | n: 7 8 9 | lens: NA soft -");
    let roles: Vec<Role> = orange.columns.iter().map(|column| column.role).collect();
    assert_eq!(roles, [Role::Feature, Role::Feature, Role::Feature, Role::Name, Role::Class]);
    let prefixed = read("D#kind,C#x,cD#y\n1,2,0\n2,5,1\n1,3,1\n");
    assert_eq!((&*prefixed.columns[2].name, prefixed.columns[2].role), ("y", Role::Class));
}

#[test]
fn json_records_in_their_usual_shapes() {
    for text in [
        r#"[{"n": "a", "x": 1.125, "at": {"y": 2}}, {"at": {"y": 4}, "n": "b", "x": null}]"#,
        "{\"n\":\"a\",\"x\":1.125,\"at\":{\"y\":2}}\n{\"n\":\"b\",\"at\":{\"y\":4}}\n",
        "```json\n[{\"n\": \"a\", \"x\": 1.125, \"at.y\": 2}, {\"n\": \"b\", \"x\": NaN, \"at.y\": 4}]\n```",
        r#"{"count": 2, "data": [{"n": "a", "x": 1.125, "at.y": 2}, {"n": "b", "at.y": 4}]}"#,
        r#"{"n": ["a", "b"], "x": [1.125, null], "at.y": [2, 4]}"#,
        r#"{"columns": ["n", "x", "at.y"], "index": [0, 1], "data": [["a", 1.125, 2], ["b", null, 4]]}"#,
    ] {
        assert_eq!(spelt(&read(text)), "n: a b | x: 1.125 - | at.y: 2 4", "{text}");
    }
    assert_eq!(spelt(&read(r#"{"x": {"a": 1, "b": 3}, "y": {"a": 2, "b": 5}}"#)), "index: a b | x: 1 3 | y: 2 5");
    assert_eq!(
        spelt(&read(r#"{"a": {"x": 1, "y": 2}, "b": {"x": 3, "y": 5}, "c": {"x": 4, "y": 4}}"#)),
        "index: a b c | x: 1 3 4 | y: 2 5 4"
    );
    assert!(refusal(r#"[{"x": 1}, {"x": }]"#).contains("JSON is broken"));
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut gz = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gz.write_all(bytes).unwrap();
    gz.finish().unwrap()
}

#[test]
fn a_table_inside_gz_or_zip() {
    assert_eq!(spelt(&read(gzipped(b"x,y\n1,2\n3,5\n"))), "x: 1 3 | y: 2 5");
    let archive = zipped(&[
        ("README.txt", &[b'a'; 99]),
        ("__MACOSX/._b.csv", &[0; 99]),
        ("a.csv", b"a\n1\n2\n"),
        ("b.csv", b"x,y\n1,2\n3,5\n"),
    ]);
    assert!(noted(&read(archive.clone()), "Opened “b.csv”, and not “a.csv” and “README.txt”"));
    assert_eq!(spelt(&read_with(archive, Overrides { sheet: Some("a.csv".into()), ..Overrides::default() })), "a: 1 2");
    assert_eq!(read(zipped(&[("race.xlsx", RACES[0])])).sheets(), ["Race", "Old"]);
}

#[test]
fn other_programs_files_are_refused_by_name() {
    for (bytes, name) in [
        (b"$FL2@(#) IBM".to_vec(), "SPSS"),
        (b"<stata_dta><header>".to_vec(), "Stata"),
        (vec![114, 2, 1, 0, 5, 0], "Stata"),
        (b"PAR1\0\0PAR1".to_vec(), "Parquet"),
        (b"%PDF-1.7\n1 0 obj".to_vec(), "PDF"),
        (zipped(&[("[Content_Types].xml", b""), ("word/document.xml", b"")]), "Word"),
        (zipped(&[("survey.sav", b"$FL3")]), "SPSS"),
    ] {
        assert!(refusal(bytes).contains(name), "{name}");
    }
}

#[test]
fn rows_and_columns_can_be_swapped() {
    for (text, wanted) in [
        ("gene,a,b\ng1,1,2\ng2,3,5\ng3,4,4\n", "gene: a b | g1: 1 2 | g2: 3 5 | g3: 4 4"),
        ("Title\n\nid;what;a;b\n71;x y;1,5;2\n15;z w;3;5\n", "what: a b | x y: 1.5 2 | z w: 3 5"),
        ("id,a,b\n71,1,2\n15,3,5\n", "id: a b | 71: 1 2 | 15: 3 5"),
        ("1,2,3\n4,5,7\n", "Column 1: 1 2 3 | Column 2: 4 5 7"),
        ("a,b\n1,2\n4,6\n", "Column 1: a b | Column 2: 1 2 | Column 3: 4 6"),
        (
            "gene,a,b,c\nkind,ill,well,ill\ng1,1,2,4\ng2,3,5,1\ng3,7,3,2\n",
            "gene: a b c | kind: ill well ill | g1: 1 2 4 | g2: 3 5 1 | g3: 7 3 2",
        ),
    ] {
        assert_eq!(spelt(&read_with(text, Overrides { transpose: true, ..Overrides::default() })), wanted, "{text}");
    }
}

/// The exercise of James, Witten, Hastie and Tibshirani, An Introduction to Statistical Learning, on clustering.
#[test]
fn a_distance_matrix_in_any_layout_gives_the_textbooks_heights() {
    for text in [
        ",A,B,C,D\nA,0,0.3,0.4,0.7\nB,0.3,0,0.5,0.8\nC,0.4,0.5,0,0.45\nD,0.7,0.8,0.45,0\n",
        "0,0.3,0.4,0.7\n0.3,0,0.5,0.8\n0.4,0.5,0,0.45\n0.7,0.8,0.45,0\n",
        ",0.3,0.4,0.7\n0.3,,0.5,0.8\n0.4,0.5,,0.45\n0.7,0.8,0.45,\n",
        "Distances\n\n;1;2;3;4\n1;0;0,3;0,4;0,7\n2;0,3;0;0,5;0,8\n3;0,4;0,5;0;0,45\n4;0,7;0,8;0,45;0\n\nSource: a book\n",
        "A,B,C,D\n0,0.3,0.4,0.7\n0,0,0.5,0.8\n0,0,0,0.45\n0,0,0,0\n",
        "n,A,B,C,D\nA,0,,,\nB,0.3,0,,\nC,0.4,0.5,0,\nD,0.7,0.8,0.45,0\n",
        "n,A,B,C,D\nA,-,0.3,0.4,0.7\nB,,-,0.5,0.8\nC,,,-,0.45\nD,,,,-\n",
        "n,D,C,B,A,seen\nA,0.7,0.4,0.3,0,7\nB,0.8,0.5,0,typo,3\nC,0.45,0,0.5,0.4,1\nD,0,0.45,0.8,0.7,2\nTotal,1.95,1.35,1.6,1.1,13\n",
        ",A,B,C,D\nA,x,,,\nB,0.3,x,,\nC,0.4,0.5,x,\nD,0.7,0.8,0.45,x\n",
        ",A,B,C,D\nA,1,,,\nB,.7,1,,\nC,.6,.5,1,\nD,.3,.2,.55,1\n",
        "0\n0.3,0\n0.4,0.5,0\n0.7,0.8,0.45,0\n",
        "0 0.3 0.4 0.7\n0 0.5 0.8\n0 0.45\n0\n",
        "     A    B    C\nB 0.30\nC 0.40 0.50\nD 0.70 0.80 0.45\n",
        "\tB\tC\tD\nA\t0.3\t0.4\t0.7\nB\t\t0.5\t0.8\nC\t\t\t0.45\n",
        "0.3\n0.4\t0.5\n0.7\t0.8\t0.45\n",
    ] {
        let matrix = data(text);
        for (linkage, wanted) in [("complete", [0.3, 0.45, 0.8]), ("single", [0.3, 0.4, 0.45])] {
            let heights = clustered(&matrix, &Options::new("agglomerative").with("linkage", linkage)).heights.unwrap();
            assert!(
                heights.len() == 3 && heights.iter().zip(wanted).all(|(got, wanted)| (got - wanted).abs() < 1e-6),
                "{text}{heights:?}"
            );
        }
        assert!(
            matrix.names.is_none_or(|names| names.concat() == if text.contains('A') { "ABCD" } else { "1234" }),
            "{text}"
        );
    }
}

#[test]
fn ordinary_tables_are_no_distance_matrices() {
    for text in ["x,y,z\n0,1,2\n5,0,9\n7,3,0\n", "0,1,1\n1,0,1\n1,1,0\n", "n,x,y,z\na,1,2,3\nb,4,5,\nc,6,,\n"] {
        assert!(data(text).distances.is_none(), "{text}");
    }
}

#[test]
fn on_a_distance_matrix_methods_use_the_distances_or_are_refused() {
    // No points in any space have these distances, as 9 > 1 + 1.
    let matrix = data("0,1,9,9\n1,0,1,9\n9,1,0,9\n9,9,9,0\n");
    assert_eq!(clustered(&matrix, &Options::new("dbscan").with("eps", 1).with("minRows", 2)).labels, [0, 0, 0, -1]);
    let silhouette = finish(silhouette_of(&matrix, &[0, 0, 1, 1], &Options::default())).unwrap();
    assert!((silhouette - (8.0 / 9.0 + 0.8 - 4.0 / 9.0) / 4.0).abs() < 1e-6);
    assert!(refused(&matrix, &Options::new("kmeans")).contains("“agglomerative”, “dbscan”"));
    assert!(refused(&matrix, &Options::new("dbscan").with("space", "map")).contains("distance matrix"));
    let triangle = data("0,3,4\n3,0,5\n4,5,0\n");
    assert!(
        ((triangle.row(1)[0] - triangle.row(2)[0]).hypot(triangle.row(1)[1] - triangle.row(2)[1]) - 5.0).abs() < 1e-4
    );
}
