//! What a solver cannot do in the plies that are left. These are the prover's only cuts.
//!
//! A game is won in four ways: a blow on the enemy king, that king's death by its own side's move (fatigue,
//! a friendly blow or retaliation), an enemy with no legal move, and the counter. [`only_blows_can_win`] rules
//! out the last three by naming a defence that avoids them. Against that defence the king loses HP to the
//! solver's attacks alone, one a move, and [`hardest_blow`] bounds each of those.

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

/// The most that any of the mover's pieces deals, or could come to deal by promotion.
#[inline]
fn hardest_blow(position: &Position) -> u32 {
    let has = |role| !(position.by_color(position.turn()) & position.by_role(role)).is_empty();
    let roles = Role::ALL.into_iter().filter(|&role| has(role) || has(Role::Pawn) && role != Role::King);
    roles.map(|role| position.numbers().attack(role)).max().unwrap_or(0).into()
}

#[inline]
fn only_blows_can_win(position: &Position, plies: u32, blow: u32) -> bool {
    match position.variant() {
        // The counter only ever draws.
        Variant::Hitpoint => has_spare_moves(position, plies.div_ceil(2), blow),
        // The defender can always pass, which costs nothing and provokes nothing. A kill may start the stand,
        // so both limits count, and the counter gains at most 1 a ply.
        Variant::Battle => {
            let limits = [position.numbers().stand_moves(), position.numbers().quiet_moves()];
            let counter = position.counter().saturating_add(plies);
            limits.into_iter().flatten().all(|moves| counter < 2 * u32::from(moves))
        }
        _ => false,
    }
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
