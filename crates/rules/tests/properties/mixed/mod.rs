//! Rules that combine: the general code against a naive reading of docs/designers/mechanics.md, and against the two
//! games' own code.

mod betza;
mod design;
mod naive;

use std::collections::{BTreeMap, BTreeSet};

use design::Dice;
use hpchess_rules::{Color, Game, MoveKind, Position, Ruleset, pgn};
use naive::State;
use proptest::prelude::*;

use crate::{samples::classic_games, seeded};

/// A random set-up under a random ruleset.
pub fn sample(seed: u64) -> Game {
    let state = State::random(&mut Dice(seed));
    game_at(&state)
}

fn game_at(state: &State) -> Game {
    let toml = state.design.toml(&state.fen());
    Game::new(toml.parse().unwrap_or_else(|error| panic!("{error} in {toml}")))
}

fn sequels(position: &Position) -> BTreeMap<String, String> {
    let sequel = |&mv| {
        let mut next = *position;
        next.play_unchecked(mv);
        next.to_string()
    };
    position.legal_moves().iter().map(|mv| (mv.to_string(), sequel(mv))).collect()
}

/// Follows one game in both implementations, and notes which of the rarer things it met.
fn follow(dice: &mut Dice, met: &mut BTreeSet<String>) {
    let (mut state, mut earlier) = (State::random(dice), Vec::new());
    let mut game = game_at(&state);
    for _ in 0..12 {
        let (position, mut successors) = (*game.position(), state.successors());
        let case = format!("{position} under {}", game.ruleset().to_inline_toml());
        let naive: BTreeMap<_, _> = successors.iter().map(|(uci, next)| (uci.clone(), next.fen())).collect();
        let moves = position.legal_moves();
        assert_eq!((sequels(&position), moves.len()), (naive, successors.len()), "{case}");
        assert_eq!(game.outcome().map(|outcome| outcome.to_string()), state.ending(&earlier), "{case}");
        for color in Color::ALL {
            let is_in_check = state.is_in_check(color == Color::White);
            assert_eq!(
                [position.is_in_check(color), position.threat_to_king(color).is_some()],
                [is_in_check; 2],
                "{case}"
            );
        }

        met.extend(moves.iter().map(|mv| format!("{:?}", mv.kind())));
        met.extend(moves.iter().any(|mv| mv.promotion().is_some()).then(|| "promotion".into()));
        met.extend(moves.iter().any(|mv| mv.is_en_passant()).then(|| "en-passant".into()));
        met.extend(
            moves
                .iter()
                .any(|mv| mv.kind() == MoveKind::Attack && mv.from() == mv.to())
                .then(|| "shot".into()),
        );
        met.extend(moves.iter().map(|&mv| format!("{}-effects", position.effects(mv).unwrap().len())));
        if let Some(outcome) = game.outcome() {
            met.insert(outcome.reason.to_string());
            return;
        }
        // Left to chance, en passant and repetition would hardly ever arise.
        let is_rare = |(_, next): &(String, State)| {
            next.passed.is_some() || earlier.iter().any(|then| next.repeats(then))
        };
        let index = successors.iter().position(is_rare).unwrap_or(dice.below(successors.len()));
        let (uci, next) = successors.swap_remove(index);
        game.play(position.parse_uci(&uci).unwrap()).unwrap();
        earlier.push(std::mem::replace(&mut state, next));
    }
}

#[test]
fn moves_positions_checks_and_endings_match_the_naive_rules() {
    let mut met = BTreeSet::new();
    for seed in 0..600 {
        follow(&mut Dice(seed), &mut met);
    }
    let kinds = "Step Attack Heal Castle Turn promotion en-passant shot 6-effects";
    let endings = "king-lost goal bare-king checkmate no-moves stand quiet-moves fifty-moves repetition";
    for thing in kinds.split(' ').chain(endings.split(' ')) {
        assert!(met.contains(thing), "the samples never met {thing}");
    }
}

#[test]
fn a_position_may_have_more_moves_than_a_list_holds_inline() {
    let kind = "{ moves = 'QDHAGNCZ', style = 'strike', reach = 'both', heal = 1 }";
    let ruleset: Ruleset = format!("base = 'hitpoint'\npieces.rook = {kind}").parse().unwrap();
    let fen = "kRRRRRRR/8/RRRRRRRR/8/RRRRRRRR/8/RRRRRRRR/7K";
    let position = Position::from_fen(fen, &ruleset).unwrap();
    let moves = position.legal_moves();
    assert!(
        moves.len() > 2800 && moves.len() as u64 == hpchess_rules::perft(&position, 1),
        "{}",
        moves.len()
    );
    assert!(
        moves.clone().into_iter().eq(moves.iter().copied()) && moves.iter().all(|&mv| position.is_legal(mv))
    );
    assert_eq!(moves.iter().map(|mv| mv.to_bits()).collect::<BTreeSet<_>>().len(), moves.len());
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_general_code_plays_the_two_games_as_their_own_does(own in classic_games(12)) {
        prop_assert_eq!(own.ruleset().numbers().specialised(), Some(own.ruleset().variant()));
        let mut general = Game::from_fen(own.ruleset().clone().unspecialised(), &own.start().to_string()).unwrap();
        for (position, mv) in own.plies() {
            let twin = *general.position();
            prop_assert_eq!((sequels(&twin), twin.key(), twin.outcome()), (sequels(&position), position.key(), None));
            for &other in position.legal_moves().iter().take(40) {
                prop_assert_eq!((twin.effects(other), twin.san(other)), (position.effects(other), position.san(other)));
            }
            general.play(mv).unwrap();
        }
        prop_assert_eq!(general.outcome(), own.outcome());
    }

    #[test]
    fn a_mixed_ruleset_and_its_games_read_back_whatever_its_labels(seed in any::<u64>(), label in "\\PC{0,12}[]'\"\\\\“’{}#\n]{0,4}") {
        let (plain, mut dice) = (sample(seed), Dice(!seed));
        let mut builder = plain.ruleset().to_builder();
        builder.set(hpchess_rules::Key::TITLE, label.as_str());
        builder.set(hpchess_rules::Key::title(hpchess_rules::Role::Rook).of_side(Color::Black), label.as_str());
        let ruleset = builder.build().unwrap();
        prop_assert_eq!((ruleset.fingerprint(), ruleset.start()), (plain.ruleset().fingerprint(), plain.start()));
        for text in [ruleset.to_toml(), ruleset.to_inline_toml()] {
            prop_assert_eq!(text.parse(), Ok(ruleset.clone()), "{}", text);
        }
        let mut game = Game::new(ruleset);
        while game.outcome().is_none() && game.moves().len() < 20 {
            game.play(dice.pick(&game.position().legal_moves())).unwrap();
        }
        let record = pgn::Record::new(game);
        let text = record.to_string();
        prop_assert_eq!(pgn::Reader::new(text.as_bytes()).next().unwrap(), Ok(record), "{}", text);
    }
}
