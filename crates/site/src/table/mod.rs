//! One game as it is played here: the board with its seats, clocks and offers. Nothing in this module waits,
//! stores or sends; its host does that.

mod action;
mod attendance;
mod challenge;
mod clock;
mod engine;
mod offer;
mod opening;
mod seat;
mod skill;
mod stopwatch;
mod time_control;

use std::time::Duration;

pub use action::{Action, Change, Command};
pub use attendance::{Attendance, Claim, Sign};
pub(crate) use engine::UNTIMED_THINKING;
pub use engine::{Choice, has_deadlocked};
use hpchess_rules::{Color, Game, Outcome, Position, Ruleset};
pub use offer::{EndedOffer, Fate, Offer, Proposal};
pub use opening::{NewGame, Stamp};
pub use seat::{Name, Player, Seat, Sides};
use serde::{Deserialize, Serialize};
pub use skill::Skill;
pub use stopwatch::Stopwatch;
pub use time_control::{AskedClock, TimeControl};

use crate::secret::GameId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Opponent {
    Local,
    Friend,
    Engine,
}

impl Opponent {
    pub fn between(seats: &[Seat; 2]) -> Opponent {
        match seats.each_ref().map(|seat| seat.player) {
            [Player::Engine(_), _] | [_, Player::Engine(_)] => Opponent::Engine,
            [white, black] if white == black => Opponent::Local,
            _ => Opponent::Friend,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Table {
    pub id: GameId,
    pub created: jiff::Timestamp,
    pub game: Game,
    /// White's, then Black's.
    pub seats: [Seat; 2],
    pub time_control: Option<TimeControl>,
    /// Whether it began as an open challenge, which anyone may find.
    pub is_listed: bool,
    /// Under a time control: what the mover had left after each ply.
    pub times: Vec<Duration>,
    /// What the side to move had left when the game ended between moves.
    pub final_time: Option<Duration>,
    /// Rises with each takeback, so that a ply's number cannot be mistaken for its earlier use.
    pub revision: u32,
    pub offer: Option<Offer>,
    /// The offer that ended last.
    pub last_offer: Option<EndedOffer>,
    pub rematch: Option<GameId>,
    /// The time used in this turn. It runs only while the turn is stored and a move could be stored too.
    pub turn_time: Stopwatch,
    /// Only the absence of the side to move in an untimed game is stored. A restart gives the others a fresh start.
    pub attendance: [Attendance; 2],
    /// Never stored: whether the engine is to move, and has no thread to think on yet.
    pub engine_waits: bool,
    /// Never stored: whether the engine's last search saw no advantage to play on for.
    pub engine_would_draw: bool,
}

/// What a list of games shows of one, which is known without replaying its moves.
#[derive(Debug)]
pub struct Summary {
    pub id: GameId,
    pub updated: jiff::Timestamp,
    pub ruleset: Ruleset,
    pub position: Position,
    pub plies: u32,
    pub seats: [Seat; 2],
    pub time_control: Option<TimeControl>,
    pub is_listed: bool,
    pub turn_time: Duration,
    pub outcome: Option<Outcome>,
    pub offer: Option<Offer>,
    pub rematch: Option<GameId>,
}

impl Table {
    pub fn ply(&self) -> usize {
        self.game.moves().len()
    }

    pub fn turn(&self) -> Color {
        self.game.position().turn()
    }

    /// No other turn of this game has the same.
    pub fn turn_id(&self) -> (usize, u32) {
        (self.ply(), self.revision)
    }

    pub fn is_over(&self) -> bool {
        self.game.outcome().is_some()
    }

    pub fn seat(&self, color: Color) -> &Seat {
        &self.seats[color as usize]
    }

    pub fn opponent(&self) -> Opponent {
        Opponent::between(&self.seats)
    }

    /// The engine's skill, if it is to move.
    pub fn engine_to_move(&self) -> Option<Skill> {
        match self.seat(self.turn()).player {
            Player::Engine(skill) if !self.is_over() => Some(skill),
            _ => None,
        }
    }

    /// Becomes `next`, which is a copy of this table after one change. The history stays where it is: moving
    /// every game's to a slightly larger place at every ply would leave most of the heap in holes.
    pub fn follow(&mut self, mut next: Table) {
        const ACCEPTED: &str = "the copy accepted this";
        while self.ply() > next.ply() {
            self.game.undo();
        }
        for &mv in &next.game.moves()[self.ply()..] {
            self.game.play(mv).expect(ACCEPTED);
        }
        if let Some(outcome) = next.game.outcome().filter(|_| !self.is_over()) {
            self.game.end(outcome).expect(ACCEPTED);
        }
        debug_assert_eq!(self.game, next.game);
        self.times.clone_from(&next.times);
        std::mem::swap(&mut self.game, &mut next.game);
        std::mem::swap(&mut self.times, &mut next.times);
        *self = next;
    }

    /// Whether something will soon happen here even if no person acts.
    pub fn needs_attention(&self) -> bool {
        self.engine_to_move().is_some()
            || self.is_live() && (self.running_clock().is_some() || self.is_challenge())
    }
}
