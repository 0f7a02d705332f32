//! Where two kings can stand, and where their moves lead.

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use hpchess_rules::{Color, MoveKind, Position, Role, Ruleset, Setup, Square, Variant};

use super::after;
use crate::endings::symmetry::Symmetry;

/// The ways to place the king to move and the other, when the board's eight symmetries count as one.
pub(super) const PLACEMENTS: usize = 518;

/// All that a lone king can do.
pub(super) const KINDS: [MoveKind; 3] = [MoveKind::Step, MoveKind::Attack, MoveKind::Turn];

/// For each placement, those that one kind of move leads to.
pub(super) type Routes = Vec<ArrayVec<u16, 8>>;

struct Placements {
    /// By the square of the king to move, then by the other's.
    numbers: [[u16; 64]; 64],
    examples: Vec<[Square; 2]>,
}

static NUMBERING: LazyLock<Placements> = LazyLock::new(|| {
    let mut all = Placements { numbers: [[u16::MAX; 64]; 64], examples: Vec::new() };
    for kings in Square::ALL.into_iter().flat_map(|ours| Square::ALL.map(|theirs| [ours, theirs])) {
        if kings[0] != kings[1] && all.numbers[kings[0] as usize][kings[1] as usize] == u16::MAX {
            for symmetry in Symmetry::all() {
                let [ours, theirs] = kings.map(|square| symmetry.of(square) as usize);
                all.numbers[ours][theirs] = all.examples.len() as u16;
            }
            all.examples.push(kings);
        }
    }
    assert_eq!(all.examples.len(), PLACEMENTS);
    all
});

/// The number of a position's placement.
pub(super) fn placement(position: &Position) -> u16 {
    let king = |color| position.king(color).expect("the game goes on") as usize;
    NUMBERING.numbers[king(position.turn())][king(!position.turn())]
}

/// The routes of each of the [`KINDS`]. No ruleset changes how a king moves, so the game's own is asked, in
/// which a fresh king survives any move.
pub(super) fn routes(variant: Variant) -> [Routes; KINDS.len()] {
    let ruleset = Ruleset::builtin(variant);
    let mut routes = KINDS.map(|_| vec![ArrayVec::new(); PLACEMENTS]);
    for (number, &kings) in NUMBERING.examples.iter().enumerate() {
        let position = Position::from_setup(&two_kings(kings), &ruleset).expect("two kings make a position");
        for mv in position.legal_moves() {
            let kind = KINDS.iter().position(|&kind| kind == mv.kind()).expect("a lone king's move");
            let (known, next) = (&mut routes[kind][number], placement(&after(&position, mv)));
            if !known.contains(&next) {
                known.push(next);
            }
        }
    }
    routes
}

/// White's king and Black's, alone on these squares.
pub(super) fn two_kings([white, black]: [Square; 2]) -> Setup {
    Setup::new().put(white, Color::White, Role::King).put(black, Color::Black, Role::King).clone()
}
