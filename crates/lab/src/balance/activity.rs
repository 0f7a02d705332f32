//! What the pieces did in one game, read from its moves' effects.

use hpchess_rules::{Cause, Color, Effect, Move, MoveKind, Piece, Position, Role, Square};

use super::MechanicKind;
use crate::selfplay::Played;

/// Only survival takes in the random opening.
#[derive(Debug, Default)]
pub(super) struct Activity {
    pub(super) roles: [RoleActivity; 6],
    pub(super) mechanics: Vec<MechanicKind>,
    pub(super) marks: Vec<Mark>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RoleActivity {
    pub(super) moves: u32,
    pub(super) dealt: u32,
    pub(super) taken: u32,
    pub(super) kills: u32,
    /// The rest go by what a piece was at the start.
    pub(super) started: u32,
    pub(super) lost: u32,
    /// HP taken from enemies, or given back to friends.
    pub(super) work: u32,
}

/// An entry for a heat map.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub(super) map: Map,
    pub(super) piece: Piece,
    pub(super) square: Square,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Map {
    Visits,
    Attacks,
    Deaths,
}

/// A piece that takes part in a move, with what it was at the start.
#[derive(Clone, Copy)]
struct Actor {
    piece: Piece,
    origin: Role,
}

impl Activity {
    pub(super) fn of(played: &Played) -> Activity {
        let (game, mut activity) = (&played.game, Activity::default());
        let mut origins = Square::ALL.map(|square| game.start().piece_at(square).map(Piece::role));
        for &role in origins.iter().flatten() {
            activity.role(role).started += 1;
        }
        for (ply, (position, &mv)) in game.positions().iter().zip(game.moves()).enumerate() {
            let effects = position.effects(mv).expect("a game's moves are legal");
            if ply >= played.opening_plies() {
                activity.note_move(position, mv, &effects, &origins);
            }
            activity.follow(&effects, &mut origins);
        }
        if game.position().has_only_kings() && !played.scores.is_empty() {
            activity.mechanics.push(MechanicKind::Stand);
        }
        activity
    }

    fn role(&mut self, role: Role) -> &mut RoleActivity {
        &mut self.roles[role as usize]
    }

    fn follow(&mut self, effects: &[Effect], origins: &mut [Option<Role>; 64]) {
        for effect in effects {
            match *effect {
                Effect::Moved { from, to, .. } => origins[to as usize] = origins[from as usize].take(),
                Effect::Removed { square, .. } => {
                    self.role(origins[square as usize].take().expect("a piece stood there")).lost += 1;
                }
                _ => {}
            }
        }
    }

    fn note_move(&mut self, position: &Position, mv: Move, effects: &[Effect], origins: &[Option<Role>; 64]) {
        let actor = |square: Square| {
            Some(Actor { piece: position.piece_at(square)?, origin: origins[square as usize]? })
        };
        let (mover, target) = (actor(mv.from()).expect("a move has a piece"), mv.target().and_then(actor));
        self.role(mover.piece.role()).moves += 1;
        if mv.kind() == MoveKind::Castle {
            self.mechanics.push(MechanicKind::Castling);
        }
        for &effect in effects {
            self.mechanics.extend(mechanic(effect, position.turn()));
            self.note_effect(effect, mover, target);
        }
    }

    fn note_effect(&mut self, effect: Effect, mover: Actor, target: Option<Actor>) {
        let enemy_behind = |cause: Cause, victim: Piece| {
            let striker = match cause {
                Cause::Attack => Some(mover),
                Cause::Retaliation => target,
                _ => None,
            };
            striker.filter(|striker| striker.piece.color() != victim.color())
        };
        match effect {
            Effect::Moved { piece, to, .. } => self.marks.push(Mark { map: Map::Visits, piece, square: to }),
            Effect::Damaged { piece, square, amount, cause } => {
                self.role(piece.role()).taken += u32::from(amount);
                if let Some(striker) = enemy_behind(cause, piece) {
                    self.role(striker.piece.role()).dealt += u32::from(amount);
                    self.role(striker.origin).work += u32::from(amount);
                }
                if cause == Cause::Attack {
                    self.marks.push(Mark { map: Map::Attacks, piece: mover.piece, square });
                }
            }
            Effect::Healed { piece, amount, .. } if piece.color() == mover.piece.color() => {
                self.role(mover.origin).work += u32::from(amount);
            }
            Effect::Removed { piece, square, cause } => {
                self.marks.push(Mark { map: Map::Deaths, piece, square });
                if let Some(striker) = enemy_behind(cause, piece) {
                    self.role(striker.piece.role()).kills += 1;
                }
            }
            _ => {}
        }
    }
}

pub(super) fn mechanic(effect: Effect, mover: Color) -> Option<MechanicKind> {
    Some(match effect {
        Effect::Damaged { piece, cause: Cause::Attack, .. } if piece.color() == mover => {
            MechanicKind::SelfAttack
        }
        Effect::Damaged { cause: Cause::Attack, .. } => MechanicKind::Attack,
        Effect::Damaged { cause: Cause::Retaliation, amount: 1.., .. } => MechanicKind::Retaliation,
        Effect::Healed { amount: 1.., .. } => MechanicKind::Healing,
        Effect::Removed { cause: Cause::Fatigue, .. } => MechanicKind::FatigueDeath,
        Effect::Removed { cause: Cause::Retaliation, .. } => MechanicKind::RetaliationDeath,
        Effect::Turned { piece, .. } if piece.role() == Role::King => MechanicKind::Pass,
        Effect::Turned { .. } => MechanicKind::Turning,
        Effect::Promoted { .. } => MechanicKind::Promotion,
        _ => return None,
    })
}
