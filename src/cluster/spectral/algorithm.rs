use crate::cluster::kmeans::Lloyd;
use crate::cluster::{Algorithm, cluster_sizes};
use crate::distance::{Distance, Neighbours, Points, Sparse, Targets, normalise, sparse_eigenvectors};
use crate::order::Order;
use crate::pace::report_opening;
use crate::random::Random;
use crate::union_find::UnionFind;
use async_trait::async_trait;
use ndarray::Array2;
use std::rc::Rc;

/// Eigenvalues beyond the k that are used, to show the gap after them.
const MORE_SHOWN: usize = 2;
/// So many eigenvectors have a step of their own.
const MOST_STEPPED: usize = 3;
const STARTS: usize = 10;

pub struct Graph {
    pub neighbours: usize,
    /// W: 1 between rows that both count the other as a neighbour, and ½ if one does.
    pub weights: Vec<Vec<(u32, f64)>>,
    /// D: the sum of each row's weights.
    pub degrees: Vec<f64>,
    /// Each row's connected piece, the largest first.
    pub pieces: Vec<usize>,
    pub piece_count: usize,
}

pub struct Embedding {
    /// The least eigenvalues of the Laplacian L = I − D^−½ W D^−½.
    pub values: Vec<f64>,
    /// The first k of their vectors, as columns.
    pub vectors: Array2<f64>,
    /// The rows of those, at length 1.
    pub points: Rc<Points>,
}

#[derive(Clone)]
pub struct Spectral {
    pub points: Rc<Points>,
    pub k: usize,
    pub graph: Rc<Graph>,
    pub embedding: Option<Rc<Embedding>>,
    /// How many eigenvectors have been shown.
    pub shown: usize,
    pub clusters: Option<Lloyd>,
    random: Random,
}

impl Spectral {
    /// 1. Join each row to its nearest neighbours.
    pub async fn new(points: Rc<Points>, k: usize, neighbours: usize, random: Random) -> Self {
        let (search, rows) = (Neighbours::of(&points).await, points.len());
        let (mut weights, mut pieces) = (vec![Vec::<(u32, f64)>::new(); rows], UnionFind::new(rows));
        for (done, row) in search.rows().into_iter().map(|row| row as usize).enumerate() {
            report_opening("Finding the neighbours", done, rows);
            let nearest = search.nearest(row, neighbours + 1).await.into_iter().map(|(other, _)| other);
            for other in nearest.filter(|&other| other != row).take(neighbours) {
                pieces.union(row, other);
                for [from, to] in [[row, other], [other, row]] {
                    match weights[from].iter_mut().find(|(own, _)| *own == to as u32) {
                        Some((_, weight)) => *weight = 1.0,
                        None => weights[from].push((to as u32, 0.5)),
                    }
                }
            }
        }
        let pieces = pieces.labels();
        let mut by_size = Vec::from_iter(cluster_sizes(&pieces).into_iter().enumerate());
        by_size.order_by(|a, b| b.1.cmp(&a.1));
        let mut ranks = vec![0; by_size.len()];
        by_size.iter().enumerate().for_each(|(rank, &(piece, _))| ranks[piece] = rank);
        let degrees = weights.iter().map(|own| own.iter().map(|(_, weight)| weight).sum::<f64>().max(0.5)).collect();
        let pieces = pieces.iter().map(|&piece| ranks[piece as usize]).collect();
        let graph = Rc::new(Graph { neighbours, weights, degrees, pieces, piece_count: ranks.len() });
        Self { points: points.clone(), k, graph, embedding: None, shown: 0, clusters: None, random }
    }

    /// 2. Find the k eigenvectors of L with the least eigenvalues, and scale their rows to length 1.
    async fn embed(&self) -> Embedding {
        let (Graph { weights, degrees, piece_count, .. }, rows) = (&*self.graph, self.points.len());
        // A piece has the eigenvalue 0, and the vector that is √D on its rows.
        let (pieces, mut known) = (self.k_pieces().await, Array2::zeros((rows, self.k.min(*piece_count))));
        pieces.iter().enumerate().for_each(|(row, &piece)| known[[row, piece]] = degrees[row].sqrt());
        known.columns_mut().into_iter().for_each(|mut vector| vector /= f64::sqrt(vector.dot(&vector)));
        let entry = |row: usize, &(other, weight): &(u32, f64)| {
            (other, weight / (degrees[row] * degrees[other as usize]).sqrt())
        };
        let matrix = Sparse((0..rows).map(|row| weights[row].iter().map(|edge| entry(row, edge)).collect()).collect());
        let wanted = if *piece_count > self.k { 0 } else { self.k + MORE_SHOWN - piece_count };
        let (found, more) = sparse_eigenvectors(&matrix, &known, wanted).await;
        let zeros = vec![0.0; (self.k + MORE_SHOWN).min(*piece_count)];
        let values = zeros.into_iter().chain(found.iter().map(|value| (1.0 - value).max(0.0))).collect();
        let entry = |(row, axis): (usize, usize)| match axis.checked_sub(known.ncols()) {
            Some(later) => more[[row, later]],
            None => known[[row, axis]],
        };
        let vectors = Array2::from_shape_fn((rows, self.k.min(rows)), entry);
        let mut points = Points::zeros(rows, vectors.ncols(), Distance::Euclidean);
        for (row, own) in vectors.rows().into_iter().enumerate() {
            points.values_mut(row).iter_mut().zip(own).for_each(|(out, &value)| *out = value as f32);
            normalise(points.values_mut(row));
        }
        Embedding { values, vectors, points: Rc::new(points) }
    }

    /// Each row's piece. Beyond k, any way of grouping them cuts no edge, so a small one joins the nearest large one.
    async fn k_pieces(&self) -> Vec<usize> {
        let Graph { pieces, piece_count, .. } = &*self.graph;
        let large = Vec::from_iter((0..pieces.len()).filter(|&row| pieces[row] < self.k));
        let (targets, mut scratch) = (Targets::new(&self.points, large.clone()), Vec::new());
        let mut nearest = Vec::from_iter((0..*piece_count).map(|piece| (f32::INFINITY, piece.min(self.k - 1))));
        for row in (0..pieces.len()).filter(|&row| pieces[row] >= self.k) {
            for (&distance, &other) in targets.distances(&self.points, row, &mut scratch).await.iter().zip(&large) {
                if distance < nearest[pieces[row]].0 {
                    nearest[pieces[row]] = (distance, pieces[other]);
                }
            }
        }
        pieces.iter().map(|&piece| nearest[piece].1).collect()
    }

    /// The eigenvectors that get a step. A connected graph's first says nothing.
    pub fn stepped(&self) -> std::ops::Range<usize> {
        let (first, count) = (usize::from(self.graph.piece_count == 1), self.k.min(self.points.len()));
        first.min(count - 1)..count.min(first + MOST_STEPPED)
    }

    /// For each cluster A, the weight of the edges that leave it and that of all its edges. Ncut = Σ cut(A) / vol(A).
    pub fn cuts(&self) -> Option<Vec<[f64; 2]>> {
        let lloyd = self.clusters.as_ref()?;
        let (labels, mut cuts) = (lloyd.labels(), vec![[0.0; 2]; lloyd.sizes().len()]);
        for (edges, &label) in self.graph.weights.iter().zip(labels) {
            let [cut, volume] = &mut cuts[label as usize];
            for &(other, weight) in edges {
                (*cut, *volume) = (*cut + if labels[other as usize] == label { 0.0 } else { weight }, *volume + weight);
            }
        }
        cuts.retain(|[_, volume]| *volume > 0.0);
        Some(cuts)
    }
}

#[async_trait(?Send)]
impl Algorithm for Spectral {
    fn is_done(&self) -> bool {
        self.clusters.is_some()
    }

    fn k(&self) -> Option<usize> {
        Some(self.k)
    }

    async fn step(&mut self) {
        match &self.embedding {
            None => (self.embedding, self.shown) = (Some(Rc::new(self.embed().await)), 1),
            Some(_) if self.shown < self.stepped().len() => self.shown += 1,
            // 3. Run k-means on the embedding.
            Some(embedding) => {
                self.clusters = Some(Lloyd::best_of(&embedding.points, self.k, STARTS, &mut self.random).await)
            }
        }
    }

    async fn error(&self) -> Option<f64> {
        Some(self.cuts()?.iter().fold(0.0, |sum, [cut, volume]| sum + cut / volume))
    }

    fn footprint(&self) -> usize {
        size_of::<Self>() + self.clusters.as_ref().map_or(0, Lloyd::footprint)
    }
}
