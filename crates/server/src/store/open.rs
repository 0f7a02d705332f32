//! Opening the database: ours, not too new, not in use, and migrated.

use std::{
    fs::{self, File, TryLockError},
    path::Path,
};

use rusqlite::{Connection, OpenFlags};
use rusqlite_migration::{M, Migrations};

/// A released migration never changes. A new format is a new entry.
const MIGRATIONS: &[M<'_>] = &[M::up(include_str!("migrations/1-games.sql"))];
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"hpch");

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("it has format {0}, from a newer hpchess, and this one knows only up to {known}; it was left untouched", known = MIGRATIONS.len())]
    TooNew(i64),
    #[error("it belongs to another program, and was left untouched")]
    Foreign,
    #[error("it is a folder: name a file in it, such as games.db")]
    Folder,
    #[error("another hpchess server is using it: stop that one, or choose another file with --db")]
    InUse,
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error(transparent)]
    Migration(#[from] rusqlite_migration::Error),
}

pub(super) struct Database {
    pub writer: Connection,
    pub reader: Connection,
    /// Keeps other servers out for as long as it is held.
    pub lock: File,
}

pub(super) fn open(path: &Path) -> Result<Database, OpenError> {
    // Every name for one file must lead to one lock, and `:memory:` must be a file like any other.
    let path = &if path.exists() { path.canonicalize() } else { std::path::absolute(path) }?;
    let read_only = || Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY);
    if path.is_dir() {
        return Err(OpenError::Folder);
    } else if path.exists() {
        inspect(&read_only()?)?;
    } else if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }

    // Games live in one server's memory, so two would overwrite each other's moves. The lock is a file of
    // its own, to let backups read the database.
    let lock = File::create(path.with_added_extension("lock"))?;
    lock.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => OpenError::InUse,
        TryLockError::Error(error) => error.into(),
    })?;

    let mut connection = Connection::open(path)?;
    connection.pragma_update(None, "journal_mode", "WAL")?;
    // With anything less, a commit in WAL mode can be lost to a power cut. macOS needs the second as well.
    connection.pragma_update(None, "synchronous", "FULL")?;
    connection.pragma_update(None, "fullfsync", true)?;
    connection.pragma_update(None, "foreign_keys", true)?;
    if pragma(&connection, "application_id")? == 0 {
        connection.pragma_update(None, "application_id", APPLICATION_ID)?;
    }
    Migrations::from_slice(MIGRATIONS).to_latest(&mut connection)?;
    Ok(Database { writer: connection, reader: read_only()?, lock })
}

fn inspect(connection: &Connection) -> Result<(), OpenError> {
    let is_blank = pragma(connection, "schema_version")? == 0;
    match (pragma(connection, "application_id")?, pragma(connection, "user_version")?) {
        (id, _) if id != i64::from(APPLICATION_ID) && !(id == 0 && is_blank) => Err(OpenError::Foreign),
        (_, version) if version > MIGRATIONS.len() as i64 => Err(OpenError::TooNew(version)),
        _ => Ok(()),
    }
}

fn pragma(connection: &Connection, name: &str) -> rusqlite::Result<i64> {
    connection.pragma_query_value(None, name, |row| row.get(0))
}
