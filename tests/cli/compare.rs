use serde_json::Value;

use crate::support::{Folder, assert_says};

const SHORT: &str = "base = 'battle'\nstart = '2nqk3/2ppp3/8/8/8/8/2PPP3/2NQK3'\n[rules]\nquiet_moves = 5\n";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("short.toml", SHORT);
    folder.write("frail.toml", &format!("{SHORT}[pieces]\nking.hp = 1\n"));
    folder
}

#[test]
fn rulesets_compare_the_same_in_memory_on_disk_and_as_finished_runs() {
    let folder = folder();
    let command = "compare short.toml frail.toml --games 12 --nodes 30";
    let in_memory = folder.run(command, "").out();
    assert_says(&in_memory, &["king HP is 15 in A, and 1 in B", "White's score", "beyond chance"]);
    assert!(!in_memory.contains("Caution"));
    assert_eq!(folder.file_count(), 2);
    assert!(folder.run(&format!("{command} --out both"), "").out().starts_with(&in_memory));
    assert_eq!(folder.run("compare both/a both/b/report.json", "").out(), in_memory);
    // The ruleset is played as the run was.
    assert_eq!(folder.run("compare both/a frail.toml", "").out(), in_memory);

    let stored: Value = serde_json::from_str(&folder.read("both/comparison.json")).unwrap();
    assert_eq!((&stored["format"], &stored["b"]["games"]), (&1.into(), &12.into()));
    assert!(folder.read("both/comparison.html").contains("frail"));
}

#[test]
fn unlike_runs_bring_a_caution_and_bad_ones_a_reason() {
    let folder = folder();
    folder.run("balance --variant short.toml --games 2 --nodes 20 --out run", "").out();
    let unlike = folder.run("compare run short.toml --nodes 30", "").out();
    assert_says(&unlike, &["The rules are the same", "--nodes (20 and 30)", "no difference can be told"]);

    let report = folder.read("run/report.json");
    folder.write("saved.JSON", &format!("\u{feff}{}", report.replace('\n', "\r\n")));
    assert_says(&folder.run("compare run saved.JSON", "").out(), &["the engines may differ"]);
    folder.write("newer.json", &report.replacen("\"format\": 1", "\"format\": 2", 1));
    folder.write("cut.json", &report[..report.len() / 2]);
    for (args, reason) in [
        ("run newer.json", "newer.json: it has format 2"),
        ("run cut.json", "cut.json: it is not a report"),
        ("run .", "is no run of hpchess balance"),
        ("run absent", "no ruleset file of that name"),
        ("run run --games 5", "both are finished runs"),
    ] {
        assert_says(&folder.run(&format!("compare {args}"), "").err(), &[reason]);
    }

    let mut manifest: Value = serde_json::from_str(&folder.read("run/run.json")).unwrap();
    manifest["engine"] = (manifest["engine"].as_u64().unwrap() ^ 1).into();
    folder.write("run/run.json", &manifest.to_string());
    assert_says(&folder.run("compare run short.toml", "").out(), &["different versions of the engine"]);
    manifest["played"] = Value::Null;
    folder.write("run/run.json", &manifest.to_string());
    assert_says(&folder.run("compare run short.toml", "").err(), &["run is not complete"]);
}

#[test]
fn more_than_two_are_each_set_against_the_first() {
    let folder = folder();
    let out =
        folder.run("compare short.toml frail.toml short.toml --games 12 --nodes 30 --out all", "").out();
    assert_says(&out, &["short (C), 12 games", "king HP is 15 | 1 | 15", "White's score"]);
    let stored: Value = serde_json::from_str(&folder.read("all/comparison.json")).unwrap();
    let differences = &stored["figures"][0]["differences"];
    assert_eq!((&differences[0], &differences[2]["value"]), (&Value::Null, &0.0.into()));
    assert!(out.starts_with(&folder.run("compare all/a all/b all/c", "").out()));
    assert!(folder.read("all/comparison.html").contains("frail"));
    assert_says(&folder.run(&format!("compare{}", " battle".repeat(25)), "").err(), &["at most 24"]);
}
