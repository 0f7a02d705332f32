//! The clocks. They are worked out from the time left after each ply, so a takeback restores both for free.

use std::time::Duration;

use hpchess_engine::time::Instant;
use hpchess_rules::{Color, Move, Outcome, Reason};
use serde::{Deserialize, Serialize};

use super::{Stopwatch, Table};
use crate::{error::Result, limits, setup::within};

/// Clocks start once each side has moved, so nobody loses time while a friend finds the link.
pub(super) const FREE_PLIES: usize = 2;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimeControl {
    pub initial_ms: u64,
    #[serde(default)]
    pub increment_ms: u64,
}

impl TimeControl {
    pub fn increment(self) -> Duration {
        Duration::from_millis(self.increment_ms)
    }

    pub fn checked(self) -> Result<TimeControl> {
        within("clock.initial_ms", self.initial_ms, limits::CLOCK_INITIAL_MS)?;
        within("clock.increment_ms", self.increment_ms, limits::CLOCK_INCREMENT_MS)?;
        Ok(self)
    }
}

impl Table {
    pub fn running_clock(&self) -> Option<Color> {
        (self.time_control.is_some() && self.ply() >= FREE_PLIES && !self.is_over()).then(|| self.turn())
    }

    /// What a side has, apart from the time used in a turn that is still going on.
    pub fn banked_time(&self, color: Color) -> Option<Duration> {
        let initial = Duration::from_millis(self.time_control?.initial_ms);
        let to_move = color == self.turn();
        let last = self.times.iter().rev().nth(usize::from(to_move)).copied();
        Some(self.final_time.filter(|_| to_move).or(last).unwrap_or(initial))
    }

    pub fn time_left(&self, color: Color, now: Instant) -> Option<Duration> {
        let banked = self.banked_time(color)?;
        let thinking = self.running_clock() == Some(color) && !self.engine_waits;
        Some(if thinking { banked.saturating_sub(self.turn_time.read(now)) } else { banked })
    }

    /// When a person's running clock reaches zero.
    pub fn deadline(&self) -> Option<Instant> {
        self.turn_time.reaches(self.banked_time(self.person_on_clock()?)?)
    }

    pub fn is_person_out_of_time(&self, now: Instant) -> bool {
        self.person_on_clock().is_some() && self.is_out_of_time(now)
    }

    pub fn call_flag(&mut self, now: Instant) -> Result<()> {
        self.end(Outcome::loss(self.turn(), Reason::Time), now)
    }

    pub fn set_engine_waiting(&mut self, is_waiting: bool, now: Instant) {
        self.engine_waits = is_waiting;
        self.turn_time.reset(now);
    }

    /// Charges the engine for its `thinking` alone, however long it waited for a thread.
    pub(super) fn play_for_engine(&mut self, mv: Move, thinking: Duration, now: Instant) -> Result<()> {
        self.turn_time = Stopwatch::stopped_at(thinking);
        if self.is_out_of_time(now) { self.call_flag(now) } else { self.play(mv, now) }
    }

    fn person_on_clock(&self) -> Option<Color> {
        self.running_clock().filter(|_| self.engine_to_move().is_none())
    }

    fn is_out_of_time(&self, now: Instant) -> bool {
        self.running_clock().and_then(|color| self.time_left(color, now)) == Some(Duration::ZERO)
    }

    /// What the side to move will have left if it moves now.
    pub(super) fn time_after_move(&self, now: Instant) -> Option<Duration> {
        let increment =
            self.running_clock().and(self.time_control).map_or(Duration::ZERO, TimeControl::increment);
        // Whole milliseconds, as stored, so that a game is the same after a restart.
        Some(Duration::from_millis((self.time_left(self.turn(), now)? + increment).as_millis() as u64))
    }
}
