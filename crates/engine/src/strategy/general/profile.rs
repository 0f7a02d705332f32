//! What the evaluation and the search work out once about each side's kinds of piece.

use std::array::from_fn;

use hpchess_rules::{Bitboard, Color, Kind, Numbers, Piece, Role, Square, Style};

use super::{
    geometry::{Geometry, mean_on_floor, scopes},
    phased::Phased,
    weights::Weights,
};
use crate::strategy::sight::Sight;

pub(super) const OFFICERS: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
/// How many of each an army usually has.
const OFFICER_COUNTS: [f64; 4] = [2.0, 2.0, 2.0, 1.0];
/// More squares than this to go to are no better.
pub(super) const MAX_MOBILITY: usize = 23;

pub(super) struct Profile {
    pub(super) attacks: Sight,
    /// Unless its moves are its attack lines.
    pub(super) moves: Option<Sight>,
    pub(super) strikes: bool,
    /// Whether it keeps to squares of one colour.
    pub(super) is_bound: bool,
    /// Its share of the force of all the officers that two armies have.
    pub(super) force: f64,
    /// For its standing on each square.
    pub(super) placement: [Phased; 64],
    /// By the squares that it can go to.
    pub(super) mobility: [Phased; MAX_MOBILITY + 1],
    pub(super) open_file: Phased,
    pub(super) outpost: Phased,
}

/// One side's, by role.
pub(super) fn profiles(
    numbers: &Numbers,
    weights: &Weights,
    color: Color,
    geometry: &Geometry,
) -> Box<[Profile; 6]> {
    let scopes = Role::ALL.map(|role| scopes(numbers, color, numbers.kind(color, role)));
    let means = scopes.each_ref().map(|tables| tables.each_ref().map(|table| mean_on_floor(numbers, table)));
    let usual_scope = OFFICERS
        .iter()
        .zip(OFFICER_COUNTS)
        .map(|(&role, count)| count * means[role as usize][1])
        .sum::<f64>()
        / OFFICER_COUNTS.iter().sum::<f64>();
    Box::new(Role::ALL.map(|role| {
        let (kind, [moves, attacks]) = (numbers.kind(color, role), means[role as usize]);
        let weight = (attacks + 1.0) / (usual_scope + 1.0);
        let heaviness = (weight - 0.8).clamp(0.0, 1.0);
        let graded = |[any, heavy]: [Phased; 2]| any + heavy * heaviness;
        let (sight, officer) = (Sight::of_attacks(numbers, kind), &weights.officer);
        let place = |square: Square| {
            let (centrality, advance) =
                (geometry.centrality[square as usize], geometry.advance[square as usize]);
            // One that can turn has every facing to choose from.
            let scope = (scopes[role as usize][1][square as usize] - attacks) / attacks.max(1.0);
            match role {
                Role::Pawn => {
                    weights.pawn.any + weights.pawn.centre * (geometry.inwardness[square as usize] - 0.5)
                }
                Role::King => weights.king.valour[0] * centrality + weights.king.valour[1] * advance,
                _ => {
                    officer.scope * (f64::from(!numbers.faces(color, role)) * scope)
                        + graded(officer.centre) * (centrality - 0.5)
                        + graded(officer.advance) * (advance - 0.3)
                        + graded(officer.at_home) * f64::from(advance == 0.0)
                }
            }
        };
        let per_square = graded(officer.mobility) + officer.sliding_mobility * f64::from(sight.slides());
        let slides_ahead =
            kind.attack_lines().any(|line| line.right == 0 && line.ahead > 0 && line.range > 2);
        Profile {
            moves: (!kind.attacks_as_it_moves()).then(|| Sight::of_moves(numbers, kind)),
            attacks: sight,
            strikes: kind.style() == Style::Strike,
            is_bound: is_bound(kind),
            force: weight / f64::from(2 * (numbers.files() - 1)),
            placement: Square::ALL.map(place),
            mobility: from_fn(|squares| per_square * ((squares as f64).sqrt() - (0.7 * moves).sqrt())),
            open_file: officer.open_file * (f64::from(slides_ahead) * (1.0 - heaviness)),
            outpost: officer.outpost * (1.0 - heaviness),
        }
    }))
}

impl Profile {
    /// Where it could go, given its attack lines from there.
    #[inline(always)]
    pub(super) fn moves_from(
        &self,
        piece: Piece,
        from: Square,
        occupied: Bitboard,
        lines: Bitboard,
    ) -> Bitboard {
        match &self.moves {
            Some(moves) => moves.from(piece.facing(), from, occupied),
            None => lines,
        }
    }
}

pub(super) fn is_bound(kind: &Kind) -> bool {
    kind.moves().chain(kind.attack_lines()).all(|line| (line.right + line.ahead) % 2 == 0)
}
