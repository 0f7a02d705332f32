//! The work of one test. Its report is the one that `hpchess balance` gives for as many games.

use std::{
    collections::BTreeMap,
    fmt::Display,
    time::{Duration, Instant},
};

use hpchess_lab::{
    balance::{Report, Tally},
    page,
    selfplay::{Plan, Played, Player, Series, Shard},
    sweep::{self, Sweep, Variation},
    workers,
};
use hpchess_rules::{Color, GameResult, pgn};
use hpchess_site::{
    error::{Code, Error, Result},
    picture::{self, Look},
};
use serde::Serialize;
use tokio::sync::watch;

use super::shelf::{Files, Kind};

#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub results: Results,
    most_games: u64,
    started: Instant,
    time: Duration,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Results {
    games: u64,
    white_wins: u64,
    black_wins: u64,
    draws: u64,
    unfinished: u64,
}

impl Progress {
    pub fn new(most_games: u64, time: Duration) -> Progress {
        Progress { results: Results::default(), most_games, started: Instant::now(), time }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Until the time is up or, at the pace so far, every game is played.
    pub fn left(&self) -> Duration {
        let (elapsed, games) = (self.elapsed(), self.results.games);
        let at_this_pace = (elapsed * (self.most_games - games) as u32).checked_div(games as u32);
        self.time.saturating_sub(elapsed).min(at_this_pace.unwrap_or(Duration::MAX))
    }
}

impl Results {
    fn add(&mut self, result: GameResult) {
        self.games += 1;
        *match result {
            GameResult::Win(Color::White) => &mut self.white_wins,
            GameResult::Win(Color::Black) => &mut self.black_wins,
            GameResult::Draw => &mut self.draws,
            GameResult::Undecided => &mut self.unfinished,
        } += 1;
    }
}

pub fn test(mut plan: Plan, threads: usize, progress: &watch::Sender<Progress>) -> Result<(Report, Files)> {
    let pgn = play(&mut plan, threads, progress)?;
    // A tally needs the number of games from the start, and that is known only now.
    let mut tally = Tally::new(&plan, Shard::WHOLE);
    for record in pgn::Reader::new(pgn.as_bytes()) {
        unless_cancelled(progress)?;
        tally.add(Series::Even, &Played::from_record(&record.map_err(failed)?, &plan).map_err(failed)?);
    }
    let report = tally.report();
    let html = page::report(&report, &|game, ply| picture::svg(game, ply, Look::DEFAULT));
    Ok((report, [(Kind::Report, html), (Kind::Games, pgn)]))
}

/// The plan's games under each value. If time runs out, every value has had equally many.
pub fn sweep(
    variation: &Variation,
    plan: &Plan,
    threads: usize,
    progress: &watch::Sender<Progress>,
) -> Result<(Sweep, Files)> {
    let Progress { started, time, .. } = *progress.borrow();
    let count = |played: &Played| progress.send_modify(|progress| progress.results.add(played.game.result()));
    let sweep = sweep::measure(
        variation,
        plan,
        threads,
        || started.elapsed() < time,
        || !progress.is_closed(),
        count,
    );
    let sweep = sweep.ok_or_else(cancelled)?;
    let json = serde_json::to_string(&sweep).map_err(failed)?;
    let files = [(Kind::SweepPage, page::sweep(&sweep)), (Kind::SweepData, json)];
    Ok((sweep, files))
}

/// The games as PGN, in order. If time runs out, the plan is cut down to those that were played.
///
/// When time is up the games in hand are played out, since dropping them would favour short games.
fn play(plan: &mut Plan, threads: usize, progress: &watch::Sender<Progress>) -> Result<String> {
    let Progress { started, time, .. } = *progress.borrow();
    let mut is_cut_short = false;
    let pairings = plan.pairings(Series::Even, Shard::WHOLE).take_while(|pairing| {
        is_cut_short = pairing.number > 1 && started.elapsed() >= time;
        !is_cut_short && !progress.is_closed()
    });
    let mut games = BTreeMap::new();
    let play = |player: &mut Player, pairing| player.play_while(pairing, || !progress.is_closed());
    let take = |played: Option<Played>| {
        if let Some(played) = played {
            games.insert(played.number, played.to_record().to_string());
            progress.send_modify(|progress| progress.results.add(played.game.result()));
        }
        unless_cancelled(progress)
    };
    workers::share(threads, pairings, || Player::new(plan), play, take)?;
    unless_cancelled(progress)?;
    if is_cut_short {
        plan.games = games.len() as u64;
    }
    Ok(games.into_values().collect())
}

fn unless_cancelled(progress: &watch::Sender<Progress>) -> Result<()> {
    if progress.is_closed() { Err(cancelled()) } else { Ok(()) }
}

fn cancelled() -> Error {
    Code::Refused.because("the test was cancelled")
}

fn failed(error: impl Display) -> Error {
    tracing::error!(%error, "a design test cannot read its own games");
    Code::Internal.because("the test failed")
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    #[test]
    fn cancelling_gives_up_the_game_in_hand() {
        let time = Duration::from_secs(600);
        let plan = Plan::new("base = 'battle'".parse().unwrap(), 1, 100_000, 1);
        let (tell, progress) = watch::channel(Progress::new(1, time));
        thread::spawn(move || {
            thread::sleep(Duration::from_millis(20));
            drop(progress);
        });
        assert!(test(plan, 1, &tell).is_err());
        assert_eq!(tell.borrow().results.games, 0);
    }
}
