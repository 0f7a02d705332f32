use std::hash::{Hash, Hasher};

use crate::{
    Bitboard, Color, Effects, Move, MoveError, MoveList, Numbers, Outcome, Piece, Reason, Role, Rules,
    Square, Variant, Wing,
    board::Board,
    castling::Castling,
    rules::{sealed::Logic, with_rules},
    zobrist,
};

mod edit;
mod setup;
mod snapshot;
mod threat;

pub(crate) use setup::Content;
pub use setup::Setup;
pub(crate) use snapshot::Snapshot;

/// A valid position, with the [`Numbers`] that it is played under. It displays as FEN.
///
/// It is `Copy`: to look ahead, copy it and play on the copy. It has no history, so repetition is the
/// business of a [`Game`](crate::Game).
///
/// ```
/// use hpchess_rules::{Ruleset, Square, Variant};
///
/// let mut position = *Ruleset::builtin(Variant::Hitpoint).start();
/// assert_eq!(position.legal_moves().len(), 38);
///
/// position.play(position.parse_move("e4")?)?;
/// assert_eq!(position.piece_at(Square::E4).unwrap().hp(), 29); // A quiet move costs 1 HP.
/// # Ok::<(), hpchess_rules::MoveError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(32))]
pub struct Position {
    pub(crate) board: Board,
    pub(crate) turn: Color,
    pub(crate) castling: Castling,
    pub(crate) counter: u32,
    pub(crate) move_number: u32,
    /// Last, since hot loops copy only what comes before.
    pub(crate) numbers: Numbers,
}

impl Position {
    /// The base of its ruleset.
    #[inline(always)]
    pub fn variant(&self) -> Variant {
        self.numbers.variant
    }

    /// The numbers that it is played under.
    #[inline(always)]
    pub fn numbers(&self) -> &Numbers {
        &self.numbers
    }

    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The plies since the last pawn move, attack or death: a FEN's fifth field. In the stand, every ply
    /// counts.
    #[inline(always)]
    pub fn counter(&self) -> u32 {
        self.counter
    }

    /// The value of the [counter](Position::counter) that would end the game, if one would: by fifty moves,
    /// the stand or the ruleset's limit on quiet moves.
    #[inline]
    pub fn counter_limit(&self) -> Option<u32> {
        with_rules!(self, R => R::counter_limit(self))
    }

    /// The reason for which the game would end at the [counter's limit](Position::counter_limit), if there is one.
    pub fn counter_reason(&self) -> Option<Reason> {
        with_rules!(self, R => R::counter_limit(self).map(|_| R::counter_reason(self)))
    }

    /// The number of the move, which starts at 1 and rises after Black's turn.
    #[inline(always)]
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    /// Whether a side still has the right to castle on a wing, whatever stands in the way.
    #[inline(always)]
    pub fn can_castle(&self, color: Color, wing: Wing) -> bool {
        self.castling.has(color, wing)
    }

    /// The square that a pawn has just passed by a double step, if it may be attacked through it.
    #[inline(always)]
    pub fn en_passant(&self) -> Option<Square> {
        self.board.en_passant()
    }

    /// The piece on a square.
    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board.get(square)
    }

    /// Every piece with its square, from a1 toward h8.
    #[inline]
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> + '_ {
        self.occupied().into_iter().map(|square| (square, self.board.occupant(square)))
    }

    /// The squares that hold a piece.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.by_color(Color::White) | self.by_color(Color::Black)
    }

    /// The squares of one side's pieces.
    #[inline(always)]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.board.by_color(color)
    }

    /// The squares of both sides' pieces of one role.
    #[inline(always)]
    pub fn by_role(&self, role: Role) -> Bitboard {
        self.board.by_role(role)
    }

    /// Where a side's king stands, unless it has fallen.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Option<Square> {
        (self.by_role(Role::King) & self.by_color(color)).first()
    }

    /// The HP of a side's king: 0 once it has fallen.
    #[inline(always)]
    pub fn king_hp(&self, color: Color) -> u8 {
        self.king(color).map_or(0, |square| self.board.occupant(square).hp())
    }

    /// Whether nothing but kings is left.
    #[inline(always)]
    pub fn has_only_kings(&self) -> bool {
        self.occupied() == self.by_role(Role::King)
    }

    /// Whether two lone kings are making a [stand](Numbers::stand_moves).
    #[inline(always)]
    pub fn is_stand(&self) -> bool {
        self.numbers.has_stand() && self.has_only_kings()
    }

    /// A 64-bit hash of the pieces with their HP and facing, the side to move, the castling rights and en
    /// passant. It is kept up to date as moves are played. It leaves out the counters and the numbers, and
    /// may change between versions.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.board.hash() ^ zobrist::state(self.castling, self.turn)
    }

    /// Every legal move. A position that lacks a king has none, and other endings are not considered.
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::default();
        with_rules!(self, R => moves.fill::<R>(self));
        moves
    }

    /// Whether a move is among the [legal moves](Position::legal_moves), without generating them.
    #[inline]
    pub fn is_legal(&self, mv: Move) -> bool {
        with_rules!(self, R => R::is_legal(self, mv))
    }

    /// Plays a move, and reports what it did.
    ///
    /// # Errors
    ///
    /// If the move is illegal, the error says why and the position is unchanged.
    pub fn play(&mut self, mv: Move) -> Result<Effects, MoveError> {
        self.untitled().check(mv)?;
        Ok(self.play_legal(mv))
    }

    pub(crate) fn play_legal(&mut self, mv: Move) -> Effects {
        let mut effects = Effects::default();
        with_rules!(self, R => R::apply(self, mv, &mut |effect| effects.0.push(effect)));
        effects
    }

    /// Plays a move that is known to be legal.
    ///
    /// An illegal move is memory-safe, but may panic or leave a position that means nothing.
    #[inline]
    pub fn play_unchecked(&mut self, mv: Move) {
        with_rules!(self, R => R::play_unchecked(self, mv));
    }

    /// Forecasts what a move would do.
    ///
    /// # Errors
    ///
    /// If the move is illegal, the error says why.
    pub fn effects(&self, mv: Move) -> Result<Effects, MoveError> {
        let mut next = *self;
        next.play(mv)
    }

    /// How the game has ended, if this position alone shows that it has. Only a [`Game`](crate::Game) sees
    /// repetition.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        with_rules!(self, R => R::outcome(self))
    }

    /// The same board with the other side to move, as if this one had passed: for null-move pruning, and for
    /// asking what the opponent threatens. The counters stay as they are.
    #[inline]
    #[must_use]
    pub fn swap_turn(&self) -> Position {
        let mut swapped = Position { turn: !self.turn, ..*self };
        swapped.board.clear_en_passant();
        swapped
    }

    #[inline(always)]
    pub(crate) fn has_both_kings(&self) -> bool {
        let kings = self.by_role(Role::King).0;
        kings & kings.wrapping_sub(1) != 0
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.key());
    }
}
