//! How pieces move, as data. Each game lists its pieces' steps, and the tables are built from them at
//! compile time.

use crate::{Bitboard, Direction, Role, Square, sliding};

/// A step as (squares to the right, squares ahead) of where a piece faces.
type Step = (i8, i8);

pub(crate) const FORWARD_DIAGONALS: &[Step] = &[(-1, 1), (1, 1)];
pub(crate) const ALL_AROUND: &[Step] =
    &[(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// The moves of one role.
#[derive(Clone, Copy, Debug)]
pub struct Movement {
    steps: &'static [Step],
    slides_straight: bool,
    slides_diagonally: bool,
}

impl Movement {
    /// A piece that makes one of these steps, over anything between.
    pub(crate) const fn leaps(steps: &'static [Step]) -> Movement {
        Movement { steps, slides_straight: false, slides_diagonally: false }
    }

    /// A piece that repeats one of these one-square steps until something is in its way.
    pub(crate) const fn slides(steps: &'static [Step]) -> Movement {
        let mut movement = Movement::leaps(steps);
        let mut i = 0;
        while i < steps.len() {
            let straight = steps[i].0 == 0 || steps[i].1 == 0;
            movement.slides_straight |= straight;
            movement.slides_diagonally |= !straight;
            i += 1;
        }
        movement
    }

    /// The part of `range` that is not hidden behind other pieces. For a role that is known at compile
    /// time, the branches fold away.
    #[inline(always)]
    pub(crate) fn unblocked(self, range: Bitboard, square: Square, occupied: Bitboard) -> Bitboard {
        match (self.slides_straight, self.slides_diagonally) {
            (false, false) => range,
            (true, false) => range & sliding::straight(square, occupied),
            (false, true) => range & sliding::diagonal(square, occupied),
            (true, true) => {
                range & (sliding::straight(square, occupied) | sliding::diagonal(square, occupied))
            }
        }
    }

    pub(crate) const fn range(self, facing: Direction, square: Square) -> Bitboard {
        let mut range = 0;
        let mut i = 0;
        while i < self.steps.len() {
            let (right, ahead) = self.steps[i];
            let (files, ranks) = match facing {
                Direction::North => (right, ahead),
                Direction::East => (ahead, -right),
                Direction::South => (-right, -ahead),
                Direction::West => (-ahead, right),
            };
            if self.slides_straight || self.slides_diagonally {
                range |= sliding::ray(square, files, ranks);
            } else if let Some(to) = square.offset_by(files, ranks) {
                range |= 1 << to as u32;
            }
            i += 1;
        }
        Bitboard(range)
    }
}

/// Where each role could go on an empty board, for each facing and square.
#[derive(Debug)]
pub struct Ranges([[[Bitboard; 64]; 4]; 6]);

impl Ranges {
    pub(crate) const fn new(movements: [Movement; 6]) -> Ranges {
        let mut table = [[[Bitboard::EMPTY; 64]; 4]; 6];
        let mut i = 0;
        while i < 6 * 4 * 64 {
            let (role, facing, square) = (i / 256, i / 64 % 4, i % 64);
            table[role][facing][square] = movements[role].range(Direction::ALL[facing], Square::ALL[square]);
            i += 1;
        }
        Ranges(table)
    }

    #[inline(always)]
    pub(crate) fn get(&self, role: Role, facing: Direction, square: Square) -> Bitboard {
        self.0[role as usize][facing as usize][square as usize]
    }
}
