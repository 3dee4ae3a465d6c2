//! What the Read view is told.

use crate::session::File;
use clusterpad::classify::READERS;
use clusterpad::exhibit::Exhibit;
use clusterpad::glyph::{Drawing, Ink};
use clusterpad::session::classifier::{Explanation, Query};
use clusterpad::session::{Request, Response, Session, Source, Subset};
use clusterpad::{Options, finish};
use serde_json::json;

type Strokes = Vec<Vec<[f64; 2]>>;

/// A bar, a cross or a triangle, a little different for each `turn`.
fn symbol(kind: usize, turn: usize) -> Strokes {
    let bend = 4.0 * turn as f64;
    match kind {
        0 => vec![vec![[50.0, 0.0], [50.0 + bend, 50.0], [50.0, 100.0]]],
        1 => vec![vec![[0.0, bend], [100.0, 100.0]], vec![[100.0 - bend, 0.0], [0.0, 100.0]]],
        _ => vec![vec![[50.0 - bend, 0.0], [0.0, 100.0], [100.0, 100.0 - bend], [50.0 - bend, 0.0]]],
    }
}

const NAMES: [&str; 3] = ["|", "×", "△"];

fn counts(kind: usize) -> Vec<u8> {
    Ink::of(&Drawing::new(&symbol(kind, 1)).unwrap()).counts().to_vec()
}

/// Answers about an alphabet with so many examples of `each` symbol.
fn alphabet(each: usize) -> impl Fn(Request) -> Response {
    let example = |index| json!({ "name": NAMES[index % 3], "strokes": symbol(index % 3, index / 3), "cells": [] });
    let (session, file) = (Session::default(), json!(Vec::from_iter((0..3 * each).map(example))).to_string());
    let source = Source::Alphabet { edition: String::new(), subset: Subset::default() };
    move |request| finish(session.answer(&source, request, &File(&file))).unwrap()
}

fn explained(response: Response) -> Explanation {
    let Response::Explain(explanation) = response else { panic!("{response:?}") };
    explanation
}

#[test]
fn every_reader_learns_a_small_alphabet_and_reads_symbols_side_by_side() {
    for each in [1, 2, 4] {
        let ask = alphabet(each);
        for reader in READERS {
            let (options, query) =
                (Options::new(reader.about.name), Query::Counts { counts: vec![counts(2), counts(1)] });
            let Response::Read(answer) = ask(Request::Read { options: options.clone(), query: query.clone() }) else {
                panic!()
            };
            assert_eq!(answer.label, "△×", "{} with {each}", reader.about.name);
            assert_eq!(explained(ask(Request::Explain { options, query })).answer.label, "×");
        }
    }
}

#[test]
fn readers_are_scored_only_on_examples_that_they_have_not_seen() {
    let score = |each| match alphabet(each)(Request::Evaluate { options: Options::new("knn") }) {
        Response::Evaluate(evaluation) => evaluation.score,
        other => panic!("{other:?}"),
    };
    assert_eq!([score(1), score(4)], ["not tested", "3 of 3 right"]);
}

#[test]
fn learning_curves_leave_an_example_to_test_on() {
    let Response::LearningCurves(exhibits) = alphabet(4)(Request::LearningCurves { options: Options::new("knn") })
    else {
        panic!()
    };
    let Exhibit::Chart(chart) = &exhibits[0] else { panic!() };
    assert_eq!(chart.series.len(), 7);
    assert_eq!(
        chart.series[1].points.iter().map(|[size, right]| [*size, right.round()]).collect::<Vec<_>>(),
        [[1.0, 100.0], [2.0, 100.0], [3.0, 100.0]]
    );
}

#[test]
fn a_cell_decides_just_if_changing_it_changes_the_answer() {
    let ask = alphabet(3);
    // Nearly as much a triangle as a cross.
    let between = Vec::from_iter(counts(1).iter().zip(counts(2)).map(|(cross, triangle)| (cross + triangle) / 2));
    let mut deciding = 0;
    for reader in READERS {
        let (options, query) = (Options::new(reader.about.name), |counts| Query::Counts { counts: vec![counts] });
        let explanation = explained(ask(Request::Explain { options: options.clone(), query: query(between.clone()) }));
        assert_eq!(explanation.influences.len(), 64);
        for (cell, influence) in explanation.influences.iter().enumerate() {
            let mut changed = between.clone();
            changed[cell] = if changed[cell] > 4 { 0 } else { 16 };
            let Response::Read(other) = ask(Request::Read { options: options.clone(), query: query(changed) }) else {
                panic!()
            };
            assert_eq!(influence.decides, other.label != explanation.answer.label, "{} {cell}", reader.about.name);
            deciding += usize::from(influence.decides);
        }
    }
    assert!(deciding > 10, "{deciding}");
}

#[test]
fn anchors_stay_the_same_rows_when_a_class_is_left_out() {
    let session = Session::default();
    let ask = |classes: Option<Vec<u32>>, request| {
        let source = Source::Sample { name: "iris".into(), subset: Subset { classes, ..Subset::default() } };
        finish(session.answer(&source, request, &File(""))).unwrap()
    };
    let candidates = |classes| match ask(classes, Request::Candidates { options: Options::new("knn") }) {
        Response::Candidates(candidates) => candidates,
        other => panic!("{other:?}"),
    };
    let (all, some) = (candidates(None), candidates(Some(vec![1, 2])));
    assert_eq!(some, all[8..]);
    let anchors = |classes, picked: &[usize]| {
        let options = Options::new("compression").with("anchors", Vec::from_iter(picked.iter().map(|&at| all[at].0)));
        let Explanation { reason, mapped, .. } =
            explained(ask(classes, Request::Explain { options, query: Query::HeldOut { row: 0 } }));
        let Exhibit::Tiles { tiles, .. } = &reason[mapped.unwrap()] else { panic!() };
        let mut rows = Vec::from_iter(tiles.iter().map(|tile| format!("{:.3?}", tile.values)));
        rows.sort();
        rows
    };
    let (before, after) = (anchors(None, &[0, 9, 20]), anchors(Some(vec![1, 2]), &[0, 9, 20]));
    assert!(before.len() == 3 && after.len() == 2 && after.iter().all(|row| before.contains(row)), "{after:?}");
}
