use super::Lloyd;
use crate::distance::Points;
use crate::random::Random;
use std::rc::Rc;

/// A cluster split in two by k-means, larger half first.
#[derive(Clone)]
pub struct Bisection {
    /// The halves' centres.
    pub centres: Points,
    /// Where those started.
    pub first_centres: Points,
    /// Their rows.
    pub members: [Vec<usize>; 2],
    /// Their sums of costs.
    pub errors: [f64; 2],
}

impl Bisection {
    /// The best of some `starts` on `rows`; none if they are all alike.
    pub async fn of(points: &Points, rows: &[usize], starts: usize, random: &mut Random) -> Option<Self> {
        if rows.len() < 2 {
            return None;
        }
        let lloyd = Lloyd::best_of(&Rc::new(points.select(rows.iter().copied())), 2, starts, random).await;
        Self::made_by(&lloyd, rows).await
    }

    /// The same from one start, settled [roughly](Lloyd::roughly).
    pub async fn rough(points: &Points, rows: &[usize], random: &mut Random) -> Option<Self> {
        if rows.len() < 2 {
            return None;
        }
        let part = Rc::new(points.select(rows.iter().copied()));
        let centres = part.select(super::plus_plus(&part, 2, random).await);
        Self::made_by(&Lloyd::roughly(part, centres).await, rows).await
    }

    async fn made_by(lloyd: &Lloyd, rows: &[usize]) -> Option<Self> {
        let &[first @ (1..), second @ (1..)] = lloyd.sizes() else { return None };
        let order = if first < second { [1, 0] } else { [0, 1] };
        let (members, errors) = (lloyd.members(), lloyd.cluster_costs().await);
        Some(Self {
            centres: lloyd.centres().select(order),
            first_centres: lloyd.first_centres().select(order),
            members: order.map(|half| members[half].iter().map(|&index| rows[index]).collect()),
            errors: order.map(|half| errors[half]),
        })
    }

    /// The sum of costs of both halves.
    pub fn error(&self) -> f64 {
        self.errors[0] + self.errors[1]
    }

    /// The sum of costs of all `points` as one cluster.
    pub async fn error_of_whole(points: Rc<Points>) -> f64 {
        Lloyd::new(points.clone(), points.select([0])).settled().await.cluster_costs().await[0]
    }
}
