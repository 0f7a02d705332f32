use std::collections::BTreeSet;

use hpchess_lab::puzzles::{Prover, Puzzle, Unsettled};
use hpchess_rules::{Game, Ruleset};

use crate::plain;

fn game(ruleset: &str, fen: &str) -> Game {
    Game::from_fen(ruleset.parse().unwrap(), fen).unwrap()
}

/// The fewest plies in which the mover wins, by the prover, which must agree with the plain search at each depth.
fn shortest(game: &mut Game, most: u32) -> Option<u32> {
    let (position, solver) = (*game.position(), game.position().turn());
    (0..=most).find(|&plies| {
        let proved = Prover::new(u64::MAX).wins(&position, solver, plies).unwrap();
        let rules = game.ruleset().to_inline_toml();
        assert_eq!(proved, plain::wins(game, solver, plies), "{plies} plies from {position} under {rules}");
        proved
    })
}

#[test]
fn wins_that_need_no_blow_are_found() {
    for (why, ruleset, fen, plies) in [
        ("fatigue", "base = 'hitpoint'\nrules.fatigue = 30", "k7/8/8/8/8/8/8/4K2R w K", 2),
        ("no moves", "base = 'hitpoint'", "kN6/NN6/8/8/8/8/8/7K w", 1),
        ("no moves, by a block", "base = 'hitpoint'", "kN6/NN6/7p/6P1/7P/8/8/7K w", 1),
        ("the stand", "base = 'battle'", "k(14)7/8/8/8/8/8/8/7K w - - 97", 3),
        (
            "a kill starts the stand",
            "base = 'battle'\nrules.stand_moves = 1",
            "k(14)7/8/8/8/8/8/7p(1)/7K w",
            3,
        ),
        ("quiet moves", "base = 'battle'\nrules.quiet_moves = 2", "k(14)7/8/8/8/8/8/8/6NK w - - 1", 3),
    ] {
        assert_eq!(shortest(&mut game(ruleset, fen), 3), Some(plies), "{why}");
    }
}

/// Two weak kings and a few pieces, crowded into one corner so that blows, blocks and dead ends are common.
fn random_game(random: &mut fastrand::Rng, ruleset: &Ruleset) -> Game {
    let mut board = vec![vec!["1".to_owned(); 8]; 8];
    let mut squares: Vec<(usize, usize)> = (0..16).map(|square| (square / 4, square % 4)).collect();
    random.shuffle(&mut squares);
    for (index, (row, file)) in squares.into_iter().take(random.usize(2..8)).enumerate() {
        let others = if row == 0 { "NBRQnbrq" } else { "PNBRQppnbrq" };
        let letter =
            "Kk".chars().nth(index).or_else(|| random.choice(others.as_bytes()).map(|&byte| byte.into()));
        let hp = if ruleset.variant().has_facing() {
            random.u8(1..=5)
        } else {
            random.u8(1..=if index < 2 { 7 } else { 14 })
        };
        board[row][file] = format!("{}({})", letter.unwrap(), hp);
    }
    let rows: Vec<String> = board.iter().map(|row| row.concat()).collect();
    let (turn, counter) = (random.choice(["w", "b"]).unwrap(), random.choice([0, 0, 1, 97]).unwrap());
    Game::from_fen(ruleset.clone(), &format!("{} {turn} - - {counter} 60", rows.join("/"))).unwrap()
}

#[test]
fn it_agrees_with_plain_minimax_under_any_rules() {
    let mut random = fastrand::Rng::with_seed(4);
    for rules in [
        "base = 'hitpoint'",
        "base = 'hitpoint'\nrules = { fatigue = 0, heal = 9 }",
        "base = 'hitpoint'\nrules.fatigue = 6\npieces = { pawn.attack = 1, rook.attack = 5 }",
        "base = 'battle'",
        "base = 'battle'\nrules = { retaliation = 'in-reach', quiet_moves = 2, stand_moves = 1 }",
        "base = 'battle'\nrules.retaliation = 'never'\npieces = { king.attack = 1, pawn.attack = 1 }",
    ] {
        let ruleset: Ruleset = rules.parse().unwrap();
        let mut answers = BTreeSet::new();
        for round in 0..150 {
            let mut game = random_game(&mut random, &ruleset);
            let most = if game.position().occupied().count() <= 3 && round % 3 == 0 { 5 } else { 4 };
            answers.insert(shortest(&mut game, most));
        }
        assert!(
            [None, Some(1), Some(3)].iter().all(|answer| answers.contains(answer)),
            "{rules}: {answers:?}"
        );
    }
}

/// Positions from random games on a small board, under rules that mix every mechanic and ending.
#[test]
fn it_agrees_with_plain_minimax_under_mixed_rules() {
    let mut random = fastrand::Rng::with_seed(5);
    let (mut wins, mut reasons) = (0, BTreeSet::new());
    for _ in 0..60 {
        let mut pick = |choices: &[&'static str]| *random.choice(choices).unwrap();
        let text = format!(
            "base = '{}'\nboard = '4x5'\nstart = '1rk1/3p/4/P3/1KN1'\n{}\n{}\n{}\n{}\n\
             pieces.king.hp = {}\npieces.rook.hp = 2\npieces.knight.hp = 2\npieces.pawn.hp = 2",
            pick(&["battle", "battle", "hitpoint", "chess"]),
            pick(&[
                "",
                "rules.rear = 5",
                "rules.flank = 4",
                "walls = ['b3']",
                "black.pieces.king.armour = 1"
            ]),
            pick(&["", "", "rules.check = true", "rules.goal = ['c3']", "rules.bare_king = true"]),
            pick(&[
                "",
                "black.pieces.rook.attack = 9",
                "pieces.rook.style = 'shoot'",
                "pieces.king.heal = 1"
            ]),
            pick(&["", "rules.fatigue = 1", "rules.dying_blow = true", "rules.repetition = true"]),
            pick(&["1", "3", "7"]),
        );
        let mut game = Game::new(text.parse().unwrap());
        while game.outcome().is_none() && game.moves().len() < 16 {
            let mut fresh = Game::from_setup(game.ruleset().clone(), &game.position().into()).unwrap();
            wins += usize::from(game.moves().len() % 3 == 2 && shortest(&mut fresh, 3) == Some(3));
            game.play(*random.choice(&game.position().legal_moves()[..]).unwrap()).unwrap();
        }
        reasons.extend(game.outcome().map(|outcome| outcome.reason.name()));
    }
    assert!(wins >= 10 && reasons.len() >= 4, "{wins} wins in two, and {reasons:?}");
}

#[test]
fn every_ending_is_proved_and_no_blow_is_underrated() {
    for (rules, fen, plies) in [
        ("base = 'chess'", "k7/8/2K5/8/8/8/8/7R w", 3),
        ("base = 'battle'\nrules.goal = ['c3']", "k7/8/8/8/8/8/8/K7 w", 3),
        ("base = 'battle'\nrules.bare_king = true", "k7/7p(1)/8/8/8/8/8/K6R w", 1),
        ("base = 'battle'\nrules.flank = 11", "k6R/8/8/8/8/8/8/K7 w", 1),
        ("base = 'battle'\nblack.pieces.rook.attack = 15", "k7/8/8/8/8/8/8/K6r b", 1),
    ] {
        assert_eq!(shortest(&mut game(rules, fen), 3), Some(plies), "{rules}");
    }
}

#[test]
fn it_stands_aside_where_repetition_could_matter() {
    let rules = "base = 'battle'\nrules = { repetition = true, quiet_moves = 10 }";
    let game = game(rules, "k(14)7/8/8/8/8/8/8/6NK w - - 14");
    let wins = |plies| Prover::new(u64::MAX).wins(game.position(), game.position().turn(), plies);
    assert_eq!([wins(3), wins(7)], [Ok(false), Err(Unsettled::Repetition)]);
}

#[test]
fn running_out_of_positions_is_no_answer() {
    let game = game("base = 'battle'", "k(4)7/8/8/8/8/8/8/6NK w");
    assert_eq!(Prover::new(50).wins(game.position(), game.position().turn(), 7), Err(Unsettled::Exhausted));
}

#[test]
fn a_false_puzzle_is_refused_with_its_flaw() {
    let flaw = |fen: &str, line: &str| {
        let solution = line.split(' ').map(String::from).collect();
        let (id, fen, last_move) = (String::new(), fen.into(), "h8@n".into());
        let puzzle = Puzzle { id, game: 1, fen, last_move, solution, themes: BTreeSet::new(), difficulty: 0 };
        puzzle.prove(&"base = 'battle'".parse().unwrap()).err().map(|flaw| flaw.to_string())
    };
    // The king is walled in by its own men, and two blows of the knight's kill it.
    let one_knight = "6nk(8)/6nn/6N1/8/8/8/8/K7 b";
    assert_eq!(flaw(one_knight, "g6h8 h8@e g6h8"), None);
    assert_eq!(flaw(one_knight, "g6h8"), Some("a solution has 3, 5 or 7 plies, not 1".into()));
    assert_eq!(flaw(one_knight, "a1a2 h8@e g6h8"), Some("a1a2 does not force a win in 2".into()));
    assert_eq!(
        flaw(one_knight, "g6h8 h8@e a1a2"),
        Some("the last move, a1a2, does not kill the king".into())
    );
    let slow = flaw(one_knight, "a1a2 h8@e g6h8 h8@w g6h8");
    assert_eq!(slow, Some("there is a win in fewer than 3 moves where a1a2 is played".into()));
    let two_knights = "6nk(8)/5Nnn/6N1/8/8/8/8/K7 b";
    assert_eq!(flaw(two_knights, "g6h8 h8@e g6h8"), Some("f7h8 wins as soon as g6h8 does".into()));
}
