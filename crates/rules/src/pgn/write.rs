//! From a record to PGN.

use std::fmt::{self, Write};

use super::{Annotation, Record, clock, record::ROSTER};
use crate::{Color, Move, Position};

const LINE_WIDTH: usize = 79;

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (game, ruleset) = (self.game(), self.game().ruleset());
        let mut tag = |name: &str, value: &str| {
            writeln!(f, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))
        };
        self.tags().take(ROSTER.len()).try_for_each(|(name, value)| tag(name, value))?;
        tag("Result", self.result().name())?;
        tag("Variant", ruleset.variant().name())?;
        if !ruleset.is_builtin() {
            tag("Ruleset", &ruleset.to_inline_toml())?;
        }
        if game.start() != ruleset.start() {
            tag("SetUp", "1")?;
            tag("FEN", &game.start().to_string())?;
        }
        if let Some(reason) = self.reason() {
            tag("Reason", reason.name())?;
        }
        self.tags().skip(ROSTER.len()).try_for_each(|(name, value)| tag(name, value))?;

        let mut text = Wrapped::default();
        text.line(*game.start(), self.comments(), &mut game.moves().iter().copied().zip(self.annotations()));
        text.word(self.result().name());
        write!(f, "\n{}\n\n", text.text)
    }
}

/// `12.` before White's move, and `12...` before Black's.
pub(super) fn move_number(position: &Position) -> String {
    format!("{}{}", position.move_number(), if position.turn() == Color::White { "." } else { "..." })
}

/// Movetext, broken into lines between words.
#[derive(Default)]
struct Wrapped {
    text: String,
    line_start: usize,
    /// Opens a variation, and waits to be joined to its first word.
    opens: bool,
}

impl Wrapped {
    fn line(
        &mut self,
        mut position: Position,
        comments: &[String],
        moves: &mut dyn Iterator<Item = (Move, &Annotation)>,
    ) {
        comments.iter().for_each(|comment| self.comment(comment));
        let mut interrupted = true;
        for (mv, annotation) in moves {
            let san = position.san(mv);
            if interrupted || position.turn() == Color::White {
                self.word(&format!("{} {san}", move_number(&position)));
            } else {
                self.word(&san);
            }
            self.annotate(&position, annotation);
            interrupted = annotation.clock.is_some()
                || !annotation.comments.is_empty()
                || !annotation.variations.is_empty();
            // An illegal move in a hand-made variation is written all the same, for the reader to point at.
            let _ = position.play(mv);
        }
    }

    fn annotate(&mut self, position: &Position, annotation: &Annotation) {
        annotation.nags.iter().for_each(|nag| self.word(&format!("${nag}")));
        if let Some(time) = annotation.clock {
            self.word(&format!("{{{}}}", clock::command(time)));
        }
        annotation.comments.iter().for_each(|comment| self.comment(comment));
        for variation in &annotation.variations {
            self.opens = true;
            self.line(
                *position,
                &variation.comments,
                &mut variation.moves.iter().map(|(mv, notes)| (*mv, notes)),
            );
            if !std::mem::take(&mut self.opens) {
                self.text.push(')');
            }
        }
    }

    fn comment(&mut self, comment: &str) {
        let words: Vec<&str> = comment.split_whitespace().collect();
        if comment.contains('}') {
            // Braces have no escape, but the other kind of comment runs to the end of its line.
            self.word(&format!("; {}", words.join(" ")));
            return self.break_line();
        }
        for (i, word) in words.iter().enumerate() {
            let (open, close) = (if i == 0 { "{" } else { "" }, if i + 1 == words.len() { "}" } else { "" });
            if i > 0 && word.starts_with(['[', '%']) {
                // At the start of a line, readers take these for a tag or an escape.
                let _ = write!(self.text, " {word}{close}");
            } else {
                self.word(&format!("{open}{word}{close}"));
            }
        }
    }

    fn word(&mut self, word: &str) {
        let opening = if std::mem::take(&mut self.opens) { "(" } else { "" };
        match self.text.len() - self.line_start {
            0 => {}
            used if used + 1 + opening.len() + word.len() >= LINE_WIDTH => self.break_line(),
            _ => self.text.push(' '),
        }
        self.text.extend([opening, word]);
    }

    fn break_line(&mut self) {
        self.text.push('\n');
        self.line_start = self.text.len();
    }
}
