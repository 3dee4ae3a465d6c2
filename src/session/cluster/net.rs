//! A network laid out by its own edges, with what its shape tells.

use super::Frame;
use super::layout::flat;
use crate::cluster::{Line, LineKind, NO_CLUSTER, Scene};
use crate::error::Result;
use crate::exhibit::{Bar, Chart, Exhibit, Series, Tile, shades};
use crate::figure::{Layout, Mark, Picture};
use crate::graph::Graph;
use crate::map::{Map, Pca, stress};
use crate::order::Order;
use crate::session::Figure;
use crate::words::{counted, grouped, shortened, up_to};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A shorter cycle is a mesh of the net, and no hole in the data.
const SHORTEST_LOOP: usize = 8;
const MOST_FOR_LOOPS: usize = 400;
/// How many edges' lengths the pieces are held apart.
const GAP: f32 = 2.5;
const MOST_IN_PROFILE: usize = 13;
const MOST_ON_PATH: usize = 30;
const MOST_BORDERS: usize = 10;

/// How a network is to be shown.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct NetRequest {
    /// The picture's width over its height.
    pub aspect: f32,
    /// The nodes that the user has picked: the two ends of a path, or the first.
    pub picked: Vec<usize>,
}

/// A network by itself.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct NetView {
    /// What to paint.
    pub figure: Figure,
    /// What it is.
    pub caption: String,
    /// What it tells.
    pub exhibits: Vec<Exhibit>,
}

/// The same, before it is packed.
pub struct Net {
    pub layout: Layout,
    pub picture: Picture,
    pub caption: String,
    pub exhibits: Vec<Exhibit>,
}

impl Frame {
    /// The method's network, if it has one.
    pub async fn net(&self, request: &NetRequest) -> Result<Option<NetView>> {
        let view = |Net { layout, picture, caption, exhibits }| NetView {
            figure: (layout, picture).into(),
            caption,
            exhibits,
        };
        Ok(self.net_figure(request).await?.map(view))
    }

    pub(super) async fn net_figure(&self, request: &NetRequest) -> Result<Option<Net>> {
        if self.scene.owners.is_none() {
            return Ok(None);
        }
        let (mut marks, rows) = self.marks().await;
        let of_profiles = self.add_profiles(&mut marks, &rows);
        let has_faces = marks[0].shades.is_some() || !marks[0].profile.is_empty();
        let mut net = match self.scene.lattice {
            Some(side) => self.lattice(side, marks, &rows),
            None => self.gas(marks, has_faces, request.aspect.clamp(0.4, 3.0)).await?,
        };
        net.caption += &of_profiles;
        let graph = Graph::new(rows.len(), self.scene.edges.iter().map(|edge| edge.ends));
        let (picked, mut exhibits) =
            (Vec::from_iter(request.picked.iter().copied().filter(|&node| node < rows.len())), Vec::new());
        let position = |&node: &usize| net.picture.marks[node].position;
        net.picture.tags.extend(picked.iter().map(|node| (position(node), String::new())));
        let cut = self.scene.edges.iter().find(|edge| edge.weak && self.scene.lattice.is_none()).map(|edge| edge.ends);
        let ends = match picked[..] {
            [from, to] => Some([from, to]),
            [] if has_faces && self.scene.lattice.is_none() => Some(far_apart(&graph)),
            [] => cut,
            _ => None,
        };
        match ends.map(|[from, to]| graph.ways_from(to).path(from)) {
            Some(Some(path)) => {
                net.picture.lines.push(Line::new(LineKind::Band(NO_CLUSTER), path.iter().map(position)));
                exhibits.extend(self.along(&path, &rows, &net.picture.marks));
                let is_cut =
                    |ends: &&[usize]| self.scene.prototypes[ends[0]].cluster != self.scene.prototypes[ends[1]].cluster;
                let edge = path.windows(2).find(is_cut).or((path.len() == 2).then_some(&path));
                exhibits.extend(edge.map(|ends| self.density(&graph, [ends[0], ends[1]], is_cut(&ends))));
            }
            Some(None) => exhibits.push(Exhibit::text("No path joins these two nodes: they lie in different pieces.")),
            None => {}
        }
        net.exhibits.extend(exhibits.into_iter().chain(self.borders(&net.picture.marks)));
        Ok(Some(net))
    }

    async fn gas(&self, mut marks: Vec<Mark>, has_faces: bool, aspect: f32) -> Result<Net> {
        let (edges, size, nodes) = (&self.scene.edges, [aspect, 1.0], marks.len());
        // The points' own axes are only where the layout starts, so that it does not turn over from step to step.
        let axes = self.run.axes.get((), async { Ok(Pca::fit(&self.run.space.points).await) }).await?;
        let mut positions =
            Vec::from_iter(self.scene.prototypes.iter().map(|node| axes.position(&node.at)).map(|[x, y, _]| [x, y]));
        stress::fit(&mut positions, [(nodes as f32).sqrt(); 2]);
        stress::relax(&mut positions, &self.path_lengths().await).await;
        stress::fit(&mut positions, size);
        let tile = has_faces.then(|| (0.21 * aspect / nodes as f32).sqrt().min(0.12));
        if let Some(side) = tile {
            stress::part(&mut positions, 1.6 * side, size).await;
        }
        marks.iter_mut().zip(&positions).for_each(|(mark, at)| mark.position = flat(at));
        let uncut = Graph::new(nodes, edges.iter().filter(|edge| !edge.weak).map(|edge| edge.ends));
        let mut loops = if nodes <= MOST_FOR_LOOPS { Some(uncut.cycles().await) } else { None };
        loops.iter_mut().for_each(|cycles| cycles.retain(|cycle| cycle.len() >= SHORTEST_LOOP));
        let band = |cycle: &Vec<usize>| {
            Line::new(
                LineKind::Band(marks[cycle[0]].cluster),
                cycle.iter().chain(&cycle[..1]).map(|&node| marks[node].position),
            )
        };
        let lines = loops.iter().flatten().map(band).collect();
        let margin = tile.unwrap_or(0.0) / 2.0;
        Ok(Net {
            layout: Layout {
                extent: [[-margin, -margin, 0.0], [aspect + margin, 1.0 + margin, 0.0]],
                same_scale: true,
                ..Layout::default()
            },
            exhibits: vec![Exhibit::text(shape(&uncut, &self.scene, loops.map(|loops| loops.len())))],
            picture: Picture { marks, edges: edges.clone(), lines, tile, ..Picture::default() },
            caption:
                "The nodes, laid out by their edges alone. Click two nodes for the path between them, or click an edge."
                    .into(),
        })
    }

    /// The number of edges between every two nodes. Separate pieces are tied at their nearest nodes.
    async fn path_lengths(&self) -> Vec<Vec<f32>> {
        let (nodes, count) = (self.scene.prototype_points(&self.space.points), self.scene.prototypes.len());
        let graph = Graph::new(count, self.scene.edges.iter().map(|edge| edge.ends));
        let hops = |node: usize| {
            graph.ways_from(node).hops.into_iter().map(|hops| hops.map_or(f32::INFINITY, |hops| hops as f32))
        };
        let mut lengths = Vec::from_iter((0..count).map(|node| Vec::from_iter(hops(node))));
        let mut pairs = Vec::from_iter(
            (0..count).flat_map(|a| (0..a).map(move |b| [a, b])).filter(|&[a, b]| lengths[a][b].is_infinite()),
        );
        pairs.sort_by_cached_key(|&[a, b]| nodes.cost(a, b).to_bits());
        for [a, b] in pairs {
            if lengths[a][b].is_infinite() {
                let [one, other] = [a, b].map(|end| {
                    Vec::from_iter(lengths[end].iter().copied().enumerate().filter(|(_, far)| far.is_finite()))
                });
                for (&(from, there), &(to, beyond)) in
                    one.iter().flat_map(|from| other.iter().map(move |to| (from, to)))
                {
                    (lengths[from][to], lengths[to][from]) = (there + GAP + beyond, there + GAP + beyond);
                }
                crate::pace::spend(8 * (one.len() * other.len() + count)).await;
            }
        }
        lengths
    }

    /// Gives each mark a bar for each feature, unless it has a picture. Returns the words that tell of them.
    fn add_profiles(&self, marks: &mut [Mark], rows: &[Vec<f64>]) -> String {
        let (scaler, data) = (&self.space.scaler, &self.space.data);
        if scaler.columns.len() < 3 || self.full_ink.is_some() || data.picture_width.is_some() {
            return String::new();
        }
        let columns = &scaler.columns[..scaler.columns.len().min(MOST_IN_PROFILE)];
        for (mark, row) in marks.iter_mut().zip(rows) {
            let z = |&column: &usize| {
                (row[column] - scaler.means[column]) / scaler.deviations[column].max(f64::MIN_POSITIVE)
            };
            mark.profile = columns.iter().map(z).map(|z| (z / 2.5).clamp(-1.0, 1.0) as f32).collect();
        }
        let names = up_to(MOST_IN_PROFILE, columns.iter().map(|&column| &*data.features[column]));
        format!(" A node's bars are above or below the mean of {names}.")
    }

    /// The shapes of the nodes on a `path` and halfway between them, or else their features.
    fn along(&self, path: &[usize], rows: &[Vec<f64>], marks: &[Mark]) -> Option<Exhibit> {
        let path = &path[..path.len().min(MOST_ON_PATH)];
        let Some(full_ink) = self.full_ink else {
            let (scaler, features) = (&self.space.scaler, &self.space.data.features);
            let curve = |(index, &column): (usize, &usize)| {
                let z = |&node: &usize| {
                    (rows[node][column] - scaler.means[column]) / scaler.deviations[column].max(f64::MIN_POSITIVE)
                };
                (index < 6).then(|| {
                    Series::new(&features[column], path.iter().map(z).zip(1..).map(|(z, at)| [f64::from(at), z]))
                })
            };
            let curves = scaler.columns.iter().enumerate().filter_map(curve);
            return (path.len() > 2).then(|| {
                Exhibit::Chart(Chart::new(
                    if scaler.columns.len() > 6 {
                        "The first 6 features, as z-scores"
                    } else {
                        "The features, as z-scores"
                    },
                    "Node along the thick path",
                    curves,
                ))
            });
        };
        let tile = |half: usize| {
            let [from, to] = [half / 2, half.div_ceil(2)].map(|index| path[index]);
            let class = marks[from].class.filter(|_| from == to).zip(self.space.data.classes.as_ref());
            Tile {
                shades: Some(shades(rows[from].iter().zip(&rows[to]).map(|(a, b)| a.midpoint(*b)), full_ink)),
                label: class.map_or(String::new(), |(class, classes)| shortened(&classes.names[class as usize], 5)),
                strong: from == to,
                ..Tile::default()
            }
        };
        Some(Exhibit::tiles(
            "Along the thick path: its nodes, framed, and the shapes halfway between",
            (0..2 * path.len() - 1).map(tile),
        ))
    }

    /// How the rows of an edge's ends, and of their neighbours, lie along it.
    fn density(&self, graph: &Graph, ends: [usize; 2], is_cut: bool) -> Exhibit {
        const WIDTH: f64 = 0.15;
        let near = Vec::from_iter(ends.iter().flat_map(|&end| graph.neighbours(end)));
        let [from, to] = ends.map(|end| &self.scene.prototypes[end].at);
        let dot =
            |point: &[f32]| point.iter().zip(from).zip(to).map(|((x, a), b)| f64::from((x - a) * (b - a))).sum::<f64>();
        let rows = (0..self.scene.labels.len())
            .filter(|&row| self.scene.owner(row).is_some_and(|owner| near.contains(&owner)));
        let places =
            Vec::from_iter(rows.map(|row| dot(self.space.points.values(row)) / dot(to).max(f64::MIN_POSITIVE)));
        let kernel = |at: f64, place: f64| {
            (-0.5 * ((at - place) / WIDTH).powi(2)).exp() / (WIDTH * std::f64::consts::TAU.sqrt())
        };
        let curve = (-10..=30)
            .map(|step| f64::from(step) / 20.0)
            .map(|at| [at, places.iter().map(|&place| kernel(at, place)).sum()]);
        let title = format!("Density along the {}edge", if is_cut { "cut " } else { "" });
        let floor = Series { guide: true, ..Series::new("", [[0.0, 0.0], [1.0, 0.0]]) };
        Exhibit::Chart(Chart::new(
            &title,
            &format!("Nodes at 0 and 1; {} near", counted(places.len(), "row")),
            [Series::new("", curve), floor],
        ))
    }

    /// The pairs of classes that most edges join.
    fn borders(&self, marks: &[Mark]) -> Option<Exhibit> {
        let (names, mut counts) = (&self.space.data.classes.as_ref()?.names, BTreeMap::<_, usize>::new());
        for (a, b) in
            self.scene.edges.iter().filter_map(|edge| marks[edge.ends[0]].class.zip(marks[edge.ends[1]].class))
        {
            *counts.entry([a.min(b), a.max(b)]).or_default() += usize::from(a != b);
        }
        let mut borders = Vec::from_iter(counts.into_iter().filter(|(_, edges)| *edges > 0));
        borders.order_by_key(|(_, edges)| std::cmp::Reverse(*edges));
        let bar = |&(pair, edges): &([u32; 2], usize)| Bar {
            label: pair.map(|class| shortened(&names[class as usize], 14)).join(" – "),
            value: edges as f64,
            text: grouped(edges),
            strong: false,
        };
        (!borders.is_empty())
            .then(|| Exhibit::bars("Which classes border which, in edges", borders.iter().take(MOST_BORDERS).map(bar)))
    }
}

/// Two nodes about as far apart as any: the farthest from some node, and the farthest from that.
fn far_apart(graph: &Graph) -> [usize; 2] {
    let farthest = |node: usize| {
        graph.ways_from(node).hops.iter().enumerate().max_by_key(|(_, hops)| **hops).map_or(0, |(node, _)| node)
    };
    [farthest(0), farthest(farthest(0))]
}

fn shape(uncut: &Graph, scene: &Scene, loops: Option<usize>) -> String {
    let pieces = uncut.pieces().into_iter().max().map_or(0, |last| last as usize + 1);
    let clusters = std::collections::BTreeSet::from_iter(scene.prototypes.iter().map(|node| node.cluster)).len();
    let why = if pieces > clusters {
        " Clusters are parted only where enough rows show a valley, so one may have several pieces."
    } else {
        ""
    };
    let pieces = counted(pieces, "piece");
    let loops = match loops {
        Some(0) => format!(" and no loop of {SHORTEST_LOOP} edges or more"),
        Some(loops) => format!(" and {} of {SHORTEST_LOOP} edges or more, shaded in colour", counted(loops, "loop")),
        None => String::new(),
    };
    match scene.edges.iter().filter(|edge| edge.weak).count() {
        0 => format!("The net has {pieces}{loops}.{why}"),
        cut => format!("Without its {}, the net has {pieces}{loops}.{why}", counted(cut, "cut edge")),
    }
}
