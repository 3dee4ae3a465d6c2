use crate::table_formats::{RACES, gzipped};
use crate::tables::{read, spelt};
use clusterpad::session::cluster::{ClusterSession, Export, RunRequest};
use clusterpad::table::{Decimal, Missing, Table};
use clusterpad::{Options, finish};

fn exported(file: &[u8], missing: Missing, method: &str, what: Export) -> Vec<u8> {
    let table = read(file);
    let session = ClusterSession::new(finish(table.dataset(None, missing)).unwrap().into());
    let dialect = if table.is_text() { table.dialect.clone() } else { Default::default() };
    let request = RunRequest {
        part: None,
        options: Some(Options::new(method).with("k", 2)),
        changes: Vec::new(),
        step: None,
        ..RunRequest::default()
    };
    finish(finish(session.frame(&request, &())).unwrap().export(what, Some(&table), &dialect)).unwrap()
}

const FILE: &[u8] = b"Ort;H\xf6he;Preis\n=1+1;-1,5;3,00 \x80\n\"a\"\");b\";-2,5;4\n@K\xf6ln;;5\n-M\xfcnchen;90;80\n";

#[test]
fn rows_go_back_as_they_came_with_formulas_made_inert() {
    let wanted = b"Ort;H\xf6he;Preis;Cluster\r\n'=1+1;-1,5;3,00 \x80;1\r\n\"a\"\");b\";-2,5;4;1\r\n'@K\xf6ln;;5;\r\n'-M\xfcnchen;90;80;2\r\n";
    assert_eq!(exported(FILE, Missing::DropRows, "agglomerative", Export::Rows), wanted);
}

#[test]
fn centres_are_in_the_tables_units() {
    let centres = read(exported(FILE, Missing::DropRows, "divisive", Export::Centres));
    assert_eq!(spelt(&centres), "Cluster: 1 2 | Rows: 2 1 | Höhe: -2 90 | Preis: 3.5 80");
}

#[test]
fn merges_list_every_height() {
    let merges = read(exported(b"x\n0\n1\n10\n", Missing::Mean, "agglomerative", Export::Merges));
    assert!(spelt(&merges).starts_with("Clusters left: 2 1 | Height: 1 10.9696"), "{}", spelt(&merges));
}

#[test]
fn a_workbooks_cells_go_back_as_they_were() {
    for bytes in RACES {
        let rows = String::from_utf8(exported(bytes, Missing::Mean, "agglomerative", Export::Rows)).unwrap();
        let wanted = [
            "red,007,1234567890123456701,09:00,26:14:24,7%,\"1,025\",1.125,",
            "red,012,1234567890123456702,09:30,00:59:01.5,12.5%,\"2,5\",#DIV/0!,",
        ];
        assert!(rows.lines().skip(1).zip(wanted).all(|(line, wanted)| line.starts_with(wanted)), "{rows}");
    }
}

#[test]
fn spaces_blank_headings_and_codes_stay_and_full_width_formulas_do_not_run() {
    let rows = exported(
        ",x,y\n＝1+1, 1.50,-999\n＠a ,2,-999\n－b,9 p,3\n＋c,9,4\n".as_bytes(),
        Missing::Mean,
        "divisive",
        Export::Rows,
    );
    let cells: Vec<&str> =
        str::from_utf8(&rows).unwrap().lines().map(|line| line.rsplit_once(',').unwrap().0).collect();
    assert_eq!(cells, [",x,y", "'＝1+1, 1.50,-999", "'＠a ,2,-999", "'－b,9 p,3", "'＋c,9,4"]);
}

#[test]
fn a_table_without_its_text_gets_it_back_from_the_file() {
    let wide = Vec::from_iter("\u{feff}x\ty\n1\t2\n3\t5\n".encode_utf16().flat_map(u16::to_le_bytes));
    let files = [FILE.to_vec(), wide, gzipped(FILE), b"A,B,C\n0,1,2\n1,0,3\n2,3,0\n".to_vec(), RACES[0].to_vec()];
    for file in files {
        let cells = |table: &Table| {
            let mut all = Vec::new();
            finish(table.original_rows(Decimal::Point, |row| all.push(row.join("|")))).unwrap();
            all
        };
        let freed = read(file.clone()).without_text();
        finish(freed.recall_text(async { Ok(file.clone()) })).unwrap();
        assert_eq!(cells(&freed), cells(&read(file)));
    }
}
