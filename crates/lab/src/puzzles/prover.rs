//! Exhaustive search for a forced win.
//!
//! Every legal move of both sides is tried, but for those that [`bound`](super::bound) proves hopeless. There is
//! no evaluation and no hash table. Move ordering changes the time, and never the answer.
//!
//! The search needs no history, since repetition cannot change an answer. A position of Hit-point Chess takes at
//! least four plies to return, and so eight to arise a third time. A puzzle's game has one ply before the solver's
//! first and at most eight from there. A draw on the last of those is no win either way. A draw on the one before
//! repeats the game's first position, from which the defender is known to have a move that does not lose at once.
//!
//! Under other rules a turn may change nothing, so that a position returns sooner. But each move of a quickest win
//! brings the end nearer, so it passes no position twice. That fails only where the counter has a say, since the
//! same position with another counter is another problem. There the prover stands aside.

use std::cmp::Reverse;

use hpchess_rules::{
    Battle, Bitboard, Color, General, Hitpoint, Move, MoveKind, Outcome, Position, Reason, Rules, Selection,
    Variant,
};

use super::{
    MAX_MOVES,
    bound::{Hope, hope, may_count_out},
};

const MAX_PLIES: u32 = 2 * MAX_MOVES;

/// Why nothing is proved either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsettled {
    #[error("the proof needs more positions than its limit")]
    Exhausted,
    #[error("so near to a limit on moves, the answer may depend on which positions have arisen before")]
    Repetition,
}

/// Answers whether a side wins by force within some plies, up to eight.
#[derive(Debug)]
pub struct Prover {
    nodes_left: u64,
    /// By plies left: the moves that last settled a position.
    killers: [[Option<Move>; 2]; MAX_PLIES as usize + 1],
    /// The moves still to try, of every position on the path.
    stack: Vec<Move>,
}

impl Prover {
    /// A prover that will play at most this many moves, over all the questions put to it.
    pub fn new(nodes: u64) -> Prover {
        Prover { nodes_left: nodes, killers: Default::default(), stack: Vec::new() }
    }

    pub(super) fn nodes_left(&self) -> u64 {
        self.nodes_left
    }

    /// Whether `solver` has won, or will within `plies` whatever the other side does. Either may be to move.
    pub fn wins(&mut self, position: &Position, solver: Color, plies: u32) -> Result<bool, Unsettled> {
        assert!(plies <= MAX_PLIES, "beyond {MAX_PLIES} plies, repetition would matter");
        self.stack.clear();
        match position.numbers().specialised() {
            Some(Variant::Hitpoint) => self.search::<Hitpoint>(position, solver, plies),
            Some(Variant::Battle) => self.search::<Battle>(position, solver, plies),
            _ if position.numbers().has_repetition() && may_count_out(position, plies) => {
                Err(Unsettled::Repetition)
            }
            _ => self.search::<General>(position, solver, plies),
        }
    }

    /// The mover's moves that win within `plies`, themselves included. It stops at `most` of them.
    pub(super) fn winning_moves(
        &mut self,
        position: &Position,
        plies: u32,
        most: usize,
    ) -> Result<Vec<Move>, Unsettled> {
        let mut winning = Vec::new();
        for mv in most_forceful_first(position) {
            if winning.len() < most && self.wins(&after(position, mv), position.turn(), plies - 1)? {
                winning.push(mv);
            }
        }
        Ok(winning)
    }

    /// A move after which the other side cannot force a win in `moves` moves, if the mover has one.
    pub fn defence(&mut self, position: &Position, moves: u32) -> Result<Option<Move>, Unsettled> {
        for mv in most_forceful_first(position) {
            if !self.wins(&after(position, mv), !position.turn(), 2 * moves)? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    fn search<R: Rules>(
        &mut self,
        position: &Position,
        solver: Color,
        plies: u32,
    ) -> Result<bool, Unsettled> {
        if let Some(outcome) = R::outcome(position) {
            return Ok(outcome.result.winner() == Some(solver));
        }
        if plies == 0 {
            return Ok(false);
        }
        // The solver looks for one move that wins, and the defender for one that does not lose.
        let is_solver = position.turn() == solver;
        let hope = if is_solver { hope(position, plies) } else { Hope::AnyMove };
        let is_settled = hope != Hope::None && self.has_good_move::<R>(position, solver, plies, hope)?;
        Ok(is_settled == is_solver)
    }

    fn has_good_move<R: Rules>(
        &mut self,
        position: &Position,
        solver: Color,
        plies: u32,
        hope: Hope,
    ) -> Result<bool, Unsettled> {
        let next = &mut { *position };
        let killers = if hope == Hope::AnyMove { self.killers[plies as usize] } else { [None; 2] };
        for mv in killers.into_iter().flatten().filter(|&mv| R::is_legal(position, mv)) {
            if self.is_good::<R>(position, next, mv, solver, plies)? {
                return Ok(true);
            }
        }

        let king = position.king(!position.turn()).map_or(Bitboard::EMPTY, Bitboard::from);
        let stages = [Selection::attacks_on(king), Selection::attacks_on(!king), Selection::NON_ATTACKS];
        let base = self.stack.len();
        for &stage in if hope == Hope::AnyMove { &stages[..] } else { &stages[..1] } {
            R::for_each_move(position, stage, |mv| self.stack.push(mv));
            while self.stack.len() > base
                && let Some(mv) = self.stack.pop()
            {
                if !killers.contains(&Some(mv)) && self.is_good::<R>(position, next, mv, solver, plies)? {
                    let killers = &mut self.killers[plies as usize];
                    *killers = [Some(mv), killers[usize::from(killers[0] == Some(mv))]];
                    self.stack.truncate(base);
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Whether a move gets its player what they want. It is played on `next`, which spares a copy of the rules.
    #[inline]
    fn is_good<R: Rules>(
        &mut self,
        position: &Position,
        next: &mut Position,
        mv: Move,
        solver: Color,
        plies: u32,
    ) -> Result<bool, Unsettled> {
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(Unsettled::Exhausted)?;
        next.return_to(position);
        R::play_unchecked(next, mv);
        Ok(self.search::<R>(next, solver, plies - 1)? == (position.turn() == solver))
    }
}

pub(super) fn after(position: &Position, mv: Move) -> Position {
    let mut next = *position;
    next.play_unchecked(mv);
    next
}

/// Whether a move from one position to the next is such as a puzzle ends with. In the two games that is the king's
/// death, and under other rules any win that is not on the counter.
pub(super) fn is_finish(position: &Position, next: &Position) -> bool {
    next.outcome().is_some_and(|Outcome { result, reason, .. }| {
        let is_counted = matches!(reason, Reason::Stand | Reason::QuietMoves);
        result.winner() == Some(position.turn())
            && (reason == Reason::KingLost || position.numbers().specialised().is_none() && !is_counted)
    })
}

/// The legal moves in the order that a person would think of them: a win, care of one's own king, harm to the
/// other, then the balance of HP.
pub(super) fn most_forceful_first(position: &Position) -> Vec<Move> {
    let us = position.turn();
    let mut moves = position.legal_moves().to_vec();
    moves.sort_by_cached_key(|&mv| {
        let next = after(position, mv);
        let balance: i32 = next
            .pieces()
            .map(|(_, piece)| i32::from(piece.hp()) * if piece.color() == us { 1 } else { -1 })
            .sum();
        let is_safe = next.king(us).is_some() && next.threat_to_king(us).is_none();
        let flees = position.king(us) == Some(mv.from()) && mv.kind() != MoveKind::Turn;
        let kings = 2 * i32::from(next.king_hp(us)) - i32::from(next.king_hp(!us)) + 6 * i32::from(flees);
        Reverse((is_finish(position, &next), is_safe, kings, balance))
    });
    moves
}
