use clusterpad::figure::MapFigure;
use clusterpad::figure::style::Look;
use clusterpad::figure::surface::Svg;
use clusterpad::session::cluster::{ClusterSession, RunRequest};
use clusterpad::table::Missing;
use clusterpad::{Options, finish};

const LOOK: Look = Look { width: 600.0, height: 400.0, ratio: 1.0, enlarge: 1.0, dark: false };

fn figure() -> MapFigure {
    figure_of("name,a & b,y\n<i>,0,0\nBo,1,1\nCy,9,5\nDi,10,6")
}

fn figure_of(text: &str) -> MapFigure {
    let table = crate::tables::read(text);
    let session = ClusterSession::new(finish(table.dataset(None, Missing::Mean)).unwrap().into());
    let options = Some(Options::new("kmeans").with("k", 2));
    let request = RunRequest { part: None, options, changes: Vec::new(), step: None, ..RunRequest::default() };
    let frame = finish(session.frame(&request, &())).unwrap();
    let mut figure = MapFigure { look: LOOK, glide: 1.0, ..MapFigure::default() };
    figure.lay_out((*frame.layout).clone());
    figure.show(finish(frame.picture()));
    figure
}

#[test]
fn names_stay_text_in_svg() {
    let mut svg = Svg::new(LOOK);
    figure().draw(&mut svg);
    let svg = svg.finish();
    assert!([">&lt;i&gt;<", ">a &amp; b<", ">Di<"].iter().all(|text| svg.contains(text)), "{svg}");
}

#[test]
fn the_pointer_finds_the_rows_where_they_are_drawn() {
    let mut figure = figure();
    let pixels: Vec<[f32; 2]> = figure.layout.positions.iter().map(|&row| figure.view().project(row)).collect();
    assert!(pixels.is_sorted_by(|a, b| a[0] < b[0] && a[1] > b[1]), "{pixels:?}");
    assert_eq!(pixels.iter().map(|&pixel| figure.row_at(pixel)).collect::<Vec<_>>(), [0, 1, 2, 3].map(Some));
    figure.outline = vec![[330.0, 0.0], [600.0, 0.0], [600.0, 400.0], [330.0, 400.0]];
    assert_eq!(figure.rows_in_outline(), [2, 3]);
}

#[test]
fn many_rows_are_not_labelled_with_mere_numbers() {
    let is_labelled = |rows: usize, prefix: &str| {
        let lines = (0..rows).map(|row| format!("{prefix}0{},{},{}\n", 7000 + row, row * 7 % 31, row * 5 % 23));
        let svg = Svg::of(LOOK, |svg| figure_of(&format!("name,x,y\n{}", String::from_iter(lines))).draw(svg));
        svg.contains(&format!(">{prefix}07"))
    };
    assert_eq!([is_labelled(200, ""), is_labelled(200, "Town "), is_labelled(40, "")], [false, true, true]);
}

#[test]
fn only_what_has_moved_glides() {
    let mut figure = figure();
    let mut picture = figure.picture.clone();
    figure.show(picture.clone());
    assert!(!figure.has_glide());
    picture.marks[1].position[0] += 1.0;
    figure.show(picture);
    assert!(figure.has_glide());
}
