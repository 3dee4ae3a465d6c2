use super::{NO_CLUSTER, Scene, Space, cluster_sizes};
use crate::pace::in_slices;
use crate::settings::Options;
use ndarray::Array2;

/// The result of clustering.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Clustering {
    /// Each row's cluster, from 0 to `count − 1`, or −1 for none.
    pub labels: Vec<i32>,
    /// The number of clusters that hold a row.
    pub count: usize,
    /// What the user should know about this result.
    pub notes: Vec<String>,
    /// For a tree built by merging, the height of every merge, in rising order.
    pub heights: Option<Vec<f64>>,
    /// The two clusters of each of those merges, the smaller number first. As in SciPy, merge i makes cluster n + i.
    pub merges: Option<Vec<[usize; 2]>>,
    /// Each cluster's centre, or each node of a network, in the data's units.
    pub centres: Option<Vec<Vec<f64>>>,
    /// From `kmedoids`, the row that is each cluster's medoid.
    pub medoids: Option<Vec<usize>>,
    /// What the method lowers, summed over the scaled rows.
    pub error: Option<f64>,
    /// For a network, the pairs of nodes that are joined.
    pub edges: Option<Vec<[usize; 2]>>,
    /// For a mixture, each row's responsibilities, with a column for each cluster.
    pub probabilities: Option<Array2<f32>>,
    /// From `auto`, the options of the method that won. With the same shared options, they give these clusters.
    pub chosen: Option<Options>,
}

impl Clustering {
    /// Numbers the clusters that hold a row from 0, keeping their order.
    pub fn new(mut labels: Vec<i32>, notes: Vec<String>) -> Self {
        let mut numbers = vec![NO_CLUSTER; labels.iter().max().map_or(0, |&most| (most + 1).max(0) as usize)];
        labels.iter().filter(|&&label| label >= 0).for_each(|&label| numbers[label as usize] = 0);
        let count =
            numbers.iter_mut().filter(|number| **number == 0).zip(0..).map(|(number, new)| *number = new).count();
        labels.iter_mut().for_each(|label| *label = numbers.get(*label as usize).copied().unwrap_or(NO_CLUSTER));
        Self { labels, count, notes, ..Self::default() }
    }

    /// What a `scene` in `space` tells.
    pub async fn of(scene: Scene, space: &Space) -> Self {
        if scene.prototypes.is_empty() {
            return Self::new(scene.labels, scene.notes);
        }
        let (is_network, sizes) = (scene.owners.is_some(), cluster_sizes(&scene.labels));
        let is_used = |(index, _): &(usize, _)| is_network || sizes.get(*index).is_some_and(|&size| size > 0);
        let centres = space.prototype_rows(&scene).await.into_iter().enumerate().filter(is_used).map(|(_, row)| row);
        let is_measured = scene.prototypes[0].radius.is_none() && !scene.labels.contains(&NO_CLUSTER);
        Self {
            centres: Some(centres.collect()),
            error: if is_measured { Some(space.points.total(costs(&scene, space).await)) } else { None },
            edges: is_network.then(|| scene.edges.iter().map(|edge| edge.ends).collect()),
            ..Self::new(scene.labels, scene.notes)
        }
    }
}

/// The sum of the costs from each row to its prototype.
async fn costs(scene: &Scene, space: &Space) -> f64 {
    let (points, prototypes, mut sum) = (&space.points, scene.prototype_points(&space.points), 0.0);
    let cost = |row: usize| Some(f64::from(points.distance().cost(points.row(row), prototypes.row(scene.owner(row)?))));
    in_slices(scene.labels.len(), points.columns() + 8, |rows| sum += rows.filter_map(cost).sum::<f64>()).await;
    sum
}
