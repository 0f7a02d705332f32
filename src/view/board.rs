use std::fmt;

use anstyle::{Ansi256Color, Style};
use hpchess_rules::{Color, Direction, Game, Move, MoveKind, Piece, Position, Role, Square};

use super::{Look, WIDTH, panel};

/// The columns of the board with the panel beside it.
const FULL_WIDTH: usize = 80;

/// A position of a game, drawn with each piece's HP and facing, the last move, and a panel of facts.
#[derive(Debug)]
pub struct Board<'a> {
    pub game: &'a Game,
    /// How many of the game's moves have been played.
    pub ply: usize,
    /// Whether Black is at the bottom.
    pub flipped: bool,
    /// White's name and Black's, safe to print.
    pub players: &'a [String; 2],
    pub look: Look,
}

/// A square's part in the last move.
#[derive(Clone, Copy)]
enum Mark {
    Untouched,
    Moved,
    Hit,
    Healed,
}

impl Mark {
    fn of(square: Square, last: Option<Move>) -> Mark {
        match last {
            Some(mv) if mv.target() == Some(square) && mv.kind() == MoveKind::Heal => Mark::Healed,
            Some(mv) if mv.target() == Some(square) => Mark::Hit,
            Some(mv) if mv.from() == square || mv.to() == square => Mark::Moved,
            _ => Mark::Untouched,
        }
    }

    fn brackets(self) -> (char, char) {
        match self {
            Mark::Untouched => (' ', ' '),
            Mark::Moved => ('[', ']'),
            Mark::Hit => ('*', '*'),
            Mark::Healed => ('(', ')'),
        }
    }

    /// Middle tones, on which both white and black figures stand out.
    fn background(self, square: Square) -> Ansi256Color {
        let is_dark = square.file() % 2 == square.rank() % 2;
        Ansi256Color(match (self, is_dark) {
            (Mark::Untouched, false) => 137,
            (Mark::Untouched, true) => 95,
            (Mark::Moved, false) => 100,
            (Mark::Moved, true) => 64,
            (Mark::Hit, _) => 160,
            (Mark::Healed, _) => 31,
        })
    }
}

impl Board<'_> {
    pub(super) fn position(&self) -> &Position {
        &self.game.positions()[self.ply]
    }

    /// The arrow that points that way on the screen.
    pub(super) fn arrow(&self, facing: Direction) -> char {
        let arrows =
            if self.look == Look::Figures { ['▲', '►', '▼', '◄'] } else { ['^', '>', 'v', '<'] };
        arrows[if self.flipped { facing.opposite() } else { facing } as usize]
    }

    /// A pawn cannot turn and a king's facing means nothing, so neither shows one.
    fn facing(&self, piece: Piece) -> Option<char> {
        let matters =
            self.position().numbers().kind(piece.color(), piece.role()).turns() && piece.role() != Role::King;
        matters.then(|| self.arrow(piece.facing()))
    }

    fn is_healer(&self, piece: Piece) -> bool {
        self.position().numbers().kind(piece.color(), piece.role()).heal().is_some()
    }

    /// A square as two lines of six columns.
    fn cell(&self, square: Square) -> [String; 2] {
        let mark = Mark::of(square, self.ply.checked_sub(1).map(|last| self.game.moves()[last]));
        let piece = self.position().piece_at(square);
        match self.look {
            Look::Figures => self.figure_cell(square, piece, mark),
            Look::Letters => self.letter_cell(piece, mark),
        }
    }

    fn figure_cell(&self, square: Square, piece: Option<Piece>, mark: Mark) -> [String; 2] {
        let is_white = piece.is_some_and(|piece| piece.color() == Color::White);
        let style: Style = Ansi256Color(if is_white { 231 } else { 16 }).on(mark.background(square));
        let figure = match piece {
            None => " ",
            Some(piece) if self.is_healer(piece) => "✚",
            // The selector keeps the pawn from being drawn as an emoji, which would ignore its colour.
            Some(piece) => ["♟\u{fe0e}", "♞", "♝", "♜", "♛", "♚"][piece.role() as usize],
        };
        let facing = piece.and_then(|piece| self.facing(piece)).unwrap_or(' ');
        let hp = piece.map(|piece| piece.hp().to_string()).unwrap_or_default();
        let (open, close) = mark.brackets();
        let bold = style.bold();
        [format!("{style}  {figure} {facing} {style:#}"), format!("{bold}{open} {hp:<2} {close}{bold:#}")]
    }

    fn letter_cell(&self, piece: Option<Piece>, mark: Mark) -> [String; 2] {
        let text = piece.map_or(".".into(), |piece| {
            let sign = if self.is_healer(piece) { Some('+') } else { self.facing(piece) };
            format!("{}{}{}", piece.letter(), String::from_iter(sign), piece.hp())
        });
        let (open, close) = mark.brackets();
        [format!("{:<6}", format!("{open}{text}{close}")), " ".repeat(6)]
    }

    /// Sixteen lines of squares, and one of file letters.
    fn lines(&self) -> Vec<String> {
        let across = |step: u8| if self.flipped { 7 - step } else { step };
        let mut lines = Vec::new();
        for rank in (0..8).rev().map(across) {
            let (mut upper, mut lower) = (format!(" {} ", rank + 1), "   ".to_string());
            for square in (0..8).filter_map(|step| Square::at(across(step), rank)) {
                let [top, bottom] = self.cell(square);
                upper += &top;
                lower += &bottom;
            }
            lines.extend([upper, lower]);
        }
        let margin = if self.look == Look::Figures { "     " } else { "    " };
        let files = (0..8).map(|step| char::from(b'a' + across(step)).to_string());
        lines.push(format!("{margin}{}", files.collect::<Vec<_>>().join("     ")));
        lines
    }
}

impl fmt::Display for Board<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut lines, panel) = (self.lines(), panel::lines(self));
        if *WIDTH >= FULL_WIDTH {
            lines.iter_mut().zip(panel).for_each(|(line, fact)| *line += &format!("  {fact}"));
        } else {
            lines.extend(panel.into_iter().filter(|fact| !fact.is_empty()));
        }
        lines.iter().try_for_each(|line| writeln!(f, "{}", line.trim_end()))
    }
}
