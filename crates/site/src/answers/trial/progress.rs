use std::time::Duration;

use hpchess_rules::{Color, GameResult};
use serde::Serialize;
use serde_json::{Value, json};

/// Whoever waits for a trial.
pub trait Watcher: Sync {
    fn elapsed(&self) -> Duration;
    /// Once this is false, the games stop within a move.
    fn is_waiting(&self) -> bool;
    fn tell(&self, progress: Progress);
}

#[derive(Clone, Copy, Debug)]
pub struct Progress {
    results: Results,
    most_games: u64,
    time: Duration,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
struct Results {
    games: u64,
    white_wins: u64,
    black_wins: u64,
    draws: u64,
    unfinished: u64,
}

impl Progress {
    pub(super) fn new(most_games: u64, time: Duration) -> Progress {
        Progress { results: Results::default(), most_games, time }
    }

    pub(super) fn add(&mut self, result: GameResult, watcher: &impl Watcher) {
        let results = &mut self.results;
        results.games += 1;
        *match result {
            GameResult::Win(Color::White) => &mut results.white_wins,
            GameResult::Win(Color::Black) => &mut results.black_wins,
            GameResult::Draw => &mut results.draws,
            GameResult::Undecided => &mut results.unfinished,
        } += 1;
        watcher.tell(*self);
    }

    /// What is left is until the time is up or, at the pace so far, every game is played.
    pub fn line(&self, elapsed: Duration) -> Value {
        let games = self.results.games;
        let at_this_pace = (elapsed * (self.most_games - games) as u32).checked_div(games as u32);
        let left = self.time.saturating_sub(elapsed).min(at_this_pace.unwrap_or(Duration::MAX));
        let mut line = json!(self.results);
        line["elapsed_ms"] = json!(elapsed.as_millis() as u64);
        line["left_ms"] = json!(left.as_millis() as u64);
        line
    }
}
