//! Whether the players are there, and what one may claim when the other has vanished.

use std::time::Duration;

use hpchess_engine::time::Instant;
use hpchess_rules::{Color, Outcome, Reason};
use serde::Deserialize;

use super::{Opponent, Stopwatch, Table};
use crate::{
    error::{Code, Result},
    limits,
};

/// What a host hears of a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// A socket opened, or answered again.
    Arrival,
    /// A socket closed, or fell silent.
    Departure,
    /// Anything else that bore their token.
    Request,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Attendance {
    sockets: u32,
    /// Their last sign was a departure. A program that only makes requests never leaves, and may just be waiting.
    pub(super) has_left: bool,
    /// The time since their last sign. It runs only while they have no socket.
    pub unseen: Stopwatch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Claim {
    Win,
    /// To stop with no result.
    Abandon,
}

impl Claim {
    pub(super) fn outcome(self, absent: Color) -> Outcome {
        match self {
            Claim::Win => Outcome::loss(absent, Reason::Forfeit),
            Claim::Abandon => Outcome::undecided(Reason::Abandoned),
        }
    }
}

impl Table {
    pub fn is_present(&self, color: Color) -> bool {
        self.attendance[color as usize].sockets > 0
    }

    pub fn hear(&mut self, color: Color, sign: Sign, now: Instant) {
        let Attendance { sockets, has_left, unseen } = self.attendance[color as usize];
        // Or whoever came back first after a fault in the host's network could claim at once.
        if has_left && self.is_live() {
            self.attendance[!color as usize].unseen.deduct(unseen.read(now), now);
        }
        let sockets = match sign {
            Sign::Arrival => sockets + 1,
            Sign::Departure => sockets.saturating_sub(1),
            Sign::Request => sockets,
        };
        let mut unseen = Stopwatch::default();
        if sockets == 0 {
            unseen.start(now);
        }
        let has_left = sockets == 0 && sign == Sign::Departure;
        self.attendance[color as usize] = Attendance { sockets, has_left, unseen };
    }

    /// For how long a player may be away, in a game where that matters. With days for each move the clock decides,
    /// and until both have moved either may abort.
    pub fn allowed_absence(&self) -> Option<Duration> {
        match self.time_control {
            _ if self.opponent() != Opponent::Friend || self.can_abort() || self.is_over() => None,
            Some(control) => control.is_live().then_some(limits::LIVE_ABSENCE),
            None => Some(limits::UNTIMED_ABSENCE),
        }
    }

    /// How long it is until a claim may be made against `absent`. In an untimed game the first day is not worth telling.
    pub fn countdown(&self, absent: Color, now: Instant) -> Option<Duration> {
        self.claim_in(absent, now)
            .filter(|&left| self.is_live() || left + limits::DAY <= limits::UNTIMED_ABSENCE)
    }

    fn claim_in(&self, absent: Color, now: Instant) -> Option<Duration> {
        let Attendance { has_left, unseen, .. } = self.attendance[absent as usize];
        let allowed = self.allowed_absence().filter(|_| unseen.is_running())?;
        let away = if has_left && self.is_live() {
            unseen.read(now)
        } else {
            // Nobody is missed while the game waits for the other player.
            (absent == self.turn()).then(|| unseen.read(now).min(self.turn_time.read(now)))?
        };
        Some(allowed.saturating_sub(away))
    }

    pub(super) fn claim(&mut self, by: Color, claim: Claim, now: Instant) -> Result<()> {
        self.expect_in_play()?;
        let refusal = match self.claim_in(!by, now) {
            _ if self.allowed_absence().is_none() => {
                "only a game between friends with no clock or a clock of minutes can be claimed, \
                 once both have moved"
            }
            _ if claim == Claim::Win && !self.is_live() => "a game with no clock can only end with no result",
            Some(Duration::ZERO) => return self.end(claim.outcome(!by), now),
            Some(_) => "your opponent has not been away for long enough",
            None => "your opponent is not away",
        };
        Err(Code::Refused.because(refusal))
    }
}
