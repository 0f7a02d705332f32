//! However `play` ends, the game is kept, and nothing else is harmed.

use crate::support::{Folder, assert_says};

const SAVED: &str = "hpchess-hitpoint-1.pgn";

#[test]
fn the_printed_command_resumes_the_game_with_its_seats() {
    let folder = Folder::new();
    let out = folder.run("play --side black --level 2", "save \"my game.pgn\"\nNf6\n").out();
    let words = shlex::split(out.lines().last().unwrap()).unwrap();
    assert_eq!(words[1..], ["play", "my game.pgn"]);
    assert_eq!(folder.summary("my game.pgn")["plies"], 3);

    assert_says(&folder.run("play 'my game.pgn'", "Nc6\n").out(), &["White engine, level 2", "Black you"]);
    assert_eq!(folder.summary("my game.pgn")["plies"], 5);
    assert_eq!(folder.file_count(), 1);
}

#[test]
fn nothing_is_written_when_there_is_nothing_to_keep() {
    let folder = Folder::new();
    folder.run("play", "help\nquit\n").out();
    folder.run("play", "e4\ndiscard\n").out();
    assert_eq!(folder.file_count(), 0);
}

#[test]
fn other_files_are_never_replaced() {
    let folder = Folder::new();
    folder.write(SAVED, "my notes");
    let out = folder.run("play --side both", &format!("e4\nsave {SAVED}\nsave no/such.pgn\n")).out();
    assert_says(&out, &["holds something else", "cannot write no/such.pgn", "hpchess-hitpoint-2.pgn"]);
    assert_eq!(folder.read(SAVED), "my notes");
    assert_eq!(folder.summary("hpchess-hitpoint-2.pgn")["plies"], 1);
}

#[test]
fn a_file_changed_during_the_game_is_left_alone() {
    let folder = Folder::new();
    let mut play = folder.start("play --side both");
    play.say("save game.pgn");
    play.until("Resume it");
    folder.write("game.pgn", "something new");
    play.say("e4\nquit");
    play.until(SAVED);
    assert!(play.hang_up());
    assert_eq!(folder.read("game.pgn"), "something new");
}

#[test]
fn one_game_of_many_resumes_into_a_file_of_its_own() {
    let folder = Folder::new();
    let games =
        "[Variant \"hitpoint\"]\n\n1. e4 *\n\n[Variant \"hitpoint\"]\n[White \"Ann\"]\n\n1. d4 {mine} *\n";
    folder.write("club.pgn", games);
    assert_says(&folder.run("play club.pgn", "").err(), &["holds 2 games", "--game"]);
    assert_says(
        &folder.run("play club.pgn --game 2 --side both", "d5\nsave club.pgn\n").out(),
        &["Not saved"],
    );
    assert_eq!(folder.read("club.pgn"), games);
    assert_says(&folder.read(SAVED), &["Ann", "d4", "mine", "d5"]);
}

#[test]
fn a_finished_game_that_is_played_on_keeps_its_file() {
    let folder = Folder::new();
    folder.run("play --side both", "e4\nresign\n").out();
    folder.run(&format!("play {SAVED}"), "undo\ne5\n").out();
    assert_eq!(folder.summary(SAVED)["reason"], "resignation");
    assert_eq!(folder.summary("hpchess-hitpoint-2.pgn")["plies"], 2);

    folder.write("bare.pgn", "1. e4 1-0");
    assert_says(&folder.run("play bare.pgn --variant battle", "").out(), &["gives the result 1-0"]);
}

#[test]
fn a_ruleset_travels_in_the_saved_game() {
    let folder = Folder::new();
    folder.write("tired.toml", "base = 'hitpoint'\nrules.fatigue = 9");
    folder.run("play --variant tired.toml --side both", "e4\n").out();
    std::fs::remove_file(folder.path().join("tired.toml")).unwrap();
    assert_says(&folder.run("play hpchess-tired-1.pgn", "e5\n").out(), &["P21", "[p21]", "2. White>"]);
}

#[test]
fn lost_output_or_unreadable_input_keeps_the_game() {
    let folder = Folder::new();
    let mut play = folder.start("play --side both");
    play.say("e4");
    play.until("goes to e4");
    assert!(play.hang_up());
    assert_eq!(folder.summary(SAVED)["plies"], 1);

    assert_says(
        &folder.run(&format!("play {SAVED}"), &format!("e5\n{}", "x".repeat(9000))).err(),
        &["longer than"],
    );
    assert_eq!(folder.summary(SAVED)["plies"], 2);
}

#[cfg(unix)]
#[test]
fn signals_keep_the_game_at_the_prompt_and_while_the_engine_thinks() {
    for signal in ["INT", "HUP", "TERM"] {
        for opponent in ["--side both", "--level 10 --movetime 600000"] {
            let folder = Folder::new();
            let mut play = folder.start(&format!("play {opponent}"));
            play.say("e4");
            play.until("goes to e4");
            let kill = format!("kill -{signal} {}", play.child.id());
            assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
            play.until("Resume it");
            assert!(play.hang_up());
            assert_eq!(folder.summary(SAVED)["plies"], 1);
        }
    }
}
