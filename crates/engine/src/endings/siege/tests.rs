use std::cmp::Ordering;

use hpchess_rules::{Direction, Move, MoveKind, Role, Ruleset, Setup, Square, Variant};

use super::{formation::Gait, *};
use crate::{
    endings::{after, king_set::Kings, lone::LoneSolver},
    search::scramble,
};

const BATTLE: &str = "base = 'battle'";
/// A blow may cost nothing, and a promotion heal.
const ODD_NUMBERS: &str =
    "base = 'battle'\npieces = { king.attack = 2, knight.attack = 0, pawn.hp = 9, rook.hp = 2 }";

/// Two kings and up to so many other pieces, anywhere and with any wounds.
fn scattered(ruleset: &Ruleset, seed: u64, others: u64, most_hp: u8) -> Option<Position> {
    let mut setup = Setup::new();
    for index in 0..others + 2 {
        let lot = |part: u64| scramble(seed << 16 | index << 4 | part) as usize;
        let (square, role) =
            (Square::ALL[lot(0) % 64], if index < 2 { Role::King } else { Role::ALL[lot(1) % 5] });
        let color = Color::ALL[if index < 2 { index as usize } else { lot(2) % 2 }];
        let hp = 1 + lot(3) % usize::from(ruleset.numbers().hp(role).min(most_hp));
        setup.put(square, color, role).hp(square, hp as u8);
        if role != Role::Pawn {
            setup.facing(square, Direction::ALL[lot(4) % 4]);
        }
    }
    setup.turn(Color::ALL[seed as usize % 2]);
    Position::from_setup(&setup, ruleset).ok().filter(|it| it.outcome().is_none() && !it.has_only_kings())
}

/// The hunter's and the prey's, unless one has died.
fn kings(position: &Position, hunter: Color) -> Option<[Square; 2]> {
    Some([position.king(hunter)?, position.king(!hunter)?])
}

#[test]
fn a_formation_has_the_moves_that_the_rules_give() {
    let mut kinds = [0; 3];
    for (seed, rules) in (0..3000).zip([BATTLE, BATTLE, ODD_NUMBERS].into_iter().cycle()) {
        let Some(position) = scattered(&rules.parse().unwrap(), seed, 1 + seed % 11, 99) else { continue };
        let hunter = Color::ALL[(seed >> 1) as usize % 2];
        let (start, side) = (kings(&position, hunter).unwrap(), usize::from(position.turn() != hunter));
        let is_walk = |mv: &Move| mv.from() == start[side] && mv.kind() != MoveKind::Attack;
        let mut legal: Vec<_> = position.legal_moves().into_iter().filter(|mv| !is_walk(mv)).collect();

        let formation = Formation::of(&position, hunter);
        formation.for_each_move(position.numbers(), side, |_| Gait::Legal, &mut |passage, next| {
            let end = passage.after(&Kings::only(start));
            assert_eq!(passage.before(&Kings::ALL).contains(start), !end.is_empty(), "{position}");
            if end.is_empty() {
                return;
            }
            assert!(
                passage.before(&end).contains(start) && !passage.before(&!end).contains(start),
                "{position}"
            );
            let is_same = |&mv: &Move| {
                let played = after(&position, mv);
                Formation::of(&played, hunter) == next
                    && kings(&played, hunter).is_none_or(|it| Kings::only(it) == end)
            };
            let mv = legal.swap_remove(
                legal.iter().position(is_same).unwrap_or_else(|| panic!("{position}: {next:?}")),
            );
            kinds[usize::from(mv.kind() == MoveKind::Attack)
                + usize::from(mv.target().and(mv.promotion()).is_some())] += 1;
        });
        // A pawn that kills the king as it promotes has four moves with one result.
        legal.retain(|&mv| mv.promotion().is_none() || after(&position, mv).outcome().is_none());
        assert_eq!(legal, [], "{position}");
    }
    assert!(kinds.iter().all(|&count| count > 20), "{kinds:?}");
}

#[test]
fn three_pieces_get_the_verdict_of_the_other_solver() {
    let (ruleset, mut solver, mut results) =
        (Ruleset::builtin(Variant::Battle), LoneSolver::default(), [0; 3]);
    for position in (0..90).filter_map(|seed| scattered(&ruleset, seed, 1, 6)) {
        let result = solver.judge(&position, &|| true).unwrap().result;
        let expected = [Ordering::Less, Ordering::Greater]
            .map(|loss| if result == loss { Finding::Fallen } else { Finding::Held });
        let findings = [position.turn(), !position.turn()].map(|prey| defend(&position, prey, &|_| true));
        assert_eq!(findings, expected, "{position}");
        results[(result as i32 + 1) as usize] += 1;
    }
    assert!(results.iter().all(|&count| count > 10), "{results:?}");
}

/// By the rules themselves, along random games: whatever the hunter plays, the prey has a move that stays within the defence.
fn check_defence(root: &Position, prey: Color, terms: Terms) {
    let (graph, defence) = solve(root, prey, terms, &|_| true).unwrap_or_else(|it| panic!("{root}: {it:?}"));
    let is_held = |position: &Position| {
        let Some(kings) = kings(position, !prey) else { return position.king(prey).is_some() };
        let Some(id) = graph.find(&terms.simplify(Formation::of(position, !prey))) else { return false };
        let is_reached = position.has_only_kings() || defence.reached(id, HUNTER).contains(kings);
        is_reached && !graph.nodes[id].lost(HUNTER).contains(kings)
    };
    let moves = |position: &Position| {
        position.legal_moves().into_iter().map(|mv| after(position, mv)).collect::<Vec<_>>()
    };
    let answer = |position: &Position| {
        let is_over = position.outcome().is_some() || position.has_only_kings();
        assert!(position.king(prey).is_some(), "{root} falls");
        (!is_over).then(|| {
            moves(position).into_iter().find(is_held).unwrap_or_else(|| panic!("no answer in {position}"))
        })
    };
    let first = if root.turn() == prey { answer(root).unwrap() } else { *root };
    let mut position = first;
    for lot in (0..400).map(scramble) {
        let mut answers: Vec<_> = moves(&position).iter().filter_map(answer).collect();
        answers.retain(|it| it.outcome().is_none() && !it.has_only_kings());
        // Mostly forward, so that later formations are tried too.
        if lot % 4 == 0 && answers.iter().any(|it| it.counter() < 2) {
            answers.retain(|it| it.counter() < 2);
        }
        position = answers
            .get((lot >> 8) as usize % answers.len().max(1))
            .filter(|_| lot % 61 != 0)
            .map_or(first, |it| *it);
    }
}

#[test]
fn a_defence_has_an_answer_to_every_legal_move() {
    let fortress = |turns_freely, mobile| Terms::Fortress { turns_freely, mobile };
    for (fen, prey, terms) in [
        ("8/8/4K(7)n(w)k(1)1/8/4P(2)3/8/5r(1e)2/1q(e)6 w", Color::White, Terms::Perpetual),
        ("8/8/p7/Pp2K(5)3/1P6/1k(6)6/8/7b(3w) w", Color::White, fortress(true, None)),
        ("4k(7n)3/8/7p/5K(7w)p(2)P/6P1/8/8/8 w", Color::Black, fortress(true, None)),
        ("8/1k(6)6/1K(7s)6/4n(3w)3/8/2R(2w)5/8/8 w", Color::Black, fortress(false, None)),
        ("8/8/4R(1e)3/8/8/3k(n)4/6K(10)1/6N(s)1 w", Color::White, fortress(true, Some(Role::Rook))),
        ("8/8/8/3p4/b(e)2Pk(7)3/8/8/4K(6s)3 w", Color::Black, Terms::Fair),
    ] {
        check_defence(&Position::from_fen(fen, &Ruleset::builtin(Variant::Battle)).unwrap(), prey, terms);
    }
}
