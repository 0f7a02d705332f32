//! Opening the database: ours, not too new, not in use, and migrated.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::Path,
    time::Duration,
};

use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags, TransactionBehavior, config::DbConfig, ffi};
use rusqlite_migration::{M, Migrations};

/// A released migration never changes. A new format is a new entry.
const MIGRATIONS: &[M<'_>] = &[
    M::up(include_str!("migrations/1-games.sql")),
    M::up(include_str!("migrations/2-offers-and-uptime.sql")),
    M::up(include_str!("migrations/3-elo.sql")),
    M::up(include_str!("migrations/4-deadlines-and-challenges.sql")),
];
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"hpch");
/// How long a change waits for another program, such as `sqlite3`, to finish a write of its own.
pub(super) const LOCK_PATIENCE: Duration = Duration::from_secs(5);
/// The log grows for as long as a backup reads, and would otherwise keep that size.
const KEPT_LOG_BYTES: i64 = 8 << 20;
/// Moves wait while the log is folded into the database, so that is done in smaller steps than SQLite's 1,000 pages.
const CHECKPOINT_PAGES: i64 = 250;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("it has format {0}, from a newer hpchess, and this one knows only up to {known}; it was left untouched", known = MIGRATIONS.len())]
    TooNew(i64),
    #[error("it belongs to another program, and was left untouched")]
    Foreign,
    #[error("it is not a database, and was left untouched: choose another file with --db")]
    NotADatabase,
    #[error(
        "it cannot grow: the disk is full, or the size of files is limited. No game is lost, so make room and start again"
    )]
    Full,
    #[error("there is no such file: name the server's database with --db")]
    Missing,
    #[error("it is a folder: name a file in it, such as games.db")]
    Folder,
    #[error("another hpchess server is using it: stop that one, or choose another file with --db")]
    InUse,
    #[error("it is read-only: check the file's owner and permissions")]
    ReadOnly,
    #[error("its file system cannot hold SQLite's write-ahead log: choose a local disk with --db")]
    NoLog,
    #[error(transparent)]
    Io(io::Error),
    /// Without its source, which says the same again as a number.
    #[error("{0}")]
    Sqlite(rusqlite::Error),
    #[error(transparent)]
    Migration(rusqlite_migration::Error),
}

impl From<io::Error> for OpenError {
    fn from(error: io::Error) -> OpenError {
        use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
        match error.kind() {
            StorageFull | QuotaExceeded | FileTooLarge => OpenError::Full,
            _ => OpenError::Io(error),
        }
    }
}

impl From<rusqlite::Error> for OpenError {
    fn from(error: rusqlite::Error) -> OpenError {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => OpenError::NotADatabase,
            Some(ErrorCode::ReadOnly) => OpenError::ReadOnly,
            _ if lacks_room(&error) => OpenError::Full,
            _ => OpenError::Sqlite(error),
        }
    }
}

impl From<rusqlite_migration::Error> for OpenError {
    fn from(error: rusqlite_migration::Error) -> OpenError {
        match error {
            rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
            error => OpenError::Migration(error),
        }
    }
}

/// SQLite calls only one of the ways to run out of room a full disk. The others are the growth of the log's index,
/// and a write past a quota or a limit on file size.
pub(super) fn lacks_room(error: &rusqlite::Error) -> bool {
    use ffi::{SQLITE_FULL, SQLITE_IOERR_SHMOPEN, SQLITE_IOERR_SHMSIZE, SQLITE_IOERR_WRITE};
    let code = error.sqlite_error().map(|error| error.extended_code);
    matches!(code, Some(SQLITE_FULL | SQLITE_IOERR_SHMOPEN | SQLITE_IOERR_SHMSIZE | SQLITE_IOERR_WRITE))
}

pub(super) struct Database {
    pub writer: Connection,
    pub reader: Connection,
    /// Keeps other servers out for as long as it is held.
    pub lock: File,
}

pub(super) fn open(path: &Path) -> Result<Database, OpenError> {
    expect_file(path)?;
    // Otherwise SQLite would give names such as `:memory:` a meaning of their own.
    let path = std::path::absolute(path)?;
    path.parent().map(fs::create_dir_all).transpose()?;
    // Not read-only, since a start that was killed may have left a journal to roll back. Even so, a database
    // that is refused is not to be written as it closes.
    let mut writer = Connection::open(&path)?;
    writer.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    writer.busy_timeout(LOCK_PATIENCE)?;
    let unmarked_format = inspect(&writer)?;
    // SQLite opens such a file without a word, and every move would then fail.
    if writer.is_readonly(MAIN_DB)? {
        return Err(OpenError::ReadOnly);
    }
    let lock = lock(&path)?;
    writer.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;

    make_durable(&writer)?;
    writer.set_transaction_behavior(TransactionBehavior::Immediate);
    writer.pragma_update(None, "foreign_keys", true)?;
    if let Some(format) = unmarked_format {
        mark(&mut writer, format)?;
    }
    Migrations::from_slice(MIGRATIONS).to_latest(&mut writer)?;
    let reader = Connection::open_with_flags(&path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    Ok(Database { writer, reader, lock })
}

/// Opens a database that a server may be using, if it has today's format.
pub(super) fn open_current(path: &Path) -> Result<Result<Connection, Outdated>, OpenError> {
    expect_file(path)?;
    if !path.try_exists()? {
        return Err(OpenError::Missing);
    }
    let connection = Connection::open(std::path::absolute(path)?)?;
    connection.busy_timeout(LOCK_PATIENCE)?;
    let spare = |_: &_| drop(connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true));
    let is_current = inspect(&connection).inspect_err(spare)?.is_none()
        && pragma(&connection, "user_version")? == MIGRATIONS.len() as i64;
    Ok(if is_current { Ok(connection) } else { Err(Outdated(connection)) })
}

pub(super) struct Outdated(pub Connection);

fn expect_file(path: &Path) -> Result<(), OpenError> {
    match path.metadata() {
        Ok(file) if file.is_dir() => Err(OpenError::Folder),
        // SQLite takes a device, or a file of one byte, for an empty database.
        Ok(file) if !file.is_file() || file.len() == 1 => Err(OpenError::NotADatabase),
        _ => Ok(()),
    }
}

/// Games live in one server's memory, so two would overwrite each other's moves. The lock is a file of its own,
/// to let backups read the database, and every link to the database leads to the same one.
fn lock(database: &Path) -> Result<File, OpenError> {
    let path = database.canonicalize()?.with_added_extension("lock");
    let lock = File::options().write(true).create(true).truncate(false).open(path)?;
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
    connection.pragma_update(None, "wal_autocheckpoint", CHECKPOINT_PAGES)?;
    // SQLite says that it cannot change the mode only by answering with the old one.
    let mode: String = connection.pragma_update_and_check(None, "journal_mode", "WAL", |row| row.get(0))?;
    if mode == "wal" { Ok(()) } else { Err(OpenError::NoLog) }
}

/// Refuses what is not ours. Gives the format of a database whose header does not name it: a new one, or
/// one restored from `sqlite3 .dump`, which leaves the header out.
fn inspect(connection: &Connection) -> Result<Option<usize>, OpenError> {
    const OURS: i64 = APPLICATION_ID as i64;
    match (pragma(connection, "application_id")?, pragma(connection, "user_version")?) {
        (OURS, version) if version > MIGRATIONS.len() as i64 => Err(OpenError::TooNew(version)),
        (OURS, 1..) => Ok(None),
        (0 | OURS, 0) if pragma(connection, "schema_version")? == 0 => Ok(Some(0)),
        (0 | OURS, _) => Ok(Some(format_by_tables(connection)?.ok_or(OpenError::Foreign)?)),
        _ => Err(OpenError::Foreign),
    }
}

/// The format that has just these tables and columns.
fn format_by_tables(connection: &Connection) -> Result<Option<usize>, OpenError> {
    let (found, mut model) = (columns(connection)?, Connection::open_in_memory()?);
    for format in 1..=MIGRATIONS.len() {
        Migrations::from_slice(MIGRATIONS).to_version(&mut model, format)?;
        if columns(&model)? == found {
            return Ok(Some(format));
        }
    }
    Ok(None)
}

fn columns(connection: &Connection) -> rusqlite::Result<Vec<(String, String, String)>> {
    let sql = "
        SELECT tables.name, columns.name, columns.type
        FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
        WHERE tables.type = 'table' AND tables.rootpage > 0 AND tables.name NOT GLOB 'sqlite_*'
        ORDER BY 1, 2";
    connection.prepare(sql)?.query_map([], |row| row.try_into())?.collect()
}

fn mark(connection: &mut Connection, format: usize) -> rusqlite::Result<()> {
    let transaction = connection.transaction()?;
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", format as i64)?;
    transaction.commit()
}

fn pragma(connection: &Connection, name: &str) -> rusqlite::Result<i64> {
    connection.pragma_query_value(None, name, |row| row.get(0))
}
