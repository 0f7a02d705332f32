//! Keeping two processes from the same work.

use std::fs::{File, TryLockError};

/// Holds a file until it is dropped or this process dies, unless another process holds it.
///
/// A cluster's file system may have no locks, and then every claim succeeds.
pub(crate) fn claim(file: File) -> Option<File> {
    (!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then_some(file)
}
