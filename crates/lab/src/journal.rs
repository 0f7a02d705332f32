//! A PGN file that grows by a game at a time, so that a kill loses none that had finished.

use std::{
    fs::File,
    io::{Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;
use hpchess_rules::pgn::{Reader, Record};

use crate::{AtomicFile, lock};

#[derive(Debug)]
pub struct Journal {
    file: File,
    path: PathBuf,
}

impl Journal {
    /// Opens the file, or makes it, and shows each of its games to `take`, which refuses any that is not whole.
    ///
    /// A last game that a kill cut short is dropped, if the file starts with `opening_tag` as ours do. Any
    /// other fault is an error, and leaves the file as it is. No other process may open it until this is dropped.
    pub fn open(
        path: &Path,
        opening_tag: &str,
        mut take: impl FnMut(&Record) -> anyhow::Result<()>,
    ) -> anyhow::Result<Journal> {
        let mut reopen = || -> anyhow::Result<File> {
            let mut whole = AtomicFile::new(path)?;
            let mut file = lock::claim(path)?;
            let mut games = (1..).zip(Reader::new(&file)).peekable();
            while let Some((number, game)) = games.next() {
                let checked = game.map_err(anyhow::Error::from).and_then(|game| {
                    take(&game).with_context(|| format!("game {number}"))?;
                    Ok(game)
                });
                match checked {
                    Ok(game) => whole.write(game.to_string().as_bytes())?,
                    Err(_) if games.peek().is_none() && is_torn(&file, opening_tag)? => {}
                    Err(error) => return Err(error),
                }
            }
            drop(games);
            whole.succeed(&mut file)?;
            Ok(file)
        };
        Ok(Journal { file: reopen().with_context(|| path.display().to_string())?, path: path.into() })
    }

    pub fn append(&mut self, game: &Record) -> anyhow::Result<()> {
        let written = self.file.write_all(game.to_string().as_bytes());
        written.with_context(|| format!("cannot write {}", self.path.display()))
    }
}

/// Whether the file opens as one of ours, yet does not close as a whole game does: with a result.
fn is_torn(mut file: &File, opening_tag: &str) -> anyhow::Result<bool> {
    const TAIL: u64 = 16;
    let (mut head, mut tail) = (Vec::new(), Vec::new());
    file.rewind()?;
    file.take(opening_tag.len() as u64).read_to_end(&mut head)?;
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(TAIL)))?;
    file.read_to_end(&mut tail)?;
    let is_closed = ["1-0", "0-1", "1/2-1/2", "*"]
        .iter()
        .any(|result| tail.ends_with(b"\n") && tail.trim_ascii_end().ends_with(result.as_bytes()));
    Ok(opening_tag.as_bytes().starts_with(&head) && !is_closed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nobody_else_opens_a_journal_while_it_is_read_or_after() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.pgn");
        let game = Record::new(hpchess_rules::Game::new("base = 'battle'".parse().unwrap()));
        std::fs::write(&path, game.to_string()).unwrap();
        let rival = || format!("{:#}", Journal::open(&path, "[Event", |_| Ok(())).unwrap_err());

        let mut refusals = Vec::new();
        let journal = Journal::open(&path, "[Event", |_| {
            refusals.push(rival());
            Ok(())
        });
        refusals.push(rival());
        assert_eq!(refusals, vec![format!("{}: another hpchess is at work on it", path.display()); 2]);
        journal.unwrap().append(&game).unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), game.to_string().repeat(2));
    }
}
