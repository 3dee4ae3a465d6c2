//! What cells are taken for.

use crate::tables::{csv, noted, read, read_with, scattered, spelt};
use clusterpad::table::{Overrides, Revision, Table, Values};

/// The second column, of these cells beside names and another column.
fn column(cells: &str) -> String {
    let cells: Vec<&str> = cells.split('|').collect();
    let table = read(csv("n,x,y", cells.len(), |row| format!("r{row},\"{}\",{}.5", cells[row], scattered(row))));
    let kind = if matches!(table.columns[1].values, Values::Numbers(_)) { "" } else { "text " };
    format!("{kind}{}", &spelt(&table).split(" | ").nth(1).unwrap()[3..])
}

#[test]
fn numbers_stay_numbers_among_placeholders_bounds_flags_and_affixes() {
    for (cells, wanted) in [
        ("1|$null$|$null$|4|$null$", "1 - - 4 -"),
        (".a|2|.b|4|.", "- 2 - 4 -"),
        ("ill|2|ill|4|7|ill", "- 2 - 4 7 -"),
        ("<0.01|0.2|< 0.01|>9|65+", "0.01 0.2 0.01 9 65"),
        ("67320000 p|12|339108003p|5 ep|7*|8[3]|: c", "67320000 12 339108003 5 7 8 -"),
        ("Ł52.32|Ł9.40|Ł7.00", "52.32 9.4 7"),
        ("Rs. 500|Rs. 1200|Rs. 90", "500 1200 90"),
        ("RM12.50|RM3.20|RM8.00", "12.5 3.2 8"),
        ("3 stars|5 stars|1 stars", "3 5 1"),
        ("59:30|1:02:10|0:45.5", "3570 3730 45.5"),
        ("S1|S2|S3", "text S1 S2 S3"),
        ("Item 1|Item 20|Item 300", "text Item 1 Item 20 Item 300"),
        ("ZX-11|ZX-250|ZX-3", "text ZX-11 ZX-250 ZX-3"),
        ("1st|2nd|3rd|4th", "text 1st 2nd 3rd 4th"),
        ("950|1.2k|3.4k|2.2M", "text 950 1.2k 3.4k 2.2M"),
        ("2|4|more|2|4|more|2|4", "text 2 4 more 2 4 more 2 4"),
        ("007|012|130", "text 007 012 130"),
        ("01|02|12", "1 2 12"),
        ("1234567890123456701|1234567890123456702", "text 1234567890123456701 1234567890123456702"),
        ("1,3|2|2,4|1", "text 1,3 2 2,4 1"),
        ("1,2,3|2|3,1|1|2|3|1|2", "text 1,2,3 2 3,1 1 2 3 1 2"),
        ("1,5|2|2,5|1", "1.5 2 2.5 1"),
        ("48,0|23,06|31", "48 23.06 31"),
        ("KE|NA|FR|US", "text KE NA FR US"),
        ("Kenya|NA|France", "text Kenya - France"),
    ] {
        assert_eq!(column(cells), wanted, "{cells}");
    }
}

#[test]
fn repeated_codes_far_outside_a_column_are_missing() {
    for (cells, wanted) in [
        ("5.7|-999|26|-999|9", "5.7 - 26 - 9"),
        ("647|-200|2040|-200|900", "647 - 2040 - 900"),
        ("31000|999999|58000|999999", "31000 - 58000 -"),
        ("1|997|5|999|3|997|999", "1 - 5 - 3 - -"),
        ("1|99|5|99|3", "1 - 5 - 3"),
        ("18|-1|65|-1|40", "18 - 65 - 40"),
        ("12|99|87|99|45", "12 99 87 99 45"),
        ("18|99|64|99|45", "18 99 64 99 45"),
        ("38|99|50|99|44", "38 99 50 99 44"),
        ("1|-9|5|-8|-9|-8|3", "1 - 5 - - - 3"),
        ("199|999|399|999", "199 999 399 999"),
        ("-1|0|1|-1|2", "-1 0 1 -1 2"),
        ("1|500|2|500", "1 500 2 500"),
        ("0|1|2|999999999", "0 1 2 999999999"),
    ] {
        assert_eq!(column(cells), wanted, "{cells}");
    }
    assert_eq!(spelt(&read("x,y\n1,7\n-999,-999\n3,5\n")), "x: 1 - 3 | y: 7 - 5");
}

#[test]
fn declared_codes_are_missing_in_numbers_and_in_text() {
    let missing = Overrides { missing: vec!["0".into(), "refused".into()], ..Overrides::default() };
    let table = read_with("x,t\n0.0,a\n3,refused\nrefused,b\n4,a\n", missing);
    assert_eq!(spelt(&table), "x: - 3 - 4 | t: a - b a");
}

#[test]
fn a_total_is_a_row_whose_values_are_the_sum_or_mean() {
    let rows = "n,x,y\na,12.5,30\nb,31.1,7\nc,8.2,19\nd,40.3,52\ne,7.7,11\n";
    for (tail, count) in [
        ("Total,99.8,119", 5),
        ("Mean,19.96,23.8", 5),
        ("Sum,99.8,119\nAverage,20,24", 5),
        ("合计,99.8,119", 5),
        (",99.8,119", 5),
        ("f,1,5\nMean,16.8,20.7\nSD,14.9,18", 6),
        ("Total,55,12", 6),
        ("average,3,4\naverage,9,1", 7),
        ("f,20,24", 6),
    ] {
        assert_eq!(read(format!("{rows}{tail}")).rows, count, "{tail}");
    }
    assert_eq!(read("n,x,y\na,1,2\nb,3,5\nSubtotal,4,7\nc,6,1\nd,2,2\nSubtotal,8,3\nTotal,12,10\n").rows, 4);
    assert_eq!(read("n,x,y\nAll,21,30\na,1,2\nb,3,5\nc,8,9\nd,9,14\n").rows, 4);
    assert_eq!(spelt(&read("x,y\n1,7\n2,9\nTotal,16\n")), "x: 1 2 | y: 7 9");
    assert_eq!(read("x,y\n0,0\n0,4\n4,0\n4,4\n2,2\n").rows, 5);
    assert_eq!(read("x\n1\n1\n2\n4\n8\n").rows, 5);
}

#[test]
fn a_first_row_of_words_is_no_header() {
    for first in ["Anna,absent,absent", "Anna,ill,away", "Anna,,n/a"] {
        let table = read(csv(&format!("name,x,y\n{first}"), 9, |row| format!("n{row},{row}.5,{}", scattered(row))));
        assert_eq!((table.rows, &*table.columns[1].name, table.columns[1].missing()), (10, "x", 1), "{first}");
    }
    assert_eq!(read("Anna,absent,absent\nBo,1,2\nCy,3,5\n").rows, 3);
}

#[test]
fn headers_of_numbers_and_of_several_lines() {
    let rows = "A,5.9,0.3,1\nB,4.1,2.2,2\nC,3.3,7.5,4\nD,1.2,4.4,1\n";
    for (header, second) in [
        ("Gene,0,30,60", "30"),
        ("Land,2019 [YR2019],2020 [YR2020],2021*", "2020 [YR2020]"),
        ("n,x,y,z\nName,How happy?,How tired?,Age\nString,Float,Float,Int", "y"),
        ("n,x,y,z\n:--,--:,--:,--:", "y"),
        ("n,Score,,Age\n,Before,After,", "Score After"),
    ] {
        let table = read(format!("{header}\n{rows}"));
        assert_eq!((table.rows, &*table.columns[2].name), (4, second), "{header}");
    }
    assert_eq!(read("Student,1,2,3\nA,5,3,1\nB,4,2,2\nC,3,7,4\n").rows, 3);
    assert!(noted(&read(rows), "Found no header, so line 1 is a row"));
    assert!(noted(&read(format!("n,x,y,z\n{rows}E,,,\n")), "No feature has a value in 1 row, such as “E”"));
}

#[test]
fn bytes_that_are_no_characters_are_told_of() {
    let utf8 = Overrides { encoding: Some("utf-8".into()), ..Overrides::default() };
    assert!(noted(&read_with(&b"n,x\nK\xf6ln,1\nRom,2\n"[..], utf8), "could not be decoded as UTF-8"));
}

/// The table after the first remedy of the note that has these words.
fn reversed(text: &str, words: &str) -> Table {
    let note = read(text).notes(&[]).into_iter().find(|note| note.text.contains(words)).expect(words);
    let mut overrides = Overrides { columns: vec![Default::default(); 3], ..Overrides::default() };
    match note.remedies[0].revision.clone() {
        Revision::Columns { readings } => {
            readings.into_iter().for_each(|(index, reading)| overrides.columns[index] = reading)
        }
        Revision::KeepLines => overrides.keep_lines = true,
        Revision::NoDistances => overrides.distances = Some(false),
        other => panic!("{other:?}"),
    }
    read_with(text, overrides)
}

#[test]
fn each_note_names_its_column_and_can_be_reversed() {
    for (text, words, wanted) in [
        ("x,y\n1,2\n-999,3\n-999,NA\n2,5\n", "“-999” as missing in “x” (2 cells)", "x: 1 -999 -999 2 | y: 2 3 - 5"),
        ("x,y\n1,2\n-999,3\n2,5\n", "“-999” on line 3 as a number in “x”", "x: 1 - 2 | y: 2 3 5"),
        ("x,y\n1,2\n<2,3\n3,5\n", "“<2” as their numbers in “x”", "x: 1 <2 3 | y: 2 3 5"),
        ("x,y\n1,KE\n2,NA\n4,FR\n", "“NA” as a value in “y”", "x: 1 2 4 | y: KE - FR"),
        ("x,y\n1,oak\n2,?\n4,elm\n", "“?” as missing in “y”", "x: 1 2 4 | y: oak ? elm"),
        ("n,x\na,1\nb,3\nTotal,4\n", "line 4 (“Total”): sums", "n: a b Total | x: 1 3 4"),
        ("a,b,c\n0,2,3\n2,0,4\n3,4,0\n", "distance matrix", "a: 0 2 3 | b: 2 0 4 | c: 3 4 0"),
    ] {
        assert_eq!(spelt(&reversed(text, words)), wanted, "{text}");
    }
}

#[test]
fn a_stored_reading_reads_the_file_alike() {
    for text in [
        "Title\n\nn;x;y;z\n;cm;kg;\nKE;1,5;-999;007\nNA;2;3;012\nFR;NA;-999;013\nDE;4;5;020\n",
        "n,x,y\na,\"1,3\",2.5\nb,2,1:30\nc,\"2,4\",4.5\n",
        "1,2\n3,5\n",
        "A\nB 3\nC 4 5\nD 2 6 7\nE 1 2 3 4\n",
    ] {
        let first = read(text);
        let again = read_with(text, first.reading.clone());
        assert_eq!((spelt(&again), &again.reading), (spelt(&first), &first.reading));
    }
}

#[test]
fn plain_numbers_of_every_length_are_those_that_parsing_gives() {
    let mut random = clusterpad::random::Random::new(5);
    let mut digits = |count: usize| String::from_iter((0..count).map(|_| char::from(b'0' + random.below(10) as u8)));
    let lengths = (1..=9).flat_map(|whole| (0..=9).map(move |decimals| (whole, decimals)));
    let spell = |(whole, decimals): (usize, usize)| {
        let (sign, point) = (["", "-"][(whole + decimals) % 2], ["", "."][decimals.min(1)]);
        format!("{sign}4{}{point}{}", digits(whole - 1), digits(decimals))
    };
    // A spelling's first cells are read by another way than the rest.
    let cells = Vec::from_iter(lengths.cycle().take(900).map(spell));
    let wanted = Values::Numbers(cells.iter().map(|cell| cell.parse().unwrap()).collect());
    let text = csv("x;y", cells.len(), |row| format!("{0};{0}", cells[row]));
    for text in [text.clone(), text.replace('.', ","), text.replace('\n', "\r\n")] {
        assert!(read(text).columns.iter().all(|column| column.values == wanted));
    }
    assert_eq!(column("12:45|1.2.3|12-34|1/25|x234"), "text 12:45 1.2.3 12-34 1/25 x234");
}

#[test]
fn a_column_of_very_many_texts_keeps_every_one() {
    let table = read(csv("who,x", 100_200, |row| format!("p{}q,{}", row % 100_100, row % 7)));
    let Values::Texts(texts) = &table.columns[0].values else { panic!("it is text") };
    assert!((0..table.rows).all(|row| texts.name_of(row) == Some(&format!("p{}q", row % 100_100))));
    assert_eq!(table.columns[0].preview(table.columns[0].role).holds, "over 100,000 different texts");
}
