//! Reading `report.json` back.

use std::io::Read;

use anyhow::ensure;

use super::Report;
use crate::{selfplay::Plan, stored::Kind};

const FILE: Kind =
    Kind { name: "a report of hpchess balance", format: Report::FORMAT, max_kilobytes: 4 << 10 };
/// Of endings, pieces, mechanics or warnings.
const MAX_ENTRIES: usize = 64;

impl Report {
    pub fn read(file: impl Read) -> anyhow::Result<Report> {
        let report: Report = FILE.read(file)?;
        report.check()?;
        Ok(report)
    }

    fn check(&self) -> anyhow::Result<()> {
        let results = [self.white_wins, self.black_wins, self.draws, self.unfinished];
        let total = results.into_iter().fold(0, u64::saturating_add);
        ensure!(total == self.games, "its results add up to {total}, not to its {} games", self.games);
        let lists = [
            self.stalls.len(),
            self.endings.len(),
            self.pieces.len(),
            self.mechanics.len(),
            self.warnings.len(),
        ];
        let setup = &self.setup;
        let is_in_range = lists.into_iter().all(|entries| entries <= MAX_ENTRIES)
            && self.games <= setup.games
            && (1..=Plan::MAX_GAMES).contains(&setup.games)
            && (1..=Plan::MAX_NODES).contains(&setup.nodes)
            && setup.skill_pairs <= Plan::MAX_GAMES
            && setup.opening_plies <= Plan::MAX_OPENING_PLIES
            && setup.max_plies <= Plan::MAX_PLIES;
        ensure!(is_in_range, "a number in it is beyond what hpchess balance allows");
        ensure!(setup.ruleset()?.name() == setup.name, "its name is not that of its ruleset");
        Ok(())
    }
}
