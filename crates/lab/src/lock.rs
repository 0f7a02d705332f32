//! Keeping two processes from the same work.

use std::{
    fs::{File, TryLockError},
    io::{self, ErrorKind},
    path::Path,
};

use same_file::Handle;

use crate::atomic_file::check_ordinary;

/// Opens a file, or makes it, and holds it until it is dropped or this process dies. A [`AtomicFile`](crate::AtomicFile) can
/// [succeed](crate::AtomicFile::succeed) it with no gap in the hold.
///
/// A cluster's file system may have no locks, and then every claim succeeds.
pub fn claim(path: &Path) -> io::Result<File> {
    check_ordinary(path)?;
    loop {
        // Not to append, since Windows can neither lock nor shorten a file that was opened only for that.
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        hold(&file)?;
        if is_at(&file, path)? {
            return Ok(file);
        }
    }
}

pub(crate) fn hold(file: &File) -> io::Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            Err(io::Error::new(ErrorKind::WouldBlock, "another hpchess is at work on it"))
        }
        _ => Ok(()),
    }
}

/// The last holder may have replaced or removed a file between our opening it and locking it.
fn is_at(file: &File, path: &Path) -> io::Result<bool> {
    match Handle::from_path(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
        named => Ok(named? == Handle::from_file(file.try_clone()?)?),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::AtomicFile;

    #[test]
    fn a_hold_passes_to_the_file_that_takes_the_name() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("work");
        let mut held = claim(&path).unwrap();
        for _ in 0..2 {
            AtomicFile::new(&path).unwrap().succeed(&mut held).unwrap();
            assert_eq!(claim(&path).unwrap_err().kind(), ErrorKind::WouldBlock);
        }
        drop(held);
        claim(&path).unwrap();
    }

    #[cfg(unix)]
    #[test]
    fn a_file_that_lost_its_name_is_not_taken_for_the_work() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("work");
        let late = File::create(&path).unwrap();
        assert!(is_at(&late, &path).unwrap());
        AtomicFile::save(&path, "newer").unwrap();
        assert!(!is_at(&late, &path).unwrap());
        std::fs::remove_file(&path).unwrap();
        assert!(!is_at(&late, &path).unwrap());
    }
}
