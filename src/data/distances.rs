//! Rows that are known only by their distances.

use super::Dataset;
use crate::distance::leading_eigenvectors;
use crate::error::{Result, refuse};
use crate::pace::{announce, in_slices};
use crate::words::{counted, quoted};
use ndarray::{Array2, Axis, s};
use std::rc::Rc;

impl Dataset {
    /// Takes these rows for a distance matrix, of which one triangle may be missing or 0. With ones on its diagonal it
    /// holds correlations r, and the distances are 1 − r. Their values become two
    /// coordinates to draw them by, and methods measure the distances themselves.
    pub async fn into_distances(self) -> Result<Self> {
        announce("Reading the distances");
        let (size, matrix) = (self.rows(), &self.values);
        if size != self.columns() || size < 2 {
            refuse!(
                "A distance matrix must be square, but this has {} and {}.",
                counted(size, "row"),
                counted(self.columns(), "column")
            );
        }
        let pairs = || (0..size).flat_map(|a| (0..a).map(move |b| (a, b)));
        let is_filled =
            [pairs().any(|(a, b)| matrix[[a, b]].abs() > 0.0), pairs().any(|(a, b)| matrix[[b, a]].abs() > 0.0)];
        let are_correlations = matrix.diag().iter().all(|&own| own == 1.0);
        let mut distances = Array2::zeros((size, size));
        for (a, b) in pairs() {
            let sides = [matrix[[a, b]], matrix[[b, a]]].into_iter().zip(is_filled);
            let known = sides
                .filter(|&(side, is_filled)| is_filled && !side.is_nan())
                .map(|(side, _)| if are_correlations { 1.0 - side } else { side });
            let Some(distance) = known.reduce(f64::midpoint).filter(|distance| (0.0..1e150).contains(distance)) else {
                let [a, b] = [a, b].map(|row| quoted(&self.features[row]));
                refuse!("The distance between {b} and {a} is missing, or below 0. Every pair needs one.");
            };
            (distances[[a, b]], distances[[b, a]]) = (distance, distance);
        }
        let differ = pairs()
            .filter(|&(a, b)| {
                is_filled == [true; 2] && (matrix[[a, b]] - matrix[[b, a]]).abs() > 1e-9 * matrix[[a, b]].abs()
            })
            .count();
        let note =
            format!("For {}, the two sides of the matrix differ, and their mean is used.", counted(differ, "pair"));
        let values = classical_mds(&distances).await;
        let on_map = |(a, b): (usize, usize)| (values[[a, 0]] - values[[b, 0]]).hypot(values[[a, 1]] - values[[b, 1]]);
        let squares = |of: &dyn Fn((usize, usize)) -> f64| pairs().map(|pair| of(pair).powi(2)).sum::<f64>();
        let stress = (squares(&|pair| on_map(pair) - distances[pair]) / squares(&|pair| distances[pair])).sqrt();
        Ok(Self {
            map_stress: Some(stress).filter(|stress| stress.is_finite()),
            values,
            features: vec!["MDS 1".into(), "MDS 2".into()],
            one_unit: true,
            distances: Some(Rc::new(distances)),
            notes: Vec::from_iter((differ > 0).then_some(note)),
            ..self
        })
    }
}

/// Torgerson's scaling: the leading eigenvectors of B = −½ J D² J, each times the root of its eigenvalue.
pub async fn classical_mds(distances: &Array2<f64>) -> Array2<f64> {
    let (size, unit) =
        (distances.nrows(), distances.fold(f64::MIN_POSITIVE, |most: f64, &distance| most.max(distance)));
    let square = |distance: &f64| (distance / unit).powi(2);
    let means = distances.map_axis(Axis(1), |row| row.iter().map(square).sum::<f64>() / size as f64);
    let mean = means.sum() / size as f64;
    let inner = Array2::from_shape_fn((size, size), |(a, b)| {
        (-0.5 * (square(&distances[[a, b]]) - means[a] - means[b] + mean)) as f32
    });
    let times = async |basis: Option<&Array2<f32>>| {
        let Some(basis) = basis else { return inner.clone() };
        let mut product = Array2::zeros(basis.dim());
        in_slices(size, basis.len(), |rows| {
            product.slice_mut(s![rows.clone(), ..]).assign(&inner.slice(s![rows, ..]).dot(basis))
        })
        .await;
        product
    };
    let (values, vectors) = leading_eigenvectors(size, 2, times).await;
    Array2::from_shape_fn((size, 2), |(row, axis)| unit * f64::from(vectors[[row, axis]] * values[axis].sqrt()))
}
