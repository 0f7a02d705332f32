//! A file of openings: games in PGN, or positions in FEN or EPD, one a line.

use std::{collections::HashSet, io::Read};

use anyhow::{Context, ensure};
use encoding_rs_io::DecodeReaderBytes;
use hpchess_rules::{Game, Ruleset, pgn::Reader};

use super::openings::Opening;

const MAX_MEGABYTES: u64 = 32;

/// Openings that each lead to a position of their own, in the file's order.
#[derive(Clone, Debug)]
pub struct Book {
    /// Each after its place in the file.
    pub(super) openings: Vec<(String, Opening)>,
    /// How many were left out for reaching the position of an earlier one.
    pub repeats: usize,
}

impl Book {
    /// Reads UTF-8, or UTF-16 with a byte-order mark. Only the first `plies` of each game are kept.
    pub fn read(file: impl Read, ruleset: &Ruleset, plies: usize) -> anyhow::Result<Book> {
        let mut bytes = Vec::new();
        DecodeReaderBytes::new(file).take((MAX_MEGABYTES << 20) + 1).read_to_end(&mut bytes)?;
        ensure!(
            bytes.len() as u64 <= MAX_MEGABYTES << 20,
            "a file of openings may be at most {MAX_MEGABYTES} MB"
        );
        let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n");
        let text = text.trim_start_matches('\u{feff}');

        let (mut book, mut seen) = (Book { openings: Vec::new(), repeats: 0 }, HashSet::new());
        let mut add = |place: String, opening: Opening| {
            if seen.insert(opening.under(ruleset).context(place.clone())?.position().key()) {
                book.openings.push((place, opening));
            } else {
                book.repeats += 1;
            }
            anyhow::Ok(())
        };
        if text.lines().any(is_position) && !text.lines().any(|line| line.trim_start().starts_with('[')) {
            let lines = (1..).zip(text.lines().map(str::trim));
            let lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
            // What comes before the first position is a title.
            for (number, line) in lines.skip_while(|(_, line)| !is_position(line)) {
                add(format!("line {number}"), Opening { fen: Some(line.into()), moves: Vec::new() })?;
            }
        } else {
            for (number, record) in
                (1..).zip(Reader::new(text.as_bytes()).with_default_ruleset(ruleset.clone()))
            {
                let game: Game = record?.into_game();
                let mut opening = Opening::of(&game);
                opening.moves.truncate(plies);
                add(format!("game {number}"), opening)?;
            }
        }
        ensure!(!book.openings.is_empty(), "it holds no opening: give games in PGN, or a FEN on each line");
        Ok(book)
    }

    /// The pairs of games that it is enough for.
    pub fn pairs(&self) -> u64 {
        self.openings.len() as u64
    }
}

/// Whether a line begins with a FEN's board, which has at least four ranks.
fn is_position(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|word| word.matches('/').count() >= 3 && !word.contains("//"))
}
