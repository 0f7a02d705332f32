//! The files of the latest tests, in bounded memory.

use std::{
    collections::VecDeque,
    sync::{Mutex, PoisonError},
};

use axum::body::Bytes;

use crate::{limits, secret::GameId};

#[derive(Clone)]
pub struct Files {
    pub html: Bytes,
    pub pgn: Bytes,
}

/// The newest first. Like a game's, a test's id cannot be guessed.
#[derive(Default)]
pub struct Shelf(Mutex<VecDeque<(String, Files)>>);

impl Shelf {
    /// Gives the id to ask for them by.
    pub fn put(&self, files: Files) -> String {
        let id = GameId::random().to_string();
        let mut tests = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        tests.push_front((id.clone(), files));
        let mut bytes = 0;
        let fitting = tests.iter().take_while(|(_, files)| {
            bytes += files.html.len() + files.pgn.len();
            bytes <= limits::KEPT_TEST_BYTES
        });
        let kept = fitting.count().clamp(1, limits::KEPT_TESTS);
        tests.truncate(kept);
        id
    }

    pub fn get(&self, id: &str) -> Option<Files> {
        let tests = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        tests.iter().find(|(its_id, _)| its_id == id).map(|(_, files)| files.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_make_way_past_either_limit() {
        for (bytes, room) in [(1, limits::KEPT_TESTS), (limits::KEPT_TEST_BYTES / 2, 2)] {
            let (shelf, files) = (Shelf::default(), Files { html: Bytes::new(), pgn: vec![0; bytes].into() });
            let ids: Vec<String> = (0..=room).map(|_| shelf.put(files.clone())).collect();
            assert!(shelf.get(&ids[0]).is_none());
            assert!(ids[1..].iter().all(|id| shelf.get(id).is_some()));
        }
    }
}
