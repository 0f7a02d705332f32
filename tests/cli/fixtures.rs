//! Files that an earlier hpchess wrote, which every later one must open whole. Neither they nor the values expected
//! of them may change, so nothing here depends on how the engine plays.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    time::Duration,
};

use flate2::read::GzDecoder;
use hpchess_engine::Network;
use hpchess_lab::train::{Corpus, Labelling};
use hpchess_rules::{
    Color, Retaliation, Role, Ruleset,
    pgn::{Reader, Record},
};
use serde_json::{Value, json};

use crate::support::{Folder, assert_says};

const BALANCE: &str =
    "balance --variant glass.toml --nodes 200 --seed 3 --skill 1 --max-plies 110 --shard 1/2";
const MATCH: &str = "match --variant glass.toml 'hpchess nodes=30' greedy --max-plies 60 --json";
const TUNE: &str = "tune --variant glass.toml --goals goals.toml --games 100 --nodes 20 --max-plies 40";

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/0.1").join(name)
}

/// A folder with a copy of every fixture.
fn copies() -> Folder {
    fn copy(from: &Path, to: &Path) {
        if from.is_dir() {
            fs::create_dir_all(to).unwrap();
            let names = fs::read_dir(from).unwrap().map(|entry| entry.unwrap().file_name());
            names.for_each(|name| copy(&from.join(&name), &to.join(&name)));
        } else {
            fs::copy(from, to).unwrap();
        }
    }
    let folder = Folder::new();
    copy(&fixture(""), folder.path());
    folder
}

fn ruleset(name: &str) -> Ruleset {
    Ruleset::read(File::open(fixture(name)).unwrap(), "").unwrap()
}

fn games(path: &Path) -> Vec<Record> {
    Reader::new(File::open(path).unwrap()).map(Result::unwrap).collect()
}

fn json(folder: &Folder, name: &str) -> Value {
    serde_json::from_str(&folder.read(name)).unwrap()
}

/// Makes a run seem to be by another engine.
fn sign(folder: &Folder, run: &str, engine: &Value) {
    let name = format!("{run}/run.json");
    let mut manifest = json(folder, &name);
    manifest["engine"] = engine.clone();
    folder.write(&name, &manifest.to_string());
}

#[test]
fn rulesets_keep_their_numbers_and_fingerprints() {
    let (glass, frail) = (ruleset("glass.toml"), ruleset("frail.toml"));
    let table =
        |rules: &Ruleset| Role::ALL.map(|role| (rules.numbers().hp(role), rules.numbers().attack(role)));
    assert_eq!(table(&glass), [(3, 2), (5, 3), (6, 5), (8, 6), (4, 9), (12, 1)]);
    assert_eq!(table(&frail), [(4, 3), (6, 4), (7, 2), (9, 5), (11, 0), (8, 1)]);
    assert_eq!(glass.numbers().retaliation(), Retaliation::InReach);
    assert_eq!([glass.numbers().stand_moves(), glass.numbers().quiet_moves()], [Some(20), Some(15)]);
    assert_eq!([frail.numbers().heal(), frail.numbers().fatigue()], [5, 2]);
    assert_eq!(glass.start().to_string(), "r1bqkbn1/1pppppp1/8/8/8/8/1PPPPP(2)P1/R(e)1BQKBN1 w - - 0 1");
    let identity = |rules: &Ruleset| format!("{} {:016x}", rules.name(), rules.fingerprint());
    assert_eq!([&glass, &frail].map(identity), ["glass fece47bf5dda0595", "frail 052de9f31fc4bb28"]);
}

#[test]
fn a_pgn_keeps_its_moves_tags_and_annotations() {
    let [battle, hitpoint] = &games(&fixture("games.pgn"))[..] else { panic!("there are two games") };
    let end = |record: &Record| {
        format!("{}, {} by {}", record.game().position(), record.result(), record.reason().unwrap().name())
    };
    assert_eq!(
        end(battle),
        "rnbqk(n)bnr/ppp1pppp/8/8/4p(2)3/8/PPPP1PPP/R(w)NBQKBNR w - - 2 4, 0-1 by resignation"
    );
    assert_eq!(
        end(hitpoint),
        "1N(19)1r4/3k(29)4/8/8/8/5n(9)2/5Q(26)2/5RK(12)1 w - - 0 43, 1/2-1/2 by agreement"
    );
    let rules = battle.game().ruleset();
    assert_eq!((rules.name(), rules.numbers().attack(Role::Queen)), ("glass-cannons", 9));
    let tags = ["Event", "Date", "White", "WhiteType"].map(|name| battle.tag(name).unwrap());
    assert_eq!(tags, [r#"The "glass" cup \ final"#, "2026.12.25", "Zoë", "human"]);

    assert_eq!(battle.comments(), ["Before the first move."]);
    assert_eq!(battle.annotations()[0].clock, Some(Duration::from_millis(297_300)));
    let capture = &battle.annotations()[2];
    assert_eq!((&capture.nags[..], capture.comments.concat().as_str()), (&[6][..], "Both pawns survive."));
    let [(push, _), (turn, notes)] = &capture.variations[0].moves[..] else { panic!("{capture:?}") };
    let (knight, praise) = &notes.variations[0].moves[0];
    assert_eq!([push, turn, knight].map(|mv| mv.to_string()), ["e4e5", "a8@e", "b8c6"]);
    assert_eq!(praise.nags, [1]);
}

#[test]
fn networks_evaluate_as_they_did() {
    let found = [("glass", "shard-1/skill.pgn"), ("frail", "datagen/games.pgn")].map(|(name, pgn)| {
        let file = GzDecoder::new(File::open(fixture(&format!("{name}.nnue.gz"))).unwrap());
        let network = Network::read(file).unwrap();
        assert_eq!(network.ruleset(), &ruleset(&format!("{name}.toml")));
        let games = games(&fixture(pgn));
        let positions = games.iter().flat_map(|record| record.game().positions());
        let in_play =
            positions.filter(|position| Color::ALL.iter().all(|&side| position.king(side).is_some()));
        let scores: Vec<i32> =
            in_play.map(|position| hpchess_engine::training::glance(&network, position)).collect();
        (scores.len(), scores[0], scores.iter().map(|score| score.abs()).sum::<i32>())
    });
    // The positions, the score of the start, and the sum of all the scores' sizes.
    assert_eq!(found, [(342, 371, 187_565), (302, 1314, 113_355)]);
}

#[test]
fn shards_merge_and_a_report_compares() {
    let folder = copies();
    folder.run("report shard-1 shard-2 --out whole", "").out();
    let report = json(&folder, "whole/report.json");
    let counts = ["games", "white_wins", "black_wins", "draws", "unfinished"].map(|key| &report[key]);
    assert_eq!(counts, [4, 2, 1, 0, 1]);
    assert_eq!(report["length"]["mean"]["value"], 61.0);
    assert_eq!(report["typical_game"]["scores"][0], "3.09");
    let pairs: Value = report["skill"].as_array().unwrap().iter().map(|step| step["pairs"].clone()).collect();
    assert_eq!(pairs, json!([[0, 0, 1, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 1, 0], [1, 0, 0, 0, 0]]));
    // The games are still those of the engine that played them.
    let player = |run| ["engine", "version"].map(|key| json(&folder, &format!("{run}/run.json"))[key].take());
    assert_eq!(player("whole"), player("shard-1"));

    folder.run("compare shard-1 whole --out both", "").out();
    assert_holds(&json(&folder, "both/comparison.json")["a"], &json(&folder, "shard-1/report.json"));
}

/// Fields may be added to a report, and none lost.
#[track_caller]
fn assert_holds(new: &Value, old: &Value) {
    match old {
        Value::Object(fields) => fields.iter().for_each(|(key, old)| assert_holds(&new[key], old)),
        Value::Array(items) => items.iter().enumerate().for_each(|(at, old)| assert_holds(&new[at], old)),
        _ => assert_eq!(new, old),
    }
}

#[test]
fn only_an_engine_that_plays_the_same_adds_to_a_run() {
    let folder = copies();
    folder.run(&format!("{BALANCE} --games 1 --out fresh"), "").out();
    let ours = json(&folder, "fresh/run.json")["engine"].take();
    let (more, stored) = (format!("{BALANCE} --games 5 --out shard-1"), folder.read("shard-1/games.pgn"));

    sign(&folder, "shard-1", &(ours.as_u64().unwrap() ^ 1).into());
    assert_says(&folder.run(&more, "").err(), &["it was played with an engine", "(hpchess 0.1.0), not"]);
    assert_eq!(folder.read("shard-1/games.pgn"), stored);
    sign(&folder, "shard-2", &ours);
    assert_says(&folder.run("report shard-1 shard-2 --out whole", "").err(), &["not of one run"]);

    sign(&folder, "shard-1", &ours);
    folder.run(&more, "").out();
    let grown = games(&folder.path().join("shard-1/games.pgn"));
    let moves = |games: &[Record]| games.iter().map(|record| record.game().clone()).collect::<Vec<_>>();
    assert_eq!(grown.len(), 3);
    assert_eq!(moves(&grown[..2]), moves(&games(&fixture("shard-1/games.pgn"))));
}

#[test]
fn training_reads_every_game_of_a_run() {
    let labelling = Labelling { horizon: 10.0, result_share: 0.05 };
    assert_eq!(Corpus::read(&[fixture("datagen")], labelling, || ()).unwrap().games(), 4);
}

#[test]
fn a_match_carries_on_from_its_games() {
    let folder = copies();
    // The tag covers how our engine plays, so the stored games are given today's.
    folder.run(&format!("{MATCH} --games 2 --pgn fresh.pgn"), "").out();
    let tag = |name| games(&folder.path().join(name))[0].tag("Match").unwrap().to_owned();
    folder.write("match.pgn", &folder.read("match.pgn").replace(&tag("match.pgn"), &tag("fresh.pgn")));

    let out = folder.run(&format!("{MATCH} --games 6 --pgn match.pgn"), "").out();
    let expected = json!({"games": 6, "wins": 6, "mean_plies": 22.5, "players": [{"nps": 626_341}]});
    assert_holds(&serde_json::from_str(&out).unwrap(), &expected);
}

#[test]
fn tuning_carries_on_from_its_log() {
    let folder = copies();
    let log = folder.read("tuned.toml.tuning");
    let signed = |engine: u32| log.replacen("4249603927", &engine.to_string(), 1);
    let ours = hpchess_lab::selfplay::Plan::new(ruleset("glass.toml"), 1, 1, 1).signature();
    let command = format!("{TUNE} --out tuned.toml");

    folder.write("tuned.toml.tuning", &signed(ours ^ 1));
    assert_says(&folder.run(&command, "").err(), &["it was begun with another engine"]);
    folder.write("tuned.toml.tuning", &signed(ours));
    let resumed = folder.run(&command, "");
    assert_says(&String::from_utf8_lossy(&resumed.0.stderr), &["Carrying on after 87 games"]);
    assert_says(&resumed.out(), &["Wrote tuned.toml"]);
}

#[test]
fn goals_keep_their_values_and_puzzles_their_proofs() {
    let folder = copies();
    let goals = folder.run("tune --variant glass.toml --goals goals.toml --print-goals", "").out();
    let stored = folder.read("goals.toml");
    for setting in stored.lines().map(|line| line.split('#').next().unwrap()) {
        assert_says(&goals, &[&setting.split_whitespace().collect::<Vec<_>>().join(" ")]);
    }
    assert_says(
        &folder.run("puzzles --check puzzles.json", "").out(),
        &["3 puzzles from 3 games", "3 win in 4"],
    );
}
