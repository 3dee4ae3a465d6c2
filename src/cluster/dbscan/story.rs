use super::algorithm::{Dbscan, Growth};
use crate::cluster::{Algorithm, NO_CLUSTER, Prototype, Scene, Shape, SklearnEquivalent, Story, sklearn};
use crate::distance::TIE;
use crate::error::Result;
use crate::words::{counted, grouped, rounded};
use async_trait::async_trait;

#[async_trait(?Send)]
impl Story for Dbscan {
    fn next_label(&self) -> &'static str {
        if self.step + 2 == self.growth.steps.len() { "Finish" } else { "Spread" }
    }

    fn sentence(&self) -> String {
        let (Growth { points, cores, .. }, claimed) = (&*self.growth, self.claimed());
        match claimed.last() {
            _ if self.step == 0 => format!(
                "{} of the rows have enough others within {} to be core rows.",
                grouped(*cores),
                rounded(self.growth.eps)
            ),
            Some(&(_, cluster)) if !self.is_done() => {
                format!(
                    "Cluster {} spreads from its core rows, and has {}.",
                    cluster + 1,
                    counted(claimed.len() - claimed.partition_point(|claim| claim.1 < cluster), "row")
                )
            }
            _ => format!(
                "No core row is left. What no cluster reached is noise: {}.",
                counted(points.len() - claimed.len(), "row")
            ),
        }
    }

    async fn scene(&self) -> Scene {
        let Growth { points, eps, claims, .. } = &*self.growth;
        let mut labels = vec![NO_CLUSTER; points.len()];
        self.claimed().iter().for_each(|&(row, cluster)| labels[row as usize] = cluster);
        let reach = |&(row, cluster): &(u32, i32)| Prototype {
            radius: Some(points.distance().length(points.distance().cost_of((eps / points.unit()).min(1e18) as f32))),
            ..Prototype::new(Shape::Ghost, points.values(row as usize).to_vec(), cluster)
        };
        let front = self.claimed().last().or(claims.first()).filter(|_| !self.is_done());
        Scene { labels, prototypes: front.map(reach).into_iter().collect(), ..Scene::default() }
    }

    async fn sklearn_equivalent(&self) -> Result<SklearnEquivalent> {
        let Growth { points, eps, min_rows, has_ties, .. } = &*self.growth;
        let margin =
            format!("eps *= 1 + {TIE:e}  # Some rows are exactly that far apart, and rounding must not part them.\n");
        let (margin, metric) = (if *has_ties { &margin } else { "" }, sklearn::metric(points)?);
        // The tree measures differences, where brute force would lose digits to a² + b² − 2ab.
        let search = if metric == "cosine" { "brute" } else { "kd_tree" };
        let model = format!("cluster.DBSCAN(eps, min_samples={min_rows}, metric=\"{metric}\", algorithm=\"{search}\")");
        Ok(SklearnEquivalent {
            code: format!("eps = {eps:?}\n{margin}labels = {model}.fit_predict(X)\n"),
            start: None,
            renumbers: false,
        })
    }
}
