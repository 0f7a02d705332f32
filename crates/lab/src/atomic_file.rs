//! Writing a file so that it is never half written: beside it first, and then renamed.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use crate::lock;

const PREFIX: &str = ".hpchess-draft-";

/// A file on its way to its name. Dropping it leaves nothing behind.
#[derive(Debug)]
pub struct AtomicFile {
    file: NamedTempFile,
    target: PathBuf,
}

impl AtomicFile {
    /// A link at `path` is followed, not replaced. A pipe or a device is refused.
    pub fn new(path: &Path) -> io::Result<AtomicFile> {
        check_ordinary(path)?;
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().filter(|folder| folder.is_dir());
        let folder =
            folder.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "there is no such folder"))?;
        // Made by hand, since a temporary file would be private to its owner.
        let file = tempfile::Builder::new().prefix(PREFIX).make_in(folder, |path| File::create_new(path))?;
        Ok(AtomicFile { file, target })
    }

    /// Removes the drafts that killed processes left in a folder, where none may be at work now.
    pub(crate) fn sweep(folder: &Path) {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX)) {
            fs::remove_file(entry.path()).ok();
        }
    }

    /// Replaces a whole file in one step.
    pub fn save(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        let mut new = AtomicFile::new(path)?;
        new.write(bytes.as_ref())?;
        new.replace()
    }

    /// Makes a whole file in one step, and fails if the name has been taken.
    pub fn save_new(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        let mut new = AtomicFile::new(path)?;
        new.write(bytes.as_ref())?;
        new.file.as_file().sync_all()?;
        new.file.persist_noclobber(new.target)?;
        Ok(())
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.as_file_mut().write_all(bytes)
    }

    /// Takes the place, and the permissions, of any file of that name.
    pub fn replace(self) -> io::Result<()> {
        if let Ok(old) = self.target.metadata() {
            self.file.as_file().set_permissions(old.permissions())?;
        }
        self.file.as_file().sync_all()?;
        self.file.persist(self.target)?;
        Ok(())
    }

    /// Replaces a file that was [claimed](lock::claim), and leaves the new one in `held`, open at its end.
    pub fn succeed(self, held: &mut File) -> io::Result<()> {
        let heir = self.file.as_file().try_clone()?;
        lock::hold(&heir)?;
        let old = std::mem::replace(held, heir);
        // Windows replaces no open file, so there a process that slips in makes this fail.
        let _until_replaced = (!cfg!(windows)).then_some(old);
        self.replace()
    }
}

pub(crate) fn check_ordinary(path: &Path) -> io::Result<()> {
    if path.metadata().is_ok_and(|old| !old.is_file() && !old.is_dir()) {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not an ordinary file"));
    }
    Ok(())
}
