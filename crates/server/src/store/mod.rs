//! SQLite, with one thread that writes and one that reads, so that no reading delays a move. The writes that
//! arrive while one commit reaches the disk share the next, so a thousand moves a second need far fewer than
//! a thousand syncs.

mod open;
mod read;
mod write;

use std::{
    path::Path,
    thread::{self, JoinHandle},
};

use open::Database;
pub use open::OpenError;
pub use read::Summary;
use rusqlite::Connection;
use tokio::sync::{mpsc, oneshot};
pub use write::Save;

use crate::{
    error::{Code, Error, Result},
    limits,
    secret::GameId,
    table::Table,
};

const LARGEST_BATCH: usize = 512;

/// Jobs for a thread, until `None`. Each request has at most one waiting, so the limits on games and
/// connections bound the queue.
type Queue<T> = mpsc::UnboundedSender<Option<T>>;
type Query = Box<dyn FnOnce(&Connection) + Send>;
type Write = (Vec<Save>, oneshot::Sender<Result<()>>);

#[derive(Clone)]
pub struct Store {
    queries: Queue<Query>,
    writes: Queue<Write>,
}

impl Store {
    pub fn open(path: &Path) -> Result<(Store, JoinHandle<()>), OpenError> {
        let Database { mut writer, reader, lock } = open::open(path)?;
        let (queries, mut waiting_queries) = mpsc::unbounded_channel::<Option<Query>>();
        let (writes, waiting_writes) = mpsc::unbounded_channel();
        let reading = thread::Builder::new().name("store-read".into()).spawn(move || {
            while let Some(query) = waiting_queries.blocking_recv().flatten() {
                query(&reader);
            }
        })?;
        let writing = thread::Builder::new().name("store-write".into()).spawn(move || {
            write_in_batches(&mut writer, waiting_writes);
            // The writer closes last, which folds the log into the database and leaves one whole file.
            let _ = reading.join();
            drop((writer, lock));
        })?;
        Ok((Store { queries, writes }, writing))
    }

    /// Finishes the jobs that wait, and ends the threads.
    pub fn close(&self) {
        let _ = self.queries.send(None);
        let _ = self.writes.send(None);
    }

    /// Stores all of the changes or none. `Ok` means that they are on the disk.
    pub async fn save(&self, saves: Vec<Save>) -> Result<()> {
        let (reply, answer) = oneshot::channel();
        let _ = self.writes.send(Some((saves, reply)));
        answer.await.map_err(|_| closed())?
    }

    pub async fn load(&self, id: GameId) -> Result<Option<Table>> {
        let Some(stored) = self.read(move |connection| read::stored_game(connection, id)).await? else {
            return Ok(None);
        };
        let table = match stored.plies() {
            ..=limits::SHORT_GAME_PLIES => stored.into_table(),
            _ => tokio::task::spawn_blocking(|| stored.into_table()).await?,
        };
        table.map(Some).map_err(unreadable)
    }

    pub async fn summaries(&self, ids: Vec<GameId>) -> Result<Vec<Summary>> {
        self.read(|connection| {
            ids.into_iter().filter_map(|id| read::summary(connection, id).transpose()).collect()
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

fn write_in_batches(connection: &mut Connection, mut writes: mpsc::UnboundedReceiver<Option<Write>>) {
    let mut batch = Vec::new();
    while writes.blocking_recv_many(&mut batch, LARGEST_BATCH) > 0 {
        if batch.iter().any(Option::is_none) {
            writes.close();
        }
        let (saves, replies): (Vec<_>, Vec<_>) = batch.drain(..).flatten().unzip();
        let result = write::commit(connection, saves.into_iter().flatten()).map_err(|error| {
            tracing::error!(%error, "cannot write to the database");
            Code::Storage.because(format!("the server could not save this, so nothing has changed: {error}"))
        });
        replies.into_iter().for_each(|reply| drop(reply.send(result.clone())));
    }
}

fn unreadable(error: read::Error) -> Error {
    tracing::error!(%error, "cannot read from the database");
    Code::Storage.because(format!("the server could not read the game: {error}"))
}

fn closed() -> Error {
    Code::Busy.because("the server is shutting down")
}
