//! Training a network on self-play games.

mod corpus;
mod learner;
mod model;
mod trainer;
mod vector;

pub use corpus::{Corpus, Labelling, Sample};
pub use trainer::{Epoch, Schedule, Trainer};

/// The chance of winning that a logarithm of the odds stands for.
pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}
