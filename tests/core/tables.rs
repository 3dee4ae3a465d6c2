use crate::kit::seeded;
use clusterpad::finish;
use clusterpad::table::{Decimal, Missing, Overrides, Role, Table, Values, to_dataset};
use proptest::prelude::*;
use proptest::sample::select;

pub fn read(bytes: impl Into<Vec<u8>>) -> Table {
    finish(Table::read(bytes.into(), &Overrides::default())).unwrap()
}

pub fn read_with(bytes: impl Into<Vec<u8>>, overrides: Overrides) -> Table {
    finish(Table::read(bytes.into(), &overrides)).unwrap()
}

/// A header, and so many rows.
pub fn csv(header: &str, rows: usize, line: impl Fn(usize) -> String) -> String {
    (0..rows).fold(format!("{header}\n"), |text, row| text + &line(row) + "\n")
}

/// Numbers from 0 to 96 in no order.
pub fn scattered(row: usize) -> usize {
    (row * row * 31 + row * 17 + 5) % 97
}

pub fn noted(table: &Table, words: &str) -> bool {
    table.notes.iter().any(|note| note.contains(words))
}

pub fn refusal(bytes: impl Into<Vec<u8>>) -> String {
    finish(Table::read(bytes.into(), &Overrides::default())).unwrap_err().to_string()
}

/// Such as "x: 1 2 | name: a -", with "-" for missing.
pub fn spelt(table: &Table) -> String {
    let cell = |values: &Values, row: usize| match values {
        Values::Numbers(numbers) => numbers[row].to_string().replace("NaN", "-"),
        Values::Texts(texts) => texts.name_of(row).unwrap_or("-").into(),
    };
    let columns = table.columns.iter().map(|column| {
        format!(
            "{}: {}",
            column.name,
            (0..table.rows).map(|row| cell(&column.values, row)).collect::<Vec<_>>().join(" ")
        )
    });
    columns.collect::<Vec<_>>().join(" | ")
}

#[test]
fn files_as_people_save_them() {
    for (text, wanted) in [
        ("x,y\r1,2\r3,4", "x: 1 3 | y: 2 4"),
        ("x;y;\n1;2;\n3;4;\n", "x: 1 3 | y: 2 4"),
        ("x , y\n 1 , \"2\"\n3,4\n", "x: 1 3 | y: 2 4"),
        ("Survey, spring 2020\nMade by us\n\nx,y\n1,2\n3,4\n\nSource: us, 2020\n* rough\n", "x: 1 3 | y: 2 4"),
        ("Year,2020\n\nx,y\n1,2\n3,4\n5,6\n", "x: 1 3 5 | y: 2 4 6"),
        ("# made by a script\n# x y\n1 2\n# later\n3   4\n", "x: 1 3 | y: 2 4"),
        ("x,y\n(cm),(kg)\n1,2\n3,4\n", "x: 1 3 | y: 2 4"),
        ("x,y\n1,2\nx,y\n3,4\n", "x: 1 3 | y: 2 4"),
        ("n,x\na,1\nb,3\nTotal,4\n", "n: a b | x: 1 3"),
        ("n,x,y\na,1,2\nb,,\nc,3,4\nd,,\n", "n: a b c d | x: 1 - 3 - | y: 2 - 4 -"),
        ("x y\na 1 2\nb 3 4\n", "Column 1: a b | x: 1 3 | y: 2 4"),
        ("town       x    y\nNew York   1    2\nRome       3    4\n", "town: New York Rome | x: 1 3 | y: 2 4"),
        ("land,2019,2020\na,1,2\nb,3,4\n", "land: a b | 2019: 1 3 | 2020: 2 4"),
        ("#,x\n1,2\n2,4\n", "#: 1 2 | x: 2 4"),
        ("x\n1,5\n2,5\n", "x: 1.5 2.5"),
        ("1,5\n2,5\n", "Column 1: 1 2 | Column 2: 5 5"),
        ("x\ty\n1\t\n\t4\n5\t6\n", "x: 1 - 5 | y: - 4 6"),
        ("x|y\n1|NA\n?|4\n..|5\n", "x: 1 - - | y: - 4 5"),
        ("x;y\n1.200;0,5\n950;1 000,5\n", "x: 1200 950 | y: 0.5 1000.5"),
        ("x,y\n12%,\"$1,200\"\n−3.5 %,(40.50)\n", "x: 12 -3.5 | y: 1200 -40.5"),
        ("x;y\n1,5E-3;3,50 €\n2;1'000\n", "x: 0.0015 2 | y: 3.5 1000"),
        ("x,y\n1.5 cm,2\n3cm,４\n", "x: 1.5 3 | y: 2 4"),
        ("x,y\n5 kg,2\n500 g,4\n", "x: 5 kg 500 g | y: 2 4"),
        ("a,b\n1,word\n3,4\n", "a: 1 3 | b: word 4"),
        ("\"x\"\n\"3,500\"\n\"4,250\"\n", "x: 3500 4250"),
        ("zip,x\n08123,1\n10001,2\n", "zip: 08123 10001 | x: 1 2"),
        ("a,b\n1,\"say \"\"hi\"\",\nthen go\"\n2,5\" disk\n", "a: 1 2 | b: say \"hi\",\nthen go 5\" disk"),
        ("x\ty\nc\td\n\tclass\n1\ta\n2\tb\n", "x: 1 2 | y: a b"),
        (
            "% c\n@RELATION r\n@attribute 'a b' real\n@attribute c {no,'yes, sir'}\n@data\n1.5,'yes, sir'\n?,no\n{0 2}\n{1 'yes, sir'}\n",
            "a b: 1.5 - 2 0 | c: yes, sir no no yes, sir",
        ),
    ] {
        assert_eq!(spelt(&read(text)), wanted, "{text}");
    }
}

#[test]
fn late_rows_can_overturn_the_first_guess() {
    let late = |tail: &str| read(format!("x;y\n{}{tail}", "1;2\n2;1\n".repeat(2500)));
    let last =
        |table: &Table| if let Values::Numbers(numbers) = &table.columns[0].values { numbers[5000] } else { panic!() };
    assert_eq!(last(&late("1.200;2\n3,5;2\n")), 1200.0);
    assert_eq!(last(&late("1.200;2\n3.5;2\n")), 1.2);
    assert!(late("1.2.3;2\n").notes[0].ends_with("in “x” (1 cell), such as “1.2.3” on line 5002."));
    assert!(matches!(late(&"word;2\n".repeat(5000)).columns[0].values, Values::Texts(_)));
}

#[test]
fn broken_and_ambiguous_files_name_the_line_the_column_and_the_cause() {
    for (text, words) in [
        ("x,y\n1,2\n3,4\n5,6,7\n8,9\n", "Line 4, column 3: “7” stands beyond"),
        ("x,y\n1,2\n3,\"4\n5,6\n", "Line 3, column 2: a quote"),
        ("x\ty\n1,234\t2\n5,678\t3\n", "Line 2, column “x”: “1,234” could mean 1234 or 1.234"),
        ("@relation r\n@attribute x real\n@data\n{3 1}\n", "Line 4: “3” must be an attribute's number"),
        ("x,y\n", "no rows"),
        (" \n\n", "empty"),
        ("PK\x03\x04 not really", "not a readable workbook"),
    ] {
        assert!(refusal(text).contains(words), "{text}: {}", refusal(text));
    }
    let told = Overrides { decimal: Some(Decimal::Comma), ..Overrides::default() };
    assert_eq!(spelt(&finish(Table::read("x\ty\n1,234\t2\n".into(), &told)).unwrap()), "x: 1.234 | y: 2");
}

#[test]
fn tables_past_the_limits_are_refused() {
    assert!(refusal("1\n".repeat(2_000_001)).contains("more than 2,000,000 rows"));
    assert!(refusal("1,".repeat(10_001)).contains("at most 10,000"));
    let sparse = format!("@relation r\n{}@data\n{}", "@attribute x real\n".repeat(5000), "{0 1}\n".repeat(9000));
    assert!(refusal(sparse).contains("more than 40,000,000 cells"));
    assert!(refusal(&include_bytes!("../fixtures/repeats.ods")[..]).contains("more than"));
}

#[test]
fn workbooks_skip_a_cover_sheet_and_keep_their_types() {
    for bytes in [&include_bytes!("../fixtures/trees.xlsx")[..], include_bytes!("../fixtures/trees.ods")] {
        let table = read(bytes);
        assert_eq!(table.sheets(), ["About", "Trees", "Plots"]);
        assert_eq!(
            spelt(&table),
            "Tree: oak & ash elm, old fir | Seen: 2020-01-31 2020-02-01 2020-02-02 | Height: 1.234 - 30 | Girth: 2 3.5 1"
        );
        let plots =
            finish(Table::read(bytes.into(), &Overrides { sheet: Some("Plots".into()), ..Overrides::default() }));
        assert_eq!(spelt(&plots.unwrap()), "x: 1 3 | y: 2 4");
    }
}

#[test]
fn roles_and_what_they_make() {
    let line = |row: usize| {
        format!(
            "{},P{row},2020-01-{:02},{},{},{},{}\n",
            100 + 7 * row,
            row + 1,
            row * row,
            if row == 3 { "".into() } else { (row % 5).to_string() },
            ["red", "green", "blue"][row % 3],
            ["Oak", "elm", "oak"][row % 3]
        )
    };
    let table =
        read(format!("PlotID,Name,Seen,Height,Price index,Colour,Species\n{}", (0..12).map(line).collect::<String>()));
    let mut roles: Vec<Role> = table.columns.iter().map(|column| column.role).collect();
    assert_eq!(
        roles,
        [Role::Ignored, Role::Name, Role::Ignored, Role::Feature, Role::Feature, Role::Ignored, Role::Class]
    );
    roles[5] = Role::Feature;
    let made = |missing| finish(to_dataset(&table.columns, Some(&roles), missing)).unwrap();
    assert_eq!(made(Missing::Mean).features, ["Height", "Price index", "Colour: blue", "Colour: green", "Colour: red"]);
    assert_eq!(made(Missing::Mean).classes.unwrap().names, ["Oak", "elm"]);
    assert_eq!(made(Missing::Median).row(3), [9.0, 1.0, 0.0, 0.0, 1.0]);
    assert_eq!([made(Missing::DropRows).rows(), made(Missing::DropColumns).columns()], [11, 4]);
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn random_tables_come_back_from_every_dialect(
        (rows, width) in (2..6usize).prop_flat_map(|width| (prop::collection::vec(prop::collection::vec(prop::option::weighted(0.9, -300_000..300_000i32), width), 4..25), Just(width))),
        (separator, decimal, thousands) in (select(&[",", ";", "\t", "|", "   "][..]), select(&[".", ","][..]), any::<bool>()),
        (ending, encoding, missing) in (select(&["\n", "\r\n", "\r"][..]), select(&["utf-8", "marked", "utf-16", "windows-1252"][..]), select(&["NA", "?", "..", ""][..])),
        (header, named, title, footer, trailing, gaps) in any::<(bool, bool, bool, bool, bool, bool)>(),
    ) {
        prop_assume!(rows.iter().all(|row| row.iter().flatten().count() > 0) && rows[..2].iter().flatten().all(Option::is_some));
        let spaced = separator.starts_with(' ');
        let number = |hundredths: i32| {
            let (whole, sign) = (hundredths.abs() / 100, if hundredths < 0 { "-" } else { "" });
            let whole = if thousands && whole > 999 { format!("{}{}{:03}", whole / 1000, if decimal == "." { "," } else { "." }, whole % 1000) } else { whole.to_string() };
            format!("{sign}{whole}{decimal}{:02}", hundredths.abs() % 100)
        };
        let quoted = |cell: String| if cell.contains(separator) { format!("\"{cell}\"") } else { cell };
        let line = |cells: Vec<String>| cells.into_iter().map(quoted).collect::<Vec<_>>().join(separator) + if trailing { separator } else { "" };
        let name = |row: usize| format!("Växjö södra, {row}");
        let mut lines = Vec::from_iter(title.then(|| format!("Field notes from a wet and cold spring{ending}")));
        lines.extend(header.then(|| line(named.then(|| "Place".into()).into_iter().chain((0..width).map(|column| format!("höjd{column}"))).collect())));
        for (place, row) in rows.iter().enumerate() {
            let cells = row.iter().map(|cell| cell.map_or(if spaced { "NA" } else { missing }.into(), number));
            lines.push(line(named.then(|| name(place)).into_iter().chain(cells).collect()));
            lines.extend((gaps && place == 2).then(String::new));
        }
        lines.extend(footer.then(|| format!("{ending}Source: our own counts")));
        let text = lines.join(ending);
        let table = finish(Table::read(match encoding {
            "marked" => format!("\u{feff}{text}").into_bytes(),
            "utf-16" => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "windows-1252" => text.chars().map(|character| character as u8).collect(),
            _ => text.clone().into_bytes(),
        }, &Overrides::default()));
        prop_assert!(table.is_ok(), "{text}\n{table:?}");
        let heading = |own: String, place: usize| if header { own } else { format!("Column {}", place + 1) };
        let numbers = (0..width).map(|column| {
            let cells = rows.iter().map(|row| row[column].map_or("-".into(), |hundredths| (f64::from(hundredths) / 100.0).to_string()));
            format!("{}: {}", heading(format!("höjd{column}"), column + usize::from(named)), cells.collect::<Vec<_>>().join(" "))
        });
        let names = named.then(|| format!("{}: {}", heading("Place".into(), 0), (0..rows.len()).map(name).collect::<Vec<_>>().join(" ")));
        prop_assert_eq!(spelt(&table.unwrap()), names.into_iter().chain(numbers).collect::<Vec<_>>().join(" | "), "{}", text);
    }
}

#[test]
fn numbers_of_every_length_are_read_as_rust_reads_them() {
    let mut random = clusterpad::random::Random::new(4);
    let mut digits = |most: usize| String::from_iter((0..=random.below(most)).map(|_| random.below(10).to_string()));
    let cells = Vec::from_iter((0..6000).map(|row| format!("{}{}.{}", ["", "-"][row % 2], digits(5), digits(6))));
    let lines = cells.chunks(3).map(|row| row.join(";") + "\n");
    for text in [".", ","].map(|mark| format!("a;b;c\n{}", String::from_iter(lines.clone()).replace('.', mark))) {
        let data = finish(to_dataset(&read(text).columns, Some(&[Role::Feature; 3]), Missing::Mean)).unwrap();
        assert!(data.values.iter().zip(&cells).all(|(value, cell)| *value == cell.parse::<f64>().unwrap()));
    }
}
