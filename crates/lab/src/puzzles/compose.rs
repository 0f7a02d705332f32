//! What makes a line a puzzle: finding such a line, and proving one that is given.
//!
//! The solver's win in `n` moves must come within `2n - 1` plies. A rival move, or a shorter win, is given one ply
//! more, so that it counts even if it works by leaving the defender only moves that lose on the spot.

use hpchess_rules::{Move, Position};

use super::{
    MAX_MOVES, Prover, Unsettled,
    prover::{after, is_finish, most_forceful_first},
};

/// How many of the longest defences are followed up, at each turn, for a line that stays unique.
const DEFENCES_TRIED: usize = 4;

/// Why a puzzle does not stand.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("{0}")]
    Unreadable(String),
    #[error("a solution has 3, 5 or 7 plies, not {0}")]
    Length(usize),
    #[error("{0} does not force a win in {1}")]
    NoWin(Move, u32),
    #[error("{0} wins as soon as {1} does")]
    Rival(Move, Move),
    #[error("there is a win in fewer than {0} moves where {1} is played")]
    Shorter(u32, Move),
    #[error("the last move, {0}, does not kill the king")]
    NoKill(Move),
    #[error("the last move, {0}, does not win on the board")]
    NoFinish(Move),
    #[error("{0} wins on the last move without ending the game")]
    LateRival(Move),
    #[error(transparent)]
    Unsettled(#[from] Unsettled),
}

impl Prover {
    /// The fewest moves in which the mover wins by force, if that is no more than `most`.
    pub(super) fn shortest_win(&mut self, position: &Position, most: u32) -> Result<Option<u32>, Unsettled> {
        for moves in 1..=most {
            if self.wins(position, position.turn(), 2 * moves)? {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    /// Lines that make puzzles of a position whose shortest win takes `moves` moves.
    pub(super) fn lines(&mut self, position: &Position, moves: u32) -> Result<Vec<Vec<Move>>, Unsettled> {
        let solver = position.turn();
        if moves == 1 {
            let is_fair = self.late_rival(position)?.is_none();
            let finish = most_forceful_first(position).into_iter().find(|&mv| finishes(position, mv));
            return Ok(finish.filter(|_| is_fair).map(|mv| vec![mv]).into_iter().collect());
        }
        let [key] = self.winning_moves(position, 2 * moves, 2)?[..] else { return Ok(Vec::new()) };
        let attacked = after(position, key);
        if !self.wins(&attacked, solver, 2 * moves - 2)? {
            return Ok(Vec::new());
        }

        let (mut lines, mut tried) = (Vec::new(), 0);
        for reply in most_forceful_first(&attacked) {
            let defended = after(&attacked, reply);
            if tried < DEFENCES_TRIED && !self.wins(&defended, solver, 2 * moves - 4)? {
                tried += 1;
                let rests = self.lines(&defended, moves - 1)?;
                lines.extend(rests.iter().map(|rest| [&[key, reply], &rest[..]].concat()));
            }
        }
        Ok(lines)
    }

    /// Proves a line of legal moves to be a puzzle's solution. That no shorter win exists after a reply also shows
    /// the reply to be a longest defence.
    pub(super) fn prove(&mut self, start: &Position, line: &[Move]) -> Result<(), Flaw> {
        if line.len().is_multiple_of(2) || !(3..2 * MAX_MOVES as usize).contains(&line.len()) {
            return Err(Flaw::Length(line.len()));
        }
        let (solver, mut position) = (start.turn(), *start);
        for (moves, pair) in (1..=line.len().div_ceil(2) as u32).rev().zip(line.chunks(2)) {
            let key = pair[0];
            if self.wins(&position, solver, 2 * moves - 2)? {
                return Err(Flaw::Shorter(moves, key));
            }
            if moves == 1 {
                break;
            }
            if !self.wins(&after(&position, key), solver, 2 * moves - 2)? {
                return Err(Flaw::NoWin(key, moves));
            }
            if let Some(&rival) = self.winning_moves(&position, 2 * moves, 2)?.iter().find(|&&mv| mv != key) {
                return Err(Flaw::Rival(rival, key));
            }
            position = after(&after(&position, key), pair[1]);
        }
        let last = line[line.len() - 1];
        if !finishes(&position, last) {
            let needs_kill = position.numbers().specialised().is_some();
            return Err(if needs_kill { Flaw::NoKill(last) } else { Flaw::NoFinish(last) });
        }
        self.late_rival(&position)?.map_or(Ok(()), |mv| Err(Flaw::LateRival(mv)))
    }

    /// A last move that leaves the game going on but the defender lost. A solver could not be told that it is wrong.
    fn late_rival(&mut self, position: &Position) -> Result<Option<Move>, Unsettled> {
        let winning = self.winning_moves(position, 2, usize::MAX)?;
        Ok(winning.into_iter().find(|&mv| after(position, mv).outcome().is_none()))
    }
}

fn finishes(position: &Position, mv: Move) -> bool {
    is_finish(position, &after(position, mv))
}
