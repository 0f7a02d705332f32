//! The games to learn from, and what each of their positions is taken to be worth.

use std::{
    collections::HashSet,
    fs::File,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    path::Path,
};

use anyhow::{Context, bail, ensure};
use hpchess_engine::{
    Score,
    training::{CENTIPAWNS, Sieve},
};
use hpchess_rules::{Color, Move, Position, Ruleset, pgn::Reader};

use super::sigmoid;
use crate::{
    run::{Manifest, pgn_name},
    selfplay::{Played, Series},
    text,
};

/// One game in this many is held out.
const HELD_OUT: usize = 25;
/// For each ply that a result lies ahead, this much of it counts. So a quick win is worth more than a slow one,
/// and an engine that is sure to win still has a reason to get on with it.
const DISCOUNT: f32 = 0.998;

/// How a position's target is made from the scores that follow it, and the result.
#[derive(Clone, Copy, Debug)]
pub struct Labelling {
    /// The mean number of plies over which later scores are averaged. At 1, only the position's own counts.
    pub horizon: f32,
    /// From 0 to 1.
    pub result_share: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub position: Position,
    /// The points that the side to move can expect, from 0 to 1.
    pub target: f32,
}

/// A game's moves, each with the target of the position before it. A position that is not for learning from has
/// NaN. At 8 bytes a position, a corpus is a hundredth the size of its samples.
#[derive(Debug)]
pub(super) struct Line(Box<[(Move, f32)]>);

/// Games under one ruleset. Whole games are held out, since the positions of one game are so alike.
#[derive(Debug)]
pub struct Corpus {
    pub ruleset: Ruleset,
    pub(super) training: Vec<Line>,
    pub(super) held_out: Vec<Line>,
}

impl Corpus {
    /// Reads the runs in some folders, complete or not. A game that stands twice is taken once. `progress` hears
    /// of each game.
    pub fn read(
        folders: &[impl AsRef<Path>],
        labelling: Labelling,
        mut progress: impl FnMut(),
    ) -> anyhow::Result<Corpus> {
        let ruleset = Manifest::read(folders.first().context("there is no run")?.as_ref())?.plan.ruleset;
        let (sieve, mut seen, mut useful) = (Sieve::new(ruleset.numbers()), HashSet::new(), 0);
        let mut corpus = Corpus { ruleset, training: Vec::new(), held_out: Vec::new() };
        for folder in folders {
            let Manifest { plan, played, .. } = Manifest::read(folder.as_ref())?;
            let path = folder.as_ref().join(pgn_name(Series::Even));
            let (name, ours) = (path.display(), &corpus.ruleset);
            ensure!(
                plan.ruleset.start() == ours.start(),
                "{name} has games of {}, but the first run is of {}",
                text::rules(&plan.ruleset),
                text::rules(ours)
            );
            let mut games = (1..)
                .zip(Reader::new(File::open(&path).with_context(|| format!("cannot open {name}"))?))
                .peekable();
            while let Some((number, record)) = games.next() {
                let game =
                    match record.map_err(Into::into).and_then(|record| Played::from_record(&record, &plan)) {
                        Ok(game) => game,
                        // A run that is under way, or was killed, may end in part of a game.
                        Err(_) if played.is_none() && games.peek().is_none() => break,
                        Err(error) => bail!("{name}: game {number}: {error:#}"),
                    };
                if seen.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(game.game.moves())) {
                    let line = Line::new(&game, &sieve, labelling);
                    // A game with nothing to learn from must not take the turn of one that is held out.
                    let is_held_out = line.size() > 0 && useful % HELD_OUT == 0;
                    useful += usize::from(line.size() > 0);
                    if is_held_out { &mut corpus.held_out } else { &mut corpus.training }.push(line);
                }
                progress();
            }
        }
        let [training, held_out] = corpus.sizes();
        ensure!(
            training > 0 && held_out > 0,
            "the runs have too few positions to learn from: play more games. \
             Those in the middle of a fight do not count, nor those with more pieces than a network takes"
        );
        Ok(corpus)
    }

    /// Adds games under the same rules.
    pub(crate) fn extend(&mut self, other: Corpus) {
        self.training.extend(other.training);
        self.held_out.extend(other.held_out);
    }

    /// Forgets the oldest games, but for this share of them all.
    pub(crate) fn keep_latest(&mut self, share: f64) {
        for lines in [&mut self.training, &mut self.held_out] {
            lines.drain(..((1.0 - share) * lines.len() as f64) as usize);
        }
    }

    /// The positions to learn from, and those held out.
    pub fn sizes(&self) -> [usize; 2] {
        [&self.training, &self.held_out].map(|lines| lines.iter().map(Line::size).sum())
    }

    pub fn games(&self) -> usize {
        self.training.len() + self.held_out.len()
    }

    /// Every position with its target, held out or not.
    pub fn samples(&self) -> impl Iterator<Item = Sample> {
        self.training.iter().chain(&self.held_out).flat_map(|line| line.samples(&self.ruleset))
    }
}

impl Line {
    fn new(played: &Played, sieve: &Sieve, labelling: Labelling) -> Line {
        // White's advantage, from -1 to 1. An unfinished game has gone to neither side.
        let sign = |color| if color == Color::White { 1.0 } else { -1.0 };
        let mut result = played.game.result().winner().map_or(0.0, sign);
        let mut outlook = result;
        // Whatever the engine thought of a game that then went nowhere, it was wrong.
        let (plies, end) = (played.game.moves().len(), played.game.position());
        let stalled_from = plies.saturating_sub(if result == 0.0 { end.counter() as usize } else { 0 });
        let mut line: Box<[_]> = played.game.moves().iter().map(|&mv| (mv, f32::NAN)).collect();
        for (ply, &score) in (played.opening_plies()..line.len()).zip(&played.scores).rev() {
            (outlook, result) = (DISCOUNT * outlook, DISCOUNT * result);
            if ply < stalled_from {
                outlook += (advantage(score) - outlook) / labelling.horizon;
            }
            let position = &played.game.position_at(ply);
            if sieve.passes(position, line[ply].0) {
                let target = outlook + (result - outlook) * labelling.result_share;
                line[ply].1 = (1.0 + sign(position.turn()) * target) / 2.0;
            }
        }
        Line(line)
    }

    fn size(&self) -> usize {
        self.0.iter().filter(|(_, target)| !target.is_nan()).count()
    }

    pub(super) fn samples(&self, ruleset: &Ruleset) -> impl Iterator<Item = Sample> {
        let mut position = *ruleset.start();
        self.0.iter().filter_map(move |&(mv, target)| {
            let sample = (!target.is_nan()).then_some(Sample { position, target });
            position.play_unchecked(mv);
            sample
        })
    }
}

fn advantage(score: Score) -> f32 {
    match score {
        Score::Centipawns(value) => 2.0 * sigmoid(value as f32 / CENTIPAWNS as f32) - 1.0,
        Score::Win(_) => 1.0,
        Score::Loss(_) => -1.0,
    }
}
