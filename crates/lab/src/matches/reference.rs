use fastrand::Rng;
use hpchess_rules::{Effect, Move, Position, Role};

/// A player that does not search, as a fixed mark to measure weak ones by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reference {
    Random,
    /// Takes the most damaging move, and chooses among equals at random.
    Greedy,
}

impl Reference {
    pub(super) fn name(self) -> &'static str {
        if self == Reference::Random { "random" } else { "greedy" }
    }

    pub(super) fn choose(self, position: &Position, rng: &mut Rng) -> Move {
        let gain = |mv| if self == Reference::Greedy { damage(position, mv) } else { 0 };
        let best = position.legal_moves().into_iter().max_by_key(|&mv| (gain(mv), rng.u64(..)));
        best.expect("a game that goes on has a move")
    }
}

/// The harm that a move does to the enemy, less that to its own side.
fn damage(position: &Position, mv: Move) -> i32 {
    const KILL: i32 = 50;
    const KING_WEIGHT: i32 = 3;
    let gain = |effect: &Effect| {
        let Effect::Damaged { piece, amount, .. } = *effect else { return 0 };
        let weight = if piece.role() == Role::King { KING_WEIGHT } else { 1 };
        let harm = weight * (i32::from(amount) + if amount == piece.hp() { KILL } else { 0 });
        if piece.color() == position.turn() { -harm } else { harm }
    };
    position.effects(mv).expect("the move is legal").iter().map(gain).sum()
}
