//! How much time the players have: minutes for the whole game, or days for each move.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{
    error::{Code, Result},
    limits,
    setup::within,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct TimeControl {
    /// With days for each move, this is those days.
    pub initial_ms: u64,
    pub increment_ms: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days_per_move: Option<u8>,
}

/// A time control as it is written, before any check.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AskedClock {
    initial_ms: Option<u64>,
    #[serde(default)]
    increment_ms: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    days_per_move: Option<u64>,
}

impl TimeControl {
    pub fn days(days: u8) -> TimeControl {
        let initial_ms = (limits::DAY * days.into()).as_millis() as u64;
        TimeControl { initial_ms, increment_ms: 0, days_per_move: Some(days) }
    }

    /// Whether it is a clock of minutes, for players who are both there.
    pub fn is_live(self) -> bool {
        self.days_per_move.is_none()
    }

    pub fn initial(self) -> Duration {
        Duration::from_millis(self.initial_ms)
    }

    pub fn increment(self) -> Duration {
        Duration::from_millis(self.increment_ms)
    }
}

impl AskedClock {
    pub fn checked(self) -> Result<TimeControl> {
        let AskedClock { initial_ms, increment_ms, days_per_move } = self;
        let refusal = |why| Code::BadRequest.because(format!("clock: give initial_ms or days_per_move{why}"));
        let Some(days) = days_per_move else {
            let initial_ms = initial_ms.ok_or_else(|| refusal(""))?;
            return Ok(TimeControl {
                initial_ms: within("clock.initial_ms", initial_ms, limits::CLOCK_INITIAL_MS)?,
                increment_ms: within("clock.increment_ms", increment_ms, limits::CLOCK_INCREMENT_MS)?,
                days_per_move: None,
            });
        };
        let control = TimeControl::days(within("clock.days_per_move", days, limits::DAYS_PER_MOVE)?);
        // A clock that was read from an answer has both, and they agree.
        let agrees = increment_ms == 0 && initial_ms.is_none_or(|ms| ms == control.initial_ms);
        if agrees { Ok(control) } else { Err(refusal(", not both, and no increment with days")) }
    }
}

impl From<TimeControl> for AskedClock {
    fn from(TimeControl { initial_ms, increment_ms, days_per_move }: TimeControl) -> AskedClock {
        AskedClock { initial_ms: Some(initial_ms), increment_ms, days_per_move: days_per_move.map(u64::from) }
    }
}
