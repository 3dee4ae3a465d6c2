use crate::kit::*;
use clusterpad::distance::{BlockedRows, Distance, floats};
use clusterpad::random::Random;
use clusterpad::{Dataset, Options};
use proptest::prelude::*;

fn naive_dbscan(data: &Dataset, eps: f64, min_rows: usize, distance: Distance) -> Vec<i32> {
    let near = |a: usize| (0..data.rows()).filter(move |&b| naive_distance(data.row(a), data.row(b), distance) <= eps);
    let (mut labels, mut cluster) = (vec![-1; data.rows()], 0);
    for seed in 0..data.rows() {
        if labels[seed] >= 0 || near(seed).count() < min_rows {
            continue;
        }
        let mut open = vec![seed];
        while let Some(row) = open.pop() {
            if labels[row] < 0 {
                labels[row] = cluster;
                open.extend(near(row).filter(|_| near(row).count() >= min_rows));
            }
        }
        cluster += 1;
    }
    labels
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn dbscan_equals_the_textbook(data in awkward_data(70), distance in any_distance(), share in 0.2..1.1, min_rows in 1..6usize) {
        let eps = share * naive_distance(data.row(0), data.row(data.rows() - 1), distance) + 1e-3;
        let name = ["euclidean", "manhattan", "cosine"][distance as usize];
        let options = Options::new("dbscan").with("eps", eps).with("minRows", min_rows).with("scale", "none").with("distance", name);
        let (found, wanted) = (clustered(&data, &options).labels, naive_dbscan(&data, eps, min_rows, distance));
        for (a, b) in (0..data.rows()).flat_map(|a| (0..=a).map(move |b| (a, b))) {
            prop_assert_eq!((found[a] < 0, found[a] == found[b]), (wanted[a] < 0, wanted[a] == wanted[b]));
        }
    }

    #[test]
    fn integer_costs_have_the_bits_of_float_costs(data in awkward_data(70), gone in 0..70usize) {
        let points = points(&data, Distance::Euclidean);
        let [fixed, plain] = [BlockedRows::fixed(&points, 0..points.len()), BlockedRows::of(&points)].map(|mut blocked| {
            blocked.swap_remove(gone % points.len());
            let mut costs = Vec::new();
            blocked.costs(points.row(0), &mut costs);
            floats(&costs).to_vec()
        });
        prop_assert_eq!(fixed, plain);
    }

    #[test]
    fn a_mixture_labels_every_row_of_any_data(data in awkward_data(40), k in 1..6usize) {
        let found = clustered(&data, &Options::new("mixture").with("k", k));
        prop_assert!(found.count <= k && found.labels.iter().all(|&label| label >= 0));
    }
}

#[test]
fn dbscan_equals_the_textbook_while_its_boxes_shrink() {
    let mut random = Random::new(2);
    let values = (0..900 * 6).map(|cell| random.normal() + if cell % 6 == cell / 6 % 5 { 7.0 } else { 0.0 });
    let data = Dataset::new(values.collect(), 6).unwrap();
    let found = clustered(&data, &Options::new("dbscan").with("eps", 1.5).with("scale", "none")).labels;
    let wanted = naive_dbscan(&data, 1.5, 5, Distance::Euclidean);
    assert!(wanted.contains(&-1) && wanted.contains(&4) && found == wanted);
}

#[test]
fn a_mixture_parts_a_tight_group_from_a_wide_one_where_kmeans_cannot() {
    let mut random = Random::new(1);
    let cell = |cell: usize| if cell < 800 { 0.2 * random.normal() } else { 2.5 + 2.0 * random.normal() };
    let data = Dataset::new((0..1600).map(cell).collect(), 2).unwrap();
    let misplaced = |method: &str| {
        let labels = clustered(&data, &Options::new(method).with("k", 2)).labels;
        (0..800).filter(|&row| (labels[row] == labels[0]) != (row < 400)).count()
    };
    assert!(misplaced("mixture") < 16 && misplaced("kmeans") > 50);
}

#[test]
fn a_mixture_names_the_limit_that_it_has_met() {
    let refusal = |columns: usize, k: usize| {
        let data = Dataset::new((0..120 * columns).map(|cell| (cell % 7) as f64).collect(), columns).unwrap();
        clusterpad::finish(clusterpad::cluster(data, &Options::new("mixture").with("k", k))).unwrap_err().to_string()
    };
    assert!(refusal(200, 101).contains("with 200 columns it takes at most 100 clusters, and k is 101"));
    assert!(refusal(257, 2).contains("at most 256 columns, and there are 257"));
}
