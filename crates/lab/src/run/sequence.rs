//! Games in order of number, from files that hold them nearly so.

use std::{
    collections::BTreeMap,
    fs::File,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use hpchess_rules::pgn::Reader;

use crate::selfplay::{Plan, Played};

/// It holds only the games that were written early, of which there are few: threads take games in order.
pub(super) struct Sequence<'a> {
    plan: &'a Plan,
    path: PathBuf,
    games: Reader<File>,
    early: BTreeMap<u64, Played>,
    read: u64,
}

impl<'a> Sequence<'a> {
    pub(super) fn open(path: &Path, plan: &'a Plan) -> anyhow::Result<Sequence<'a>> {
        let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
        Ok(Sequence { plan, path: path.into(), games: Reader::new(file), early: BTreeMap::new(), read: 0 })
    }

    pub(super) fn take(&mut self, number: u64) -> anyhow::Result<Played> {
        self.find(number).with_context(|| self.path.display().to_string())
    }

    /// Fails if a game is left over, since rewriting the file would lose it.
    pub(super) fn close(mut self) -> anyhow::Result<()> {
        let is_spent = self.early.is_empty() && self.games.next().is_none();
        ensure!(is_spent, "{} holds more games than its run played", self.path.display());
        Ok(())
    }

    fn find(&mut self, number: u64) -> anyhow::Result<Played> {
        loop {
            if let Some(game) = self.early.remove(&number) {
                return Ok(game);
            }
            let Some(record) = self.games.next() else { bail!("round {number} is missing") };
            self.read += 1;
            let game =
                Played::from_record(&record?, self.plan).with_context(|| format!("game {}", self.read))?;
            let round = game.number;
            ensure!(
                round >= number && self.early.insert(round, game).is_none(),
                "round {round} stands twice"
            );
        }
    }
}
