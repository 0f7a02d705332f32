//! What each kind of piece does, where, and how long it lasts.

use hpchess_rules::{Color, Role, Ruleset};

use super::{
    Heat, PieceReport,
    activity::{Activity, Mark},
    worth::WorthTally,
};
use crate::{
    selfplay::Played,
    stats::{Estimate, Ratio},
};

/// Flips a square's index from Black's side of the board to White's.
const MIRROR: usize = 56;

#[derive(Debug, Default)]
pub(super) struct PiecesTally {
    roles: [RoleTally; 6],
    worth: WorthTally,
}

#[derive(Debug)]
struct RoleTally {
    was_seen: bool,
    dealt: Ratio,
    taken: Ratio,
    kills: Ratio,
    moves: Ratio,
    survival: Ratio,
    work: Ratio,
    maps: [[u64; 64]; 3],
}

/// How much of the fighting and healing a kind of piece does, promoted or not.
pub(super) struct Work {
    pub(super) name: &'static str,
    pub(super) share: Estimate,
    pub(super) share_of_army: f64,
}

impl Default for RoleTally {
    fn default() -> RoleTally {
        let [dealt, taken, kills, moves, survival, work] = [Ratio::default(); 6];
        RoleTally { was_seen: false, dealt, taken, kills, moves, survival, work, maps: [[0; 64]; 3] }
    }
}

impl PiecesTally {
    pub(super) fn add(&mut self, played: &Played, activity: &Activity) {
        let all_work: u32 = activity.roles.iter().map(|role| role.work).sum();
        for ((role, tally), did) in Role::ALL.into_iter().zip(&mut self.roles).zip(activity.roles) {
            let mut positions = played.game.positions().iter();
            tally.was_seen = tally.was_seen || positions.any(|position| !position.by_role(role).is_empty());
            tally.dealt.push(did.dealt);
            tally.taken.push(did.taken);
            tally.kills.push(did.kills);
            tally.moves.add(did.moves.into(), played.scores.len() as f64);
            tally.survival.add((did.started - did.lost).into(), did.started.into());
            tally.work.add(did.work.into(), all_work.into());
        }
        for &Mark { map, piece, square } in &activity.marks {
            let flip = if piece.color() == Color::White { 0 } else { MIRROR };
            self.roles[piece.role() as usize].maps[map as usize][square as usize ^ flip] += 1;
        }
        self.worth.add(played);
    }

    /// Of the kinds in the start, but for the king, which matters whatever it does.
    pub(super) fn work(&self, ruleset: &Ruleset) -> Vec<Work> {
        let start = ruleset.start();
        let work = |role: Role| {
            let share_of_army = f64::from(start.by_role(role).count()) / f64::from(start.occupied().count());
            let share = self.roles[role as usize].work.rate().filter(|_| share_of_army > 0.0)?;
            Some(Work { name: role.name(ruleset.variant()), share, share_of_army })
        };
        Role::ALL.into_iter().filter(|&role| role != Role::King).filter_map(work).collect()
    }

    pub(super) fn report(self, ruleset: &Ruleset) -> Vec<PieceReport> {
        let (worth, numbers, start) = (self.worth.fit(), ruleset.numbers(), ruleset.start());
        let piece = |(role, tally): (Role, RoleTally)| {
            let [visits, attacks, deaths] = tally.maps.map(Vec::from);
            PieceReport {
                name: role.name(ruleset.variant()).into(),
                letter: role.letter().to_ascii_uppercase(),
                hp: numbers.hp(role),
                attack: numbers.attack(role),
                at_start: Color::ALL.map(|side| (start.by_color(side) & start.by_role(role)).count()),
                value: worth.piece(role),
                value_in_pawns: worth.in_pawns(role),
                hp_value: worth.hit_point(role, numbers),
                damage_dealt: tally.dealt.rate(),
                damage_taken: tally.taken.rate(),
                kills: tally.kills.rate(),
                move_share: tally.moves.share(),
                survival: tally.survival.share(),
                heat: Heat { visits, attacks, deaths },
            }
        };
        Role::ALL.into_iter().zip(self.roles).filter(|(_, tally)| tally.was_seen).map(piece).collect()
    }
}
