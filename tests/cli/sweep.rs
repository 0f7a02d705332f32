//! `sweep`: its files and refusals. What its figures say is tested in the lab.

use serde_json::{Value, json};

use crate::support::{Folder, assert_says};

const SWEEP: &str = "sweep --variant short.toml --nodes 30 --max-plies 40";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("short.toml", "base = 'battle'\nstart = '2nqk3/2ppp3/8/8/8/8/2PPP3/2NQK3'");
    folder
}

#[test]
fn shards_and_a_sweep_that_grew_give_the_same_bytes_and_each_value_is_a_run() {
    let folder = folder();
    let sweep = |flags: &str| folder.run(&format!("{SWEEP} {flags}"), "").out();
    let whole = "--vary pieces.king.hp=1..2,9 --games 5";
    assert_says(&sweep(&format!("{whole} --threads 1 --out one")), &["by pieces.king.hp", "Plies a game"]);
    sweep("--vary pieces.king.hp=9,1 --games 2 --out grown");
    sweep(&format!("{whole} --out grown"));
    assert_says(&sweep(&format!("{whole} --shard 1/2 --out s1")), &["only shard 1/2"]);
    sweep(&format!("{whole} --shard 2/2 --out s2"));
    assert_says(&folder.run("report s1 --out merged", "").err(), &["shard 2/2 is missing"]);
    folder.run("report s2 s1 --out merged", "").out();
    for file in ["sweep.json", "sweep.html", "hp-9/games.pgn", "hp-1/report.html"] {
        for other in ["grown", "merged"] {
            assert!(
                folder.read(&format!("one/{file}")) == folder.read(&format!("{other}/{file}")),
                "{other}/{file}"
            );
        }
    }
    let stored: Value = serde_json::from_str(&folder.read("one/sweep.json")).unwrap();
    assert_eq!((&stored["format"], &stored["names"]), (&json!(1), &json!(["1", "2", "9"])));
    assert_says(&folder.run("compare one/hp-1 one/hp-9", "").out(), &["king HP is 1 in A, and 9 in B"]);

    let manifest = folder.read("one/vary.json");
    folder.write("one/vary.json", &format!("\u{feff}{}", manifest.replace('\n', "\r\n")));
    assert_says(&folder.run("report one s2 --out x", "").err(), &["not of one run"]);
}

#[test]
fn an_interrupted_sweep_reports_its_games_so_far() {
    let folder = folder();
    let mut running =
        folder.start(&format!("{SWEEP} --vary rules.retaliation=always,never --games 20000 --out run"));
    folder.wait_for_games("run/retaliation-always/games.pgn");
    running.child.kill().unwrap();
    running.child.wait().unwrap();
    assert_says(&folder.run("report run", "").out(), &["The sweep is not complete", "of its 40000 games"]);
}

#[test]
fn bad_values_and_other_work_are_refused_and_nothing_is_written() {
    let folder = folder();
    for (vary, cause) in [
        ("pieces.king.hp", "KEY=VALUES"),
        ("pieces.king.hpp=1,2", "did you mean pieces.king.hp"),
        ("pieces.king.hp=3", "two or more values"),
        ("pieces.king.hp=3,0", "from 1 to 250, not 0"),
        ("pieces.king.hp=1..250", "at most 24 values"),
        ("pieces.king.hp=5..3", "no range"),
        ("pieces.knight.moves=WF,K", "the same rules as"),
        ("rules.retaliation=always,nevr", "did you mean never"),
        ("rules.goal=none,e1", "over before its first move"),
        ("title=a,b", "changes no rule"),
    ] {
        assert_says(&folder.run(&format!("{SWEEP} --vary {vary} --out run"), "").err(), &[cause]);
    }
    assert_eq!(folder.file_count(), 1);

    folder.run(&format!("{SWEEP} --vary rules.rear=0,1 --games 1 --out run"), "").out();
    for (flags, cause) in
        [("rules.flank=0,1", "the key rules.rear"), ("rules.rear=2,1 --seed 2", "--seed 1, not")]
    {
        assert_says(&folder.run(&format!("{SWEEP} --vary {flags} --out run"), "").err(), &[cause]);
    }
    assert!(!folder.path().join("run/rear-2").exists());
    folder.write("sweep.html", "mine");
    assert_says(&folder.run(&format!("{SWEEP} --vary rules.rear=0,1 --out ."), "").err(), &["would be lost"]);
}
