//! Keeping two processes from the same work.

use std::{
    fs::{File, TryLockError},
    io,
    path::Path,
};

/// Opens a file, or makes it, and holds it until it is dropped or this process dies. There is none if another
/// process holds it.
///
/// A cluster's file system may have no locks, and then every claim succeeds.
pub(crate) fn claim(path: &Path) -> io::Result<Option<File>> {
    // Not to append, since Windows can neither lock nor shorten a file that was opened only for that.
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    Ok((!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then_some(file))
}
