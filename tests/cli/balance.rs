//! `balance` and `report`: the games and the files. What the figures say is tested in the lab.

use std::{fs, thread, time::Duration};

use serde_json::Value;

use crate::support::{Folder, assert_says};

const RUN: &str = "balance --variant battle --games 9 --nodes 100 --max-plies 80 --skill 1";
const FILES: [&str; 5] = ["games.pgn", "skill.pgn", "report.json", "report.html", "run.json"];

fn report(folder: &Folder, run: &str) -> Value {
    serde_json::from_str(&folder.read(&format!("{run}/report.json"))).unwrap()
}

#[track_caller]
fn assert_same_run(folder: &Folder, a: &str, b: &str) {
    for file in FILES {
        assert!(folder.read(&format!("{a}/{file}")) == folder.read(&format!("{b}/{file}")), "{file} differs");
    }
}

fn shards(folder: &Folder, count: u32) {
    for k in 1..=count {
        folder.run(&format!("{RUN} --shard {k}/{count} --out s{k}"), "").out();
    }
}

#[test]
fn threads_and_shards_change_no_byte() {
    let folder = Folder::new();
    folder.run(&format!("{RUN} --threads 1 --out one"), "").out();
    folder.run(&format!("{RUN} --threads 5 --out five"), "").out();
    assert_same_run(&folder, "one", "five");

    // The last shard has no turn at the four skill openings.
    shards(&folder, 5);
    folder.run("report s3 s1 s5 s2 s4 --out merged", "").out();
    assert_same_run(&folder, "one", "merged");
    folder.run("report merged --out merged", "").out();
    assert_same_run(&folder, "one", "merged");

    folder.run(&format!("{RUN} --seed 2 --out other"), "").out();
    assert_ne!(folder.read("one/games.pgn"), folder.read("other/games.pgn"));
}

#[test]
fn the_counts_agree_with_the_pgn_and_a_capped_game_is_no_draw() {
    let folder = Folder::new();
    folder.run("balance --variant hitpoint --games 6 --nodes 50 --max-plies 12 --out run", "").out();
    let report = report(&folder, "run");
    let counts = ["games", "white_wins", "black_wins", "draws", "unfinished"].map(|key| report[key].as_u64());
    assert_eq!(counts, [6, 0, 0, 0, 6].map(Some));
    let replayed = folder.run("replay --json run/games.pgn", "").out();
    assert_eq!(replayed.lines().filter(|game| game.contains("ply-cap")).count(), 6);
}

#[test]
fn a_duplicate_opening_is_not_played() {
    let folder = Folder::new();
    // The king has three steps, and three turns that are all the same pass. The pawn has two steps.
    folder.write("tiny.toml", "base = 'battle'\nstart = '7k/8/8/8/8/8/4P3/K7 w'");
    folder
        .run(
            "balance --variant tiny.toml --games 50 --nodes 20 --opening-plies 1 --max-plies 8 --out run",
            "",
        )
        .out();
    assert_eq!(report(&folder, "run")["games"], 6);
}

#[test]
fn a_run_carries_on_from_any_byte_and_grows() {
    let folder = Folder::new();
    folder.run(&format!("{RUN} --out whole"), "").out();
    let games = folder.read("whole/games.pgn");
    let third = games.match_indices("[Event ").nth(2).unwrap().0;
    folder.run(&format!("{} --out cut", RUN.replace("--games 9", "--games 4")), "").out();
    for end in [3, third - 40, third - 4, third - 1, third + 1, third + 60] {
        folder.write("cut/games.pgn", &games[..end]);
        folder.run(&format!("{RUN} --out cut"), "").out();
        assert_same_run(&folder, "whole", "cut");
    }
}

#[test]
fn a_kill_loses_no_finished_game_and_a_second_process_keeps_out() {
    let folder = Folder::new();
    let command = "balance --variant battle --games 100000 --nodes 100 --max-plies 30 --out run";
    let mut running = folder.start(command);
    let saved = || fs::read_to_string(folder.path().join("run/games.pgn")).unwrap_or_default();
    let wait_for = |games: usize| {
        while saved().matches("[Event ").count() < games {
            thread::sleep(Duration::from_millis(5));
        }
    };
    wait_for(3);
    assert_says(&folder.run(command, "").err(), &["another hpchess is at work in run"]);
    running.child.kill().unwrap();
    running.child.wait().unwrap();
    assert_says(&folder.run("report run --out merged", "").out(), &["run is not complete", "of its 100000"]);

    // A mark in a game survives only if the game is not played again.
    let before = saved().replacen("[Site \"?\"]", "[Site \"kept\"]", 1);
    folder.write("run/games.pgn", &before);
    folder.write("run/.hpchess-draft-killed", "half a file");
    let mut running = folder.start(command);
    wait_for(before.matches("[Event ").count() + 1);
    running.child.kill().unwrap();
    running.child.wait().unwrap();
    assert!(saved().starts_with(&before[..before.rfind("[Event ").unwrap()]));
    assert!(!folder.path().join("run/.hpchess-draft-killed").exists());
}

#[test]
fn an_interrupted_run_reports_its_games_so_far_and_still_merges_later() {
    let folder = Folder::new();
    folder.run(&format!("{RUN} --out whole"), "").out();
    shards(&folder, 2);
    let games = folder.read("s2/games.pgn");
    let torn = &games[..games.match_indices("[Event ").nth(2).unwrap().0 + 300];
    folder.write("s2/games.pgn", torn);
    let mut manifest: Value = serde_json::from_str(&folder.read("s2/run.json")).unwrap();
    manifest["played"] = Value::Null;
    folder.write("s2/run.json", &manifest.to_string());

    assert_says(&folder.run("report s1 s2", "").err(), &["add --out"]);
    assert_says(&folder.run("report s1 s2 --out whole", "").err(), &["whole holds a finished run"]);
    assert_says(&folder.run("report s1 s2 --out merged", "").out(), &["covers 7 of its 9 games"]);
    assert_eq!(report(&folder, "merged")["interrupted"], true);
    assert!(
        !folder.read("merged/report.html").contains("too few distinct")
            && folder.read("s2/games.pgn") == torn
    );

    shards(&folder, 2);
    folder.run("report s1 s2 --out merged", "").out();
    folder.run("report merged", "").out();
    assert_same_run(&folder, "whole", "merged");
}

#[test]
fn shards_that_do_not_belong_together_are_refused() {
    let folder = Folder::new();
    shards(&folder, 2);
    folder.write("frail.toml", "base = 'battle'\npieces.king.hp = 3");
    for (from, to, cause) in [
        ("--games 9", "--games 9 --seed 2", "--seed 2"),
        ("--nodes 100", "--nodes 50", "--nodes 50"),
        ("--games 9", "--games 8", "--games 8"),
        ("battle", "frail.toml", "the rules frail"),
    ] {
        folder.run(&format!("{} --shard 2/2 --out './{cause}'", RUN.replace(from, to)), "").out();
        let error = folder.run(&format!("report s1 './{cause}' --out merged"), "").err();
        assert_says(&error, &["are not of one run", cause]);
    }
    for (folders, cause) in [
        ("s1 s2 s1", "shard 1/2 is repeated"),
        ("s1", "shard 2/2 is missing"),
        ("s1 nowhere", "nowhere is no run"),
    ] {
        assert_says(&folder.run(&format!("report {folders} --out merged"), "").err(), &[cause]);
    }
    assert_says(&folder.run("report s1 s2 --out s2", "").err(), &["it is shard 2/2"]);
    assert!(!folder.path().join("merged").exists());

    let manifest = folder.read("s2/run.json");
    let padded = |bytes: usize| manifest.clone() + &" ".repeat(bytes - manifest.len());
    folder.write("s2/run.json", &padded(256 * 1024 + 1));
    assert_says(&folder.run("report s1 s2 --out merged", "").err(), &["run.json", "at most 256 KB"]);
    folder.write("s2/run.json", &padded(256 * 1024));

    let games = folder.read("s2/games.pgn");
    folder.write("s2/games.pgn", &games[..games.rfind("[Event ").unwrap()]);
    assert_says(&folder.run("report s1 s2 --out merged", "").err(), &["round 8 is missing"]);
    folder.write("s2/games.pgn", &format!("\u{feff}{}", games.replace('\n', "\r\n")));
    folder.run("report s1 s2 --out merged", "").out();
    assert_eq!(report(&folder, "merged")["games"], 9);
}

#[test]
fn what_a_folder_holds_is_never_lost() {
    let folder = Folder::new();
    folder.write("games.pgn", "mine");
    assert_says(&folder.run(&format!("{RUN} --out ."), "").err(), &["games.pgn is no part of a run"]);
    assert_eq!(folder.read("games.pgn"), "mine");

    folder.run(&format!("{RUN} --out run"), "").out();
    assert_says(&folder.run(&format!("{RUN} --seed 5 --out run"), "").err(), &["--seed 1, not --seed 5"]);
    let fewer = RUN.replace("--games 9", "--games 3");
    assert_says(&folder.run(&format!("{fewer} --out run"), "").err(), &["may only grow"]);
    let damaged = folder.read("run/games.pgn").replacen("\n\n1. ", "\n\n1. Ke5 ", 1);
    folder.write("run/games.pgn", &damaged);
    assert_says(&folder.run(&format!("{RUN} --out run"), "").err(), &["games.pgn", "Ke5"]);
    assert_eq!(folder.read("run/games.pgn"), damaged);
}

#[test]
fn a_report_has_the_sites_palette() {
    let site = include_str!("../../crates/site/web/css/site.css");
    let palette = include_str!("../../crates/lab/src/page/style.css").lines().take_while(|line| *line != "}");
    let colours: Vec<_> = palette.filter(|line| line.contains("--")).collect();
    assert!(colours.len() > 10);
    for colour in colours {
        assert!(site.contains(colour), "{colour}");
    }
}
