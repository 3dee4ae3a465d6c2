//! The page's engine. Each question names its data, so any session can answer it, and a new one can take over from
//! one that died.

pub mod classifier;
pub mod cluster;
mod datasets;
mod memo;
mod messages;
mod queue;
mod source;
mod texts;
mod variables;

pub use memo::hash_of;
pub use messages::{Bytes, Figure, Request, Response};
pub use source::{DataInfo, Ending, InForce, Source, Subset};

use crate::error::Result;
use async_trait::async_trait;
use cluster::{Export, Frame, RunRequest, Watcher};
use datasets::DatasetCache;
use std::pin::Pin;
use std::rc::Rc;

/// What a session needs from outside while it answers one question.
#[async_trait(?Send)]
pub trait Host: Watcher {
    /// The source's file or taught characters or, for the digits, their prepared map.
    async fn file(&self) -> Result<Vec<u8>>;
}

/// Answers questions, several at a time.
#[derive(Default)]
pub struct Session {
    datasets: DatasetCache,
}

impl Session {
    /// A session with runs of its own, which shares the rows that both have open.
    pub fn sibling(&self) -> Self {
        Self { datasets: self.datasets.sibling() }
    }

    /// The response to a `request` about the rows of `source`.
    pub async fn answer(&self, source: &Source, request: Request, host: &dyn Host) -> Result<Response> {
        let open = match request {
            Request::Preview => return Ok(Response::Preview(self.datasets.preview(source, host).await?)),
            Request::Columns => return Ok(Response::Columns(self.datasets.columns(source, host).await?)),
            Request::Texts { texts, deflate } => return texts::compared(&texts, deflate).await,
            _ => self.datasets.open(source, host).await?,
        };
        let (clusters, table) = (&open.clusters, open.table.as_deref());
        if let (Some(table), Request::Export { what: Export::Rows, .. } | Request::ExportReadings { .. }) =
            (table, &request)
        {
            table.recall_text(host.file()).await?;
        }
        // Boxed, so that the many requests share one copy of the code that makes a frame.
        let frame = |run: RunRequest| -> Pin<Box<dyn Future<Output = Result<Rc<Frame>>>>> {
            Box::pin(async move { clusters.frame(&run, host).await })
        };
        Ok(match request {
            Request::Preview | Request::Columns | Request::Texts { .. } => unreachable!("they need no data set"),
            Request::Info => Response::Info(open.info.clone()),
            Request::Frame { run, held_layout } => {
                let frame = frame(run).await?;
                let (mut report, layout_id) = (frame.report().await, hash_of(&(source, frame.layout.id)).to_string());
                report.in_force.splice(0..0, open.info.in_force.iter().cloned());
                let layout = (held_layout.as_ref() != Some(&layout_id)).then(|| Bytes::packed(&frame.layout));
                Response::Frame {
                    report: report.into(),
                    picture: Bytes::packed(&frame.picture().await),
                    layout_id,
                    layout,
                }
            }
            Request::FormMap { run } => {
                Response::FormMap(Bytes(bytemuck::pod_collect_to_vec(&clusters.form_map(&run, host).await?)))
            }
            Request::Thumbnail { run } => Response::Thumbnail(frame(run).await?.thumbnail(false)),
            Request::Sketch { run } => {
                let frame = frame(run).await?;
                let report = frame.report().await;
                Response::Sketch((frame.thumbnail(true), report.count, report.scores.map(|scores| scores.ari)))
            }
            Request::Tree { run, tree } => Response::Tree(frame(run).await?.tree_view(&tree).await?),
            Request::Branch { run, range } => Response::Branch(frame(run).await?.branch(range).await),
            Request::RowPage { run, query, places: [first, end] } => {
                Response::RowPage(frame(run).await?.row_page(&query, first..end).await?)
            }
            Request::RowsAt { run, query, places: [first, end] } => {
                Response::RowsAt(frame(run).await?.rows_at(&query, first..end).await?.0)
            }
            Request::LeaveOut { run, selection } => {
                Response::LeaveOut(frame(run.clone()).await?.leaving_out(&selection, &run.changes)?)
            }
            Request::Name { run, label } => Response::Name(frame(run).await?.to_be_named(label)),
            Request::Profile { run } => Response::Profile(frame(run).await?.profile().await),
            Request::Diagnosis { run } => Response::Diagnosis(frame(run).await?.diagnosis().await?),
            Request::Scree { run } => Response::Scree(frame(run).await?.scree().await?),
            Request::Account { run } => Response::Account(frame(run).await?.account().await),
            Request::Svg { run, figure, by_class } => Response::Svg(frame(run).await?.svg(&figure, by_class).await?),
            Request::Row { run, row } => Response::Row(frame(run).await?.row(row)),
            Request::Arithmetic { run, subject } => Response::Arithmetic(frame(run).await?.arithmetic(subject).await),
            Request::Net { run, net } => Response::Net(frame(run).await?.net(&net).await?),
            Request::Landing { run, counts } => Response::Landing(frame(run).await?.landing(&counts)),
            Request::Gesture { run, gesture } => Response::Gesture(frame(run).await?.action(&gesture).await?),
            Request::Inspect { run, selection } => Response::Inspect(frame(run).await?.inspect(&selection).await),
            Request::Quality { run } => Response::Quality(frame(run).await?.quality().await),
            Request::Measure { run, measure } => Response::Measure(frame(run).await?.value_of(measure).await?),
            Request::Target { run, centre, guess } => Response::Target(frame(run).await?.target(centre, guess).await?),
            Request::Labels { run } => {
                Response::Labels(Bytes(bytemuck::pod_collect_to_vec(&frame(run).await?.clustering().await.labels)))
            }
            Request::Reduction { run } => {
                let reduced = frame(run).await?.reduction().await;
                Response::Reduction(reduced.map(|(reduction, pictures)| (reduction, pictures.map(Bytes))))
            }
            Request::Export { run, what, dialect } => {
                Response::Export(Bytes(frame(run).await?.export(what, table, &dialect).await?))
            }
            Request::Trial { options, changes } => Response::Trial(clusters.trial(&options, &changes).await?),
            Request::Sweep { options, changes, criterion } => {
                Response::Sweep(clusters.sweep(&options, &changes, criterion).await?)
            }
            Request::Evaluate { options } => Response::Evaluate(open.classifiers()?.evaluate(&options).await?),
            Request::Read { options, query } => Response::Read(open.classifiers()?.read(&options, &query).await?),
            Request::Explain { options, query } => {
                Response::Explain(open.classifiers()?.explain(&options, &query, clusters).await?)
            }
            Request::Confused { options, cell } => {
                Response::Confused(open.classifiers()?.confused(&options, cell).await?)
            }
            Request::Candidates { options } => Response::Candidates(open.classifiers()?.candidates(&options).await?),
            Request::Study { options, index } => Response::Study(open.classifiers()?.study(&options, index).await?),
            Request::ReaderMap { options, is_drawing } => {
                Response::ReaderMap(open.classifiers()?.map(&options, is_drawing, clusters).await?)
            }
            Request::LearningCurves { options } => {
                Response::LearningCurves(open.classifiers()?.learning_curves(&options).await?)
            }
            Request::ExportReadings { options, dialect } => Response::ExportReadings(Bytes(
                open.classifiers()?.export(&options, &open.data, table, &dialect).await?,
            )),
        })
    }
}
