//! How games and messages look in a terminal.

mod board;
mod panel;
pub mod rules;

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
    sync::LazyLock,
};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
pub use board::Board;
use hpchess_rules::{Color, Game, Move, Outcome, Position, Ruleset};
use hpchess_site::rulebook::own_title;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const ALARM: Style = AnsiColor::Red.on_default().bold();
pub const NOTICE: Style = AnsiColor::Yellow.on_default();

/// The columns that text may fill.
pub static WIDTH: LazyLock<usize> =
    LazyLock::new(|| screen().map_or(80, |(columns, _)| columns.clamp(40, 100)));

/// The columns and rows of standard output, if it is a terminal.
pub fn screen() -> Option<(usize, usize)> {
    terminal_size::terminal_size_of(io::stdout()).map(|(width, height)| (width.0.into(), height.0.into()))
}

/// The way that a board is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// Chess figures on coloured squares.
    Figures,
    /// ASCII letters, which need no colour.
    Letters,
}

impl Look {
    pub fn of_stdout(ascii: bool) -> Look {
        let colourless = AutoStream::choice(&io::stdout()) == ColorChoice::Never;
        if ascii || colourless { Look::Letters } else { Look::Figures }
    }
}

/// Standard output, which drops styles where they are unwanted.
pub fn stdout() -> AutoStream<io::Stdout> {
    anstream::stdout()
}

/// Reports an error. If standard error is gone too, there is nobody left to tell.
pub fn complain(message: impl Display) {
    let _ = writeln!(anstream::stderr(), "{ALARM}error:{ALARM:#} {}", printable(&message.to_string()));
}

/// Tells something on standard error. Unlike `eprintln!`, it does not panic once the terminal has closed.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

/// A user's text, with whatever a terminal would obey spelled out instead.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || reorders_text {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

pub fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Wraps text after a label, with later lines indented as far as the first.
pub fn hang(label: &str, text: &str) -> String {
    let indent = " ".repeat(textwrap::core::display_width(label));
    let options = textwrap::Options::new(*WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options.break_words(false).initial_indent(label).subsequent_indent(&indent))
}

/// "1 game" or "3 games".
pub fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "BattleChess", "Tuned BattleChess", or "glass-cannons (BattleChess)".
pub fn title(ruleset: &Ruleset) -> String {
    own_title(ruleset)
        .map_or_else(|| format!("{} ({})", ruleset.name(), ruleset.variant().title()), String::from)
}

/// "12." before White's move, and "12..." before Black's.
pub fn move_number(position: &Position) -> String {
    format!("{}{}", position.move_number(), if position.turn() == Color::White { "." } else { "..." })
}

/// A move of a game with its number, as "12... Nf6".
pub fn numbered_move(game: &Game, ply: usize) -> String {
    let before = &game.position_at(ply);
    format!("{} {}", move_number(before), before.san(game.moves()[ply]))
}

/// A move of a game, and then what it did in words.
pub fn told_move(game: &Game, ply: usize) -> String {
    let label = format!("{BOLD}{:<13}{BOLD:#} ", numbered_move(game, ply));
    hang(&label, &narrate(game.ruleset(), &game.position_at(ply), game.moves()[ply]))
}

/// What a move does, or why it cannot be played.
pub fn narrate(ruleset: &Ruleset, position: &Position, mv: Move) -> String {
    ruleset.describe(position, mv).unwrap_or_else(|error| error.to_string())
}

/// "1-0 White wins: Black resigned."
pub fn ending(outcome: Outcome) -> String {
    format!("{} {}", outcome.result, outcome.describe())
}
