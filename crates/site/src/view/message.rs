use hpchess_engine::time::Instant;
use serde::Serialize;

use super::{GameView, game::ClockView};
use crate::{error::Error, table::Table};

/// What a game's socket says.
#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum ServerMessage {
    Game(GameView),
    Update(GameView),
    /// Whether each player has the game open.
    Presence {
        white: bool,
        black: bool,
    },
    /// A command has been carried out and stored.
    Ack {
        id: Option<u64>,
    },
    Error {
        id: Option<u64>,
        #[serde(flatten)]
        error: Error,
    },
    /// A page that slept learns the time from it.
    Pong {
        clock: Option<ClockView>,
    },
}

impl ServerMessage {
    pub fn pong(table: &Table, now: Instant) -> ServerMessage {
        ServerMessage::Pong { clock: ClockView::new(table, now) }
    }

    pub fn encode(&self) -> String {
        serde_json::to_string(self).expect("every key in a view is text")
    }
}
