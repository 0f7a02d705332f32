//! The search as a user of the library sees it: endings, limits and levels.

use std::{thread, time::Duration};

use hpchess_engine::{Analysis, Clock, Engine, Level, Request, Score, StopHandle};
use hpchess_rules::{Color, Game, Move, MoveKind, Position, Ruleset, Variant};

const HITPOINT: &str = "base = 'hitpoint'";
const BATTLE: &str = "base = 'battle'";
/// Their two-king endings are too large to be solved, so the search plays them.
const UNSOLVED_HITPOINT: &str = "base = 'hitpoint'\npieces.king.hp = 99";
const UNSOLVED_BATTLE: &str = "base = 'battle'\nrules.stand_moves = 500\npieces.king.hp = 99";

fn game(rules: &str, fen: &str, moves: &str) -> Game {
    let mut game = Game::from_fen(rules.parse().unwrap(), fen).unwrap();
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
    game
}

fn start(variant: Variant) -> Game {
    Game::new(Ruleset::builtin(variant))
}

fn depth(plies: u32) -> Request {
    Request::default().depth(plies)
}

fn level(number: u8) -> Request {
    Request::default().level(Level::new(number).unwrap())
}

/// Searches, and checks that every line can be played.
fn search(game: &Game, request: &Request) -> Analysis {
    let analysis = Engine::new().search(game, request).unwrap();
    for line in analysis.lines() {
        let mut game = game.clone();
        line.pv().iter().for_each(|&mv| drop(game.play(mv).unwrap()));
    }
    analysis
}

fn score_of(game: &Game, mv: &str) -> Score {
    search(game, &depth(5).search_moves([game.position().parse_move(mv).unwrap()])).score()
}

fn random_move(position: &Position, seed: u64) -> Move {
    let moves = position.legal_moves();
    let lot =
        (position.key() ^ seed ^ u64::from(position.move_number()) << 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    moves[(lot >> 32) as usize % moves.len()]
}

/// Plays White's request against Black's. A side with none moves at random.
fn play_out(mut game: Game, players: [Option<Request>; 2], seed: u64) -> Game {
    let mut engine = Engine::new();
    while game.outcome().is_none() && game.moves().len() < 600 {
        let mv = match players[game.position().turn() as usize].clone() {
            Some(request) => engine.search(&game, &request.seed(seed)).unwrap().best_move(),
            None => random_move(game.position(), seed),
        };
        game.play(mv).unwrap();
    }
    game
}

#[test]
fn sees_every_way_to_lose_a_king() {
    assert_eq!(score_of(&game(HITPOINT, "4k(3)3/8/8/8/8/8/8/K2R4", ""), "Rd8xe8"), Score::Win(1));
    assert_eq!(score_of(&game(HITPOINT, "4k3/8/8/8/8/8/8/K(1)2R4", ""), "Ka2"), Score::Loss(1));
    assert_eq!(score_of(&game(HITPOINT, "4k3/8/8/8/8/8/8/K(3)2R4", ""), "Rb1xa1"), Score::Loss(1));
    assert_eq!(score_of(&game(BATTLE, "4k3/8/8/8/8/8/r7/K(4)7", ""), "Kxa2"), Score::Loss(1));
    // Black's king has three steps left in it, and nothing to attack.
    assert_eq!(
        search(&game(UNSOLVED_HITPOINT, "7k(3)/8/8/8/8/8/8/K7", ""), &depth(8)).score(),
        Score::Win(3)
    );
}

#[test]
fn wins_by_leaving_no_move() {
    let analysis = search(&game(HITPOINT, "kN6/N7/8/8/8/8/8/1R5K", ""), &depth(2));
    assert_eq!(analysis.score(), Score::Win(1));
    assert_eq!(analysis.best_move().to().to_string(), "b7");
}

#[test]
fn escapes_by_fifty_moves() {
    let lost = |counter| game(HITPOINT, &format!("k(9)7/8/8/8/8/8/3RRR2/7K b - - {counter} 80"), "");
    assert_eq!(search(&lost(99), &depth(5)).score(), Score::Centipawns(0));
    assert!(search(&lost(0), &depth(5)).score() < Score::Centipawns(-500));
}

#[test]
fn sees_a_third_repetition_across_resets_of_the_counter() {
    let fen = "7k/8/8/8/8/1q6/P7/R3K3 w - - 0 1";
    let rules = "base = 'hitpoint'\nrules.fatigue = 0";
    let cycle = "Rb1 Qb2xb1 Ra1 Qb1+a1 Kd1 Qb2 Ke1";
    let twice = game(rules, fen, &format!("{cycle} Qb3 {cycle}"));
    assert!(twice.position().counter() < 8);
    assert_eq!(score_of(&twice, "Qb3"), Score::Centipawns(0));
    assert_ne!(score_of(&game(rules, fen, cycle), "Qb3"), Score::Centipawns(0));
}

#[test]
fn counts_down_the_stand_whatever_the_table_remembers() {
    let mut engine = Engine::new();
    for (counter, moves) in [(996, 2), (992, 4), (999, 1), (994, 3)] {
        let game = game(UNSOLVED_BATTLE, &format!("7k(9)/8/8/8/8/8/8/K(10)7 w - - {counter} 90"), "");
        assert_eq!(engine.search(&game, &depth(12)).unwrap().score(), Score::Win(moves));
    }
}

#[test]
fn waits_out_the_limit_on_quiet_moves() {
    let game = game("base = 'battle'\nrules.quiet_moves = 5", "qr5k(9)/8/8/8/8/8/8/7K w - - 7 20", "");
    assert_eq!(search(&game, &depth(6)).score(), Score::Win(2));
}

#[test]
fn a_finished_game_has_no_analysis() {
    assert_eq!(Engine::new().search(&game(BATTLE, "8/8/8/8/8/8/8/K7", ""), &depth(1)), None);
}

/// The score that trying every line of `plies` proves, as plies to the end: positive for a win.
fn minimax(position: &Position, plies: u32, ply: i32) -> i32 {
    if let Some(outcome) = position.outcome() {
        return outcome
            .result
            .winner()
            .map_or(0, |side| if side == position.turn() { 100 - ply } else { ply - 100 });
    }
    let after = |mv| {
        let mut next = *position;
        next.play_unchecked(mv);
        -minimax(&next, plies - 1, ply + 1)
    };
    if plies == 0 { 0 } else { position.legal_moves().into_iter().map(after).max().unwrap() }
}

#[test]
fn short_forced_ends_agree_with_minimax() {
    let mut forced = 0;
    for (rules, seed) in
        [HITPOINT, BATTLE].into_iter().flat_map(|rules| (0..25).map(move |seed| (rules, seed)))
    {
        let whole = play_out(game(rules, "8/2n1k(4)3/8/3p4/8/2K(4)5/5R2/8", ""), [None, None], seed);
        for position in whole.positions().iter().rev().skip(1).take(4) {
            let expected = match minimax(position, 3, 0) {
                0 => continue,
                value if value > 0 => Score::Win(((100 - value) as u32).div_ceil(2)),
                value => Score::Loss(((100 + value) as u32).div_ceil(2)),
            };
            assert_eq!(
                search(&game(rules, &position.to_string(), ""), &depth(10)).score(),
                expected,
                "{position}"
            );
            forced += 1;
        }
    }
    assert!(forced >= 30, "only {forced} positions had a forced end");
}

#[test]
fn a_seed_and_a_node_limit_repeat_on_a_used_engine() {
    let mut engine = Engine::new();
    for request in [Request::default().nodes(5_000), level(4)] {
        for &variant in Variant::ALL {
            let (game, request) = (start(variant), request.clone().seed(9));
            engine.search(&game, &depth(7));
            let (used, fresh) = (engine.search(&game, &request).unwrap(), search(&game, &request));
            assert_eq!((used.lines(), used.nodes()), (fresh.lines(), fresh.nodes()));
        }
    }
}

#[test]
fn neither_other_rules_nor_a_lower_level_taint_a_search() {
    let (mut engine, game) = (Engine::new(), start(Variant::Battle));
    let other = Game::new("base = 'battle'\npieces.queen.attack = 1".parse().unwrap());
    for (earlier, request) in [(&other, depth(7)), (&game, level(8))] {
        engine.search(earlier, &request);
        assert_eq!(engine.search(&game, &depth(6)).unwrap().nodes(), search(&game, &depth(6)).nodes());
    }
}

#[test]
fn lines_are_distinct_and_in_order() {
    let analysis = search(&start(Variant::Hitpoint), &depth(4).multi_pv(usize::MAX));
    let firsts: std::collections::HashSet<Move> = analysis.lines().iter().map(|line| line.pv()[0]).collect();
    assert_eq!((analysis.lines().len(), firsts.len()), (38, 38));
    assert!(analysis.lines().is_sorted_by(|a, b| a.score() >= b.score()));
}

#[test]
fn limits_hold_on_crowded_boards_and_a_small_stack() {
    let tough = "\npieces.queen = { hp = 99, attack = 1 }\npieces.king = { hp = 99, attack = 1 }";
    let boards = [
        (BATTLE, "kqqqqqqq/QQQQQQQQ/qqqqqqqq/QQQQQQQQ/qqqqqqqq/QQQQQQQQ/qqqqqqqq/KQQQQQQQ"),
        (HITPOINT, "k1Q1Q1Q1/1Q1q1Q1Q/Q1Q1Q1q1/1Q1Q1Q1Q/q1Q1Q1Q1/1Q1Q1q1Q/Q1q1Q1Q1/1Q1Q1Q1K"),
    ];
    let run = move || {
        for (base, fen) in boards {
            for game in [game(base, fen, ""), game(&format!("{base}{tough}"), fen, "")] {
                let stopped = StopHandle::new();
                stopped.stop();
                for nodes in [0, 1, 50_000] {
                    assert!(search(&game, &Request::default().nodes(nodes)).nodes() <= nodes);
                }
                let no_time = Request::default().clock(Clock::new(Duration::ZERO, Duration::ZERO));
                for request in
                    [Request::default().stop(stopped), Request::default().movetime(Duration::ZERO), no_time]
                {
                    assert!(search(&game, &request).nodes() <= 256);
                }
            }
        }
        let stand = game(UNSOLVED_BATTLE, "7k(15)/8/8/8/8/8/8/K(15)7 w - - 960 90", "");
        assert_eq!(search(&stand, &depth(999)).depth(), 100);
    };
    thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn plays_whole_games_under_extreme_numbers() {
    for rules in [
        "base = 'hitpoint'\nrules = { heal = 99, fatigue = 99 }",
        "base = 'hitpoint'\n[pieces]\npawn = { hp = 1, attack = 99 }\nking = { hp = 99, attack = 0 }",
        "base = 'battle'\n[rules]\nretaliation = 'in-reach'\nquiet_moves = 40",
        "base = 'battle'\nrules.retaliation = 'never'\n[pieces]\nqueen = { hp = 99, attack = 99 }\npawn.attack = 0",
    ] {
        let game =
            play_out(Game::new(rules.parse().unwrap()), [Some(Request::default().nodes(1_000)), None], 1);
        assert_eq!(game.result().winner(), Some(Color::White), "{rules}");
    }
}

#[test]
fn converts_a_won_battle_ending() {
    let request = Some(Request::default().nodes(10_000));
    let game = play_out(game(BATTLE, "8/8/8/4k3/8/8/8/R2QK2R", ""), [request.clone(), request], 0);
    assert_eq!(game.result().winner(), Some(Color::White));
}

#[test]
fn officers_trap_a_bare_king_that_their_own_cannot_drive() {
    let request = Some(Request::default().nodes(20_000));
    for (officers, seed) in ["R1B1K(7)3", "RN2K(7)3", "R3K(7)2R", "1N1QK(7)3"].into_iter().zip(0..) {
        let start = game(BATTLE, &format!("8/8/8/4k(7)3/8/8/8/{officers}"), "");
        let end = play_out(start, [request.clone(), request.clone()], seed);
        assert_eq!(end.result().winner(), Some(Color::White), "{officers}");
    }
}

#[test]
fn levels_beat_those_well_below_them() {
    for &variant in Variant::ALL {
        for (strong, weak) in [(level(1), None), (level(4), Some(level(1))), (level(7), Some(level(4)))] {
            let game = play_out(start(variant), [weak, Some(strong)], 3);
            assert_eq!(game.result().winner(), Some(Color::Black), "{variant}");
        }
    }
}

#[test]
fn a_low_level_never_hits_its_own_pieces() {
    for seed in 0..5 {
        let game = play_out(start(Variant::Hitpoint), [Some(level(1)), Some(level(2))], seed);
        for (position, mv) in game.positions().iter().zip(game.moves()) {
            let ours = mv.target().is_some_and(|target| position.by_color(position.turn()).contains(target));
            assert!(!(ours && mv.kind() == MoveKind::Attack), "{mv} in {position}");
        }
    }
}

#[test]
fn a_great_lead_does_not_hide_a_win_in_three() {
    for (rules, fen) in [
        (
            HITPOINT,
            "1N(16)r(28)k(25)q(15)1nR(21)/1pP(22)P(25)1B(10)b(23)1/4p(17)N(14)2/1R(24)1P(26)p(16)P(22)1p(21)/\
             p(18)R(9)2P(18)3/1b(19)1r(16)B(22)K(5)p(16)r(16)/5R(25)2/5B(18)r(11)1 b - - 0 90",
        ),
        (BATTLE, "2q(2)5/K(1s)7/3n(w)1k(7)2/p7/R(4s)7/8/8/8 b - - 11 90"),
    ] {
        assert_eq!(search(&game(rules, fen, ""), &Request::default().nodes(200_000)).score(), Score::Win(3));
    }
}
