//! Disjoint sets, with path halving.

/// The root of each set is its lowest item.
#[derive(Debug, Clone)]
pub struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    /// `count` items, each alone.
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    /// The root of the set that holds `item`.
    pub fn find(&mut self, mut item: usize) -> usize {
        while self.parents[item] as usize != item {
            self.parents[item] = self.parents[self.parents[item] as usize];
            item = self.parents[item] as usize;
        }
        item
    }

    /// Merges the sets of two items, and returns the new root.
    pub fn union(&mut self, a: usize, b: usize) -> usize {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b)] = a.min(b) as u32;
        a.min(b)
    }

    /// Each item's set, numbered from 0 in the order of their roots.
    pub fn labels(mut self) -> Vec<i32> {
        let (mut labels, mut count) = (Vec::with_capacity(self.parents.len()), 0);
        for item in 0..self.parents.len() {
            let root = self.find(item);
            labels.push(if root == item { count } else { labels[root] });
            count += i32::from(root == item);
        }
        labels
    }
}
