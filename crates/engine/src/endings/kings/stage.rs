//! All that matters in a two-king position besides where the kings stand.

use hpchess_rules::{Numbers, Position, Retaliation, Role, Ruleset, Square, Variant};

use super::{
    after,
    placement::{KINDS, two_kings},
    worth::Worth,
};

/// It is seen from the side to move. A king's facing changes nothing, so it is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Stage {
    our_hp: u8,
    their_hp: u8,
    /// It is 0 wherever it cannot end the game.
    counter: u32,
}

/// What comes of a move, wherever it is made.
#[derive(Clone, Copy)]
pub(super) enum Sequel {
    End(Worth),
    Stage(Stage),
}

impl Sequel {
    pub(super) fn of(position: &Position) -> Sequel {
        Worth::at_end(position).map_or_else(|| Sequel::Stage(Stage::of(position)), Sequel::End)
    }
}

impl Stage {
    pub(super) fn of(position: &Position) -> Stage {
        let (our_hp, their_hp) = (position.king_hp(position.turn()), position.king_hp(!position.turn()));
        let (counter, limit) = (position.counter(), counter_limit(position));
        let matters = can_wait_for(limit - counter, position.numbers(), our_hp, their_hp);
        Stage { our_hp, their_hp, counter: if matters { counter } else { 0 } }
    }

    /// What comes of each of the [`KINDS`] that the game has. Kings side by side can make them all.
    pub(super) fn sequels(self, ruleset: &Ruleset) -> [Option<Sequel>; KINDS.len()] {
        let Stage { our_hp, their_hp, counter } = self;
        let mut setup = two_kings([Square::A1, Square::B1]);
        setup.hp(Square::A1, our_hp).hp(Square::B1, their_hp).counter(counter);
        let position = Position::from_setup(&setup, ruleset).expect("the stage comes from a position");
        let moves = position.legal_moves();
        KINDS.map(|kind| {
            moves.iter().find(|mv| mv.kind() == kind).map(|&mv| Sequel::of(&after(&position, mv)))
        })
    }
}

/// A bound on the stages that can follow any two-king position under this one's numbers, or `None` if a
/// stage could come round again.
pub(super) fn most_stages(position: &Position) -> Option<u32> {
    let (numbers, limit) = (position.numbers(), counter_limit(position));
    let (hp, attack) = (numbers.hp(Role::King), numbers.attack(Role::King));
    match numbers.variant() {
        // Every move costs HP. Unless fresh kings can outlast the counter, it matters only before the first
        // attack, while it keeps in step with their HP.
        Variant::Hitpoint if attack > 0 && numbers.fatigue() > 0 => {
            let counters = if can_wait_for(limit, numbers, hp, hp) { limit } else { 1 };
            Some(u32::from(hp).pow(2) * counters + limit)
        }
        // Every move runs the counter. Kings that strike back lose their HP together.
        Variant::Battle => {
            let blows = if attack == 0 { 1 } else { u32::from(hp.div_ceil(attack)) };
            Some(limit * if numbers.retaliation() == Retaliation::Never { blows * blows } else { blows })
        }
        _ => None,
    }
}

fn counter_limit(position: &Position) -> u32 {
    position.counter_limit().expect("both games limit the counter of two kings")
}

/// Whether both kings would survive the fatigue of so many plies without an attack.
fn can_wait_for(plies: u32, numbers: &Numbers, our_hp: u8, their_hp: u8) -> bool {
    let survives = |hp: u8, moves: u32| moves * u32::from(numbers.fatigue()) < u32::from(hp);
    survives(our_hp, plies.div_ceil(2)) && survives(their_hp, plies / 2)
}
