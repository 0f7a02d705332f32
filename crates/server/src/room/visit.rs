//! One socket's stay in a room.

use std::sync::Arc;

use hpchess_site::{
    error::Result,
    secret::Token,
    table::{Sides, Table},
    view::ServerMessage,
};
use tokio::sync::{broadcast, watch};
use tokio_tungstenite::tungstenite::Utf8Bytes;

use super::Room;

pub struct Visit {
    room: Arc<Room>,
    sides: Sides,
    updates: broadcast::Receiver<Utf8Bytes>,
    presence: watch::Receiver<[u32; 2]>,
    /// Set at first, and again whenever updates were missed.
    needs_whole_game: bool,
    is_present: bool,
}

/// Something to tell a socket.
pub enum News {
    Message(Utf8Bytes),
    WholeGame(Arc<Table>, Sides),
}

impl Visit {
    pub async fn begin(room: Arc<Room>, token: Option<&Token>) -> Result<Visit> {
        let sides = room.table().await.sides(token)?;
        let (updates, mut presence) = (room.updates.subscribe(), room.present.subscribe());
        presence.mark_changed();
        let mut visit = Visit { room, sides, updates, presence, needs_whole_game: true, is_present: false };
        visit.set_present(true);
        Ok(visit)
    }

    pub fn is_seated(&self) -> bool {
        self.sides != Sides::default()
    }

    /// Whether the game has changed since the socket was last told.
    pub fn is_behind(&self) -> bool {
        self.needs_whole_game || !self.updates.is_empty()
    }

    /// The next thing to tell the socket. Nothing is lost if the future is dropped.
    pub async fn news(&mut self) -> News {
        while !self.needs_whole_game {
            tokio::select! {
                update = self.updates.recv() => match update {
                    Ok(message) => return News::Message(message),
                    Err(_) => self.needs_whole_game = true,
                },
                _ = self.presence.changed() => {
                    let [white, black] = self.presence.borrow_and_update().map(|sockets| sockets > 0);
                    return News::Message(ServerMessage::Presence { white, black }.encode().into());
                }
            }
        }
        // Updates are sent under this lock, so those from here on are exactly the ones after this table.
        let state = self.room.state.lock().await;
        self.updates = self.updates.resubscribe();
        self.needs_whole_game = false;
        News::WholeGame(state.table.clone(), self.sides)
    }

    /// Says whether this socket counts as its player being there.
    pub fn set_present(&mut self, is_present: bool) {
        if std::mem::replace(&mut self.is_present, is_present) == is_present {
            return;
        }
        let sockets = if is_present { 1 } else { -1 };
        for color in self.sides.colors() {
            self.room.present.send_modify(|present| {
                present[color as usize] = present[color as usize].saturating_add_signed(sockets);
            });
        }
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.set_present(false);
    }
}
