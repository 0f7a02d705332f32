//! How large a game may be, and how far the reader goes in search of its end.
//!
//! A game's limits are on what it holds, not on how it is spelled, so one that was read can be written and read
//! again. The limits on text only stop input that has no end.

use super::Error;

/// The most plies in a game's main line.
pub const MAX_PLIES: usize = 20_000;
/// How deep variations may nest.
pub const MAX_NESTING: usize = 64;
pub(super) const MAX_VARIATION_PLIES: usize = 100_000;
/// Besides the standard ones, which writing may add.
pub(super) const MAX_TAGS: usize = 256;
/// Tags, comments, NAGs and clocks together.
const MAX_NOTE_BYTES: usize = 2 << 20;

/// Of one game, or of one line.
pub(super) const MAX_TEXT_BYTES: usize = 8 << 20;
pub(super) const MAX_BYTES_BETWEEN_GAMES: usize = 2 << 20;
/// How far the reader looks on to settle what a line means.
pub(super) const MAX_BYTES_AHEAD: usize = 64 << 10;
/// Bad games in a row that have no tag, which is what random bytes read as.
pub(super) const MAX_JUNK_GAMES: usize = 100;

// Escapes and spaces at most double the notes, and no ply is longer than this one.
const _: () = assert!(
    2 * MAX_NOTE_BYTES + (MAX_PLIES + MAX_VARIATION_PLIES) * "(4294967295... Nb1d2xd1)\r\n".len()
        < MAX_TEXT_BYTES
);

/// The bytes of a game's tags and annotations so far.
#[derive(Clone, Copy, Default)]
pub(super) struct NoteBytes(usize);

impl NoteBytes {
    pub(super) fn add(&mut self, bytes: usize, line: usize) -> Result<(), Error> {
        self.0 += bytes;
        if self.0 > MAX_NOTE_BYTES {
            let most = MAX_NOTE_BYTES >> 20;
            return Err(Error::at(
                line,
                format!("a game may have at most {most} MB of tags and annotations"),
            ));
        }
        Ok(())
    }

    pub(super) fn add_comment(&mut self, text: &str, line: usize) -> Result<(), Error> {
        self.add(text.len() + "{}".len(), line)
    }
}
