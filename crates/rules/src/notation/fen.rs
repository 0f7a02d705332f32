//! FEN, with a note in parentheses for a piece's HP and facing.

use std::{
    fmt::{self, Write},
    str::FromStr,
};

use super::epd;
use crate::{
    Color, Direction, Position, Role, Ruleset, Setup, Square,
    castling::{Castling, ROUTES},
    numbers::Size,
    position::Content,
    typography::plain,
    words::quoted,
};

/// Far above a full board of pieces with notes, which takes about 490.
const MAX_BYTES: usize = 1000;

/// Why a FEN or a [`Setup`] was refused. It displays as the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FenError(pub(crate) String);

macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::FenError(format!($($message)*))) };
}
pub(crate) use refuse;

impl Position {
    /// Reads a FEN under a ruleset. Fields missing after the first default to `w - - 0 1`. EPD is read too:
    /// its `hmvc` and `fmvn` give the counters, and other operations are ignored.
    ///
    /// ```
    /// use hpchess_rules::{Position, Ruleset, Variant};
    ///
    /// let battle = Ruleset::builtin(Variant::Battle);
    /// let position = Position::from_fen("4k(7)3/8/8/8/8/8/8/R(9e)3K3", &battle)?;
    /// assert_eq!(position.to_string(), "4k(7)3/8/8/8/8/8/8/R(e)3K3 w - - 0 1");
    ///
    /// let error = Position::from_fen("4k(16)3/8/8/8/8/8/8/4K3", &battle).unwrap_err();
    /// assert_eq!(error.to_string(), "the king on e8 has 16 HP, but can have only 1 to 15");
    /// # Ok::<(), hpchess_rules::FenError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is malformed or over 1,000 bytes, or [`Position::from_setup`] refuses what it says.
    pub fn from_fen(fen: &str, ruleset: &Ruleset) -> Result<Position, FenError> {
        Position::from_setup(&Setup::read(fen, Some(ruleset.numbers().size))?, ruleset)
    }
}

impl FromStr for Setup {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Setup, FenError> {
        Setup::read(fen, None)
    }
}

impl Setup {
    /// With no `size`, the board is as large as the FEN makes it.
    pub(crate) fn read(fen: &str, size: Option<Size>) -> Result<Setup, FenError> {
        if fen.len() > MAX_BYTES {
            refuse!("a FEN may be at most {MAX_BYTES} bytes long");
        }
        let fen = plain(fen);
        let (placement, rest) = fen.trim().split_once(char::is_whitespace).unwrap_or((fen.trim(), ""));
        if placement.is_empty() {
            refuse!("the FEN is empty");
        }
        let (fields, operations) = epd::split(rest);
        let mut fields = fields.split_whitespace();
        let (squares, size) = read_board(placement, size)?;
        let turn = match fields.next().unwrap_or("w") {
            "w" | "W" => Color::White,
            "b" | "B" => Color::Black,
            other => refuse!("the side to move must be w or b, not {}", quoted(other)),
        };
        let castling = read_castling(fields.next().unwrap_or("-"))?;
        let en_passant = fields.next().filter(|&field| field != "-").map(|field| {
            field
                .parse()
                .or_else(|_| refuse!("the en passant field must be - or a square, not {}", quoted(field)))
        });
        let en_passant = en_passant.transpose()?;
        let mut count = |opcode| fields.next().or_else(|| epd::operand(operations, opcode));
        let counter = read_count(count("hmvc").unwrap_or("0"), "counter")?;
        let move_number = read_count(count("fmvn").unwrap_or("1"), "move number")?.max(1);
        if let Some(extra) = fields.next() {
            refuse!("a FEN has at most six fields, but {} follows them", quoted(extra));
        }
        Ok(Setup { squares, turn, castling, en_passant, size, counter, move_number })
    }
}

fn read_board(placement: &str, size: Option<Size>) -> Result<([Content; 64], Size), FenError> {
    let nearest = |count: usize| count.clamp(Size::LEAST.into(), 8) as u8;
    let count = placement.split('/').count();
    let (ranks, mut files) = (size.map_or(nearest(count), |size| size.ranks), size.map(|size| size.files));
    if count != ranks.into() {
        refuse!("the board needs {ranks} ranks separated by /, but {} has {count}", quoted(placement));
    }
    let mut squares = [Content::default(); 64];
    for (rank, text) in (0..ranks).rev().zip(placement.split('/')) {
        let found = read_rank(text, rank, &mut squares)?;
        let needed = *files.get_or_insert(nearest(found.into()));
        if found != needed {
            refuse!("rank {} has {found} squares, but needs {needed}", rank + 1);
        }
    }
    Ok((squares, Size { files: files.unwrap_or(8), ranks }))
}

/// Tells how many squares it has.
fn read_rank(mut text: &str, rank: u8, squares: &mut [Content; 64]) -> Result<u8, FenError> {
    let (mut file, number) = (0, rank + 1);
    while let Some(letter) = text.chars().next() {
        text = &text[letter.len_utf8()..];
        let Some(square) = Square::at(file, rank) else { refuse!("rank {number} has more than 8 squares") };
        if let '1'..='8' = letter {
            file += letter as u8 - b'0';
            continue;
        }
        let Some(role) = Role::from_letter(letter) else {
            refuse!(
                "rank {number} holds {}, which is no piece and no count from 1 to 8",
                quoted(&letter.to_string())
            )
        };
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let content = &mut squares[square as usize];
        content.piece = Some((color, role));
        if let Some(rest) = text.strip_prefix('(') {
            let Some((note, rest)) = rest.split_once(')') else {
                refuse!("the note on {square} has no closing )")
            };
            (content.hp, content.facing) = read_note(note, square)?;
            text = rest;
        }
        file += 1;
    }
    Ok(file)
}

fn read_note(note: &str, square: Square) -> Result<(Option<u32>, Option<Direction>), FenError> {
    let facing = note.chars().next_back().and_then(Direction::from_letter);
    let digits = &note[..note.len() - usize::from(facing.is_some())];
    let hp = digits.parse().ok().filter(|_| !digits.starts_with('+'));
    if note.is_empty() || hp.is_none() && !digits.is_empty() {
        refuse!("the note on {square} must be HP, a facing (n, e, s or w) or both, not {}", quoted(note));
    }
    Ok((hp, facing))
}

fn read_castling(field: &str) -> Result<Castling, FenError> {
    // Shredder-FEN and X-FEN name the rook's file.
    let letters = field.replace('H', "K").replace('A', "Q").replace('h', "k").replace('a', "q");
    if field != "-" && !letters.chars().all(|letter| ROUTES.iter().any(|route| route.letter == letter)) {
        refuse!("the castling field must be - or letters from KQkq or HAha, not {}", quoted(field));
    }
    let mut castling = Castling::default();
    for route in ROUTES {
        castling.set(route.color, route.wing, letters.contains(route.letter));
    }
    Ok(castling)
}

fn read_count(field: &str, name: &str) -> Result<u32, FenError> {
    field
        .parse()
        .or_else(|_| refuse!("the {name} must be a whole number up to {}, not {}", u32::MAX, quoted(field)))
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (rank, squares) in self.squares.chunks(8).take(self.size.ranks.into()).enumerate().rev() {
            for run in
                squares[..self.size.files.into()].chunk_by(|a, b| a.piece.is_none() && b.piece.is_none())
            {
                match run[0].piece {
                    Some((color, role)) => write_piece(f, role.letter_of(color), run[0])?,
                    None => write!(f, "{}", run.len())?,
                }
            }
            f.write_char(if rank == 0 { ' ' } else { '/' })?;
        }
        f.write_str(if self.turn == Color::White { "w " } else { "b " })?;
        for route in ROUTES.iter().filter(|route| self.castling.has(route.color, route.wing)) {
            f.write_char(route.letter)?;
        }
        if self.castling == Castling::default() {
            f.write_char('-')?;
        }
        let passed = self.en_passant.map_or("-".into(), |square| square.to_string());
        write!(f, " {passed} {} {}", self.counter, self.move_number)
    }
}

fn write_piece(f: &mut fmt::Formatter<'_>, letter: char, content: Content) -> fmt::Result {
    f.write_char(letter)?;
    match (content.hp, content.facing) {
        (None, None) => Ok(()),
        (Some(hp), None) => write!(f, "({hp})"),
        (None, Some(facing)) => write!(f, "({})", facing.letter()),
        (Some(hp), Some(facing)) => write!(f, "({hp}{})", facing.letter()),
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Setup::from(self).fmt(f)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({}: {self})", self.variant())
    }
}
