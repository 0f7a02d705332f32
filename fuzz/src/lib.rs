//! What must hold of anything that a parser accepts, for the targets to share.

use std::{cell::RefCell, fmt::Display, sync::LazyLock, time::Duration};

use hpchess_engine::{Engine, Request};
use hpchess_rules::{Game, Move, Position, Ruleset, perft};

/// Both games, and each with its numbers at their ends.
pub static RULESETS: LazyLock<[Ruleset; 4]> = LazyLock::new(|| {
    [
        "base = 'hitpoint'",
        "base = 'battle'",
        "base = 'hitpoint'\nrules = { heal = 99, fatigue = 0 }
         pieces = { pawn = { hp = 99, attack = 99 }, rook = { hp = 1, attack = 0 }, healer.hp = 99 }",
        "base = 'battle'\nrules = { retaliation = 'in-reach', stand_moves = 1, quiet_moves = 1 }
         pieces = { pawn = { hp = 99, attack = 99 }, rook = { hp = 1, attack = 0 }, king.hp = 99 }",
    ]
    .map(|text| text.parse().unwrap())
});

/// A refusal says something, on one line, and holds nothing that a terminal would obey.
pub fn check_refusal(error: &impl Display) {
    let message = error.to_string();
    assert!(!message.is_empty() && !message.contains(char::is_control), "{message:?}");
}

pub fn check_position(position: &Position, ruleset: &Ruleset) {
    let again = Position::from_fen(&position.to_string(), ruleset).unwrap();
    assert_eq!((&again, again.key()), (position, position.key()));
}

/// A legal move reads back from both notations, and can be told in words.
pub fn check_move(position: &Position, mv: Move) {
    assert_eq!(position.parse_uci(&mv.to_string()), Ok(mv), "{position:?}");
    assert_eq!(position.parse_move(&mv.to_string()), Ok(mv), "{position:?}");
    assert_eq!(position.parse_move(&position.san(mv)), Ok(mv), "{position:?}");
    assert!(position.describe(mv).unwrap().ends_with('.'));
}

/// Searches a game briefly, and plays a few moves of it.
pub fn check_game(mut game: Game) {
    thread_local! {
        static ENGINE: RefCell<Engine> = RefCell::new(Engine::with_hash_megabytes(1).unwrap());
    }
    ENGINE.with_borrow_mut(|engine| check_search(engine, &game));
    for _ in 0..4 {
        let (position, moves) = (*game.position(), game.position().legal_moves());
        check_position(&position, game.ruleset());
        assert_eq!(perft(&position, 1), moves.len() as u64);
        if game.outcome().is_some() {
            break;
        }
        let mv = moves[position.key() as usize % moves.len()];
        check_move(&position, mv);
        game.play(mv).unwrap();
    }
}

/// A short search answers unless the game is over, and with a line that can be played.
pub fn check_search(engine: &mut Engine, game: &Game) {
    // The time bounds the solving of an ending, which counts no nodes.
    let request = Request::default().nodes(100).movetime(Duration::from_millis(20));
    let analysis = engine.search(game, &request);
    assert_eq!(analysis.is_none(), game.outcome().is_some());
    let mut position = *game.position();
    for &mv in analysis.iter().flat_map(|analysis| analysis.lines()[0].pv()) {
        position.play(mv).unwrap();
    }
}
