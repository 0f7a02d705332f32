//! SQLite, with one thread that writes and one that reads, so that no reading delays a move. The writes that
//! arrive while one commit reaches the disk share the next, so a thousand moves a second need far fewer than
//! a thousand syncs.

mod archive;
mod open;
mod read;
mod uptime;
mod write;
mod writer;

use std::{
    path::Path,
    sync::mpsc::{self, Sender},
    thread::{self, JoinHandle},
};

pub use archive::Archive;
use hpchess_site::{
    error::{Code, Error, Result},
    secret::{GameId, TokenHash},
    table::{Summary, Table},
};
use open::Database;
pub use open::OpenError;
use rusqlite::Connection;
use tokio::sync::oneshot;
use uptime::Uptime;
pub use write::Write;
use writer::{Order, Writer};

use crate::{Clock, limits};

type Query = Box<dyn FnOnce(&Connection) + Send>;

/// Of a row of `games`.
const IS_LISTED: &str = "listed AND reason IS NULL";
const HAS_EMPTY_SEAT: &str = "EXISTS (SELECT * FROM seats WHERE game = id AND invite_hash IS NOT NULL)";

/// Each request has at most one job waiting, so the limits on games and connections bound the queues.
#[derive(Clone)]
pub struct Store {
    /// `None` is the last.
    queries: Sender<Option<Query>>,
    writes: Sender<Order>,
    uptime: Uptime,
}

impl Store {
    pub fn open(path: &Path, clock: Clock) -> Result<(Store, JoinHandle<()>), OpenError> {
        let Database { writer, reader, lock } = open::open(path)?;
        let mut writer = Writer::new(writer, clock)?;
        let uptime = writer.uptime.clone();
        let (queries, waiting_queries) = mpsc::channel::<Option<Query>>();
        let (writes, waiting_writes) = mpsc::channel();
        let reading = thread::Builder::new().name("store-read".into()).spawn(move || {
            while let Ok(Some(query)) = waiting_queries.recv() {
                query(&reader);
            }
        })?;
        let writing = thread::Builder::new().name("store-write".into()).spawn(move || {
            writer.run(waiting_writes);
            // The writer closes last, which folds the log into the database and leaves one whole file.
            let _ = reading.join();
            drop((writer, lock));
        })?;
        Ok((Store { queries, writes, uptime }, writing))
    }

    /// The time from here on is downtime, which a restart charges to nobody.
    pub fn stop_clocks(&self) {
        let _ = self.writes.send(Order::StopClocks);
    }

    /// Finishes the jobs that wait, and ends the threads.
    pub fn close(&self) {
        let _ = self.queries.send(None);
        let _ = self.writes.send(Order::Close);
    }

    /// Stores all of the changes or none. `Ok` means that they are on the disk.
    pub async fn save(&self, writes: Vec<Write>) -> Result<()> {
        let (reply, answer) = oneshot::channel();
        let _ = self.writes.send(Order::Save(writes, reply));
        answer.await.map_err(|_| closed())?
    }

    /// For a write that may be lost.
    pub fn save_later(&self, write: Write) {
        let _ = self.writes.send(Order::Save(vec![write], oneshot::channel().0));
    }

    /// A number that changes whenever another program has written to the database.
    pub async fn outside_edition(&self) -> Result<i64> {
        let (reply, answer) = oneshot::channel();
        let _ = self.writes.send(Order::TellEdition(reply));
        answer.await.map_err(|_| closed())
    }

    pub async fn is_writable(&self) -> bool {
        self.save(Vec::new()).await.is_ok()
    }

    pub async fn load(&self, id: GameId) -> Result<Option<Table>> {
        let Some(stored) =
            self.read(|connection, uptime| read::stored_game(connection, id, uptime.read())).await?
        else {
            return Ok(None);
        };
        let table = match stored.plies() {
            ..=limits::SHORT_GAME_PLIES => stored.into_table(),
            _ => tokio::task::spawn_blocking(|| stored.into_table()).await.map_err(crate::task_failed)?,
        };
        table.map(Some).map_err(unreadable)
    }

    pub async fn summaries(&self, ids: Vec<GameId>) -> Result<Vec<Summary>> {
        self.read(|connection, uptime| read::summaries(connection, ids, uptime.read())).await
    }

    /// Those that began as challenges and are being played, by their last moves.
    pub async fn games_to_watch(&self) -> Result<Vec<Summary>> {
        let sql = format!(
            "SELECT id FROM games WHERE {IS_LISTED} AND NOT {HAS_EMPTY_SEAT} ORDER BY updated_ms DESC LIMIT ?"
        );
        self.summaries(
            self.read(move |connection, _| read::ids(connection, &sql, [limits::GAMES_TO_WATCH])).await?,
        )
        .await
    }

    /// The open challenges, and the games in which a clock of minutes is running or the engine is to move.
    pub async fn games_to_wake(&self) -> Result<Vec<GameId>> {
        let sql = format!(
            "SELECT id FROM games WHERE awake UNION ALL SELECT id FROM games WHERE {IS_LISTED} AND {HAS_EMPTY_SEAT}"
        );
        self.read(move |connection, _| read::ids(connection, &sql, [])).await
    }

    pub async fn overdue_games(&self) -> Result<Vec<GameId>> {
        let sql = "SELECT id FROM games WHERE reason IS NULL AND due_ms <= ? ORDER BY due_ms LIMIT ?";
        self.read(|connection, uptime| {
            read::ids(connection, sql, (write::millis(uptime.read()), limits::DEADLINES_A_SECOND))
        })
        .await
    }

    pub async fn missing(&self, ids: Vec<GameId>) -> Result<Vec<GameId>> {
        self.read(|connection, _| read::missing(connection, ids)).await
    }

    pub async fn handover(&self, key: TokenHash) -> Result<Option<String>> {
        self.read(move |connection, uptime| read::handover(connection, key, uptime.clock.date())).await
    }

    async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection, &Uptime) -> read::Result<T> + Send + 'static,
    ) -> Result<T> {
        let ((reply, answer), uptime) = (oneshot::channel(), self.uptime.clone());
        let _ =
            self.queries.send(Some(Box::new(move |connection| drop(reply.send(query(connection, &uptime))))));
        answer.await.map_err(|_| closed())?.map_err(unreadable)
    }
}

pub fn removed() -> Error {
    Code::NotFound.because("the host has removed this game")
}

fn unreadable(error: read::Error) -> Error {
    tracing::error!(%error, "cannot read from the database");
    Code::Storage.because(format!("the server could not read the game: {error}"))
}

fn closed() -> Error {
    Code::Busy.because("the server is shutting down")
}
