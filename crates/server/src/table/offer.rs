//! What needs both players' consent.

use std::time::Instant;

use hpchess_rules::{Color, EndError, Outcome, Reason};
use serde::{Deserialize, Serialize};

use super::{Change, Opponent, Table};
use crate::error::{Code, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Proposal {
    Draw,
    /// To stop with no result.
    Abandon,
    /// To undo the proposer's last move, and any reply to it.
    Takeback,
    Rematch,
}

impl Proposal {
    pub const ALL: [Proposal; 4] = [Proposal::Draw, Proposal::Abandon, Proposal::Takeback, Proposal::Rematch];

    /// Its spelling in the database.
    pub fn name(self) -> &'static str {
        ["draw", "abandon", "takeback", "rematch"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    pub proposal: Proposal,
    pub by: Color,
}

impl Table {
    /// Only a friend is asked. One screen needs no consent, and the engine answers at once.
    pub(super) fn offer(&mut self, by: Color, proposal: Proposal, now: Instant) -> Result<Change> {
        if proposal == Proposal::Rematch && self.rematch.is_some() {
            return Ok(Change::Nothing);
        }
        let offer = Offer { proposal, by };
        self.check_offer(offer)?;
        match (self.opponent(), self.offer) {
            (Opponent::Engine, _) if proposal == Proposal::Draw && !self.engine_would_draw => {
                Err(Code::Refused.because("the engine declines the draw"))
            }
            (Opponent::Engine | Opponent::Local, _) => self.carry_out(offer, now),
            (Opponent::Friend, Some(standing)) if standing == offer => Ok(Change::Nothing),
            // Two takebacks mean different moves; any other two offers of one kind are an agreement.
            (Opponent::Friend, Some(standing))
                if standing.proposal == proposal && proposal != Proposal::Takeback =>
            {
                self.carry_out(standing, now)
            }
            (Opponent::Friend, _) => {
                self.offer = Some(offer);
                Ok(Change::Made)
            }
        }
    }

    pub(super) fn accept(&mut self, color: Color, proposal: Proposal, now: Instant) -> Result<Change> {
        let offer = Offer { proposal, by: !color };
        if self.offer != Some(offer) {
            return Err(Code::Refused.because("that offer no longer stands"));
        }
        self.carry_out(offer, now)
    }

    pub(super) fn decline(&mut self, proposal: Proposal) -> Change {
        self.offer.take_if(|offer| offer.proposal == proposal).map_or(Change::Nothing, |_| Change::Made)
    }

    fn check_offer(&self, offer: Offer) -> Result<()> {
        let variant = self.game.ruleset().variant();
        if offer.proposal != Proposal::Rematch {
            self.expect_in_play()?;
        }
        let refusal = match offer.proposal {
            _ if self.open_seat().is_some() => "nobody has joined the game yet".into(),
            Proposal::Rematch if !self.is_over() => "the game is not over yet".into(),
            Proposal::Draw if !variant.allows_agreed_draw() => EndError::NoAgreedDraw(variant).to_string(),
            Proposal::Takeback if self.plies_to_take_back(offer.by) > self.ply() => {
                "there is no move to take back".into()
            }
            _ => return Ok(()),
        };
        Err(Code::Refused.because(refusal))
    }

    fn carry_out(&mut self, offer: Offer, now: Instant) -> Result<Change> {
        self.offer = None;
        match offer.proposal {
            Proposal::Draw => self.end(Outcome::draw(Reason::Agreement), now)?,
            Proposal::Abandon => self.end(Outcome::undecided(Reason::Abandoned), now)?,
            Proposal::Takeback => self.take_back(self.plies_to_take_back(offer.by), now),
            Proposal::Rematch => {
                let next = self.with_sides_swapped()?;
                self.rematch = Some(next.id.clone());
                return Ok(Change::Rematch(Box::new(next)));
            }
        }
        Ok(Change::Made)
    }

    fn plies_to_take_back(&self, asker: Color) -> usize {
        if asker == self.turn() && self.opponent() != Opponent::Local { 2 } else { 1 }
    }

    fn take_back(&mut self, plies: usize, now: Instant) {
        for _ in 0..plies {
            self.game.undo();
            self.times.pop();
        }
        self.revision += 1;
        self.turn_began = now;
        self.engine_would_draw = false;
    }
}
