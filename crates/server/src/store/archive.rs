//! The host's own way into the database, which works whether or not a server is running on it.

use std::{
    fs::File,
    path::Path,
    time::{Duration, Instant},
};

use hpchess_rules::pgn::Record;
use hpchess_site::{secret::GameId, view};
use rusqlite::{Connection, TransactionBehavior};
use tempfile::TempDir;

use super::{
    open::{self, Database, OpenError, Outdated},
    read::{self, Result},
};
use crate::address;

/// A running server's moves wait for each of these transactions.
const REMOVING_AT_ONCE: Duration = Duration::from_millis(20);
/// Long enough for a writer that was kept waiting to try again.
const BETWEEN_REMOVALS: Duration = Duration::from_millis(30);

#[derive(Debug)]
pub struct Archive {
    connection: Connection,
    _lock: Option<File>,
    _copy: Option<TempDir>,
}

impl Archive {
    /// An older format is migrated in a copy, so that an older server can still open it.
    pub fn to_read(path: &Path) -> Result<Archive, OpenError> {
        let Outdated(original) = match open::open_current(path)? {
            Ok(connection) => return Ok(Archive { connection, _lock: None, _copy: None }),
            Err(outdated) => outdated,
        };
        let folder = TempDir::new()?;
        let copy = folder.path().join("games.db");
        original.execute("VACUUM INTO ?", [copy.to_string_lossy()])?;
        Ok(Archive { connection: open::open(&copy)?.writer, _lock: None, _copy: Some(folder) })
    }

    /// An older format is migrated, unless an older server is using it: that one would not notice the change.
    pub fn to_change(path: &Path) -> Result<Archive, OpenError> {
        let (connection, lock) = match open::open_current(path)? {
            Ok(connection) => (connection, None),
            Err(_) => open::open(path).map(|Database { writer, lock, .. }| (writer, Some(lock)))?,
        };
        connection.pragma_update(None, "foreign_keys", true)?;
        // Or the names would stay in the file until their pages were used again.
        connection.pragma_update(None, "secure_delete", true)?;
        Ok(Archive { connection, _lock: lock, _copy: None })
    }

    /// The oldest first.
    pub fn games(&self) -> Result<Vec<GameId>> {
        read::ids(&self.connection, "SELECT id FROM games ORDER BY created_ms, rowid", [])
    }

    /// Those in which nothing has happened for so long.
    pub fn games_older_than(&self, age: Duration, is_unfinished_too: bool) -> Result<Vec<GameId>> {
        let age_ms = i64::try_from(age.as_millis()).unwrap_or(i64::MAX);
        let sql = "SELECT id FROM games WHERE updated_ms < ? AND (reason IS NOT NULL OR ?) ORDER BY rowid";
        read::ids(
            &self.connection,
            sql,
            (jiff::Timestamp::now().as_millisecond() - age_ms, is_unfinished_too),
        )
    }

    pub fn missing(&self, ids: Vec<GameId>) -> Result<Vec<GameId>> {
        read::missing(&self.connection, ids)
    }

    /// None if it has been removed meanwhile. `origin` begins the link to it.
    pub fn record(&self, id: &GameId, origin: &str) -> Result<Option<Record>> {
        let table =
            read::stored_game(&self.connection, id.clone(), Duration::ZERO)?.map(|it| it.into_table());
        Ok(table.transpose()?.map(|table| view::record(&table, &address::watch_url(origin, id))))
    }

    /// Tells how many there were. Each goes whole or not at all.
    pub fn remove(&mut self, ids: &[GameId]) -> Result<usize> {
        let (mut rest, mut removed) = (ids.iter(), 0);
        loop {
            let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let began = Instant::now();
            for id in rest.by_ref() {
                removed += transaction.prepare_cached("DELETE FROM games WHERE id = ?")?.execute([&id.0])?;
                if began.elapsed() > REMOVING_AT_ONCE {
                    break;
                }
            }
            transaction.commit()?;
            if rest.len() == 0 {
                return Ok(removed);
            }
            std::thread::sleep(BETWEEN_REMOVALS);
        }
    }
}
