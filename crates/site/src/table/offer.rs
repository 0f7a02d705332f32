//! What needs both players' consent.

use hpchess_engine::time::Instant;
use hpchess_rules::{Color, EndError, Outcome, Reason};
use serde::{Deserialize, Serialize};

use super::{Change, Opponent, Sides, Stopwatch, Table};
use crate::error::{Code, Error, Result};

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

    /// Whether it means the same from either side. Two takebacks mean different moves.
    fn is_mutual(self) -> bool {
        self != Proposal::Takeback
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    /// Counts from 1 in each game.
    pub id: u32,
    pub proposal: Proposal,
    pub by: Color,
    /// How many a takeback undoes.
    pub plies: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Accepted,
    Declined,
    Withdrawn,
    /// A move was played.
    Lapsed,
    Replaced,
    GameOver,
}

impl Fate {
    pub const ALL: [Fate; 6] =
        [Fate::Accepted, Fate::Declined, Fate::Withdrawn, Fate::Lapsed, Fate::Replaced, Fate::GameOver];

    /// Its spelling in the database and in JSON.
    pub fn name(self) -> &'static str {
        ["accepted", "declined", "withdrawn", "lapsed", "replaced", "game-over"][self as usize]
    }

    fn in_words(self) -> &'static str {
        match self {
            Fate::Accepted => "was accepted",
            Fate::Declined => "was declined",
            Fate::Withdrawn => "was withdrawn",
            Fate::Lapsed => "lapsed with a move",
            Fate::Replaced => "was replaced by another",
            Fate::GameOver => "ended with the game",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EndedOffer {
    pub offer: Offer,
    pub fate: Fate,
    pub by: Option<Color>,
}

/// The offer that a command is about. Without an id, it is any of that kind.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Subject {
    #[serde(rename = "offer")]
    pub proposal: Proposal,
    #[serde(rename = "offer_id")]
    id: Option<u32>,
}

impl Subject {
    fn fits(self, offer: Offer) -> bool {
        self.proposal == offer.proposal && self.id.is_none_or(|id| id == offer.id)
    }

    fn names(self, offer: Offer) -> bool {
        self.id.is_some() && self.fits(offer)
    }
}

impl Table {
    pub fn next_offer_id(&self) -> u32 {
        self.latest_offers().next().map_or(1, |offer| offer.id + 1)
    }

    /// Only a friend is asked. One screen needs no consent, and the engine answers at once.
    pub(super) fn offer(&mut self, by: Color, subject: Subject, now: Instant) -> Result<Change> {
        let proposal = subject.proposal;
        if proposal == Proposal::Rematch && self.rematch.is_some() {
            return Ok(Change::Nothing);
        }
        let plies = (proposal == Proposal::Takeback).then(|| self.plies_to_take_back(by));
        let offer = Offer { id: self.next_offer_id(), proposal, by, plies };
        self.check_offer(offer)?;
        match (self.offer, subject.id) {
            // The two may have crossed on the way, with one id.
            (Some(standing), id)
                if (standing.proposal, standing.by) == (proposal, !by)
                    && proposal.is_mutual()
                    && id.is_none_or(|id| id >= standing.id) =>
            {
                return self.carry_out(standing, now);
            }
            (Some(standing), Some(id)) if id >= standing.id => {
                return Err(Code::Refused.because(if standing.by == by {
                    "your last offer still stands: withdraw it first"
                } else {
                    "your opponent has made an offer: answer it first"
                }));
            }
            (_, Some(id)) if id != offer.id => {
                return Err(Code::Stale.because("another offer was made in the meantime"));
            }
            (Some(standing), None) if (standing.proposal, standing.by) == (proposal, by) => {
                return Ok(Change::Nothing);
            }
            _ => {}
        }
        self.end_offer(Fate::Replaced, Some(by));
        self.offer = Some(offer);
        match self.opponent() {
            Opponent::Friend => Ok(Change::Made),
            Opponent::Engine if proposal == Proposal::Draw && !self.engine_would_draw => {
                Err(Code::Refused.because("the engine declines the draw"))
            }
            Opponent::Engine | Opponent::Local => self.carry_out(offer, now),
        }
    }

    pub(super) fn accept(&mut self, color: Color, subject: Subject, now: Instant) -> Result<Change> {
        match self.standing(subject) {
            Some(offer) if offer.by == color => Err(Code::Refused.because("that offer is your own")),
            Some(offer) => self.carry_out(offer, now),
            None => Err(self.gone(subject)),
        }
    }

    /// To decline one's own offer is to withdraw it.
    pub(super) fn decline(&mut self, color: Color, subject: Subject) -> Result<Change> {
        match self.standing(subject) {
            Some(offer) if offer.by == color => self.end_offer(Fate::Withdrawn, Some(color)),
            Some(_) => self.end_offer(Fate::Declined, Some(color)),
            None if subject.id.is_none() => return Ok(Change::Nothing),
            None => return Err(self.gone(subject)),
        }
        Ok(Change::Made)
    }

    pub(super) fn withdraw(&mut self, color: Color, subject: Subject) -> Result<Change> {
        match self.standing(subject) {
            Some(offer) if offer.by != color => Err(Code::Refused.because("that offer is your opponent's")),
            _ => self.decline(color, subject),
        }
    }

    /// Playing on answers an offer. One's own still stands, unless it was to take a move back.
    pub(super) fn pass_over_offer(&mut self, mover: Color) {
        if self.is_over() {
            self.end_offer(Fate::GameOver, None);
        } else if self.offer.is_some_and(|offer| offer.by != mover || offer.proposal == Proposal::Takeback) {
            self.end_offer(Fate::Lapsed, Some(mover));
        }
    }

    pub(super) fn end_offer(&mut self, fate: Fate, by: Option<Color>) {
        if let Some(offer) = self.offer.take() {
            self.last_offer = Some(EndedOffer { offer, fate, by });
        }
    }

    /// Whether `sides` made this very offer, or agreed to the other side's by making it.
    pub(super) fn was_offered(&self, sides: Sides, subject: Subject) -> bool {
        let agreed = |ended: EndedOffer| {
            ended.fate == Fate::Accepted
                && ended.offer.proposal == subject.proposal
                && subject.proposal.is_mutual()
                && subject.id >= Some(ended.offer.id)
        };
        self.latest_offers().any(|offer| subject.names(offer) && sides.has(offer.by))
            || self.last_offer.is_some_and(agreed)
    }

    /// Whether `sides` ended this very offer in one of these ways.
    pub(super) fn was_answered(&self, sides: Sides, subject: Subject, fates: &[Fate]) -> bool {
        self.last_offer.is_some_and(|EndedOffer { offer, fate, by }| {
            subject.names(offer) && fates.contains(&fate) && by.is_some_and(|by| sides.has(by))
        })
    }

    fn latest_offers(&self) -> impl Iterator<Item = Offer> {
        self.offer.into_iter().chain(self.last_offer.map(|ended| ended.offer))
    }

    fn standing(&self, subject: Subject) -> Option<Offer> {
        self.offer.filter(|&offer| subject.fits(offer))
    }

    fn gone(&self, subject: Subject) -> Error {
        let ended = self.last_offer.filter(|ended| subject.names(ended.offer));
        let code = if subject.id.is_some() { Code::Stale } else { Code::Refused };
        code.because(format!(
            "that offer {}",
            ended.map_or("no longer stands", |ended| ended.fate.in_words())
        ))
    }

    fn check_offer(&self, offer: Offer) -> Result<()> {
        let ruleset = self.game.ruleset();
        if offer.proposal != Proposal::Rematch {
            self.expect_in_play()?;
        }
        let refusal = match offer.proposal {
            _ if self.open_seat().is_some() => "nobody has joined the game yet".into(),
            _ if offer.plies.is_some_and(|plies| usize::from(plies) > self.ply()) => {
                "there is no move to take back".into()
            }
            Proposal::Rematch if !self.is_over() => "the game is not over yet".into(),
            Proposal::Draw if !ruleset.numbers().has_agreed_draw() => {
                EndError::NoAgreedDraw(ruleset.variant()).to_string()
            }
            _ => return Ok(()),
        };
        Err(Code::Refused.because(refusal))
    }

    fn carry_out(&mut self, offer: Offer, now: Instant) -> Result<Change> {
        self.end_offer(Fate::Accepted, Some(!offer.by));
        match offer.proposal {
            Proposal::Draw => self.end(Outcome::draw(Reason::Agreement), now)?,
            Proposal::Abandon => self.end(Outcome::undecided(Reason::Abandoned), now)?,
            Proposal::Takeback => self.take_back(self.plies_to_take_back(offer.by)),
            Proposal::Rematch => return Ok(Change::Rematch),
        }
        Ok(Change::Made)
    }

    fn plies_to_take_back(&self, asker: Color) -> u8 {
        if asker == self.turn() && self.opponent() != Opponent::Local { 2 } else { 1 }
    }

    fn take_back(&mut self, plies: u8) {
        for _ in 0..plies {
            self.game.undo();
            self.times.pop();
        }
        self.revision += 1;
        self.turn_time = Stopwatch::default();
        (self.engine_waits, self.engine_would_draw) = (false, false);
    }
}
