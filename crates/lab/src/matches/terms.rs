use std::{fs, path::Path, time::Duration};

use anyhow::{Context, ensure};
use hpchess_rules::{Color, Ruleset};

use super::{Book, Entrant, Kind};
use crate::{handicap::Handicap, selfplay::Plan};

/// All that bears on how each game of a match goes.
#[derive(Clone, Debug)]
pub struct Terms {
    pub ruleset: Ruleset,
    /// Results are the first's. It has White in the odd games.
    pub entrants: [Entrant; 2],
    pub seed: u64,
    pub opening_plies: usize,
    /// In place of random openings.
    pub book: Option<Book>,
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
    /// The rules of the odd games and of the even ones, which differ only if a player has a handicap.
    pub(super) fn rulesets(&self) -> anyhow::Result<[Ruleset; 2]> {
        let of_game = |number| {
            let sides = Color::ALL.map(|color| (color, &self.entrants[entrant_with(color, number)]));
            sides.into_iter().try_fold(self.ruleset.clone(), |ruleset, (color, entrant)| {
                entrant
                    .handicaps
                    .iter()
                    .try_fold(ruleset, |ruleset, handicap| handicap.impose(&ruleset, color))
            })
        };
        Ok([of_game(1)?, of_game(2)?])
    }

    /// The rules that random openings are drawn and judged under: both sides have every handicap, so that the
    /// moves suit both games, and a level opening does not make up for what is to be measured.
    pub(super) fn opening_ruleset(&self) -> Ruleset {
        let handicaps = self.entrants.iter().flat_map(|entrant| &entrant.handicaps);
        let imposed = handicaps.flat_map(|&handicap| Color::ALL.map(|color| (handicap, color)));
        // Where both players have one handicap, the second finds nothing to take.
        imposed.fold(self.ruleset.clone(), |ruleset, (handicap, color)| {
            handicap.impose(&ruleset, color).unwrap_or(ruleset)
        })
    }

    /// Refuses a book with an opening that cannot be played.
    pub(super) fn check_book(&self, rulesets: &[Ruleset; 2]) -> anyhow::Result<()> {
        let handicaps: Vec<_> = self.entrants.iter().flat_map(|entrant| &entrant.handicaps).collect();
        let gives_piece = handicaps.iter().any(|handicap| matches!(handicap, Handicap::Piece(_)));
        for (place, opening) in self.book.iter().flat_map(|book| &book.openings) {
            let place = || format!("{place} of the openings");
            ensure!(opening.moves.len() < self.max_plies, "{} is as long as --max-plies", place());
            ensure!(
                !gives_piece || opening.fen.is_none(),
                "{} is a position, but a piece can be taken only from the ruleset's start",
                place()
            );
            for ruleset in rulesets.iter().filter(|_| !handicaps.is_empty()) {
                opening.under(ruleset).with_context(|| format!("{} does not suit the handicap", place()))?;
            }
        }
        Ok(())
    }

    /// Tells this match from others, and from itself once one of the files that its players read has changed.
    pub(super) fn identity<'a>(&self, files: impl Iterator<Item = &'a Path>) -> String {
        let Terms { ruleset, entrants, seed, opening_plies, book, max_plies, margin, timeout: _ } = self;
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
        for Entrant { name, kind, options, limit, handicaps } in entrants {
            add(format!("{name}\n{limit}").as_bytes());
            options.iter().for_each(|(name, value)| add(format!("{name}={value}").as_bytes()));
            handicaps.iter().for_each(|handicap| add(format!("without {handicap}").as_bytes()));
            match kind {
                Kind::Ours => {}
                Kind::Reference(reference) => add(reference.name().as_bytes()),
                Kind::Program { path, arguments } => {
                    add(path.as_os_str().as_encoded_bytes());
                    arguments.iter().for_each(|argument| add(argument.as_bytes()));
                }
            }
        }
        for (_, opening) in book.iter().flat_map(|book| &book.openings) {
            add(opening.fen.as_deref().unwrap_or_default().as_bytes());
            opening.moves.iter().for_each(|mv| add(mv.to_string().as_bytes()));
        }
        files.for_each(|path| add(&fs::read(path).unwrap_or_default()));
        format!("{:08x}", hasher.finalize())
    }
}
