//! The one way in which a position is checked and made.

use crate::{
    Bitboard, Color, Direction, FenError, Numbers, Piece, Position, Role, Ruleset, Square, Variant, Wing,
    board::Board,
    castling::{Castling, ROUTES},
    notation::refuse,
};

/// A position that has yet to be checked: all that a FEN says, under no ruleset. It parses from FEN and
/// displays as FEN.
///
/// [`Position::from_setup`] checks it. A piece has full HP and faces forward unless it is told otherwise, so one
/// set-up can serve under many rulesets.
///
/// ```
/// use hpchess_rules::{Color::*, Direction, Position, Role, Ruleset, Setup, Square::*, Variant};
///
/// let mut setup = Setup::new();
/// setup.put(E1, White, Role::King).put(A1, White, Role::Rook).facing(A1, Direction::East);
/// setup.put(E8, Black, Role::King).hp(E8, 7).turn(Black);
///
/// let battle = Ruleset::builtin(Variant::Battle);
/// let position = Position::from_setup(&setup, &battle)?;
/// assert_eq!(position.to_string(), "4k(7)3/8/8/8/8/8/8/R(e)3K3 b - - 0 1");
///
/// let error = Position::from_setup(Setup::from(&position).hp(E8, 16), &battle).unwrap_err();
/// assert_eq!(error.to_string(), "the king on e8 has 16 HP, but can have only 1 to 15");
/// # Ok::<(), hpchess_rules::FenError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub(crate) squares: [Content; 64],
    pub(crate) turn: Color,
    pub(crate) castling: Castling,
    pub(crate) counter: u32,
    pub(crate) move_number: u32,
}

/// What a set-up says of one square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Content {
    pub(crate) piece: Option<(Color, Role)>,
    /// Wider than a piece's, so that a refusal can quote what a FEN asked for.
    pub(crate) hp: Option<u32>,
    pub(crate) facing: Option<Direction>,
}

impl Setup {
    /// An empty board, with White to make the first move and no right to castle.
    pub fn new() -> Setup {
        let squares = [Content::default(); 64];
        Setup { squares, turn: Color::White, castling: Castling::default(), counter: 0, move_number: 1 }
    }

    /// Puts a fresh piece on a square, in place of any that stood there.
    pub fn put(&mut self, square: Square, color: Color, role: Role) -> &mut Setup {
        self.squares[square as usize] = Content { piece: Some((color, role)), ..Content::default() };
        self
    }

    /// Empties a square.
    pub fn remove(&mut self, square: Square) -> &mut Setup {
        self.squares[square as usize] = Content::default();
        self
    }

    /// Sets the HP that the piece on a square has left.
    pub fn hp(&mut self, square: Square, hp: u8) -> &mut Setup {
        self.squares[square as usize].hp = Some(hp.into());
        self
    }

    /// Sets where the piece on a square faces.
    pub fn facing(&mut self, square: Square, facing: Direction) -> &mut Setup {
        self.squares[square as usize].facing = Some(facing);
        self
    }

    /// Sets the side to move.
    pub fn turn(&mut self, color: Color) -> &mut Setup {
        self.turn = color;
        self
    }

    /// Gives or takes a right to castle. A position drops the rights that its rules or its pieces rule out.
    pub fn castling(&mut self, color: Color, wing: Wing, has_right: bool) -> &mut Setup {
        self.castling.set(color, wing, has_right);
        self
    }

    /// Sets the [counter](Position::counter).
    pub fn counter(&mut self, plies: u32) -> &mut Setup {
        self.counter = plies;
        self
    }

    /// Sets the number of the move. 0 is taken as 1.
    pub fn move_number(&mut self, number: u32) -> &mut Setup {
        self.move_number = number.max(1);
        self
    }
}

impl Default for Setup {
    fn default() -> Setup {
        Setup::new()
    }
}

impl From<&Position> for Setup {
    /// It states only the HP of wounded pieces, and the facing of those that have turned.
    fn from(position: &Position) -> Setup {
        let Position { numbers, turn, castling, counter, move_number, .. } = *position;
        let mut setup = Setup { turn, castling, counter, move_number, ..Setup::new() };
        for (square, piece) in position.pieces() {
            setup.squares[square as usize] = Content {
                piece: Some((piece.color(), piece.role())),
                hp: (piece.hp() < numbers.hp(piece.role())).then_some(piece.hp().into()),
                facing: Some(piece.facing()).filter(|&facing| facing != piece.color().forward()),
            };
        }
        setup
    }
}

impl Position {
    /// Checks a [`Setup`] under a ruleset.
    ///
    /// # Errors
    ///
    /// If it has HP of 0 or above full, a facing that the piece cannot have, HP or a facing on an empty square,
    /// a pawn on the first or last rank, two kings of one colour, or no king at all.
    pub fn from_setup(setup: &Setup, ruleset: &Ruleset) -> Result<Position, FenError> {
        Position::checked(setup, *ruleset.numbers())
    }

    pub(crate) fn checked(setup: &Setup, numbers: Numbers) -> Result<Position, FenError> {
        let mut board = Board::EMPTY;
        // As a FEN is read, so that its first fault is the one that is named.
        for &square in Square::ALL.chunks(8).rev().flatten() {
            if let Some(piece) = checked_piece(setup.squares[square as usize], square, &numbers)? {
                board.put(square, piece);
            }
        }
        check_kings(&board)?;
        let Setup { turn, mut castling, counter, move_number, .. } = *setup;
        for route in ROUTES {
            let stands = |role, square| (board.by_role(role) & board.by_color(route.color)).contains(square);
            if !(numbers.has_castling()
                && stands(Role::King, route.king.0)
                && stands(Role::Rook, route.rook.0))
            {
                castling.set(route.color, route.wing, false);
            }
        }
        Ok(Position { board, numbers, turn, castling, counter, move_number })
    }

    /// What a ruleset starts from while its keys are being set. It is no valid position.
    pub(crate) fn blank(variant: Variant) -> Position {
        let (board, numbers) = (Board::EMPTY, Numbers::blank(variant));
        Position {
            board,
            numbers,
            turn: Color::White,
            castling: Castling::default(),
            counter: 0,
            move_number: 1,
        }
    }
}

fn checked_piece(content: Content, square: Square, numbers: &Numbers) -> Result<Option<Piece>, FenError> {
    let Some((color, role)) = content.piece else {
        if content != Content::default() {
            refuse!("{square} has HP or a facing, but no piece");
        }
        return Ok(None);
    };
    let (name, full) = (numbers.name(color, role), numbers.hp(role));
    if role == Role::Pawn && Bitboard::BACK_RANKS.contains(square) {
        refuse!("the {name} on {square} stands on the first or last rank");
    }
    let wanted = content.hp.unwrap_or(full.into());
    let Some(hp) = u8::try_from(wanted).ok().filter(|hp| (1..=full).contains(hp)) else {
        refuse!("the {name} on {square} has {wanted} HP, but can have only 1 to {full}")
    };
    if content.facing.is_some() && !numbers.has_facing() {
        refuse!("the {name} on {square} has a facing, but pieces in {} have none", numbers.variant.title());
    }
    let facing = content.facing.unwrap_or(color.forward());
    if facing != color.forward() && !numbers.turns(color, role) {
        refuse!("the {name} on {square} faces {facing}, but a {name} always faces ahead");
    }
    Ok(Some(Piece::new(color, role, hp, facing)))
}

fn check_kings(board: &Board) -> Result<(), FenError> {
    for color in Color::ALL {
        let kings = (board.by_role(Role::King) & board.by_color(color)).count();
        if kings > 1 {
            refuse!("{color} has {kings} kings, but can have only one");
        }
    }
    if board.by_role(Role::King).is_empty() {
        refuse!("there is no king on the board");
    }
    Ok(())
}
