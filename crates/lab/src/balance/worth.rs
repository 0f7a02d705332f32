//! What pieces and hit points are worth: a regression of results on the material of sampled positions.

use hpchess_rules::{Color, Position, Role};

use super::cast::Member;
use crate::{
    selfplay::Played,
    stats::{ELO_PER_LOGIT, Estimate, Fit, Logistic},
};

/// White's lead in each kind of piece, then in its wounds, then the turn and being White. Where the sides' kinds
/// differ, the first two are White's alone, and Black's follow.
const FEATURES: usize = 26;
const WOUNDS: usize = 6;
const TURN: usize = 12;
const WHITE: usize = 13;
const BLACKS: usize = 14;

#[derive(Debug)]
pub(super) struct WorthTally {
    regression: Logistic<FEATURES>,
    /// By role.
    is_split: [bool; 6],
}

pub(super) struct Worth {
    fit: Fit<FEATURES>,
    is_split: [bool; 6],
}

fn feature(role: Role, side: Color, is_split: [bool; 6]) -> usize {
    role as usize + if side == Color::Black && is_split[role as usize] { BLACKS } else { 0 }
}

impl WorthTally {
    pub(super) fn new(members: &[Member]) -> WorthTally {
        let is_split = Role::ALL.map(|role| !members.contains(&Member { role, side: None }));
        WorthTally { regression: Logistic::default(), is_split }
    }

    /// Which positions are sampled depends only on what came before them, lest the choice hint at the result.
    pub(super) fn add(&mut self, played: &Played) {
        let Some(points) = played.white_points() else { return };
        let (positions, mut samples) = (played.game.positions(), Vec::new());
        let mut ply = played.opening_plies() + 1;
        while ply < played.game.moves().len() {
            // Just after a kill, an exchange may be half done.
            if positions[ply].occupied().count() < positions[ply - 1].occupied().count() {
                ply += 1;
            } else {
                samples.push(self.features(&positions[ply], played.game.start()));
                // Odd, so that the turn alternates, and growing, so that long games do not swamp the rest.
                ply += (ply / 16).max(3) | 1;
            }
        }
        self.regression.add(samples, points);
    }

    pub(super) fn fit(self) -> Worth {
        Worth { fit: self.regression.fit(), is_split: self.is_split }
    }

    fn features(&self, position: &Position, start: &Position) -> [f64; FEATURES] {
        let sign = |color| if color == Color::White { 1 } else { -1 };
        let (mut leads, mut scales) = ([0; FEATURES], [1; FEATURES]);
        for (_, piece) in position.pieces() {
            let (index, sign) = (feature(piece.role(), piece.color(), self.is_split), sign(piece.color()));
            let full = position.numbers().kind_of(piece).hp();
            leads[index] += sign;
            leads[WOUNDS + index] += sign * i32::from(full - piece.hp());
            scales[WOUNDS + index] = full;
        }
        // One side's count is taken from the start's, or it would stand in for being White.
        for (_, piece) in start.pieces().filter(|(_, piece)| self.is_split[piece.role() as usize]) {
            leads[feature(piece.role(), piece.color(), self.is_split)] -= sign(piece.color());
        }
        (leads[TURN], leads[WHITE]) = (sign(position.turn()), 1);
        std::array::from_fn(|index| f64::from(leads[index]) / f64::from(scales[index]))
    }
}

impl Worth {
    fn feature(&self, member: Member) -> usize {
        feature(member.role, member.side.unwrap_or(Color::White), self.is_split)
    }

    pub(super) fn piece(&self, member: Member) -> Option<Estimate> {
        self.fit.weight(self.feature(member))?.rescaled(|weight| weight * ELO_PER_LOGIT)
    }

    /// In its own side's pawns, or else White's.
    pub(super) fn in_pawns(&self, member: Member) -> Option<Estimate> {
        self.fit.ratio(self.feature(member), self.feature(Member { role: Role::Pawn, ..member }))
    }

    pub(super) fn hit_point(&self, member: Member, full: u8) -> Option<Estimate> {
        let weight = self.fit.weight(WOUNDS + self.feature(member))?;
        weight.rescaled(|weight| -weight * ELO_PER_LOGIT / f64::from(full))
    }
}
