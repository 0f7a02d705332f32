//! SQLite, with one thread that writes and one that reads, so that no reading delays a move. The writes that
//! arrive while one commit reaches the disk share the next, so a thousand moves a second need far fewer than
//! a thousand syncs.

mod open;
mod read;
mod write;
mod writer;

use std::{
    path::Path,
    sync::mpsc::{self, Sender},
    thread::{self, JoinHandle},
};

use hpchess_site::{
    error::{Code, Error, Result},
    secret::GameId,
    table::{Summary, Table},
};
use open::Database;
pub use open::OpenError;
use rusqlite::Connection;
use tokio::sync::oneshot;
pub use write::Save;
use writer::{Order, Writer};

use crate::limits;

type Query = Box<dyn FnOnce(&Connection) + Send>;

/// Each request has at most one job waiting, so the limits on games and connections bound the queues.
#[derive(Clone)]
pub struct Store {
    /// `None` is the last.
    queries: Sender<Option<Query>>,
    writes: Sender<Order>,
}

impl Store {
    pub fn open(path: &Path) -> Result<(Store, JoinHandle<()>), OpenError> {
        let Database { writer, reader, lock } = open::open(path)?;
        let mut writer = Writer::new(writer)?;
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
        Ok((Store { queries, writes }, writing))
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
    pub async fn save(&self, saves: Vec<Save>) -> Result<()> {
        let (reply, answer) = oneshot::channel();
        let _ = self.writes.send(Order::Save(saves, reply));
        answer.await.map_err(|_| closed())?
    }

    pub async fn is_writable(&self) -> bool {
        self.save(Vec::new()).await.is_ok()
    }

    pub async fn load(&self, id: GameId) -> Result<Option<Table>> {
        let Some(stored) = self.read(move |connection| read::stored_game(connection, id)).await? else {
            return Ok(None);
        };
        let table = match stored.plies() {
            ..=limits::SHORT_GAME_PLIES => stored.into_table(),
            _ => tokio::task::spawn_blocking(|| stored.into_table()).await.map_err(crate::task_failed)?,
        };
        table.map(Some).map_err(unreadable)
    }

    pub async fn summaries(&self, ids: Vec<GameId>) -> Result<Vec<Summary>> {
        self.read(|connection| {
            let headers = ids.into_iter().filter_map(|id| read::header(connection, id).transpose());
            headers.map(|header| Ok(header?.summary)).collect()
        })
        .await
    }

    /// The games in which a clock is running or the engine is to move.
    pub async fn awake_games(&self) -> Result<Vec<GameId>> {
        self.read(read::awake_games).await
    }

    async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> read::Result<T> + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        let _ = self.queries.send(Some(Box::new(|connection| drop(reply.send(query(connection))))));
        answer.await.map_err(|_| closed())?.map_err(unreadable)
    }
}

fn unreadable(error: read::Error) -> Error {
    tracing::error!(%error, "cannot read from the database");
    Code::Storage.because(format!("the server could not read the game: {error}"))
}

fn closed() -> Error {
    Code::Busy.because("the server is shutting down")
}
