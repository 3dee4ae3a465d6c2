//! All that the page can ask, and what it gets back. A response has the `kind` of its request.
#![expect(missing_docs, reason = "the session's methods describe each request, and its response mirrors it")]

use super::DataInfo;
use super::classifier::{Answer, Evaluation, Explanation, Query, ReaderMap};
use super::cluster::{
    Account, Action, Change, ClusterName, Criterion, Diagnosis, Export, Findings, Gesture, Inspection, Measure,
    NetRequest, NetView, Profile, Reduction, Report, RowInfo, RowPage, RowQuery, RunRequest, Target, TreeRequest,
    TreeView, Trial,
};
use crate::classify::compression::texts::Text;
use crate::cluster::Subject;
use crate::exhibit::{Chart, Exhibit, Tile};
use crate::figure::{Layout, Picture, Selection};
use crate::formula::Formula;
use crate::settings::Options;
use crate::table::{ColumnPreview, Dialect, Preview};
use serde::{Deserialize, Serialize, Serializer};

#[derive(Clone, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    Info,
    Preview,
    Columns,
    /// The layout is left out if the caller holds it already.
    Frame {
        run: RunRequest,
        #[serde(default)]
        held_layout: Option<String>,
    },
    FormMap {
        run: RunRequest,
    },
    Thumbnail {
        run: RunRequest,
    },
    Sketch {
        run: RunRequest,
    },
    Tree {
        run: RunRequest,
        tree: TreeRequest,
    },
    Branch {
        run: RunRequest,
        range: [usize; 2],
    },
    RowPage {
        run: RunRequest,
        query: RowQuery,
        places: [usize; 2],
    },
    RowsAt {
        run: RunRequest,
        query: RowQuery,
        places: [usize; 2],
    },
    LeaveOut {
        run: RunRequest,
        selection: Selection,
    },
    Name {
        run: RunRequest,
        label: i32,
    },
    Profile {
        run: RunRequest,
    },
    Diagnosis {
        run: RunRequest,
    },
    Scree {
        run: RunRequest,
    },
    Account {
        run: RunRequest,
    },
    Svg {
        run: RunRequest,
        figure: String,
        by_class: bool,
    },
    Row {
        run: RunRequest,
        row: usize,
    },
    Arithmetic {
        run: RunRequest,
        subject: Subject,
    },
    Net {
        run: RunRequest,
        net: NetRequest,
    },
    Landing {
        run: RunRequest,
        counts: Vec<u8>,
    },
    Gesture {
        run: RunRequest,
        gesture: Gesture,
    },
    Inspect {
        run: RunRequest,
        selection: Selection,
    },
    Quality {
        run: RunRequest,
    },
    Measure {
        run: RunRequest,
        measure: Measure,
    },
    Target {
        run: RunRequest,
        centre: usize,
        guess: [f64; 2],
    },
    Labels {
        run: RunRequest,
    },
    Reduction {
        run: RunRequest,
    },
    Export {
        run: RunRequest,
        what: Export,
        dialect: Dialect,
    },
    Trial {
        options: Options,
        changes: Vec<Change>,
    },
    Sweep {
        options: Options,
        changes: Vec<Change>,
        criterion: Criterion,
    },
    Evaluate {
        options: Options,
    },
    Read {
        options: Options,
        query: Query,
    },
    Explain {
        options: Options,
        query: Query,
    },
    Confused {
        options: Options,
        cell: [i32; 2],
    },
    Candidates {
        options: Options,
    },
    Study {
        options: Options,
        index: usize,
    },
    ReaderMap {
        options: Options,
        is_drawing: bool,
    },
    LearningCurves {
        options: Options,
    },
    ExportReadings {
        options: Options,
        dialect: Dialect,
    },
    Texts {
        texts: Vec<Text>,
        deflate: bool,
    },
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", content = "value", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Response {
    Info(DataInfo),
    Preview(Preview),
    Frame {
        report: Box<Report>,
        picture: Bytes,
        layout_id: String,
        layout: Option<Bytes>,
    },
    FormMap(Bytes),
    Thumbnail(Vec<[i32; 3]>),
    /// The dots by cluster, the number of clusters, and the ARI.
    Sketch((Vec<[i32; 3]>, usize, Option<f64>)),
    Columns(Vec<ColumnPreview>),
    Tree(TreeView),
    Branch(Vec<u32>),
    RowPage(RowPage),
    RowsAt(Vec<u32>),
    LeaveOut((Vec<usize>, Vec<Change>)),
    Name(ClusterName),
    Profile(Profile),
    Diagnosis(Diagnosis),
    Scree(Option<Chart>),
    Account(Account),
    Svg(String),
    Row(Option<RowInfo>),
    Arithmetic(Vec<Formula>),
    Net(Option<NetView>),
    Landing(Option<([f32; 3], Vec<f64>)>),
    Gesture(Action),
    Inspect(Inspection),
    Quality(Vec<Exhibit>),
    Measure(f64),
    Target(Target),
    /// As little-endian `i32`.
    Labels(Bytes),
    /// With the picture before and after, as RGBA.
    Reduction(Option<(Reduction, [Bytes; 2])>),
    Export(Bytes),
    Trial(Trial),
    Sweep(Findings),
    Evaluate(Evaluation),
    Read(Answer),
    Explain(Explanation),
    Confused((String, Vec<(usize, Tile)>)),
    Candidates(Vec<(usize, Tile)>),
    Study(Vec<Exhibit>),
    ReaderMap(ReaderMap),
    LearningCurves(Vec<Exhibit>),
    ExportReadings(Bytes),
    Texts {
        exhibits: Vec<Exhibit>,
        tree: Figure,
    },
}

/// A [`Layout`] and a [`Picture`], packed.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Figure {
    pub layout: Bytes,
    pub picture: Bytes,
}

impl From<(Layout, Picture)> for Figure {
    fn from((layout, picture): (Layout, Picture)) -> Self {
        Self { layout: Bytes::packed(&layout), picture: Bytes::packed(&picture) }
    }
}

/// Crosses to JavaScript in one piece, and not number by number.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Bytes(#[cfg_attr(target_arch = "wasm32", tsify(type = "Uint8Array<ArrayBuffer>"))] pub Vec<u8>);

impl Bytes {
    /// For the page's own instance of this same build to paint.
    pub fn packed(value: &impl Serialize) -> Self {
        Self(postcard::to_vec(value).expect("pictures can be written"))
    }
}

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}
