use hpchess_rules::{Color, Move, Numbers, Position};

use crate::strategy::{Strategy, code, with_strategy};

/// Tells which positions an evaluation can learn from.
pub struct Sieve(Box<Test>);

type Test = dyn Fn(&Position, Move) -> bool + Send + Sync;

impl Sieve {
    pub fn new(numbers: &Numbers) -> Sieve {
        fn of<S: Strategy>(strategy: S) -> Sieve {
            Sieve(Box::new(move |position, best| {
                Color::ALL.iter().all(|&color| position.by_color(color).count() <= S::MAX_ARMY)
                    && !strategy.is_king_in_peril(position)
                    && strategy.is_settled(position, best)
            }))
        }
        with_strategy!(code(numbers), S => of(S::new(numbers)))
    }

    /// Whether the position's worth shows without a fight being played out first, given its best move.
    pub fn passes(&self, position: &Position, best: Move) -> bool {
        self.0(position, best)
    }
}

impl std::fmt::Debug for Sieve {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Sieve")
    }
}
