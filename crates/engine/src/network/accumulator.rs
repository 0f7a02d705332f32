//! The hidden layer, kept up to date along the search's path.
//!
//! The arithmetic is on whole numbers in plain loops, which the compiler turns into each processor's vector
//! instructions. So there is one source for AVX-512, AVX2 and the portable path, and they cannot disagree. The first
//! asks for VBMI2 only to leave out the early processors that AVX-512 slows down.

use hpchess_rules::{Bitboard, Color, Move, Position, Square};
use multiversion::multiversion;

use super::{
    ACTIVE, CENTIPAWNS, HIDDEN, INPUT_SCALE, OUTPUT_SCALE, Row, Weights,
    inputs::{Features, View},
};
use crate::score::Value;

/// For each side, the sum of the bias and the rows of the pieces as it sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Accumulator([Row; 2]);

impl Accumulator {
    pub(crate) fn new<N: Features>(weights: &Weights, position: &Position) -> Accumulator {
        let sum = |color| {
            position
                .king(color)
                .map(|king| sum::<N>(weights, position, View::new::<N>(position, color, king)))
        };
        Accumulator(Color::ALL.map(|color| sum(color).unwrap_or_default()))
    }
}

/// A position, and the one that a move makes of it.
#[derive(Clone, Copy)]
pub(crate) struct Step<'a> {
    pub(crate) before: &'a Position,
    pub(crate) mv: Move,
    pub(crate) after: &'a Position,
}

/// Makes `child` what `parent` becomes after a move.
#[multiversion(targets(
    "x86_64+avx512vbmi2+avx512vl+bmi1+bmi2+lzcnt+popcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
))]
pub(crate) fn advance<N: Features>(
    weights: &Weights,
    step: Step<'_>,
    parent: &Accumulator,
    child: &mut Accumulator,
) {
    advance_portably::<N>(weights, step, parent, child);
}

/// What a position with both kings is worth to the side to move.
#[multiversion(targets(
    "x86_64+avx512vbmi2+avx512vl+bmi1+bmi2+lzcnt+popcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
))]
pub(crate) fn evaluate<N: Features>(
    weights: &Weights,
    position: &Position,
    accumulator: &Accumulator,
) -> Value {
    evaluate_portably::<N>(weights, position, accumulator)
}

#[inline(always)]
pub(super) fn advance_portably<N: Features>(
    weights: &Weights,
    Step { before, mv, after }: Step<'_>,
    parent: &Accumulator,
    child: &mut Accumulator,
) {
    // A castling rook shows as a change in the occupied squares.
    let named = Bitboard::from(mv.from()) | mv.to() | mv.target().unwrap_or(mv.to());
    let touched = named | (before.occupied() ^ after.occupied());
    for color in Color::ALL {
        let Some(king) = after.king(color) else { return };
        let view = View::new::<N>(after, color, king);
        if before.king(color) != Some(king) {
            child.0[color as usize] = sum::<N>(weights, after, view);
            continue;
        }
        let mut row = parent.0[color as usize];
        for square in touched & before.occupied() {
            for input in inputs_at::<N>(weights, before, view, square) {
                row.subtract(weights.rows[input]);
            }
        }
        for square in touched & after.occupied() {
            for input in inputs_at::<N>(weights, after, view, square) {
                row.add(weights.rows[input]);
            }
        }
        child.0[color as usize] = row;
    }
}

#[inline(always)]
pub(super) fn evaluate_portably<N: Features>(
    weights: &Weights,
    position: &Position,
    accumulator: &Accumulator,
) -> Value {
    let relations = &weights.rows[N::PIECE_INPUTS..N::INPUTS];
    let [mut white, mut black] = accumulator.0;
    N::relations(
        position,
        #[inline(always)]
        |color, input| match color {
            Color::White => white.add(relations[input]),
            Color::Black => black.add(relations[input]),
        },
    );
    let turn = position.turn();
    let total =
        activate(&white, &weights.output[turn as usize]) + activate(&black, &weights.output[!turn as usize]);
    (total / ACTIVE + ACTIVE * Value::from(weights.output_bias)) * CENTIPAWNS / (ACTIVE * OUTPUT_SCALE)
}

#[inline(always)]
fn sum<N: Features>(weights: &Weights, position: &Position, view: View) -> Row {
    let mut row = weights.bias;
    for square in position.occupied() {
        for input in inputs_at::<N>(weights, position, view, square) {
            row.add(weights.rows[input]);
        }
    }
    row
}

#[inline(always)]
fn inputs_at<N: Features>(weights: &Weights, position: &Position, view: View, square: Square) -> [usize; 3] {
    view.inputs::<N>(&weights.grades, square, position.piece_at(square).expect("the square is occupied"))
}

/// Each sum clipped and squared, times its weight. A weight is small enough that the first product fits 16 bits,
/// which lets one instruction do the second and the addition.
#[inline(always)]
fn activate(sums: &Row, weights: &Row) -> i32 {
    let mut total = 0;
    for unit in 0..HIDDEN {
        let level = (sums.0[unit] >> (INPUT_SCALE / ACTIVE).ilog2()).clamp(0, ACTIVE as i16);
        total = i32::wrapping_add(total, i32::from(level.wrapping_mul(weights.0[unit])) * i32::from(level));
    }
    total
}

impl Row {
    #[inline(always)]
    fn add(&mut self, other: Row) {
        for unit in 0..HIDDEN {
            self.0[unit] = self.0[unit].wrapping_add(other.0[unit]);
        }
    }

    #[inline(always)]
    fn subtract(&mut self, other: Row) {
        for unit in 0..HIDDEN {
            self.0[unit] = self.0[unit].wrapping_sub(other.0[unit]);
        }
    }
}

#[cfg(test)]
mod tests {
    use hpchess_rules::{Game, Rules, Ruleset};

    use super::*;
    use crate::{
        Network,
        search::scramble,
        strategy::{BattleStrategy, HitpointStrategy, Strategy},
    };

    fn check_random_games<S: Strategy>() {
        let ruleset = Ruleset::builtin(S::Rules::VARIANT);
        let weights = &*Network::embedded(&ruleset).unwrap().weights;
        let castling = "r3k2r/1P4P1/8/3n(2)4/4P(1)3/8/1p4p1/R3K2R w KQkq";
        for seed in 0..40 {
            let set_up = Game::from_fen(ruleset.clone(), castling).unwrap();
            let mut game = if seed % 4 == 0 { Game::new(ruleset.clone()) } else { set_up };
            let mut parent = Accumulator::new::<S>(weights, game.position());
            while game.moves().len() < 150 {
                let (before, moves) = (*game.position(), game.position().legal_moves());
                let mv = moves[(scramble(before.key() ^ seed) % moves.len() as u64) as usize];
                game.play(mv).unwrap();
                if game.outcome().is_some() {
                    break;
                }
                let (step, [mut chosen, mut portable]) =
                    (Step { before: &before, mv, after: game.position() }, [Accumulator::default(); 2]);
                advance::<S>(weights, step, &parent, &mut chosen);
                advance_portably::<S>(weights, step, &parent, &mut portable);
                assert_eq!(
                    [chosen, portable],
                    [Accumulator::new::<S>(weights, step.after); 2],
                    "{mv} in {before}"
                );
                let value = evaluate::<S>(weights, step.after, &chosen);
                assert_eq!(value, evaluate_portably::<S>(weights, step.after, &chosen));
                parent = chosen;
            }
        }
    }

    #[test]
    fn updates_agree_with_a_fresh_sum_on_this_processors_path_and_the_portable_one() {
        check_random_games::<HitpointStrategy>();
        check_random_games::<BattleStrategy>();
    }
}
