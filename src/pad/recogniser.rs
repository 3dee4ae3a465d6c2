//! A network on a drawing's features, with one more class for what is no character.

use crate::classify::mlp::{Network, Trainer, Transfer};
use crate::pace::spend;
use crate::random::Random;
use ndarray::{Array2, ArrayView2};
use serde::{Deserialize, Serialize};

const BATCH: usize = 64;
/// Brings features, whose squares sum to 1, to a size that trains well.
const GAIN: f32 = 8.0;
/// Weights are kept to this many steps either side of zero, which costs no accuracy and compresses well.
const STEPS: f32 = 40.0;

/// For each layer: its outputs, the size of a step, and its weights in steps.
#[derive(Clone, Serialize, Deserialize)]
pub struct Stored(Vec<(usize, f32, Vec<i8>)>);

#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Recogniser(Network);

impl From<Recogniser> for Stored {
    fn from(Recogniser(network): Recogniser) -> Self {
        let stored = |layer: &Array2<f32>| {
            let step = layer.fold(0.0, |largest: f32, weight| largest.max(weight.abs())) / STEPS;
            (layer.ncols(), step, layer.iter().map(|weight| (weight / step).round() as i8).collect())
        };
        Self(network.layers.iter().map(stored).collect())
    }
}

impl From<Stored> for Recogniser {
    fn from(Stored(layers): Stored) -> Self {
        let layer = |(outputs, step, weights): (usize, f32, Vec<i8>)| {
            Array2::from_shape_fn((weights.len() / outputs, outputs), |(row, column)| {
                step * f32::from(weights[row * outputs + column])
            })
        };
        Self(Network { layers: layers.into_iter().map(layer).collect(), transfer: Transfer::Rectifier })
    }
}

impl Recogniser {
    /// Trains layers of these `sizes`. Every `example` is new, so there is nothing to learn by heart.
    pub async fn train(sizes: &[usize], batches: usize, mut example: impl FnMut() -> (Vec<f32>, usize)) -> Self {
        let mut trainer =
            Trainer::new(Network::new(sizes, Transfer::Rectifier, &mut Random::new(1)), 0.004, 0.15, batches);
        for _ in 0..batches {
            let (rows, classes): (Vec<Vec<f32>>, Vec<u32>) =
                (0..BATCH).map(|_| example()).map(|(features, class)| (features, class as u32)).unzip();
            trainer.learn(inputs(&rows.concat(), BATCH).view(), &classes);
            spend(3 * BATCH * trainer.network.work()).await;
        }
        Self(trainer.network)
    }

    /// The probability of each character, and last of none.
    pub fn probabilities(&self, features: &[f32]) -> Vec<f32> {
        self.0.outputs(inputs(features, 1).view()).pop().into_iter().flatten().collect()
    }
}

fn inputs(features: &[f32], rows: usize) -> Array2<f32> {
    &ArrayView2::from_shape((rows, features.len() / rows), features).expect("the rows are whole") * GAIN
}
