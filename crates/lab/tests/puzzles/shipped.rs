use std::{collections::HashSet, fs};

use hpchess_lab::puzzles::{Collection, Miner, Prover, Puzzle, Theme};
use hpchess_rules::{Ruleset, Variant};

use crate::plain;

fn text(variant: Variant) -> String {
    fs::read_to_string(format!("{}/../site/web/puzzles/{variant}.json", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn shipped() -> impl Iterator<Item = Collection> {
    Variant::ALL.iter().map(|&variant| {
        let collection = Collection::read(text(variant).as_bytes()).unwrap();
        assert_eq!(collection.ruleset, Ruleset::builtin(variant));
        collection
    })
}

#[test]
fn every_puzzle_is_proved() {
    for collection in shipped() {
        assert_eq!(Miner::new(2).unwrap().flaws(&collection, || ()), []);
    }
}

/// Confirms, by the plain search alone, that the key with `moves` to go wins, that none else does, and none sooner.
fn confirm(ruleset: &Ruleset, puzzle: &Puzzle, moves: u32) {
    let mut game = puzzle.played(ruleset).unwrap();
    let solver = game.positions()[1].turn();
    assert_eq!(game.position().king(!solver), None, "{}", puzzle.id);
    let key = game.moves()[game.moves().len() + 1 - 2 * moves as usize];
    for _ in 1..2 * moves {
        game.undo();
    }

    assert!(!plain::wins(&mut game, solver, 2 * moves - 2), "{}", puzzle.id);
    assert!(plain::wins_after(&mut game, key, solver, 2 * moves - 1), "{}", puzzle.id);
    for rival in game.position().legal_moves().into_iter().filter(|&mv| mv != key) {
        assert!(!plain::wins_after(&mut game, rival, solver, 2 * moves), "{rival} in {}", puzzle.id);
    }
}

#[test]
fn a_plain_search_confirms_every_last_two_moves_and_some_wins_in_three() {
    for Collection { ruleset, puzzles, .. } in shipped() {
        puzzles.iter().for_each(|puzzle| confirm(&ruleset, puzzle, 2));
        puzzles
            .iter()
            .filter(|puzzle| puzzle.moves() == 3)
            .step_by(10)
            .for_each(|puzzle| confirm(&ruleset, puzzle, 3));
    }
}

#[test]
fn every_wrong_first_move_has_a_defence_well_within_the_servers_limit() {
    for Collection { ruleset, puzzles, .. } in shipped() {
        for puzzle in puzzles {
            let game = puzzle.played(&ruleset).unwrap();
            let start = game.positions()[1];
            for wrong in start.legal_moves().into_iter().filter(|&mv| mv != game.moves()[1]) {
                let mut position = start;
                position.play_unchecked(wrong);
                let defence = Prover::new(5_000_000).defence(&position, puzzle.moves() as u32 - 1);
                assert!(
                    position.outcome().is_some() || matches!(defence, Ok(Some(_))),
                    "{wrong} in {}",
                    puzzle.id
                );
            }
        }
    }
}

#[test]
fn each_set_is_large_varied_and_in_order() {
    let special = [[Theme::Fatigue, Theme::Healing], [Theme::Retaliation, Theme::Turning]];
    for (Collection { puzzles, .. }, themes) in shipped().zip(special) {
        assert!(puzzles.len() >= 100 && puzzles.is_sorted_by_key(|puzzle| puzzle.difficulty));
        assert_eq!(puzzles.iter().map(|puzzle| puzzle.game).collect::<HashSet<_>>().len(), puzzles.len());
        for moves in 2..=4 {
            assert!(puzzles.iter().filter(|puzzle| puzzle.moves() == moves).count() >= 5, "win in {moves}");
        }
        for theme in themes {
            assert!(puzzles.iter().filter(|puzzle| puzzle.themes.contains(&theme)).count() >= 5, "{theme}");
        }
        let trivial =
            puzzles.iter().filter(|puzzle| puzzle.moves() == 2 && puzzle.themes.contains(&Theme::Onslaught));
        assert!(trivial.count() * 6 < puzzles.len());
    }
}

#[test]
fn a_file_is_read_as_people_save_it_and_written_back_the_same() {
    let clean = text(Variant::Battle);
    let notepad = format!("\u{feff}\r\n{}", clean.replace('\n', "\r\n"));
    let utf16: Vec<u8> = notepad.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [notepad.as_bytes(), &utf16] {
        assert_eq!(Collection::read(bytes).unwrap().to_string(), clean);
    }
    let refusal = |text: &str| Collection::read(text.as_bytes()).unwrap_err().to_string();
    assert!(refusal(r#"{"format": 2}"#).contains("format 2"));
    assert!(refusal(&clean[..500]).contains("not a puzzle file: EOF"));
    let second_line = clean.lines().nth(1).unwrap();
    assert!(refusal(&clean.replace(second_line, &second_line.repeat(2))).contains("twice"));
}
