use std::{fmt, str::FromStr};

use crate::{Bitboard, Direction, UnknownName};

macro_rules! squares {
    ($($name:ident)*) => {
        /// A square of the board. `square as usize` runs from 0 for a1, along the ranks, to 63 for h8.
        ///
        /// ```
        /// use hpchess_rules::{Direction, Square};
        ///
        /// let square: Square = "e4".parse()?;
        /// assert_eq!((square.file(), square.rank()), (4, 3));
        /// assert_eq!(square.step(Direction::West), Some(Square::D4));
        /// # Ok::<(), hpchess_rules::UnknownName>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(missing_docs)]
        pub enum Square { $($name),* }

        impl Square {
            /// Every square, from a1 to h8.
            pub const ALL: [Square; 64] = [$(Square::$name),*];

            /// The match compiles to a single `and`, where indexing `ALL` would load from memory. Inlining
            /// it by force would come before that, and leave a jump table wherever the caller tests the square.
            #[inline]
            pub(crate) const fn from_low_bits(bits: u32) -> Square {
                $(const $name: u32 = Square::$name as u32;)*
                match bits & 63 {
                    $($name => Square::$name,)*
                    _ => unreachable!(),
                }
            }
        }
    };
}

squares! {
    A1 B1 C1 D1 E1 F1 G1 H1
    A2 B2 C2 D2 E2 F2 G2 H2
    A3 B3 C3 D3 E3 F3 G3 H3
    A4 B4 C4 D4 E4 F4 G4 H4
    A5 B5 C5 D5 E5 F5 G5 H5
    A6 B6 C6 D6 E6 F6 G6 H6
    A7 B7 C7 D7 E7 F7 G7 H7
    A8 B8 C8 D8 E8 F8 G8 H8
}

impl Square {
    /// The square on a file and a rank, each counted from 0, if that is on the board.
    #[inline]
    pub const fn at(file: u8, rank: u8) -> Option<Square> {
        if file < 8 && rank < 8 { Some(Square::from_low_bits((rank * 8 + file) as u32)) } else { None }
    }

    /// The file, from 0 for the a-file to 7.
    #[inline]
    pub const fn file(self) -> u8 {
        self as u8 % 8
    }

    /// The rank, from 0 for White's first to 7.
    #[inline]
    pub const fn rank(self) -> u8 {
        self as u8 / 8
    }

    /// The neighbour in a direction, unless the board ends there.
    #[inline]
    pub fn step(self, direction: Direction) -> Option<Square> {
        Bitboard::from(self).shift(direction).first()
    }

    /// The number of king's steps to another square.
    #[inline]
    pub fn distance(self, other: Square) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }

    pub(crate) const fn offset_by(self, files: i8, ranks: i8) -> Option<Square> {
        Square::at(self.file().wrapping_add_signed(files), self.rank().wrapping_add_signed(ranks))
    }

    pub(crate) fn from_ascii(file: u8, rank: u8) -> Option<Square> {
        Square::at(file.to_ascii_lowercase().wrapping_sub(b'a'), rank.wrapping_sub(b'1'))
    }

    pub(crate) fn file_letter(self) -> char {
        char::from(b'a' + self.file())
    }

    pub(crate) fn rank_digit(self) -> char {
        char::from(b'1' + self.rank())
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank_digit())
    }
}

impl FromStr for Square {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Square, UnknownName> {
        match *text.as_bytes() {
            [file, rank] => Square::from_ascii(file, rank),
            _ => None,
        }
        .ok_or_else(|| UnknownName::new(text, "a square from a1 to h8"))
    }
}
