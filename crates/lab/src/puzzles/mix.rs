//! Which puzzles a collection takes. Left alone, it would fill with short runs of blows on the king.

use hpchess_rules::{Ruleset, Style};

use super::{Collection, Puzzle, Theme};

/// The most that one kind of puzzle may be of a collection.
struct Share {
    is_kind: fn(&Puzzle) -> bool,
    percent: usize,
    /// The share gives way after this many games with no puzzle taken, since other kinds may be scarce.
    patience: u64,
}

const SHARES: [Share; 6] = [
    Share { is_kind: |puzzle| puzzle.moves() == 2, percent: 35, patience: 30 },
    Share { is_kind: |puzzle| puzzle.moves() == 3, percent: 50, patience: 12 },
    Share { is_kind: |puzzle| puzzle.moves() == 4, percent: 30, patience: 12 },
    Share { is_kind: |puzzle| puzzle.moves() == 2 && puzzle.is_onslaught(), percent: 12, patience: 60 },
    Share { is_kind: Puzzle::is_onslaught, percent: 40, patience: 4 },
    Share { is_kind: |puzzle| !puzzle.is_special(), percent: 25, patience: 4 },
];

const SCARCE_SHARES: [Share; 2] = [
    Share { is_kind: |puzzle| puzzle.moves() == 2, percent: 45, patience: 30 },
    Share { is_kind: |puzzle| puzzle.moves() == 2 && puzzle.is_onslaught(), percent: 15, patience: 60 },
];

/// A striker can usually hit a king from several squares, so a move is seldom the only one.
pub(super) fn is_scarce(ruleset: &Ruleset) -> bool {
    ruleset.numbers().has_style(Style::Strike)
}

/// The best of one game's puzzles that the collection has room for. The choice does not depend on how many are
/// wanted in the end, so a collection can be extended.
pub(super) fn choose(found: Vec<Puzzle>, collection: &Collection) -> Option<Puzzle> {
    let (taken, games_since_last) = (&collection.puzzles, collection.games_since_last());
    let shares = if is_scarce(&collection.ruleset) { &SCARCE_SHARES[..] } else { &SHARES };
    let fits = |puzzle: &Puzzle| {
        shares.iter().filter(|share| games_since_last <= share.patience && (share.is_kind)(puzzle)).all(
            |share| {
                100 * taken.iter().filter(|other| (share.is_kind)(other)).count()
                    < share.percent * (taken.len() + 5)
            },
        )
    };
    let fresh = found.into_iter().filter(|puzzle| taken.iter().all(|other| other.id != puzzle.id));
    fresh.filter(fits).max_by_key(|puzzle| interest(puzzle, taken))
}

/// A theme is worth more if it is special to these games, and the rarer it is so far.
fn interest(puzzle: &Puzzle, taken: &[Puzzle]) -> usize {
    let worth = |theme: &Theme| {
        let lacking = taken.iter().filter(|other| !other.themes.contains(theme)).count();
        (100 * (lacking + 1) / (taken.len() + 1)) * if theme.is_special() { 3 } else { 1 }
    };
    puzzle.themes.iter().filter(|&&theme| theme != Theme::Onslaught).map(worth).sum::<usize>()
        + 20 * puzzle.moves()
}
