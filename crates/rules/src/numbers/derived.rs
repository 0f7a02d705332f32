//! What follows from a ruleset's values, worked out once so that play need not.

use super::Roles;
use crate::{Bitboard, Color, Direction, Kind, Numbers, Role, Style, Variant, lines::Lines};

/// The two games' own code, and the engine's, are made for no greater number.
const MOST_WHEN_SPECIALISED: u8 = 99;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Derived {
    pub(crate) specialised: Option<Variant>,
    pub(crate) floor: Bitboard,
    /// For each side, the squares from which a pawn has a double step.
    pub(crate) double_steppers: [Bitboard; 2],
    /// For each side, the squares whose pawns can be moved all at once: they only leap, do not shoot or heal, and
    /// are too far back to promote.
    pub(crate) plain_pawns: [Bitboard; 2],
    /// Every leap of an attack line, in every facing. Read from a target, it finds all who might leap at it.
    pub(crate) attack_leaps: Lines,
    pub(crate) strikers: [Roles; 2],
    pub(crate) passers: [Roles; 2],
}

impl Derived {
    pub(super) const BLANK: Derived = Derived {
        specialised: None,
        floor: Bitboard::EMPTY,
        double_steppers: [Bitboard::EMPTY; 2],
        plain_pawns: [Bitboard::EMPTY; 2],
        attack_leaps: Lines::NONE,
        strikers: [Roles(0); 2],
        passers: [Roles(0); 2],
    };
}

impl Numbers {
    /// To be called once every key has its value. `base` is the base's own numbers, unless these are them.
    pub(crate) fn derive(&mut self, base: Option<&Numbers>) {
        let roles = |color, test: &dyn Fn(Role, &Kind) -> bool| {
            Roles(
                Role::ALL
                    .into_iter()
                    .filter(|&role| test(role, self.kind(color, role)))
                    .map(|it| 1 << it as u8)
                    .sum(),
            )
        };
        let facings =
            self.kinds().flat_map(|kind| Direction::ALL.map(|to| kind.attack_lines.turned(kind.forward, to)));
        let is_specialised =
            self.variant != Variant::Chess && base.is_none_or(|base| self.differs_only_in_numbers(base));
        self.derived = Derived {
            specialised: is_specialised.then_some(self.variant),
            floor: self.size.squares() & !self.walls,
            double_steppers: Color::ALL.map(|color| self.double_steppers(color)),
            plain_pawns: Color::ALL.map(|color| self.plain_pawns(color)),
            attack_leaps: facings.fold(Lines::NONE, Lines::with_leaps_of),
            strikers: Color::ALL.map(|color| roles(color, &|_, kind| kind.style == Style::Strike)),
            passers: Color::ALL
                .map(|color| roles(color, &|_, kind| kind.turns && kind.is_round() && !self.has_flanking())),
        };
    }

    /// Why kings cannot castle whatever the ruleset says, if they cannot.
    pub(crate) fn bar_to_castling(&self) -> Option<&'static str> {
        let goes_far = |color| {
            let mut lines = self.kind(color, Role::King).all_lines();
            lines.any(|line| line.range > 1 || line.right.abs() > 1 || line.ahead.abs() > 1)
        };
        if self.size != super::Size::FULL {
            Some("castling needs the 8x8 board")
        } else {
            Color::ALL
                .into_iter()
                .any(goes_far)
                .then_some("castling needs kings that go and attack only one square")
        }
    }

    fn double_steppers(&self, color: Color) -> Bitboard {
        let mut moves = self.kind(color, Role::Pawn).moves();
        let is_own_move =
            moves.any(|line| matches!((line.right, line.ahead, line.range), (0, 2, _) | (0, 1, 2..)));
        if self.double_step && !is_own_move { self.rank(color, 1) } else { Bitboard::EMPTY }
    }

    fn plain_pawns(&self, color: Color) -> Bitboard {
        let pawn = self.kind(color, Role::Pawn);
        let slides = pawn.move_lines.can_slide() || pawn.attack_lines.can_slide();
        if slides || pawn.style == Style::Shoot || pawn.heal.is_some() {
            return Bitboard::EMPTY;
        }
        let stride = pawn.all_lines().map(|line| line.ahead.max(0) as u8).max().unwrap_or(0);
        let is_far_back = |&rank: &u8| rank + stride.max(if rank == 1 { 2 } else { 0 }) < self.size.ranks - 1;
        (0..self.size.ranks)
            .filter(is_far_back)
            .fold(Bitboard::EMPTY, |ranks, rank| ranks | self.rank(color, rank))
    }

    /// Whether the base becomes these rules by the numbers and switches that its own code reads.
    fn differs_only_in_numbers(&self, base: &Numbers) -> bool {
        let mut changed = Numbers { derived: self.derived, ..*base };
        let small = |number: u8| number.min(MOST_WHEN_SPECIALISED);
        for (index, kind) in changed.kinds.as_flattened_mut().iter_mut().enumerate() {
            let role = Role::ALL[index % 6];
            (kind.hp, kind.attack) = (small(self.hp(role)), small(self.attack(role)));
            if self.variant == Variant::Hitpoint {
                (kind.heal, kind.fatigue) = (kind.heal.map(|_| small(self.heal())), small(self.fatigue()));
            }
        }
        if self.variant == Variant::Battle {
            (changed.retaliation, changed.quiet_moves) = (self.retaliation, self.quiet_moves);
            changed.stand_moves = self.stand_moves.or(base.stand_moves);
        }
        changed == *self
    }
}
