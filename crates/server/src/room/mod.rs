//! A table in memory, with the people around it. Every change takes one path: it is tried on a copy, the copy
//! is stored, and only then does the table follow it and the sockets hear of it.

mod attendant;
mod challenges;
mod hall;
mod presence;
mod visit;

use std::{sync::Arc, time::Instant};

pub use challenges::Challenges;
pub use hall::Hall;
use hpchess_site::{
    error::{Code, Result},
    secret::Token,
    table::{Change, Command, Table},
    view::{GameView, ServerMessage},
};
use tokio::sync::{Mutex, broadcast};
use tokio_tungstenite::tungstenite::Utf8Bytes;
use tokio_util::task::AbortOnDropHandle;
pub use visit::{News, Visit};

use crate::{
    Clock,
    pool::Pool,
    random,
    store::{Store, Write},
    task_failed, width,
};

/// A socket that falls further behind than this is sent the whole game instead.
const BACKLOG: usize = 8;

/// What all rooms share.
struct House {
    store: Store,
    pool: Arc<Pool>,
    clock: Clock,
    challenges: Challenges,
}

pub struct Room {
    state: Mutex<State>,
    /// `None` sends every socket to look at the state.
    updates: broadcast::Sender<Option<Utf8Bytes>>,
    house: Arc<House>,
}

struct State {
    table: Arc<Table>,
    /// Plays the engine's move and watches the clock. Dropping it stops both.
    attendant: Option<AbortOnDropHandle<()>>,
    /// When it was last stored that the side to move is there.
    sighting: Option<Instant>,
    is_removed: bool,
}

impl Room {
    fn open(mut table: Arc<Table>, house: Arc<House>) -> Arc<Room> {
        let (Table { turn_time, attendance, .. }, now) = (Arc::make_mut(&mut table), house.clock.now());
        turn_time.start(now);
        attendance.iter_mut().for_each(|player| player.unseen.start(now));
        house.challenges.follow(&table);
        let state = Mutex::new(State { table, attendant: None, sighting: None, is_removed: false });
        let room = Arc::new(Room { state, updates: broadcast::Sender::new(BACKLOG), house });
        room.attend(&mut room.state.try_lock().expect("nobody else knows the room yet"));
        room
    }

    /// The table as last stored.
    pub async fn table(&self) -> Arc<Table> {
        self.state.lock().await.table.clone()
    }

    pub async fn command(self: &Arc<Room>, token: Option<Token>, command: Command) -> Result<Arc<Table>> {
        self.change(move |table, now| table.apply(table.sides(token.as_ref())?, &command, now)).await
    }

    /// Ends the game if its time is up, which is how every change begins.
    async fn check_time(self: &Arc<Room>) -> Result<()> {
        self.change(|_, _| Ok(Change::Nothing)).await.map(drop)
    }

    /// Runs to its end even if the caller goes away, or the disk and the table could disagree.
    pub async fn change(
        self: &Arc<Room>,
        edit: impl FnOnce(&mut Table, Instant) -> Result<Change> + Send + 'static,
    ) -> Result<Arc<Table>> {
        let (room, now) = (self.clone(), self.house.clock.now());
        tokio::spawn(async move {
            let mut state = room.state.lock().await;
            if state.table.is_overdue(now) {
                room.commit(&mut state, now, |table| table.expire(now).map(|()| Change::Made)).await?;
            }
            room.commit(&mut state, now, |table| edit(table, now)).await?;
            Ok(state.table.clone())
        })
        .await
        .map_err(task_failed)?
    }

    async fn commit(
        self: &Arc<Room>,
        state: &mut State,
        now: Instant,
        edit: impl FnOnce(&mut Table) -> Result<Change>,
    ) -> Result<()> {
        let old = state.table.clone();
        let mut new = Table::clone(&old);
        let rematch = match edit(&mut new)? {
            Change::Nothing => return Ok(()),
            Change::Made => None,
            Change::Rematch => Some(Write::NewGame(new.open_rematch(random::stamp())?.into())),
        };
        let new = Arc::new(new);
        let writes = [Write::Change { old: old.clone(), new: new.clone() }].into_iter().chain(rematch);

        if let Err(error) = self.house.store.save(writes.collect()).await {
            if error.code == Code::NotFound {
                self.close(state);
            } else {
                self.pause(state, now);
            }
            return Err(error);
        }

        let (old_ply, was_over) = (old.ply(), old.is_over());
        drop(old);
        let table = Arc::make_mut(&mut state.table);
        table.follow(Arc::unwrap_or_clone(new));

        // Only now, since the wait for the disk is not thinking time.
        let starts_turn = !table.turn_time.is_running();
        table.turn_time.start(self.house.clock.now());
        if let Some(outcome) = table.game.outcome().filter(|_| !was_over) {
            tracing::info!(game = %table.id, %outcome, plies = table.ply(), "game over");
        }
        self.announce(table, old_ply.min(table.ply()));
        if starts_turn || table.is_over() {
            self.attend(state);
        }
        self.house.challenges.follow(&state.table);
        Ok(())
    }

    /// Nobody can move, and that is not the players' fault. The turn goes on after the next change that is stored.
    fn pause(self: &Arc<Room>, state: &mut State, since: Instant) {
        let table = Arc::make_mut(&mut state.table);
        let stops_clock = table.turn_time.is_running() && table.running_clock().is_some();
        table.turn_time.stop(since);
        if stops_clock {
            self.announce(table, table.ply());
        }
        self.attend(state);
    }

    /// The host has removed the game.
    fn close(&self, state: &mut State) {
        (state.attendant, state.is_removed) = (None, true);
        self.house.challenges.forget(&state.table.id);
        let _ = self.updates.send(None);
    }

    /// Shows the engine's clock as stopped while it waits for a thread, since it is charged only for thinking.
    async fn set_engine_waiting(&self, turn: (usize, u32), is_waiting: bool) {
        let table = &mut self.state.lock().await.table;
        if table.turn_id() == turn && table.running_clock().is_some() && table.engine_waits != is_waiting {
            Arc::make_mut(table).set_engine_waiting(is_waiting, self.house.clock.now());
            self.announce(table, table.ply());
        }
    }

    fn announce(&self, table: &Table, from_ply: usize) {
        if self.updates.receiver_count() > 0 {
            let update =
                || ServerMessage::Update(GameView::update(table, from_ply, self.house.clock.now())).encode();
            let _ = self.updates.send(Some(width::write_now(&table.game, update).into()));
        }
    }

    fn attend(self: &Arc<Room>, state: &mut State) {
        let attendant = || AbortOnDropHandle::new(attendant::spawn(self.clone(), &state.table));
        let is_paused = state.table.long_turn().is_some() && !state.table.turn_time.is_running();
        state.attendant = (!state.is_removed && (state.table.needs_attention() || is_paused)).then(attendant);
    }
}
