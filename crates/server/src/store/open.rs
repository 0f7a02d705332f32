//! Opening the database: ours, not too new, not in use, and migrated.

use std::{
    fs::{self, File, TryLockError},
    path::Path,
    time::Duration,
};

use rusqlite::{Connection, MAIN_DB, OpenFlags, TransactionBehavior, config::DbConfig};
use rusqlite_migration::{M, Migrations};

/// A released migration never changes. A new format is a new entry.
const MIGRATIONS: &[M<'_>] = &[
    M::up(include_str!("migrations/1-games.sql")),
    M::up(include_str!("migrations/2-offers-and-uptime.sql")),
];
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"hpch");
/// How long a change waits for another program, such as `sqlite3`, to finish a write of its own.
pub(super) const LOCK_PATIENCE: Duration = Duration::from_secs(5);
/// The log grows for as long as a backup reads, and would otherwise keep that size.
const KEPT_LOG_BYTES: i64 = 8 << 20;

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
    #[error("it is read-only: check the file's owner and permissions")]
    ReadOnly,
    #[error("its file system cannot hold SQLite's write-ahead log: choose a local disk with --db")]
    NoLog,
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
    if path.is_dir() {
        return Err(OpenError::Folder);
    }
    // Otherwise SQLite would give names such as `:memory:` a meaning of their own.
    let path = std::path::absolute(path)?;
    path.parent().map(fs::create_dir_all).transpose()?;
    // Not read-only, since a start that was killed may have left a journal to roll back. Even so, a database
    // that is refused is not to be written as it closes.
    let mut writer = Connection::open(&path)?;
    writer.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    writer.busy_timeout(LOCK_PATIENCE)?;
    inspect(&writer)?;
    let lock = lock(&path)?;
    writer.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;

    make_durable(&writer)?;
    writer.set_transaction_behavior(TransactionBehavior::Immediate);
    writer.pragma_update(None, "foreign_keys", true)?;
    if pragma(&writer, "application_id")? == 0 {
        writer.pragma_update(None, "application_id", APPLICATION_ID)?;
    }
    Migrations::from_slice(MIGRATIONS).to_latest(&mut writer)?;
    let reader = Connection::open_with_flags(&path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    Ok(Database { writer, reader, lock })
}

/// Games live in one server's memory, so two would overwrite each other's moves. The lock is a file of its own,
/// to let backups read the database, and every link to the database leads to the same one.
fn lock(database: &Path) -> Result<File, OpenError> {
    let lock = File::create(database.canonicalize()?.with_added_extension("lock"))?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => Err(OpenError::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

fn make_durable(connection: &Connection) -> Result<(), OpenError> {
    // With anything less, a commit in WAL mode can be lost to a power cut. macOS needs the second as well.
    connection.pragma_update(None, "synchronous", "FULL")?;
    connection.pragma_update(None, "fullfsync", true)?;
    connection.pragma_update(None, "journal_size_limit", KEPT_LOG_BYTES)?;
    // SQLite says that it cannot change the mode only by answering with the old one.
    let mode: String = connection.pragma_update_and_check(None, "journal_mode", "WAL", |row| row.get(0))?;
    if mode == "wal" { Ok(()) } else { Err(OpenError::NoLog) }
}

fn inspect(connection: &Connection) -> Result<(), OpenError> {
    let is_blank = pragma(connection, "schema_version")? == 0;
    match (pragma(connection, "application_id")?, pragma(connection, "user_version")?) {
        (id, _) if id != i64::from(APPLICATION_ID) && !(id == 0 && is_blank) => Err(OpenError::Foreign),
        (_, version) if version > MIGRATIONS.len() as i64 => Err(OpenError::TooNew(version)),
        // SQLite opens such a file without a word, and every move would then fail.
        _ if connection.is_readonly(MAIN_DB)? => Err(OpenError::ReadOnly),
        _ => Ok(()),
    }
}

fn pragma(connection: &Connection, name: &str) -> rusqlite::Result<i64> {
    connection.pragma_query_value(None, name, |row| row.get(0))
}
