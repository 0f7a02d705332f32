//! What pieces and hit points are worth: a regression of results on the material of sampled positions.

use hpchess_rules::{Color, Numbers, Position, Role};

use crate::{
    selfplay::Played,
    stats::{ELO_PER_LOGIT, Estimate, Fit, Logistic},
};

/// White's lead in each kind of piece, then in its wounds, then the turn and being White.
const FEATURES: usize = 14;
const WOUNDS: usize = 6;
const TURN: usize = 12;
const WHITE: usize = 13;

#[derive(Debug, Default)]
pub(super) struct WorthTally(Logistic<FEATURES>);

pub(super) struct Worth(Fit<FEATURES>);

impl WorthTally {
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
                samples.push(features(&positions[ply]));
                // Odd, so that the turn alternates, and growing, so that long games do not swamp the rest.
                ply += (ply / 16).max(3) | 1;
            }
        }
        self.0.add(samples, points);
    }

    pub(super) fn fit(self) -> Worth {
        Worth(self.0.fit())
    }
}

fn features(position: &Position) -> [f64; FEATURES] {
    let sign = |color| if color == Color::White { 1 } else { -1 };
    let mut leads = [0; FEATURES];
    for (_, piece) in position.pieces() {
        let (role, sign) = (piece.role(), sign(piece.color()));
        leads[role as usize] += sign;
        leads[WOUNDS + role as usize] += sign * i32::from(position.numbers().hp(role) - piece.hp());
    }
    (leads[TURN], leads[WHITE]) = (sign(position.turn()), 1);
    let mut features = leads.map(f64::from);
    for role in Role::ALL {
        features[WOUNDS + role as usize] /= f64::from(position.numbers().hp(role));
    }
    features
}

impl Worth {
    pub(super) fn piece(&self, role: Role) -> Option<Estimate> {
        self.0.weight(role as usize)?.rescaled(|weight| weight * ELO_PER_LOGIT)
    }

    pub(super) fn in_pawns(&self, role: Role) -> Option<Estimate> {
        self.0.ratio(role as usize, Role::Pawn as usize)
    }

    pub(super) fn hit_point(&self, role: Role, numbers: &Numbers) -> Option<Estimate> {
        let full = f64::from(numbers.hp(role));
        self.0.weight(WOUNDS + role as usize)?.rescaled(|weight| -weight * ELO_PER_LOGIT / full)
    }
}
