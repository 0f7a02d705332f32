//! The `hpchess` command, run as its users run it.

mod analyse;
mod balance;
mod compare;
mod diagram;
mod matches;
mod perft;
mod play;
mod puzzles;
mod replay;
mod rules;
mod saving;
mod support;
mod training;
mod tune;

use support::Folder;

#[test]
fn every_command_has_help_and_completions() {
    let folder = Folder::new();
    let script = folder.run("completions bash", "").out();
    for command in
        ["play", "replay", "analyse", "diagram", "puzzles", "rules", "perft", "bench", "completions"]
    {
        assert!(folder.run(&format!("{command} --help"), "").out().contains("Usage:"), "{command}");
        assert!(script.contains(command), "{command}");
    }
    assert!(script.contains("hitpoint battle"));
}

#[test]
fn bench_ends_with_its_nodes_and_speed() {
    let out = Folder::new().run("bench", "").out();
    let words: Vec<&str> = out.lines().last().unwrap().split(' ').collect();
    let [nodes, "nodes", nps, "nps"] = words[..] else { panic!("{out}") };
    assert!(nodes.parse::<u64>().unwrap() > 0 && nps.parse::<u64>().unwrap() > 0);
}
