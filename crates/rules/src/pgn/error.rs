use std::fmt;

use super::Encoding;

/// Why one game could not be read. It displays as `game 3, line 41, move 12... Nf9: ` and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    game: usize,
    line: usize,
    at_move: Option<String>,
    message: String,
    kind: Kind,
}

/// The faults that a caller can offer a way out of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    MissingVariant,
    WrongEncoding,
    Other,
}

impl Error {
    /// The game's number in the file, counted from 1.
    pub fn game(&self) -> usize {
        self.game
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The cause, without the game, line and move.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Whether the game names no variant, so that a [default](super::Reader::with_default_ruleset) would help.
    pub fn is_missing_variant(&self) -> bool {
        self.kind == Kind::MissingVariant
    }

    /// Whether the bytes are not in the encoding, so that [naming another](super::Reader::with_encoding) would help.
    pub fn is_wrong_encoding(&self) -> bool {
        self.kind == Kind::WrongEncoding
    }

    pub(super) fn at(line: usize, message: impl fmt::Display) -> Error {
        Error { game: 0, line, at_move: None, message: message.to_string(), kind: Kind::Other }
    }

    pub(super) fn missing_variant(line: usize) -> Error {
        let message = "there is no Variant tag to say whether the game is hitpoint, battle or chess";
        Error { kind: Kind::MissingVariant, ..Error::at(line, message) }
    }

    pub(super) fn wrong_encoding(line: usize, encoding: Encoding) -> Error {
        Error { kind: Kind::WrongEncoding, ..Error::at(line, encoding.refusal()) }
    }

    pub(super) fn at_move(self, label: String) -> Error {
        Error { at_move: Some(label), ..self }
    }

    pub(super) fn in_game(self, game: usize) -> Error {
        Error { game, ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "game {}, line {}", self.game, self.line)?;
        if let Some(label) = &self.at_move {
            write!(f, ", move {label}")?;
        }
        write!(f, ": {}", self.message)
    }
}

impl std::error::Error for Error {}
