use std::fmt;

/// One of the four ways that a piece can face, or that a neighbour can lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Toward rank 8.
    North,
    /// Toward the h-file.
    East,
    /// Toward rank 1.
    South,
    /// Toward the a-file.
    West,
}

impl Direction {
    /// All four, clockwise from north. `direction as usize` indexes this.
    pub const ALL: [Direction; 4] = [Direction::North, Direction::East, Direction::South, Direction::West];

    #[inline]
    pub(crate) const fn from_low_bits(bits: u32) -> Direction {
        match bits & 3 {
            0 => Direction::North,
            1 => Direction::East,
            2 => Direction::South,
            _ => Direction::West,
        }
    }

    pub(crate) fn from_letter(letter: char) -> Option<Direction> {
        Direction::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_lowercase())
    }

    /// The direction that points the other way.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Direction {
        Direction::from_low_bits(self as u32 + 2)
    }

    /// `n`, `e`, `s` or `w`.
    pub const fn letter(self) -> char {
        ['n', 'e', 's', 'w'][self as usize]
    }

    /// What one step this way adds to a square's index.
    #[inline]
    pub(crate) const fn offset(self) -> i32 {
        [8, 1, -8, -1][self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["north", "east", "south", "west"][*self as usize])
    }
}
