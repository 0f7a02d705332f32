//! What playing a move keeps up to date: the hash, the report of effects and the way back.

use std::collections::{BTreeMap, HashMap};

use hpchess_rules::{Color, Direction, Effect, Piece, Position, Role, Square};
use proptest::prelude::*;

use crate::{
    naive::{Man, State, Switches},
    samples::{game_at, games, positions, states},
    seeded,
};

type Traits = (Color, Role, u8, Direction);

fn traits(piece: Piece) -> Traits {
    (piece.color(), piece.role(), piece.hp(), piece.facing())
}

fn board(position: &Position) -> BTreeMap<Square, Traits> {
    position.pieces().map(|(square, piece)| (square, traits(piece))).collect()
}

/// Applies one effect, after checking what it says of the piece.
fn replay(board: &mut BTreeMap<Square, Traits>, effect: Effect) {
    let mut change = |square, piece, edit: &dyn Fn(&mut Traits)| {
        assert_eq!(board[&square], traits(piece), "{effect:?}");
        edit(board.get_mut(&square).unwrap());
    };
    match effect {
        Effect::Damaged { piece, square, amount, .. } => change(square, piece, &|it| it.2 -= amount),
        Effect::Healed { piece, square, amount } => change(square, piece, &|it| it.2 += amount),
        Effect::Turned { piece, square, facing } => change(square, piece, &|it| it.3 = facing),
        Effect::Promoted { piece, square, into } => change(square, piece, &|it| *it = traits(into)),
        Effect::Moved { piece, from, to } => {
            assert_eq!(board.remove(&from), Some(traits(piece)));
            assert_eq!(board.insert(to, traits(piece)), None);
        }
        Effect::Removed { piece, square, .. } => {
            assert_eq!(board.remove(&square), Some((piece.color(), piece.role(), 0, piece.facing())));
        }
        _ => panic!("this test does not know {effect:?}"),
    }
}

/// States that differ from one in the turn, one castling right, or one piece's HP or facing.
fn near_twins(state: &State) -> Vec<State> {
    let mut twins = vec![State { white_to_move: !state.white_to_move, ..state.clone() }];
    for lost in (0..4).filter(|&i| state.rights[i]) {
        twins.push(State { rights: std::array::from_fn(|i| state.rights[i] && i != lost), ..state.clone() });
    }
    for spot in (0..64).map(|i| (i % 8, i / 8)) {
        let Some(man) = state.at(spot) else { continue };
        let turns = man.letter != 'p' && matches!(state.table.switches, Switches::Battle { .. });
        let wounded = (1..man.hp).rev().take(3).map(|hp| Man { hp, ..man });
        let turned =
            (0..4).filter(|&facing| turns && facing != man.facing).map(|facing| Man { facing, ..man });
        for other in wounded.chain(turned) {
            let mut twin = state.clone();
            twin.set(spot, Some(other));
            twins.push(twin);
        }
    }
    twins
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_incremental_hash_equals_a_fresh_one(game in games(30)) {
        let now = *game.position();
        let children = now.legal_moves().into_iter().map(|mv| {
            let mut next = now;
            next.play_unchecked(mv);
            next
        });
        for position in children.chain(game.positions().iter().copied()) {
            let fresh = Position::from_fen(&position.to_string(), game.ruleset()).unwrap();
            prop_assert_eq!((fresh.key(), fresh), (position.key(), position));
        }
    }

    #[test]
    fn the_hash_sees_hp_facing_turn_and_castling_but_no_counter(state in states()) {
        let game = game_at(&state);
        let key = |state: &State| Position::from_fen(&state.fen(), game.ruleset()).unwrap().key();
        let mut seen = HashMap::from([(key(&state), state.fen())]);
        for twin in near_twins(&state) {
            prop_assert_eq!(seen.insert(key(&twin), twin.fen()), None, "same key as {}", twin.fen());
        }
        prop_assert_eq!(key(&State { counter: 7, move_number: 9, ..state.clone() }), key(&state));
    }

    #[test]
    fn effects_rebuild_the_next_board_and_can_be_told(position in positions()) {
        for mv in position.legal_moves() {
            let (mut next, mut replayed) = (position, board(&position));
            for &effect in &next.play(mv).unwrap() {
                replay(&mut replayed, effect);
            }
            prop_assert_eq!(replayed, board(&next), "{}", mv);
            let told = position.describe(mv).unwrap();
            prop_assert!(told.starts_with(&position.turn().to_string()) && !told.contains(" ."), "{}", told);
        }
    }

    #[test]
    fn undo_retraces_a_game(finished in games(30)) {
        let (mut game, mut replayed) = (finished.clone(), *finished.start());
        for (position, mv) in finished.plies() {
            prop_assert_eq!(position, replayed);
            replayed.play(mv).unwrap();
        }
        for (ply, &mv) in finished.moves().iter().enumerate().rev() {
            prop_assert_eq!(game.undo(), Some(mv));
            prop_assert_eq!((game.position(), game.outcome()), (&finished.positions()[ply], None));
        }
        prop_assert_eq!(game.undo(), None);
        for &mv in finished.moves() {
            game.play(mv).unwrap();
        }
        prop_assert_eq!(game, finished);
    }
}
