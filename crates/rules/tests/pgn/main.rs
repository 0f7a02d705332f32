//! Reading and writing PGN.

mod annotations;
mod as_people_save_it;
mod boundaries;
mod faults;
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

fn battle(movetext: &str) -> String {
    format!("[Variant \"battle\"]\n\n{movetext}\n")
}
