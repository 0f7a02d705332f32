//! What each square means to one side, on a ruleset's board.

use std::array::from_fn;

use hpchess_rules::{Bitboard, Color, Direction, Kind, Line, Numbers, Role, Square};

/// The chance that a square of a board in play is empty.
const OPEN: f64 = 0.7;
const UNREACHABLE: u8 = u8::MAX;

pub(super) struct Geometry {
    /// From 0 in a corner to nearly 1 in the middle.
    pub(super) centrality: [f64; 64],
    /// From 0 on the outer files to nearly 1 on the middle ones.
    pub(super) inwardness: [f64; 64],
    /// From 0 on its first rank to 1 on its last.
    pub(super) advance: [f64; 64],
    pub(super) far_half: Bitboard,
    /// The squares of the middle half of the files and ranks.
    pub(super) middle: Bitboard,
    /// How far a square is from the last rank.
    pub(super) ranks_left: [u8; 64],
    /// Where a pawn might promote with its next move.
    pub(super) near_promotion: Bitboard,
    /// The king's moves to a goal square, on an empty board.
    pub(super) steps_to_goal: [u8; 64],
}

impl Geometry {
    pub(super) fn new(numbers: &Numbers, color: Color) -> Geometry {
        let inward =
            |line: u8, lines: u8| f64::from(line.min(lines.saturating_sub(line + 1))) / f64::from(lines - 1);
        let inwardness =
            |square: Square| [inward(square.file(), numbers.files()), inward(square.rank(), numbers.ranks())];
        let ranks_left = Square::ALL.map(|square| match color {
            Color::White => numbers.ranks().saturating_sub(square.rank() + 1),
            Color::Black => square.rank(),
        });
        let pawn = numbers.kind(color, Role::Pawn);
        let stride = pawn.moves().chain(pawn.attack_lines()).map(|line| line.ahead * line.range as i8).max();
        let is_near = |&square: &Square| {
            let double_step = if ranks_left[square as usize] + 2 == numbers.ranks() { 2 } else { 0 };
            ranks_left[square as usize] as i8 <= stride.unwrap_or(0).max(double_step)
        };
        Geometry {
            centrality: Square::ALL.map(|square| inwardness(square).iter().sum()),
            inwardness: Square::ALL.map(|square| 2.0 * inwardness(square)[0]),
            advance: ranks_left.map(|left| 1.0 - f64::from(left) / f64::from(numbers.ranks() - 1)),
            far_half: Square::ALL
                .into_iter()
                .filter(|&it| 2 * ranks_left[it as usize] + 1 < numbers.ranks())
                .collect(),
            middle: numbers
                .floor()
                .into_iter()
                .filter(|&it| inwardness(it).iter().all(|&part| part > 0.2))
                .collect(),
            ranks_left,
            near_promotion: numbers.floor().into_iter().filter(is_near).collect(),
            steps_to_goal: steps_to_goal(numbers, color),
        }
    }
}

fn steps_to_goal(numbers: &Numbers, color: Color) -> [u8; 64] {
    let king = numbers.kind(color, Role::King);
    let facings = || Direction::ALL.into_iter().filter(|&facing| king.turns() || facing == color.forward());
    let (mut steps, mut known, mut ring) = ([UNREACHABLE; 64], Bitboard::EMPTY, numbers.goal());
    for count in 0..UNREACHABLE {
        if ring.is_empty() {
            break;
        }
        ring.into_iter().for_each(|square| steps[square as usize] = count);
        known |= ring;
        let leads_in = |&from: &Square| {
            facings().any(|it| !(king.move_squares(it, from, numbers.walls()) & ring).is_empty())
        };
        ring = (numbers.floor() & !known).into_iter().filter(leads_in).collect();
    }
    steps
}

/// How many squares a kind's moves and its attack lines can be expected to reach from each square.
pub(super) fn scopes(numbers: &Numbers, color: Color, kind: &Kind) -> [[f64; 64]; 2] {
    let sign = if color == Color::White { 1 } else { -1 };
    let along = |from: Square, line: Line| -> f64 {
        let square = |step: i8| {
            let [file, rank] = [(from.file(), line.right), (from.rank(), line.ahead)];
            let [file, rank] = [file, rank].map(|(line, by)| line.wrapping_add_signed(sign * step * by));
            Square::at(file, rank).filter(|&square| numbers.floor().contains(square))
        };
        (1..=line.range as i8).map_while(square).zip(0..).map(|(_, passed)| OPEN.powi(passed)).sum()
    };
    [kind.moves().collect::<Vec<_>>(), kind.attack_lines().collect()]
        .map(|lines| from_fn(|from| lines.iter().map(|&line| along(Square::ALL[from], line)).sum()))
}

pub(super) fn mean_on_floor(numbers: &Numbers, table: &[f64; 64]) -> f64 {
    numbers.floor().into_iter().map(|square| table[square as usize]).sum::<f64>()
        / f64::from(numbers.floor().count())
}
