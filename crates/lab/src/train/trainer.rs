//! The loop over the corpus.

use std::f32::consts::PI;

use fastrand::Rng;
use hpchess_engine::{Network, training::Encoder};
use hpchess_rules::Position;
use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

use super::{
    Corpus, Sample,
    learner::{Learner, study},
    model::{Model, step},
};

const BATCH: usize = 4096;
/// Games are shuffled, and then the positions of this many samples' worth at a time: some thousand games, in 200 MB.
const SHUFFLED: usize = 64 * BATCH;
/// The share of training over which the learning rate rises from zero. It then falls along a cosine.
const WARM_UP: f32 = 0.02;

#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub epochs: u32,
    /// The highest learning rate.
    pub rate: f32,
    pub seed: u64,
}

/// Mean squared errors of the expected points, after a pass over the corpus.
#[derive(Clone, Copy, Debug)]
pub struct Epoch {
    pub training_loss: f64,
    pub held_out_loss: f64,
}

/// The same corpus, schedule and threads give the same network.
#[derive(Debug)]
pub struct Trainer<'a> {
    corpus: &'a Corpus,
    schedule: Schedule,
    encoder: Encoder,
    model: Model,
    learners: Vec<Learner>,
    pool: ThreadPool,
    rng: Rng,
    samples_seen: u64,
}

impl<'a> Trainer<'a> {
    /// `from`, the network to start with, must be for the corpus's game.
    pub fn new(
        corpus: &'a Corpus,
        schedule: Schedule,
        from: Option<&Network>,
        threads: usize,
    ) -> anyhow::Result<Trainer<'a>> {
        let mut rng = Rng::with_seed(schedule.seed);
        let model = Model::new(&corpus.ruleset, from, &mut rng);
        Ok(Trainer {
            corpus,
            schedule,
            encoder: Encoder::new(corpus.ruleset.numbers()),
            learners: (0..threads).map(|_| Learner::new(model.rows.len())).collect(),
            model,
            pool: ThreadPoolBuilder::new().num_threads(threads).build()?,
            rng,
            samples_seen: 0,
        })
    }

    /// Makes one pass over the corpus. `progress` hears of each batch's size.
    pub fn epoch(&mut self, mut progress: impl FnMut(usize)) -> Epoch {
        let (corpus, [size, _]) = (self.corpus, self.corpus.sizes());
        let mut lines: Vec<_> = corpus.training.iter().collect();
        self.rng.shuffle(&mut lines);
        let mut samples = lines.into_iter().flat_map(|line| line.samples(&corpus.ruleset));
        let (mut shuffled, mut loss) = (Vec::new(), 0.0);
        while refill(&mut shuffled, &mut samples) {
            self.rng.shuffle(&mut shuffled);
            for batch in shuffled.chunks(BATCH) {
                loss += self.share_out(batch, true);
                self.samples_seen += batch.len() as u64;
                let done = self.samples_seen as f32 / (size as f32 * self.schedule.epochs as f32);
                let rate = self.schedule.rate * (done / WARM_UP).min(0.51 + 0.49 * (PI * done).cos());
                step(&mut self.model, &mut self.learners, rate);
                progress(batch.len());
            }
        }
        Epoch { training_loss: loss / size as f64, held_out_loss: self.held_out_loss() }
    }

    pub fn held_out_loss(&mut self) -> f64 {
        let corpus = self.corpus;
        let mut samples = corpus.held_out.iter().flat_map(|line| line.samples(&corpus.ruleset));
        let (mut some, mut loss) = (Vec::new(), 0.0);
        while refill(&mut some, &mut samples) {
            loss += self.share_out(&some, false);
        }
        loss / corpus.sizes()[1] as f64
    }

    /// The points that the network, before any rounding, expects for the side to move.
    pub fn expectation(&mut self, position: Position) -> f64 {
        // The loss against a target of nothing is the square of the output.
        self.share_out(&[Sample { position, target: 0.0 }], false).sqrt()
    }

    /// The file of the network as it stands.
    pub fn network(&self) -> Vec<u8> {
        self.model.quantise(&self.corpus.ruleset)
    }

    fn share_out(&mut self, samples: &[Sample], learns: bool) -> f64 {
        let shares = samples.par_chunks(samples.len().div_ceil(self.learners.len()));
        let work = |(learner, share)| study(learner, &self.model.rows, &self.encoder, share, learns);
        let losses: Vec<f64> =
            self.pool.install(|| self.learners.par_iter_mut().zip(shares).map(work).collect());
        losses.iter().sum()
    }
}

/// Tells whether there was any sample left.
fn refill(buffer: &mut Vec<Sample>, samples: &mut impl Iterator<Item = Sample>) -> bool {
    buffer.clear();
    buffer.extend(samples.take(SHUFFLED));
    !buffer.is_empty()
}
