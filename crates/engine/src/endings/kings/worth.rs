use hpchess_rules::Position;

use crate::Score;

/// How a game ends with perfect play, for the side to move. A quicker win or a slower loss is greater.
///
/// The search's values will not do, since a long stand outlasts its deepest line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Worth(i16);

impl Worth {
    /// The game is over. Each ply before that brings a worth one nearer to 0.
    pub(super) const LOST: Worth = Worth(-i16::MAX);
    const DRAWN: Worth = Worth(0);
    const WON: Worth = Worth(i16::MAX);

    /// The worth of a position in which the game is over.
    pub(super) fn at_end(position: &Position) -> Option<Worth> {
        Some(match position.outcome()?.result.winner() {
            None => Worth::DRAWN,
            Some(winner) if winner == position.turn() => Worth::WON,
            Some(_) => Worth::LOST,
        })
    }

    /// The worth of the move that led here, to the side that made it.
    #[inline(always)]
    pub(super) fn a_ply_earlier(self) -> Worth {
        Worth(self.0.signum() - self.0)
    }

    pub(crate) fn score(self) -> Score {
        let moves = u32::from(Worth::WON.0.abs_diff(self.0.abs())).div_ceil(2);
        match self.0 {
            1.. => Score::Win(moves),
            0 => Score::Centipawns(0),
            _ => Score::Loss(moves),
        }
    }
}
