use std::{fs, thread, time::Duration};

use hpchess_rules::{Role, Ruleset};

use crate::support::{Folder, assert_says};

const FRAIL: &str = "base = 'battle'\npieces.king.hp = 1";
const SMALL: &str = "tune --variant frail.toml --goals goals.toml --nodes 20 --max-plies 60 --out out.toml";
const SMALL_GOALS: &str = "[goals]\nothers = 'off'\nlength = [45, 60]";

fn frail_folder(goals: &str) -> Folder {
    let folder = Folder::new();
    folder.write("frail.toml", FRAIL);
    folder.write("goals.toml", goals);
    folder
}

/// Kills a run once it has saved some games, and returns its log.
fn kill_after(folder: &Folder, args: &str, games: usize) -> String {
    let mut run = folder.start(args);
    let log = || fs::read_to_string(folder.path().join("out.toml.tuning")).unwrap_or_default();
    while log().lines().count() <= games + 1 {
        assert!(run.child.try_wait().unwrap().is_none(), "it ended too soon");
        thread::sleep(Duration::from_millis(2));
    }
    run.child.kill().unwrap();
    run.child.wait().unwrap();
    log()
}

#[test]
fn it_mends_a_king_of_one_hp() {
    // With every number free there are other cures, and which is found depends on the engine.
    let bounds = "[bounds]\nothers = 'fixed'\nking.hp = [1, 30]\nrook.hp = [6, 14]\nbishop.hp = [5, 10]";
    let goals = "[goals]\nothers = 'off'\nking_rush = { max = 5 }\nlength = { min = 70 }";
    let folder = frail_folder(&format!("{goals}\n{bounds}"));
    let args =
        "tune --variant frail.toml --goals goals.toml --games 400 --nodes 60 --max-plies 100 --out new.toml";
    let out = folder.run(args, "").out();
    assert_says(
        &out,
        &["king.hp 1", "beyond chance", "nearer to the goals", "at 240 nodes", "Wrote new.toml"],
    );
    let winner: Ruleset = folder.read("new.toml").parse().unwrap();
    assert!(winner.name() == "new" && winner.numbers().hp(Role::King) > 5, "{out}");
    assert_eq!(folder.file_count(), 3, "the log is gone");
    assert!(out.lines().all(|line| line.len() <= 80), "{out}");

    let flags = out.lines().find(|line| line.starts_with("  --games")).unwrap();
    let replayed = folder.run(&format!("balance --variant new.toml --out run {flags}"), "").out();
    let row =
        |text: &str, label| text.lines().find(|line| line.starts_with(label)).unwrap().replace(" to ", "-");
    let length =
        row(&replayed, "Plies a game").split("  ").find(|cell| cell.contains('(')).unwrap().to_owned();
    assert_says(&row(&out, "length"), &[length.trim()]);
}

#[test]
fn a_killed_run_ends_as_an_unbroken_one_and_refuses_to_change() {
    let args = format!("{SMALL} --games 200");
    let whole = frail_folder(SMALL_GOALS).run(&format!("{args} --threads 2"), "").out();

    let folder = frail_folder(SMALL_GOALS);
    let log = kill_after(&folder, &format!("{args} --threads 1"), 20) + "{\"spent_ms\":1";
    folder.write("out.toml.tuning", &log);
    folder.write("other.toml", "[goals]\nlength = [1, 2]");
    for (from, to, why) in [
        ("frail.toml", "battle", "begun with other rules"),
        ("goals.toml", "other.toml", "begun with other goals"),
        ("--nodes 20", "--nodes 21", "begun with another --nodes"),
    ] {
        assert_says(&folder.run(&args.replace(from, to), "").err(), &[why]);
    }
    assert_eq!(folder.read("out.toml.tuning"), log);

    let resumed = folder.run(&args, "");
    let saved = log.matches('\n').count() - 1;
    assert_says(&String::from_utf8_lossy(&resumed.0.stderr), &[&format!("after {saved} games")]);
    assert_eq!(resumed.out(), whole);
}

#[test]
fn time_that_was_spent_stays_spent() {
    let folder = frail_folder(SMALL_GOALS);
    let log = kill_after(&folder, SMALL, 1);
    let (header, games) = log.split_once('\n').unwrap();
    let game = games.lines().next().unwrap().split_once(',').unwrap().1;
    let an_hour_in = format!("{header}\n{{\"spent_ms\":3600000,{game}\n");
    folder.write("out.toml.tuning", &an_hour_in);
    assert_says(&folder.run(SMALL, "").err(), &["after 1 game and 1h", "a longer --time"]);
    assert_eq!(folder.read("out.toml.tuning"), an_hour_in);
}

#[test]
fn a_ruleset_that_meets_its_goals_is_left_alone() {
    let folder = frail_folder("[goals]\nothers = 'off'\nlength = [0, 5000]");
    folder.write("out.toml", "mine");
    let out = folder.run(&format!("{SMALL} --games 100 --force"), "").out();
    assert_says(&out, &["No change was worth making", "meets 1 of 1 goals"]);
    let [winner, own] = [&folder.read("out.toml"), FRAIL].map(|text| text.parse::<Ruleset>().unwrap());
    assert_eq!(winner.fingerprint(), own.fingerprint());
}

#[test]
fn it_aims_at_a_pieces_worth_by_one_new_number() {
    // This queen is worth nothing: she does no harm, and dies of her first step.
    let folder = Folder::new();
    folder.write(
        "dull.toml",
        "base = 'chess'\nboard = '5x5'\nstart = 'q1k2/1pp2/5/1PP2/Q1K2'\n\
         pieces.queen = { moves = 'QN', hp = 1, attack = 0, fatigue = 1 }\n\
         rules = { check = false, bare_king = true, promotion = ['knight'], quiet_moves = 8 }",
    );
    let bounds = "[bounds]\nothers = 'fixed'\nqueen = { attack = 1, fatigue = [0, 1] }\npawn.armour = [0, 1]";
    folder.write("goals.toml", &format!("[goals]\nothers = 'off'\nqueen_worth = {{ min = 300 }}\n{bounds}"));
    let args =
        "tune --variant dull.toml --goals goals.toml --games 500 --nodes 30 --max-plies 60 --out new.toml";
    assert_says(&folder.run(&format!("{args} --max-changes 0"), "").err(), &["--max-changes"]);
    let out = folder.run(&format!("{args} --max-changes 2"), "").out();
    assert_says(
        &out,
        &["queen.fatigue 1 0", "queen_worth 300 Elo or more", "nearer to the goals", "and yours 0"],
    );
    assert!(!out.contains("pawn.armour"), "{out}");
}

#[test]
fn it_overwrites_nothing_and_names_each_fault() {
    let folder = frail_folder(SMALL_GOALS);
    for (name, why) in [("out.toml.tuning", "did not write it"), ("out.toml", "pass --force")] {
        folder.write(name, "mine");
        assert_says(&folder.run(SMALL, "").err(), &[why]);
        assert_eq!(folder.read(name), "mine");
    }
    assert_says(&folder.run(&format!("{SMALL} --time soon"), "").err(), &["such as 90s"]);
    folder.write("goals.toml", "[goals]\nlenght = [1, 2]");
    assert_says(&folder.run(SMALL, "").err(), &["goals.toml: line 2", "did you mean length?"]);
}

#[test]
fn printed_goals_read_back() {
    let folder = Folder::new();
    let goals = folder.run("tune --variant hitpoint --print-goals", "").out();
    assert_says(&goals, &["fairness = { min = 45, max = 55, weight = 2 }", "heal = [1, 6]"]);
    folder.write("goals.toml", &goals);
    assert_eq!(folder.run("tune --variant hitpoint --goals goals.toml --print-goals", "").out(), goals);
}
