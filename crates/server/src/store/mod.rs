//! SQLite, on a thread of its own. The writes that arrive while one commit reaches the disk share the next,
//! so a thousand moves a second need far fewer than a thousand syncs.

mod open;
mod read;
mod write;

use std::{path::Path, thread::JoinHandle};

pub use open::OpenError;
pub use read::Summary;
use rusqlite::Connection;
use tokio::sync::{mpsc, oneshot};
pub use write::Save;

use crate::{
    error::{Code, Error, Result},
    secret::GameId,
    table::Table,
};

const LARGEST_BATCH: usize = 512;

enum Job {
    Read(Box<dyn FnOnce(&Connection) + Send>),
    Write(Vec<Save>, oneshot::Sender<Result<()>>),
    Close,
}

/// Each game has at most one write waiting, so the queue is bounded by the limits on games and connections.
#[derive(Clone)]
pub struct Store(mpsc::UnboundedSender<Job>);

impl Store {
    pub fn open(path: &Path) -> Result<(Store, JoinHandle<()>), OpenError> {
        let (connection, lock) = open::open(path)?;
        let (sender, jobs) = mpsc::unbounded_channel();
        let thread = std::thread::Builder::new().name("store".into()).spawn(move || {
            serve(connection, jobs);
            drop(lock);
        })?;
        Ok((Store(sender), thread))
    }

    /// Finishes the jobs that wait, and ends the thread.
    pub fn close(&self) {
        let _ = self.0.send(Job::Close);
    }

    /// Stores all of the changes or none. `Ok` means that they are on the disk.
    pub async fn save(&self, saves: Vec<Save>) -> Result<()> {
        let (reply, answer) = oneshot::channel();
        let _ = self.0.send(Job::Write(saves, reply));
        answer.await.map_err(|_| closed())?
    }

    pub async fn load(&self, id: GameId) -> Result<Option<Table>> {
        match self.read(move |connection| read::stored_game(connection, id)).await? {
            // A long game takes a while to replay, and other games' moves must not wait for that.
            Some(stored) => {
                tokio::task::spawn_blocking(|| stored.into_table().map(Some).map_err(unreadable)).await?
            }
            None => Ok(None),
        }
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
        let _ = self.0.send(Job::Read(Box::new(|connection| drop(reply.send(query(connection))))));
        answer.await.map_err(|_| closed())?.map_err(unreadable)
    }
}

fn serve(mut connection: Connection, mut jobs: mpsc::UnboundedReceiver<Job>) {
    let mut batch = Vec::new();
    while jobs.blocking_recv_many(&mut batch, LARGEST_BATCH) > 0 {
        let (mut saves, mut replies) = (Vec::new(), Vec::new());
        for job in batch.drain(..) {
            match job {
                Job::Read(query) => query(&connection),
                Job::Write(more, reply) => {
                    saves.extend(more);
                    replies.push(reply);
                }
                Job::Close => jobs.close(),
            }
        }
        if !replies.is_empty() {
            let result = write::commit(&mut connection, &saves).map_err(|error| {
                tracing::error!(%error, "cannot write to the database");
                Code::Storage
                    .because(format!("the server could not save this, so nothing has changed: {error}"))
            });
            replies.into_iter().for_each(|reply| drop(reply.send(result.clone())));
        }
    }
}

fn unreadable(error: read::Error) -> Error {
    tracing::error!(%error, "cannot read from the database");
    Code::Storage.because(format!("the server could not read the game: {error}"))
}

fn closed() -> Error {
    Code::Busy.because("the server is shutting down")
}
