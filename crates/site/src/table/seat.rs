//! Who sits at a table.

use hpchess_rules::Color;
use serde::{Deserialize, Serialize};

use super::{Change, Skill, Table};
use crate::{
    error::{Code, Result},
    limits,
    secret::{Token, TokenHash},
};

#[derive(Clone, Debug)]
pub struct Seat {
    pub player: Player,
    pub name: Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// Whoever has this token.
    Person(TokenHash),
    /// Nobody yet. This invitation takes the seat.
    Invited(TokenHash),
    Engine(Skill),
}

impl Player {
    pub fn skill(self) -> Option<Skill> {
        if let Player::Engine(skill) = self { Some(skill) } else { None }
    }
}

/// A player's name, if they gave one: short, and on one line.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "Option<String>")]
pub struct Name(pub Option<String>);

impl Name {
    pub fn or_anonymous(&self) -> String {
        self.0.as_deref().unwrap_or("Anonymous").into()
    }
}

impl TryFrom<Option<String>> for Name {
    type Error = String;

    fn try_from(text: Option<String>) -> Result<Name, String> {
        let name = text.unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
        if name.chars().count() > limits::NAME_CHARS {
            return Err(format!("a name may have at most {} characters", limits::NAME_CHARS));
        }
        // The second kind would turn the text around the name backward.
        if name.contains(|c: char| {
            c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        }) {
            return Err("a name may not hold control characters".into());
        }
        Ok(Name(Some(name).filter(|name| !name.is_empty())))
    }
}

/// The seats that someone holds: none for a watcher, and both at one screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sides([bool; 2]);

impl Sides {
    pub fn has(self, color: Color) -> bool {
        self.0[color as usize]
    }

    pub fn colors(self) -> impl Iterator<Item = Color> {
        Color::ALL.into_iter().filter(move |&color| self.has(color))
    }

    /// The side that the holder speaks for. At one screen, that is the side to move.
    pub fn acting(self, turn: Color) -> Result<Color> {
        let held = [turn, !turn].into_iter().find(|&color| self.has(color));
        held.ok_or_else(|| Code::NoSeat.because("this needs the token of a seat in the game"))
    }
}

impl Table {
    /// The seats that a token holds. No token is a watcher's, but a wrong one is an error.
    pub fn sides(&self, token: Option<&Token>) -> Result<Sides> {
        let Some(holder) = token.map(|token| Player::Person(token.hash())) else {
            return Ok(Sides::default());
        };
        match Sides(self.seats.each_ref().map(|seat| seat.player == holder)) {
            Sides([false, false]) => Err(Code::NoSeat.because("this token holds no seat in the game")),
            sides => Ok(sides),
        }
    }

    pub fn open_seat(&self) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| matches!(self.seat(color).player, Player::Invited(_)))
    }

    /// Gives the empty seat to `token`. Doing so again changes nothing. Only a challenge needs no invitation.
    pub fn join(&mut self, invitation: Option<&Token>, token: &Token, name: Name) -> Result<Change> {
        if self.sides(Some(token)).is_ok() {
            return Ok(Change::Nothing);
        }
        let color =
            self.open_seat().ok_or_else(|| Code::Refused.because("both seats in this game are taken"))?;
        match invitation {
            Some(invitation) if self.seat(color).player != Player::Invited(invitation.hash()) => {
                let message = "this is not the game's invitation: check that the link is whole";
                return Err(Code::Forbidden.because(message));
            }
            None if !self.is_listed => {
                return Err(Code::Forbidden.because("this game is not listed, so it needs its invitation"));
            }
            None if self.is_challenge() && !self.is_on_offer() => {
                return Err(Code::Refused.because("the player who made this challenge has left"));
            }
            _ => self.expect_in_play()?,
        }
        self.seats[color as usize] = Seat { player: Player::Person(token.hash()), name };
        Ok(Change::Made)
    }
}
