//! One key for positions that play alike.

use hpchess_rules::{Color, Direction, Position, Role, Square};

/// A hash of the board that leaves out the facings of the kings and of a side that turns freely, and is
/// shared by most of its mirror images.
pub fn key(position: &Position, turns_freely: Option<Color>) -> u64 {
    let anchor = position.king(Color::White).expect("the game goes on");
    let pawnless = position.by_role(Role::Pawn).is_empty();
    // From the board's centre, in half squares, so that squares and facings are reflected alike.
    let centred = |square: Square| (2 * square.file() as i8 - 7, 2 * square.rank() as i8 - 7);
    let (x, y) = centred(anchor);
    let (x_sign, y_sign) = (x.signum(), if pawnless { y.signum() } else { 1 });
    let transposed = pawnless && y.abs() > x.abs();
    let reflect = |(x, y): (i8, i8)| {
        let (x, y) = ((x * x_sign) as u8, (y * y_sign) as u8);
        if transposed { (y, x) } else { (x, y) }
    };
    position.pieces().fold(0, |hash, (square, piece)| {
        let (x, y) = reflect(centred(square));
        let is_unfaced = piece.role() == Role::King || Some(piece.color()) == turns_freely;
        let (dx, dy) = if is_unfaced { (0, 0) } else { reflect(vector(piece.facing())) };
        let fields = [x, y, dx, dy, piece.hp(), piece.role() as u8, piece.color() as u8, 0];
        hash ^ mix(u64::from_le_bytes(fields))
    })
}

fn vector(facing: Direction) -> (i8, i8) {
    match facing {
        Direction::North => (0, 1),
        Direction::East => (1, 0),
        Direction::South => (0, -1),
        Direction::West => (-1, 0),
    }
}

/// The finaliser of SplitMix64.
fn mix(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
