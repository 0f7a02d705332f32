use std::fmt;

/// Why one game could not be read. It displays as `game 3, line 41, move 12... Nf9: ` and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    game: usize,
    line: usize,
    at_move: Option<String>,
    message: String,
    missing_variant: bool,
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

    /// Whether the game names no variant, so that a [default](super::Reader::with_default_ruleset) would help.
    pub fn is_missing_variant(&self) -> bool {
        self.missing_variant
    }

    pub(super) fn at(line: usize, message: impl fmt::Display) -> Error {
        Error { game: 0, line, at_move: None, message: message.to_string(), missing_variant: false }
    }

    pub(super) fn missing_variant(line: usize) -> Error {
        let message = "there is no Variant tag to say whether the game is hitpoint or battle";
        Error { missing_variant: true, ..Error::at(line, message) }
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
