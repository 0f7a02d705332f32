//! From a record to PGN.

use std::fmt;

use super::{Annotation, Record, clock, tag::ROSTER, token::comment_words};
use crate::{Color, Game, Move, Position};

const LINE_WIDTH: usize = 79;

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = self.game();
        let mut tags: Vec<(&str, String)> = self.tags().map(|(name, value)| (name, value.into())).collect();
        tags.extend(tags_of(game));
        tags[ROSTER.len()..].sort();
        tags.insert(ROSTER.len(), ("Result", self.result().name().into()));
        for (name, value) in tags {
            writeln!(f, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))?;
        }

        let mut text = Wrapped::default();
        text.line(*game.start(), self.comments(), &mut game.moves().iter().copied().zip(self.annotations()));
        text.word(self.result().name());
        write!(f, "\n{}\n\n", text.text)
    }
}

/// The tags that say what the game's rules, start and ending are.
fn tags_of(game: &Game) -> Vec<(&'static str, String)> {
    let ruleset = game.ruleset();
    let mut tags = vec![("Variant", ruleset.variant().name().into())];
    if !ruleset.is_builtin() {
        tags.push(("Ruleset", ruleset.to_inline_toml()));
    }
    if game.start() != ruleset.start() {
        tags.extend([("SetUp", "1".into()), ("FEN", game.start().to_string())]);
    }
    tags.extend(game.outcome().map(|outcome| ("Reason", outcome.reason.name().into())));
    tags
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
            if interrupted || position.turn() == Color::White {
                self.word(&move_number(&position));
            }
            self.word(&position.san(mv));
            self.annotate(&position, annotation);
            interrupted = *annotation != Annotation::default();
            // An illegal move in a hand-made variation is written all the same, and reads back as a comment.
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
                self.append("", &[")"]);
            }
        }
    }

    fn comment(&mut self, comment: &str) {
        let words: Vec<&str> = comment_words(comment).collect();
        if comment.contains('}') {
            // Braces have no escape, but the other kind of comment runs to the end of its line.
            self.word(&format!("; {}", words.join(" ")));
            return self.break_line();
        }
        // At the start of a line, readers take these for a tag or an escape.
        let mut runs = words.chunk_by(|_, next| next.starts_with(['[', '%'])).peekable();
        let mut open = "{";
        while let Some(run) = runs.next() {
            let close = if runs.peek().is_none() { "}" } else { "" };
            self.word(&format!("{}{}{close}", std::mem::take(&mut open), run.join(" ")));
        }
    }

    fn word(&mut self, word: &str) {
        let opening = if std::mem::take(&mut self.opens) { "(" } else { "" };
        self.append(" ", &[opening, word]);
    }

    /// Adds text that stays together, after `gap` or on a new line.
    fn append(&mut self, gap: &str, parts: &[&str]) {
        let length: usize = parts.iter().map(|part| part.len()).sum();
        match self.text.len() - self.line_start {
            0 => {}
            used if used + gap.len() + length > LINE_WIDTH => self.break_line(),
            _ => self.text.push_str(gap),
        }
        self.text.extend(parts.iter().copied());
    }

    fn break_line(&mut self) {
        self.text.push('\n');
        self.line_start = self.text.len();
    }
}
