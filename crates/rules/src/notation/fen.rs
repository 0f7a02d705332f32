//! FEN, with a note in parentheses for a piece's HP and facing.

use std::fmt::{self, Write};

use super::epd;
use crate::{
    Bitboard, Color, Direction, Numbers, Piece, Position, Role, Ruleset, Square,
    board::Board,
    castling::{Castling, ROUTES},
    typography::plain,
    words::quoted,
};

/// Far above a full board of pieces with notes, which takes about 420.
const MAX_BYTES: usize = 1000;

/// Why a FEN was refused. It displays as the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FenError(String);

macro_rules! refuse {
    ($($message:tt)*) => { return Err(FenError(format!($($message)*))) };
}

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
    /// If the text is malformed or over 1,000 bytes, or it has HP of 0 or above full, a facing that the
    /// piece cannot have, a pawn on the first or last rank, two kings of one colour, or no king at all.
    pub fn from_fen(fen: &str, ruleset: &Ruleset) -> Result<Position, FenError> {
        Position::read_fen(fen, *ruleset.numbers())
    }

    pub(crate) fn read_fen(fen: &str, numbers: Numbers) -> Result<Position, FenError> {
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
        let board = read_board(placement, &numbers)?;
        let turn = match fields.next().unwrap_or("w") {
            "w" | "W" => Color::White,
            "b" | "B" => Color::Black,
            other => refuse!("the side to move must be w or b, not {}", quoted(other)),
        };
        let castling = read_castling(fields.next().unwrap_or("-"), &board, &numbers)?;
        if let Some(field) = fields.next().filter(|&field| field != "-" && field.parse::<Square>().is_err()) {
            refuse!("the en passant field must be - or a square, not {}", quoted(field));
        }
        let mut count = |opcode| fields.next().or_else(|| epd::operand(operations, opcode));
        let counter = read_count(count("hmvc").unwrap_or("0"), "counter")?;
        let move_number = read_count(count("fmvn").unwrap_or("1"), "move number")?.max(1);
        if let Some(extra) = fields.next() {
            refuse!("a FEN has at most six fields, but {} follows them", quoted(extra));
        }
        Ok(Position { board, numbers, turn, castling, counter, move_number })
    }
}

fn read_board(placement: &str, numbers: &Numbers) -> Result<Board, FenError> {
    let ranks = placement.split('/').count();
    if ranks != 8 {
        refuse!("the board needs 8 ranks separated by /, but {} has {ranks}", quoted(placement));
    }
    let mut board = Board::EMPTY;
    for (rank, text) in (0..8).rev().zip(placement.split('/')) {
        read_rank(text, rank, numbers, &mut board)?;
    }
    for color in Color::ALL {
        let kings = (board.by_role(Role::King) & board.by_color(color)).count();
        if kings > 1 {
            refuse!("{color} has {kings} kings, but can have only one");
        }
    }
    if board.by_role(Role::King).is_empty() {
        refuse!("there is no king on the board");
    }
    Ok(board)
}

fn read_rank(mut text: &str, rank: u8, numbers: &Numbers, board: &mut Board) -> Result<(), FenError> {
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
        let mut note = None;
        if let Some(rest) = text.strip_prefix('(') {
            let Some((inside, rest)) = rest.split_once(')') else {
                refuse!("the note on {square} has no closing )")
            };
            (note, text) = (Some(inside), rest);
        }
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        board.put(square, read_piece(color, role, note, square, numbers)?);
        file += 1;
    }
    if file != 8 {
        refuse!("rank {number} has {file} squares, but needs 8");
    }
    Ok(())
}

fn read_piece(
    color: Color,
    role: Role,
    note: Option<&str>,
    square: Square,
    numbers: &Numbers,
) -> Result<Piece, FenError> {
    let (name, full) = (role.name(numbers.variant), numbers.hp(role));
    if role == Role::Pawn && Bitboard::BACK_RANKS.contains(square) {
        refuse!("the pawn on {square} stands on the first or last rank");
    }
    let Some(note) = note else { return Ok(Piece::new(color, role, full, color.forward())) };

    let facing = note.chars().next_back().and_then(Direction::from_letter);
    let digits = &note[..note.len() - usize::from(facing.is_some())];
    if note.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        refuse!("the note on {square} must be HP, a facing (n, e, s or w) or both, not {}", quoted(note));
    }
    let hp = if digits.is_empty() { Some(full) } else { digits.parse().ok() };
    let Some(hp) = hp.filter(|hp| (1..=full).contains(hp)) else {
        refuse!("the {name} on {square} has {digits} HP, but can have only 1 to {full}")
    };
    if facing.is_some() && !numbers.variant.has_facing() {
        refuse!("the {name} on {square} has a facing, but pieces in {} have none", numbers.variant.title());
    }
    let facing = facing.unwrap_or(color.forward());
    if role == Role::Pawn && facing != color.forward() {
        refuse!("the pawn on {square} faces {facing}, but a pawn always faces ahead");
    }
    Ok(Piece::new(color, role, hp, facing))
}

fn read_castling(field: &str, board: &Board, numbers: &Numbers) -> Result<Castling, FenError> {
    // Shredder-FEN and X-FEN name the rook's file.
    let letters = field.replace('H', "K").replace('A', "Q").replace('h', "k").replace('a', "q");
    if field != "-" && !letters.chars().all(|letter| ROUTES.iter().any(|route| route.letter == letter)) {
        refuse!("the castling field must be - or letters from KQkq or HAha, not {}", quoted(field));
    }
    let mut castling = Castling::default();
    for route in ROUTES {
        let stands = |role, square| (board.by_role(role) & board.by_color(route.color)).contains(square);
        let fits = stands(Role::King, route.king.0) && stands(Role::Rook, route.rook.0);
        if fits && letters.contains(route.letter) && numbers.variant.has_castling() {
            castling.grant(route.color, route.wing);
        }
    }
    Ok(castling)
}

fn read_count(field: &str, name: &str) -> Result<u32, FenError> {
    field
        .parse()
        .or_else(|_| refuse!("the {name} must be a whole number up to {}, not {}", u32::MAX, quoted(field)))
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (rank, squares) in Square::ALL.chunks(8).enumerate().rev() {
            let is_empty = |square: &Square| self.piece_at(*square).is_none();
            for run in squares.chunk_by(|a, b| is_empty(a) && is_empty(b)) {
                match self.piece_at(run[0]) {
                    Some(piece) => write_piece(f, piece, &self.numbers)?,
                    None => write!(f, "{}", run.len())?,
                }
            }
            f.write_char(if rank == 0 { ' ' } else { '/' })?;
        }
        f.write_str(if self.turn == Color::White { "w " } else { "b " })?;
        for route in ROUTES.iter().filter(|route| self.can_castle(route.color, route.wing)) {
            f.write_char(route.letter)?;
        }
        if self.castling == Castling::default() {
            f.write_char('-')?;
        }
        write!(f, " - {} {}", self.counter, self.move_number)
    }
}

fn write_piece(f: &mut fmt::Formatter<'_>, piece: Piece, numbers: &Numbers) -> fmt::Result {
    f.write_char(piece.letter())?;
    match (piece.hp() < numbers.hp(piece.role()), piece.facing() != piece.color().forward()) {
        (false, false) => Ok(()),
        (true, false) => write!(f, "({})", piece.hp()),
        (false, true) => write!(f, "({})", piece.facing().letter()),
        (true, true) => write!(f, "({}{})", piece.hp(), piece.facing().letter()),
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({}: {self})", self.variant())
    }
}
