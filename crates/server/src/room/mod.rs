//! A table in memory, with the people around it. Every change takes one path: it is tried on a copy, the copy
//! is stored, and only then does the table follow it and the sockets hear of it.

mod attendant;
mod hall;
mod visit;

use std::{sync::Arc, time::Instant};

pub use hall::Hall;
use hpchess_site::{
    error::Result,
    secret::Token,
    table::{Change, Command, Table},
    view::{GameView, ServerMessage},
};
use tokio::sync::{Mutex, broadcast, watch};
use tokio_tungstenite::tungstenite::Utf8Bytes;
use tokio_util::task::AbortOnDropHandle;
pub use visit::{News, Visit};

use crate::{
    pool::Pool,
    random,
    store::{Save, Store},
    task_failed, width,
};

/// A socket that falls further behind than this is sent the whole game instead.
const BACKLOG: usize = 8;

pub struct Room {
    state: Mutex<State>,
    updates: broadcast::Sender<Utf8Bytes>,
    /// The sockets that hold each seat.
    present: watch::Sender<[u32; 2]>,
    store: Store,
    pool: Arc<Pool>,
}

struct State {
    table: Arc<Table>,
    /// Plays the engine's move and watches the clock. Dropping it stops both.
    attendant: Option<AbortOnDropHandle<()>>,
}

impl Room {
    fn open(mut table: Arc<Table>, store: Store, pool: Arc<Pool>) -> Arc<Room> {
        Arc::make_mut(&mut table).turn_time.start(Instant::now());
        let state = Mutex::new(State { table, attendant: None });
        let (updates, present) = (broadcast::Sender::new(BACKLOG), watch::Sender::default());
        let room = Arc::new(Room { state, updates, present, store, pool });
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

    /// Runs to its end even if the caller goes away, or the disk and the table could disagree.
    pub async fn change(
        self: &Arc<Room>,
        edit: impl FnOnce(&mut Table, Instant) -> Result<Change> + Send + 'static,
    ) -> Result<Arc<Table>> {
        let (room, now) = (self.clone(), Instant::now());
        tokio::spawn(async move {
            let mut state = room.state.lock().await;
            if state.table.is_person_out_of_time(now) {
                room.commit(&mut state, now, |table| table.call_flag(now).map(|()| Change::Made)).await?;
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
        let mut saves = match edit(&mut new)? {
            Change::Nothing => return Ok(()),
            Change::Made => Vec::new(),
            Change::Rematch => vec![Save::whole(new.open_rematch(random::stamp())?.into())],
        };
        let new = Arc::new(new);
        saves.push(Save { table: new.clone(), old: Some(old.clone()) });

        if let Err(error) = self.store.save(saves).await {
            self.pause(state, now);
            return Err(error);
        }

        let (old_ply, was_over) = (old.ply(), old.is_over());
        drop(old);
        let table = Arc::make_mut(&mut state.table);
        table.follow(Arc::unwrap_or_clone(new));

        // Only now, since the wait for the disk is not thinking time.
        let starts_turn = !table.turn_time.is_running();
        table.turn_time.start(Instant::now());
        if let Some(outcome) = table.game.outcome().filter(|_| !was_over) {
            tracing::info!(game = %table.id, %outcome, plies = table.ply(), "game over");
        }
        self.announce(table, old_ply.min(table.ply()));
        if starts_turn || table.is_over() {
            self.attend(state);
        }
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

    /// Shows the engine's clock as stopped while it waits for a thread, since it is charged only for thinking.
    async fn set_engine_waiting(&self, turn: (usize, u32), is_waiting: bool) {
        let table = &mut self.state.lock().await.table;
        if table.turn_id() == turn && table.running_clock().is_some() && table.engine_waits != is_waiting {
            Arc::make_mut(table).set_engine_waiting(is_waiting, Instant::now());
            self.announce(table, table.ply());
        }
    }

    fn announce(&self, table: &Table, from_ply: usize) {
        if self.updates.receiver_count() > 0 {
            let update = || ServerMessage::Update(GameView::update(table, from_ply, Instant::now())).encode();
            let _ = self.updates.send(width::write_now(&table.game, update).into());
        }
    }

    fn attend(self: &Arc<Room>, state: &mut State) {
        let attendant = || AbortOnDropHandle::new(attendant::spawn(self.clone(), &state.table));
        state.attendant = state.table.needs_attention().then(attendant);
    }
}
