//! Learning a ruleset in a given time. Each generation plays games with the best network so far, trains a new one, and
//! keeps it if it wins a match.
//!
//! The folder has a run of `datagen` and a network for each generation, and a record of them. So a kill loses only the
//! training or the match that was under way.

mod duel;
mod record;

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};
use duel::Duel;
use hpchess_engine::{Evaluation, Network, training};
use hpchess_rules::Ruleset;
pub use record::Generation;
use record::{Batch, Record};

use crate::{
    AtomicFile,
    run::{Manifest, Run, lock_folder},
    selfplay::{Plan, Shard, check_start},
    text,
    train::{Corpus, Labelling, Schedule, Trainer},
};

/// The generations that the time is shared among.
const GENERATIONS: u32 = 10;
/// The first games, which show how long one takes.
const TRIAL_GAMES: u64 = 50;
/// The share of a first generation's time that goes on its games.
const PLAYING_SHARE: f64 = 0.7;
/// The nodes for each move with this much processor time in all. They grow with its root.
const USUAL_NODES: f64 = 200.0;
const USUAL_WORK: Duration = Duration::from_secs(1200);
/// The share of the last generation's games that the next learns from too. The oldest were played worst.
const REMEMBERED: f64 = 0.7;
const LABELLING: Labelling = Labelling { horizon: 8.0, result_share: 0.08 };
/// The passes over the games and the learning rate: from random weights, and from a network that plays well.
const FRESH: (u32, f32) = (4, 0.002);
const REFINING: (u32, f32) = (2, 0.001);
/// A match has a pair for this many of a generation's games, within these bounds.
const GAMES_PER_PAIR: u64 = 20;
const PAIRS: (u64, u64) = (10, 1000);
/// The time spent is saved this often, so that a kill gives little of it back.
const SAVE_INTERVAL: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// In all, counting what earlier runs in the folder have spent.
    pub time: Duration,
    pub seed: u64,
    pub threads: usize,
}

/// What a generation is busy with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Playing,
    Training,
    Checking,
}

#[derive(Debug)]
pub struct Learner {
    ruleset: Ruleset,
    settings: Settings,
    folder: PathBuf,
    record: Record,
    /// Of the finished generations, once it is needed.
    corpus: Option<Corpus>,
    saved: Instant,
    _lock: File,
}

impl Learner {
    /// Begins in a folder, or carries on with what it holds.
    pub fn open(ruleset: Ruleset, settings: Settings, folder: &Path) -> anyhow::Result<Learner> {
        check_start(&ruleset)?;
        let _lock = lock_folder(folder)?;
        AtomicFile::sweep(folder);
        let record =
            Record::read(folder)?.unwrap_or_else(|| Record::new(ruleset.to_inline_toml(), settings.seed));
        let (name, earlier) = (folder.display(), record.ruleset.parse::<Ruleset>());
        let earlier = earlier.with_context(|| format!("{name}: its ruleset"))?;
        ensure!(
            earlier.start() == ruleset.start(),
            "{name} holds the learning of {}; choose another --out",
            text::rules(&earlier)
        );
        ensure!(
            record.seed == settings.seed,
            "{name} was begun with --seed {}; choose another --out",
            record.seed
        );
        record.save(folder)?;
        Ok(Learner {
            ruleset: earlier,
            settings,
            folder: folder.into(),
            record,
            corpus: None,
            saved: Instant::now(),
            _lock,
        })
    }

    pub fn generations(&self) -> &[Generation] {
        &self.record.generations
    }

    pub fn spent(&self) -> Duration {
        Duration::from_millis(self.record.spent_ms) + self.saved.elapsed()
    }

    /// The number of the generation whose network is the best, unless none has beaten the engine's own evaluation.
    pub fn best(&self) -> Option<usize> {
        self.generations().iter().rposition(Generation::is_kept).map(|index| index + 1)
    }

    pub fn network_path(&self, number: usize) -> PathBuf {
        self.folder.join(format!("{number}.nnue"))
    }

    /// Runs the next generation, if there is time for one. `watch` hears often of the time spent.
    pub fn advance(&mut self, watch: &mut dyn FnMut(Phase, Duration)) -> anyhow::Result<Option<Generation>> {
        let (number, usual) = (self.generations().len() + 1, self.settings.time / GENERATIONS);
        let left = self.settings.time.saturating_sub(self.spent());
        if self.record.planned.is_none() && number > 1 && left < usual / 2 {
            return Ok(None);
        }
        let best = self
            .best()
            .map(|best| self.network(best))
            .transpose()?
            .or_else(|| training::built_in(&self.ruleset));
        let champion = best.clone().map_or(Evaluation::Standard, Evaluation::Network);
        let batch = match self.record.planned {
            Some(batch) => batch,
            None => self.plan(if left < usual * 3 / 2 { left } else { usual }, &champion, watch)?,
        };
        self.record.planned = Some(batch);
        self.play(batch, &champion, watch)?;
        self.train(best.as_ref(), watch)?;

        let (challenger, ruleset) = (Evaluation::Network(self.network(number)?), self.ruleset.clone());
        let duel = Duel {
            ruleset: &ruleset,
            players: [&challenger, &champion],
            nodes: batch.nodes,
            seed: !self.seed(),
        };
        let pairs = (batch.games / GAMES_PER_PAIR).clamp(PAIRS.0, PAIRS.1) as usize;
        let results = duel.play(pairs, self.settings.threads, || self.tick(Phase::Checking, watch));
        let earlier_ms = self.generations().iter().fold(0, |sum: u64, it| sum.saturating_add(it.ms));
        let ms = (self.spent().as_millis() as u64).saturating_sub(earlier_ms);
        let generation = Generation { batch, ms, pairs: results.0.map(|count| count as u32) };
        self.record.generations.push(generation);
        self.record.planned = None;
        self.save().map(|()| Some(generation))
    }

    /// As many games as will fill a generation's time, at the last one's pace or that of a trial.
    fn plan(
        &mut self,
        time: Duration,
        player: &Evaluation,
        watch: &mut dyn FnMut(Phase, Duration),
    ) -> anyhow::Result<Batch> {
        let work = self.settings.time.as_secs_f64() * self.settings.threads as f64 / USUAL_WORK.as_secs_f64();
        let mut nodes = (USUAL_NODES * work.sqrt()).clamp(80.0, 5000.0) as u64;
        let seconds_a_game = if let Some(last) = self.generations().last() {
            last.ms as f64 / 1000.0 / last.batch.games as f64 * nodes as f64 / last.batch.nodes as f64
        } else {
            // A trial that a kill cut short has fixed the nodes.
            nodes = Manifest::read(&self.games_path(1)).map_or(nodes, |it| it.plan.nodes);
            let started = Instant::now();
            self.play(Batch { games: TRIAL_GAMES, nodes }, player, watch)?;
            started.elapsed().as_secs_f64() / TRIAL_GAMES as f64 / PLAYING_SHARE
        };
        Ok(Batch {
            games: ((time.as_secs_f64() / seconds_a_game) as u64).clamp(TRIAL_GAMES, Plan::MAX_GAMES),
            nodes,
        })
    }

    fn play(
        &mut self,
        Batch { games, nodes }: Batch,
        player: &Evaluation,
        watch: &mut dyn FnMut(Phase, Duration),
    ) -> anyhow::Result<()> {
        self.save()?;
        let plan = Plan::for_training(self.ruleset.clone(), player.clone(), games, nodes, self.seed());
        let mut run = Run::open(&self.games_path(self.generations().len() + 1), plan, Shard::WHOLE)?;
        run.play(self.settings.threads, |_, _| self.tick(Phase::Playing, watch))
    }

    fn train(
        &mut self,
        best: Option<&Network>,
        watch: &mut dyn FnMut(Phase, Duration),
    ) -> anyhow::Result<()> {
        let number = self.generations().len() + 1;
        let mut corpus = self.corpus.take();
        for number in corpus.as_ref().map_or(1, |_| number)..=number {
            let latest =
                Corpus::read(&[self.games_path(number)], LABELLING, || self.tick(Phase::Training, watch))?;
            match &mut corpus {
                Some(corpus) => {
                    corpus.keep_latest(REMEMBERED);
                    corpus.extend(latest);
                }
                None => corpus = Some(latest),
            }
        }
        let corpus = corpus.expect("a generation has been read");
        let (epochs, rate) = if best.is_some() { REFINING } else { FRESH };
        let schedule = Schedule { epochs, rate, seed: self.seed() };
        let mut trainer = Trainer::new(&corpus, schedule, best, self.settings.threads)?;
        for _ in 0..schedule.epochs {
            trainer.epoch(|_| self.tick(Phase::Training, watch));
        }
        let (path, file) = (self.network_path(number), trainer.network());
        self.corpus = Some(corpus);
        AtomicFile::save(&path, file).with_context(|| format!("cannot write {}", path.display()))
    }

    fn network(&self, number: usize) -> anyhow::Result<Network> {
        let path = self.network_path(number);
        let read = || anyhow::Ok(Network::read(&fs::read(&path)?[..])?);
        read().with_context(|| path.display().to_string())
    }

    fn games_path(&self, number: usize) -> PathBuf {
        self.folder.join(number.to_string())
    }

    /// That of the generation under way.
    fn seed(&self) -> u64 {
        self.record.seed.wrapping_mul(1000).wrapping_add(self.generations().len() as u64)
    }

    fn tick(&mut self, phase: Phase, watch: &mut dyn FnMut(Phase, Duration)) {
        if self.saved.elapsed() >= SAVE_INTERVAL {
            // If this fails, so will the save that matters.
            self.save().ok();
        }
        watch(phase, self.spent());
    }

    fn save(&mut self) -> anyhow::Result<()> {
        (self.record.spent_ms, self.saved) = (self.spent().as_millis() as u64, Instant::now());
        self.record.save(&self.folder)
    }
}
