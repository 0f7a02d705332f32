//! What a solver cannot do in the plies that are left. These are the prover's only cuts.
//!
//! Apart from a blow on the enemy king, a game is won by that king's death through its own side's move (fatigue, a
//! friendly blow or retaliation), an enemy with no legal move, the counter, and under some rules by checkmate, a goal
//! or a bare king. [`only_blows_can_win`] rules all these out by naming a defence that avoids them, and where it
//! knows of none, nothing is cut. Against that defence the king loses HP to the solver's attacks alone, one a move,
//! and [`hardest_blow`] bounds each of those.

use hpchess_rules::{Bitboard, Hitpoint, Position, Role, Rules, Variant, Wing};

/// The moves among which a win must be, if there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hope {
    None,
    BlowsOnKing,
    AnyMove,
}

/// Judges a game that goes on, with the solver to move.
#[inline]
pub(super) fn hope(position: &Position, plies: u32) -> Hope {
    let (moves, blow) = (plies.div_ceil(2), hardest_blow(position));
    let hp = u32::from(position.king_hp(!position.turn()));
    if hp <= (moves - 1) * blow || !only_blows_can_win(position, plies, blow) {
        Hope::AnyMove
    } else if hp <= moves * blow {
        Hope::BlowsOnKing
    } else {
        Hope::None
    }
}

/// The most that any of the mover's pieces deals to the enemy king from any side, or could come to by promotion.
#[inline]
fn hardest_blow(position: &Position) -> u32 {
    let (numbers, us) = (position.numbers(), position.turn());
    let has = |role| !(position.by_color(us) & position.by_role(role)).is_empty();
    let roles = Role::ALL.into_iter().filter(|&role| has(role) || has(Role::Pawn) && role != Role::King);
    let attack = roles.map(|role| numbers.kind(us, role).attack()).max().unwrap_or(0);
    let blow = u32::from(attack) + u32::from(numbers.flank().max(numbers.rear()));
    blow.saturating_sub(numbers.kind(!us, Role::King).armour().into())
}

#[inline]
fn only_blows_can_win(position: &Position, plies: u32, blow: u32) -> bool {
    let numbers = position.numbers();
    if numbers.specialised() == Some(Variant::Hitpoint) {
        // The counter only ever draws.
        return has_spare_moves(position, plies.div_ceil(2), blow);
    }
    // Without check, a king that turns can always do so, which costs nothing and provokes nothing.
    numbers.kind(!position.turn(), Role::King).turns()
        && !numbers.has_check()
        && !numbers.has_bare_king()
        && numbers.goal().is_empty()
        && !may_count_out(position, plies)
}

/// Whether the counter could end the game within some plies. A kill may start the stand, so both limits count, and
/// the counter gains at most 1 a ply.
#[inline]
pub(super) fn may_count_out(position: &Position, plies: u32) -> bool {
    let numbers = position.numbers();
    let limits = [numbers.stand_moves(), numbers.quiet_limit().map(|(moves, _)| moves)];
    limits.into_iter().flatten().any(|moves| position.counter().saturating_add(plies) >= 2 * u32::from(moves))
}

/// Whether, in Hit-point Chess, the defender is sure of an answer to each of `moves` moves that leaves its king
/// alone.
///
/// Take its other pieces that have too many HP to be killed in that time, and give each some empty squares of
/// its own that it reaches in one step, with nothing to pass over. The defence steps a fresh piece to one of its
/// squares each turn, which hurts that piece alone and takes no square from another. The solver stops a piece
/// only by filling all of its squares, and fills one square a move, or two when it castles. So it stops the most
/// by starting with those that have the fewest, and the defence holds if `moves` pieces are left even then.
fn has_spare_moves(position: &Position, moves: u32, blow: u32) -> bool {
    let (solver, mut free) = (position.turn(), !position.occupied());
    let may_castle = [Wing::King, Wing::Queen].map(|wing| position.can_castle(solver, wing));
    let mut fills = moves + u32::from(may_castle.contains(&true));

    // Indexed by a piece's number of squares.
    let mut pieces = [0; 9];
    for square in position.by_color(!solver) & !position.by_role(Role::King) {
        let Some(piece) = position.piece_at(square).filter(|piece| u32::from(piece.hp()) > moves * blow)
        else {
            continue;
        };
        let steps = match piece.role() {
            Role::Pawn => Bitboard::from(square).shift(piece.facing()),
            role => Hitpoint::reach(role, piece.facing(), square, Bitboard::FULL),
        };
        pieces[(steps & free).count() as usize] += 1;
        free &= !steps;
    }

    let mut spare = 0;
    for (squares, &count) in (1..).zip(&pieces[1..]) {
        let stopped = u32::min(count, fills / squares);
        fills -= stopped * squares;
        spare += count - stopped;
    }
    spare >= moves
}
