//! The hand-written evaluation of BattleChess: material, the attacks in the air, pawns on their way, and the hunt.

use std::array::from_fn;

use hpchess_rules::{Battle, Bitboard, Color, Numbers, Piece, Position, Role, Rules, Square};

use super::weights::{FITTED, Weights};
use crate::{
    score::Value,
    strategy::{
        advancement, centrality, closeness, for_each_officer, king,
        material::Material,
        occupant, pawn_reach,
        terms::{Terms, by_advancement, count},
    },
};

/// The worth of the promotion that the weights of a pawn's advance assume.
const USUAL_QUEEN: f64 = 500.0;
/// With fewer officers than this beside it, a king can be hunted.
const ENDGAME_OFFICERS: Value = 4;
/// For each officer short of that, and each step that the hunter's king is nearer to it. The hunt's weights are not
/// fitted: they change little in who wins, and much in how soon.
const HUNTING_KING: Value = 4;
/// Likewise for each of the hunter's officers.
const HUNTING_OFFICER: Value = 1;
/// Likewise for each step that the hunted king is from the middle.
const CORNERING: Value = 3;

pub(crate) struct BattleTerms {
    weights: Weights,
    pawn_advance: [f64; 8],
    /// By role, and the number of squares.
    mobility: [[f64; 32]; 6],
}

impl Terms for BattleTerms {
    type Weights = Weights;
    type Material = Material;

    const FITTED: Weights = FITTED;

    fn new(numbers: &Numbers, weights: Weights) -> (Material, BattleTerms) {
        let material = Material::new(numbers, &weights.material);
        let (mut mobility, mut promotion) = ([[0.0; 32]; 6], 0);
        for (role, weight) in
            [Role::Knight, Role::Bishop, Role::Rook, Role::Queen].into_iter().zip(weights.mobility)
        {
            mobility[role as usize] =
                from_fn(|squares| weight * material.punch(role) * (squares as f64).sqrt());
            promotion = promotion.max(material.at(role, numbers.hp(role)));
        }
        let promise = (f64::from(promotion) / USUAL_QUEEN).sqrt();
        let pawn_advance = by_advancement(weights.pawn_advance.map(|weight| weight * promise));
        (material, BattleTerms { weights, pawn_advance, mobility })
    }

    #[inline(always)]
    fn evaluate(&self, material: &Material, position: &Position) -> f64 {
        let us = position.turn();
        let lead = self.side(material, position, us) - self.side(material, position, !us);
        let hunt = f64::from(hunt(position, if lead > 0.0 { us } else { !us }));
        self.weights.tempo + lead + lead.clamp(-hunt, hunt)
    }
}

impl BattleTerms {
    #[inline(always)]
    fn side(&self, material: &Material, position: &Position, color: Color) -> f64 {
        let weights = &self.weights;
        let (ours, theirs, goal) =
            (position.by_color(color), position.by_color(!color), king(position, !color));
        let court = Battle::reach(Role::King, color.forward(), goal, Bitboard::EMPTY);
        let safe = !(ours | pawn_reach(position, !color));
        let mut reached = pawn_reach(position, color);

        let (mut value, mut pressure, mut threats) = (self.pawns(material, position, color), 0.0, [0; 2]);
        for victim in reached & theirs {
            let behind = Battle::reach(Role::Pawn, (!color).forward(), victim, Bitboard::EMPTY);
            for square in behind & ours & position.by_role(Role::Pawn) {
                threats[usize::from(victim == goal)] +=
                    threat(material, position, occupant(position, square), victim);
            }
        }
        for_each_officer::<Battle>(
            position,
            color,
            #[inline(always)]
            |_, role, piece, reach| {
                reached |= reach;
                for victim in reach & theirs {
                    threats[usize::from(victim == goal)] += threat(material, position, piece, victim);
                }
                pressure += count(reach & court) * material.punch(role);
                value += f64::from(material.at(role, piece.hp()))
                    + self.mobility[role as usize][(reach & safe).count() as usize & 31];
            },
        );
        value
            + self.king(material, position, color)
            + weights.space * count(reached)
            + weights.threat[0] * f64::from(threats[0])
            + weights.threat[1] * f64::from(threats[1])
            + weights.pressure * pressure * material.frailty(occupant(position, goal))
    }

    #[inline(always)]
    fn pawns(&self, material: &Material, position: &Position, color: Color) -> f64 {
        let (pawns, homeward) = (position.by_role(Role::Pawn), (!color).forward());
        let mut barred = pawn_reach(position, !color) | (pawns & position.by_color(!color)).shift(homeward);
        for _ in 0..3 {
            barred |= barred.shift(homeward);
        }
        let (mut worth, mut advance) = (0, 0.0);
        for square in pawns & position.by_color(color) {
            worth += material.at(Role::Pawn, occupant(position, square).hp());
            advance += self.pawn_advance[advancement(square, color)]
                * (1.0 + self.weights.passed * f64::from(!barred.contains(square)));
        }
        f64::from(worth) + advance
    }

    #[inline(always)]
    fn king(&self, material: &Material, position: &Position, color: Color) -> f64 {
        let home = king(position, color);
        let (piece, foes) = (occupant(position, home), ENDGAME_OFFICERS - openness(position, !color));
        let per_rank =
            self.weights.valour * f64::from(foes) - self.weights.exposure * material.frailty(piece);
        f64::from(material.of(piece)) + per_rank * advancement(home, color) as f64
    }
}

/// What an attack would gain, if anything. Retaliation that depends on reach is taken to be avoidable.
#[inline(always)]
fn threat(material: &Material, position: &Position, attacker: Piece, victim: Square) -> Value {
    let (numbers, victim) = (position.numbers(), occupant(position, victim));
    let attack = numbers.attack(attacker.role());
    let retaliation = numbers.retaliation_against(attacker, victim, attack, || false).unwrap_or(0);
    (material.loss(victim, attack) - material.loss(attacker, retaliation)).max(0)
}

/// How far the leading side has got with closing in on a king that has few officers left.
#[inline(always)]
fn hunt(position: &Position, hunter: Color) -> Value {
    let openness = openness(position, !hunter);
    if openness == 0 {
        return 0;
    }
    let prey = king(position, !hunter);
    let mut net = HUNTING_KING * closeness(king(position, hunter), prey) + CORNERING * (6 - centrality(prey));
    for square in officers(position, hunter) {
        net += HUNTING_OFFICER * closeness(square, prey);
    }
    openness * net
}

#[inline(always)]
fn officers(position: &Position, color: Color) -> Bitboard {
    position.by_color(color) & !(position.by_role(Role::Pawn) | position.by_role(Role::King))
}

/// How many officers a side is short of a middlegame's.
#[inline(always)]
fn openness(position: &Position, color: Color) -> Value {
    (ENDGAME_OFFICERS - officers(position, color).count() as Value).max(0)
}
