use crate::kit::*;
use clusterpad::classify::mlp::{Network, Transfer};
use clusterpad::classify::svm::{Machines, Recipe};
use clusterpad::classify::{READERS, TrainTestSplit};
use clusterpad::data::Classes;
use clusterpad::distance::Distance;
use clusterpad::random::Random;
use clusterpad::{Dataset, Model, Options, finish, sample};
use ndarray::Array2;
use proptest::prelude::*;

fn classed(data: Dataset, class: impl Fn(usize) -> Option<&'static str>) -> Dataset {
    let classes = Classes::new((0..data.rows()).map(class));
    data.with_classes(classes).unwrap()
}

fn in_turn(data: Dataset) -> Dataset {
    classed(data, |row| Some(["a", "b", "c"][row % 3]))
}

#[test]
fn published_accuracies_on_the_test_digits() {
    let split = TrainTestSplit::of(&sample("digits").unwrap()).unwrap();
    let right = |options: Options| (finish(split.trial(&options)).unwrap().1 * 1797.0).round();
    assert_eq!(right(Options::new("knn").with("k", 1)), 1761.0);
    assert_eq!(right(Options::new("svm").with("c", 10.0).with("gamma", 0.001)), 1766.0);
}

#[test]
fn every_reader_learns_a_table_and_runs_its_studies() {
    let split = TrainTestSplit::of(&sample("penguins").unwrap()).unwrap();
    for reader in READERS {
        let options = Options::new(reader.about.name);
        let (model, accuracy) = finish(split.trial(&options)).unwrap();
        assert!(accuracy > 0.9, "{}: {accuracy}", reader.about.name);
        assert!(!finish(model.explain(split.test.row(0).to_vec())).unwrap().1.is_empty());
        assert!(reader.studies.iter().all(|study| !finish((study.run)(&split, &options)).unwrap().is_empty()));
    }
}

#[test]
fn every_choice_of_every_reader_reads_iris_well() {
    let split = TrainTestSplit::of(&sample("iris").unwrap()).unwrap();
    for reader in READERS {
        for setting in reader.about.settings {
            let clusterpad::settings::Accepts::Choice { choices, .. } = setting.accepts else { continue };
            // Deflate finds no repeats in four bytes, and is tested on the digits.
            for (choice, _) in choices.iter().filter(|(choice, _)| *choice != "deflate") {
                let accuracy =
                    finish(split.trial(&Options::new(reader.about.name).with(setting.name, *choice))).unwrap().1;
                // Two levels cut each column in half, and correlation forgets size, which parts the species.
                let floor = if ["two", "correlation"].contains(choice) { 0.7 } else { 0.84 };
                assert!(accuracy > floor, "{} with {choice}: {accuracy}", reader.about.name);
            }
        }
    }
}

#[test]
fn deflate_reads_digits() {
    let digits = sample("digits").unwrap().select_rows(&(0..800).collect::<Vec<_>>());
    let options = Options::new("compression").with("compressor", "deflate");
    let accuracy = finish(TrainTestSplit::of(&digits).unwrap().trial(&options)).unwrap().1;
    assert!(accuracy > 0.92, "{accuracy}");
}

#[test]
fn clusters_from_any_method_can_be_named() {
    let split = TrainTestSplit::of(&sample("blobs").unwrap()).unwrap();
    for entry in clusterpad::cluster::METHODS {
        assert!(
            finish(split.trial(&Options::new("clusters").with("clustering", Options::new(entry.about.name))))
                .unwrap()
                .1
                > 0.95,
            "{}",
            entry.about.name
        );
    }
}

#[test]
fn a_row_is_read_the_same_whatever_rows_come_with_it() {
    let split = TrainTestSplit::of(&sample("wine").unwrap()).unwrap();
    for reader in READERS {
        let model = finish(Model::train(split.training.clone(), &Options::new(reader.about.name))).unwrap();
        let alone: Vec<u32> = (0..split.test.rows())
            .map(|row| finish(model.predict(&split.test.select_rows(&[row]))).unwrap().classes[0])
            .collect();
        assert_eq!(alone, finish(model.predict(&split.test)).unwrap().classes, "{}", reader.about.name);
    }
}

#[test]
fn too_few_classes_or_rows_are_explained() {
    let train = |class: fn(usize) -> Option<&'static str>| {
        finish(Model::train(classed(rows(&[[1.0], [2.0], [3.0], [9.0]]), class), &Options::new("svm")))
    };
    assert!(train(|_| Some("a")).err().unwrap().to_string().contains("at least two classes"));
    let notes = train(|row| [None, Some("a"), Some("a"), Some("b")][row]).unwrap().notes.join(" ");
    assert!(notes.contains("1 row without a class") && notes.contains("one training row each for “b”"), "{notes}");
}

#[test]
fn backpropagation_gives_the_slope_of_the_loss() {
    let mut random = Random::new(1);
    let (inputs, classes) = (Array2::from_shape_simple_fn((5, 3), || random.normal() as f32), [0, 1, 2, 1, 0]);
    let loss = |network: &Network| {
        -network.outputs(inputs.view())[2]
            .rows()
            .into_iter()
            .zip(classes)
            .map(|(row, class)| row[class as usize].ln())
            .sum::<f32>()
            / 5.0
    };
    for transfer in [Transfer::Rectifier, Transfer::Tanh, Transfer::Sigmoid] {
        let network = Network::new(&[3, 4, 4, 3], transfer, &mut random);
        for (depth, gradient) in network.gradients(inputs.view(), &classes).0.iter().enumerate() {
            for (place, slope) in gradient.indexed_iter() {
                let mut nudged = network.clone();
                nudged.layers[depth][place] += 1e-3;
                assert!(((loss(&nudged) - loss(&network)) / 1e-3 - slope).abs() < 5e-3, "{transfer:?}");
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn one_neighbour_is_the_nearest_row(data in awkward_data(200)) {
        prop_assume!(data.rows() > 1);
        let (data, shifted) = (in_turn(data.clone()), Dataset { values: &data.values + 0.25, ..data });
        let read = finish(finish(Model::train(data.clone(), &Options::new("knn").with("k", 1).with("scale", "none"))).unwrap().predict(&shifted)).unwrap();
        for (row, &class) in read.classes.iter().enumerate() {
            let least = |rows: &mut dyn Iterator<Item = usize>| rows.map(|other| naive_distance(shifted.row(row), data.row(other), Distance::Euclidean)).fold(f64::INFINITY, f64::min);
            prop_assert!(least(&mut (class as usize..data.rows()).step_by(3)) < least(&mut (0..data.rows())) + 1e-4);
        }
    }

    /// At the optimum, rows beyond the margin carry no weight, and no support vector lies beyond it.
    #[test]
    fn machines_meet_the_conditions_of_optimality(data in awkward_data(80), c in 0.1f32..50.0, pairwise: bool) {
        prop_assume!(data.rows() > 1);
        let (points, halves) = (points(&data, Distance::Euclidean), [0, 1].map(|class| (class..data.rows()).step_by(2).collect()));
        let machines = finish(Machines::train(&points, &halves, Recipe { c, gamma: 0.05, pairwise }));
        for row in 0..data.rows() {
            let margin = machines.outputs(points.row(row), &mut Vec::new())[0][usize::from(pairwise)] * if row % 2 == 0 { 1.0 } else { -1.0 };
            let is_optimal = if machines.support.contains(&row) { margin < 1.01 } else { margin > 0.99 };
            prop_assert!(is_optimal, "row {row} has margin {margin}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn every_reader_answers_on_awkward_data(data in awkward_data(25)) {
        prop_assume!(data.rows() > 1);
        let data = in_turn(data);
        for reader in READERS {
            let model = finish(Model::train(data.clone(), &Options::new(reader.about.name))).unwrap();
            prop_assert_eq!(finish(model.predict(&data)).unwrap().classes.len(), data.rows());
            prop_assert!(finish(model.explain(data.row(0).to_vec())).is_ok());
        }
    }
}
