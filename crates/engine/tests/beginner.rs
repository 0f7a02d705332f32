//! The weak end of the scale: within a beginner's reach, and erring as people do.

use hpchess_engine::{Engine, Level, Request, Strength};
use hpchess_rules::{Color, Effect, Game, Move, MoveKind, Position, Role, Ruleset, Variant};

/// Looks no further than the damage of the move in hand, and otherwise moves aimlessly.
fn most_damaging_move(position: &Position, seed: u64) -> Move {
    let gain = |effect: &Effect| match *effect {
        Effect::Damaged { piece, amount, .. } => {
            let weight = if piece.role() == Role::King { 3 } else { 1 };
            let harm = weight * (i32::from(amount) + if amount == piece.hp() { 50 } else { 0 });
            if piece.color() == position.turn() { -harm } else { harm }
        }
        _ => 0,
    };
    let lot = |mv: Move| {
        (position.key() ^ seed ^ u64::from(mv.to_bits() ^ position.move_number()))
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    let worth = |&mv: &Move| (position.effects(mv).unwrap().iter().map(gain).sum::<i32>(), lot(mv));
    position.legal_moves().into_iter().max_by_key(worth).unwrap()
}

#[test]
fn a_player_who_takes_the_most_damaging_move_beats_level_one() {
    // Enough that luck does not decide it.
    const GAMES: u64 = 400;
    let mut engine = Engine::new();
    assert!(engine.set_hash_megabytes(1));
    for &variant in Variant::ALL {
        let mut wins = 0;
        for seed in 0..GAMES {
            let (mut game, beginner) = (Game::new(Ruleset::builtin(variant)), Color::ALL[seed as usize % 2]);
            while game.outcome().is_none() && game.moves().len() < 1000 {
                let mv = if game.position().turn() == beginner {
                    most_damaging_move(game.position(), seed)
                } else {
                    engine
                        .search(&game, &Request::default().level(Level::MIN).seed(seed))
                        .unwrap()
                        .best_move()
                };
                game.play(mv).unwrap();
            }
            wins += u64::from(game.result().winner() == Some(beginner));
        }
        assert!(wins > GAMES / 2, "{variant}: {wins} wins in {GAMES}");
    }
}

#[test]
fn the_weakest_play_walks_no_king_into_a_blow() {
    let mut engine = Engine::with_hash_megabytes(1).unwrap();
    // The rooks hold the files beside the king. In the second, their blows would kill.
    for (rules, fen) in [("battle", "k2r1r2/8/8/8/8/8/8/4K3 w"), ("duel", "k2r1r2/8/8/8/8/N7/8/4K(3)3 w")] {
        let game = Game::from_fen(Ruleset::named(rules).unwrap(), fen).unwrap();
        let moves: Vec<Move> = (0..200)
            .map(|seed| {
                engine
                    .search(&game, &Request::default().strength(Strength::MIN).seed(seed))
                    .unwrap()
                    .best_move()
            })
            .collect();
        let mut steps =
            moves.iter().filter(|mv| mv.kind() == MoveKind::Step && mv.from().rank() == 0).peekable();
        assert!(steps.peek().is_some() && steps.all(|mv| mv.to().file() == 4), "{rules}: {moves:?}");
    }
}
