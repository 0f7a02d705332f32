//! For `fuzz/`: the path of a socket's message to a table, with no network and no disk.

use std::time::Instant;

use hpchess_site::{
    answers::json,
    error::Result,
    secret::Token,
    table::{Change, Name, NewGame, Sides, Table},
    view::{GameView, ServerMessage},
};

use super::socket::Greeting;
use crate::random;

#[derive(Debug)]
pub struct Sitting(Table);

impl Sitting {
    /// The game that a request would start, with its guest seated.
    pub fn open(request: &[u8]) -> Option<Sitting> {
        let mut table = json::<NewGame>(request).ok()?.into_table(&token(false), random::stamp()).ok()?;
        table.join(Some(&token(false).invitation()), &token(true), Name::default()).ok();
        Some(Sitting(table))
    }

    /// The server's answer to a message.
    pub fn hear(&mut self, from_guest: bool, message: &[u8]) -> String {
        let answer = self.obey(from_guest, message);
        answer.unwrap_or_else(|error| ServerMessage::Error { id: None, error }).encode()
    }

    /// What a watcher is sent.
    pub fn show(&self) -> String {
        ServerMessage::Game(GameView::whole(&self.0, Sides::default(), Instant::now())).encode()
    }

    fn obey(&mut self, from_guest: bool, message: &[u8]) -> Result<ServerMessage> {
        if let Ok(Greeting::Hello { token }) = json(message) {
            return Ok(ServerMessage::Game(GameView::whole(
                &self.0,
                self.0.sides(token.as_ref())?,
                Instant::now(),
            )));
        }
        let (mut next, sides) = (self.0.clone(), self.0.sides(Some(&token(from_guest)))?);
        match next.apply(sides, &json(message)?, Instant::now())? {
            Change::Nothing => {}
            Change::Made => self.0.follow(next),
            Change::Rematch => self.0 = next.open_rematch(random::stamp())?,
        }
        Ok(ServerMessage::Ack { id: None })
    }
}

fn token(is_guest: bool) -> Token {
    Token::new(if is_guest { "guest" } else { "host" })
}
