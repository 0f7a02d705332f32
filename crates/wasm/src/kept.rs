//! A game as the browser keeps it, and as a link carries it to a friend. Anyone can write such a link, so a table is
//! made only by playing the moves again.

use std::time::Duration;

use hpchess_rules::{Color, Outcome};
use hpchess_site::{
    error::{Code, Error, Result},
    secret::{GameId, Token},
    setup::Setup,
    table::{AskedClock, EndedOffer, Fate, Name, Offer, Player, Proposal, Seat, Sides, Skill, Stamp, Table},
};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Kept {
    format: u32,
    pub id: GameId,
    /// Rises with each change, so that of two copies the later can be told.
    pub changes: u32,
    created_ms: i64,
    pub updated_ms: i64,
    pub ruleset: String,
    pub fen: String,
    pub moves: Vec<String>,
    /// White, then Black.
    pub players: [Sitter; 2],
    pub clock: Option<AskedClock>,
    times_ms: Vec<u64>,
    final_ms: Option<u64>,
    pub turn_began_ms: i64,
    /// The result and its reason.
    pub ending: Option<(String, String)>,
    revision: u32,
    offer: Option<KeptOffer>,
    last_offer: Option<KeptOffer>,
    pub rematch: Option<GameId>,
    engine_would_draw: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sitter {
    pub name: Name,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Place {
    /// At this browser.
    Here,
    /// A friend who moves by link.
    Away,
    /// At a level, or at an Elo.
    Engine(u8),
    Elo(u16),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct KeptOffer {
    id: u32,
    offer: Proposal,
    by: String,
    plies: Option<u8>,
    fate: Option<String>,
    ended_by: Option<String>,
}

/// Seats need no secret where one browser has them all.
pub fn here() -> Token {
    Token::new("here")
}

pub fn away() -> Token {
    Token::new("away")
}

impl Kept {
    /// Of a table whose turn began at `now_ms`.
    pub fn new(table: &Table, changes: u32, now_ms: i64) -> Kept {
        let (game, millis) = (&table.game, |time: &Duration| time.as_millis() as u64);
        let sitter = |seat: &Seat| Sitter {
            name: seat.name.clone(),
            place: match seat.player {
                Player::Engine(skill) => skill.elo().map_or(Place::Engine(skill.level().get()), Place::Elo),
                player if player == Player::Person(here().hash()) => Place::Here,
                _ => Place::Away,
            },
        };
        Kept {
            format: FORMAT,
            id: table.id.clone(),
            changes,
            created_ms: table.created.as_millisecond(),
            updated_ms: now_ms,
            ruleset: game.ruleset().to_inline_toml(),
            fen: game.start().to_string(),
            moves: game.moves().iter().map(ToString::to_string).collect(),
            players: table.seats.each_ref().map(sitter),
            clock: table.time_control.map(Into::into),
            times_ms: table.times.iter().map(millis).collect(),
            final_ms: table.final_time.as_ref().map(millis),
            turn_began_ms: now_ms,
            ending: game.outcome().map(|it| (it.result.name().into(), it.reason.name().into())),
            revision: table.revision,
            offer: table.offer.map(|offer| KeptOffer::new(offer, None, None)),
            last_offer: table.last_offer.map(|it| KeptOffer::new(it.offer, Some(it.fate), it.by)),
            rematch: table.rematch.clone(),
            engine_would_draw: table.engine_would_draw,
        }
    }

    pub fn sides(table: &Table) -> Result<Sides> {
        table.sides(Some(&here()))
    }

    /// Its stopwatch has yet to be set.
    pub fn table(&self) -> Result<Table> {
        if self.format != FORMAT {
            return Err(Code::Refused
                .because("this game is from a later version of the site: close its tabs to update it"));
        }
        let setup = Setup { variant: None, ruleset: Some(self.ruleset.clone()), fen: Some(self.fen.clone()) };
        let mut game = setup.game_after(&self.moves)?;
        if let (None, Some((result, reason))) = (game.outcome(), &self.ending) {
            let outcome = Outcome {
                result: result.parse().map_err(damaged)?,
                reason: reason.parse().map_err(damaged)?,
            };
            game.end(outcome).map_err(damaged)?;
        }
        if self.times_ms.len() != self.clock.map_or(0, |_| self.moves.len()) {
            return Err(damaged("its times do not fit its moves"));
        }
        if ![Some(&self.id), self.rematch.as_ref()].into_iter().flatten().all(GameId::is_well_formed) {
            return Err(damaged("it has no id"));
        }
        let created = time(self.created_ms)?;
        let seats = [self.players[0].seat()?, self.players[1].seat()?];
        let clock = self.clock.map(AskedClock::checked).transpose()?;
        Ok(Table {
            times: self.times_ms.iter().copied().map(Duration::from_millis).collect(),
            final_time: self.final_ms.map(Duration::from_millis),
            revision: self.revision,
            offer: self.offer.as_ref().map(KeptOffer::offer).transpose()?,
            last_offer: self.last_offer.as_ref().map(KeptOffer::ended).transpose()?,
            rematch: self.rematch.clone(),
            engine_would_draw: self.engine_would_draw,
            ..Table::new(Stamp { id: self.id.clone(), created, coin: false }, game, seats, clock)
        })
    }
}

impl Sitter {
    fn seat(&self) -> Result<Seat> {
        let player = match self.place {
            Place::Here => Player::Person(here().hash()),
            Place::Away => Player::Person(away().hash()),
            Place::Engine(level) => Player::Engine(Skill::asked(Some(level.into()), None).map_err(damaged)?),
            Place::Elo(elo) => Player::Engine(Skill::asked(None, Some(elo.into())).map_err(damaged)?),
        };
        Ok(Seat { player, name: self.name.clone() })
    }
}

impl KeptOffer {
    fn new(
        Offer { id, proposal, by, plies }: Offer,
        fate: Option<Fate>,
        ended_by: Option<Color>,
    ) -> KeptOffer {
        let (fate, ended_by) = (fate.map(|fate| fate.name().into()), ended_by.map(|by| by.name().into()));
        KeptOffer { id, offer: proposal, by: by.name().into(), plies, fate, ended_by }
    }

    fn offer(&self) -> Result<Offer> {
        Ok(Offer { id: self.id, proposal: self.offer, by: color(&self.by)?, plies: self.plies })
    }

    fn ended(&self) -> Result<EndedOffer> {
        let fate = Fate::ALL.into_iter().find(|fate| Some(fate.name()) == self.fate.as_deref());
        let by = self.ended_by.as_deref().map(color).transpose()?;
        Ok(EndedOffer { offer: self.offer()?, fate: fate.ok_or_else(|| damaged("an offer has no end"))?, by })
    }
}

pub fn time(millis: i64) -> Result<Timestamp> {
    // Its own messages would add a twentieth to the module.
    Timestamp::from_millisecond(millis).map_err(|_| damaged("its date is out of range"))
}

fn color(name: &str) -> Result<Color> {
    Color::ALL.into_iter().find(|color| color.name() == name).ok_or_else(|| damaged("an offer is by nobody"))
}

pub fn damaged(why: impl ToString) -> Error {
    Code::BadRequest.because(format!("this game cannot be read: {}", why.to_string()))
}
