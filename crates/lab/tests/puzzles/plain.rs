//! Minimax with no bound and no ordering, which shares nothing with the prover. It asks a `Game` how play ends, so
//! it sees repetition too.

use hpchess_rules::{Color, Game, Move};

pub fn wins(game: &mut Game, solver: Color, plies: u32) -> bool {
    if game.outcome().is_some() || plies == 0 {
        return game.result().winner() == Some(solver);
    }
    let is_solver = game.position().turn() == solver;
    let mut moves = game.position().legal_moves().into_iter();
    let leads_to_win = |mv| wins_after(game, mv, solver, plies);
    if is_solver { moves.any(leads_to_win) } else { moves.all(leads_to_win) }
}

pub fn wins_after(game: &mut Game, mv: Move, solver: Color, plies: u32) -> bool {
    game.play(mv).unwrap();
    let wins = wins(game, solver, plies - 1);
    game.undo();
    wins
}
