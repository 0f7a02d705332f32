//! All of an ending but where its kings stand, and what a move makes of it.

use arrayvec::ArrayVec;
use hpchess_rules::{Battle, Bitboard, Color, Direction, Numbers, Position, Role, Rules, Square};

use crate::endings::{
    combat::{blow, pawn_steps},
    king_set::{HUNTER, Kings, PREY},
    symmetry::Symmetry,
};

const MAX_OFFICERS: usize = 2;
/// The first officer has this many places that no symmetry tells apart, and the second has the others.
const FIRST_PLACES: usize = 32;
const SECOND_PLACES: usize = 256;
const SEVENTH_RANK: u8 = 6;

/// A pawn counts as one that cannot turn. Its facing says which way it goes, so the symmetries hold for it too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Officer {
    pub(super) role: Role,
    hp: u8,
    pub(super) square: Square,
    pub(super) facing: Direction,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Formation {
    /// The HP of the [`HUNTER`]'s king and of the [`PREY`].
    pub(super) kings: [u8; 2],
    /// The hunter's, by role and then HP.
    pub(super) officers: ArrayVec<Officer, MAX_OFFICERS>,
}

/// The formations that differ only in where their officers stand and face, as the first of them.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Stage(Formation);

/// A position of such an ending.
pub(super) struct Placement {
    pub(super) formation: Formation,
    pub(super) kings: [Square; 2],
    /// [`HUNTER`] or [`PREY`].
    pub(super) turn: usize,
}

impl Placement {
    pub(super) fn of(position: &Position) -> Option<Placement> {
        let others = position.occupied() & !position.by_role(Role::King);
        let hunter: Color = position.piece_at(others.first()?)?.color();
        let mut officers = ArrayVec::new();
        for square in others {
            let piece = position.piece_at(square).filter(|it| it.color() == hunter)?;
            officers
                .try_push(Officer { role: piece.role(), hp: piece.hp(), square, facing: piece.facing() })
                .ok()?;
        }
        officers.sort();
        // With company, a pawn's promotions would lead to too many large stages.
        (officers.len() == 1 || officers[0].role != Role::Pawn).then_some(())?;
        Some(Placement {
            formation: Formation { kings: [hunter, !hunter].map(|color| position.king_hp(color)), officers },
            kings: [position.king(hunter)?, position.king(!hunter)?],
            turn: usize::from(position.turn() != hunter),
        })
    }
}

impl Formation {
    /// `None` once a king or the last officer has died.
    pub(super) fn stage(&self) -> Option<Stage> {
        (!self.officers.is_empty() && !self.kings.contains(&0)).then(|| Stage(self.placed(0)))
    }

    pub(super) fn squares(&self) -> Bitboard {
        self.officers.iter().map(|officer| officer.square).collect()
    }

    /// Where the kings may stand.
    pub(super) fn room(&self) -> Kings {
        let is_sound = self.squares().count() as usize == self.officers.len();
        if is_sound { Kings::apart().avoiding(self.squares()) } else { Kings::NONE }
    }

    /// The squares that an officer reaches, past these other pieces.
    pub(super) fn reach(&self, officer: &Officer, others: Bitboard) -> Bitboard {
        Battle::reach(officer.role, officer.facing, officer.square, self.squares() | others)
    }

    /// The empty squares that an officer may go to and stay what it is. A pawn must face north.
    pub(super) fn steps(&self, officer: &Officer) -> Bitboard {
        match officer.role {
            Role::Pawn if officer.square.rank() == SEVENTH_RANK => Bitboard::EMPTY,
            Role::Pawn => pawn_steps(officer.square, Direction::North, self.squares()),
            _ => self.reach(officer, Bitboard::EMPTY) & !self.squares(),
        }
    }

    /// What a pawn that faces north may become by its next step.
    pub(super) fn promotions(&self, numbers: &Numbers) -> impl Iterator<Item = Formation> {
        let pawn = self.officers[0];
        let is_due = pawn.role == Role::Pawn && pawn.square.rank() == SEVENTH_RANK;
        numbers.promotions().filter(move |_| is_due).map(move |role| {
            let hp = numbers.promoted_hp(Color::White, pawn.hp, role);
            let officer = Officer { role, hp, square: Square::ALL[pawn.square as usize + 8], ..pawn };
            Formation { kings: self.kings, officers: [officer].into_iter().collect() }
        })
    }

    /// After a side's blow between the bare king and an officer, or else the other king.
    pub(super) fn after_blow(&self, numbers: &Numbers, side: usize, officer: Option<usize>) -> Formation {
        let mut next = self.clone();
        let [king, prey] = &mut next.kings;
        let (role, hunter) = match officer.map(|index| &mut next.officers[index]) {
            Some(officer) => (officer.role, &mut officer.hp),
            None => (Role::King, king),
        };
        let fighters = [(role, *hunter), (Role::King, *prey)];
        let left = blow(numbers, fighters[side], fighters[1 - side]);
        (*hunter, *prey) = (left[side], left[1 - side]);
        next.officers.retain(|officer| officer.hp > 0);
        next.officers.sort();
        next
    }

    /// The number, within its stage, of the formation that a symmetry makes of this one.
    pub(super) fn number(&self) -> (usize, Symmetry) {
        let first = self.officers[0];
        let symmetry = Symmetry::standardising(first.square, first.facing);
        let square = symmetry.of(first.square);
        let number = usize::from(4 * square.rank() + square.file());
        let place =
            |it: &Officer| 64 * symmetry.of_facing(it.facing) as usize + symmetry.of(it.square) as usize;
        (self.officers.get(1).map_or(number, |second| SECOND_PLACES * number + place(second)), symmetry)
    }

    fn placed(&self, mut number: usize) -> Formation {
        let mut placed = self.clone();
        if let Some(second) = placed.officers.get_mut(1) {
            (second.square, second.facing) = (Square::ALL[number % 64], Direction::ALL[number / 64 % 4]);
            number /= SECOND_PLACES;
        }
        let first = &mut placed.officers[0];
        (first.square, first.facing) = (Square::ALL[number / 4 * 8 + number % 4], Direction::North);
        placed
    }
}

impl Stage {
    /// How many formations it has.
    pub(super) fn size(&self) -> usize {
        FIRST_PLACES * if self.0.officers.len() == 1 { 1 } else { SECOND_PLACES }
    }

    pub(super) fn formation(&self, number: usize) -> Formation {
        self.0.placed(number)
    }

    /// The stages that one blow or promotion leads to.
    pub(super) fn sequels(&self, numbers: &Numbers) -> Vec<Stage> {
        let parties = (0..self.0.officers.len()).map(Some).chain([None]);
        let blows =
            parties.flat_map(|officer| [HUNTER, PREY].map(|side| self.0.after_blow(numbers, side, officer)));
        let mut advanced = self.0.clone();
        advanced.officers[0].square = Square::A7;
        blows.chain(advanced.promotions(numbers)).filter_map(|formation| formation.stage()).collect()
    }
}

/// A set of a stage's positions with one side to move, by the formation's number.
pub(super) struct Table(pub(super) Vec<Kings>);

impl Table {
    pub(super) fn get(&self, formation: &Formation) -> Kings {
        let (number, symmetry) = formation.number();
        self.0[number].before(symmetry)
    }

    pub(super) fn contains(&self, placement: &Placement) -> bool {
        self.get(&placement.formation).contains(placement.kings)
    }
}
