use clusterpad::figure::Layout;
use clusterpad::pace::Task;
use clusterpad::random::Random;
use clusterpad::session::cluster::{ClusterSession, Glimpse, Report, RunRequest, Watcher};
use clusterpad::session::{Ending, Host, Request, Response, Session, Source, Subset};
use clusterpad::{Dataset, Error, Options, finish, sample};
use std::cell::RefCell;
use std::rc::Rc;

pub struct File<'a>(pub &'a str);

#[async_trait::async_trait(?Send)]
impl Host for File<'_> {
    async fn file(&self) -> Result<Vec<u8>, Error> {
        Ok(self.0.into())
    }
}

impl Watcher for File<'_> {
    fn wants_step(&self) -> bool {
        false
    }

    fn show(&self, _: Glimpse) {}
}

struct Eager(RefCell<Vec<Glimpse>>);

impl Watcher for Eager {
    fn wants_step(&self) -> bool {
        true
    }

    fn show(&self, glimpse: Glimpse) {
        self.0.borrow_mut().push(glimpse);
    }
}

/// The report, the layout's id, and the layout unless it is `held`.
fn frame(
    session: &Session,
    (source, file): (&Source, &'static str),
    options: Option<Options>,
    held: Option<&str>,
) -> (Report, String, Option<Layout>) {
    let run = RunRequest { options, changes: Vec::new(), step: None, part: None, ..RunRequest::default() };
    let request = Request::Frame { run, held_layout: held.map(Into::into) };
    match finish(session.answer(source, request, &File(file))).unwrap() {
        Response::Frame { report, layout_id, layout, .. } => {
            (*report, layout_id, layout.map(|layout| postcard::from_bytes(&layout.0).unwrap()))
        }
        other => panic!("{other:?}"),
    }
}

fn table(key: &str) -> Source {
    let (reading, roles, missing, subset) = Default::default();
    Source::Table { file: key.into(), reading, roles, missing, subset }
}

#[test]
fn a_shifted_table_gets_its_own_names_and_axis() {
    let (session, options) = (Session::default(), Some(Options::new("kmeans").with("k", 2)));
    let (first, second) = ("n,x,y\nAnna,1,2\nBo,2,4\nCy,9,6", "n,x,y\nDi,101,2\nEd,102,4\nFay,109,6");
    let (_, id, _) = frame(&session, (&table("a"), first), options.clone(), None);
    assert_eq!(frame(&session, (&table("a"), first), options.clone(), Some(&id)).2, None);
    let layout = frame(&session, (&table("b"), second), options, Some(&id)).2.unwrap();
    assert_eq!(layout.names, ["Di", "Ed", "Fay"]);
    assert_eq!(layout.origin, Some([104.0, 4.0]));
}

#[test]
fn the_report_tells_of_all_that_is_in_force() {
    let subset = Subset { most: Some(40), classes: Some(vec![0, 2]), ..Subset::default() };
    let options = Options::new("kmeans").with("distance", "cosine").with("without", vec![1]);
    let (report, ..) =
        frame(&Session::default(), (&Source::Sample { name: "iris".into(), subset }, ""), Some(options), None);
    assert!(report.summary.starts_with("40 rows, 3 columns"), "{}", report.summary);
    let endings: Vec<Ending> = report.in_force.iter().map(|choice| choice.ending).collect();
    assert_eq!(endings, [Ending::SomeClasses, Ending::RandomSample, Ending::Distance, Ending::Without]);
}

#[test]
fn a_column_of_categories_counts_as_one() {
    let file = "x,home,pet\n1.5,town,cat\n2.5,city,dog\n4.5,farm,fish\n3.5,town,dog\n8.5,city,fish\n0.5,farm,cat";
    let (report, ..) = frame(&Session::default(), (&table("a"), file), Some(Options::new("kmeans")), None);
    assert!(report.summary.starts_with("6 rows, 3 columns"), "{}", report.summary);
}

#[test]
fn rows_without_a_method_are_shown_unclustered() {
    let (report, _, layout) = frame(&Session::default(), (&table("a"), "x,y\n1,2\n3,5\n4,1"), None, None);
    assert_eq!((&*report.summary, layout.unwrap().positions.len()), ("3 rows, not clustered.", 3));
}

#[test]
fn glimpses_are_the_first_steps_and_leave_the_run_as_it_was() {
    for method in ["kmeans", "mixture", "dbscan", "xmeans"] {
        let [watched, plain] = [(); 2].map(|()| ClusterSession::new(sample("iris").unwrap().into()));
        let (run, eager) =
            (RunRequest { options: Some(Options::new(method)), ..RunRequest::default() }, Eager(vec![].into()));
        let last = finish(watched.frame(&run, &eager)).unwrap();
        assert_eq!(last.scene().labels, finish(plain.frame(&run, &())).unwrap().scene().labels);
        let glimpses = eager.0.take();
        assert!(glimpses[0].step.is_none() && glimpses[0].layout.is_some() && glimpses.len() == last.end() + 1);
        for (step, glimpse) in glimpses[1..].iter().enumerate() {
            let frame = finish(plain.frame(&RunRequest { step: Some(step), ..run.clone() }, &())).unwrap();
            assert_eq!((glimpse.step, &glimpse.sentence), (Some(step), &frame.sentence()));
        }
    }
}

#[test]
fn a_long_start_shows_its_first_steps_before_it_ends() {
    let mut random = Random::new(4);
    let values = (0..2500 * 18).map(|cell| random.normal() + if cell % 18 == cell / 18 % 6 { 9.0 } else { 0.0 });
    let data = Rc::new(Dataset::new(values.collect(), 18).unwrap());
    for (method, doing, steps) in [
        ("dbscan", "Growing the clusters", 3),
        ("hdbscan", "Building the tree", 1),
        ("agglomerative", "Building the tree", 1),
    ] {
        let run = RunRequest { options: Some(Options::new(method)), ..RunRequest::default() };
        let (eager, watched) = (Rc::new(Eager(vec![].into())), ClusterSession::new(data.clone()));
        let (watcher, request) = (eager.clone(), run.clone());
        let (mut task, mut early) = (Task::new(async move { watched.frame(&request, &*watcher).await.is_ok() }), 0);
        while task.advance().is_none() {
            if task.progress().doing == doing && task.progress().fraction < Some(0.9) {
                early = eager.0.borrow().len();
            }
        }
        assert!(early > steps, "{method} showed {early}");
        let plain = ClusterSession::new(data.clone());
        for (step, glimpse) in eager.0.take()[1..=steps].iter().enumerate() {
            let frame = finish(plain.frame(&RunRequest { step: Some(step), ..run.clone() }, &())).unwrap();
            assert_eq!((glimpse.step, &glimpse.sentence), (Some(step), &frame.sentence()));
        }
    }
}

#[test]
fn a_sibling_does_not_read_an_open_table_again() {
    let session = Session::default();
    frame(&session, (&table("a"), "x,y\n1,2\n3,5\n4,1"), None, None);
    let (report, ..) = frame(&session.sibling(), (&table("a"), ""), Some(Options::new("kmeans").with("k", 2)), None);
    assert!(report.summary.starts_with("3 rows"), "{}", report.summary);
}

#[test]
fn a_gas_that_shares_its_growth_has_the_steps_of_one_that_does_not() {
    let moons = || ClusterSession::new(sample("moons").unwrap().into());
    let gas = |nodes: usize| Options::new("growing-gas").with("maxNodes", nodes).with("split", "components");
    let told = |session: &ClusterSession, run: &RunRequest| {
        let frame = finish(session.frame(run, &())).unwrap();
        format!("{:?}", (finish(frame.report()), finish(frame.picture())))
    };
    let session = moons();
    for options in [
        gas(12),
        gas(16),
        gas(9),
        gas(16).with("signals", 650),
        gas(16).with("signals", 600).with("motion", "jump"),
        gas(16).with("seed", 2),
        gas(16).with("seed", 2).with("maxAge", 3),
        gas(16).with("utility", "on"),
        gas(20).with("utility", "on"),
        gas(20).with("utility", "on").with("insertEvery", 2),
        gas(4).with("utility", "on").with("insertEvery", 2),
    ] {
        let fresh = moons();
        for step in [None, Some(5), Some(10), Some(16)] {
            let run = RunRequest { options: Some(options.clone()), step, ..RunRequest::default() };
            let [shared, alone] = [&session, &fresh].map(|session| told(session, &run));
            assert!(shared == alone, "{options:?} at {step:?}");
        }
    }
}

#[test]
fn a_run_does_not_depend_on_the_runs_before_it() {
    let session = ClusterSession::new(sample("wine").unwrap().into());
    let tree = |linkage: &str, k: usize| Options::new("agglomerative").with("linkage", linkage).with("k", k);
    let gas = |nodes: usize| Options::new("growing-gas").with("maxNodes", nodes);
    let all = [tree("ward", 3), tree("ward", 5), tree("single", 5), tree("single", 5).with("scale", "none")];
    let hdbscans = [5, 9, 4, 17, 16, 140, 200].map(|size| Options::new("hdbscan").with("minRows", size));
    for options in all.into_iter().chain([gas(20), gas(30), gas(30).with("scale", "none")]).chain(hdbscans) {
        let wanted = finish(clusterpad::cluster(sample("wine").unwrap(), &options)).unwrap();
        let run = RunRequest { options: Some(options), ..RunRequest::default() };
        assert_eq!(finish(finish(session.frame(&run, &())).unwrap().clustering()).labels, wanted.labels);
    }
}
