use hpchess_engine::time::Instant;
use hpchess_rules::Color;
use serde::Serialize;

use super::{
    GameView,
    game::{AbsenceView, ClockView},
};
use crate::{error::Error, table::Table};

/// Most updates fit in this.
const UPDATE_BYTES: usize = 24 * 1024;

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
        absence: Option<AbsenceView>,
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
        absence: Option<AbsenceView>,
    },
}

impl ServerMessage {
    pub fn pong(table: &Table, now: Instant) -> ServerMessage {
        ServerMessage::Pong { clock: ClockView::new(table, now), absence: AbsenceView::new(table, now) }
    }

    pub fn presence(table: &Table, now: Instant) -> ServerMessage {
        let [white, black] = Color::ALL.map(|color| table.is_present(color));
        ServerMessage::Presence { white, black, absence: AbsenceView::new(table, now) }
    }

    pub fn encode(&self) -> String {
        // Growing to that size step by step is slow.
        let mut json =
            Vec::with_capacity(if matches!(self, ServerMessage::Update(_)) { UPDATE_BYTES } else { 128 });
        serde_json::to_writer(&mut json, self).expect("every key in a view is text");
        String::from_utf8(json).expect("JSON is UTF-8")
    }
}
