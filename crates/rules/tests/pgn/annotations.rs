use std::time::Duration;

use hpchess_rules::{Color, Game, GameResult, Outcome, Reason, Ruleset, Variant, pgn::Record};

use crate::{battle, movetext, only_game};

#[test]
fn comments_variations_nags_and_clocks_are_kept() {
    let record = only_game(&battle(
        "{Before} 1. e4!? $14 { a\n  plan [%clk 1:02:03.5] [%eval 0.3] } ({or} 1. d4 d5 (1... Ra8@E?) 2. c4) (1. c4)\n\
         1... e5 ; rest of line\n* {After}",
    ));
    let first = &record.annotations()[0];
    assert_eq!(first.nags, [5, 14]);
    assert_eq!(first.clock, Some(Duration::from_millis(3_723_500)));
    assert_eq!(
        movetext(&record),
        "{Before} 1. e4 $5 $14 {[%clk 1:02:03.5]} {a plan [%eval 0.3]} ({or} 1. d4 d5 (1... Ra8@E $2) 2. c4) \
         (1. c4) 1... e5 {rest of line} {After} *"
    );
}

#[test]
fn a_clock_that_makes_no_sense_stays_as_text() {
    for clock in ["[%clk soon]", "[%clk 1:30]", "[%clk 90]", "[%clk 4294967295:60:00]"] {
        let record = only_game(&battle(&format!("1. e4 {{{clock}}}")));
        assert_eq!(record.annotations()[0].clock, None);
        assert_eq!(record.annotations()[0].comments, [clock]);
    }
}

#[test]
fn the_tags_carry_the_ruleset_the_start_and_the_reason() {
    let ruleset: Ruleset =
        "name = 'glass-cannons'\nbase = 'battle'\npieces.queen = { hp = 4, attack = 9 }".parse().unwrap();
    let mut game = Game::from_fen(ruleset, "3qk3/8/8/8/8/8/8/3QK3 b - - 0 7").unwrap();
    game.play(game.position().parse_move("Qxd1").unwrap()).unwrap();
    game.end(Outcome::loss(Color::White, Reason::Resignation)).unwrap();
    let mut record = Record::new(game);
    record.set_tag("TimeControl", "300+2").unwrap();
    record.set_tag("white", "A \"B\"]\n[Result \\").unwrap();

    let expected = r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "A \"B\"] [Result \\"]
[Black "?"]
[Result "0-1"]
[FEN "3qk3/8/8/8/8/8/8/3QK3 b - - 0 7"]
[Reason "resignation"]
[Ruleset "{ name = 'glass-cannons', base = 'battle', pieces = { queen = { hp = 4, attack = 9 } } }"]
[SetUp "1"]
[TimeControl "300+2"]
[Variant "battle"]

7... Qxd1 0-1

"#;
    assert_eq!(record.to_string(), expected);
    assert_eq!(only_game(expected), record);
}

#[test]
fn tags_that_the_game_writes_cannot_be_set() {
    let mut record = Record::new(Game::new(Ruleset::builtin(Variant::Battle)));
    for name in ["result", "FEN", "", "Two words", "A-B", "A]"] {
        assert!(record.set_tag(name, "x").is_err(), "{name}");
    }
}

#[test]
fn a_result_with_no_reason_is_kept_and_no_reason_is_invented() {
    let record = only_game(&battle("1. e4 1-0"));
    assert_eq!((record.result(), record.reason()), (GameResult::Win(Color::White), None));
    assert_eq!(movetext(&record), "1. e4 1-0");
}

#[test]
fn a_new_main_line_keeps_the_annotations_of_shared_moves() {
    let mut record = only_game(&battle("1. e4 {one} e5 {two} 1-0"));
    let mut game = record.game().clone();
    game.undo();
    game.play(game.position().parse_move("d5").unwrap()).unwrap();
    record.set_game(game);
    assert_eq!(movetext(&record), "1. e4 {one} 1... d5 *");
}
