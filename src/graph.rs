//! The shape of a small undirected graph: its paths, pieces and loops.

use crate::pace::spend;
use crate::union_find::UnionFind;
use std::collections::VecDeque;

/// Nodes numbered from 0, and edges between them.
pub struct Graph {
    edges: Vec<[usize; 2]>,
    /// For each node, its neighbours and the edges to them.
    links: Vec<Vec<(usize, usize)>>,
}

/// The ways with the fewest edges from one node to all others.
pub struct Ways {
    /// None where there is no way.
    pub hops: Vec<Option<usize>>,
    /// The node before each, and the edge from it.
    previous: Vec<Option<(usize, usize)>>,
}

impl Ways {
    fn back_from(&self, node: usize) -> impl Iterator<Item = (usize, usize)> {
        std::iter::successors(self.previous[node], |&(node, _)| self.previous[node])
    }

    /// The nodes from `node` back to the start, if there is a way.
    pub fn path(&self, node: usize) -> Option<Vec<usize>> {
        self.hops[node].map(|_| [node].into_iter().chain(self.back_from(node).map(|(node, _)| node)).collect())
    }
}

impl Graph {
    /// A graph of so many `nodes`.
    pub fn new(nodes: usize, edges: impl IntoIterator<Item = [usize; 2]>) -> Self {
        let (edges, mut links) = (Vec::from_iter(edges), vec![Vec::new(); nodes]);
        for (edge, &[a, b]) in edges.iter().enumerate() {
            links[a].push((b, edge));
            links[b].push((a, edge));
        }
        Self { edges, links }
    }

    /// The nodes that share an edge with `node`.
    pub fn neighbours(&self, node: usize) -> impl ExactSizeIterator<Item = usize> {
        self.links[node].iter().map(|&(other, _)| other)
    }

    /// By breadth-first search.
    pub fn ways_from(&self, start: usize) -> Ways {
        let (mut hops, mut previous) = (vec![None; self.links.len()], vec![None; self.links.len()]);
        let mut open = VecDeque::from([(start, 0)]);
        hops[start] = Some(0);
        while let Some((node, far)) = open.pop_front() {
            for &(other, edge) in &self.links[node] {
                if hops[other].is_none() {
                    (hops[other], previous[other]) = (Some(far + 1), Some((node, edge)));
                    open.push_back((other, far + 1));
                }
            }
        }
        Ways { hops, previous }
    }

    /// Each node's connected piece, numbered from 0.
    pub fn pieces(&self) -> Vec<i32> {
        let mut groups = UnionFind::new(self.links.len());
        for &[a, b] in &self.edges {
            groups.union(a, b);
        }
        groups.labels()
    }

    /// A minimum cycle basis (Horton 1987), shortest first, as lists of nodes. There are E − V + pieces of them, and a
    /// long one goes round a hole that no shorter ones fill.
    pub async fn cycles(&self) -> Vec<Vec<usize>> {
        let ways = Vec::from_iter((0..self.links.len()).map(|node| self.ways_from(node)));
        let mut candidates = Vec::new();
        for (root, ways) in ways.iter().enumerate() {
            let length = |(edge, &[a, b]): (usize, &[usize; 2])| Some((ways.hops[a]? + ways.hops[b]? + 1, root, edge));
            candidates.extend(self.edges.iter().enumerate().filter_map(length));
            spend(40 * self.edges.len()).await;
        }
        candidates.sort_unstable();
        // Each edge has a vector over GF(2), and a cycle is new just if those of its edges do not cancel.
        let words = self.edges.len().div_ceil(64);
        let mut vectors = vec![vec![0u64; words]; self.edges.len()];
        vectors.iter_mut().enumerate().for_each(|(edge, vector)| vector[edge / 64] = 1 << (edge % 64));
        let add = |sum: &mut [u64], other: &[u64]| sum.iter_mut().zip(other).for_each(|(sum, other)| *sum ^= other);
        let mut cycles = Vec::new();
        for (length, root, edge) in candidates {
            let (ways, ends, mut sum) = (&ways[root], self.edges[edge], vectors[edge].clone());
            ends.iter().flat_map(|&end| ways.back_from(end)).for_each(|(_, edge)| add(&mut sum, &vectors[edge]));
            spend(length * (words + 20)).await;
            let Some(word) = sum.iter().position(|&word| word != 0) else { continue };
            let pivot = 1 << sum[word].trailing_zeros();
            vectors.iter_mut().filter(|vector| vector[word] & pivot != 0).for_each(|vector| add(vector, &sum));
            let [there, back] = ends.map(|end| ways.path(end).unwrap_or_default());
            cycles.push(there.into_iter().chain(back.into_iter().rev().skip(1)).collect());
        }
        cycles
    }
}
