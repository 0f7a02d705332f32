//! A piece's lines in words.

use hpchess_rules::{Color, Line, Role, Ruleset, Style, Variant};

use super::{battle, hitpoint, listed, original};

const NUMBERS: [&str; 7] = ["no", "one", "two", "three", "four", "five", "six"];
const TO_THE_EDGE: u8 = 7;

/// How a piece moves, and attacks if that differs, as a phrase with no subject.
pub fn movement(ruleset: &Ruleset, color: Color, role: Role) -> String {
    match original(ruleset) {
        Some(Variant::Hitpoint) => return hitpoint::MOVEMENT[role as usize].into(),
        Some(Variant::Battle) => return battle::MOVEMENT[role as usize].into(),
        _ => {}
    }
    let numbers = ruleset.numbers();
    let kind = numbers.kind(color, role);
    let mut moves = ways(kind.moves());
    let goes_two =
        kind.moves().any(|line| matches!((line.right, line.ahead, line.range), (0, 2, _) | (0, 1, 2..)));
    let extra = match role {
        Role::Pawn if numbers.has_double_step() && !goes_two => Some("two ahead from its second rank"),
        Role::King if numbers.has_castling() => Some("castles"),
        _ => None,
    };
    moves.extend(extra.map(String::from));
    let moves = if moves.is_empty() { "has no quiet move".into() } else { moves.join(", or ") };
    let attacks = ways(kind.attack_lines()).join(", or ");
    match kind.style() {
        _ if attacks.is_empty() => format!("{moves}; cannot attack"),
        _ if kind.attacks_as_it_moves() => moves,
        Style::Shoot => format!("{moves}; shoots {attacks}"),
        Style::Strike => format!("{moves}; to strike, goes {attacks}"),
        _ => format!("{moves}; attacks {attacks}"),
    }
}

/// A phrase for each group of lines that differ only in direction.
fn ways(lines: impl Iterator<Item = Line>) -> Vec<String> {
    let shape = |line: &Line| {
        let (across, along) = (line.right.unsigned_abs(), line.ahead.unsigned_abs());
        let (long, short) = (across.max(along), across.min(along));
        (if short == long { 0 } else { short }, long, line.range)
    };
    let mut lines: Vec<Line> = lines.collect();
    lines.sort_by_key(|line| (shape(line), -line.ahead));
    let phrase = |alike: &[Line]| match shape(&alike[0]) {
        (0, 1, 1) => format!("one step {}", directions(alike)),
        (0, 1, TO_THE_EDGE) => format!("any distance {}", directions(alike)),
        (0, 1, range) => format!("up to {} squares {}", number(range), directions(alike)),
        (0, length, _) => format!("a leap of {} squares {}", number(length), directions(alike)),
        (1, 2, _) if alike.len() == 8 => "a knight's leap".into(),
        (short, long, _) if alike.len() == 8 => {
            format!("a leap of {} squares one way and {} across", number(long), number(short))
        }
        // These always come in mirrored pairs.
        _ => format!("a leap {}", listed(alike.iter().filter(|line| line.right > 0).map(crooked), "or")),
    };
    lines.chunk_by(|one, other| shape(one) == shape(other)).map(phrase).collect()
}

fn crooked(line: &Line) -> String {
    let way = if line.ahead > 0 { "ahead" } else { "back" };
    format!("{} {way} and {} aside", number(line.ahead.unsigned_abs()), number(line.right.unsigned_abs()))
}

fn directions(lines: &[Line]) -> String {
    /// The widest first.
    const NAMES: [(&str, &[(i8, i8)]); 13] = [
        ("in any direction", &[(0, 1), (0, -1), (-1, 0), (1, 0), (-1, 1), (1, 1), (-1, -1), (1, -1)]),
        ("along a rank or file", &[(0, 1), (0, -1), (-1, 0), (1, 0)]),
        ("ahead", &[(0, 1)]),
        ("back", &[(0, -1)]),
        ("left", &[(-1, 0)]),
        ("right", &[(1, 0)]),
        ("diagonally", &[(-1, 1), (1, 1), (-1, -1), (1, -1)]),
        ("diagonally ahead", &[(-1, 1), (1, 1)]),
        ("diagonally back", &[(-1, -1), (1, -1)]),
        ("diagonally ahead to the left", &[(-1, 1)]),
        ("diagonally ahead to the right", &[(1, 1)]),
        ("diagonally back to the left", &[(-1, -1)]),
        ("diagonally back to the right", &[(1, -1)]),
    ];
    let mut unnamed: Vec<(i8, i8)> =
        lines.iter().map(|line| (line.right.signum(), line.ahead.signum())).collect();
    let names = NAMES.iter().filter(|(_, ways)| {
        let fits = ways.iter().all(|way| unnamed.contains(way));
        unnamed.retain(|way| !(fits && ways.contains(way)));
        fits
    });
    listed(names.map(|(name, _)| name), "or")
}

fn number(count: u8) -> &'static str {
    NUMBERS[usize::from(count)]
}
