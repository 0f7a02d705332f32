//! The evaluation of any ruleset: material, room to move, the attacks in the air, pawns, kings, and the ways to win.

use std::array::from_fn;

use hpchess_rules::{Bitboard, Color, Numbers, Piece, Position, Reach, Role, Square, Style, Wing};

use super::{
    fitted::FITTED,
    geometry::Geometry,
    phased::Phased,
    profile::{OFFICERS, Profile, profiles},
    survey::Survey,
    temperament::temperament,
    weights::Weights,
    worth::Worths,
};
use crate::{
    score::Value,
    strategy::{
        closeness, king, occupant,
        terms::{Terms, count},
        tunable::Tunable,
    },
};

/// The gain of the promotion that the weights of a pawn's advance assume.
const USUAL_PROMOTION: f64 = 800.0;
/// A lead in material of more than this many of the lightest officer is enough without pawns.
const AMPLE_LEAD: f64 = 1.35;
/// A king whose officers have less than this share of both armies' force can be hunted.
const HUNTED_FORCE: f64 = 0.25;
/// For the hunter: for each step nearer to that king, and its being off centre. They are not fitted: they change little
/// in who wins, and much in how soon.
const HUNT: [f64; 2] = [10.0, 70.0];

pub(crate) struct GeneralTerms {
    pub(super) weights: Weights,
    sides: [Side; 2],
    /// Whether any piece attacks along its lines, and whether any strikes. The terms of the others are skipped.
    pub(super) has_lines: bool,
    has_strikers: bool,
}

pub(super) struct Side {
    pub(super) geometry: Geometry,
    pub(super) profiles: Box<[Profile; 6]>,
    /// For a passed pawn, by the ranks that it has left.
    pub(super) passed: [Phased; 8],
    ample_lead: Value,
    /// By its king's HP: the blows of the other king that would kill it.
    duel_blows: [u8; 256],
}

impl Terms for GeneralTerms {
    type Weights = [Weights; 3];
    type Material = Worths;

    const FITTED: [Weights; 3] = FITTED;

    fn new(numbers: &Numbers, mut sorts: [Weights; 3]) -> (Worths, GeneralTerms) {
        let (shares, values) = (temperament(numbers), sorts.each_mut().map(Tunable::values));
        let [mut weights, ..] = sorts;
        weights
            .set_values(&mut (0..).map(|index| (0..3).map(|sort| shares[sort] * values[sort][index]).sum()));
        let worths = Worths::new(numbers, &weights.material);
        let sides = Color::ALL.map(|color| Side::new(numbers, &weights, &worths, color));
        let has_lines = numbers.kinds().any(|kind| kind.style() != Style::Strike);
        (worths, GeneralTerms { weights, sides, has_lines, has_strikers: numbers.has_style(Style::Strike) })
    }

    #[inline(always)]
    fn evaluate(&self, worths: &Worths, position: &Position) -> f64 {
        let colors = [position.turn(), !position.turn()];
        let (mut surveys, mut values) = ([Survey::new(), Survey::new()], [Phased::default(); 2]);
        for (color, survey) in colors.into_iter().zip(&mut surveys) {
            self.survey_pawns_and_king(worths, position, color, survey);
        }
        for (index, color) in colors.into_iter().enumerate() {
            self.survey_officers(worths, position, color, surveys[1 - index].by_pawns, &mut surveys[index]);
        }
        for (index, color) in colors.into_iter().enumerate() {
            let (own, other) = (&surveys[index], &surveys[1 - index]);
            values[index] = own.value
                + self.pawn_structure(position, color, own.by_pawns, other.hits | other.by_king)
                + self.fight(worths, position, color, own, other)
                + self.siege(worths, position, color, own, other) * worths.frailty(royal(position, !color))
                + self.king(worths, position, color);
        }

        let (force, material) =
            ((surveys[0].force + surveys[1].force).min(1.0), surveys[0].worth - surveys[1].worth);
        let lead = f64::from(material) + (values[0] - values[1]).at(force);
        let (leader, trailing) = if lead > 0.0 { (colors[0], &surveys[1]) } else { (colors[1], &surveys[0]) };
        let is_barren = (position.by_role(Role::Pawn) & position.by_color(leader)).is_empty()
            && material.abs() < self.side(leader).ample_lead
            && position.numbers().goal().is_empty();
        let hunt = self.hunt(position, leader, trailing.force);
        let share = (1.0 + self.weights.thinning * (1.0 - force))
            * (1.0 - self.weights.barren * f64::from(is_barren));
        self.weights.tempo.at(force) + (lead + (lead / 2.0).clamp(-hunt, hunt)) * share
    }
}

impl Side {
    fn new(numbers: &Numbers, weights: &Weights, worths: &Worths, color: Color) -> Side {
        let geometry = Geometry::new(numbers, color);
        let goes_ahead = numbers.kind(color, Role::Pawn).moves().any(|line| line.ahead > 0);
        let best = numbers.promotions().map(|role| worths.promotion(color, role)).fold(0, Value::max);
        let promise = f64::from(goes_ahead) * (f64::from(best) / USUAL_PROMOTION).sqrt();
        let by_ranks_left = |table: &[Phased; 5], left: usize| {
            table.get(left.wrapping_sub(1)).map_or(Phased::default(), |&weight| weight * promise)
        };
        let mut profiles = profiles(numbers, weights, color, &geometry);
        for (place, left) in profiles[Role::Pawn as usize].placement.iter_mut().zip(geometry.ranks_left) {
            *place += by_ranks_left(&weights.pawn.advance, left.into());
        }
        let lightest =
            OFFICERS.map(|role| worths.unhurt(numbers, color, role)).into_iter().min().unwrap_or(0);
        let blow = numbers
            .kind(!color, Role::King)
            .attack()
            .saturating_sub(numbers.kind(color, Role::King).armour());
        Side {
            duel_blows: from_fn(|hp| (hp as u8).div_ceil(blow.max(1))),
            geometry,
            profiles,
            passed: from_fn(|left| by_ranks_left(&weights.pawn.passed, left)),
            ample_lead: (AMPLE_LEAD * f64::from(lightest)) as Value,
        }
    }
}

impl GeneralTerms {
    #[inline(always)]
    pub(super) fn side(&self, color: Color) -> &Side {
        &self.sides[color as usize]
    }

    #[inline(always)]
    fn fight(
        &self,
        worths: &Worths,
        position: &Position,
        color: Color,
        own: &Survey,
        other: &Survey,
    ) -> Phased {
        let (weights, theirs, goal) =
            (&self.weights.fight, position.by_color(!color), king(position, !color));
        let (turn, guarded) = (usize::from(color != position.turn()), other.hits | other.by_king);
        let (mut gains, mut menaces) = ([0; 2], 0);
        for &(from, victims) in own.attackers() {
            for square in victims {
                let gain = threat(worths, position, from, square, guarded.contains(square));
                gains[usize::from(square == goal)] += gain;
                menaces += u32::from(gain > 0);
            }
        }
        let mut amount = weights.threat[turn] * f64::from(gains[0])
            + weights.king_threat[turn] * f64::from(gains[1])
            + weights.menace[turn] * f64::from(menaces);
        if self.has_strikers {
            amount += weights.prey[turn] * count(worths.frail(position, own.strikes & theirs));
        }
        let reached = own.hits | own.landings;
        Phased(amount, amount)
            + weights.space[0] * count(reached)
            + weights.space[1] * count(reached & self.side(color).geometry.middle)
            + weights.loose * count((own.hits | own.by_king) & theirs & !guarded)
    }

    #[inline(always)]
    fn siege(
        &self,
        worths: &Worths,
        position: &Position,
        color: Color,
        own: &Survey,
        other: &Survey,
    ) -> Phased {
        let (weights, siege, goal) = (&self.weights.siege, &own.siege, king(position, !color));
        let court = Reach::Both.around(goal.into()) & position.numbers().floor();
        let amount = weights.intruder * count(Bitboard::from(goal).neighbours() & position.by_color(color))
            + weights.open_door * f64::from(!siege.doors.is_empty())
            + weights.besieger * siege.at_doors
            + weights.strongest[usize::from(color != position.turn())] * siege.strongest;
        let value = Phased(amount, amount) + weights.approach * siege.approach;
        if !self.has_lines {
            return value;
        }
        let (occupied, mut aims) = (position.occupied(), 0.0);
        let unguarded = !(other.hits | other.by_king & !own.hits | position.by_color(color));
        for (role, moves) in OFFICERS.into_iter().zip(own.moves) {
            let (profile, back) = (&self.side(color).profiles[role as usize], color.forward().opposite());
            // The range is found at once, and mostly shows that there is nothing to look for.
            if !profile.strikes && !(profile.attacks.range(back, goal) & moves & unguarded).is_empty() {
                let posts = profile.attacks.from(back, goal, occupied) & moves & unguarded;
                aims += worths.punch(color, role) * f64::from(!posts.is_empty());
            }
        }
        value
            + (weights.pressure[0] + weights.pressure[1] * siege.pressers.min(4.0)) * siege.pressure
            + weights.weakness * count(court & own.hits & !other.hits)
            + weights.flight * count(court & !(own.hits | position.by_color(!color))).min(3.0)
            + weights.aim * aims
    }

    #[inline(always)]
    fn king(&self, worths: &Worths, position: &Position, color: Color) -> Phased {
        let (weights, geometry, home) =
            (&self.weights.king, &self.side(color).geometry, king(position, color));
        let safety = self.shelter(position, color, home)
            + weights.exposure[0] * geometry.inwardness[home as usize]
            + weights.exposure[1] * geometry.advance[home as usize].sqrt();
        let can_castle = position.can_castle(color, Wing::King) | position.can_castle(color, Wing::Queen);
        let mut value = safety * worths.frailty(royal(position, color))
            + Phased(weights.castling * f64::from(can_castle), 0.0);
        if let Some(&goal) =
            weights.goal.get(usize::from(geometry.steps_to_goal[home as usize].wrapping_sub(1)))
        {
            value += goal;
        }
        let [ours, theirs] = [color, !color].map(|color| royal(position, color).hp());
        if ours.max(theirs) > 1 {
            let blows = |color: Color, hp: u8| self.side(color).duel_blows[usize::from(hp)];
            value += weights.duel[0] * f64::from(blows(color, ours) > blows(!color, theirs))
                + weights.duel[1] * f64::from(ours > theirs);
        }
        if position.numbers().has_bare_king() {
            let bareness = weights.bareness / (count(position.by_color(color)) - 1.0).max(1.0);
            value += Phased(bareness, bareness);
        }
        value
    }

    /// How far the leading side has got with closing in on a king that has few officers left.
    #[inline(always)]
    fn hunt(&self, position: &Position, hunter: Color, prey_force: f64) -> f64 {
        let (prey, openness) = (king(position, !hunter), 1.0 - prey_force / HUNTED_FORCE);
        if openness <= 0.0 {
            return 0.0;
        }
        let mut nearness = f64::from(closeness(king(position, hunter), prey));
        for square in
            position.by_color(hunter) & !(position.by_role(Role::Pawn) | position.by_role(Role::King))
        {
            nearness += f64::from(closeness(square, prey)) / 4.0;
        }
        openness
            * (HUNT[0] * nearness + HUNT[1] * (1.0 - self.side(hunter).geometry.centrality[prey as usize]))
    }
}

/// What an attack would gain if its victim struck back where it might, and was avenged if it fell with a guard.
#[inline(always)]
fn threat(worths: &Worths, position: &Position, from: Square, at: Square, is_guarded: bool) -> Value {
    let (numbers, attacker, victim) = (position.numbers(), occupant(position, from), occupant(position, at));
    // Killing the king is the search's business.
    let damage =
        numbers.damage(attacker, from, victim, at).min(victim.hp() - u8::from(victim.role() == Role::King));
    let retaliation = numbers.retaliation_against(attacker, victim, damage, || false).unwrap_or(0);
    let is_avenged =
        is_guarded & (damage == victim.hp()) & (numbers.kind_of(attacker).style() == Style::Charge);
    let suffered = retaliation.saturating_add(u8::from(is_avenged) * numbers.kind_of(victim).attack());
    (worths.loss(victim, damage) - worths.loss(attacker, suffered)).max(0)
}

#[inline(always)]
fn royal(position: &Position, color: Color) -> Piece {
    occupant(position, king(position, color))
}
