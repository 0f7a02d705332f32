//! The engine at a table: as a player, and as the giver of hints.

use std::time::Duration;

use hpchess_engine::{Analysis, Clock, Engine, Level, Request, Score, StopHandle, time::Instant};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Change, Opponent, Sides, Table};
use crate::error::{Code, Result};

pub const UNTIMED_THINKING: Duration = Duration::from_millis(1000);
/// However long the clock, somebody is waiting.
const LONGEST_THINKING: Duration = Duration::from_secs(3);
const HINT_THINKING: Duration = Duration::from_millis(400);
/// Kept in hand, since a search on a busy machine may overrun.
const OVERHEAD: Duration = Duration::from_millis(50);
const EARLIEST_DRAW_PLY: usize = 40;

/// What the engine chose in one turn.
#[derive(Debug, Serialize, Deserialize)]
pub struct Choice {
    turn: (usize, u32),
    uci: String,
    thinking: Duration,
    is_ahead: bool,
}

impl Table {
    /// `share` may cut the time that the engine would like.
    pub fn engine_request(&self, level: Level, seed: u64, share: impl Fn(Duration) -> Duration) -> Request {
        let request = Request::default().level(level).seed(seed);
        match self.banked_time(self.turn()).zip(self.time_control) {
            Some((left, control)) => request
                .clock(Clock::new(left, control.increment()).overhead(OVERHEAD))
                .movetime(share(LONGEST_THINKING)),
            None => request.movetime(share(UNTIMED_THINKING)),
        }
    }

    pub fn choice(&self, analysis: &Analysis) -> Choice {
        Choice {
            turn: self.turn_id(),
            uci: analysis.best_move().to_string(),
            thinking: analysis.elapsed(),
            is_ahead: analysis.score() > Score::Centipawns(0),
        }
    }

    /// A choice that comes after its turn changes nothing.
    pub fn play_choice(&mut self, choice: &Choice, now: Instant) -> Result<Change> {
        if self.turn_id() != choice.turn || self.engine_to_move().is_none() {
            return Ok(Change::Nothing);
        }
        self.engine_would_draw = self.ply() >= EARLIEST_DRAW_PLY && !choice.is_ahead;
        self.play_for_engine(self.game.parse_move(&choice.uci)?, choice.thinking, now).map(|()| Change::Made)
    }

    pub fn allow_hint(&self, sides: Sides) -> Result<()> {
        self.expect_turn(sides.acting(self.turn())?)?;
        match self.opponent() {
            Opponent::Friend => Err(Code::Forbidden.because("there are no hints in a game against a friend")),
            Opponent::Engine | Opponent::Local => Ok(()),
        }
    }

    pub fn hint(&self, engine: &mut Engine, stop: StopHandle) -> Result<Value> {
        let analysis = engine.search(&self.game, &Request::default().movetime(HINT_THINKING).stop(stop));
        let mv = analysis.ok_or_else(|| Code::GameOver.because("the game is over"))?.best_move();
        let san = self.game.position().san(mv);
        Ok(json!({ "uci": mv.to_string(), "san": san, "ply": self.ply(), "revision": self.revision }))
    }
}
