//! The games so far of a run that was interrupted, or is still being played.

use std::{collections::HashSet, fs::File, path::Path};

use anyhow::{Context, ensure};
use hpchess_rules::pgn::Reader;

use crate::selfplay::{Plan, Played};

/// Shows `take` each whole game of a file, which may not exist yet. Only its last may have been cut short.
pub(super) fn read(path: &Path, plan: &Plan, mut take: impl FnMut(&Played)) -> anyhow::Result<()> {
    if !path.exists() {
        return Ok(());
    }
    let mut read = || {
        let (mut records, mut seen) = ((1..).zip(Reader::new(File::open(path)?)).peekable(), HashSet::new());
        while let Some((number, record)) = records.next() {
            let game = record.map_err(anyhow::Error::from).and_then(|record| {
                Played::from_record(&record, plan).with_context(|| format!("game {number}"))
            });
            if game.is_err() && records.peek().is_none() {
                break;
            }
            let game = game?;
            ensure!(game.number > 0 && seen.insert(game.number), "round {} is repeated or 0", game.number);
            take(&game);
        }
        Ok(())
    };
    read().with_context(|| path.display().to_string())
}
