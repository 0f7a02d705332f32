//! The match that checks a generation: two evaluations, with the same effort, in this process.

use std::convert::Infallible;

use hpchess_engine::{Engine, Evaluation, training};
use hpchess_rules::{Color, Game, Ruleset};

use crate::{
    selfplay::{Openings, Plan, STALLED},
    stats::Pentanomial,
    workers,
};

const OPENING_PLIES: usize = 6;

pub(super) struct Duel<'a> {
    pub(super) ruleset: &'a Ruleset,
    pub(super) players: [&'a Evaluation; 2],
    pub(super) nodes: u64,
    pub(super) seed: u64,
}

impl Duel<'_> {
    /// The first player's results. A design with few openings gives fewer pairs.
    pub(super) fn play(&self, pairs: usize, threads: usize, mut progress: impl FnMut()) -> Pentanomial {
        let engine = |evaluation: &Evaluation| {
            let mut engine = Engine::with_hash_megabytes(1).expect("there is a megabyte to spare");
            engine.set_evaluation(evaluation.clone());
            engine
        };
        let mut results = Pentanomial::default();
        let Ok(()) = workers::share(
            threads,
            Openings::new(self.ruleset, OPENING_PLIES, self.seed).take(pairs),
            || self.players.map(engine),
            |engines, opening| Color::ALL.map(|first| self.half_points(engines, first, opening.clone())),
            |[as_white, as_black]| {
                results.0[as_white + as_black] += 1;
                progress();
                Ok::<(), Infallible>(())
            },
        );
        results
    }

    /// Those of the first player, who has this colour. A game that goes nowhere is a draw.
    fn half_points(&self, engines: &mut [Engine; 2], first: Color, mut game: Game) -> usize {
        engines.iter_mut().for_each(Engine::clear);
        while game.moves().len() < Plan::DEFAULT_MAX_PLIES && game.position().counter() < STALLED {
            let engine = &mut engines[usize::from(game.position().turn() != first)];
            let Some(analysis) = engine.search(&game, &training::effort(self.nodes)) else { break };
            game.play(analysis.best_move()).expect("the engine's move is legal");
        }
        game.result().winner().map_or(1, |winner| 2 * usize::from(winner == first))
    }
}
