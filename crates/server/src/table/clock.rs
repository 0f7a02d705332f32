//! The clocks. They are worked out from the time left after each ply, so a takeback restores both for free.

use std::time::{Duration, Instant};

use hpchess_rules::{Color, Outcome, Reason};
use serde::{Deserialize, Serialize};

use super::Table;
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

    pub(super) fn checked(self) -> Result<TimeControl> {
        within("clock.initial_ms", self.initial_ms, limits::CLOCK_INITIAL_MS)?;
        within("clock.increment_ms", self.increment_ms, limits::CLOCK_INCREMENT_MS)?;
        Ok(self)
    }
}

impl Table {
    pub fn running_clock(&self) -> Option<Color> {
        (self.time_control.is_some() && self.ply() >= FREE_PLIES && !self.is_over()).then(|| self.turn())
    }

    pub fn time_left(&self, color: Color, now: Instant) -> Option<Duration> {
        let initial = Duration::from_millis(self.time_control?.initial_ms);
        let to_move = color == self.turn();
        let last = self.times.iter().rev().nth(usize::from(to_move)).copied();
        let banked = self.final_time.filter(|_| to_move).or(last).unwrap_or(initial);
        let thinking = self.running_clock() == Some(color);
        Some(if thinking {
            banked.saturating_sub(now.saturating_duration_since(self.turn_began))
        } else {
            banked
        })
    }

    /// When the running clock reaches zero.
    pub fn deadline(&self) -> Option<Instant> {
        Some(self.turn_began + self.time_left(self.running_clock()?, self.turn_began)?)
    }

    /// Ends the game once the [deadline](Table::deadline) has passed.
    pub fn call_flag(&mut self, now: Instant) -> Result<()> {
        self.end(Outcome::loss(self.turn(), Reason::Time), now)
    }

    /// What the side to move will have left if it moves now.
    pub(super) fn time_after_move(&self, now: Instant) -> Option<Duration> {
        let increment =
            self.running_clock().and(self.time_control).map_or(Duration::ZERO, TimeControl::increment);
        // Whole milliseconds, as stored, so that a game is the same after a restart.
        Some(Duration::from_millis((self.time_left(self.turn(), now)? + increment).as_millis() as u64))
    }
}
