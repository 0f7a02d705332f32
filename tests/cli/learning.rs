//! `learn`, and the commands that use what it writes.

use std::{fs, thread, time::Duration};

use serde_json::{Value, json};

use crate::support::{Folder, assert_says};

const RULES: &str =
    "base = 'chess'\nboard = '5x5'\nstart = 'rnbqk/ppppp/5/PPPPP/RNBQK w'\nrules.double_step = false";
const LEARN: &str = "learn --variant mini.toml --out mini.nnue";
const RECORD: &str = "mini.nnue.learning/learn.json";

fn workshop() -> Folder {
    let folder = Folder::new();
    folder.write("mini.toml", RULES);
    folder
}

fn record(folder: &Folder) -> Value {
    serde_json::from_str(&folder.read(RECORD)).unwrap()
}

#[test]
fn a_kill_loses_no_generation_and_the_best_is_kept() {
    let folder = workshop();
    let mut first =
        folder.command(&format!("{LEARN} --time 4s")).stdout(std::process::Stdio::null()).spawn().unwrap();
    while !folder.path().join("mini.nnue.learning/1.nnue").exists() {
        assert!(first.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(2));
    }
    first.kill().unwrap();
    first.wait().unwrap();
    let games = folder.read("mini.nnue.learning/1/games.pgn");

    // So short a time may or may not beat the engine's own evaluation, and each must be reported as it is.
    let run = folder.run(&format!("{LEARN} --time 1s"), "");
    let [out, err] = [run.0.stdout, run.0.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    let mut state = record(&folder);
    assert_eq!(folder.read("mini.nnue.learning/1/games.pgn"), games);
    assert_eq!(out.contains(" kept"), folder.path().join("mini.nnue").exists());
    assert_eq!(out.contains(" kept"), !err.contains("no network has beaten"));

    let network = fs::read(folder.path().join("mini.nnue.learning/1.nnue")).unwrap();
    let generation = |pairs: [u32; 5]| json!({"games": 50, "nodes": 50, "ms": 1000, "pairs": pairs});
    state["generations"] = json!([generation([1, 0, 5, 1, 1]), generation([0, 2, 5, 0, 1])]);
    state["spent_ms"] = json!(2000);
    folder.write(RECORD, &state.to_string());
    assert_says(
        &folder.run(&format!("{LEARN} --time 1s"), "").out(),
        &["dropped", "generation 1 is mini.nnue"],
    );
    assert_eq!(fs::read(folder.path().join("mini.nnue")).unwrap(), network);

    assert_says(&folder.run(&format!("{LEARN} --seed 2"), "").err(), &["--seed 1"]);
    assert_says(&folder.run("learn --variant duel --out mini.nnue", "").err(), &["learning of mini"]);
    assert_says(&folder.run("learn --variant duel --out mini.toml", "").err(), &["would be lost"]);
}

#[test]
fn play_analyse_and_balance_use_a_network_under_its_own_rules_alone() {
    let folder = workshop();
    folder.run("datagen --variant mini.toml --nodes 20 --games 30 --out data", "").out();
    folder.run("train data --epochs 1 --out mini.nnue", "").out();
    let with_and_without = |command: &str, input: &str| {
        ["--network mini.nnue", ""].map(|flag| folder.run(&format!("{command} {flag}"), input).out())
    };
    let game = folder.read("data/games.pgn").split("\n\n[Event").next().unwrap().to_owned();
    let [with, without] = with_and_without("analyse - --nodes 50", &game);
    assert_ne!(with, without);
    let [with, without] =
        with_and_without("play --variant mini.toml --elo 3000 --seed 1", &("go\n".repeat(6) + "discard\n"));
    assert!(with != without && with.contains("Elo 3000"));
    assert_says(&folder.run("play --network mini.nnue", "fen\ndiscard\n").out(), &["rnbqk/ppppp/5"]);

    let balance = "balance --variant mini.toml --games 4 --nodes 50 --out run";
    folder.run(&format!("{balance} --network mini.nnue"), "").out();
    assert_says(&folder.run(balance, "").err(), &["network"]);
    for command in ["play --variant duel", "balance --variant duel --out other"] {
        assert_says(
            &folder.run(&format!("{command} --network mini.nnue"), "").err(),
            &["a network for mini"],
        );
    }
}

#[cfg(unix)]
#[test]
fn play_takes_a_network_and_its_rules_through_a_pipe() {
    let network = include_bytes!("../../crates/engine/networks/battle.nnue");
    let folder = workshop();
    let run = crate::support::Run::of(folder.command("play --network /dev/stdin"), network);
    assert_says(&run.out(), &["BattleChess"]);
}
