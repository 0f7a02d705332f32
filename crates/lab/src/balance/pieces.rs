//! What each kind of piece does, where, and how long it lasts.

use hpchess_rules::{Color, Position, Role, Ruleset, Square};

use super::{
    Heat, PieceReport,
    activity::{Activity, Mark, RoleActivity},
    cast::Member,
    worth::WorthTally,
};
use crate::{
    selfplay::Played,
    stats::{Estimate, Ratio},
};

#[derive(Debug)]
pub(super) struct PiecesTally {
    members: Vec<MemberTally>,
    worth: WorthTally,
    is_mirrored: bool,
}

#[derive(Debug)]
struct MemberTally {
    member: Member,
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
    pub(super) name: String,
    pub(super) share: Estimate,
    pub(super) share_of_army: f64,
}

impl Heat {
    /// Whether Black's squares are mirrored onto White's, which takes walls and goals that mirror too.
    pub fn is_mirrored(ruleset: &Ruleset) -> bool {
        let numbers = ruleset.numbers();
        [numbers.walls(), numbers.goal()].into_iter().all(|squares| {
            squares.into_iter().all(|square| squares.contains(mirrored(square, numbers.ranks())))
        })
    }
}

fn mirrored(square: Square, ranks: u8) -> Square {
    Square::at(square.file(), ranks - 1 - square.rank()).expect("it is on the board")
}

impl MemberTally {
    fn new(member: Member) -> MemberTally {
        let [dealt, taken, kills, moves, survival, work] = [Ratio::default(); 6];
        MemberTally {
            member,
            was_seen: false,
            dealt,
            taken,
            kills,
            moves,
            survival,
            work,
            maps: [[0; 64]; 3],
        }
    }

    /// White's and Black's.
    fn counts(&self, position: &Position) -> [u32; 2] {
        let Member { role, side: ours } = self.member;
        let count = |side| (position.by_color(side) & position.by_role(role)).count();
        Color::ALL.map(|side| if ours.is_none_or(|ours| ours == side) { count(side) } else { 0 })
    }
}

impl PiecesTally {
    pub(super) fn new(ruleset: &Ruleset) -> PiecesTally {
        let members = Member::all(ruleset);
        PiecesTally {
            worth: WorthTally::new(&members),
            members: members.into_iter().map(MemberTally::new).collect(),
            is_mirrored: Heat::is_mirrored(ruleset),
        }
    }

    pub(super) fn add(&mut self, played: &Played, activity: &Activity) {
        let all_work: u32 = activity.roles.as_flattened().iter().map(|role| role.work).sum();
        let ranks = played.game.start().numbers().ranks();
        for tally in &mut self.members {
            let member = tally.member;
            let sum = |count: fn(&RoleActivity) -> u32| -> f64 {
                member.sides().map(|side| f64::from(count(activity.of_kind(side, member.role)))).sum()
            };
            let mut positions = played.game.positions().iter();
            tally.was_seen = tally.was_seen || positions.any(|position| tally.counts(position) != [0; 2]);
            tally.dealt.push(sum(|did| did.dealt));
            tally.taken.push(sum(|did| did.taken));
            tally.kills.push(sum(|did| did.kills));
            tally.moves.add(sum(|did| did.moves), played.scores.len() as f64);
            tally.survival.add(sum(|did| did.started - did.lost), sum(|did| did.started));
            tally.work.add(sum(|did| did.work), all_work.into());
            for &Mark { map, piece, square } in &activity.marks {
                if piece.role() == member.role && member.sides().any(|side| side == piece.color()) {
                    let flips = self.is_mirrored && piece.color() == Color::Black;
                    tally.maps[map as usize]
                        [if flips { mirrored(square, ranks) } else { square } as usize] += 1;
                }
            }
        }
        self.worth.add(played);
    }

    /// Of the kinds in the start, but for the king, which matters whatever it does.
    pub(super) fn work(&self, ruleset: &Ruleset) -> Vec<Work> {
        let start = ruleset.start();
        let work = |tally: &MemberTally| {
            let count: u32 = tally.counts(start).iter().sum();
            let share = tally.work.rate().filter(|_| count > 0 && tally.member.role != Role::King)?;
            let share_of_army = f64::from(count) / f64::from(start.occupied().count());
            Some(Work { name: tally.member.name(ruleset), share, share_of_army })
        };
        self.members.iter().filter_map(work).collect()
    }

    pub(super) fn report(self, ruleset: &Ruleset) -> Vec<PieceReport> {
        let worth = self.worth.fit();
        let piece = |tally: MemberTally| {
            let (member, [visits, attacks, deaths]) = (tally.member, tally.maps.map(Vec::from));
            let kind = member.kind(ruleset);
            PieceReport {
                name: member.name(ruleset),
                letter: member.role.letter().to_ascii_uppercase(),
                side: member.side.map(|side| side.to_string().to_lowercase()),
                hp: kind.hp(),
                attack: kind.attack(),
                armour: kind.armour(),
                at_start: tally.counts(ruleset.start()),
                value: worth.piece(member),
                value_in_pawns: worth.in_pawns(member),
                hp_value: worth.hit_point(member, kind.hp()),
                damage_dealt: tally.dealt.rate(),
                damage_taken: tally.taken.rate(),
                kills: tally.kills.rate(),
                move_share: tally.moves.share(),
                survival: tally.survival.share(),
                heat: Heat { visits, attacks, deaths },
            }
        };
        self.members.into_iter().filter(|tally| tally.was_seen).map(piece).collect()
    }
}
