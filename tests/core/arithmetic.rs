//! The formulas on the page, against calculations by hand. The ten points are A (1, 1), B (2, 1), C (1, 3), D (3, 2),
//! E (7, 1), F (9, 2), G (8, 4), H (4, 7), I (5, 8) and J (2, 8).

use crate::kit::*;
use clusterpad::cluster::Subject;
use clusterpad::exhibit::Exhibit;
use clusterpad::formula::{Formula, MathElement, named, number};
use clusterpad::session::cluster::{Action, Change, Frame};
use clusterpad::{Dataset, Options, finish, sample};
use std::rc::Rc;

fn ten(options: Options) -> impl Fn(usize, Option<usize>) -> Rc<Frame> {
    frames(sample("ten").unwrap(), options.with("scale", "none"), Vec::new())
}

fn on_a_line(values: &[f64], options: Options) -> impl Fn(usize, Option<usize>) -> Rc<Frame> {
    frames(Dataset::new(values.to_vec(), 1).unwrap(), options.with("scale", "none"), Vec::new())
}

fn shown(frame: &Frame) -> Vec<String> {
    finish(frame.report()).formulas.into_iter().map(|formula| formula.text).collect()
}

fn of(frame: &Frame, subject: Subject) -> Vec<String> {
    finish(frame.arithmetic(subject)).into_iter().map(|formula| formula.text).collect()
}

#[test]
fn kmeans() {
    let run = ten(Options::new("kmeans").with("init", vec![0, 1, 7]));
    assert_eq!(run(1, Some(3)).sentence(), "D is nearest to centre 2, and joins cluster 2.");
    let distances = ["d(D, μ₂) = √(1² + 1²) = 1.41", "d(D, μ₁) = √(2² + 1²) = 2.24", "d(D, μ₃) = √(1² + 5²) = 5.1"];
    assert_eq!(shown(&run(1, Some(3))), distances);
    assert_eq!(of(&run(1, None), Subject::Row(3)), distances);
    // A and C are 1 from (1, 2). B, D, E and F are 10.81, 5.31, 3.31 and 14.31 from their mean, squared.
    assert_eq!(shown(&run(2, None))[0], "μ₂ = (B + D + E + F)/4 = (21, 6)/4 = (5.25, 1.5)");
    assert_eq!(of(&run(2, None), Subject::Prototype(1))[1], format!("SSE = {}", number(33.75)));
    assert_eq!(run(3, None).sentence(), "B, D and G changed cluster.");

    let manhattan = ten(Options::new("kmeans").with("init", vec![0, 1, 7]).with("distance", "manhattan"));
    assert_eq!(of(&manhattan(1, None), Subject::Row(3))[1], "d(D, μ₁) = 2 + 1 = 3");
    // (3, 2) is at 33.7° and (1, 1) at 45°.
    let cosine = ten(Options::new("kmeans").with("init", vec![0]).with("distance", "cosine"));
    assert_eq!(of(&cosine(0, None), Subject::Row(3)), ["d(D, μ₁) = 1 − cos(11.3°) = 0.0194"]);
}

#[test]
fn kmeans_plus_plus() {
    let picked = on_a_line(&[0.0, 1.0, 4.0], Options::new("kmeans").with("k", 2))(0, Some(0));
    let (row, expected) = match &*of(&picked, Subject::Prototype(0))[0] {
        "μ₁ = 0" => (2, "P(x₃) = d²/(Σ d²) = 16/17 = 94.1%"),
        "μ₁ = 1" => (2, "P(x₃) = d²/(Σ d²) = 9/10 = 90.0%"),
        _ => (0, "P(x₁) = d²/(Σ d²) = 16/25 = 64.0%"),
    };
    assert_eq!([&shown(&picked)[0], &of(&picked, Subject::Row(row))[1]], [expected; 2]);
}

#[test]
fn merging() {
    let second = |linkage: &str| {
        shown(&on_a_line(&[0.0, 2.0, 7.0], Options::new("agglomerative").with("k", 1).with("linkage", linkage))(
            2, None,
        ))
    };
    assert_eq!(second("single"), ["d(x₂, x₃) = √(5²) = 5", "h = min d(a, b) = 5"]);
    assert_eq!(second("complete"), ["d(x₁, x₃) = √(7²) = 7", "h = max d(a, b) = 7"]);
    assert_eq!(second("average"), ["h = (7 + 5)/2 = 6"]);
    assert_eq!(second("ward"), ["d(μₐ, μ_b) = √(6²) = 6", "h = 6 · √((2 · 2 · 1)/(2 + 1)) = 6.93"]);
    let first = ten(Options::new("agglomerative").with("linkage", "single"))(1, None);
    assert_eq!(first.sentence(), "The nearest two, A and B, merged at height 1, leaving 9 clusters.");
}

#[test]
fn the_least_of_the_distance_matrix_is_the_next_merge() {
    for linkage in ["single", "complete", "average", "ward"] {
        for distance in ["euclidean", "cosine", "manhattan"].into_iter().take(if linkage == "ward" { 2 } else { 3 }) {
            let options =
                Options::new("agglomerative").with("k", 1).with("linkage", linkage).with("distance", distance);
            let run = ten(options);
            for (step, height) in finish(run(0, None).clustering()).heights.unwrap().into_iter().enumerate() {
                let Exhibit::Table { rows, .. } = &finish(run(step, None).report()).exhibits[0] else { panic!() };
                let least = rows[1..]
                    .iter()
                    .flat_map(|row| &row[1..])
                    .map(|cell| cell.text.parse().unwrap())
                    .fold(f64::MAX, f64::min);
                assert!(
                    (least - height).abs() <= 0.006 * height + 1e-6,
                    "{linkage} {distance} {step}: {least} for {height}"
                );
            }
        }
    }
}

#[test]
fn splitting() {
    let split = on_a_line(&[0.0, 2.0, 10.0, 12.0], Options::new("divisive").with("k", 2))(1, None);
    assert_eq!(shown(&split), ["SSE = 104 → 2 + 2 = 4", "SSE = 4"]);
}

#[test]
fn dbscan() {
    let run = ten(Options::new("dbscan").with("eps", 2.1).with("minRows", 3));
    assert_eq!(of(&run(0, None), Subject::Row(0)), ["|N_ε(A)| = 3 ≥ minPts = 3", "d(A, C) = √(0² + 2²) = 2"]);
    assert_eq!(of(&run(0, None), Subject::Row(7)), ["|N_ε(H)| = 2 < minPts = 3", "d(H, J) = √(2² + 1²) = 2.24"]);
    let sentences = [1, 2, 3].map(|step| run(step, None).sentence());
    assert_eq!(sentences[0], "Cluster 1 starts at a free core row, A.");
    assert!(sentences[1].starts_with("Cluster 1 spreads from A to ") && sentences[1].ends_with("and has 3 rows."));
    assert_eq!(sentences[2], "Cluster 1 spreads from B to D, and has 4 rows.");
}

#[test]
fn a_step_of_dbscan_that_looks_at_many_rows_says_all_that_it_gained() {
    let line = Vec::from_iter((0..300).map(f64::from));
    let run = on_a_line(&line, Options::new("dbscan").with("eps", 1).with("minRows", 2));
    assert_eq!(run(2, None).sentence(), "Cluster 1 grows by 5 to 10 rows. Last, row 9 brought in 1 neighbour.");
}

#[test]
fn mixture() {
    // Both have π = ½ and σ = 1, around 1 and 4. At 2 their densities are φ(1)/2 = 0.121 and φ(2)/2 = 0.027.
    let run = on_a_line(&[0.0, 2.0, 3.0, 5.0], Options::new("mixture").with("k", 2).with("restarts", 20));
    let shares = of(&run(1, None), Subject::Row(1));
    assert!(shares[0].ends_with("/(Σ π N) = 0.121/(0.121 + 0.027) = 0.818"), "{shares:?}");
    assert!(shares[1].ends_with("(x₂) = 0.027/(0.121 + 0.027) = 0.182"), "{shares:?}");
    // The left one's shares are 0.99945, 0.8176, 0.1824 and 0.00055, so its mean is 2.185 / 2.
    let left = run(2, None).scene().labels[0] as usize;
    let refitted = of(&run(2, None), Subject::Prototype(left));
    assert!(refitted[0].ends_with(" = 2/4 = 0.5") && refitted[1].ends_with(" = 1.09"), "{refitted:?}");
}

#[test]
fn xmeans() {
    // Whole: σ² = 104/3, and ln L = −2 ln(2πσ²) − 3/2. Split: σ² = 2, and ln L = 4 ln ½ − 2 ln(4π) − 1.
    let tried = on_a_line(&[0.0, 2.0, 10.0, 12.0], Options::new("xmeans"))(1, None);
    let expected =
        ["BIC₁ = ln L − p/2 ln n = −12.3 − 2/2 ln 4 = −13.7", "BIC₂ = ln L − p/2 ln n = −8.83 − 4/2 ln 4 = −11.6"];
    assert_eq!(shown(&tried), expected);
}

#[test]
fn spheres() {
    let placed = |at: [f64; 2]| {
        // The points are 8 across, so 20% of the range is 1.6.
        let options = Options::new("spheres").with("scale", "none").with("place", "hand").with("radius", 20);
        frames(
            sample("ten").unwrap(),
            options,
            vec![Change { step: 0, action: Action::Place { prototype: None, at: at.to_vec() } }],
        )
    };
    let pull = ["r₁ = 1.6", "m = (A + B + C + D)/4 = (7, 7)/4 = (1.75, 1.75)", "d(c₁, m) = √(0.25² + 0.25²) = 0.354"];
    assert_eq!(shown(&placed([2.0, 2.0])(1, None)), pull);
    assert_eq!(placed([5.0, 4.0])(2, None).sentence(), "Sphere 1 holds no row, so nothing pulls it.");
}

#[test]
fn a_signal_pulls_the_winner_as_its_formula_says() {
    let values = [0.0, 1.0, 3.0, 7.0, 12.0, 20.0, 21.0, 30.0];
    let annealed = 0.5 * (0.02f64 / 0.5).powf(9.0 / 80.0);
    let options = [
        Options::new("growing-gas").with("maxNodes", 30),
        Options::new("neural-gas").with("nodes", 4),
        Options::new("som"),
    ];
    for (options, rate) in options.into_iter().zip([0.1, annealed, annealed]) {
        let run = on_a_line(&values, options);
        for part in 1..6 {
            let nodes = |part| finish(run(9, Some(part)).clustering()).centres.unwrap().concat();
            let (mut before, frame) = (nodes(part - 1), run(9, Some(part)));
            let row: usize = frame.sentence().rsplit("row ").next().unwrap()[..1].parse().unwrap();
            let signal = values[row - 1];
            before.sort_by(|a, b| (a - signal).abs().total_cmp(&(b - signal).abs()));
            let (formulas, moved) = (shown(&frame), before[0] + rate * (signal - before[0]));
            let result = |formula: &String| formula.rsplit(" = ").next().unwrap().parse::<f64>().unwrap();
            let pull = formulas.iter().find(|formula| formula.starts_with("s₁ ←")).unwrap();
            for (formula, expected) in
                [(&formulas[0], (before[0] - signal).abs()), (&formulas[1], (before[1] - signal).abs()), (pull, moved)]
            {
                assert!((result(formula) - expected).abs() <= 0.006 * expected + 1e-4, "{formula} for {expected}");
            }
            assert!(nodes(part).iter().any(|node| (node - moved).abs() < 1e-4));
        }
    }
}

#[test]
fn formulas_become_mathml_and_names_stay_text() {
    fn markup(element: &MathElement) -> String {
        match element.tag {
            "mrow" => element.children.iter().map(markup).collect(),
            tag if element.text.is_empty() => {
                format!("{tag}[{}]", Vec::from_iter(element.children.iter().map(markup)).join(";"))
            }
            _ => element.text.clone(),
        }
    }
    let pieces = |text: String| Vec::from_iter(Formula::new(text).pieces.iter().map(markup));
    let distance = format!("d({}, μ₁₂) = √(2² + 1²) = (1, 2)/(3 + 4)", named("a/b) = <c"));
    assert_eq!(pieces(distance), ["d(a/b) = <c,msub[μ;12])", "=msqrt[msup[2;2]+msup[1;2]]", "=mfrac[(1,2);3+4]"]);
}

#[test]
fn kmedoids() {
    let run = on_a_line(&[0.0, 1.0, 2.0, 10.0, 11.0, 15.0], Options::new("kmedoids").with("init", vec![0, 3]));
    assert_eq!(shown(&run(0, None)), ["TD = 3 + 6 = 9"]);
    assert_eq!(shown(&run(1, None)), ["ΔTD = 8 − 9 = −1", "TD = 2 + 6 = 8"]);
    assert_eq!(run(3, None).sentence(), "No swap lowers the total distance of 7. The medoids: row 2 and row 5.");
    assert_eq!(of(&run(3, None), Subject::Row(5))[0], "d(x₆, x₅) = √(4²) = 4");
}

#[test]
fn hdbscan() {
    let run = on_a_line(&[0.0, 1.0, 3.0, 13.0, 17.0], Options::new("hdbscan").with("minClusterSize", 2));
    assert_eq!(of(&run(0, None), Subject::Row(2)), ["d(x₃, x₂) = √(2²) = 2", "core(x₃) = 2"]);
    assert_eq!(shown(&run(1, None)), ["max(core(x₃), core(x₄), d) = max(2, 4, 10) = 10"]);
    assert_eq!(shown(&run(2, None))[0], "λ = 1/ε = 1/10 = 0.1");
    // The first three rows fall out at λ = 1, 1 and ½, and the other two at ¼.
    assert_eq!(shown(&run(3, None)), ["S = Σ (λ_x − 0.1) = 2.2", "S = Σ (λ_x − 0.1) = 0.3"]);
}

#[test]
fn spectral() {
    // 0, 1 and 3 all choose each other. So do 7 and 8, which also choose 3.
    let run = on_a_line(&[0.0, 1.0, 3.0, 7.0, 8.0], Options::new("spectral").with("k", 2).with("neighbours", 2));
    assert_eq!(of(&run(0, None), Subject::Row(2)), ["D(x₃) = 2 + 2/2 = 3"]);
    assert_eq!(shown(&run(2, None))[0].rsplit(" = ").next(), Some(&*number(1.0 / 7.0 + 1.0 / 3.0)));
}
