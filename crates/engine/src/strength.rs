use std::{fmt, str::FromStr};

use hpchess_rules::{Numbers, Ruleset, Variant};

use crate::{Level, score::Value};

/// How well the engine plays, in Elo on a scale of its own. A lead of 200 takes about three points in four.
/// The [levels](Level) are ten points on it.
///
/// ```
/// use hpchess_engine::{Level, Strength};
///
/// let strength = Strength::new(1500).unwrap();
/// assert!(Strength::from(Level::MIN) < strength && strength < Strength::MAX);
/// assert_eq!(Strength::MAX.level(), Level::MAX);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Strength(u16);

/// The text is not a [`Strength`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an Elo is a whole number from {} to {}", Strength::MIN, Strength::MAX)]
#[non_exhaustive]
pub struct StrengthError;

/// How a strength falls short of the engine's best.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Handicap {
    pub(crate) nodes: u64,
    /// The thousandths of moves, its own and the opponent's, that it fails to think of.
    pub(crate) oversight: u64,
    /// The most centipawns by which it misjudges a position.
    pub(crate) misjudgement: Value,
}

const fn rung(elo: u16, nodes: u64, oversight: u64, misjudgement: Value) -> (u16, Handicap) {
    (elo, Handicap { nodes, oversight, misjudgement })
}

/// Each handicap was measured against the one below, in BattleChess, but for the last, which is extrapolated. Those of other
/// strengths lie between two.
const RUNGS: &[(u16, Handicap)] = &[
    rung(350, 8, 1000, 600),
    rung(400, 9, 945, 480),
    rung(480, 10, 890, 420),
    rung(580, 12, 840, 400),
    rung(810, 16, 720, 360),
    rung(1070, 24, 580, 310),
    rung(1320, 36, 440, 260),
    rung(1660, 54, 310, 210),
    rung(1960, 80, 200, 160),
    rung(2270, 120, 110, 115),
    rung(2610, 200, 40, 75),
    rung(3120, 400, 0, 40),
    rung(3520, 1_000, 0, 0),
    rung(3930, 3_000, 0, 0),
    rung(4280, 10_000, 0, 0),
    rung(4650, 40_000, 0, 0),
    rung(Strength::MAX.0, 1_000_000, 0, 0),
];

/// A handicap costs far more over the long games of Hit-point Chess. These are Elos there, each with the Elo whose handicap
/// it takes. Up to 1750 they were measured, and from there the rest of that game's wider range is squeezed in.
const IN_HIT_POINT_CHESS: &[(u16, u16)] = &[
    (350, 350),
    (400, 400),
    (720, 480),
    (1030, 650),
    (1340, 810),
    (1750, 1070),
    (2200, 1500),
    (2800, 2200),
    (4250, 4150),
    (Strength::MAX.0, Strength::MAX.0),
];

const LEVELS: [u16; 10] = [400, 650, 950, 1300, 1700, 2200, 2800, 3500, 4250, Strength::MAX.0];

impl Strength {
    /// For a player's first day.
    pub const MIN: Strength = Strength(RUNGS[0].0);

    /// Full strength, which has no limit of its own.
    pub const MAX: Strength = Strength(5200);

    /// The strength with this Elo, if that is from the [least](Strength::MIN) to the [most](Strength::MAX).
    pub const fn new(elo: u16) -> Option<Strength> {
        if Strength::MIN.0 <= elo && elo <= Strength::MAX.0 { Some(Strength(elo)) } else { None }
    }

    /// Its number.
    pub const fn elo(self) -> u16 {
        self.0
    }

    /// The nearest level. Only full strength is level 10.
    pub fn level(self) -> Level {
        let levels = (Level::MIN.get()..Level::MAX.get()).filter_map(Level::new);
        let nearest = levels.min_by_key(|&level| Strength::from(level).0.abs_diff(self.0));
        nearest.filter(|_| self < Strength::MAX).unwrap_or(Level::MAX)
    }

    /// The most positions that it looks at for a move, unless it is full strength.
    pub fn nodes(self) -> Option<u64> {
        self.handicap().map(|handicap| handicap.nodes)
    }

    /// The strength whose handicap gives this Elo under these rules, if that is another.
    pub(crate) fn adjusted_for(self, numbers: &Numbers) -> Option<Strength> {
        let (low, high, part) = self.among(IN_HIT_POINT_CHESS)?;
        let is_hit_point_chess = numbers == Ruleset::builtin(Variant::Hitpoint).numbers();
        is_hit_point_chess.then(|| Strength(low + (f64::from(high - low) * part) as u16))
    }

    /// The two points of a table that it lies between, and how far it is from the first to the second.
    fn among<T: Copy>(self, points: &[(u16, T)]) -> Option<(T, T, f64)> {
        let above = points.iter().position(|&(elo, _)| elo > self.0)?;
        let [(low_elo, low), (high_elo, high)] = [points[above - 1], points[above]];
        Some((low, high, f64::from(self.0 - low_elo) / f64::from(high_elo - low_elo)))
    }

    pub(crate) fn handicap(self) -> Option<Handicap> {
        let (low, high, part) = self.among(RUNGS)?;
        let between = |low: f64, high: f64| (low + (high - low) * part).round();
        Some(Handicap {
            nodes: (low.nodes as f64 * libm::pow(high.nodes as f64 / low.nodes as f64, part)).round() as u64,
            oversight: between(low.oversight as f64, high.oversight as f64) as u64,
            misjudgement: between(low.misjudgement.into(), high.misjudgement.into()) as Value,
        })
    }
}

impl Default for Strength {
    fn default() -> Strength {
        Strength::MAX
    }
}

impl From<Level> for Strength {
    fn from(level: Level) -> Strength {
        Strength(LEVELS[usize::from(level.get()) - 1])
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Strength {
    type Err = StrengthError;

    fn from_str(text: &str) -> Result<Strength, StrengthError> {
        text.trim().parse().ok().and_then(Strength::new).ok_or(StrengthError)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_elo_never_has_a_greater_handicap() {
        let handicaps: Vec<_> =
            (0..=u16::MAX).filter_map(Strength::new).filter_map(Strength::handicap).collect();
        assert_eq!(handicaps.len(), usize::from(Strength::MAX.0 - Strength::MIN.0));
        assert!(handicaps.is_sorted_by(|a, b| {
            a.nodes <= b.nodes && a.oversight >= b.oversight && a.misjudgement >= b.misjudgement
        }));
    }

    #[test]
    fn hit_point_chess_has_smaller_steps_between_the_same_ends() {
        let [hitpoint, battle] = [Variant::Hitpoint, Variant::Battle].map(Ruleset::builtin);
        let all = || (0..=u16::MAX).filter_map(Strength::new);
        let adjusted = |strength: Strength| strength.adjusted_for(hitpoint.numbers()).unwrap_or(strength);
        assert!(all().map(adjusted).is_sorted() && all().all(|strength| adjusted(strength) <= strength));
        assert_eq!([400, 720, 5200].map(|elo| adjusted(Strength(elo)).0), [400, 480, 5200]);
        assert!(all().all(|strength| strength.adjusted_for(battle.numbers()).is_none()));
    }

    #[test]
    fn levels_are_points_that_lie_ever_further_apart() {
        assert!(LEVELS.windows(2).map(|pair| pair[1] - pair[0]).is_sorted());
        assert!((1..=10).filter_map(Level::new).all(|level| Strength::from(level).level() == level));
        assert_eq!(Strength(Strength::MAX.0 - 1).level().get(), 9);
    }
}
