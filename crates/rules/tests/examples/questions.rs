//! What a ruleset says that it has, against what can be played under it.

use hpchess_rules::{
    Battle, Cause, Color, Effect, Game, Key, Move, MoveKind, Outcome, Position, Reason, Retaliation, Role,
    Ruleset, Variant,
};

/// Each piece of either side can attack, and some attacks kill.
const MELEE: &str = "r3k2r/2q2b2/1n2Bp2/2pNP(2)2p/1P1p(3)1Q2/2R1n3/3r4/R3K2R w KQkq";

fn rulesets() -> Vec<Ruleset> {
    let rested = Ruleset::builder(Variant::Hitpoint).set(Key::FATIGUE, 0).set(Key::HEAL, 0).build();
    let battles = Retaliation::ALL
        .iter()
        .map(|&it| Ruleset::builder(Variant::Battle).set(Key::RETALIATION, it).build());
    battles.chain([rested]).map(Result::unwrap).chain([Ruleset::builtin(Variant::Hitpoint)]).collect()
}

fn melees(ruleset: &Ruleset) -> [Position; 2] {
    let position = Position::from_fen(MELEE, ruleset).unwrap();
    [position, position.swap_turn()]
}

fn damage(position: &Position, mv: Move, by: Cause) -> Option<u8> {
    position.effects(mv).unwrap().iter().find_map(|effect| match *effect {
        Effect::Damaged { cause, amount, .. } if cause == by => Some(amount),
        _ => None,
    })
}

#[test]
fn the_answers_are_what_the_moves_show() {
    for position in rulesets().iter().flat_map(melees) {
        let (numbers, us, moves) = (position.numbers(), position.turn(), position.legal_moves());
        let any = |fits: &dyn Fn(Move) -> bool| moves.iter().any(|&mv| fits(mv));
        let is_strike = |mv: Move| mv.kind() == MoveKind::Attack && mv.target() != Some(mv.to());
        let is_at_friend =
            |mv: Move| mv.target().is_some_and(|target| position.by_color(us).contains(target));

        assert_eq!(numbers.has_facing(), any(&|mv| mv.kind() == MoveKind::Turn));
        assert_eq!(numbers.has_healing(), any(&|mv| mv.kind() == MoveKind::Heal));
        assert_eq!(numbers.has_castling(), any(&|mv| mv.kind() == MoveKind::Castle));
        assert_eq!(numbers.has_style(hpchess_rules::Style::Strike), any(&is_strike));
        assert_eq!(numbers.has_friendly_fire(), any(&|mv| mv.kind() == MoveKind::Attack && is_at_friend(mv)));
        assert_eq!(numbers.has_fatigue(), any(&|mv| damage(&position, mv, Cause::Fatigue).is_some()));
        assert_eq!(numbers.has_retaliation(), any(&|mv| damage(&position, mv, Cause::Retaliation).is_some()));
        for role in Role::ALL {
            let makes = |fits: &dyn Fn(Move) -> bool| {
                any(&|mv| position.by_role(role).contains(mv.from()) && fits(mv))
            };
            assert_eq!(numbers.kind(us, role).turns(), makes(&|mv| mv.kind() == MoveKind::Turn), "{role:?}");
            assert_eq!(
                numbers.kind(us, role).heal().is_some(),
                makes(&|mv| mv.kind() == MoveKind::Heal),
                "{role:?}"
            );
            assert_eq!(
                numbers.kind(us, role).style() == hpchess_rules::Style::Strike,
                makes(&is_strike),
                "{role:?}"
            );
        }
    }
}

#[test]
fn the_answers_are_how_games_end() {
    for ruleset in rulesets() {
        let numbers = *ruleset.numbers();
        let agreed = Game::new(ruleset.clone()).end(Outcome::draw(Reason::Agreement));
        assert_eq!(numbers.has_agreed_draw(), agreed.is_ok());

        let mut game = Game::from_fen(ruleset.clone(), "k7/8/8/8/8/8/8/K7").unwrap();
        for text in ["Kb1", "Kb8", "Ka1", "Ka8"].repeat(2) {
            game.play(game.position().parse_move(text).unwrap()).unwrap();
        }
        assert_eq!(numbers.has_repetition() && !numbers.has_fatigue(), game.outcome().is_some());

        for board in ["k7/8/8/8/8/8/8/K7", "k7/8/8/8/8/8/8/KR6"] {
            let late = Position::from_fen(&format!("{board} w - - 1000 1"), &ruleset).unwrap();
            assert_eq!(late.counter_reason(), late.outcome().map(|outcome| outcome.reason));
            assert_eq!(
                late.counter_reason() == Some(Reason::Stand),
                numbers.has_stand() && late.has_only_kings()
            );
        }
    }
}

#[test]
fn retaliation_is_foretold() {
    for position in rulesets().iter().filter(|ruleset| ruleset.variant() == Variant::Battle).flat_map(melees)
    {
        for mv in position.legal_moves().into_iter().filter(|mv| mv.kind() == MoveKind::Attack) {
            let hp = position.piece_at(mv.from()).unwrap().hp();
            let foretold = Battle::retaliation(&position, mv.from(), mv.to()).map(|amount| amount.min(hp));
            assert_eq!(foretold, damage(&position, mv, Cause::Retaliation), "{mv} in {position}");
        }
    }
}

#[test]
fn the_queens_place_has_a_name_and_a_figure() {
    for (variant, word) in [(Variant::Hitpoint, "healer"), (Variant::Battle, "queen")] {
        let numbers = *Ruleset::builtin(variant).numbers();
        assert_eq!(
            [
                Ruleset::builtin(numbers.variant()).name_of(Color::White, Role::Queen),
                Ruleset::builtin(numbers.variant()).figure(Color::Black, Role::Queen)
            ],
            [word; 2]
        );
    }
}
