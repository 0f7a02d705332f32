//! What the pieces did in one game, read from its moves' effects.

use hpchess_rules::{
    Cause, Color, Effect, Move, MoveKind, Piece, Position, Reason, RetaliationDamage, Role, Square, Style,
};

use super::MechanicKind;
use crate::selfplay::Played;

/// Only survival takes in the random opening.
#[derive(Debug, Default)]
pub(super) struct Activity {
    /// White's and Black's.
    pub(super) roles: [[RoleActivity; 6]; 2],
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
    /// HP taken from enemies, given back to friends, or stopped by its armour.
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
        for (_, piece) in game.start().pieces() {
            activity.kind(piece.color(), piece.role()).started += 1;
        }
        for (ply, (position, &mv)) in game.positions().iter().zip(game.moves()).enumerate() {
            let effects = position.effects(mv).expect("a game's moves are legal");
            if ply >= played.opening_plies() {
                activity.note_move(position, mv, &effects, &origins);
                let next = &game.positions()[ply + 1];
                if next.numbers().has_check() && next.is_in_check(next.turn()) {
                    activity.mechanics.push(MechanicKind::Check);
                }
            }
            activity.follow(&effects, &mut origins);
        }
        if game.position().has_only_kings() && !played.scores.is_empty() {
            activity.mechanics.push(MechanicKind::Stand);
        }
        match played.reason() {
            Reason::Goal => activity.mechanics.push(MechanicKind::Goal),
            Reason::BareKing => activity.mechanics.push(MechanicKind::BareKing),
            _ => {}
        }
        activity
    }

    pub(super) fn of_kind(&self, side: Color, role: Role) -> &RoleActivity {
        &self.roles[side as usize][role as usize]
    }

    fn kind(&mut self, side: Color, role: Role) -> &mut RoleActivity {
        &mut self.roles[side as usize][role as usize]
    }

    fn follow(&mut self, effects: &[Effect], origins: &mut [Option<Role>; 64]) {
        for effect in effects {
            match *effect {
                Effect::Moved { from, to, .. } => origins[to as usize] = origins[from as usize].take(),
                Effect::Removed { piece, square, .. } => {
                    self.kind(
                        piece.color(),
                        origins[square as usize].take().expect("a piece stood there"),
                    )
                    .lost += 1;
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
        self.kind(position.turn(), mover.piece.role()).moves += 1;
        if mv.kind() == MoveKind::Castle {
            self.mechanics.push(MechanicKind::Castling);
        }
        for &effect in effects {
            self.mechanics.extend(mechanic(effect, position));
            self.note_effect(effect, mover, target);
        }
        if let Some((at, target)) = mv.target().zip(target).filter(|_| mv.kind() == MoveKind::Attack) {
            self.note_blow(position, mv, effects, mover, (at, target));
        }
    }

    /// What an attack's effects do not say: its style, its angle, and what armour took off it.
    fn note_blow(
        &mut self,
        position: &Position,
        mv: Move,
        effects: &[Effect],
        mover: Actor,
        (at, target): (Square, Actor),
    ) {
        let numbers = position.numbers();
        let [ours, theirs] = [mover, target].map(|actor| numbers.kind_of(actor.piece));
        if mover.piece.color() == target.piece.color() {
            return;
        }
        let from = if ours.style() == Style::Strike { mv.to() } else { mv.from() };
        let bonus = numbers.flanking_bonus(from, target.piece, at);
        let is_answered =
            effects.iter().any(|it| matches!(it, Effect::Damaged { cause: Cause::Retaliation, .. }));
        let is_killed = effects.iter().any(|it| matches!(it, Effect::Removed { cause: Cause::Attack, .. }));
        let answer = match numbers.retaliation_damage() {
            RetaliationDamage::Hp => target.piece.hp(),
            _ => theirs.attack(),
        };
        let stopped = [
            (target, theirs.armour().min(ours.attack().saturating_add(bonus))),
            (mover, if is_answered { ours.armour().min(answer) } else { 0 }),
        ];
        for (wearer, amount) in stopped.into_iter().filter(|&(_, amount)| amount > 0) {
            self.kind(wearer.piece.color(), wearer.origin).work += u32::from(amount);
            self.mechanics.push(MechanicKind::Armour);
        }
        let seen = [
            (MechanicKind::Shot, ours.style() == Style::Shoot),
            (MechanicKind::Strike, ours.style() == Style::Strike),
            (MechanicKind::Flanking, bonus > 0),
            (MechanicKind::DyingBlow, is_answered && is_killed),
            (MechanicKind::EnPassant, mv.is_en_passant()),
        ];
        self.mechanics.extend(seen.into_iter().filter_map(|(kind, happened)| happened.then_some(kind)));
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
                self.kind(piece.color(), piece.role()).taken += u32::from(amount);
                if let Some(striker) = enemy_behind(cause, piece) {
                    self.kind(!piece.color(), striker.piece.role()).dealt += u32::from(amount);
                    self.kind(!piece.color(), striker.origin).work += u32::from(amount);
                }
                if cause == Cause::Attack {
                    self.marks.push(Mark { map: Map::Attacks, piece: mover.piece, square });
                }
            }
            Effect::Healed { piece, amount, .. } if piece.color() == mover.piece.color() => {
                self.kind(piece.color(), mover.origin).work += u32::from(amount);
            }
            Effect::Removed { piece, square, cause } => {
                self.marks.push(Mark { map: Map::Deaths, piece, square });
                if let Some(striker) = enemy_behind(cause, piece) {
                    self.kind(!piece.color(), striker.piece.role()).kills += 1;
                }
            }
            _ => {}
        }
    }
}

fn mechanic(effect: Effect, before: &Position) -> Option<MechanicKind> {
    Some(match effect {
        Effect::Damaged { piece, cause: Cause::Attack, .. } if piece.color() == before.turn() => {
            MechanicKind::SelfAttack
        }
        Effect::Damaged { cause: Cause::Attack, .. } => MechanicKind::Attack,
        Effect::Damaged { cause: Cause::Retaliation, amount: 1.., .. } => MechanicKind::Retaliation,
        Effect::Healed { amount: 1.., .. } => MechanicKind::Healing,
        Effect::Removed { cause: Cause::Fatigue, .. } => MechanicKind::FatigueDeath,
        Effect::Removed { cause: Cause::Retaliation, .. } => MechanicKind::RetaliationDeath,
        Effect::Turned { piece, .. } if before.numbers().passes(piece.color(), piece.role()) => {
            MechanicKind::Pass
        }
        Effect::Turned { .. } => MechanicKind::Turning,
        Effect::Promoted { .. } => MechanicKind::Promotion,
        _ => return None,
    })
}
