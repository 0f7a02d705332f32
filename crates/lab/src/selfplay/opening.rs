use std::collections::HashSet;

use anyhow::ensure;
use fastrand::Rng;
use hpchess_rules::{Game, Move, Position, Ruleset};

/// How often an opening is drawn again because an earlier one reached its position.
const MAX_REDRAWS: usize = 30;

/// Random openings, each to a position of its own. They end when no new one turns up.
///
/// Nobody judges who stands better in them. They only avoid moves that end the game.
#[derive(Debug)]
pub struct Openings {
    ruleset: Ruleset,
    plies: usize,
    rng: Rng,
    seen: HashSet<u64>,
}

impl Openings {
    pub fn new(ruleset: &Ruleset, plies: usize, seed: u64) -> Openings {
        Openings { ruleset: ruleset.clone(), plies, rng: Rng::with_seed(seed), seen: HashSet::new() }
    }

    fn draw(&mut self) -> Game {
        let mut game = Game::new(self.ruleset.clone());
        while game.moves().len() < self.plies && game.outcome().is_none() {
            let mv = self.choose(game.position());
            game.play(mv).expect("the move is legal");
        }
        game
    }

    fn choose(&mut self, position: &Position) -> Move {
        let mut moves = position.legal_moves().to_vec();
        loop {
            // Drawn as a `u64`, since a `usize` would differ between machines.
            let mv = moves.swap_remove(self.rng.u64(..moves.len() as u64) as usize);
            let mut next = *position;
            next.play_unchecked(mv);
            if next.outcome().is_none() || moves.is_empty() {
                return mv;
            }
        }
    }
}

impl Iterator for Openings {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        (0..=MAX_REDRAWS).find_map(|_| {
            let game = self.draw();
            self.seen.insert(identity(game.position())).then_some(game)
        })
    }
}

/// Refuses a ruleset that leaves nothing to play.
pub fn check_start(ruleset: &Ruleset) -> anyhow::Result<()> {
    ensure!(
        ruleset.start().outcome().is_none(),
        "the game is over before its first move: check the ruleset's start"
    );
    Ok(())
}

/// The position's key with each piece facing ahead whose facing changes nothing.
fn identity(position: &Position) -> u64 {
    let mut plain = *position;
    for (square, piece) in position.pieces() {
        let side = piece.color();
        if piece.facing() != side.forward() && position.numbers().passes(side, piece.role()) {
            let is_its_turn = plain.turn() == side;
            plain = if is_its_turn { plain } else { plain.swap_turn() };
            plain.play_unchecked(Move::turn(square, side.forward()));
            plain = if is_its_turn { plain.swap_turn() } else { plain };
        }
    }
    plain.key()
}
