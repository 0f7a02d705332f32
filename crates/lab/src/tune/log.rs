//! The file that a run resumes from: a line of JSON that says what the run is, and then one for each game.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};

use super::search::{Phase, Trial};
use crate::lock;

const FORMAT: u32 = 1;
const OPENING: &[u8] = b"{\"hpchess_tune\":";
const MAX_LINE_BYTES: u64 = 64 * 1024;

#[derive(Serialize, Deserialize)]
struct Header {
    hpchess_tune: u32,
    /// All that must be the same for the run to carry on, each after the words for its being different.
    run: Vec<[String; 2]>,
}

#[derive(Serialize, Deserialize)]
struct Line {
    spent_ms: u64,
    game: Trial,
}

#[derive(Debug)]
pub struct Log {
    file: File,
    path: PathBuf,
    /// The games that were found in the file, and have not been taken.
    saved: BTreeMap<(Phase, u64), Trial>,
    /// By earlier sittings, up to their last games.
    pub spent: Duration,
}

impl Log {
    /// Opens the file, or makes it, and keeps other processes from it. A last line that a kill cut short is dropped.
    pub fn open(
        path: &Path,
        run: Vec<[String; 2]>,
        is_sound: impl Fn(&Trial) -> bool,
    ) -> anyhow::Result<Log> {
        let file = lock::claim(path).with_context(|| format!("cannot write {}", path.display()))?;
        let mut log = Log { file, path: path.into(), saved: BTreeMap::new(), spent: Duration::ZERO };
        let header = Header { hpchess_tune: FORMAT, run };
        let refusal =
            || format!("cannot carry on from {}; delete it, or choose another --out", path.display());
        let whole_bytes = log.read(&header, is_sound).with_context(refusal)?;
        log.file.set_len(whole_bytes)?;
        log.file.seek(SeekFrom::End(0))?;
        if whole_bytes == 0 {
            log.write(&header)?;
        }
        Ok(log)
    }

    /// Returns the length of the whole lines.
    fn read(&mut self, header: &Header, is_sound: impl Fn(&Trial) -> bool) -> anyhow::Result<u64> {
        let (mut reader, mut line, mut whole_bytes) = (BufReader::new(&self.file), Vec::new(), 0);
        for number in 1_u64.. {
            line.clear();
            let length = (&mut reader).take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? as u64;
            let is_ours = number > 1 || line.iter().zip(OPENING).all(|(a, b)| a == b);
            ensure!(is_ours, "hpchess tune did not write it");
            if !line.ends_with(b"\n") && length < MAX_LINE_BYTES {
                break;
            }
            let damaged = || format!("line {number} is damaged");
            if number == 1 {
                header.check_continues(&serde_json::from_slice(&line).with_context(damaged)?)?;
            } else {
                let Line { spent_ms, game } = serde_json::from_slice(&line).with_context(damaged)?;
                ensure!(is_sound(&game), damaged());
                self.spent = self.spent.max(Duration::from_millis(spent_ms));
                self.saved.insert((game.phase, game.index), game);
            }
            whole_bytes += length;
        }
        Ok(whole_bytes)
    }

    /// The games that earlier sittings played, of the phases not yet taken.
    pub fn saved_games(&self) -> u64 {
        self.saved.len() as u64
    }

    /// A phase's saved games, by index. Stages are taken in order.
    pub fn take(&mut self, phase: Phase) -> BTreeMap<u64, Trial> {
        self.saved
            .extract_if(..=(phase, u64::MAX), |_, _| true)
            .map(|((_, index), game)| (index, game))
            .collect()
    }

    pub fn append(&mut self, game: &Trial, spent: Duration) -> anyhow::Result<()> {
        self.write(&Line { spent_ms: spent.as_millis() as u64, game: game.clone() })
    }

    fn write(&mut self, line: &impl Serialize) -> anyhow::Result<()> {
        let text = serde_json::to_string(line)? + "\n";
        self.file.write_all(text.as_bytes()).with_context(|| format!("cannot write {}", self.path.display()))
    }
}

impl Header {
    fn check_continues(&self, old: &Header) -> anyhow::Result<()> {
        ensure!(old.hpchess_tune == FORMAT, "another version of hpchess wrote it");
        match self.run.iter().find(|fact| !old.run.contains(fact)) {
            Some([words, _]) => bail!("it was begun with {words}"),
            None => Ok(()),
        }
    }
}
