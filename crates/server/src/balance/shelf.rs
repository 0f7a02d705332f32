//! The files of the latest tests, in a bounded folder, so that a link to a report outlasts a restart.

use std::{
    cmp::Reverse,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
    time::SystemTime,
};

use hpchess_site::{
    answers::trial::{Files, Kind},
    secret::GameId,
};

use crate::{limits, random};

/// Like a game's, a test's id cannot be guessed.
pub struct Shelf {
    folder: PathBuf,
    /// The latest test that the disk had no room for.
    unwritten: Mutex<Option<(String, Files)>>,
}

impl Shelf {
    /// The folder is made when the first test ends.
    pub fn beside(database: &Path) -> Shelf {
        let mut folder = database.as_os_str().to_owned();
        folder.push("-tests");
        Shelf { folder: folder.into(), unwritten: Mutex::default() }
    }

    /// Gives the id to ask for them by.
    pub fn put(&self, files: Files) -> String {
        let id = random::game_id().to_string();
        let mut unwritten = self.unwritten.lock().unwrap_or_else(PoisonError::into_inner);
        self.make_room(files.iter().map(|(_, text)| text.len()).sum());
        if let Err(error) = self.write(&id, &files) {
            tracing::warn!(%error, folder = %self.folder.display(), "cannot keep a design test's files");
            self.remove(&id);
            *unwritten = Some((id.clone(), files));
        }
        id
    }

    pub fn get(&self, id: &str, kind: Kind) -> Option<String> {
        let unwritten = self.unwritten.lock().unwrap_or_else(PoisonError::into_inner);
        match &*unwritten {
            Some((its_id, files)) if its_id == id => {
                files.iter().find(|file| file.0 == kind).map(|file| file.1.clone())
            }
            _ if is_id(id) => fs::read_to_string(self.path(id, kind)).ok(),
            _ => None,
        }
    }

    fn path(&self, id: &str, kind: Kind) -> PathBuf {
        self.folder.join(format!("{id}.{}", kind.name()))
    }

    fn write(&self, id: &str, files: &Files) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        files.iter().try_for_each(|(kind, text)| {
            let mut file = File::create_new(self.path(id, *kind))?;
            file.write_all(text.as_bytes())?;
            // The file system's own clock is too coarse to put tests in order.
            file.set_modified(SystemTime::now())?;
            file.sync_all()
        })
    }

    fn remove(&self, id: &str) {
        for kind in Kind::ALL {
            let _ = fs::remove_file(self.path(id, kind));
        }
    }

    /// The oldest make way for one more test of this size.
    fn make_room(&self, bytes: usize) {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut tests: Vec<(SystemTime, String)> = entries
            .filter_map(|entry| {
                let name = entry.file_name().into_string().ok()?;
                let is_page = |name| matches!(Kind::named(name), Some(Kind::Report | Kind::SweepPage));
                let (id, _) = name.split_once('.').filter(|&(id, name)| is_id(id) && is_page(name))?;
                Some((entry.metadata().ok()?.modified().ok()?, id.into()))
            })
            .collect();
        tests.sort_by_key(|&(time, _)| Reverse(time));
        let mut bytes = bytes as u64;
        for (newer, (_, id)) in (1..).zip(tests) {
            let size = |kind| self.path(&id, kind).metadata().map_or(0, |file| file.len());
            bytes += Kind::ALL.map(size).iter().sum::<u64>();
            if newer >= limits::KEPT_TESTS || bytes > limits::KEPT_TEST_BYTES as u64 {
                self.remove(&id);
            }
        }
    }
}

/// Nothing else may become part of a path.
fn is_id(text: &str) -> bool {
    GameId(text.into()).is_well_formed()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files() -> Files {
        [(Kind::Report, "report".into()), (Kind::Games, "games".into())]
    }

    #[test]
    fn the_oldest_make_way_past_either_limit() {
        for (bytes, room) in [(1, limits::KEPT_TESTS), (limits::KEPT_TEST_BYTES / 2, 2)] {
            let folder = tempfile::tempdir().unwrap();
            let shelf = Shelf::beside(&folder.path().join("games.db"));
            let put = |_| {
                let id = shelf.put(files());
                let games = File::options().write(true).open(shelf.path(&id, Kind::Games)).unwrap();
                games.set_len(bytes as u64).unwrap();
                id
            };
            let ids: Vec<String> = (0..=room).map(put).collect();
            assert!(shelf.get(&ids[0], Kind::Report).is_none());
            assert!(ids[1..].iter().all(|id| shelf.get(id, Kind::Report).is_some()));
            assert_eq!(fs::read_dir(&shelf.folder).unwrap().count(), 2 * room);
        }
    }

    #[test]
    fn a_test_that_cannot_be_written_is_held_in_memory() {
        let folder = tempfile::tempdir().unwrap();
        let shelf = Shelf::beside(&folder.path().join("games.db"));
        fs::write(&shelf.folder, "not a folder").unwrap();
        let id = shelf.put(files());
        assert_eq!(shelf.get(&id, Kind::Games).as_deref(), Some("games"));
    }

    #[test]
    fn only_an_id_names_a_file() {
        let folder = tempfile::tempdir().unwrap();
        let shelf = Shelf::beside(&folder.path().join("games.db"));
        shelf.put(files());
        fs::write(folder.path().join("elsewhere.games.pgn"), "private").unwrap();
        assert_eq!(shelf.get("../elsewhere", Kind::Games), None);
    }
}
