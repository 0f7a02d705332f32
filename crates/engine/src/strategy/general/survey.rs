//! One pass over a side's pieces: what they are worth where they stand, and what they reach.

use hpchess_rules::{Bitboard, Color, General, Position, Reach, Role, Square};

use super::{
    evaluation::GeneralTerms,
    pawns::files,
    phased::Phased,
    profile::{MAX_MOBILITY, OFFICERS},
    worth::Worths,
};
use crate::{
    score::Value,
    strategy::{LIGHT_SQUARES, closeness, king, occupant, terms::count},
};

/// The attacks of further pieces are left out.
const MAX_ATTACKERS: usize = 16;

pub(super) struct Survey {
    pub(super) worth: Value,
    pub(super) value: Phased,
    pub(super) force: f64,
    /// What its pawns could hit, and what any of its pieces but the king could. Strikers are left out of both, since
    /// they could hit nearly anything.
    pub(super) by_pawns: Bitboard,
    pub(super) hits: Bitboard,
    /// What its king could hit.
    pub(super) by_king: Bitboard,
    /// Where each kind of officer can go.
    pub(super) moves: [Bitboard; 4],
    /// Where its strikers can go to strike, and what they could hit from there.
    pub(super) landings: Bitboard,
    pub(super) strikes: Bitboard,
    pub(super) siege: Siege,
    attackers: [(Square, Bitboard); MAX_ATTACKERS],
    attacker_count: usize,
}

/// What bears on the enemy king. Each piece counts for its punch.
#[derive(Default)]
pub(super) struct Siege {
    pub(super) pressure: f64,
    pub(super) pressers: f64,
    pub(super) approach: f64,
    /// The squares from which a striker would hit it, whether or not any can go there.
    pub(super) doors: Bitboard,
    pub(super) at_doors: f64,
    pub(super) strongest: f64,
}

impl Survey {
    #[inline(always)]
    pub(super) fn new() -> Survey {
        const NONE: Bitboard = Bitboard::EMPTY;
        Survey {
            worth: 0,
            value: Phased::default(),
            force: 0.0,
            by_pawns: NONE,
            hits: NONE,
            by_king: NONE,
            moves: [NONE; 4],
            landings: NONE,
            strikes: NONE,
            siege: Siege::default(),
            attackers: [(Square::A1, NONE); _],
            attacker_count: 0,
        }
    }

    /// Those that are no strikers and could attack now, with their victims.
    #[inline(always)]
    pub(super) fn attackers(&self) -> &[(Square, Bitboard)] {
        &self.attackers[..self.attacker_count % MAX_ATTACKERS]
    }

    #[inline(always)]
    fn add_attacker(&mut self, square: Square, victims: Bitboard) {
        // Writing it in any case needs no branch that the processor could not predict.
        self.attackers[self.attacker_count % MAX_ATTACKERS] = (square, victims);
        self.attacker_count += usize::from(!victims.is_empty() & (self.attacker_count < MAX_ATTACKERS - 1));
    }

    #[inline(always)]
    fn add_striker(&mut self, punch: f64, landings: Bitboard, doors: Bitboard) {
        let punch = if (landings & doors).is_empty() { 0.0 } else { punch };
        self.siege.at_doors += punch;
        self.siege.strongest = if punch > self.siege.strongest { punch } else { self.siege.strongest };
    }

    /// Adds all the strikers of one kind.
    #[inline(always)]
    fn add_landings(&mut self, reach: Reach, landings: Bitboard, doors: Bitboard) {
        self.landings |= landings;
        self.strikes |= reach.around(landings);
        self.siege.doors |= doors;
    }
}

impl GeneralTerms {
    #[inline(always)]
    pub(super) fn survey_pawns_and_king(
        &self,
        worths: &Worths,
        position: &Position,
        color: Color,
        survey: &mut Survey,
    ) {
        let (numbers, side, occupied) = (position.numbers(), self.side(color), position.occupied());
        let (pawns, home) = (position.by_role(Role::Pawn) & position.by_color(color), king(position, color));
        let [pawn, .., royal] = &*side.profiles;
        for square in pawns {
            survey.worth += worths.of(occupant(position, square));
            survey.value += pawn.placement[square as usize];
        }
        survey.worth += worths.of(occupant(position, home));
        survey.value += royal.placement[home as usize];

        let (theirs, empty) = (position.by_color(!color), numbers.floor() & !occupied);
        let by_pawns = General::pawn_attack_squares(position, color) & numbers.floor();
        let by_king = royal.attacks.from(occupant(position, home).facing(), home, occupied);
        for (role, profile, lines) in [(Role::Pawn, pawn, by_pawns), (Role::King, royal, by_king)] {
            if profile.strikes {
                let reach = numbers.kind(color, role).reach();
                let doors = reach.around(king(position, !color).into()) & empty;
                survey.add_striker(worths.punch(color, role), lines & empty, doors);
                survey.add_landings(reach, lines & empty, doors);
            }
        }
        if !pawn.strikes {
            (survey.by_pawns, survey.hits) = (by_pawns, by_pawns);
            for victim in by_pawns & theirs {
                let attacker =
                    (pawn.attacks.from(color.forward().opposite(), victim, occupied) & pawns).first();
                survey.add_attacker(attacker.unwrap_or(home), victim.into());
            }
        }
        if !royal.strikes {
            survey.by_king = by_king;
            survey.add_attacker(home, by_king & theirs);
        }
    }

    /// `hostile` is what the enemy's pawns could hit.
    #[inline(always)]
    pub(super) fn survey_officers(
        &self,
        worths: &Worths,
        position: &Position,
        color: Color,
        hostile: Bitboard,
        survey: &mut Survey,
    ) {
        let (numbers, side, weights) = (position.numbers(), self.side(color), &self.weights.officer);
        let (ours, occupied) = (position.by_color(color), position.occupied());
        let (home, goal) = (king(position, color), king(position, !color));
        let (safe, empty) = (!(ours | hostile), numbers.floor() & !occupied);
        let court = Reach::Both.around(goal.into()) | goal;
        let (open_files, outposts) =
            (!files(ours & position.by_role(Role::Pawn)), survey.by_pawns & side.geometry.far_half);
        let (mut value, mut nearness) = (Phased::default(), 0);

        for (index, role) in OFFICERS.into_iter().enumerate() {
            let (profile, pieces) = (&side.profiles[role as usize], ours & position.by_role(role));
            if pieces.is_empty() {
                continue;
            }
            let (punch, reach) = (worths.punch(color, role), numbers.kind(color, role).reach());
            let doors = if profile.strikes { reach.around(goal.into()) & empty } else { Bitboard::EMPTY };
            let (mut all_lines, mut approach, mut pressure, mut pressers) = (Bitboard::EMPTY, 0, 0, 0);
            for square in pieces {
                let piece = occupant(position, square);
                let lines = profile.attacks.from(piece.facing(), square, occupied);
                let moves = profile.moves_from(piece, square, occupied, lines);
                survey.worth += worths.of(piece);
                value += profile.placement[square as usize]
                    + profile.mobility[((moves & safe).count() as usize).min(MAX_MOBILITY)];
                (all_lines, survey.moves[index]) = (all_lines | lines, survey.moves[index] | moves);
                (approach, nearness) =
                    (approach + closeness(square, goal), nearness + closeness(square, home) - 4);
                if profile.strikes {
                    survey.add_striker(punch, lines & empty, doors);
                } else {
                    survey.add_attacker(square, lines & occupied & !ours);
                    pressure += (lines & court).count().min(3);
                    pressers += u32::from(!(lines & court).is_empty());
                }
            }

            survey.force += profile.force * count(pieces);
            survey.siege.approach += punch * f64::from(approach);
            if profile.strikes {
                survey.add_landings(reach, all_lines & empty, doors);
            } else {
                survey.hits |= all_lines;
                survey.siege.pressure += punch * f64::from(pressure);
                survey.siege.pressers += f64::from(pressers);
                value += profile.open_file * count(pieces & open_files)
                    + profile.outpost * count(pieces & outposts);
            }
            if profile.is_bound {
                let has_both = !(pieces & LIGHT_SQUARES).is_empty() & !(pieces & !LIGHT_SQUARES).is_empty();
                value += weights.pair * f64::from(has_both);
            }
            if worths.healing(color, role) > 0.0 {
                let patients = weights.patient * worths.healing(color, role) * count(all_lines & ours);
                value += Phased(patients, patients);
            }
        }
        survey.value += value + weights.guard * f64::from(nearness);
    }
}
