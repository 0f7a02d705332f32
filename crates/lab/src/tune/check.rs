//! What games that had no part in the search say of its winner.

use fastrand::Rng;
use hpchess_rules::Ruleset;

use super::{
    Goals,
    measure::{Sample, pooled},
};
use crate::{selfplay::Plan, stats::Estimate};

/// With fewer games each, resampling them says too little.
const MIN_GAMES: usize = 20;
const RESAMPLES: usize = 400;

/// The winner, and the figures of the designer's ruleset and of the winner.
#[derive(Clone, Debug)]
pub struct Check {
    pub(super) goals: Goals,
    /// The winner's games of the check.
    pub(super) plan: Plan,
    /// For each goal, before and after.
    pub(super) figures: Vec<[Option<Estimate>; 2]>,
    /// In the whole run.
    pub(super) games_played: u64,
    pub verdict: Verdict,
}

/// How the winner stands to the designer's ruleset, by their misses of all the goals together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// They are the same.
    Unchanged,
    TooFewGames,
    Better,
    /// The difference is within chance.
    NoBetter,
    Worse,
}

/// The samples of the games from one opening: the designer's ruleset's, and then the winner's if it differs.
pub(super) type Pair<'a> = &'a [Vec<Sample>];

impl Check {
    pub(super) fn new(goals: &Goals, plan: Plan, pairs: &[Pair<'_>], games_played: u64) -> Check {
        let figure = |goal: usize, side| {
            goals.goals[goal].measure.estimate(pairs.iter().map(|pair| game(pair, side)[goal]))
        };
        let figures = (0..goals.goals.len()).map(|goal| [figure(goal, 0), figure(goal, 1)]).collect();
        Check { goals: goals.clone(), verdict: verdict(goals, pairs, plan.seed), plan, figures, games_played }
    }

    /// Whether the designer's ruleset met every goal, in enough games to tell.
    pub(super) fn shows_no_need_of_change(&self) -> bool {
        let own = self.figures.iter().map(|[own, _]| own.map(|figure| figure.value));
        self.verdict != Verdict::TooFewGames && self.goals.are_met(own)
    }

    pub fn winner(&self) -> &Ruleset {
        &self.plan.ruleset
    }
}

fn game<'a>(pair: Pair<'a>, side: usize) -> &'a [Sample] {
    &pair[side.min(pair.len() - 1)]
}

/// By a bootstrap over openings, which keeps the pairs together.
pub(super) fn verdict(goals: &Goals, pairs: &[Pair<'_>], seed: u64) -> Verdict {
    if pairs.iter().all(|pair| pair.len() == 1) {
        return Verdict::Unchanged;
    }
    if pairs.len() < MIN_GAMES {
        return Verdict::TooFewGames;
    }
    let mut rng = Rng::with_seed(seed);
    let mut gain = || {
        let drawn: Vec<_> = pairs.iter().map(|_| pairs[rng.u64(..pairs.len() as u64) as usize]).collect();
        let figure = |goal: usize, side| pooled(drawn.iter().map(|pair| game(pair, side)[goal]));
        let miss = |side| goals.miss((0..goals.goals.len()).map(|goal| figure(goal, side)));
        miss(0) - miss(1)
    };
    let mut gains: Vec<f64> = (0..RESAMPLES).map(|_| gain()).collect();
    gains.sort_by(f64::total_cmp);
    let tail = RESAMPLES / 40;
    match (gains[tail] > 0.0, gains[RESAMPLES - 1 - tail] < 0.0) {
        (true, _) => Verdict::Better,
        (_, true) => Verdict::Worse,
        _ => Verdict::NoBetter,
    }
}
