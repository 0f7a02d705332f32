use std::fmt;

use anstyle::{Ansi256Color, Style};
use hpchess_rules::{Color, Direction, Game, Move, MoveKind, Numbers, Piece, Position, Role, Square};

use super::{Look, WIDTH, panel};

/// The columns of the ranks' numbers, and of the panel beside the board.
const MARGINS: usize = 32;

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
    pub(super) fn position(&self) -> Position {
        self.game.position_at(self.ply)
    }

    fn numbers(&self) -> &Numbers {
        self.game.ruleset().numbers()
    }

    /// The arrow that points that way on the screen.
    pub(super) fn arrow(&self, facing: Direction) -> char {
        let arrows =
            if self.look == Look::Figures { ['▲', '►', '▼', '◄'] } else { ['^', '>', 'v', '<'] };
        arrows[if self.flipped { facing.opposite() } else { facing } as usize]
    }

    fn facing(&self, piece: Piece) -> Option<char> {
        self.numbers().faces(piece.color(), piece.role()).then(|| self.arrow(piece.facing()))
    }

    fn is_healer(&self, piece: Piece) -> bool {
        self.game.ruleset().figure(piece.color(), piece.role()) == "healer"
    }

    fn hp(&self, piece: Piece) -> String {
        if self.numbers().has_hit_points() { piece.hp().to_string() } else { String::new() }
    }

    /// The columns of a square. Letters need one more for a sign with three digits.
    fn cell_width(&self) -> usize {
        let ruleset = self.game.ruleset();
        let is_long = |color, role| {
            let has_sign = self.numbers().faces(color, role) || ruleset.figure(color, role) == "healer";
            has_sign && self.numbers().kind(color, role).hp() > 99
        };
        let has_long =
            Role::ALL.into_iter().any(|role| Color::ALL.into_iter().any(|color| is_long(color, role)));
        6 + usize::from(self.look == Look::Letters && has_long)
    }

    /// A square as two lines.
    fn cell(&self, square: Square) -> [String; 2] {
        let mark = Mark::of(square, self.ply.checked_sub(1).map(|last| self.game.moves()[last]));
        let piece = self.position().piece_at(square);
        match (self.look, self.numbers().walls().contains(square)) {
            (Look::Figures, true) => {
                let style: Style = Ansi256Color(244).on(Ansi256Color(238));
                ["┬─┴─┬─", "┴─┬─┴─"].map(|bricks| format!("{style}{bricks}{style:#}"))
            }
            (Look::Letters, true) => [" ###", ""].map(|text| format!("{text:<0$}", self.cell_width())),
            (Look::Figures, false) => self.figure_cell(square, piece, mark),
            (Look::Letters, false) => self.letter_cell(square, piece, mark),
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
        let flag = if self.numbers().goal().contains(square) { '⚑' } else { ' ' };
        let facing = piece.and_then(|piece| self.facing(piece)).unwrap_or(' ');
        let hp = piece.map(|piece| self.hp(piece)).unwrap_or_default();
        let (open, close) = mark.brackets();
        let bold = style.bold();
        [format!("{style}{flag} {figure} {facing} {style:#}"), format!("{bold}{open} {hp:<3}{close}{bold:#}")]
    }

    fn letter_cell(&self, square: Square, piece: Option<Piece>, mark: Mark) -> [String; 2] {
        let text = piece.map_or(".".into(), |piece| {
            let sign = self.facing(piece).or(self.is_healer(piece).then_some('+'));
            format!("{}{}{}", piece.letter(), String::from_iter(sign), self.hp(piece))
        });
        let (open, close) = mark.brackets();
        let below = if self.numbers().goal().contains(square) { " goal" } else { "" };
        [&format!("{open}{text}{close}"), below].map(|line| format!("{line:<0$}", self.cell_width()))
    }

    /// Two lines for each rank, and one of file letters.
    fn lines(&self) -> Vec<String> {
        let in_order =
            |count: u8| (0..count).map(move |step| if self.flipped { count - 1 - step } else { step });
        let files = in_order(self.numbers().files());
        let mut lines = Vec::new();
        for rank in in_order(self.numbers().ranks()).rev() {
            let (mut upper, mut lower) = (format!(" {} ", rank + 1), "   ".to_string());
            for square in files.clone().filter_map(|file| Square::at(file, rank)) {
                let [top, bottom] = self.cell(square);
                upper += &top;
                lower += &bottom;
            }
            lines.extend([upper, lower]);
        }
        let margin = if self.look == Look::Figures { "     " } else { "    " };
        let letters: String =
            files.map(|file| format!("{:<1$}", char::from(b'a' + file), self.cell_width())).collect();
        lines.push(format!("{margin}{letters}"));
        lines
    }
}

impl fmt::Display for Board<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut lines, panel) = (self.lines(), panel::lines(self));
        if *WIDTH >= MARGINS + self.cell_width() * usize::from(self.numbers().files()) {
            let mut panel = panel.into_iter();
            let squares = lines.len() - 1;
            lines[..squares]
                .iter_mut()
                .zip(&mut panel)
                .for_each(|(line, fact)| *line += &format!("  {fact}"));
            lines.extend(panel.filter(|fact| !fact.is_empty()));
        } else {
            lines.extend(panel.into_iter().filter(|fact| !fact.is_empty()));
        }
        lines.iter().try_for_each(|line| writeln!(f, "{}", line.trim_end()))
    }
}
