//! What a player can do at a table.

use hpchess_engine::time::Instant;
use hpchess_rules::{Color, Move, Outcome, Reason};
use serde::Deserialize;

use super::{Claim, Fate, Proposal, Sides, Stopwatch, Table, clock::FREE_PLIES, offer::Subject};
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
    /// Ends a game whose other player has vanished.
    Claim {
        claim: Claim,
    },
    Offer(Subject),
    Accept(Subject),
    /// Refuses the other side's offer, or withdraws one's own.
    Decline(Subject),
    Withdraw(Subject),
}

impl Command {
    pub fn may_start_a_game(&self) -> bool {
        matches!(self.action, Action::Offer(subject) | Action::Accept(subject) if subject.proposal == Proposal::Rematch)
    }
}

/// What a command came to.
#[derive(Debug)]
pub enum Change {
    /// It had been done already.
    Nothing,
    Made,
    /// A rematch is agreed, and the host must [open](Table::open_rematch) it.
    Rematch,
}

impl Table {
    /// Carries out a command. After an error the table may be half changed, so work on a copy.
    pub fn apply(&mut self, sides: Sides, command: &Command, now: Instant) -> Result<Change> {
        let color = sides.acting(self.turn())?;
        if self.was_done(sides, command) {
            return Ok(Change::Nothing);
        }
        if let Some(revision) = command.revision.filter(|&revision| revision != self.revision) {
            let message = format!("a move was taken back: the revision is {}, not {revision}", self.revision);
            return Err(Code::Stale.because(message));
        }
        if let Some(ply) = command.ply.filter(|&ply| ply != self.ply()) {
            return Err(Code::Stale.because(format!("the game is at ply {}, not {ply}", self.ply())));
        }
        match command.action {
            Action::Move { .. } if command.ply.is_none() => {
                return Err(Code::BadRequest.because("a move needs its ply, counted from 0"));
            }
            Action::Move { ref text } => {
                self.expect_turn(color)?;
                self.play(self.game.parse_move(text)?, now)?;
            }
            Action::Resign => self.end(Outcome::loss(color, Reason::Resignation), now)?,
            Action::Abort if !self.can_abort() => {
                return Err(Code::Refused.because("both sides have moved: resign, or offer to end the game"));
            }
            Action::Abort => self.end(Outcome::undecided(Reason::Abandoned), now)?,
            Action::Claim { claim } => self.claim(color, claim, now)?,
            Action::Offer(subject) => return self.offer(color, subject, now),
            Action::Accept(subject) => return self.accept(color, subject, now),
            Action::Decline(subject) => return self.decline(color, subject),
            Action::Withdraw(subject) => return self.withdraw(color, subject),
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
        self.turn_time = Stopwatch::default();
        self.pass_over_offer(mover);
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
        self.final_time = time;
        self.end_offer(Fate::GameOver, None);
        Ok(())
    }

    /// Whether a command that names its situation has been carried out before, and only its answer was lost.
    fn was_done(&self, sides: Sides, command: &Command) -> bool {
        let is_same_line = command.revision.is_none_or(|revision| revision == self.revision);
        let ended_it = |outcome| {
            let is_same_ply = command.ply.map_or(command.revision.is_some(), |ply| ply == self.ply());
            is_same_line && is_same_ply && self.game.outcome() == Some(outcome)
        };
        match command.action {
            Action::Move { ref text } => {
                is_same_line && command.ply.is_some_and(|ply| self.was_played(sides, ply, text))
            }
            Action::Resign => sides.colors().any(|color| ended_it(Outcome::loss(color, Reason::Resignation))),
            Action::Abort => self.can_abort() && ended_it(Outcome::undecided(Reason::Abandoned)),
            Action::Claim { claim } => sides.colors().any(|color| ended_it(claim.outcome(!color))),
            Action::Offer(subject) => self.was_offered(sides, subject),
            Action::Accept(subject) => self.was_answered(sides, subject, &[Fate::Accepted]),
            Action::Decline(subject) => self.was_answered(sides, subject, &[Fate::Declined, Fate::Withdrawn]),
            Action::Withdraw(subject) => self.was_answered(sides, subject, &[Fate::Withdrawn]),
        }
    }

    fn was_played(&self, sides: Sides, ply: usize, text: &str) -> bool {
        let earlier = self.game.moves().get(ply).map(|mv| (mv, self.game.position_at(ply)));
        earlier
            .is_some_and(|(&mv, position)| sides.has(position.turn()) && position.parse_move(text) == Ok(mv))
    }
}
