//! Lundborg's twelve grades. A class's *share* is the part of that class that lies in the cluster.

use super::Contingency;
use crate::order::Order;

impl Contingency {
    /// Each cluster's grade, in the order of the labels. The rows in no cluster get none.
    pub fn grades(&self) -> impl Iterator<Item = u8> {
        self.clusters.range(0..).map(|(_, cells)| {
            let mut shares: Vec<f64> = cells.iter().map(|&cell| self.share(cell)).collect();
            shares.order_by(|a, b| b.total_cmp(a));
            grade(&shares)
        })
    }

    /// The clusters in which several classes have a share above 10%, with those classes.
    pub fn judged_alike(&self) -> Vec<(i32, Vec<usize>)> {
        let above_a_tenth = |(&label, cells): (&i32, &Vec<(usize, usize)>)| {
            (label, cells.iter().filter(|&&cell| self.share(cell) > 0.1).map(|&(class, _)| class).collect::<Vec<_>>())
        };
        self.clusters.range(0..).map(above_a_tenth).filter(|(_, classes)| classes.len() > 1).collect()
    }

    fn share(&self, (class, rows): (usize, usize)) -> f64 {
        rows as f64 / self.class_sizes[class] as f64
    }
}

/// `shares` are in falling order.
fn grade(shares: &[f64]) -> u8 {
    let (largest, next) = (shares[0], shares.get(1).copied().unwrap_or(0.0));
    let past_majorities = shares.iter().copied().find(|&share| share < 0.5).unwrap_or(0.0);
    let by_rest = |best: u8, rest: f64| if rest < 0.1 { best } else { best - 1 };
    match largest {
        1.0 if next == 0.0 => 12,
        1.0 if next < 0.3 => by_rest(11, next),
        0.7.. if next < 0.3 => by_rest(9, next),
        0.5.. if next < 0.3 => by_rest(7, next),
        0.3.. if next < 0.1 => 5,
        _ if next >= 0.5 && past_majorities < 0.3 => by_rest(4, past_majorities),
        0.1..0.3 => 2,
        _ => 1,
    }
}
