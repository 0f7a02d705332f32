//! The evaluation of any ruleset: material, room to move, the attacks in the air, pawns, kings, and the ways to win.

use std::array::from_fn;

use hpchess_rules::{Bitboard, Color, Direction, Numbers, Piece, Position, Reach, Role, Square, Style};

use super::{
    geometry::{Geometry, mean_on_floor, scopes},
    hits, pawn_hits,
    weights::{FITTED, Weights},
    worth::Worths,
};
use crate::{
    score::Value,
    strategy::{
        closeness, king, occupant,
        terms::{Terms, count},
    },
};

/// The gain of the promotion that the weights of a pawn's advance assume.
const USUAL_PROMOTION: f64 = 800.0;
/// With this many officers or more, a side is at full force.
const FULL_FORCE: u32 = 6;

pub(crate) struct GeneralTerms {
    weights: Weights,
    sides: [Side; 2],
    /// By the number of squares.
    mobility: [f64; 65],
}

struct Side {
    geometry: Geometry,
    /// By role and square.
    placement: [[f64; 64]; 6],
    /// For a pawn on each square.
    advance: [f64; 64],
}

impl Terms for GeneralTerms {
    type Weights = Weights;
    type Material = Worths;

    const FITTED: Weights = FITTED;

    fn new(numbers: &Numbers, weights: Weights) -> (Worths, GeneralTerms) {
        let worths = Worths::new(numbers, &weights.material);
        let sides = Color::ALL.map(|color| Side::new(numbers, &weights, &worths, color));
        let mobility = from_fn(|squares| weights.mobility * ((squares as f64).sqrt() - 2.0));
        (worths, GeneralTerms { weights, sides, mobility })
    }

    #[inline(always)]
    fn evaluate(&self, worths: &Worths, position: &Position) -> f64 {
        let us = position.turn();
        let (ours, theirs) = (self.pawns(worths, position, us), self.pawns(worths, position, !us));
        let lead =
            ours.0 + self.officers(worths, position, us, ours.1, theirs.1) + self.king(worths, position, us)
                - theirs.0
                - self.officers(worths, position, !us, theirs.1, ours.1)
                - self.king(worths, position, !us);
        let hunt = self.hunt(position, if lead > 0.0 { us } else { !us });
        self.weights.tempo + lead + (lead / 2.0).clamp(-hunt, hunt)
    }
}

impl Side {
    fn new(numbers: &Numbers, weights: &Weights, worths: &Worths, color: Color) -> Side {
        let geometry = Geometry::new(numbers, color);
        let placement = Role::ALL.map(|role| {
            // One that can turn has every facing to choose from, so the middle suits it.
            let [_, attacks] = scopes(numbers, color, numbers.kind(color, role));
            let scope =
                if numbers.faces(color, role) { geometry.centrality.map(|it| 1.0 + it) } else { attacks };
            let mean = mean_on_floor(numbers, &scope).max(1.0);
            match role {
                Role::Pawn => geometry.centrality.map(|it| weights.pawn_centre * it * it),
                _ => scope.map(|here| weights.placement * (here - mean) / mean),
            }
        });
        let goes_ahead = numbers.kind(color, Role::Pawn).moves().any(|line| line.ahead > 0);
        let best = numbers.promotions().map(|role| worths.promotion(color, role)).fold(0, Value::max);
        let promise = f64::from(goes_ahead) * (f64::from(best) / USUAL_PROMOTION).sqrt();
        let advance = |left: u8| {
            weights.pawn_advance.get(usize::from(left).wrapping_sub(1)).map_or(0.0, |it| it * promise)
        };
        Side { placement, advance: geometry.ranks_left.map(advance), geometry }
    }
}

impl GeneralTerms {
    #[inline(always)]
    pub(super) fn geometry(&self, color: Color) -> &Geometry {
        &self.sides[color as usize].geometry
    }

    /// What a side's pawns are worth, and the squares that they could hit.
    #[inline(always)]
    fn pawns(&self, worths: &Worths, position: &Position, color: Color) -> (f64, Bitboard) {
        let (side, pawns, theirs) =
            (&self.sides[color as usize], position.by_role(Role::Pawn), position.by_color(!color));
        let behind = |squares: Bitboard| match color {
            Color::White => [8, 16, 32].into_iter().fold(squares.0 >> 8, |all, by| all | all >> by),
            Color::Black => [8, 16, 32].into_iter().fold(squares.0 << 8, |all, by| all | all << by),
        };
        let foes = pawns & theirs;
        let barred = Bitboard(behind(foes | foes.shift(Direction::East) | foes.shift(Direction::West)));
        let own = pawns ^ foes;

        let (mut worth, mut threats, reached) = (0, 0, pawn_hits(position, color));
        let mut value = -self.weights.doubled * count(own & Bitboard(behind(own)));
        for square in own {
            worth += worths.of(occupant(position, square));
            value += side.placement[0][square as usize]
                + side.advance[square as usize]
                    * (1.0 + self.weights.passed * f64::from(!barred.contains(square)));
        }
        if !(reached & theirs).is_empty() {
            for square in own {
                let pawn = occupant(position, square);
                threats += threat(worths, position, pawn, square, hits(position, pawn, square) & theirs);
            }
        }
        (value + f64::from(worth) + self.weights.threat * f64::from(threats), reached)
    }

    #[inline(always)]
    fn officers(
        &self,
        worths: &Worths,
        position: &Position,
        color: Color,
        mut reached: Bitboard,
        by_pawns: Bitboard,
    ) -> f64 {
        let (numbers, side, weights) = (position.numbers(), &self.sides[color as usize], &self.weights);
        let (goal, blockers) = (king(position, !color), position.occupied() | numbers.walls());
        let court = Reach::Both.around(goal.into()) | goal;
        let safe = numbers.floor() & !(position.by_color(color) | by_pawns);

        let (mut worth, mut threats, mut value, mut pressure, mut besiegers) = (0, 0, 0.0, 0.0, 0.0);
        for square in officers(position, color) {
            let piece = occupant(position, square);
            let (kind, hit) = (numbers.kind_of(piece), hits(position, piece, square));
            let is_same = kind.attacks_as_it_moves() && kind.style() != Style::Strike;
            let moves = if is_same { hit } else { kind.move_squares(piece.facing(), square, blockers) };
            reached |= hit;
            worth += worths.of(piece);
            threats += threat(worths, position, piece, square, hit & position.by_color(!color));
            value += self.mobility[(moves & safe).count() as usize]
                + side.placement[piece.role() as usize][square as usize];
            pressure += count(hit & court).min(3.0) * worths.punch(piece);
            besiegers += f64::from(!(hit & court).is_empty());
        }
        value
            + f64::from(worth)
            + weights.threat * f64::from(threats)
            + weights.space * count(reached & side.geometry.middle)
            + weights.pressure
                * pressure
                * f64::min(0.5 + besiegers / 4.0, 1.5)
                * worths.frailty(occupant(position, goal))
    }

    #[inline(always)]
    fn king(&self, worths: &Worths, position: &Position, color: Color) -> f64 {
        let (weights, geometry, home) = (&self.weights, self.geometry(color), king(position, color));
        let (piece, ours, force) =
            (occupant(position, home), position.by_color(color), force(position, !color));
        let centrality = geometry.centrality[home as usize];
        let roof = Reach::Both.around(home.into()).shift(color.forward());
        let safety = weights.shelter * count(roof & ours & position.by_role(Role::Pawn)).min(3.0)
            - weights.exposure * centrality;

        let mut value = f64::from(worths.of(piece))
            + force * worths.frailty(piece) * safety
            + (1.0 - force) * weights.valour * centrality
            + weights.goal / f64::from(geometry.steps_to_goal[home as usize].max(1)).powi(2);
        if position.numbers().has_bare_king() {
            value -= weights.bareness / (count(ours) - 1.0).max(1.0);
        }
        value
    }

    /// How far the leading side has got with closing in on a king that has few officers left.
    #[inline(always)]
    fn hunt(&self, position: &Position, hunter: Color) -> f64 {
        let (prey, openness) = (king(position, !hunter), 1.0 - 2.0 * force(position, !hunter));
        if openness <= 0.0 {
            return 0.0;
        }
        let mut nearness = f64::from(closeness(king(position, hunter), prey));
        for square in officers(position, hunter) {
            nearness += f64::from(closeness(square, prey)) / 4.0;
        }
        let [near, cornered] = self.weights.hunt;
        openness * (near * nearness + cornered * (1.0 - self.geometry(hunter).centrality[prey as usize]))
    }
}

/// What a piece's attacks would gain if each victim struck back where it might, and was avenged if it fell.
#[inline(always)]
fn threat(worths: &Worths, position: &Position, attacker: Piece, from: Square, victims: Bitboard) -> Value {
    let (numbers, mut gain) = (position.numbers(), 0);
    for square in victims {
        let victim = occupant(position, square);
        // Killing the king is the search's business.
        let damage = numbers
            .damage(attacker, from, victim, square)
            .min(victim.hp() - u8::from(victim.role() == Role::King));
        let mut suffered = numbers.retaliation_against(attacker, victim, damage, || false).unwrap_or(0);
        if damage == victim.hp() && numbers.kind_of(attacker).style() == Style::Charge {
            suffered = suffered.saturating_add(numbers.kind_of(victim).attack());
        }
        gain += (worths.loss(victim, damage) - worths.loss(attacker, suffered)).max(0);
    }
    gain
}

#[inline(always)]
fn officers(position: &Position, color: Color) -> Bitboard {
    position.by_color(color) & !(position.by_role(Role::Pawn) | position.by_role(Role::King))
}

/// From 0 for a side with no officer to 1 for one at full force.
#[inline(always)]
fn force(position: &Position, color: Color) -> f64 {
    f64::from(officers(position, color).count().min(FULL_FORCE)) / f64::from(FULL_FORCE)
}
