//! Layers of units, trained by backpropagation with Adam on the cross-entropy of a softmax.

use crate::random::Random;
use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, Axis, s};

/// What a hidden unit does with its sum.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Transfer {
    /// The sum, if it is positive.
    Rectifier,
    /// From −1 to 1.
    Tanh,
    /// From 0 to 1.
    Sigmoid,
}

impl Transfer {
    fn apply(self, sums: &mut Array2<f32>) {
        match self {
            Self::Rectifier => sums.mapv_inplace(|sum| if sum > 0.0 { sum } else { 0.0 }),
            Self::Tanh => sums.mapv_inplace(f32::tanh),
            Self::Sigmoid => sums.mapv_inplace(|sum| 1.0 / (1.0 + (-sum).min(60.0).exp())),
        }
    }

    /// Multiplies `errors` by the slope at the units' `outputs`.
    fn pass_back(self, errors: &mut Array2<f32>, outputs: &Array2<f32>) {
        match self {
            Self::Rectifier => {
                errors.zip_mut_with(outputs, |error, &output| *error = if output > 0.0 { *error } else { 0.0 })
            }
            Self::Tanh => errors.zip_mut_with(outputs, |error, output| *error *= 1.0 - output * output),
            Self::Sigmoid => errors.zip_mut_with(outputs, |error, output| *error *= output * (1.0 - output)),
        }
    }
}

/// A network's weights.
#[derive(Debug, Clone)]
pub struct Network {
    /// For each layer, a row of weights per input, and a last row of biases.
    pub layers: Vec<Array2<f32>>,
    /// The hidden units' transfer function.
    pub transfer: Transfer,
}

impl Network {
    /// Random weights between layers of these `sizes`, from the inputs to the classes.
    pub fn new(sizes: &[usize], transfer: Transfer, random: &mut Random) -> Self {
        let layer = |pair: &[usize]| {
            let limit = (6.0 / (pair[0] + pair[1]) as f64).sqrt();
            Array2::from_shape_simple_fn((pair[0] + 1, pair[1]), || random.between(-limit, limit) as f32)
        };
        Self { layers: sizes.windows(2).map(layer).collect(), transfer }
    }

    /// Every layer's outputs for a batch of rows. The last are the classes' probabilities.
    pub fn outputs(&self, inputs: ArrayView2<f32>) -> Vec<Array2<f32>> {
        let mut outputs: Vec<Array2<f32>> = Vec::new();
        for (depth, layer) in (1..).zip(&self.layers) {
            let (weights, biases) = layer.view().split_at(Axis(0), layer.nrows() - 1);
            let mut sums = Array2::zeros((inputs.nrows(), layer.ncols()));
            sums.assign(&biases);
            general_mat_mul(
                1.0,
                &outputs.last().map_or(inputs.reborrow(), |last| last.view()),
                &weights,
                1.0,
                &mut sums,
            );
            if depth < self.layers.len() {
                self.transfer.apply(&mut sums);
            } else {
                for mut row in sums.rows_mut() {
                    let top = row.fold(f32::MIN, |top, &sum| if sum > top { sum } else { top });
                    row.mapv_inplace(|sum| (sum - top).max(-30.0).exp());
                    row *= row.sum().recip();
                }
            }
            outputs.push(sums);
        }
        outputs
    }

    /// The gradient of the mean loss for each layer, and the batch's probabilities.
    pub fn gradients(&self, inputs: ArrayView2<f32>, classes: &[u32]) -> (Vec<Array2<f32>>, Array2<f32>) {
        let mut outputs = self.outputs(inputs);
        let probabilities = outputs.pop().expect("there is a layer");
        let mut errors = &probabilities / classes.len() as f32;
        classes
            .iter()
            .enumerate()
            .for_each(|(row, &class)| errors[[row, class as usize]] -= 1.0 / classes.len() as f32);
        let mut gradients = Vec::new();
        for layer in self.layers.iter().rev() {
            let (below, mut gradient) = (outputs.pop(), Array2::zeros(layer.dim()));
            general_mat_mul(
                1.0,
                &below.as_ref().map_or(inputs.reborrow(), |below| below.view()).t(),
                &errors,
                0.0,
                &mut gradient.slice_mut(s![..-1, ..]),
            );
            gradient.row_mut(layer.nrows() - 1).assign(&errors.sum_axis(Axis(0)));
            gradients.insert(0, gradient);
            if let Some(below) = below {
                errors = errors.dot(&layer.slice(s![..-1, ..]).t());
                self.transfer.pass_back(&mut errors, &below);
            }
        }
        (gradients, probabilities)
    }

    /// The multiply-adds of one row's pass.
    pub fn work(&self) -> usize {
        self.layers.iter().map(Array2::len).sum()
    }
}

/// A network in training. Its steps shrink to nothing over the planned number of batches.
pub struct Trainer {
    /// The weights so far.
    pub network: Network,
    /// Running means of each weight's gradient and of its square.
    moments: Vec<[Vec<f32>; 2]>,
    rate: f32,
    decay: f32,
    done: usize,
    planned: usize,
}

impl Trainer {
    /// `decay` is the share of the step size by which each batch shrinks the weights.
    pub fn new(network: Network, rate: f32, decay: f32, planned: usize) -> Self {
        let moments = network.layers.iter().map(|layer| [vec![0.0; layer.len()], vec![0.0; layer.len()]]).collect();
        Self { network, moments, rate, decay, done: 0, planned }
    }

    /// Learns from one batch, and returns its probabilities from before.
    pub fn learn(&mut self, inputs: ArrayView2<f32>, classes: &[u32]) -> Array2<f32> {
        let (gradients, probabilities) = self.network.gradients(inputs, classes);
        let rate = self.rate * (1.0 - self.done as f32 / self.planned as f32);
        self.done += 1;
        let step = rate * (1.0 - 0.99f32.powi(self.done as i32)).sqrt() / (1.0 - 0.9f32.powi(self.done as i32));
        let kept = 1.0 - rate * self.decay;
        for ((layer, gradient), [means, squares]) in
            self.network.layers.iter_mut().zip(&gradients).zip(&mut self.moments)
        {
            let (weights, gradient) =
                (layer.as_slice_mut().expect("layers are whole"), gradient.as_slice().expect("layers are whole"));
            for ((weight, gradient), (mean, square)) in
                weights.iter_mut().zip(gradient).zip(means.iter_mut().zip(squares))
            {
                // The tiny terms keep a dead unit's moments out of the denormal numbers, which are slow.
                *mean = 0.9 * *mean + 0.1 * gradient + 1e-20;
                *square = 0.99 * *square + 0.01 * gradient * gradient + 1e-18;
                *weight = kept * *weight - step * *mean / square.sqrt();
            }
        }
        probabilities
    }
}
