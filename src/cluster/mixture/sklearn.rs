use super::algorithm::{Beginning, Mixture, Origin};
use super::gaussian::RIDGE;
use crate::cluster::kmeans::{Lloyd, SharedStart};
use crate::cluster::{Algorithm, SklearnEquivalent, sklearn};
use crate::distance::Points;
use crate::error::Result;
use std::rc::Rc;

pub async fn equivalent(fitted: &Mixture) -> Result<SklearnEquivalent> {
    if fitted.began != Beginning::KMeans {
        return Err(sklearn::none());
    }
    let (Origin { points, first_centres, ridge }, rounds) = (&*fitted.origin, fitted.likelihoods.len() - 1);
    let start = SharedStart::of(points, first_centres.clone(), Lloyd::MOST_ROUNDS).await?;
    let rerun = async |shaken: Rc<Points>| {
        let lloyd = Lloyd::new(shaken, start.centres.clone()).settled().await;
        let mut mixture = Mixture::around(fitted.origin.clone(), &lloyd, fitted.k).await;
        for _ in 0..=2 * rounds {
            mixture.step().await;
        }
        mixture.labels
    };
    sklearn::check_steady(points, &fitted.labels, rerun).await?;
    let (comment, k) = (start.comment(), start.centres.len());
    let units = ridge.iter().map(|ridge| format!("{:.6e}", (ridge / RIDGE).sqrt() * points.unit()));
    let units = units.collect::<Vec<_>>().join(", ");
    let code = format!(
        "{comment}first = cluster.KMeans({k}, init=start, n_init=1, tol=0, random_state=0).fit_predict(X)
# In these units, reg_covar raises each variance as Clusterpad does.
X = X / np.array([{units}])
parts = [X[first == label] for label in range({k})]
covariances = [np.atleast_2d(np.cov(part.T, bias=True)) + {RIDGE:e} * np.eye(X.shape[1]) for part in parts]
precisions = np.linalg.inv(covariances)
labels = mixture.GaussianMixture(
    {k},
    weights_init=[len(part) / len(X) for part in parts],
    means_init=[part.mean(axis=0) for part in parts],
    precisions_init=(precisions + precisions.transpose(0, 2, 1)) / 2,
    max_iter={rounds},
    tol=0,
    random_state=0,
).fit_predict(X)
"
    );
    Ok(SklearnEquivalent { code, start: Some(start.centres), renumbers: false })
}
