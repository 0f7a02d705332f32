//! Reading and writing PGN.

mod annotations;
mod as_people_save_it;
mod boundaries;
mod encodings;
mod faults;
mod limits;
mod other_programs;
mod round_trips;
mod standard;

use hpchess_rules::pgn::{Error, Reader, Record};

fn read(text: impl AsRef<[u8]>) -> Vec<Result<Record, Error>> {
    Reader::new(text.as_ref()).collect()
}

fn good_games(text: impl AsRef<[u8]>) -> Vec<Record> {
    read(text).into_iter().map(|record| record.unwrap_or_else(|error| panic!("{error}"))).collect()
}

fn only_game(text: &str) -> Record {
    let mut records = good_games(text);
    assert_eq!(records.len(), 1);
    records.remove(0)
}

/// The error of a bad game, having checked that the games around it are still read.
fn fault(bad: impl AsRef<[u8]>) -> String {
    let good = b"[Variant \"battle\"] 1. d4 *\n";
    let results = read([good, bad.as_ref(), b"\n\n[Event \"next\"]\n", good].concat());
    assert_eq!(results.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true], "{results:?}");
    assert_eq!(results[2].as_ref().unwrap().tag("Event"), Some("next"));
    results[1].as_ref().unwrap_err().to_string()
}

fn battle(movetext: &str) -> String {
    format!("[Variant \"battle\"]\n\n{movetext}\n")
}

fn movetext(record: &Record) -> String {
    record.to_string().split("\n\n").nth(1).unwrap().replace('\n', " ")
}
