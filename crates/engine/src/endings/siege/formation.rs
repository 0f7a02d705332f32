//! All of a position but where its kings stand, and the formations that a side's moves lead to.

use hpchess_rules::{Battle, Bitboard, Color, Direction, Numbers, Position, Role, Rules, Square};

use super::passage::Passage;
use crate::endings::{
    combat::{between, blow, pawn_steps},
    king_set::{HUNTER, Kings},
};

/// Any piece but a king.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Unit {
    pub(super) square: Square,
    pub(super) is_hunters: bool,
    pub(super) role: Role,
    pub(super) hp: u8,
    pub(super) facing: Direction,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Formation {
    /// Their HP, by side.
    pub(super) kings: [u8; 2],
    /// By square. There are none once a king has died.
    pub(super) units: Vec<Unit>,
}

/// How an officer may move. It may always attack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gait {
    Still,
    Legal,
    /// As if it faced every way at once.
    Free,
}

/// Is told where the kings must stand for a move, and what it leads to.
type Emit<'a> = &'a mut dyn FnMut(Passage, Formation);

impl Formation {
    pub(super) fn of(position: &Position, hunter: Color) -> Formation {
        let units =
            position.pieces().filter(|(_, piece)| piece.role() != Role::King).map(|(square, it)| Unit {
                square,
                is_hunters: it.color() == hunter,
                role: it.role(),
                hp: it.hp(),
                facing: it.facing(),
            });
        Formation { kings: [hunter, !hunter].map(|color| position.king_hp(color)), units: units.collect() }
            .tidied()
    }

    /// Whether the result is known with no more play.
    pub(super) fn is_final(&self) -> bool {
        self.units.is_empty()
    }

    pub(super) fn hunters(&self) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(|unit| unit.is_hunters)
    }

    /// Where the kings may stand.
    pub(super) fn room(&self) -> Kings {
        Kings::apart().avoiding(self.squares())
    }

    /// Every move of a side, but for its king's steps and passes, which leave the formation as it is.
    pub(super) fn for_each_move(
        &self,
        numbers: &Numbers,
        side: usize,
        gait: impl Fn(Role) -> Gait,
        emit: Emit<'_>,
    ) {
        let emit = &mut |passage, next: Formation| emit(passage, next.tidied());
        let (mut next, foe) = (self.clone(), 1 - side);
        [next.kings[side], next.kings[foe]] =
            blow(numbers, (Role::King, self.kings[side]), (Role::King, self.kings[foe]));
        emit(Passage::Duel, next);

        for (index, unit) in self.units.iter().enumerate() {
            if unit.is_hunters == (side == HUNTER) {
                let gait = if unit.role == Role::Pawn { Gait::Legal } else { gait(unit.role) };
                self.attacks(numbers, side, index, gait, emit);
                self.quiet_moves(numbers, index, gait, emit);
            } else {
                let mut next = self.clone();
                let [king, left] = blow(numbers, (Role::King, self.kings[side]), (unit.role, unit.hp));
                (next.kings[side], next.units[index].hp) = (king, left);
                emit(Passage::ByKing { side, target: unit.square, kills: left == 0 }, next);
            }
        }
    }

    fn attacks(&self, numbers: &Numbers, side: usize, index: usize, gait: Gait, emit: Emit<'_>) {
        let (unit, mut next) = (self.units[index], self.clone());
        let (striker, reach) = ((unit.role, unit.hp), self.reach(&unit, gait));
        [next.units[index].hp, next.kings[1 - side]] =
            blow(numbers, striker, (Role::King, self.kings[1 - side]));
        emit(Passage::AtKing { side, from: unit.square, reach: reach & !self.squares() }, next);

        for (target, victim) in self.units.iter().enumerate() {
            if victim.is_hunters != unit.is_hunters && reach.contains(victim.square) {
                let mut next = self.clone();
                [next.units[index].hp, next.units[target].hp] =
                    blow(numbers, striker, (victim.role, victim.hp));
                let to = if next.units[target].hp == 0 { victim.square } else { unit.square };
                next.arrive(numbers, index, to, Passage::Advance(between(unit.square, victim.square)), emit);
            }
        }
    }

    fn quiet_moves(&self, numbers: &Numbers, index: usize, gait: Gait, emit: Emit<'_>) {
        let unit = self.units[index];
        let way = |to| between(unit.square, to) | Bitboard::from(to);
        if unit.role == Role::Pawn {
            for to in pawn_steps(unit.square, unit.facing, self.squares()) {
                self.clone().arrive(numbers, index, to, Passage::Advance(way(to)), emit);
            }
        } else if gait != Gait::Still {
            for to in self.reach(&unit, gait) & !self.squares() {
                self.clone().arrive(numbers, index, to, Passage::Manoeuvre(way(to)), emit);
            }
            for facing in Direction::ALL.into_iter().filter(|&it| gait == Gait::Legal && it != unit.facing) {
                let mut next = self.clone();
                next.units[index].facing = facing;
                emit(Passage::Manoeuvre(Bitboard::EMPTY), next);
            }
        }
    }

    /// Puts a unit on a square, as each thing that it may become there.
    fn arrive(mut self, numbers: &Numbers, index: usize, square: Square, passage: Passage, emit: Emit<'_>) {
        let unit = Unit { square, ..self.units[index] };
        if unit.role != Role::Pawn || (1..7).contains(&square.rank()) {
            self.units[index] = unit;
            return emit(passage, self);
        }
        for role in numbers.promotions() {
            self.units[index] = Unit { role, hp: numbers.promoted_hp(Color::White, unit.hp, role), ..unit };
            emit(passage, self.clone());
        }
    }

    /// The squares that a unit reaches, if no king is in the way.
    fn reach(&self, unit: &Unit, gait: Gait) -> Bitboard {
        let facings = Direction::ALL.into_iter().filter(|&it| gait == Gait::Free || it == unit.facing);
        facings
            .fold(Bitboard::EMPTY, |all, it| all | Battle::reach(unit.role, it, unit.square, self.squares()))
    }

    fn squares(&self) -> Bitboard {
        self.units.iter().map(|unit| unit.square).collect()
    }

    /// In the one form that it shares with all that play alike.
    fn tidied(mut self) -> Formation {
        if self.kings.contains(&0) {
            return Formation { kings: self.kings.map(|hp| hp.min(1)), units: Vec::new() };
        }
        self.units.retain(|unit| unit.hp > 0);
        self.units.sort_unstable();
        self
    }
}
