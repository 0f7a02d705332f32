//! One socket's stay in a room.

use std::sync::Arc;

use hpchess_site::{
    error::Result,
    secret::Token,
    table::{Sides, Sign, Table},
    view::ServerMessage,
};
use tokio::sync::broadcast;
use tokio_tungstenite::tungstenite::Utf8Bytes;

use super::Room;

pub struct Visit {
    room: Arc<Room>,
    sides: Sides,
    updates: broadcast::Receiver<Option<Utf8Bytes>>,
    /// Set at first, and again whenever updates were missed.
    needs_whole_game: bool,
    /// What follows the whole game.
    presence: Option<Utf8Bytes>,
    is_present: bool,
}

/// Something to tell a socket.
pub enum News {
    Message(Utf8Bytes),
    WholeGame(Arc<Table>, Sides),
    Removed,
}

impl Visit {
    pub async fn begin(room: Arc<Room>, token: Option<&Token>) -> Result<Visit> {
        let (sides, updates) = (room.table().await.sides(token)?, room.updates.subscribe());
        Ok(Visit { room, sides, updates, needs_whole_game: true, presence: None, is_present: false })
    }

    pub fn is_seated(&self) -> bool {
        self.sides != Sides::default()
    }

    /// Whether the game has changed since the socket was last told.
    pub fn is_behind(&self) -> bool {
        self.needs_whole_game || self.presence.is_some() || !self.updates.is_empty()
    }

    /// The next thing to tell the socket. Nothing is lost if the future is dropped.
    pub async fn news(&mut self) -> News {
        if let Some(presence) = self.presence.take() {
            return News::Message(presence);
        }
        while !self.needs_whole_game {
            match self.updates.recv().await {
                Ok(Some(message)) => return News::Message(message),
                Ok(None) | Err(_) => self.needs_whole_game = true,
            }
        }
        // Updates are sent under this lock, so those from here on are exactly the ones after this table.
        let state = self.room.state.lock().await;
        if state.is_removed {
            return News::Removed;
        }
        self.updates = self.updates.resubscribe();
        self.needs_whole_game = false;
        self.presence =
            Some(ServerMessage::presence(&state.table, self.room.house.clock.now()).encode().into());
        News::WholeGame(state.table.clone(), self.sides)
    }

    /// Says whether this socket counts as its player being there. A visit must end by saying that it does not.
    pub async fn set_present(&mut self, is_present: bool) {
        let sign = match (self.is_present, is_present) {
            _ if !self.is_seated() => return,
            (false, false) => return,
            (false, true) => Sign::Arrival,
            (true, true) => Sign::Request,
            (true, false) => Sign::Departure,
        };
        self.room.hear(&mut *self.room.state.lock().await, self.sides, sign);
        self.is_present = is_present;
    }
}
