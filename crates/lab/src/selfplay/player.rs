use hpchess_engine::{Engine, training};
use hpchess_rules::{Outcome, Reason};

use super::{Pairing, Plan, Played, Purpose};
use crate::{evaluation, workers};

/// A table this large for each node is never crowded, and a small one stays in the processor's cache.
const HASH_BYTES_PER_NODE: u64 = 32;
const MAX_HASH_MEGABYTES: u64 = 256;
/// A game with this counter, and no rule to end it, has little more to teach.
pub(crate) const STALLED: u32 = 60;

/// An engine that plays a plan's games. It remembers from move to move, but a game does not depend on those before.
#[derive(Debug)]
pub struct Player {
    engine: Engine,
    max_plies: usize,
    is_training: bool,
}

impl Player {
    pub fn new(plan: &Plan) -> Player {
        let megabytes = ((plan.nodes * HASH_BYTES_PER_NODE) >> 20).clamp(1, MAX_HASH_MEGABYTES);
        let mut engine = Engine::with_hash_megabytes(megabytes as usize).expect("memory for the hash table");
        engine.set_evaluation(plan.evaluation.clone());
        Player { engine, max_plies: plan.max_plies, is_training: plan.purpose == Purpose::Training }
    }

    pub fn play(&mut self, pairing: Pairing) -> Played {
        self.play_while(pairing, || true).expect("nothing stops it")
    }

    /// Gives the game up if `is_wanted`, which is asked before each move, says no.
    pub fn play_while(&mut self, pairing: Pairing, is_wanted: impl Fn() -> bool) -> Option<Played> {
        let Pairing { number, opening: mut game, nodes } = pairing;
        let requests = nodes.map(training::effort);
        self.engine.clear();
        let (mut scores, mut searched) = (Vec::new(), 0);
        while is_wanted() {
            let mover = game.position().turn();
            let position = game.position();
            let has_stalled =
                self.is_training && position.counter() >= STALLED && position.counter_limit().is_none();
            if game.outcome().is_none() && (game.moves().len() >= self.max_plies || has_stalled) {
                game.end(Outcome::undecided(Reason::PlyCap)).expect("a referee may stop any game");
            }
            let Some(analysis) = self.engine.search(&game, &requests[mover as usize]) else {
                return Some(Played { number, game, nodes, scores, searched });
            };
            searched += analysis.nodes();
            scores.push(evaluation::of_move(analysis.score(), mover));
            game.play(analysis.best_move()).expect("the engine's move is legal");
        }
        None
    }
}

/// Plays games on several threads, and gives each to `take` as it ends. An error from `take` stops the rest.
pub fn play_all<Error>(
    plan: &Plan,
    pairings: impl Iterator<Item = Pairing> + Send,
    threads: usize,
    take: impl FnMut(Played) -> Result<(), Error>,
) -> Result<(), Error> {
    workers::share(threads, pairings, || Player::new(plan), Player::play, take)
}
