//! One game's part in a report's figures, for those who pool games of different rulesets.

use super::{MechanicKind, activity::Activity, results::is_rush};
use crate::selfplay::Played;

#[derive(Debug)]
pub(crate) struct Glance {
    /// `None` if the game is unfinished.
    pub white_points: Option<f64>,
    pub plies: usize,
    pub is_rush: bool,
    /// By role.
    pub damage_dealt: [u32; 6],
    /// Each once for each use.
    pub mechanics: Vec<MechanicKind>,
}

impl Glance {
    pub fn of(played: &Played) -> Glance {
        let activity = Activity::of(played);
        Glance {
            white_points: played.white_points(),
            plies: played.game.moves().len(),
            is_rush: is_rush(played),
            damage_dealt: std::array::from_fn(|role| {
                activity.roles.iter().map(|side| side[role].dealt).sum()
            }),
            mechanics: activity.mechanics,
        }
    }
}
