//! A network on a drawing's direction features, with one more class for what is no character.

use super::alphabet::{Alphabet, Writer};
use crate::classify::mlp::{Network, Trainer, Transfer};
use crate::glyph::{Drawing, FEATURES};
use crate::pace::spend;
use crate::random::Random;
use ndarray::Array2;
use serde::{Deserialize, Serialize};

const HIDDEN: usize = 128;
const BATCH: usize = 64;
const BATCHES: usize = 6000;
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

fn inputs(drawings: &[Drawing]) -> Array2<f32> {
    Array2::from_shape_vec((drawings.len(), FEATURES), drawings.iter().flat_map(Drawing::directions).collect())
        .expect("the rows are whole")
        * GAIN
}

impl Recogniser {
    /// Every batch is newly distorted, so there is nothing to learn by heart.
    pub async fn train(alphabet: Alphabet) -> Self {
        let network = Network::new(
            &[FEATURES, HIDDEN, alphabet.characters().len() + 1],
            Transfer::Rectifier,
            &mut Random::new(1),
        );
        let (mut trainer, mut writer) = (Trainer::new(network, 0.004, 0.15, BATCHES), Writer::new(alphabet, 1));
        for _ in 0..BATCHES {
            let (drawings, classes): (Vec<Drawing>, Vec<u32>) =
                (0..BATCH).map(|_| writer.example()).map(|(drawing, class)| (drawing, class as u32)).unzip();
            trainer.learn(inputs(&drawings).view(), &classes);
            spend(3 * BATCH * trainer.network.work()).await;
        }
        Self(trainer.network)
    }

    /// The probability of each character, and last of none.
    pub fn probabilities(&self, drawing: &Drawing) -> Vec<f32> {
        self.0.outputs(inputs(std::slice::from_ref(drawing)).view()).pop().into_iter().flatten().collect()
    }
}
