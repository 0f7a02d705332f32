//! The work of one trial. A test's report is the one that `hpchess balance` gives for as many games.

use std::{collections::BTreeMap, fmt::Display, time::Duration};

use hpchess_lab::{
    balance::Tally,
    page,
    selfplay::{Plan, Played, Player, Series, Shard},
    sweep::{self, Variation},
    workers,
};
use hpchess_rules::pgn;
use serde_json::{Value, json};

use super::{Files, Kind, Progress, Watcher};
use crate::{
    error::{Code, Error, Result},
    picture::{self, Look},
};

/// As many of a plan's games as begin within a time, under each value of a key if it is a sweep.
#[derive(Debug)]
pub struct Trial {
    pub(super) plan: Plan,
    pub(super) time: Duration,
    pub(super) variation: Option<Variation>,
}

impl Trial {
    /// Before any game.
    pub fn progress(&self) -> Progress {
        let runs = self.variation.as_ref().map_or(1, |variation| variation.values().len());
        Progress::new(self.plan.games * runs as u64, self.time)
    }

    /// The findings, under `report` or `sweep`, and the files to keep.
    pub fn run(self, threads: usize, watcher: &impl Watcher) -> Result<(Value, Files)> {
        match &self.variation {
            Some(variation) => self.sweep(variation, threads, watcher),
            None => self.test(threads, watcher),
        }
    }

    fn test(mut self, threads: usize, watcher: &impl Watcher) -> Result<(Value, Files)> {
        let pgn = self.play(threads, watcher)?;
        // A tally needs the number of games from the start, and that is known only now.
        let mut tally = Tally::new(&self.plan, Shard::WHOLE);
        for record in pgn::Reader::new(pgn.as_bytes()) {
            unless_cancelled(watcher)?;
            tally.add(
                Series::Even,
                &Played::from_record(&record.map_err(failed)?, &self.plan).map_err(failed)?,
            );
        }
        let report = tally.report();
        let html = page::report(&report, &|game, ply| picture::svg(game, ply, Look::DEFAULT));
        Ok((json!({ "report": report }), [(Kind::Report, html), (Kind::Games, pgn)]))
    }

    /// If time runs out, every value has had equally many games.
    fn sweep(&self, variation: &Variation, threads: usize, watcher: &impl Watcher) -> Result<(Value, Files)> {
        let mut progress = self.progress();
        let count = |played: &Played| progress.add(played.game.result(), watcher);
        let has_time = || watcher.elapsed() < self.time;
        let sweep = sweep::measure(variation, &self.plan, threads, has_time, || watcher.is_waiting(), count);
        let sweep = sweep.ok_or_else(cancelled)?;
        let json = serde_json::to_string(&sweep).map_err(failed)?;
        Ok((json!({ "sweep": sweep }), [(Kind::SweepPage, page::sweep(&sweep)), (Kind::SweepData, json)]))
    }

    /// The games as PGN, in order. If time runs out, the plan is cut down to those that were played.
    ///
    /// When time is up the games in hand are played out, since dropping them would favour short games.
    fn play(&mut self, threads: usize, watcher: &impl Watcher) -> Result<String> {
        let mut is_cut_short = false;
        let pairings = self.plan.pairings(Series::Even, Shard::WHOLE).take_while(|pairing| {
            is_cut_short = pairing.number > 1 && watcher.elapsed() >= self.time;
            !is_cut_short && watcher.is_waiting()
        });
        let (mut games, mut progress) = (BTreeMap::new(), self.progress());
        let play = |player: &mut Player, pairing| player.play_while(pairing, || watcher.is_waiting());
        let take = |played: Option<Played>| {
            if let Some(played) = played {
                games.insert(played.number, played.to_record().to_string());
                progress.add(played.game.result(), watcher);
            }
            unless_cancelled(watcher)
        };
        workers::share(threads, pairings, || Player::new(&self.plan), play, take)?;
        unless_cancelled(watcher)?;
        if is_cut_short {
            self.plan.games = games.len() as u64;
        }
        Ok(games.into_values().collect())
    }
}

fn unless_cancelled(watcher: &impl Watcher) -> Result<()> {
    if watcher.is_waiting() { Ok(()) } else { Err(cancelled()) }
}

fn cancelled() -> Error {
    Code::Refused.because("the test was cancelled")
}

fn failed(error: impl Display) -> Error {
    Code::Internal.because(format!("the test cannot read its own games: {error}"))
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

    use super::*;

    /// Leaves after being asked three times whether it waits.
    struct Impatient(AtomicU32);

    impl Watcher for Impatient {
        fn elapsed(&self) -> Duration {
            Duration::ZERO
        }

        fn is_waiting(&self) -> bool {
            self.0.fetch_add(1, Relaxed) < 3
        }

        fn tell(&self, _: Progress) {
            panic!("a game was played out");
        }
    }

    #[test]
    fn cancelling_gives_up_the_game_in_hand() {
        let plan = Plan::new("base = 'battle'".parse().unwrap(), 1, 1000, 1);
        let trial = Trial { plan, time: Duration::from_secs(600), variation: None };
        assert_eq!(trial.run(1, &Impatient(AtomicU32::new(0))).unwrap_err().code, Code::Refused);
    }
}
