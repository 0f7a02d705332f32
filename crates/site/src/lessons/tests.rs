use std::collections::BTreeSet;

use hpchess_rules::{Game, Position, Variant};

use super::{Course, Lesson};

fn lessons() -> impl Iterator<Item = (Variant, &'static Lesson)> {
    Variant::ALL
        .iter()
        .flat_map(|&game| Course::of(game).unwrap().lessons.iter().map(move |lesson| (game, lesson)))
}

fn position(variant: Variant, lesson: &Lesson, tries: &[String]) -> Position {
    *lesson.attempt(variant, tries).unwrap().game.position()
}

fn mistake(variant: Variant, lesson: &Lesson, tries: &[String], next: &str) -> Option<String> {
    let attempt = lesson.attempt(variant, &[tries, &[next.into()]].concat());
    attempt.unwrap_or_else(|error| panic!("{variant} {}: {next}: {error}", lesson.id)).mistake
}

/// The right moves after some tries, in SAN.
fn accepted(variant: Variant, lesson: &Lesson, tries: &[String]) -> BTreeSet<String> {
    let position = position(variant, lesson, tries);
    let moves = position.legal_moves();
    moves
        .iter()
        .map(|&mv| position.san(mv))
        .filter(|mv| mistake(variant, lesson, tries, mv).is_none())
        .collect()
}

#[test]
fn every_solution_meets_its_goal_and_every_written_mistake_is_legal_and_wrong() {
    for (variant, lesson) in lessons() {
        let mut tries = Vec::new();
        for step in &lesson.steps {
            for (mv, reason) in &step.wrong {
                assert_eq!(
                    mistake(variant, lesson, &tries, mv).as_ref(),
                    Some(reason),
                    "{}: {mv}",
                    lesson.id
                );
            }
            assert_eq!(mistake(variant, lesson, &tries, &step.solution), None, "{variant} {}", lesson.id);
            tries.push(step.solution.clone());
        }
    }
}

/// Every series of right moves, from none to those that finish the lesson.
fn ways(variant: Variant, lesson: &Lesson, tries: &[String]) -> Vec<Vec<String>> {
    let mut all = vec![tries.to_vec()];
    if tries.len() < lesson.steps.len() {
        let right = accepted(variant, lesson, tries);
        all.extend(right.into_iter().flat_map(|mv| ways(variant, lesson, &[tries, &[mv]].concat())));
    }
    all
}

#[test]
fn a_lesson_can_be_finished_after_any_right_move_and_failed_at_any_step() {
    for (variant, lesson) in lessons() {
        for tries in ways(variant, lesson, &[]).iter().filter(|tries| tries.len() < lesson.steps.len()) {
            let (right, here) = (accepted(variant, lesson, tries), position(variant, lesson, tries));
            let shown = lesson.attempt(variant, tries).unwrap().solution;
            assert!(
                shown.is_some_and(|mv| right.contains(&here.san(mv))),
                "{variant} {} {tries:?}",
                lesson.id
            );
            assert!(right.len() < here.legal_moves().len(), "{variant} {} cannot be failed", lesson.id);
        }
    }
}

/// The learner's moves and the last reply, as the rules tell them.
fn story(game: &Game) -> String {
    let plies = game.moves().len();
    let told = (0..plies).filter(|ply| ply % 2 == 0 || ply + 1 == plies);
    let sentences =
        Vec::from_iter(told.map(|ply| game.positions()[ply].describe(game.moves()[ply]).unwrap()));
    sentences.join(" ").replace("castles", "castles king and rook")
}

#[test]
fn praise_names_only_pieces_that_took_part_however_the_step_was_solved() {
    let words = |text: &str| -> BTreeSet<String> {
        text.split(|letter: char| !letter.is_alphabetic()).map(str::to_lowercase).collect()
    };
    for (variant, lesson) in lessons() {
        for tries in ways(variant, lesson, &[]).iter().filter(|tries| !tries.is_empty()) {
            let praise = words(&lesson.steps[tries.len() - 1].success);
            let story = story(&lesson.attempt(variant, tries).unwrap().game);
            for name in ["pawn", "knight", "bishop", "rook", "queen", "healer", "king"] {
                let is_fair = !praise.contains(name) || words(&story).contains(name);
                assert!(is_fair, "{variant} {} credits a {name} after: {story}", lesson.id);
            }
        }
    }
}

#[test]
fn every_move_that_meets_a_goal_is_accepted_and_no_other() {
    let cases: [(Variant, &str, &[&str]); 8] = [
        (Variant::Hitpoint, "kill", &["Bd4xd5", "Bd6xd5"]),
        (Variant::Hitpoint, "fatigue", &["Nf3"]),
        (Variant::Hitpoint, "friendly-fire", &["Ne2xf2", "Nf3xf2"]),
        (Variant::Hitpoint, "castling", &["O-O"]),
        (Variant::Hitpoint, "danger", &["Qd1+e1"]),
        (Variant::Battle, "turn", &["Be5@S", "Be5@W"]),
        (Variant::Battle, "danger", &["Kd6", "Ke6"]),
        (Variant::Battle, "pass", &["Kd4@E", "Kd4@S", "Kd4@W"]),
    ];
    for (variant, id, expected) in cases {
        let right = accepted(variant, Course::of(variant).unwrap().lesson(id).unwrap(), &[]);
        assert_eq!(Vec::from_iter(right), expected, "{variant} {id}");
    }
}

#[test]
fn a_mistake_with_no_written_reason_is_told_from_its_effects() {
    let lesson = Course::of(Variant::Hitpoint).unwrap().lesson("hit").unwrap();
    assert_eq!(
        mistake(Variant::Hitpoint, lesson, &[], "Rc2").unwrap(),
        "White's rook on c1 goes to c2. Fatigue costs it 1 (29 HP left). The pawn on d5 is untouched."
    );
}

#[test]
fn no_two_lessons_share_a_link() {
    let links: BTreeSet<_> = lessons().map(|(variant, lesson)| (variant.name(), &lesson.id)).collect();
    assert_eq!(links.len(), lessons().count());
}
