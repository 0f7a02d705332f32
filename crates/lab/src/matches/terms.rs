use std::{fs, path::Path, time::Duration};

use hpchess_rules::{Color, Ruleset};

use super::{Entrant, Kind};
use crate::selfplay::Plan;

/// All that bears on how each game of a match goes.
#[derive(Clone, Debug)]
pub struct Terms {
    pub ruleset: Ruleset,
    /// Results are the first's. It has White in the odd games.
    pub entrants: [Entrant; 2],
    pub seed: u64,
    pub opening_plies: usize,
    /// A game that gets this long is stopped, unfinished.
    pub max_plies: usize,
    /// How late a move may be. Without one, that is not at all on a clock, and a second past a movetime.
    pub margin: Option<Duration>,
    /// The wait for an answer that no clock or movetime bounds.
    pub timeout: Duration,
}

/// Which entrant has this colour in the game with this number.
pub(super) fn entrant_with(color: Color, number: u64) -> usize {
    usize::from((color == Color::White) == number.is_multiple_of(2))
}

impl Terms {
    /// Tells this match from others, and from itself once one of the files that its players read has changed.
    pub(super) fn identity<'a>(&self, files: impl Iterator<Item = &'a Path>) -> String {
        let Terms { ruleset, entrants, seed, opening_plies, max_plies, margin, timeout: _ } = self;
        // Our engine chooses the openings, even when it does not play.
        let judge = Plan::new(ruleset.clone(), 1, 1, *seed).signature();
        let margin = margin.map(|margin| margin.as_millis().to_string()).unwrap_or_default();
        let mut hasher = crc32fast::Hasher::new();
        let mut add = |part: &[u8]| {
            hasher.update(part);
            hasher.update(&[0]);
        };
        add(format!("{} {judge} {seed} {opening_plies} {max_plies} {margin}", ruleset.fingerprint())
            .as_bytes());
        for Entrant { name, kind, options, limit } in entrants {
            add(format!("{name}\n{limit}").as_bytes());
            options.iter().for_each(|(name, value)| add(format!("{name}={value}").as_bytes()));
            match kind {
                Kind::Ours => {}
                Kind::Reference(reference) => add(reference.name().as_bytes()),
                Kind::Program { path, arguments } => {
                    add(path.as_os_str().as_encoded_bytes());
                    arguments.iter().for_each(|argument| add(argument.as_bytes()));
                }
            }
        }
        files.for_each(|path| add(&fs::read(path).unwrap_or_default()));
        format!("{:08x}", hasher.finalize())
    }
}
