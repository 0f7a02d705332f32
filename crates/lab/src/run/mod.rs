//! A run of self-play on disk: a folder that holds a plan, and one shard of its games.

mod folder;
mod manifest;
mod merge;
mod sequence;

pub use folder::Run;
pub use manifest::Manifest;
pub use merge::{Shards, is_run};

use crate::selfplay::Series;

pub const REPORT_JSON: &str = "report.json";
pub const REPORT_HTML: &str = "report.html";

pub(crate) fn pgn_name(series: Series) -> &'static str {
    match series {
        Series::Even => "games.pgn",
        Series::Skill => "skill.pgn",
    }
}
