use std::{fs, thread, time::Duration};

use serde_json::Value;

use crate::support::Folder;

/// Short games, so that mining is quick.
const SKIRMISH: &str = "base = 'battle'\nstart = '2rk4/2ppp3/8/8/8/8/2PPP3/2RKQ3'\npieces.king.hp = 12";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("skirmish.toml", SKIRMISH);
    folder
}

fn mine(count: usize, more: &str) -> String {
    format!("puzzles --variant skirmish.toml --seed 3 --count {count} {more}")
}

#[test]
fn threads_a_kill_and_a_higher_count_all_lead_to_the_same_file() {
    let folder = folder();
    assert!(folder.run(&mine(9, "--out whole.json --threads 2"), "").out().starts_with("9 puzzles from "));

    folder.run(&mine(1, "--out parts.json --threads 1"), "").out();
    let first = folder.read("parts.json");
    let mut run = folder.start(&mine(9, "--out parts.json --threads 1"));
    while folder.read("parts.json") == first && run.child.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(5));
    }
    run.child.kill().unwrap();
    run.child.wait().unwrap();
    folder.run(&mine(9, "--out parts.json --threads 1"), "").out();

    assert_eq!(folder.read("parts.json"), folder.read("whole.json"));
    assert!(folder.run("puzzles --check parts.json", "").out().contains("proved in parts.json"));
}

#[test]
fn a_file_that_is_not_this_run_is_left_alone() {
    let folder = folder();
    folder.write("empty.json", r#"{"format":1,"ruleset":"base = 'battle'","seed":5,"games":0,"puzzles":[]}"#);
    for (args, why) in [
        (mine(1, "--out skirmish.toml"), "not a puzzle file"),
        (mine(1, "--out empty.json"), "other rules"),
        ("puzzles --variant battle --out empty.json".into(), "--seed 5"),
        (mine(1, "--out missing/new.json"), "cannot write missing/new.json"),
    ] {
        let refusal = folder.run(&args, "").err();
        assert!(refusal.contains(why), "{refusal}");
    }
    assert_eq!(folder.read("skirmish.toml"), SKIRMISH);
    assert_eq!(folder.file_count(), 2);
}

#[test]
fn rules_with_no_puzzles_end_with_a_message() {
    let folder = Folder::new();
    folder.write("peace.toml", "base = 'battle'\nstart = 'k7/8/8/8/8/8/8/7K'\nrules.stand_moves = 1");
    let refusal = folder.run("puzzles --variant peace.toml --out none.json", "").err();
    assert!(refusal.contains("500 games in a row gave no puzzle"), "{refusal}");
}

#[test]
fn a_check_names_each_false_puzzle() {
    let shipped = fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/crates/site/web/puzzles/battle.json"));
    let mut file: Value = serde_json::from_slice(&shipped.unwrap()).unwrap();
    file["puzzles"].as_array_mut().unwrap().truncate(2);
    file["puzzles"][1]["solution"].as_array_mut().unwrap().truncate(1);
    let refusal = Folder::new().run("puzzles --check -", &file.to_string()).err();
    let id = file["puzzles"][1]["id"].as_str().unwrap();
    assert!(
        refusal.contains(&format!("puzzle {id}: a solution has")) && refusal.contains("1 of 2"),
        "{refusal}"
    );
}

#[test]
fn a_win_that_kills_no_king_makes_a_puzzle() {
    let folder = Folder::new();
    folder.write(
        "hill.toml",
        "base = 'chess'\nboard = '5x6'\nstart = '1nk2/pp1p1/5/5/1P1PP/2KN1'\nrules.goal = ['a4', 'e3']",
    );
    let out = folder.run("puzzles --variant hill.toml --count 1 --out hill.json --threads 1", "").out();
    assert!(out.contains("  goal\n") || out.contains("  checkmate\n"), "{out}");
    assert!(folder.run("puzzles --check hill.json", "").out().starts_with("1 puzzle"));
}
