//! The grammar of a written move. It knows no position, so what it reads may fit no move, or several.

use super::MARKS;
use crate::{
    Direction, MoveKind, Role, Square, Wing,
    typography::{figurine_letter, plain},
};

/// Far above `Pe7-d8=Nxe8+!?`.
const MAX_BYTES: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MoveText {
    Castle(Wing),
    Turn { role: Option<Role>, square: Square, facing: Direction },
    Go(Go),
}

/// A move from somewhere to a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Go {
    pub(super) origin: Origin,
    /// An `x` stands before the destination, as in `Nxe5`.
    pub(super) takes: bool,
    /// A `+` does, as in `R+a4`.
    pub(super) heals: bool,
    pub(super) to: Square,
    pub(super) promotion: Option<Role>,
    /// An attack or heal is written after the destination, as in `Nf3xf4`.
    pub(super) follow_up: Option<(MoveKind, Square)>,
}

/// As much as the text says of the piece that moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Origin {
    pub(super) role: Option<Role>,
    pub(super) file: Option<u8>,
    pub(super) rank: Option<u8>,
}

impl Origin {
    pub(super) fn square(self) -> Option<Square> {
        Square::at(self.file?, self.rank?)
    }
}

impl MoveText {
    /// Reads SAN or UCI, with whatever liberties people take that leave the meaning clear.
    pub(super) fn parse(text: &str) -> Option<MoveText> {
        let mut text = plain(text);
        if !text.is_ascii() {
            text = text.chars().map(|c| figurine_letter(c).unwrap_or(c)).collect();
        }
        let text = text.trim().trim_end_matches(MARKS);
        if text.len() > MAX_BYTES {
            return None;
        }
        let spelled =
            |spellings: &[&str]| spellings.iter().any(|spelling| text.eq_ignore_ascii_case(spelling));
        if spelled(&["O-O", "0-0", "OO"]) {
            return Some(MoveText::Castle(Wing::King));
        }
        if spelled(&["O-O-O", "0-0-0", "OOO"]) {
            return Some(MoveText::Castle(Wing::Queen));
        }
        match *text.as_bytes() {
            [ref piece @ .., file, rank, b'@', facing] if piece.len() <= 1 => Some(MoveText::Turn {
                role: piece.first().map_or(Some(None), |&letter| role_of(letter).map(Some))?,
                square: Square::from_ascii(file, rank)?,
                facing: Direction::from_letter(char::from(facing))?,
            }),
            ref text => Go::parse(text).map(MoveText::Go),
        }
    }
}

impl Go {
    /// Reads from the right, where the fixed parts are. What is left over describes the origin.
    fn parse(whole: &[u8]) -> Option<Go> {
        let (rest, mut promotion) = strip_promotion(whole);
        let (mut rest, mut to) = strip_square(rest)?;

        let shouted = !whole.iter().any(u8::is_ascii_lowercase);
        // In "B2xc3", B2 is the bishop on the second rank and no square.
        let is_bishop_on_rank = !shouted && matches!(rest, [b'B', b'1'..=b'8', b'x' | b'+']);
        let mut follow_up = None;
        if let [before @ .., sign @ (b'x' | b'X' | b':' | b'+' | b'h' | b'H')] = rest
            && !is_bishop_on_rank
        {
            let (before, earlier_promotion) = strip_promotion(before);
            if let Some((before, destination)) = strip_square(before) {
                if promotion.is_some() && earlier_promotion.is_some() {
                    return None;
                }
                let kind = if b"xX:".contains(sign) { MoveKind::Attack } else { MoveKind::Heal };
                follow_up = Some((kind, to));
                (rest, to, promotion) = (before, destination, promotion.or(earlier_promotion));
            }
        }

        let takes = matches!(rest, [.., b'x' | b'X'] | [_, .., b':']);
        let heals = matches!(rest, [_, .., b'+']);
        if takes || heals || rest.ends_with(b"-") {
            rest = &rest[..rest.len() - 1];
        }
        Some(Go { origin: parse_origin(rest, to, shouted)?, takes, heals, to, promotion, follow_up })
    }
}

fn parse_origin(mut text: &[u8], to: Square, shouted: bool) -> Option<Origin> {
    // "b" is a file and "B" a bishop, unless the letter case cannot be meant: no b-pawn goes to the e-file,
    // and "B2B4" is UCI in capitals.
    let names_role = match *text {
        [b'b'] => !matches!(to.file(), 0 | 2),
        [b'b', second, ..] => !second.is_ascii_digit(),
        [b'B', b'1'..=b'8'] => !shouted,
        _ => true,
    };
    let mut origin = Origin::default();
    if let Some(role) = text.first().copied().and_then(role_of).filter(|_| names_role) {
        (origin.role, text) = (Some(role), &text[1..]);
    }
    if let [file @ (b'a'..=b'h' | b'A'..=b'H'), rest @ ..] = text {
        (origin.file, text) = (Some(file.to_ascii_lowercase() - b'a'), rest);
    }
    if let [rank @ b'1'..=b'8', rest @ ..] = text {
        (origin.rank, text) = (Some(rank - b'1'), rest);
    }
    text.is_empty().then_some(origin)
}

fn strip_square(text: &[u8]) -> Option<(&[u8], Square)> {
    let [rest @ .., file, rank] = text else { return None };
    Some((rest, Square::from_ascii(*file, *rank)?))
}

fn strip_promotion(text: &[u8]) -> (&[u8], Option<Role>) {
    match text.split_last().and_then(|(&letter, rest)| Some((rest, role_of(letter)?))) {
        Some((rest, role)) => {
            (rest.strip_suffix(b"=").or(rest.strip_suffix(b"/")).unwrap_or(rest), Some(role))
        }
        None => (text, None),
    }
}

fn role_of(letter: u8) -> Option<Role> {
    Role::from_letter(char::from(letter))
}
