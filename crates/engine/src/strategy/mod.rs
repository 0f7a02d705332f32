//! What the search must know of each game: what a position is worth, and which moves deserve a look.

mod battle;
mod general;
mod hitpoint;
mod material;
mod sight;
pub(crate) mod terms;
pub(crate) mod tunable;

pub(crate) use battle::{BattleStrategy, stand};
pub(crate) use general::GeneralStrategy;
pub use general::temperament;
pub(crate) use hitpoint::HitpointStrategy;
use hpchess_rules::{
    Bitboard, Color, Move, MoveKind, Numbers, Piece, Position, Role, Rules, Square, Variant,
};

use crate::{network::inputs::Features, score::Value, search::Tuning};

/// The most pieces that a side has in a game from the usual start. The two games' networks have seen no more.
pub(crate) const MAX_ARMY: usize = 16;
const LIGHT_SQUARES: Bitboard = Bitboard(0x55aa_55aa_55aa_55aa);

/// Evaluates `$body` with `$strategy` as the [`Strategy`] type of a [`code`] that is known only at run time.
macro_rules! with_strategy {
    ($variant:expr, $strategy:ident => $body:expr) => {
        match $variant {
            hpchess_rules::Variant::Hitpoint => {
                type $strategy = $crate::strategy::HitpointStrategy;
                $body
            }
            hpchess_rules::Variant::Battle => {
                type $strategy = $crate::strategy::BattleStrategy;
                $body
            }
            _ => {
                type $strategy = $crate::strategy::GeneralStrategy;
                $body
            }
        }
    };
}
pub(crate) use with_strategy;

/// The game whose code plays some rules. Chess stands for the general code, which plays all but the two games.
pub(crate) fn code(numbers: &Numbers) -> Variant {
    numbers.specialised().unwrap_or(Variant::Chess)
}

/// How far a search may assume that some move is better than a pass.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NullMove {
    Trusted,
    /// From this depth it must be borne out by real moves, so that no zugzwang stays hidden for good.
    VerifiedFrom(i32),
    Untried,
}

/// The engine's knowledge of one game, worked out from a ruleset's numbers.
///
/// Implementations mark their methods `inline(always)`, so that they share the instruction set that the
/// search picks at run time.
pub(crate) trait Strategy: Features + Send + Sync + 'static {
    type Rules: Rules;
    type Terms: terms::Terms;
    /// What ordering a position's quiet moves needs to know of it.
    type Outlook;

    const NULL_MOVE: NullMove;

    fn new(numbers: &Numbers) -> Self;

    fn tuning(&self) -> Tuning;

    /// The hand-written evaluation: what an unfinished position is worth to the side to move, but for its counter.
    fn evaluate(&self, position: &Position) -> Value;

    /// The worth of an ending that is understood better than any general evaluation could, to the side to move.
    #[inline(always)]
    fn recognise(&self, _: &Position) -> Option<Value> {
        None
    }

    /// What the counter makes of that worth, or of a network's.
    fn temper(&self, position: &Position, value: Value) -> Value;

    /// Whether a search's score of the position is one that an evaluation could give, given the best move.
    fn is_settled(&self, position: &Position, best: Move) -> bool;

    /// The material that a legal move wins at once, less what it costs.
    fn gain(&self, position: &Position, mv: Move) -> Value;

    /// Whether a move that attacks no enemy could have any gain.
    fn could_gain_quietly(&self, position: &Position) -> bool;

    /// How much earlier to try an attack on an enemy than its gain and history say, in the units of history.
    fn urgency(&self, position: &Position, attack: Move) -> i32;

    fn outlook(&self, position: &Position) -> Self::Outlook;

    /// As [`urgency`](Strategy::urgency), for any other move.
    fn promise(&self, position: &Position, outlook: &Self::Outlook, mv: Move) -> i32;

    /// Whether a move is so seldom of use that only a deep search, or a side with no better, looks at it.
    fn is_idle(position: &Position, mv: Move) -> bool;

    /// The enemy pieces worth attacking `plies` beyond the search's horizon.
    fn quiescence_targets(&self, position: &Position, plies: u32) -> Bitboard;

    /// Whether an attack on one of those targets is worth following, given its gain.
    fn is_forcing(&self, position: &Position, mv: Move, gain: Value) -> bool;

    /// Whether the side to move has some move that is as good as passing, which pruning a whole position assumes.
    fn can_wait(&self, position: &Position) -> bool;

    /// Whether another legal move has the same effect as this one.
    fn is_redundant(position: &Position, mv: Move) -> bool;

    /// Whether a move can never be taken back, so that no earlier position can arise again.
    fn is_irreversible(before: &Position, after: &Position) -> bool;

    /// Whether the counter bears on the position's value, so that the same board with another count is another position.
    fn minds_counter(position: &Position) -> bool;

    /// Whether the opponent could kill the king of the side to move, if it were the opponent's turn.
    fn is_king_in_peril(&self, position: &Position) -> bool;
}

/// Whether a move hits one's own piece or heals an enemy, which no person does by mistake.
#[inline(always)]
pub(crate) fn is_perverse(position: &Position, mv: Move) -> bool {
    let is_ours = |square| position.by_color(position.turn()).contains(square);
    mv.target().is_some_and(|target| is_ours(target) == (mv.kind() == MoveKind::Attack))
}

/// The piece on a square that is known to hold one.
#[inline(always)]
fn occupant(position: &Position, square: Square) -> Piece {
    position.piece_at(square).expect("the square is occupied")
}

#[inline(always)]
fn king(position: &Position, color: Color) -> Square {
    position.king(color).expect("an unfinished game has both kings")
}

/// The squares beside the mover's king.
#[inline(always)]
fn doorways(position: &Position) -> Bitboard {
    Bitboard::from(king(position, position.turn())).neighbours()
}

/// Runs a body for White and then for Black. Each gets code of its own, so that what is kept by side can stay in registers.
macro_rules! for_each_color {
    (|$color:ident| $body:block) => {{
        let $color = Color::White;
        $body
        let $color = Color::Black;
        $body
    }};
}
use for_each_color;

/// Visits a side's pieces other than its pawns and king, with their reach. Each role gets a loop of its own,
/// in which its movement is known at compile time.
#[inline(always)]
fn for_each_officer<R: Rules>(
    position: &Position,
    color: Color,
    mut visit: impl FnMut(Square, Role, Piece, Bitboard),
) {
    macro_rules! visit_all {
        ($($role:ident)*) => {$(
            for square in position.by_color(color) & position.by_role(Role::$role) {
                let piece = occupant(position, square);
                visit(square, Role::$role, piece, R::reach(Role::$role, piece.facing(), square, position.occupied()));
            }
        )*};
    }
    visit_all!(Knight Bishop Rook Queen);
}

/// The squares diagonally ahead of a side's pawns.
#[inline(always)]
fn pawn_reach(position: &Position, color: Color) -> Bitboard {
    use hpchess_rules::Direction::{East, West};
    let ahead = (position.by_color(color) & position.by_role(Role::Pawn)).shift(color.forward());
    ahead.shift(East) | ahead.shift(West)
}

/// Whether a pawn of the side to move is a step from promoting.
#[inline(always)]
fn is_promotion_near(position: &Position) -> bool {
    let pawns = position.by_color(position.turn()) & position.by_role(Role::Pawn);
    let seventh_rank = if position.turn() == Color::White { 0xff << 48 } else { 0xff << 8 };
    !(pawns & Bitboard(seventh_rank)).is_empty()
}

/// A square's rank as a side counts it, from 0.
#[inline(always)]
fn advancement(square: Square, color: Color) -> usize {
    usize::from(square.rank() ^ (7 * color as u8))
}

/// From 0 in a corner to 6 in the middle.
#[inline(always)]
fn centrality(square: Square) -> Value {
    let inward = |line: u8| line.min(7 - line);
    (inward(square.file()) + inward(square.rank())).into()
}

/// The value that lies `part / whole` of the way from one to another.
#[inline(always)]
fn blend(from: Value, to: Value, part: u32, whole: u32) -> Value {
    from + (i64::from(to - from) * i64::from(part) / i64::from(whole)) as Value
}

/// From 0 for opposite edges to 6 for neighbours.
#[inline(always)]
fn closeness(a: Square, b: Square) -> Value {
    7 - Value::from(a.file().abs_diff(b.file()).max(a.rank().abs_diff(b.rank())))
}
