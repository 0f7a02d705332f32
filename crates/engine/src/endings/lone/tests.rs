use hpchess_rules::{Color, Direction, Ruleset, Setup, Square, Variant};

use super::*;
use crate::search::scramble;

/// Scatters a king, its officers and a bare king. `None` if two of them meet.
fn scattered(lot: u64, kings: [u8; 2], officers: &[(Role, u8)]) -> Option<Position> {
    let square = |index: usize| Square::ALL[(lot >> (6 * index)) as usize % 64];
    let (hunter, mut setup) = (Color::ALL[(lot >> 40) as usize % 2], Setup::new());
    setup.put(square(0), hunter, Role::King).hp(square(0), kings[0]);
    setup.put(square(1), !hunter, Role::King).hp(square(1), kings[1]);
    for (index, &(role, hp)) in (2..).zip(officers) {
        setup.put(square(index), hunter, role).hp(square(index), hp);
        if role != Role::Pawn {
            setup.facing(square(index), Direction::ALL[(lot >> (24 + 2 * index)) as usize % 4]);
        }
    }
    let position = Position::from_setup(&setup, &Ruleset::builtin(Variant::Battle)).ok()?;
    (position.occupied().count() as usize == 2 + officers.len()).then_some(position)
}

/// Plays a random game of moves that keep the result, in which each position must be worth its best move by the rules
/// themselves. A win must be brought home. Gives the result.
fn check_game(solver: &mut LoneSolver, mut position: Position, lot: u64) -> Ordering {
    let result = solver.judge(&position, &|| true).expect("it can be solved").result;
    for ply in 0..if result == Ordering::Equal { 40 } else { 400 } {
        let Some(Verdict { result: now, moves }) = solver.judge(&position, &|| true) else { return result };
        let worth = |&mv: &Move| solver.result(&after(&position, mv)).reverse();
        assert_eq!(position.legal_moves().iter().map(worth).max(), Some(now), "{position}");
        position.play_unchecked(moves[scramble(lot ^ ply) as usize % moves.len()]);
    }
    assert_eq!(result, Ordering::Equal, "{position} is never won");
    result
}

#[test]
fn one_officer_is_solved_as_the_rules_have_it() {
    let (mut solver, mut results) = (LoneSolver::default(), [0; 3]);
    for (number, lot) in (0..).zip((0..480).map(scramble)) {
        let role = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen][number / 120];
        let kings = [[3, 6, 7][(lot >> 44) as usize % 3], [4, 6][(lot >> 50) as usize % 2]];
        if let Some(position) = scattered(lot, kings, &[(role, [2, 6][(lot >> 54) as usize % 2])]) {
            results[(check_game(&mut solver, position, lot) as i32 + 1) as usize] += 1;
        }
    }
    assert!(results.iter().all(|&count| count > 20), "{results:?}");
}

#[test]
fn a_pawn_is_solved_as_the_rules_have_it() {
    let (mut solver, mut results) = (LoneSolver::default(), [0; 3]);
    for lot in (0..300).map(scramble) {
        let kings = [[3, 6, 7][(lot >> 44) as usize % 3], [4, 6][(lot >> 50) as usize % 2]];
        if let Some(position) = scattered(lot, kings, &[(Role::Pawn, [1, 5][(lot >> 54) as usize % 2])]) {
            results[(check_game(&mut solver, position, lot) as i32 + 1) as usize] += 1;
        }
    }
    assert!(results.iter().all(|&count| count > 20), "{results:?}");
}

#[test]
fn two_officers_are_solved_as_the_rules_have_it_however_often_the_work_is_put_down() {
    let (mut solver, mut results) = (LoneSolver::default(), [0; 3]);
    for lot in (0..120).map(scramble) {
        let Some(position) = scattered(lot, [1, 4], &[(Role::Bishop, 7), (Role::Knight, 1)]) else {
            continue;
        };
        let looks = std::cell::Cell::new(0);
        while solver.judge(&position, &|| looks.replace(looks.get() + 1) % 100 != 99).is_none() {}
        results[(check_game(&mut solver, position, lot) as i32 + 1) as usize] += 1;
    }
    assert!(results.iter().all(|&count| count > 0), "{results:?}");
}

#[test]
fn too_large_an_ending_is_refused_at_once_and_memory_is_given_back() {
    let position =
        |kings, officers| (0..).map(scramble).find_map(|lot| scattered(lot, kings, officers)).unwrap();
    let mut solver = LoneSolver::default();
    assert!(solver.judge(&position([7, 7], &[(Role::Rook, 9)]), &|| true).is_some());
    let large = position([15, 15], &[(Role::Rook, 9), (Role::Queen, 10)]);
    assert!(solver.judge(&large, &|| unreachable!()).is_none());
    for _ in 0..PATIENCE {
        assert!(!solver.solved.is_empty());
        solver.age();
    }
    assert!(solver.solved.is_empty());
}
