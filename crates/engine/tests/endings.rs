//! Two-king endings are played perfectly: held against plain minimax, and played out.

use std::{thread, time::Duration};

use hpchess_engine::{Analysis, Clock, Engine, Level, Request, Score, StopHandle};
use hpchess_rules::{Color, Game, Move, Position, Reason, Role, Ruleset, Square, Variant};

const HITPOINT: &str = "base = 'hitpoint'";
const BATTLE: &str = "base = 'battle'";
const FRESH_KINGS: &str = "4k3/8/8/8/8/8/8/4K3";
const DRAW: Score = Score::Centipawns(0);

fn game(rules: &str, fen: &str) -> Game {
    Game::from_fen(rules.parse().unwrap(), fen).unwrap()
}

/// A request under which the search alone sees nothing.
fn glance() -> Request {
    Request::default().depth(1).nodes(1)
}

struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as u32 % bound
    }

    /// Kings anywhere, but mostly near enough to fight, with any facing and either to move.
    fn kings(&mut self, ruleset: &Ruleset, most_hp: u8, counter: u32) -> Game {
        let white = Square::ALL[self.below(64) as usize];
        let reach = [1, 2, 3, 7][self.below(4) as usize];
        let near: Vec<_> =
            Square::ALL.iter().filter(|to| (1..=reach).contains(&white.distance(**to))).collect();
        let black = *near[self.below(near.len() as u32) as usize];
        let mut cells = vec![".".to_string(); 64];
        for (square, letter) in [(white, 'K'), (black, 'k')] {
            let hp = 1 + self.below(most_hp.min(ruleset.numbers().hp(Role::King)).into());
            let facing = ["n", "e", "s", "w"][self.below(4) as usize];
            let facing = if ruleset.variant() == Variant::Battle { facing } else { "" };
            cells[square as usize] = format!("{letter}({hp}{facing})");
        }
        let board = cells.chunks(8).rev().map(<[String]>::concat).collect::<Vec<_>>().join("/");
        let board = (1..=8).rev().fold(board, |board, gap| board.replace(&".".repeat(gap), &gap.to_string()));
        let turn = ["w", "b"][self.below(2) as usize];
        Game::from_fen(ruleset.clone(), &format!("{board} {turn} - - {counter} 90")).unwrap()
    }
}

/// The score of a game that has ended after so many plies.
fn final_score(end: &Position, side: Color, plies: usize) -> Option<Score> {
    let moves = plies.div_ceil(2) as u32;
    let decided = |winner| if winner == side { Score::Win(moves) } else { Score::Loss(moves) };
    Some(end.outcome()?.result.winner().map_or(DRAW, decided))
}

/// The score of a move for `side`, by trying every line to its end.
fn minimax(position: &Position, mv: Move, side: Color, ply: usize) -> Score {
    let mut next = *position;
    next.play_unchecked(mv);
    final_score(&next, side, ply).unwrap_or_else(|| {
        let scores = next.legal_moves().into_iter().map(|mv| minimax(&next, mv, side, ply + 1));
        if next.turn() == side { scores.max() } else { scores.min() }.unwrap()
    })
}

/// Whether every line runs to the end of the game, and ends as its score says.
fn is_solved(game: &Game, analysis: &Analysis) -> bool {
    analysis.lines().iter().all(|line| {
        let mut end = game.clone();
        line.pv().iter().for_each(|&mv| drop(end.play(mv).unwrap()));
        final_score(end.position(), game.position().turn(), line.pv().len()) == Some(line.score())
    })
}

/// Checks the score of every legal move, and gives the best.
fn check_against_minimax(engine: &mut Engine, game: &Game) -> Score {
    let (root, moves) = (game.position(), game.position().legal_moves());
    let analysis = engine.search(game, &glance().multi_pv(99).search_moves(moves.to_vec())).unwrap();
    assert_eq!(analysis.lines().len(), moves.len());
    assert!(
        analysis.lines().is_sorted_by(|a, b| a.score() >= b.score()) && is_solved(game, &analysis),
        "{root}"
    );
    for line in analysis.lines() {
        assert_eq!(line.score(), minimax(root, line.pv()[0], root.turn(), 1), "{} in {root}", line.pv()[0]);
    }
    analysis.score()
}

#[test]
fn a_late_counter_agrees_with_minimax() {
    let (mut engine, mut dice) = (Engine::new(), Dice(1));
    // In Hit-point Chess an attack resets the counter, so only low HP keeps minimax short.
    for (rules, most_hp, cases) in [
        (HITPOINT, 4, 150),
        (BATTLE, 9, 150),
        ("base = 'hitpoint'\nrules.fatigue = 3\npieces.king.attack = 4", 10, 40),
        ("base = 'battle'\nrules.retaliation = 'never'", 9, 40),
        ("base = 'battle'\nrules = { retaliation = 'in-reach', stand_moves = 500 }", 9, 40),
    ] {
        let ruleset: Ruleset = rules.parse().unwrap();
        let limit = game(rules, FRESH_KINGS).position().counter_limit().unwrap();
        let mut check = |case: u32| {
            check_against_minimax(&mut engine, &dice.kings(&ruleset, most_hp, limit - 1 - case % 5))
                .cmp(&DRAW)
        };
        let results: std::collections::HashSet<_> = (0..cases).map(&mut check).collect();
        assert_eq!(results.len(), 3, "wins, draws and losses are all met under {rules}");
    }
}

#[test]
fn fatigue_alone_agrees_with_minimax() {
    let (mut engine, mut dice) = (Engine::new(), Dice(2));
    for counter in (0..96).step_by(2) {
        let game = dice.kings(&Ruleset::builtin(Variant::Hitpoint), 4, counter);
        assert_ne!(check_against_minimax(&mut engine, &game), DRAW);
    }
}

#[test]
fn whole_endings_keep_their_promise() {
    let (mut engine, mut dice) = (Engine::new(), Dice(3));
    for name in ["hitpoint", "battle", "hitpoint-quick", "battle-tuned"] {
        for counter in (0..100).step_by(9) {
            let mut game = dice.kings(&Ruleset::named(name).unwrap(), 99, counter);
            let mut promises = Vec::new();
            while let Some(analysis) = engine.search(&game, &glance().seed(dice.below(99).into())) {
                promises.push((game.position().turn(), analysis.score()));
                game.play(analysis.best_move()).unwrap();
            }
            for (plies, (side, score)) in (1..).zip(promises.into_iter().rev()) {
                assert_eq!(final_score(game.position(), side, plies), Some(score), "{}", game.positions()[0]);
            }
        }
    }
}

#[test]
fn fifty_moves_save_a_king_only_if_it_lives_to_see_them() {
    let mut engine = Engine::new();
    let mut ending = |counter| {
        let mut game = game(HITPOINT, &format!("7k/8/8/8/8/8/8/K(3)7 w - - {counter} 90"));
        let analysis = engine.search(&game, &glance()).unwrap();
        analysis.lines()[0].pv().iter().for_each(|&mv| drop(game.play(mv).unwrap()));
        (analysis.score(), game.outcome().unwrap().reason)
    };
    assert_eq!(ending(96), (DRAW, Reason::FiftyMoves));
    assert_eq!(ending(95), (Score::Loss(3), Reason::KingLost));
}

#[test]
fn any_request_gets_the_same_answer_from_a_fresh_or_a_used_engine() {
    let (mut used, hour) = (Engine::new(), Duration::from_secs(3600));
    for game in [HITPOINT, BATTLE].map(|rules| game(rules, "4k(13)3/8/8/8/8/8/8/4K3 b - - 7 90")) {
        let expected = used.search(&game, &Request::default()).unwrap();
        assert!(is_solved(&game, &expected));
        for (request, depth, most_nodes) in [
            (glance(), 1, 1),
            (Request::default().nodes(0), 100, 0),
            (Request::default().depth(7).threads(2), 7, 100),
            (Request::default().clock(Clock::new(hour, Duration::ZERO)), 100, 100),
        ] {
            let mut reports = Vec::new();
            let fresh =
                Engine::new().search_with(&game, &request, |report| reports.push(report.clone())).unwrap();
            assert_eq!((fresh.lines(), fresh.depth()), (expected.lines(), depth));
            assert!(fresh.nodes() <= most_nodes);
            assert_eq!(fresh.nodes(), used.search(&game, &request).unwrap().nodes());
            assert_eq!(reports, [fresh]);
        }
    }
}

#[test]
fn chooses_among_the_moves_asked_for() {
    let (mut engine, game) = (Engine::new(), game(BATTLE, "8/8/8/8/8/8/8/K(2)k(3)6"));
    let (step, illegal) = (Move::step(Square::A1, Square::A2), Move::step(Square::A1, Square::A8));
    let mut scores = |request: Request| -> Vec<Score> {
        engine.search(&game, &request).unwrap().lines().iter().map(|line| line.score()).collect()
    };
    assert_eq!(scores(glance().multi_pv(2).search_moves([step, illegal])), [Score::Loss(1)]);
    assert_eq!(scores(glance().multi_pv(2).search_moves([illegal])), [Score::Win(1), Score::Loss(1)]);
    // An attack, two steps, and one of the three passes.
    assert_eq!(scores(glance().multi_pv(usize::MAX)).len(), 4);
}

#[test]
fn with_no_time_the_search_answers_and_the_solution_grows() {
    let stopped = StopHandle::new();
    stopped.stop();
    let no_time = Clock::new(Duration::ZERO, Duration::ZERO);
    for request in [glance().stop(stopped), glance().movetime(Duration::ZERO), glance().clock(no_time)] {
        let (mut engine, game) = (Engine::new(), game(HITPOINT, "4k(12)3/8/8/8/8/8/8/4K(12)3"));
        let attempts = (0..100).position(|_| is_solved(&game, &engine.search(&game, &request).unwrap()));
        assert!(attempts.is_some_and(|attempts| attempts > 0), "{attempts:?}");
    }
}

#[test]
fn lower_levels_cycles_and_large_tables_are_left_to_the_search() {
    let mut engine = Engine::new();
    for (rules, request) in [
        (HITPOINT, glance().level(Level::new(9).unwrap())),
        ("base = 'hitpoint'\nrules.fatigue = 0", glance()),
        ("base = 'hitpoint'\npieces.king.attack = 0", glance()),
        ("base = 'hitpoint'\npieces.king.hp = 51", glance()),
        ("base = 'battle'\nrules.stand_moves = 500\npieces.king.attack = 1", glance()),
    ] {
        let game = game(rules, FRESH_KINGS);
        assert!(!is_solved(&game, &engine.search(&game, &request).unwrap()), "{rules}");
    }
}

#[test]
fn the_longest_stand_is_solved_on_a_small_stack() {
    let game = game("base = 'battle'\nrules.stand_moves = 500", "4k(14)3/8/8/8/8/8/8/4K3");
    let run = move || {
        let analysis = Engine::new().search(&game, &glance()).unwrap();
        assert!(analysis.score() == Score::Win(500) && is_solved(&game, &analysis));
    };
    thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap();
}
