//! Disjoint sets.

/// Items that can be joined into groups.
#[derive(Debug, Clone)]
pub struct Groups(Vec<u32>);

impl Groups {
    /// `count` items, each alone.
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// The lowest item of the group that holds `item`.
    pub fn leader(&mut self, mut item: usize) -> usize {
        while self.0[item] as usize != item {
            self.0[item] = self.0[self.0[item] as usize];
            item = self.0[item] as usize;
        }
        item
    }

    /// Joins the groups of two items, and returns the new group's leader.
    pub fn join(&mut self, a: usize, b: usize) -> usize {
        let (a, b) = (self.leader(a), self.leader(b));
        self.0[a.max(b)] = a.min(b) as u32;
        a.min(b)
    }

    /// Each item's group, numbered from 0 in the order of their leaders.
    pub fn labels(mut self) -> Vec<i32> {
        let (mut labels, mut count) = (Vec::with_capacity(self.0.len()), 0);
        for item in 0..self.0.len() {
            let leader = self.leader(item);
            labels.push(if leader == item { count } else { labels[leader] });
            count += i32::from(leader == item);
        }
        labels
    }
}
