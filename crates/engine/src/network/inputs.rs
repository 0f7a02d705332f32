//! What a network sees. Each input is a fact that holds or does not, and each side sees the board its own way:
//! from its own edge, and mirrored if need be so that its king is on the left half.
//!
//! A change here changes what every network file means, so it needs a new format.

use Factor::{Alike, Graded};
use hpchess_rules::{Color, Numbers, Piece, Position, Role, Square};

/// A table of inputs: one for each combination of values along its axes.
#[derive(Clone, Copy, Debug)]
pub struct Family {
    /// The length of each axis. The last varies fastest.
    pub axes: &'static [usize],
    /// For training only: which of them have something to learn from each other.
    pub factors: &'static [Factor],
}

/// Rows that the inputs which agree on some axes share in training, as in any NNUE trainer's factorizer.
#[derive(Clone, Copy, Debug)]
pub enum Factor {
    /// They share one row.
    Alike(&'static [usize]),
    /// Along their last axis, which is an amount, they lie on a line through this many evenly spaced rows.
    Graded(&'static [usize], usize),
}

impl Family {
    /// How many inputs it has.
    pub const fn size(&self) -> usize {
        let (mut size, mut axis) = (1, 0);
        while axis < self.axes.len() {
            size *= self.axes[axis];
            axis += 1;
        }
        size
    }
}

/// One game's inputs.
pub(crate) trait Features {
    /// 4 if facing matters, or else 1.
    const FACINGS: usize;
    /// A piece further than this from the king, by file or rank, is seen as this far.
    const RADIUS: usize;
    /// The grades of HP that are told apart. A role with no more HP than that is seen exactly.
    const GRADES: usize;
    /// The families of [`relations`](Features::relations).
    const RELATIONS: &'static [Family];

    /// Whether the board is whole, left and right are alike, and a king's facing means nothing.
    const IS_SYMMETRIC: bool = true;
    /// With more pieces a side, a network is not used.
    const MAX_ARMY: u32 = crate::strategy::MAX_ARMY as u32;

    /// Three inputs for each piece, which change only when the piece or the viewer's king does.
    const PIECES: [Family; 3] = [
        // Where it stands: side, role, facing, rank and file.
        Family {
            axes: &[2, 6, Self::FACINGS, 8, 8],
            factors: &[Alike(&[0, 1]), Alike(&[0, 1, 3, 4]), Alike(&[0, 1, 2, 3])],
        },
        // Where it lies from the viewer's king: side, role, facing, ranks and files.
        Family {
            axes: &[2, 6, Self::FACINGS, 2 * Self::RADIUS + 1, 2 * Self::RADIUS + 1],
            factors: &[Alike(&[0, 3, 4]), Alike(&[0, 1, 3, 4])],
        },
        // Its health: side, role, zone around the viewer's king, and grade of HP.
        Family {
            axes: &[2, 6, ZONES, Self::GRADES],
            factors: &[
                Graded(&[0], 2),
                Graded(&[0, 1], 3),
                Graded(&[0, 1], 9),
                Graded(&[0, 2], 4),
                Graded(&[0, 1, 2], 2),
            ],
        },
    ];
    /// By the viewer's king and a square, as it sees them: the square's place from the king, and its zone.
    const BEARINGS: &'static [[(u8, u8); 64]; 64] = &bearings(Self::RADIUS);
    const PIECE_INPUTS: usize = start_of(&Self::PIECES, 3);
    const INPUTS: usize = Self::PIECE_INPUTS + start_of(Self::RELATIONS, Self::RELATIONS.len());

    /// Tells `see` the facts that depend on what pieces can reach, each with the side that sees it. Any move may change
    /// them, so they are found afresh for every evaluation. They are numbered from 0.
    fn relations(position: &Position, see: impl FnMut(Color, usize));
}

/// Beside the king, within two squares of it, within four, and beyond.
const ZONES: usize = 4;

const fn bearings(radius: usize) -> [[(u8, u8); 64]; 64] {
    const fn offset(line: usize, king: usize, radius: usize) -> usize {
        let offset = (line + radius).saturating_sub(king);
        if offset < 2 * radius { offset } else { 2 * radius }
    }
    let (mut table, mut index) = ([[(0, 0); 64]; 64], 0_usize);
    while index < 64 * 64 {
        let (king, square) = (index / 64, index % 64);
        let (ranks, files) = ((square / 8).abs_diff(king / 8), (square % 8).abs_diff(king % 8));
        let distance = if ranks > files { ranks } else { files };
        let place =
            offset(square / 8, king / 8, radius) * (2 * radius + 1) + offset(square % 8, king % 8, radius);
        table[king][square] =
            (place as u8, (ranks + files > 1) as u8 + (distance > 2) as u8 + (distance > 4) as u8);
        index += 1;
    }
    table
}

/// The number of a family's first input.
pub(crate) const fn start_of(families: &[Family], index: usize) -> usize {
    if index == 0 { 0 } else { start_of(families, index - 1) + families[index - 1].size() }
}

/// The number of the input at a place in one of some families. All but the place is known at compile time.
#[inline(always)]
pub(crate) fn input<const AXES: usize>(families: &[Family], family: usize, place: [usize; AXES]) -> usize {
    let (mut start, mut within) = (0, 0);
    for earlier in &families[..family] {
        start += earlier.size();
    }
    for (length, value) in families[family].axes.iter().zip(place) {
        debug_assert!(value < *length);
        within = within * length + value;
    }
    start + within
}

/// The HP of each side's roles as a grade, from 0.
#[derive(Clone, Debug)]
pub(crate) struct Grades([[[u8; 256]; 6]; 2]);

impl Grades {
    pub(crate) fn new<N: Features>(numbers: &Numbers) -> Grades {
        let grades = N::GRADES;
        Grades(Color::ALL.map(|color| {
            Role::ALL.map(|role| {
                let full = usize::from(numbers.kind(color, role).hp());
                std::array::from_fn(|hp| ((hp.clamp(1, full) - 1) * grades / full.max(grades)) as u8)
            })
        }))
    }
}

/// How one side sees the board. It changes only when that side's king moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct View {
    color: Color,
    /// Turns a square's number into its number in this view.
    flip: u8,
    /// What is then taken off, to bring a low board's edge to the first rank.
    drop: u8,
    /// In this view.
    king: u8,
}

impl View {
    #[inline(always)]
    pub(crate) fn new<N: Features>(position: &Position, color: Color, king: Square) -> View {
        let flip = 56 * color as u8 + 7 * u8::from(N::IS_SYMMETRIC && king.file() >= 4);
        let drop = if N::IS_SYMMETRIC { 0 } else { 8 * (8 - position.numbers().ranks()) * color as u8 };
        View { color, flip, drop, king: (king as u8 ^ flip) - drop }
    }

    #[inline(always)]
    pub(crate) fn inputs<N: Features>(self, grades: &Grades, square: Square, piece: Piece) -> [usize; 3] {
        let (side, role) = (usize::from(piece.color() != self.color), piece.role() as usize);
        let facing = if N::FACINGS == 1 || N::IS_SYMMETRIC && piece.role() == Role::King {
            0
        } else {
            self.facing(piece)
        };
        let square = (square as u8 ^ self.flip) - self.drop;
        let (bearing, zone) = N::BEARINGS[usize::from(self.king % 64)][usize::from(square % 64)];
        let grade = usize::from(grades.0[piece.color() as usize][role][usize::from(piece.hp())]);
        [
            input(&N::PIECES, 0, [side, role, facing, 0, 0]) + usize::from(square),
            input(&N::PIECES, 1, [side, role, facing, 0, 0]) + usize::from(bearing),
            input(&N::PIECES, 2, [side, role, zone.into(), grade]),
        ]
    }

    /// Turning the board over swaps north with south, and mirroring it swaps east with west.
    #[inline(always)]
    fn facing(self, piece: Piece) -> usize {
        let facing = piece.facing() as u8;
        let is_reversed = if facing.is_multiple_of(2) { self.flip >= 56 } else { self.flip & 7 != 0 };
        usize::from(facing ^ (2 * u8::from(is_reversed)))
    }
}
