mod copies;
#[cfg(target_os = "linux")]
mod disk;
mod http;
mod kills;
mod seat;
mod server;
mod socket;
mod transcript;

use std::time::{Duration, Instant};

pub use copies::copy_game;
#[cfg(target_os = "linux")]
pub use disk::{fill_disk, free_disk};
pub use http::{Reply, Request};
pub use kills::kill_under_load;
pub use seat::Seat;
pub use serde_json::{Value, json};
pub use server::{Server, refusal_to_start};
pub use socket::Socket;
pub use transcript::Transcript;

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(90);

pub const HOUR_S: u32 = 3600;
pub const DAY_S: u32 = 24 * HOUR_S;

/// Asks until there is an answer.
#[track_caller]
pub fn eventually<T>(mut ask: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Checks the fields that `expected` names, at any depth, and ignores the rest.
#[track_caller]
pub fn assert_has(actual: &Value, expected: Value) {
    fn holds(actual: &Value, expected: &Value) -> bool {
        match expected.as_object() {
            Some(fields) => {
                fields.iter().all(|(key, value)| actual.get(key).is_some_and(|field| holds(field, value)))
            }
            None => actual == expected,
        }
    }
    assert!(holds(actual, &expected), "expected {expected}\nin {actual}");
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text")).into()
}

/// JSON of just this many bytes.
pub fn padded(json: &str, length: usize) -> String {
    json.to_owned() + &" ".repeat(length - json.len())
}

/// A legal BattleChess game of any length, in which the kings turn on the spot.
pub fn passes(plies: usize) -> Vec<&'static str> {
    ["e1@e", "e8@e", "e1@w", "e8@w"].into_iter().cycle().take(plies).collect()
}

pub fn frames(gif: &[u8]) -> usize {
    gif.windows(4).filter(|bytes| *bytes == [0, 0x21, 0xf9, 4]).count()
}
