//! The fast rules against the naive ones, and the library's own views of legality against each other.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use hpchess_rules::{
    Battle, Bitboard, Direction, General, Hitpoint, Move, MoveKind, Position, Role, Rules, Selection, Square,
    Variant, perft, perft_played,
};
use proptest::{collection::vec, prelude::*, sample::Index, test_runner::TestRunner};

use crate::{
    naive::{Man, State, Switches, Table, starting_facing},
    samples::{game_at, positions, states},
    seeded,
};

fn after(position: &Position, mv: Move) -> Position {
    let mut next = *position;
    next.play_unchecked(mv);
    next
}

/// Follows one game in both implementations, and notes which of the rarer things it met.
fn follow(mut state: State, choices: &[usize], met: &mut BTreeSet<String>) {
    let (mut game, mut earlier) = (game_at(&state), Vec::new());
    for choice in choices {
        let position = *game.position();
        let (moves, mut successors) = (position.legal_moves(), state.successors());
        let fast: BTreeMap<_, _> =
            moves.iter().map(|&mv| (mv.to_string(), after(&position, mv).to_string())).collect();
        let naive: BTreeMap<_, _> = successors.iter().map(|(uci, next)| (uci.clone(), next.fen())).collect();
        assert_eq!(fast, naive, "{position:?}");
        assert_eq!(moves.len(), successors.len(), "a move is listed twice in {position:?}");
        assert_eq!(game.outcome().map(|outcome| outcome.to_string()), state.ending(&earlier), "{position:?}");

        met.extend(moves.iter().map(|mv| format!("{:?}", mv.kind())));
        met.extend(moves.iter().any(|mv| mv.promotion().is_some()).then(|| "promotion".into()));
        met.extend((moves.len() > 256).then(|| "crowd".into()));
        if let Some(outcome) = game.outcome() {
            met.insert(outcome.reason.to_string());
            return;
        }
        // Going back to an earlier board whenever possible brings repetition within reach.
        let returns = |(_, next): &(String, State)| {
            let own = |state: &State| {
                state.board.map(|rank| rank.map(|man| man.filter(|man| man.white != next.white_to_move)))
            };
            earlier.iter().rev().take(2).any(|then| own(then) == own(next) && own(then) != own(&state))
        };
        let index = successors.iter().position(returns).unwrap_or(choice % successors.len());
        let (uci, next) = successors.swap_remove(index);
        game.play(position.parse_uci(&uci).unwrap()).unwrap();
        earlier.push(std::mem::replace(&mut state, next));
    }
}

#[test]
fn moves_positions_and_endings_match_the_naive_rules() {
    let met = std::cell::RefCell::new(BTreeSet::new());
    let result =
        TestRunner::new(seeded(400)).run(&(states(), vec(0..10_000usize, 12)), |(state, choices)| {
            follow(state, &choices, &mut met.borrow_mut());
            Ok(())
        });
    result.unwrap();
    let kinds = "Step Attack Heal Castle Turn promotion crowd";
    let endings = "king-lost no-moves fifty-moves repetition stand quiet-moves";
    for thing in kinds.split(' ').chain(endings.split(' ')) {
        assert!(met.borrow().contains(thing), "the samples never met {thing}");
    }
}

#[test]
fn a_board_with_over_500_moves_matches_the_naive_rules() {
    let switches = Switches::Hitpoint { heal: 3, fatigue: 1 };
    let (table, board) = (Table { pieces: [(30, 3); 6], switches }, [[None; 8]; 8]);
    let mut state =
        State { table, board, white_to_move: true, rights: [false; 4], counter: 0, move_number: 1 };
    // Healers on every other rank, so that each has six steps and a patient on either side of most.
    for square in (0..64).filter(|square| square / 8 % 2 == 0) {
        let (white, letter) = (square != 0, if square < 2 { 'k' } else { 'q' });
        state.set(
            (square % 8, square / 8),
            Some(Man { white, letter, hp: 9, facing: starting_facing(white) }),
        );
    }
    assert!(state.successors().len() > 500);
    follow(state, &[0], &mut BTreeSet::new());
}

/// Every move from a square that the constructors can make, promotions aside.
fn conceivable(from: Square) -> impl Iterator<Item = Move> {
    let going_to = move |to| {
        let aimed = move |target| {
            [Move::attack(from, to, target), Move::heal(from, to, target), Move::en_passant(from, to, target)]
        };
        Square::ALL.into_iter().flat_map(aimed).chain([Move::step(from, to), Move::castle(from, to)])
    };
    Square::ALL.into_iter().flat_map(going_to).chain(Direction::ALL.map(|facing| Move::turn(from, facing)))
}

fn with_each_promotion(mv: Move) -> impl Iterator<Item = Move> {
    Role::ALL.into_iter().map(move |role| mv.with_promotion(Some(role))).chain([mv])
}

fn check_stages<R: Rules>(position: &Position, targets: Bitboard) {
    let all = position.legal_moves();
    let hits =
        |mv: Move, squares: Bitboard| mv.kind() == MoveKind::Attack && squares.contains(mv.target().unwrap());
    let stages: [(Selection, &dyn Fn(Move) -> bool); 4] = [
        (Selection::ALL, &|_| true),
        (Selection::attacks_on(targets), &|mv| hits(mv, targets)),
        (Selection::attacks_on(!targets), &|mv| hits(mv, !targets)),
        (Selection::NON_ATTACKS, &|mv| mv.kind() != MoveKind::Attack),
    ];
    for (selection, belongs) in stages {
        let mut staged = Vec::new();
        R::for_each_move(position, selection, |mv| staged.push(mv));
        assert_eq!(R::count_moves(position, selection) as usize, staged.len());
        let mut expected: Vec<Move> = all.iter().copied().filter(|&mv| belongs(mv)).collect();
        staged.sort_by_key(|mv| mv.to_bits());
        expected.sort_by_key(|mv| mv.to_bits());
        assert_eq!(staged, expected, "{selection:?}");
    }
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn is_legal_accepts_exactly_the_generated_moves(position in positions()) {
        let every = Square::ALL.into_iter().flat_map(conceivable).flat_map(with_each_promotion);
        let accepted: HashSet<Move> = every.filter(|&mv| position.is_legal(mv)).collect();
        prop_assert_eq!(accepted, position.legal_moves().into_iter().collect());
    }

    #[test]
    fn every_illegal_move_is_explained_and_changes_nothing(position in positions(), pick in any::<Index>()) {
        let movers: Vec<Square> = position.occupied().into_iter().collect();
        let from = *pick.get(&movers);
        let near = |mv: &Move| mv.target().is_none_or(|target| target.distance(mv.to()) <= 1);
        let promotions = |mv: Move| [mv, mv.with_promotion(Some(*pick.get(&Role::ALL)))];
        for mv in conceivable(from).filter(near).flat_map(promotions) {
            let mut next = position;
            match next.play(mv) {
                Ok(_) => prop_assert_eq!(next, after(&position, mv)),
                Err(error) => {
                    prop_assert!(!position.is_legal(mv) && next == position && !error.to_string().is_empty());
                    prop_assert_eq!(position.san(mv), mv.to_string());
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn stages_partition_the_moves(position in positions(), targets in any::<u64>()) {
        match position.numbers().specialised() {
            Some(Variant::Hitpoint) => check_stages::<Hitpoint>(&position, Bitboard(targets)),
            Some(_) => check_stages::<Battle>(&position, Bitboard(targets)),
            None => check_stages::<General>(&position, Bitboard(targets)),
        }
    }

    #[test]
    fn both_perfts_count_the_listed_moves(position in positions()) {
        let moves = position.legal_moves();
        let replies: usize = moves.iter().map(|&mv| after(&position, mv).legal_moves().len()).sum();
        for (depth, count) in (0..).zip([1, moves.len(), replies]) {
            prop_assert_eq!([perft(&position, depth), perft_played(&position, depth)], [count as u64; 2]);
        }
    }
}
