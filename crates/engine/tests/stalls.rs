//! BattleChess endings that might go on for ever: those that can be won are, and the others are known for what they are.

use std::cell::Cell;

use hpchess_engine::{
    Engine, Request, Score, StopHandle,
    training::{Finding, defend},
};
use hpchess_rules::{Color, Game, MoveKind, Role, Ruleset, Setup, Square, Variant};

fn battle(fen: &str) -> Game {
    Game::from_fen(Ruleset::builtin(Variant::Battle), fen).unwrap()
}

fn is_dead(game: &Game) -> bool {
    Engine::new().is_deadlock(game, &Request::default())
}

#[test]
fn a_lone_rook_wins_wherever_the_rules_say_that_it_can() {
    let (mut engine, request, mut longest_hunt, mut deadlocks) =
        (Engine::new(), Request::default().nodes(10_000), 0, 0);
    for lot in (1..40_u64).map(|number| number.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) {
        let [king, rook, prey] = [0, 6, 12].map(|shift| Square::ALL[(lot >> shift) as usize % 64]);
        let mut setup = Setup::new();
        setup.put(king, Color::White, Role::King).put(rook, Color::White, Role::Rook).put(
            prey,
            Color::Black,
            Role::King,
        );
        setup.hp(king, 7).hp(prey, 7).turn(Color::Black);
        let Ok(mut game) = Game::from_setup(Ruleset::builtin(Variant::Battle), &setup) else { continue };
        if game.position().occupied().count() < 3 {
            continue;
        }
        let score = engine.search(&game, &request).unwrap().score();
        if score == Score::Centipawns(0) {
            deadlocks += 1;
            assert!(
                deadlocks > 2 || defend(game.position(), Color::Black, &|_| true) == Finding::Held,
                "{}",
                game.start()
            );
            continue;
        }
        while let Some(analysis) = engine.search(&game, &request).filter(|_| game.moves().len() < 400) {
            game.play(analysis.best_move()).unwrap();
        }
        let winner = if score < Score::Centipawns(0) { Color::White } else { Color::Black };
        assert_eq!(game.result().winner(), Some(winner), "{}", game.start());
        longest_hunt =
            longest_hunt.max(game.moves().iter().position(|mv| mv.kind() == MoveKind::Attack).unwrap());
    }
    assert!(longest_hunt > 20 && deadlocks > 0, "{longest_hunt} plies, {deadlocks} deadlocks");
}

#[test]
fn two_officers_win_where_the_search_alone_found_no_way() {
    let mut game = battle("8/3k(1)4/8/8/1n(1n)6/8/3b(n)4/6K(4s)1 b - - 209 300");
    let (mut engine, request) = (Engine::new(), Request::default().nodes(10_000));
    while let Some(analysis) = engine.search(&game, &request).filter(|_| game.moves().len() < 200) {
        game.play(analysis.best_move()).unwrap();
    }
    assert_eq!(game.result().winner(), Some(Color::Black));
}

#[test]
fn three_minor_pieces_catch_a_bare_king() {
    let (mut engine, request) = (Engine::new(), Request::default().nodes(10_000));
    let homes = ["1N1BK(7)1N1", "1NN1K(7)1N1", "2B1K(7)NN1", "N1N1K(7)2N"];
    let fens =
        homes.iter().flat_map(|home| ["3k(7)4", "6k(7)1"].map(|prey| format!("8/8/8/{prey}/8/8/8/{home} b")));
    for mut game in fens.map(|fen| battle(&fen)) {
        while let Some(analysis) = engine.search(&game, &request).filter(|_| game.moves().len() < 400) {
            game.play(analysis.best_move()).unwrap();
        }
        assert_eq!(game.result().winner(), Some(Color::White), "{}", game.start());
    }
}

#[test]
fn a_deadlock_is_claimed_only_where_it_is_proved() {
    assert!(is_dead(&battle("8/8/7k(7n)/8/8/4N(e)3/8/6K(7s)1 w")));
    assert!(is_dead(&battle("8/7k(7n)/8/8/8/3K(7)1N(e)2/8/3n(3e)4 w")));
    assert!(is_dead(&battle("8/8/8/6k(8)1/4P3/7K(6)/8/8 w")));
    assert!(is_dead(&battle("8/8/p7/Pp2K(5)3/1P6/1k(6)6/8/7b(3w) w")), "a fortress");
    assert!(is_dead(&battle("5Q(w)2/8/2Pk(7n)4/2K(2s)5/8/8/8/8 w")), "a perpetual threat");
    for fen in [
        "8/8/8/8/8/7k(7)/P7/K(7)7 w",
        "k(4)7/8/1K6/8/8/8/8/7R b",
        "k(4)7/8/1K6/8/8/8/P7/7R b",
        "4k3/8/8/8/8/8/8/4K3 w",
    ] {
        assert!(!is_dead(&battle(fen)), "{fen}");
    }
    let limited = Ruleset::named("battle-decisive").unwrap();
    assert!(!is_dead(&Game::from_fen(limited, "8/8/7k(7n)/8/8/4N(e)3/8/6K(7s)1 w").unwrap()));
}

#[test]
fn an_unfinished_proof_claims_nothing() {
    let (game, stopped) = (battle("8/7k(7n)/8/8/8/3K(7)1N(e)2/8/3n(3e)4 w"), StopHandle::new());
    stopped.stop();
    assert!(!Engine::new().is_deadlock(&game, &Request::default().stop(stopped)));
    assert_eq!(defend(game.position(), Color::White, &|_| false), Finding::Unknown);
}

#[test]
fn a_proof_on_a_crowded_board_stops_at_its_limit() {
    let army = |queen: &str| format!("{}/", queen.repeat(8)).repeat(2);
    let game = battle(&format!("k7/pppppppp/{}{}PPPPPPPP/K7 w", army("q"), army("Q")));
    let most = Cell::new(0);
    let may_go_on = |bytes: usize| {
        most.set(bytes.max(most.get()));
        bytes < 4 << 20
    };
    assert_eq!(defend(game.position(), Color::White, &may_go_on), Finding::Unknown);
    assert!((4 << 20..5 << 20).contains(&most.get()), "{}", most.get());
}
