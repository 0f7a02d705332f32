//! The engine at a table: as a player, and as the giver of hints.

use std::time::Duration;

use hpchess_engine::{
    Clock, Engine, Request, Score, StopHandle, Strength, time::Instant, training::can_stall,
};
use hpchess_rules::Game;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Change, Offer, Opponent, Proposal, Sides, Skill, Table};
use crate::error::{Code, Result};

pub const UNTIMED_THINKING: Duration = Duration::from_millis(1000);
/// However long the clock, somebody is waiting.
const LONGEST_THINKING: Duration = Duration::from_secs(3);
const HINT_THINKING: Duration = Duration::from_millis(400);
/// Kept in hand, since a search on a busy machine may overrun.
const OVERHEAD: Duration = Duration::from_millis(50);
const EARLIEST_DRAW_PLY: usize = 40;
/// A strength that looks at no more positions than this answers within milliseconds.
const REFLEX_NODES: u64 = 20_000;
/// A proof of deadlock is tried when the counter reaches this many plies, and then after each of these intervals.
const STALLED_PLIES: u32 = 12;
const PROOF_INTERVAL: u32 = 24;
const PROVING: Duration = Duration::from_secs(2);

/// What the engine chose in one turn.
#[derive(Debug, Serialize, Deserialize)]
pub struct Choice {
    turn: (usize, u32),
    uci: String,
    thinking: Duration,
    is_ahead: bool,
    /// After the move, neither side can force a win.
    is_deadlock: bool,
}

/// Whether the engine, which has just moved, should offer to abandon the game. It seldom takes any time to say no.
pub fn has_deadlocked(engine: &mut Engine, game: &Game, limit: &Request) -> bool {
    is_proof_due(game, game.position().counter()) && engine.is_deadlock(game, limit)
}

fn is_proof_due(game: &Game, counter: u32) -> bool {
    // The engine has every other ply.
    can_stall(game.ruleset().numbers())
        && counter.checked_sub(STALLED_PLIES).is_some_and(|it| it % PROOF_INTERVAL < 2)
}

impl Table {
    /// Whether the engine's turn will take only milliseconds.
    pub fn is_reflex(&self, skill: Skill) -> bool {
        let is_quick = Strength::from(skill).nodes().is_some_and(|nodes| nodes <= REFLEX_NODES);
        is_quick && !is_proof_due(&self.game, self.game.position().counter() + 1)
    }

    /// What the engine plays, if it is to move. `share` may cut the time that it would like.
    pub fn choose(
        &self,
        engine: &mut Engine,
        seed: u64,
        stop: StopHandle,
        share: impl Fn(Duration) -> Duration,
    ) -> Option<Choice> {
        let request = Request::default().strength(self.engine_to_move()?.into()).seed(seed).stop(stop);
        let timed = match self.banked_time(self.turn()).zip(self.time_control) {
            Some((left, control)) => request
                .clone()
                .clock(Clock::new(left, control.increment()).overhead(OVERHEAD))
                .movetime(share(LONGEST_THINKING)),
            None => request.clone().movetime(share(UNTIMED_THINKING)),
        };
        let analysis = engine.search(&self.game, &timed)?;
        let is_deadlock = is_proof_due(&self.game, self.game.position().counter() + 1) && {
            let mut next = self.game.clone();
            next.play(analysis.best_move()).is_ok()
                && has_deadlocked(engine, &next, &request.movetime(share(PROVING)))
        };
        Some(Choice {
            turn: self.turn_id(),
            uci: analysis.best_move().to_string(),
            thinking: analysis.elapsed(),
            is_ahead: analysis.score() > Score::Centipawns(0),
            is_deadlock,
        })
    }

    /// A choice that comes after its turn changes nothing.
    pub fn play_choice(&mut self, choice: &Choice, now: Instant) -> Result<Change> {
        if self.turn_id() != choice.turn || self.engine_to_move().is_none() {
            return Ok(Change::Nothing);
        }
        self.engine_would_draw = self.ply() >= EARLIEST_DRAW_PLY && !choice.is_ahead;
        let by = self.turn();
        self.play_for_engine(self.game.parse_move(&choice.uci)?, choice.thinking, now)?;
        if choice.is_deadlock && !self.is_over() && self.offer.is_none() {
            self.offer =
                Some(Offer { id: self.next_offer_id(), proposal: Proposal::Abandon, by, plies: None });
        }
        Ok(Change::Made)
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
