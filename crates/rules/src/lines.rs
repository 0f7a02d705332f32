//! A piece's lines in twelve bytes, from which its reach is worked out with no table of its own.

use std::hint::cold_path;

use crate::{Bitboard, Direction, Square, sliding};

/// One way that a piece can go or attack, as it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Line {
    /// The squares to the right of one step, from -3 to 3.
    pub right: i8,
    /// The squares ahead of one step, from -3 to 3.
    pub ahead: i8,
    /// How often the step may be repeated: 1 for a leap, and 7 for a slide to the edge.
    pub range: u8,
}

pub(crate) const UNLIMITED: u8 = 7;

/// The eight ways to slide, clockwise from north.
pub(crate) const WAYS: [(i8, i8); 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// Packed, since a position carries 24 of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, packed(4))]
pub(crate) struct Lines {
    /// A bit for what each leap adds to a square's index, modulo 64. A slide's first square counts as a leap.
    leaps: u64,
    /// Four bits for each of the [`WAYS`]: whether it slides, above the most squares, where 0 is any number.
    slides: u32,
}

const STRAIGHT: u32 = 0x0808_0808;
const DIAGONAL: u32 = 0x8080_8080;

/// By distance and square: the squares within so many king's steps.
static WITHIN: [[u64; 64]; 8] = {
    let (mut table, mut i) = ([[0; 64]; 8], 0_usize);
    while i < 8 * 64 * 64 {
        let (distance, from, to) = (i / 4096, i / 64 % 64, i % 64);
        if (from % 8).abs_diff(to % 8) <= distance && (from / 8).abs_diff(to / 8) <= distance {
            table[distance][from] |= 1 << to;
        }
        i += 1;
    }
    table
};

/// For the straight ways and the diagonal ones: by a set of the four and a square, their rays on an empty board.
static RAYS: [[[u64; 64]; 16]; 2] = {
    let (mut table, mut i) = ([[[0; 64]; 16]; 2], 0);
    while i < 8 * 16 * 64 {
        let (way, set, from) = (i / 1024, i / 64 % 16, i % 64);
        if set >> (way / 2) & 1 == 1 {
            table[way % 2][set][from] |= sliding::ray(Square::ALL[from], WAYS[way].0, WAYS[way].1);
        }
        i += 1;
    }
    table
};

/// By a leap's bit: the squares from which it stays on the board.
static ORIGINS: [u64; 64] = {
    let (mut table, mut i) = ([0; 64], 0);
    while i < 49 * 64 {
        let (right, ahead, from) = ((i / 448) as i8 - 3, (i / 64 % 7) as i8 - 3, i % 64);
        if Square::ALL[from].offset_by(right, ahead).is_some() {
            table[bit(right, ahead) as usize] |= 1 << from;
        }
        i += 1;
    }
    table
};

const fn bit(right: i8, ahead: i8) -> u32 {
    (8 * ahead + right) as u32 % 64
}

impl Lines {
    pub(crate) const NONE: Lines = Lines { leaps: 0, slides: 0 };

    /// Equal moves give equal values, however they are listed.
    pub(crate) fn new(lines: impl IntoIterator<Item = Line> + Clone) -> Lines {
        let leaps = lines.clone().into_iter().fold(0, |leaps, line| leaps | 1 << bit(line.right, line.ahead));
        let mut all = Lines { leaps, slides: 0 };
        for (way, (right, ahead)) in WAYS.into_iter().enumerate() {
            let along = lines.clone().into_iter().filter(|line| (line.right, line.ahead) == (right, ahead));
            let mut range = along.map(|line| line.range).max().unwrap_or(0);
            // A slide's last square adds nothing if a leap goes there too.
            while (2..=3).contains(&range) && all.leaps_by(right * range as i8, ahead * range as i8) {
                range -= 1;
            }
            if range > 1 {
                all.slides |= u32::from(8 + range % UNLIMITED) << (4 * way);
            }
        }
        all
    }

    pub(crate) fn list(self) -> impl Iterator<Item = Line> + Clone {
        let steps = (-3..=3).rev().flat_map(|ahead| (-3..=3).map(move |right| (right, ahead)));
        steps
            .map(move |(right, ahead)| Line { right, ahead, range: self.range(right, ahead) })
            .filter(|line| line.range > 0)
    }

    /// How often a step may be made in one move: 0 if it may not.
    pub(crate) fn range(self, right: i8, ahead: i8) -> u8 {
        match WAYS.iter().position(|&way| way == (right, ahead)).map(|way| self.slides >> (4 * way) & 15) {
            Some(8) => UNLIMITED,
            Some(limited @ 9..) => limited as u8 - 8,
            _ => self.leaps_by(right, ahead).into(),
        }
    }

    fn leaps_by(self, right: i8, ahead: i8) -> bool {
        self.leaps >> bit(right, ahead) & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn can_slide(self) -> bool {
        self.slides != 0
    }

    /// The leaps of both, and no slide.
    pub(crate) fn with_leaps_of(self, other: Lines) -> Lines {
        Lines { leaps: self.leaps | other.leaps, slides: 0 }
    }

    /// The same lines for a piece that has turned from one facing to another.
    #[inline(always)]
    pub(crate) fn turned(self, from: Direction, to: Direction) -> Lines {
        if from == to {
            return self;
        }
        // The leaps are laid out around d4, so that they can be flipped as a board is.
        const D4: u32 = Square::D4 as u32;
        let flip = |board: u64| board.swap_bytes() >> 8;
        let quarters = (to as u32 + 4 - from as u32) % 4;
        let leaps = match quarters {
            1 => flip(transpose(self.leaps.rotate_left(D4))).rotate_right(D4),
            2 => self.leaps.reverse_bits().rotate_left(1),
            _ => transpose(flip(self.leaps.rotate_left(D4))).rotate_right(D4),
        };
        Lines { leaps, slides: self.slides.rotate_left(8 * quarters) }
    }

    /// The squares that they lead to on a board of 8 by 8. A slide ends on the first of the `blockers`.
    #[inline(always)]
    pub(crate) fn reach(self, from: Square, blockers: Bitboard) -> Bitboard {
        let (slides, index) = (self.slides, from as usize);
        let leapt = self.leaps.rotate_left(from as u32) & WITHIN[3][index];
        if slides == 0 {
            return Bitboard(leapt);
        }
        let rays = |kind: usize, flags: u32| {
            // The product gathers one bit of each byte.
            RAYS[kind][((flags & 0x0101_0101).wrapping_mul(0x1020_4080) >> 28) as usize][index]
        };
        let mut slid = 0;
        if slides & STRAIGHT != 0 {
            slid |= sliding::straight(from, blockers).0 & rays(0, slides >> 3);
        }
        if slides & DIAGONAL != 0 {
            slid |= sliding::diagonal(from, blockers).0 & rays(1, slides >> 7);
        }
        let mut limits = slides & !(STRAIGHT | DIAGONAL);
        while limits != 0 {
            cold_path();
            let way = limits.trailing_zeros() as usize / 4;
            slid &= !RAYS[way % 2][1 << (way / 2)][index] | WITHIN[(limits >> (4 * way) & 7) as usize][index];
            limits &= !(7 << (4 * way));
        }
        Bitboard(leapt | slid)
    }

    /// For each leap: what it adds to a square's index, and where it takes all of `pieces`.
    #[inline(always)]
    pub(crate) fn leap_all(self, pieces: Bitboard) -> impl Iterator<Item = (i32, Bitboard)> {
        Bitboard(self.leaps).into_iter().map(move |bit| {
            let arrivals = (pieces.0 & ORIGINS[bit as usize]).rotate_left(bit as u32);
            ((bit as i32) << 26 >> 26, Bitboard(arrivals))
        })
    }
}

/// Swaps files with ranks, in blocks of four, two and one.
#[inline(always)]
fn transpose(mut board: u64) -> u64 {
    for (shift, mask) in
        [(28, 0x0000_0000_f0f0_f0f0), (14, 0x0000_cccc_0000_cccc), (7, 0x00aa_00aa_00aa_00aa)]
    {
        let differences = (board ^ board >> shift) & mask;
        board ^= differences ^ differences << shift;
    }
    board
}
