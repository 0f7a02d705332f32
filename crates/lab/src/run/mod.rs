//! A run of self-play on disk: a folder that holds a plan, and one shard of its games.

mod folder;
mod manifest;
mod merge;
mod partial;
mod sequence;

use std::path::Path;

pub use folder::Run;
pub(crate) use folder::lock_folder;
pub use manifest::Manifest;
pub use merge::Shards;

use crate::selfplay::Series;

pub const REPORT_JSON: &str = "report.json";
pub const REPORT_HTML: &str = "report.html";

pub fn is_run(folder: &Path) -> bool {
    folder.join(manifest::NAME).exists()
}

pub(crate) fn pgn_name(series: Series) -> &'static str {
    match series {
        Series::Even => "games.pgn",
        Series::Skill => "skill.pgn",
    }
}

/// Given the games in each series. The first has a file even with none.
fn series_with_files(counts: [u64; 2]) -> impl Iterator<Item = Series> {
    Series::ALL.into_iter().filter(move |&series| series == Series::Even || counts[series as usize] > 0)
}
