//! Keeping a game safe: saving it whole, and never over anything else.

use std::{
    env, fs,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use anyhow::{Context, bail, ensure};
use hpchess_lab::AtomicFile;
use hpchess_rules::{Game, pgn::Record};

use super::seats::Seats;
use crate::view::{self, BOLD, printable};

/// A file that holds this game and nothing else, with the text that we last knew it to have.
#[derive(Debug)]
pub struct Home {
    pub path: PathBuf,
    pub text: String,
}

impl Home {
    pub fn is_untouched(&self) -> bool {
        fs::metadata(&self.path).is_ok_and(|file| file.is_file() && file.len() == self.text.len() as u64)
            && fs::read(&self.path).is_ok_and(|bytes| bytes == self.text.as_bytes())
    }

    fn is_at(&self, path: &Path) -> bool {
        matches!((self.path.canonicalize(), path.canonicalize()), (Ok(ours), Ok(theirs)) if ours == theirs)
    }
}

/// The game as it stands, shared with the signal handler.
#[derive(Clone, Debug)]
pub struct Keeper(Arc<Mutex<Kept>>);

#[derive(Debug)]
struct Kept {
    record: Record,
    seats: Option<Seats>,
    home: Option<Home>,
    has_changes: bool,
    has_left: bool,
}

impl Keeper {
    pub fn new(record: Record, home: Option<Home>) -> Keeper {
        Keeper(Arc::new(Mutex::new(Kept { record, seats: None, home, has_changes: false, has_left: false })))
    }

    fn lock(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn update(&self, game: &Game, seats: Seats) {
        let mut kept = self.lock();
        if kept.record.game() != game {
            kept.record.set_game(game.clone());
            kept.has_changes = true;
        }
        kept.seats = Some(seats);
    }

    /// Saves to `path`, or else to the game's own file or a new one. Returns the words that say where.
    pub fn save(&self, path: Option<&Path>) -> anyhow::Result<String> {
        let mut kept = self.lock();
        match path {
            Some(path) => kept.save_as(path)?,
            None => kept.save_anywhere()?,
        }
        Ok(kept.whereabouts())
    }

    /// Lets the program end without saving.
    pub fn discard(&self) {
        self.lock().has_left = true;
    }

    /// Saves any changes and says how to resume, once, whichever thread comes first.
    pub fn farewell(&self) -> anyhow::Result<()> {
        let mut kept = self.lock();
        if std::mem::replace(&mut kept.has_left, true) {
            return Ok(());
        }
        let saved = if kept.has_changes { kept.save_anywhere() } else { Ok(()) };
        let words = match saved {
            Ok(()) => kept.whereabouts(),
            Err(_) => kept.pgn().lines().map(|line| printable(line) + "\n").collect(),
        };
        // The terminal may be gone by now, and that must not count as a failure to save.
        let _ = write!(view::stdout(), "\n{words}").or_else(|_| write!(anstream::stderr(), "{words}"));
        saved.context("the game could not be saved, so it is printed above")
    }
}

impl Kept {
    /// With the seats' tags, unless they would take the game past a limit of the reader's.
    fn pgn(&self) -> String {
        let mut seated = self.record.clone();
        let tagged = self.seats.and_then(|seats| seats.write_tags(&mut seated).ok());
        tagged.and_then(|()| seated.to_pgn().ok()).unwrap_or_else(|| self.record.to_string())
    }

    fn save_as(&mut self, path: &Path) -> anyhow::Result<()> {
        let name = path.display();
        let is_ours = self.home.as_ref().is_some_and(|home| home.is_at(path) && home.is_untouched());
        ensure!(is_ours || !path.exists(), "{name} exists and holds something else: choose another name");
        self.write(path, is_ours).with_context(|| format!("cannot write {name}"))
    }

    fn save_anywhere(&mut self) -> anyhow::Result<()> {
        if let Some(path) = self.home.as_ref().map(|home| home.path.clone())
            && self.save_as(&path).is_ok()
        {
            return Ok(());
        }
        let stem = format!("hpchess-{}", self.record.game().ruleset().name());
        for folder in [Some(PathBuf::new()), env::home_dir(), Some(env::temp_dir())].into_iter().flatten() {
            let names = (1_u64..).map(|number| folder.join(format!("{stem}-{number}.pgn")));
            for path in names.filter(|path| path.symlink_metadata().is_err()) {
                match self.write(&path, false) {
                    Ok(()) => return Ok(()),
                    Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                    Err(_) => break,
                }
            }
        }
        bail!("cannot write in the current folder, the home folder or the temporary folder")
    }

    fn write(&mut self, path: &Path, replace: bool) -> io::Result<()> {
        let text = self.pgn();
        if replace { AtomicFile::save(path, &text) } else { AtomicFile::save_new(path, &text) }?;
        (self.home, self.has_changes) = (Some(Home { path: path.into(), text }), false);
        Ok(())
    }

    fn whereabouts(&self) -> String {
        let Some(home) = &self.home else { return String::new() };
        let path = home.path.to_string_lossy();
        let (verb, command) = match self.record.game().outcome() {
            Some(_) => ("See it again", "replay"),
            None => ("Resume it", "play"),
        };
        // The program as it was called, since after `cargo run` it is not on the PATH.
        let program = env::args_os().next().unwrap_or_else(|| "hpchess".into());
        let file = if path.starts_with('-') { format!("./{path}") } else { path.to_string() };
        let line = [&*program.to_string_lossy(), command, &file].map(quoted).join(" ");
        format!(
            "The game is saved in {}. {verb} with:\n  {BOLD}{}{BOLD:#}\n",
            printable(&path),
            printable(&line)
        )
    }
}

/// A word as this system's shells read it. Those of Windows take a backslash as it stands, and no path there has a
/// double quote.
fn quoted(word: &str) -> String {
    if !cfg!(windows) {
        shlex::try_quote(word).unwrap_or_default().into()
    } else if word.chars().all(|c| c.is_alphanumeric() || r"\/:.-_~".contains(c)) {
        word.into()
    } else {
        format!("\"{word}\"")
    }
}
