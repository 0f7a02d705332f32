//! What a player can do at a table.

use std::time::Instant;

use hpchess_rules::{Color, Move, Outcome, Reason};
use serde::Deserialize;

use super::{Proposal, Sides, Table, clock::FREE_PLIES};
use crate::{
    error::{Code, Result, unless_over},
    limits,
};

/// An action, with the state of the game that its sender saw. If the game has moved on, it is refused.
#[derive(Clone, Debug, Deserialize)]
pub struct Command {
    #[serde(flatten)]
    pub action: Action,
    pub ply: Option<usize>,
    pub revision: Option<u32>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Action {
    Move {
        #[serde(rename = "move")]
        text: String,
    },
    Resign,
    /// Abandons a game that has not really begun, with no need for consent.
    Abort,
    Offer {
        offer: Proposal,
    },
    Accept {
        offer: Proposal,
    },
    /// Refuses the other side's offer, or withdraws one's own.
    Decline {
        offer: Proposal,
    },
}

impl Command {
    pub fn may_start_a_game(&self) -> bool {
        matches!(
            self.action,
            Action::Offer { offer: Proposal::Rematch } | Action::Accept { offer: Proposal::Rematch }
        )
    }
}

/// What a command came to.
#[derive(Debug)]
pub enum Change {
    /// It had been done already.
    Nothing,
    Made,
    /// The table changed, and points to this new one.
    Rematch(Box<Table>),
}

impl Table {
    /// Carries out a command. After an error the table may be half changed, so work on a copy.
    pub fn apply(&mut self, sides: Sides, command: &Command, now: Instant) -> Result<Change> {
        let color = sides.acting(self.turn())?;
        if let Some(revision) = command.revision.filter(|&revision| revision != self.revision) {
            let message = format!("a move was taken back: the revision is {}, not {revision}", self.revision);
            return Err(Code::Stale.because(message));
        }
        if let Some(ply) = command.ply.filter(|&ply| ply != self.ply()) {
            return match &command.action {
                Action::Move { text } if self.was_played(sides, ply, text) => Ok(Change::Nothing),
                _ => Err(Code::Stale.because(format!("the game is at ply {}, not {ply}", self.ply()))),
            };
        }
        match command.action {
            Action::Move { .. } if command.ply.is_none() => {
                return Err(Code::BadRequest.because("a move needs its ply, counted from 0"));
            }
            Action::Move { ref text } => {
                self.expect_turn(color)?;
                self.play(self.game.position().parse_move(text)?, now)?;
            }
            Action::Resign => self.end(Outcome::loss(color, Reason::Resignation), now)?,
            Action::Abort if !self.can_abort() => {
                return Err(Code::Refused.because("both sides have moved: resign, or offer to end the game"));
            }
            Action::Abort => self.end(Outcome::undecided(Reason::Abandoned), now)?,
            Action::Offer { offer } => return self.offer(color, offer, now),
            Action::Accept { offer } => return self.accept(color, offer, now),
            Action::Decline { offer } => return Ok(self.decline(offer)),
        }
        Ok(Change::Made)
    }

    pub fn can_abort(&self) -> bool {
        self.ply() < FREE_PLIES
    }

    pub fn play(&mut self, mv: Move, now: Instant) -> Result<()> {
        let (mover, time) = (self.turn(), self.time_after_move(now));
        self.game.play(mv)?;
        self.times.extend(time);
        self.turn_began = now;
        // Playing on answers an offer. One's own still stands, unless it was to take a move back.
        self.offer = self
            .offer
            .filter(|offer| offer.by == mover && offer.proposal != Proposal::Takeback && !self.is_over());
        if self.ply() == limits::GAME_PLIES && !self.is_over() {
            self.end(Outcome::undecided(Reason::PlyCap), now)?;
        }
        Ok(())
    }

    pub fn expect_in_play(&self) -> Result<()> {
        unless_over(self.game.outcome())
    }

    pub fn expect_turn(&self, color: Color) -> Result<()> {
        self.expect_in_play()?;
        if color == self.turn() {
            Ok(())
        } else {
            Err(Code::NotYourTurn.because(format!("it is {}'s move", self.turn())))
        }
    }

    pub(super) fn end(&mut self, outcome: Outcome, now: Instant) -> Result<()> {
        self.expect_in_play()?;
        let time = self.time_left(self.turn(), now);
        self.game.end(outcome).map_err(|error| Code::Refused.because(error))?;
        (self.final_time, self.offer) = (time, None);
        Ok(())
    }

    fn was_played(&self, sides: Sides, ply: usize, text: &str) -> bool {
        let earlier = self.game.moves().get(ply).zip(self.game.positions().get(ply));
        earlier
            .is_some_and(|(&mv, position)| sides.has(position.turn()) && position.parse_move(text) == Ok(mv))
    }
}
