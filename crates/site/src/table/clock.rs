//! The clocks. They are worked out from the time left after each ply, so a takeback restores both for free.

use std::time::Duration;

use hpchess_engine::time::Instant;
use hpchess_rules::{Color, Move, Outcome, Reason};

use super::{Stopwatch, Summary, Table, TimeControl};
use crate::error::Result;

/// Clocks start once each side has moved, so nobody loses time while a friend finds the link.
pub(super) const FREE_PLIES: usize = 2;

impl Summary {
    /// What the side to move has left, once a clock of days runs.
    pub fn days_left(&self) -> Option<Duration> {
        let is_running = self.plies as usize >= FREE_PLIES && self.outcome.is_none();
        let control = self.time_control.filter(|control| is_running && !control.is_live())?;
        Some(control.initial().saturating_sub(self.turn_time))
    }
}

impl Table {
    /// Whether it is on a clock of minutes.
    pub fn is_live(&self) -> bool {
        self.time_control.is_some_and(TimeControl::is_live)
    }

    pub fn running_clock(&self) -> Option<Color> {
        (self.time_control.is_some() && self.ply() >= FREE_PLIES && !self.is_over()).then(|| self.turn())
    }

    /// What a side has, apart from the time used in a turn that is still going on.
    pub fn banked_time(&self, color: Color) -> Option<Duration> {
        let initial = self.time_control?.initial();
        let to_move = color == self.turn();
        let last = self.times.iter().rev().nth(usize::from(to_move)).copied();
        Some(self.final_time.filter(|_| to_move).or(last).unwrap_or(initial))
    }

    pub fn time_left(&self, color: Color, now: Instant) -> Option<Duration> {
        let banked = self.banked_time(color)?;
        let thinking = self.running_clock() == Some(color) && !self.engine_waits;
        Some(if thinking { banked.saturating_sub(self.turn_time.read(now)) } else { banked })
    }

    /// When time alone will end the game: a person's flag falls, or a challenge lapses.
    pub fn deadline(&self) -> Option<Instant> {
        let (stopwatch, limit) = self.time_limit()?;
        stopwatch.reaches(limit)
    }

    /// How long this turn may last, if that is days. A host need not keep such a game in memory.
    pub fn long_turn(&self) -> Option<Duration> {
        self.time_limit().filter(|_| !self.is_live()).map(|(_, limit)| limit)
    }

    pub fn is_overdue(&self, now: Instant) -> bool {
        self.time_limit().is_some_and(|(stopwatch, limit)| stopwatch.read(now) >= limit)
    }

    /// Ends a game whose time is up.
    pub fn expire(&mut self, now: Instant) -> Result<()> {
        if self.is_challenge() {
            self.end(Outcome::undecided(Reason::Abandoned), now)
        } else {
            self.end(Outcome::loss(self.turn(), Reason::Time), now)
        }
    }

    pub fn set_engine_waiting(&mut self, is_waiting: bool, now: Instant) {
        self.engine_waits = is_waiting;
        self.turn_time.reset(now);
    }

    /// Charges the engine for its `thinking` alone, however long it waited for a thread.
    pub(super) fn play_for_engine(&mut self, mv: Move, thinking: Duration, now: Instant) -> Result<()> {
        self.turn_time = Stopwatch::stopped_at(thinking);
        if self.is_out_of_time(now) { self.expire(now) } else { self.play(mv, now) }
    }

    /// The stopwatch that can end the game, and the reading at which it does.
    fn time_limit(&self) -> Option<(Stopwatch, Duration)> {
        self.challenge_limit().or_else(|| {
            let person = self.running_clock().filter(|_| self.engine_to_move().is_none())?;
            Some((self.turn_time, self.banked_time(person)?))
        })
    }

    fn is_out_of_time(&self, now: Instant) -> bool {
        self.running_clock().and_then(|color| self.time_left(color, now)) == Some(Duration::ZERO)
    }

    /// What the side to move will have left if it moves now.
    pub(super) fn time_after_move(&self, now: Instant) -> Option<Duration> {
        let control = self.time_control?;
        if !control.is_live() {
            return Some(control.initial());
        }
        let increment = self.running_clock().map_or(Duration::ZERO, |_| control.increment());
        // Whole milliseconds, as stored, so that a game is the same after a restart.
        Some(Duration::from_millis((self.time_left(self.turn(), now)? + increment).as_millis() as u64))
    }
}
