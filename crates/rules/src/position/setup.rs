//! The one way in which a position is checked and made.

use crate::{
    Color, Direction, FenError, Numbers, Piece, Position, Role, Ruleset, Square, Variant, Wing,
    board::Board,
    castling::{Castling, ROUTES},
    notation::refuse,
    numbers::Size,
    rules::settle_en_passant,
    words::a,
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
    pub(crate) en_passant: Option<Square>,
    /// That of its FEN. One of full size suits any board that its pieces stand on.
    pub(crate) size: Size,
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
        Setup {
            squares,
            turn: Color::White,
            castling: Castling::default(),
            en_passant: None,
            size: Size::FULL,
            counter: 0,
            move_number: 1,
        }
    }

    /// Puts a fresh piece on a square, in place of any that stood there.
    pub fn put(&mut self, square: Square, color: Color, role: Role) -> &mut Setup {
        self.squares[square as usize] = Content { piece: Some((color, role)), ..Content::default() };
        (self.size.files, self.size.ranks) =
            (self.size.files.max(square.file() + 1), self.size.ranks.max(square.rank() + 1));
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

    /// Sets the square that a pawn has just passed. A position drops it unless that pawn may be attacked en passant.
    pub fn en_passant(&mut self, passed: Option<Square>) -> &mut Setup {
        self.en_passant = passed;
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
        let Position { ref numbers, turn, castling, counter, move_number, .. } = *position;
        let (en_passant, size) = (position.en_passant(), numbers.size);
        let mut setup = Setup { turn, castling, en_passant, size, counter, move_number, ..Setup::new() };
        for (square, piece) in position.pieces() {
            setup.squares[square as usize] = Content {
                piece: Some((piece.color(), piece.role())),
                hp: (piece.hp() < numbers.kind_of(piece).hp).then_some(piece.hp().into()),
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
    /// a piece on a wall or off the board, a pawn on a rank that it cannot stand on, two kings of one colour, no
    /// king at all or, under the rule of check, the side not to move in check.
    pub fn from_setup(setup: &Setup, ruleset: &Ruleset) -> Result<Position, FenError> {
        Position::checked(setup, ruleset)
    }

    pub(crate) fn checked(setup: &Setup, ruleset: &Ruleset) -> Result<Position, FenError> {
        let numbers = *ruleset.numbers();
        if ![Size::FULL, numbers.size].contains(&setup.size) {
            refuse!("the position is on a board of {}, but the ruleset's is {}", setup.size, numbers.size);
        }
        let mut board = Board::EMPTY;
        // As a FEN is read, so that its first fault is the one that is named.
        for &square in Square::ALL.chunks(8).rev().flatten() {
            if let Some(piece) = checked_piece(setup.squares[square as usize], square, ruleset)? {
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
        let mut position = Position { board, numbers, turn, castling, counter, move_number };
        if numbers.check && position.is_in_check(!turn) {
            refuse!("{} is in check, but it is {turn}'s move", !turn);
        }
        if let Some(passed) = setup.en_passant.filter(|&passed| position.could_have_passed(passed)) {
            settle_en_passant(&mut position, passed);
        }
        Ok(position)
    }

    /// Whether the way of a double step over a square is clear, and the rules let a pawn be attacked for one.
    fn could_have_passed(&self, passed: Square) -> bool {
        let empty = self.numbers.floor() & !self.occupied();
        let origins = self.numbers.derived.double_steppers[!self.turn as usize] & empty;
        self.numbers.en_passant && (origins.shift((!self.turn).forward()) & empty).contains(passed)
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

fn checked_piece(content: Content, square: Square, ruleset: &Ruleset) -> Result<Option<Piece>, FenError> {
    let Some((color, role)) = content.piece else {
        if content != Content::default() {
            refuse!("{square} has HP or a facing, but no piece");
        }
        return Ok(None);
    };
    let (numbers, name) = (ruleset.numbers(), ruleset.name_of(color, role));
    let (kind, full) = (numbers.kind(color, role), numbers.kind(color, role).hp);
    if !numbers.floor().contains(square) {
        refuse!(
            "the {name} on {square} stands {}",
            if numbers.walls.contains(square) { "on a wall" } else { "off the board" }
        );
    }
    if role == Role::Pawn {
        let goes_back = || kind.all_lines().any(|line| line.ahead < 0);
        if numbers.last_rank(color).contains(square)
            || numbers.rank(color, 0).contains(square) && !goes_back()
        {
            refuse!(
                "the {name} on {square} stands on the {}last rank",
                if goes_back() { "" } else { "first or " }
            );
        }
    }
    let wanted = content.hp.unwrap_or(full.into());
    let Some(hp) = u8::try_from(wanted).ok().filter(|hp| (1..=full).contains(hp)) else {
        refuse!("the {name} on {square} has {wanted} HP, but can have only 1 to {full}")
    };
    if content.facing.is_some() && !numbers.has_facing() {
        refuse!("the {name} on {square} has a facing, but pieces in {} have none", ruleset.game_in_words());
    }
    let facing = content.facing.unwrap_or(color.forward());
    if facing != color.forward() && !kind.turns {
        refuse!("the {name} on {square} faces {facing}, but {} always faces ahead", a(name));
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
