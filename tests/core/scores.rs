use crate::kit::*;
use clusterpad::finish;
use clusterpad::score::{Contingency, silhouette};
use proptest::prelude::*;

fn counted(labels: &[i32], classes: &[u32]) -> Contingency {
    Contingency::new(labels.iter().copied().zip(classes.iter().copied()), 4)
}

#[test]
fn scores_match_scikit_learn() {
    let scores = counted(&[0, 0, 1, 1, 2, 2], &[0, 0, 0, 1, 1, 1]).scores();
    assert!((scores.ari - 0.242424).abs() < 1e-6 && (scores.nmi - 0.515804).abs() < 1e-6, "{scores:?}");
    assert_eq!(scores.purity, 5.0 / 6.0);
}

#[test]
fn each_row_of_the_eval12_table_gives_its_grade() {
    for (percentages, wanted) in [
        ([100, 0, 0], 12),
        ([100, 9, 0], 11),
        ([100, 10, 0], 10),
        ([70, 9, 9], 9),
        ([99, 29, 0], 8),
        ([50, 0, 0], 7),
        ([69, 10, 0], 6),
        ([30, 9, 0], 5),
        ([50, 50, 9], 4),
        ([100, 100, 29], 3),
        ([29, 29, 0], 2),
        ([9, 9, 9], 1),
        ([45, 10, 0], 1),
        ([60, 60, 30], 1),
    ] {
        let rows =
            (0..3).flat_map(|class| (0..100).map(move |row| (i32::from(row >= percentages[class]), class as u32)));
        assert_eq!(Contingency::new(rows, 3).grades().next(), Some(wanted), "{percentages:?}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn ari_equals_counting_every_pair(rows in prop::collection::vec((-1..4i32, 0..4u32), 1..40)) {
        let mut pairs = [[0.0f64; 2]; 2];
        for (index, a) in rows.iter().enumerate() {
            rows[..index].iter().for_each(|b| pairs[usize::from(a.0 == b.0)][usize::from(a.1 == b.1)] += 1.0);
        }
        let [[neither, class_only], [cluster_only, both]] = pairs;
        let spread = (both + class_only) * (class_only + neither) + (both + cluster_only) * (cluster_only + neither);
        let wanted = if class_only + cluster_only == 0.0 { 1.0 } else { 2.0 * (both * neither - class_only * cluster_only) / spread };
        prop_assert!((Contingency::new(rows, 4).scores().ari - wanted).abs() < 1e-9);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_silhouette_equals_its_definition(data in awkward_data(60), distance in any_distance(), k in 1..7usize) {
        let labels: Vec<i32> = (0..data.rows()).map(|row| (row * row % k) as i32 - 1).collect();
        let mean_to = |row: usize, label: i32| {
            let others: Vec<usize> = (0..data.rows()).filter(|&other| other != row && labels[other] == label).collect();
            others.iter().map(|&other| naive_distance(data.row(row), data.row(other), distance).max(0.0) as f32 as f64).sum::<f64>() / others.len() as f64
        };
        let of_row = |row: usize| {
            let (inside, next) = (mean_to(row, labels[row]), (-1..7).filter(|&label| label != labels[row]).map(|label| mean_to(row, label)).fold(f64::INFINITY, f64::min));
            if inside.is_nan() || inside.max(next) < 1e-12 { 0.0 } else { (next - inside) / inside.max(next) }
        };
        let wanted = labels.iter().any(|&label| label != labels[0]).then(|| (0..data.rows()).map(of_row).sum::<f64>() / data.rows() as f64);
        let found = finish(silhouette(&points(&data, distance), &labels));
        prop_assert_eq!(found.is_some(), wanted.is_some());
        prop_assert!((found.unwrap_or(0.0) - wanted.unwrap_or(0.0)).abs() < 1e-4, "{found:?} {wanted:?}");
    }
}
