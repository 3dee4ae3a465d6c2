//! A start from which any correct k-means arrives at the same clusters.

use super::Lloyd;
use super::algorithm::KMeans;
use crate::cluster::SklearnEquivalent;
use crate::cluster::sklearn::{none, tied};
use crate::distance::{BlockedRows, Distance, Points, two_least};
use crate::error::Result;
use crate::pace::in_slices;
use std::rc::Rc;

/// Centres, and how many rounds of the run lie before them.
pub struct SharedStart {
    pub centres: Points,
    pub round: usize,
}

impl SharedStart {
    /// The run's own start, from `centres`, unless a row tied between two centres or a cluster ran empty on the way,
    /// which libraries settle differently. Then it is the first round after that.
    pub async fn of(points: &Rc<Points>, centres: Points, most_rounds: usize) -> Result<Self> {
        if points.distance() != Distance::Euclidean {
            return Err(none());
        }
        let (mut lloyd, mut start) = (Lloyd::new(points.clone(), centres), None);
        for round in 0..=most_rounds {
            let changed = lloyd.assign().await;
            if lloyd.sizes().contains(&0) || has_tie(points, lloyd.centres()).await {
                start = None;
            } else if round < most_rounds {
                start.get_or_insert_with(|| Self { centres: lloyd.centres().clone(), round });
            }
            if changed == 0 {
                break;
            }
            lloyd.move_centres().await;
        }
        start.ok_or_else(tied)
    }

    /// A line of Python that says where the start is from.
    pub fn comment(&self) -> String {
        match self.round {
            0 => "# The centres start where they did in Clusterpad.\n".into(),
            round => format!(
                "# The centres start as after Clusterpad's round {round}, since until then rounding decided some ties.\n"
            ),
        }
    }
}

async fn has_tie(points: &Points, centres: &Points) -> bool {
    let (blocked, mut costs, mut has_tie) = (BlockedRows::of(centres), Vec::new(), false);
    in_slices(points.len(), 2 * blocked.work(), |mut rows| {
        has_tie |= rows.any(|row| {
            blocked.costs(points.row(row), &mut costs);
            let [nearest, next] = two_least(&mut costs).map(|(_, cost)| cost.sqrt());
            next - nearest <= points.rounding(row) + 5e-7 * nearest
        })
    })
    .await;
    has_tie
}

pub async fn equivalent(kmeans: &KMeans) -> Result<SklearnEquivalent> {
    let start = SharedStart::of(kmeans.lloyd.points(), kmeans.lloyd.first_centres().clone(), kmeans.max_rounds).await?;
    let (comment, k, rounds) = (start.comment(), start.centres.len(), kmeans.max_rounds - start.round);
    let code = format!(
        "{comment}labels = cluster.KMeans({k}, init=start, n_init=1, tol=0, max_iter={rounds}, random_state=0).fit_predict(X)\n"
    );
    Ok(SklearnEquivalent { code, start: Some(start.centres), renumbers: false })
}
