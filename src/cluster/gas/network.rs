use crate::distance::{BlockedRows, Distance, Padded, Points, normalise};
use crate::pace::in_slices;

/// Nodes, and edges that age.
#[derive(Clone)]
pub struct Network {
    /// Where the nodes are.
    pub nodes: BlockedRows,
    /// For each node, its neighbours.
    links: Vec<Vec<Link>>,
    distance: Distance,
}

/// One end of an edge. The edge's age is the sum of its two ends', so ageing touches only the winner's.
#[derive(Clone, Copy)]
struct Link {
    to: usize,
    age: usize,
    /// The index of the other end among its node's links.
    opposite: usize,
}

impl Network {
    /// Nodes at `positions`, without edges.
    pub fn new(positions: &Points) -> Self {
        Self {
            nodes: BlockedRows::of(positions),
            links: vec![Vec::new(); positions.len()],
            distance: positions.distance(),
        }
    }

    /// The nodes that share an edge with `node`.
    pub fn neighbours(&self, node: usize) -> impl ExactSizeIterator<Item = usize> {
        self.links[node].iter().map(|link| link.to)
    }

    /// Every edge once, lower node first.
    pub fn edges(&self) -> Vec<[usize; 2]> {
        (0..self.nodes.len())
            .flat_map(|from| self.neighbours(from).filter(move |&to| from < to).map(move |to| [from, to]))
            .collect()
    }

    /// The age of the edge between two nodes.
    pub fn age(&self, a: usize, b: usize) -> Option<usize> {
        self.links[a].iter().find(|link| link.to == b).map(|link| link.age + self.links[b][link.opposite].age)
    }

    /// w ← w + `rate` (ξ − w); under cosine distance, along the unit sphere.
    #[inline]
    pub fn pull(&mut self, node: usize, signal: &[f32], rate: f32) {
        self.nodes.pull(node, signal, rate);
        if self.distance == Distance::Cosine {
            let mut position = self.nodes.values(node);
            normalise(&mut position);
            self.nodes.set(node, &position);
        }
    }

    /// Pulls each neighbour of `node`.
    #[inline]
    pub fn pull_neighbours(&mut self, node: usize, signal: &[f32], rate: f32) {
        (0..self.links[node].len()).for_each(|link| self.pull(self.links[node][link].to, signal, rate));
    }

    /// Adds a node halfway between two others, and returns it.
    pub fn add_between(&mut self, a: usize, b: usize) -> usize {
        let node = self.nodes.len();
        self.nodes.push(&self.nodes.values(a));
        self.links.push(Vec::new());
        self.pull(node, &self.nodes.values(b), 0.5);
        node
    }

    /// Makes an edge that is not there yet.
    pub fn connect(&mut self, a: usize, b: usize) {
        let (in_a, in_b) = (self.links[a].len(), self.links[b].len());
        self.links[a].push(Link { to: b, age: 0, opposite: in_b });
        self.links[b].push(Link { to: a, age: 0, opposite: in_a });
    }

    /// Removes the edge between two nodes.
    pub fn disconnect(&mut self, a: usize, b: usize) {
        for (from, to) in [(a, b), (b, a)] {
            let index = self.neighbours(from).position(|other| other == to).expect("the nodes are joined");
            self.links[from].swap_remove(index);
            if let Some(&moved) = self.links[from].get(index) {
                self.links[moved.to][moved.opposite].opposite = index;
            }
        }
    }

    /// Ages the winner's edges, renews or makes its edge to the runner-up, and removes those older
    /// than `max_age`. Returns whether any was removed.
    #[inline]
    pub fn learn_edge(&mut self, winner: usize, runner_up: usize, max_age: usize) -> bool {
        let (mut renewed, mut expired) = (false, Vec::new());
        for index in 0..self.links[winner].len() {
            let Link { to, age, opposite } = self.links[winner][index];
            let older = usize::from(to != runner_up);
            renewed |= to == runner_up;
            self.links[winner][index].age = (age + 1) * older;
            self.links[to][opposite].age *= older;
            if (age + 1) * older + self.links[to][opposite].age > max_age {
                expired.push(to);
            }
        }
        if !renewed {
            self.connect(winner, runner_up);
        }
        expired.iter().for_each(|&to| self.disconnect(winner, to));
        !expired.is_empty()
    }

    /// Removes a node that has no edges, by giving its number to the last node.
    pub fn swap_remove(&mut self, node: usize) {
        self.nodes.swap_remove(node);
        self.links.swap_remove(node);
        for link in self.links.get(node).cloned().unwrap_or_default() {
            self.links[link.to][link.opposite].to = node;
        }
    }

    /// Each row's nearest node.
    pub async fn owners(&self, points: &Points) -> Vec<u32> {
        let (mut owners, mut scratch) = (Vec::with_capacity(points.len()), Vec::new());
        let mut owner = |row: usize| self.nodes.nearest(points.row(row), &mut scratch).0 as u32;
        in_slices(points.len(), self.nodes.work(), |rows| owners.extend(rows.map(&mut owner))).await;
        owners
    }

    /// The mean distance to the nearest node, over a few hundred evenly spaced rows.
    pub async fn error(&self, points: &Points) -> f64 {
        let count = points.len().min(300);
        let (mut total, mut scratch): (f64, Padded) = (0.0, Vec::new());
        let row = |index: usize| points.row((index as u64 * points.len() as u64 / count as u64) as usize);
        let mut distance = |index| f64::from(self.distance.of_cost(self.nodes.nearest(row(index), &mut scratch).1));
        in_slices(count, self.nodes.work(), |indices| total += indices.map(&mut distance).sum::<f64>()).await;
        total / count as f64
    }

    /// Roughly the bytes that a clone takes.
    pub fn footprint(&self) -> usize {
        4 * self.nodes.work() + 200 * self.nodes.len()
    }
}
