use hpchess_rules::{Position, Ruleset, Variant};

use crate::support::{Folder, assert_says};

fn two_people(args: &str, input: &str) -> String {
    Folder::new().run(&format!("play --side both {args}"), input).out()
}

/// Plays arbitrary moves against the engine until the game ends, and checks the file that is left.
fn play_whole_game(variant: Variant, side: &str, result: &str) {
    let folder = Folder::new();
    let mut play = folder.start(&format!("play --variant {variant} --side {side} --level 4 --seed 1"));
    for turn in 0.. {
        assert!(turn < 1000, "the engine does not finish the game");
        play.say("fen");
        if play.until("> fen").starts_with("Game over") {
            break;
        }
        let position = Position::from_fen(&play.line(), &Ruleset::builtin(variant)).unwrap();
        let moves = position.legal_moves();
        let mv = moves[turn * 7 % moves.len()];
        play.say(&if turn % 2 == 0 { position.san(mv) } else { mv.to_string() });
        let mut next = position;
        next.play_unchecked(mv);
        if next.king(position.turn()).is_none() {
            play.say("yes");
        }
    }
    let fen = play.line();
    play.say("quit");
    play.until("See it again");
    assert!(play.hang_up());
    let summary = folder.summary(&format!("hpchess-{variant}-1.pgn"));
    assert_eq!([&summary["fen"], &summary["result"], &summary["reason"]], [&fen, result, "king-lost"]);
}

#[test]
fn a_whole_game_of_hit_point_chess() {
    play_whole_game(Variant::Hitpoint, "white", "0-1");
}

#[test]
fn a_whole_game_of_battlechess() {
    play_whole_game(Variant::Battle, "black", "1-0");
}

#[test]
fn no_flags_greet_a_newcomer_and_the_engine_answers() {
    let out = Folder::new().run("play", "\u{feff}e4\r\nhint\nundo\nfen\n").out();
    assert_says(&out, &["Hit-point Chess", "There is no check", "Q+30", "King 30/30", "Fatigue costs it 1"]);
    assert_says(&out, &["Black's", "Try ", "Took back 1. e4 and 1...", "RNBQKBNR w KQkq - 0 1"]);
    assert!(out.is_ascii() && !out.contains('\x1b'));
}

#[test]
fn a_seed_repeats_a_game() {
    let game = || Folder::new().run("play --level 1 --seed 5 --side random", &"go\n".repeat(9)).out();
    assert_eq!(game(), game());
}

#[test]
fn mistakes_are_explained_and_cost_nothing() {
    let out = two_people("", "ed3\nfoo\npass\nundo\nmoves z9\nresign now\nlevel 11\nfen\n");
    assert_says(&out, &["must attack", "or help for the commands", "no passing", "no move of yours"]);
    assert_says(&out, &["takes nothing", "1 to 10", "RNBQKBNR w KQkq - 0 1"]);
}

#[test]
fn moves_are_listed_with_forecasts() {
    let out = two_people("--variant battle", "e4\nd5\nmoves d5\n");
    assert_says(&out, &["exd5: deals 3 to the pawn on d5 (2 left), takes 3 back", "1 move in all"]);

    let wounded = |command| two_people("--fen 'k7/8/8/8/8/8/P(2)6P/1K5Q'", command);
    assert_says(
        &wounded("moves"),
        &["Ka1xa2 Kb2xa2: kills your pawn on a2", "Heals of unhurt pieces Qg2+h2"],
    );
    assert_says(&wounded("moves h2"), &["Qg2xh2: deals 1 to the pawn on h2 (29 left)"]);
}

#[test]
fn facing_follows_a_flipped_board() {
    let out = two_people("--variant battle", "Ra1@E\npass\nflip\n");
    let (before, after) = out.split_once("> flip").unwrap();
    assert_says(before, &["[R>9] N^7", "passes"]);
    assert_says(after, &["Nv7 R<9", "h g f e d c b a"]);
}

#[test]
fn killing_ones_own_king_asks_first() {
    let with = |answer| two_people("--fen 'k7/8/8/8/8/8/8/K(1)7'", &format!("Ka2\n{answer}"));
    assert_says(&with("y\n"), &["kills your own king", "0-1 Black wins"]);
    for refusal in ["", "\n", "no\n", "fen\n"] {
        assert!(!with(refusal).contains("Black wins"));
    }
}

#[test]
fn danger_and_the_stand_are_announced() {
    let out = two_people("--variant battle --fen '8/8/8/8/8/8/k7/K(4)7 w - - 96 80'", "pass\n");
    assert_says(&out, &["White's king can be killed next move, by Kxa1", "The stand: 2 moves left"]);
    assert!(!out.contains("Black's king can be killed"));
}

#[test]
fn games_end_by_word_and_undo_reopens_them() {
    assert_says(
        &two_people("", "e4\nresign\ne5\nundo\ndraw\n"),
        &[
            "1-0 White wins: Black resigned",
            "The game is over",
            "Took back the ending",
            "1... Black> draw",
            "1/2-1/2",
        ],
    );
    assert_says(&two_people("--variant battle", "draw\nabandon\n"), &["no draw by agreement", "* No result"]);
    assert_says(&Folder::new().run("play", "draw\n").out(), &["The engine plays on"]);
}
