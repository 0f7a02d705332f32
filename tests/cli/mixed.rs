//! Rulesets that mix the games, through the commands that show and play them.

use crate::support::{Folder, assert_says};

const ARCHERS: &str = "base = 'chess'\ntitle = 'Archers'\nauthor = 'Ada'\nlink = 'https://example.org/archers'\n\
    description = 'A short siege.'\nboard = '5x4'\nwalls = ['c2']\nstart = 'n3k/5/5/R1N1K'\n\
    pieces.rook = { title = 'archer', style = 'shoot', attack = 30 }\npieces.knight = { hp = 200, armour = 5 }\n\
    rules.goal = ['b2']";

#[test]
fn a_designers_game_has_its_own_credit_and_only_its_own_rules() {
    let folder = Folder::new();
    folder.write("mine.toml", ARCHERS);
    let out = folder.run("rules mine.toml", "").out();
    assert_says(
        &out,
        &["Archers By Ada. A short siege. https://example.org/archers Based on chess.", "The archer shoots"],
    );
    assert!(!["heal", "castle", "strikes back", "face"].iter().any(|word| out.contains(word)), "{out}");

    folder.write("other.toml", "base = 'battle'\npieces.king.armour = 9\nrules.tiring = 'all-moves'");
    let out = folder.run("rules other.toml", "").out();
    assert_says(
        &out,
        &["Based on BattleChess", "Warning: No attack can hurt either king.", "rules.tiring has no effect"],
    );
    assert!(!out.contains("alphablu3"));
}

#[test]
fn the_board_and_the_forecasts_follow_the_ruleset() {
    let folder = Folder::new();
    folder.write("mine.toml", ARCHERS);
    let out = folder.run("play --variant mine.toml --side both", "moves\nRc2\nRxa4\ndiscard\n").out();
    let shown = ["4 n200 . . . k1", "2 . . ### . .", "goal", "a b c d e Attack", "R is the archer", "*n175*"];
    assert_says(&out, &shown);
    assert_says(
        &out,
        &["Shots Rxa4: deals 25 to the knight on a4 (175 left; armour stops 5)", "archer on a1 shoots"],
    );
}

#[test]
fn ordinary_pgn_replays_as_chess_unless_a_file_has_that_name() {
    let folder = Folder::new();
    let out = folder.run("replay - --variant chess --explain", "1. f3 e5 2. g4 Qh4# 0-1").out();
    assert_says(&out, &["8 r n b", "0-1 Black wins: White is checkmated."]);
    assert!(!out.contains("HP") && !out.contains("King"), "{out}");
    folder.write("chess", "base = 'battle'\npieces.queen.hp = 99");
    assert_says(&folder.run("rules chess", "").out(), &["Q queen 99"]);
}

#[test]
fn random_rulesets_are_played_saved_replayed_reviewed_and_drawn() {
    let vectors = include_str!("../../crates/rules/tests/conformance/mechanics.json");
    let vectors: serde_json::Value = serde_json::from_str(vectors).unwrap();
    for number in 1..=8 {
        let folder = Folder::new();
        folder.write("r.toml", vectors["rulesets"][format!("random-{number}")].as_str().unwrap());
        assert_says(&folder.run("rules r.toml", "").out(), &["How a game ends"]);
        let lines = "moves\ngo\nmoves\ngo\nflip\ngo\nfen\nsave g.pgn\n";
        let played = folder.run("play --variant r.toml --side both --level 1 --seed 1", lines).out();
        let summary = folder.run("replay g.pgn --json", "").out();
        let summary: serde_json::Value = serde_json::from_str(&summary).unwrap();
        assert_says(&played, &[summary["fen"].as_str().unwrap()]);
        assert_says(&folder.run("analyse g.pgn --nodes 100 --threads 1", "").out(), &["[Annotator "]);
        assert_says(&folder.run("diagram g.pgn", "").out(), &[summary["fen"].as_str().unwrap()]);
    }
}
