//! Matches in which a player does without something, and matches from a file of openings.

use serde_json::Value;

use crate::support::{Folder, assert_says};

/// A small game with archers, which a side can hardly do without, and kings whose heal restores nothing.
const ARCHERS: &str = "base = 'chess'\nboard = '5x6'\nstart = 'r1k1r/1ppp1/5/5/1PPP1/R1K1R'\n\
                       pieces.rook = { moves = 'mKcQ', style = 'shoot' }\npieces.king.heal = 0\n\
                       rules = { check = false, bare_king = true, quiet_moves = 10 }";

fn summary(folder: &Folder, args: &str) -> Value {
    serde_json::from_str(&folder.run(&format!("match --json {args}"), "").out()).unwrap()
}

#[test]
fn a_mechanic_that_matters_shows_its_worth_and_an_idle_one_shows_none() {
    let folder = Folder::new();
    folder.write("archers.toml", ARCHERS);
    let args = "--variant archers.toml --nodes 150 --games 40 --option Hash=1";
    let worth = |players: &str| {
        let found = summary(&folder, &format!("{players} {args}"));
        ["low", "high"].map(|end| found["worth"][end].as_f64().unwrap_or(f64::INFINITY))
    };
    assert!(worth("hpchess without=shooting")[0] > 100.0);
    assert!(worth("without=rook hpchess")[0] > 0.0, "the worth is not the first player's result");
    let [low, high] = worth("hpchess without=healing");
    assert!(low < 0.0 && 0.0 < high, "{low} to {high}");
}

#[test]
fn the_handicap_follows_the_player_and_its_games_replay() {
    let folder = Folder::new();
    let args = "match --variant battle hpchess without=turning,knight --nodes 20 --games 2 --max-plies 30";
    let command = format!("{args} --threads 1 --pgn m.pgn");
    assert_says(&folder.run(&command, "").out(), &["Elo for turning and a knight: no effect is shown"]);
    let games = folder.read("m.pgn");
    let (first, second) = games.split_once("[Round \"2\"]").unwrap();
    assert_says(first, &["[BlackWithout \"turning and a knight\"]", "black = {", "r1bqkbnr/"]);
    assert_says(second, &["[WhiteWithout ", "white = {", "/R1BQKBNR"]);
    folder.run("replay m.pgn", "").out();
    assert_says(&folder.run(&command.replace(",knight", ""), "").err(), &["not from this match"]);
    for (lack, why) in [("healing", "has no healing to do without in battle"), ("luck", "but not \"luck\"")] {
        assert_says(&folder.run(&args.replace("turning,knight", lack), "").err(), &[why]);
    }
}

#[test]
fn openings_come_from_games_or_positions_as_people_save_them() {
    let folder = Folder::new();
    let args = "--variant chess hpchess greedy --nodes 20 --max-plies 8 --threads 1 --openings book";
    folder
        .write("book", "[Event \"?\"]\n1. e4 e5 2. Nf3 1-0\n\n[Event \"?\"]\n1. e4 e5 2. f4 *\n\n1. d4 d5 *");
    assert_eq!(summary(&folder, args)["games"], 6);
    let cut = summary(&folder, &format!("{args} --opening-plies 2 --games 6 --pgn cut.pgn"));
    assert_eq!((&cut["games"], &cut["out_of_openings"]), (&4.into(), &true.into()));
    assert_eq!(folder.read("cut.pgn").matches("1. d4 d5 ").count(), 2);

    let mate = "7k/8/6K1/8/8/8/8/R7 w - -";
    folder.write("book", &format!("\u{feff}My endings\r\n\r\n# easy\r\n{mate} id \"one\";\r\n"));
    let found = summary(&folder, &format!("{args} --pgn mate.pgn"));
    assert_eq!((&found["games"], &found["wins"]), (&2.into(), &1.into()));
    assert_says(&folder.read("mate.pgn"), &[&format!("[FEN \"{mate}"), "Ra8#"]);

    for (book, why) in [
        (format!("{mate}\n\n8/8/8/9 w"), "book: line 3:"),
        ("1. e4 e5 *\n1. e5 *".into(), "book: game 2"),
        ("1. f3 e5 2. g4 Qh4# 0-1".into(), "game 1: the game is already over"),
        (String::new(), "holds no opening"),
        (mate.replace("R7", "Q7").replace("7k", "6k1"), "not from this match"),
    ] {
        folder.write("book", &book);
        assert_says(&folder.run(&format!("match {args} --pgn mate.pgn"), "").err(), &[why]);
    }
}
