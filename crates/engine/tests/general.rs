//! Rulesets that have no code of their own.

use hpchess_engine::{Engine, Level, Request, Score};
use hpchess_rules::{Color, Game, GameResult, Ruleset, Variant};

const CHESS: &str = "base = 'chess'";

fn vector_rulesets() -> Vec<Ruleset> {
    let vectors: serde_json::Value =
        serde_json::from_str(include_str!("../../rules/tests/conformance/mechanics.json")).unwrap();
    vectors["rulesets"]
        .as_object()
        .unwrap()
        .values()
        .map(|text| text.as_str().unwrap().parse().unwrap())
        .collect()
}

fn level(number: u8) -> Request {
    Request::default().level(Level::new(number).unwrap())
}

/// Plays to the end or to so many plies, with White's request and Black's.
fn play_out(engine: &mut Engine, mut game: Game, requests: [&Request; 2], plies: usize) -> Game {
    while let Some(analysis) =
        engine.search(&game, requests[game.position().turn() as usize]).filter(|_| game.moves().len() < plies)
    {
        let mut line = *game.position();
        analysis.lines()[0].pv().iter().for_each(|&mv| drop(line.play(mv).unwrap()));
        game.play(analysis.best_move()).unwrap();
    }
    game
}

#[test]
fn a_forced_win_is_found_and_carried_out_by_every_ending() {
    let free = "base = 'chess'\nrules.check = false\n";
    let sturdy = "pieces.king = { hp = 5, attack = 2 }\n";
    for (rules, fen, moves, reason) in [
        (CHESS.into(), "kbK5/pp6/1P6/8/8/8/8/R7 w", 2, "checkmate"),
        (CHESS.into(), "r5rk/5p1p/5R2/4B3/8/8/7P/7K w", 3, "checkmate"),
        (format!("{CHESS}\nrules.goal = ['e4']"), "kb6/pp6/p7/8/8/8/P7/7K w", 3, "goal"),
        (format!("{CHESS}\nrules.bare_king = true"), "r3k3/8/8/3N4/8/8/7P/7K w", 2, "bare-king"),
        (format!("{CHESS}\nrules.no_moves = 'loss'"), "k7/8/1PK5/8/8/8/8/7N w", 1, "no-moves"),
        (
            format!(
                "{free}{sturdy}pieces.knight = {{ style = 'strike', attack = 5 }}\nblack.pieces.king.moves = ''"
            ),
            "k7/7p/8/8/8/4N3/8/7K w",
            4,
            "king-lost",
        ),
        (format!("{free}{sturdy}rules.stand_moves = 2"), "k7/1K6/8/8/8/8/8/8 w - - 3 9", 1, "stand"),
        (
            format!("{free}{sturdy}rules.quiet_moves = 2\nrules.quiet_result = 'king-hp'"),
            "k(4)7/8/8/8/8/8/8/B6K w",
            2,
            "quiet-moves",
        ),
    ] {
        let game = Game::from_fen(rules.parse().unwrap(), fen).unwrap();
        let (mut engine, request) = (Engine::new(), Request::default().depth(12).nodes(300_000));
        let score = engine.search(&game, &request).unwrap().score();
        assert!(matches!(score, Score::Win(found) if found <= moves), "{fen}: {score}");
        let ending =
            play_out(&mut engine, game, [&request; 2], 20).outcome().map(|outcome| outcome.to_string());
        assert_eq!(ending, Some(format!("1-0 {reason}")), "{fen}");
    }
}

#[test]
fn a_queen_or_a_rook_mates_a_bare_king_and_does_not_stalemate_it() {
    for fen in ["8/8/8/4k3/8/8/8/KQ6 w", "8/8/8/4k3/8/8/8/KR6 w"] {
        let (game, request) =
            (Game::from_fen(CHESS.parse().unwrap(), fen).unwrap(), Request::default().nodes(10_000));
        let outcome = play_out(&mut Engine::new(), game, [&request; 2], 100).outcome();
        assert_eq!(outcome.map(|outcome| outcome.to_string()).as_deref(), Some("1-0 checkmate"), "{fen}");
    }
}

#[test]
fn every_ruleset_is_played_at_every_level_with_sound_lines() {
    let mut engine = Engine::with_hash_megabytes(1).unwrap();
    for (index, ruleset) in vector_rulesets().into_iter().enumerate() {
        let lower = level(1 + index as u8 % 9).nodes(500);
        let game = play_out(&mut engine, Game::new(ruleset), [&lower, &Request::default().nodes(300)], 30);
        assert!(game.moves().len() == 30 || game.outcome().is_some());
    }
}

#[test]
fn a_short_search_beats_a_beginner_under_mixed_rules() {
    let named = [
        Ruleset::builtin(Variant::Chess),
        Ruleset::builtin(Variant::Battle).unspecialised(),
        Ruleset::builtin(Variant::Hitpoint).unspecialised(),
    ];
    let skirmish = vector_rulesets().into_iter().find(|ruleset| ruleset.title() == "Skirmish");
    let (mut engine, strong) = (Engine::with_hash_megabytes(1).unwrap(), Request::default().nodes(1000));
    for ruleset in named.into_iter().chain([skirmish.unwrap()]) {
        for (color, requests) in [(Color::White, [&strong, &level(3)]), (Color::Black, [&level(3), &strong])]
        {
            let game = play_out(&mut engine, Game::new(ruleset.clone()), requests, 400);
            assert_eq!(game.result(), GameResult::Win(color), "{}: {}", ruleset.title(), game.position());
        }
    }
}

#[test]
fn kings_that_differ_are_left_to_the_search() {
    let rules = "base = 'battle'\nwhite.pieces.king = { moves = 'KD', attack = 15 }";
    let game = Game::from_fen(rules.parse().unwrap(), "k7/8/K(1)7/8/8/8/8/8 w").unwrap();
    let analysis = Engine::new().search(&game, &Request::default().depth(3)).unwrap();
    assert_eq!((analysis.best_move().to_string().as_str(), analysis.score()), ("a6a8", Score::Win(1)));
}
