use crate::kit::seeded;
use clusterpad::glyph::{Cells, Drawing, Ink, cells_along, grid_features};
use proptest::prelude::*;

#[test]
fn a_line_is_inked_at_full_height_in_the_middle() {
    let counts = Ink::of(&Drawing::new(&[vec![[3.0, 1.0], [3.0, 2.0]]]).unwrap()).counts();
    assert!(counts[8..56].chunks(8).all(|line| line == [0, 0, 0, 8, 8, 0, 0, 0]), "{counts:?}");
}

#[test]
fn ink_stays_where_it_was_put_on_the_pad() {
    let counts = Ink::in_place(&Drawing { strokes: vec![vec![[16.0, 80.0], [112.0, 80.0]]] }, 256.0).counts();
    assert_eq!(Vec::from_iter((0..64).filter(|&cell| counts[cell] > 0)), [16, 17, 18, 19]);
}

#[test]
fn cells_off_the_grid_are_refused() {
    for wrong in [64.0, -1.0, 2.5, f64::NAN] {
        assert!(Cells::new(&[3.0, wrong]).is_err(), "{wrong}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_line_of_cells_has_no_gaps(from in [0..8i32, 0..8i32], to in [0..8i32, 0..8i32]) {
        let line = cells_along(&[from, to].map(|cell| cell.map(|along| along as f32)));
        prop_assert_eq!((line[0], line[line.len() - 1]), (from, to));
        prop_assert!(line.windows(2).all(|pair| (0..2).all(|axis| pair[0][axis].abs_diff(pair[1][axis]) <= 1)));
    }

    #[test]
    fn where_cells_stand_on_the_grid_makes_no_difference(some in prop::collection::vec([0..5i32, 0..6i32], 1..20), shift in [0..4i32, 0..3i32]) {
        let moved: Cells = some.iter().map(|cell| [cell[0] + shift[0], cell[1] + shift[1]]).collect();
        let cells = Cells::from_iter(some);
        prop_assert_eq!(grid_features(&cells.levels()), grid_features(&moved.levels()));
    }

    #[test]
    fn size_place_and_speed_make_no_difference(points in prop::collection::vec([0.0..100.0f64, 0.0..100.0f64], 2..10), zoom in 1e-3..1e3f64, shift in -1e4..1e4f64) {
        let slower = points.windows(2).flat_map(|pair| [pair[0], [0, 1].map(|axis| pair[0][axis].midpoint(pair[1][axis])), pair[1]]);
        let other = Drawing::new(&[slower.map(|point| point.map(|along| zoom * along + shift)).collect()]).unwrap();
        let drawing = Drawing::new(&[points]).unwrap();
        prop_assert!(Ink::of(&drawing).counts().iter().zip(Ink::of(&other).counts()).all(|(a, b)| a.abs_diff(b) <= 1));
        prop_assert!(drawing.directions().iter().zip(other.directions()).all(|(a, b)| (a - b).abs() < 0.01));
    }
}
