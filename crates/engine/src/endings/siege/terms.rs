//! Handicaps that the prey accepts to keep a proof small. Each can only harm it, so a defence that holds under them is sound.

use hpchess_rules::{Direction, Numbers, Role};

use super::formation::{Formation, Gait, Unit};
use crate::endings::king_set::{HUNTER, PREY};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Terms {
    /// It gives up once any of the hunter's units has moved, so it must threaten the king for ever. It also gives up if its own
    /// king falls behind, or further behind, in the blows that it can take.
    Perpetual,
    /// It gives up if its king falls behind likewise, or if a pawn promotes and is not taken at once.
    Fortress {
        /// The hunter's officers face every way at once, which leaves a quarter of the formations for each.
        turns_freely: bool,
        /// The prey's officers that may do more than attack.
        mobile: Option<Role>,
    },
    /// The rules as they are. Only these can show that it loses.
    Fair,
}

impl Terms {
    /// Those worth trying, from the smallest proof to the largest.
    pub(super) fn ladder(start: &Formation) -> Vec<Terms> {
        let has = |role| start.units.iter().any(|unit| !unit.is_hunters && unit.role == role);
        let roles =
            [Role::Rook, Role::Knight, Role::Bishop, Role::Queen].into_iter().filter(|&role| has(role));
        let fortresses = [None]
            .into_iter()
            .chain(roles.map(Some))
            .flat_map(|mobile| [true, false].map(|turns_freely| Terms::Fortress { turns_freely, mobile }));
        [Terms::Perpetual].into_iter().chain(fortresses).chain([Terms::Fair]).collect()
    }

    pub(super) fn gait(self, side: usize, role: Role) -> Gait {
        match self {
            Terms::Fortress { turns_freely: true, .. } if side == HUNTER => Gait::Free,
            Terms::Fortress { mobile, .. } if side == PREY && mobile != Some(role) => Gait::Still,
            _ => Gait::Legal,
        }
    }

    /// Forgets the facings that make no difference.
    pub(super) fn simplify(self, mut formation: Formation) -> Formation {
        for unit in formation.units.iter_mut().filter(|unit| unit.is_hunters && unit.role != Role::Pawn) {
            if self.gait(HUNTER, unit.role) == Gait::Free {
                unit.facing = Direction::North;
            }
        }
        formation
    }

    /// Whether the prey gives up, if its move leaves this formation.
    pub(super) fn gives_up(self, numbers: &Numbers, start: &Formation, now: &Formation) -> bool {
        let lead = |it: &Formation| {
            let [hunter, prey] = it.kings.map(|hp| hp.div_ceil(numbers.attack(Role::King).max(1)));
            i32::from(prey) - i32::from(hunter)
        };
        let count = |it: &Formation, role| it.hunters().filter(|unit| unit.role == role).count();
        let is_promoted = |unit: &Unit| count(now, unit.role) > count(start, unit.role);
        let has_moved = |unit: &Unit| start.hunters().all(|old| *unit != Unit { hp: unit.hp, ..*old });
        let is_behind = !now.is_final() && lead(now) < lead(start).min(0);
        match self {
            Terms::Perpetual => is_behind || now.hunters().any(has_moved),
            Terms::Fortress { .. } => is_behind || now.hunters().any(is_promoted),
            Terms::Fair => false,
        }
    }
}
