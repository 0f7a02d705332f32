//! A search on several threads. None repeats exactly, so these hold only what every run must give.

use std::{collections::HashSet, time::Duration};

use hpchess_engine::{Analysis, Clock, Engine, Request, Score, StopHandle};
use hpchess_rules::{Game, Ruleset, Variant};

fn starts() -> impl Iterator<Item = Game> {
    Variant::ALL.iter().map(|&variant| Game::new(Ruleset::builtin(variant)))
}

fn threads(count: usize) -> Request {
    Request::default().threads(count)
}

/// Searches, and checks that every line can be played.
fn search(game: &Game, request: &Request) -> Analysis {
    let analysis = Engine::with_hash_megabytes(1).unwrap().search(game, request).unwrap();
    for line in analysis.lines() {
        let mut game = game.clone();
        line.pv().iter().for_each(|&mv| drop(game.play(mv).unwrap()));
    }
    analysis
}

#[test]
fn they_find_forced_wins() {
    for (variant, fen, moves) in [
        (Variant::Hitpoint, "4k(3)3/p7/8/8/8/8/8/K2R4 w", 1),
        (Variant::Battle, "7r(e)/8/4k(11)3/1pB1K(5)2Q(6e)/r(6)5p1/1P(1)2P3/P1P5/3R4 b", 2),
    ] {
        let game = Game::from_fen(Ruleset::builtin(variant), fen).unwrap();
        for count in [2, 4] {
            assert_eq!(search(&game, &threads(count).depth(6)).score(), Score::Win(moves), "{fen}");
        }
    }
}

#[test]
fn they_share_a_node_limit() {
    for game in starts() {
        for (count, limit) in [(2, 6000), (3, 1000), (8, 100), (4, 3), (4, 1)] {
            let nodes = search(&game, &threads(count).nodes(limit)).nodes();
            assert!(nodes <= limit, "{count} threads entered {nodes} of {limit} positions");
        }
    }
}

/// None of these searches would ever end if a thread missed its limit.
#[test]
fn they_all_end_with_the_time_or_a_stop() {
    let moment = Duration::from_millis(15);
    for game in starts() {
        search(&game, &threads(3).movetime(moment));
        search(&game, &threads(3).clock(Clock::new(4 * moment, Duration::ZERO)));

        let stop = StopHandle::new();
        let request = threads(3).stop(stop.clone());
        let stop_at_three = |so_far: &Analysis| {
            if so_far.depth() >= 3 {
                stop.stop();
            }
        };
        assert!(Engine::new().search_with(&game, &request, stop_at_three).unwrap().depth() >= 3);
        search(&game, &request);
    }
}

#[test]
fn they_give_distinct_lines_in_order_from_the_moves_allowed() {
    for game in starts() {
        let allowed = &game.position().legal_moves()[..4];
        for (lines, expected) in [(1, 1), (3, 3), (9, 4)] {
            let analysis = search(&game, &threads(3).depth(4).multi_pv(lines).search_moves(allowed.to_vec()));
            let firsts: HashSet<_> = analysis.lines().iter().map(|line| line.pv()[0]).collect();
            assert_eq!((analysis.depth(), analysis.lines().len(), firsts.len()), (4, expected, expected));
            assert!(firsts.iter().all(|mv| allowed.contains(mv)));
            assert!(analysis.lines().is_sorted_by(|a, b| a.score() >= b.score()));
        }
    }
}

#[test]
fn one_thread_repeats_after_several() {
    for game in starts() {
        let (mut engine, alone) = (Engine::new(), threads(1).nodes(2000));
        let before = engine.search(&game, &alone).unwrap();
        engine.search(&game, &threads(3).depth(4));
        assert_eq!(engine.search(&game, &alone).unwrap().lines(), before.lines());
    }
}
