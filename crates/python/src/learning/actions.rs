//! Moves as numbers. Trained agents depend on this, so any change needs a new [version](super::VERSION).
//!
//! An action is a square and a *shape*: what a move does, wherever it starts. A ruleset's shapes are all that its pieces'
//! lines could give, in order. Which of them are legal is for the rules to say.

use std::collections::BTreeSet;

use hpchess_rules::{Color, Kind, Line, Move, MoveKind, Numbers, Reach, Role, Square, Style};

use super::view::View;

/// Ranks and files, as the mover sees them.
type Offset = (i8, i8);

const STAY: Offset = (0, 0);
/// The offsets that a board has room for.
const OFFSETS: usize = 15 * 15;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Deed {
    /// A step, a charge or castling. From one square to another, only one of them can be legal.
    Go,
    /// A blow or a heal, so far from where the piece ends.
    Hit(Offset),
    Heal(Offset),
    Turn(u8),
}

/// Where the piece goes, what it does, and the piece type that it promotes to, or 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Shape(Offset, Deed, u8);

impl Shape {
    const KEYS: usize = OFFSETS * (2 * OFFSETS + 5) * 6;

    fn of(view: View, mv: Move) -> Shape {
        let offset = |from: Square, to: Square| {
            (view.rank(to) as i8 - view.rank(from) as i8, to.file() as i8 - from.file() as i8)
        };
        let deed = match (mv.target(), mv.facing()) {
            (Some(target), _) if mv.kind() == MoveKind::Heal => Deed::Heal(offset(mv.to(), target)),
            (Some(target), _) if target != mv.to() && !mv.is_en_passant() => {
                Deed::Hit(offset(mv.to(), target))
            }
            (_, Some(facing)) => Deed::Turn(view.facing(facing)),
            _ => Deed::Go,
        };
        Shape(offset(mv.from(), mv.to()), deed, mv.promotion().map_or(0, |role| role as u8 + 1))
    }

    /// A number of its own, below [`KEYS`](Shape::KEYS).
    fn key(self) -> usize {
        let number = |(ranks, files): Offset| (ranks + 7) as usize * 15 + (files + 7) as usize;
        let deed = match self.1 {
            Deed::Hit(aim) => number(aim),
            Deed::Heal(aim) => OFFSETS + number(aim),
            Deed::Turn(facing) => 2 * OFFSETS + usize::from(facing),
            Deed::Go => 2 * OFFSETS + 4,
        };
        (usize::from(self.2) * (2 * OFFSETS + 5) + deed) * OFFSETS + number(self.0)
    }
}

pub struct Actions {
    shapes: usize,
    /// By key: a shape's place among them.
    places: Vec<u16>,
}

impl Actions {
    pub fn new(numbers: &Numbers) -> Actions {
        let mut shapes = BTreeSet::new();
        for (color, role) in Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| (color, role))) {
            let mut own = shapes_of(numbers, color, numbers.kind(color, role));
            match role {
                Role::King if numbers.has_castling() => own.extend([((0, -2), Deed::Go), ((0, 2), Deed::Go)]),
                Role::Pawn if numbers.has_double_step() => own.push(((2, 0), Deed::Go)),
                _ => {}
            }
            for (offset, deed) in own {
                let promotions = numbers.promotions().filter(|_| role == Role::Pawn && offset.0 >= 0);
                shapes.extend(
                    promotions.map(|role| role as u8 + 1).chain([0]).map(|into| Shape(offset, deed, into)),
                );
            }
        }
        let mut places = vec![0; Shape::KEYS];
        (0..).zip(&shapes).for_each(|(place, shape)| places[shape.key()] = place);
        Actions { shapes: shapes.len().max(1), places }
    }

    pub fn count(&self, view: View) -> usize {
        view.squares() * self.shapes
    }

    /// That of a legal move of the side whose view it is.
    pub fn number(&self, view: View, mv: Move) -> usize {
        view.index(mv.from()) * self.shapes + usize::from(self.places[Shape::of(view, mv).key()])
    }
}

fn shapes_of(numbers: &Numbers, color: Color, kind: &Kind) -> Vec<(Offset, Deed)> {
    let mut shapes: Vec<_> =
        offsets(numbers, color, kind, kind.moves()).into_iter().map(|to| (to, Deed::Go)).collect();
    let neighbours = (-1..=1).flat_map(|ranks| (-1..=1).map(move |files| (ranks, files)));
    let is_within_reach = |&(ranks, files): &Offset| match (ranks != 0, files != 0) {
        (false, false) => false,
        (true, true) => kind.reach() != Reach::Orthogonal,
        _ => kind.reach() != Reach::Diagonal,
    };
    for line in offsets(numbers, color, kind, kind.attack_lines()) {
        let aims: Vec<(Offset, Offset)> = match kind.style() {
            Style::Strike => neighbours.clone().filter(is_within_reach).map(|aim| (line, aim)).collect(),
            _ => vec![(STAY, line)],
        };
        for (to, aim) in aims {
            shapes.push(if kind.style() == Style::Charge { (line, Deed::Go) } else { (to, Deed::Hit(aim)) });
            shapes.extend(kind.heal().map(|_| (to, Deed::Heal(aim))));
        }
    }
    shapes.extend((0..4).filter(|_| kind.turns()).map(|facing| (STAY, Deed::Turn(facing))));
    shapes
}

/// Where some lines lead on this board, under each facing that the piece can have.
fn offsets(numbers: &Numbers, color: Color, kind: &Kind, lines: impl Iterator<Item = Line>) -> Vec<Offset> {
    let mut offsets = Vec::new();
    for line in lines {
        // Black's right is toward the first file.
        let mut step = (line.ahead, if color == Color::White { line.right } else { -line.right });
        for _ in 0..if kind.turns() { 4 } else { 1 } {
            offsets.extend((1..=line.range as i8).map(|times| (times * step.0, times * step.1)));
            step = (-step.1, step.0);
        }
    }
    offsets.retain(|(ranks, files)| {
        ranks.unsigned_abs() < numbers.ranks() && files.unsigned_abs() < numbers.files()
    });
    offsets
}
