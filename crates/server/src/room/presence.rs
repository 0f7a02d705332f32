//! Who is in a room. That changes no game, so it does not take the path of a change.

use std::{sync::Arc, time::Duration};

use hpchess_site::{
    error::Result,
    secret::Token,
    table::{Sides, Sign, Table},
    view::ServerMessage,
};

use super::{Room, State};
use crate::store::Write;

/// An untimed game's absences are counted in days, so it is enough to store a player's presence this often.
const BETWEEN_SIGHTINGS: Duration = Duration::from_secs(10 * 60);

impl Room {
    /// The table, and the seats of a request's token. Whoever asks is not away.
    pub async fn visited_by(self: &Arc<Room>, token: Option<&Token>) -> Result<(Arc<Table>, Sides)> {
        let mut state = self.state.lock().await;
        let sides = state.table.sides(token)?;
        self.hear(&mut state, sides, Sign::Request);
        Ok((state.table.clone(), sides))
    }

    pub(super) fn hear(self: &Arc<Room>, state: &mut State, sides: Sides, sign: Sign) {
        let now = self.house.clock.now();
        let mut is_news = false;
        for color in sides.colors() {
            let was_present = state.table.is_present(color);
            if sign != Sign::Request || !was_present {
                is_news |= state.table.countdown(color, now).is_some();
                Arc::make_mut(&mut state.table).hear(color, sign, now);
                is_news |= state.table.is_present(color) != was_present;
            }
        }
        if is_news {
            let _ = self.updates.send(Some(ServerMessage::presence(&state.table, now).encode().into()));
        }
        let table = &state.table;
        let is_awaited =
            table.time_control.is_none() && table.allowed_absence().is_some() && sides.has(table.turn());
        if is_awaited && state.sighting.is_none_or(|then| now >= then + BETWEEN_SIGHTINGS) {
            self.house.store.save_later(Write::Sighting(table.id.clone()));
            state.sighting = Some(now);
        }
        // A live challenge's deadline follows its maker.
        if table.is_challenge() && !state.is_removed {
            self.house.challenges.follow(table);
            self.attend(state);
        }
    }
}
