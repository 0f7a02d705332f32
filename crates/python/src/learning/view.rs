use hpchess_rules::{Color, Direction, Numbers, Square};

/// How one side sees the board: from its own edge, with the files unchanged.
#[derive(Clone, Copy)]
pub struct View {
    pub color: Color,
    files: u8,
    ranks: u8,
}

impl View {
    pub fn new(numbers: &Numbers, color: Color) -> View {
        View { color, files: numbers.files(), ranks: numbers.ranks() }
    }

    pub fn squares(self) -> usize {
        usize::from(self.files * self.ranks)
    }

    pub fn rank(self, square: Square) -> u8 {
        if self.color == Color::White { square.rank() } else { self.ranks - 1 - square.rank() }
    }

    pub fn index(self, square: Square) -> usize {
        usize::from(self.rank(square) * self.files + square.file())
    }

    /// Ahead, toward the last file, back, and toward the first file.
    pub fn facing(self, facing: Direction) -> u8 {
        let is_reversed = self.color == Color::Black && matches!(facing, Direction::North | Direction::South);
        (if is_reversed { facing.opposite() } else { facing }) as u8
    }
}
