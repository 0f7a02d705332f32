//! What pawns are worth beyond their HP: their advance, their structure, and the shelter that they give.

use hpchess_rules::{Bitboard, Color, Direction, Position, Role, Square};

use super::{evaluation::GeneralTerms, phased::Phased};
use crate::strategy::{king, terms::count};

/// By the ranks that a passed pawn has left: how much its escort and its obstacles matter.
const URGENCY: [f64; 8] = [0.0, 1.0, 0.7, 0.4, 0.15, 0.0, 0.0, 0.0];

impl GeneralTerms {
    /// `guarded` is what a side's pawns could hit, and `hostile` what the enemy could.
    #[inline(always)]
    pub(super) fn pawn_structure(
        &self,
        position: &Position,
        color: Color,
        guarded: Bitboard,
        hostile: Bitboard,
    ) -> Phased {
        let (weights, side) = (&self.weights.pawn, self.side(color));
        let [own, foes] =
            [color, !color].map(|color| position.by_role(Role::Pawn) & position.by_color(color));
        let mut value = weights.doubled * count(own & behind(own, color))
            + weights.isolated * count(own & !beside(files(own)))
            + weights.guarded * count(own & guarded)
            + weights.abreast * count(own & own.shift(Direction::East));
        for square in own & !behind(foes | beside(foes) | own, color) {
            let (left, next) =
                (usize::from(side.geometry.ranks_left[square as usize] & 7), square.step(color.forward()));
            let next = next.unwrap_or(square);
            let steps = |color| f64::from(king(position, color).distance(next).min(5));
            let prospects = weights.blocked * f64::from(position.occupied().contains(next))
                + weights.watched * f64::from(hostile.contains(next))
                + weights.escort[0] * steps(color)
                + weights.escort[1] * steps(!color);
            value += side.passed[left] + prospects * URGENCY[left];
        }
        value
    }

    #[inline(always)]
    pub(super) fn shelter(&self, position: &Position, color: Color, home: Square) -> Phased {
        let (weights, own) = (&self.weights.king, position.by_role(Role::Pawn) & position.by_color(color));
        let row = beside(home.into()) | home;
        let roof = row.shift(color.forward());
        weights.shelter * (count(own & (row | roof)) + count(own & roof.shift(color.forward())) / 2.0)
            + weights.open_file * count(row & position.numbers().floor() & !behind(own, color))
    }
}

/// The whole files of some squares.
#[inline(always)]
pub(super) fn files(squares: Bitboard) -> Bitboard {
    squares | behind(squares, Color::White) | behind(squares, Color::Black)
}

#[inline(always)]
fn beside(squares: Bitboard) -> Bitboard {
    squares.shift(Direction::East) | squares.shift(Direction::West)
}

/// The squares from which a side would go straight ahead to one of these.
#[inline(always)]
fn behind(squares: Bitboard, color: Color) -> Bitboard {
    Bitboard(match color {
        Color::White => [8, 16, 32].into_iter().fold(squares.0 >> 8, |all, by| all | all >> by),
        Color::Black => [8, 16, 32].into_iter().fold(squares.0 << 8, |all, by| all | all << by),
    })
}
