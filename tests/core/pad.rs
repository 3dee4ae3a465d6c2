use crate::kit::seeded;
use clusterpad::glyph::{Drawing, Ink};
use proptest::prelude::*;

#[test]
fn a_line_is_inked_at_full_height_in_the_middle() {
    let counts = Ink::of(&Drawing::new(&[vec![[3.0, 1.0], [3.0, 2.0]]]).unwrap()).counts();
    assert!(counts[8..56].chunks(8).all(|line| line == [0, 0, 0, 8, 8, 0, 0, 0]), "{counts:?}");
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn size_place_and_speed_make_no_difference(points in prop::collection::vec([0.0..100.0f64, 0.0..100.0f64], 2..10), zoom in 1e-3..1e3f64, shift in -1e4..1e4f64) {
        let slower = points.windows(2).flat_map(|pair| [pair[0], [0, 1].map(|axis| pair[0][axis].midpoint(pair[1][axis])), pair[1]]);
        let other = Drawing::new(&[slower.map(|point| point.map(|along| zoom * along + shift)).collect()]).unwrap();
        let drawing = Drawing::new(&[points]).unwrap();
        prop_assert!(Ink::of(&drawing).counts().iter().zip(Ink::of(&other).counts()).all(|(a, b)| a.abs_diff(b) <= 1));
        prop_assert!(drawing.directions().iter().zip(other.directions()).all(|(a, b)| (a - b).abs() < 0.01));
    }
}
