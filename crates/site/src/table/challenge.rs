//! A listed game that waits for anyone to take its empty seat.

use std::time::Duration;

use super::{Attendance, Stopwatch, Table};
use crate::limits;

impl Table {
    pub fn is_challenge(&self) -> bool {
        self.maker().is_some()
    }

    /// Whether it can be taken now. A live one cannot once its maker has left, though they have a while to return.
    pub fn is_on_offer(&self) -> bool {
        self.maker().is_some_and(|maker| !(self.is_live() && maker.has_left))
    }

    /// The stopwatch by which a challenge lapses, and the reading at which it does.
    pub(super) fn challenge_limit(&self) -> Option<(Stopwatch, Duration)> {
        self.maker().map(|maker| match self.is_live() {
            true => (maker.unseen, limits::LIVE_ABSENCE),
            false => (self.turn_time, limits::CHALLENGE_LIFE),
        })
    }

    fn maker(&self) -> Option<Attendance> {
        let open = self.open_seat().filter(|_| self.is_listed && !self.is_over())?;
        Some(self.attendance[!open as usize])
    }
}
