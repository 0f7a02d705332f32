//! What moves would do, before they are played.

use std::io::{self, Write};

use hpchess_rules::{Cause, Color, Effect, Move, MoveKind, Position, Role, Square};

use crate::view::{self, BOLD, DIM, hang};

pub fn kills_king(position: &Position, mv: Move, color: Color) -> bool {
    let mut next = *position;
    next.play(mv).is_ok() && next.king(color).is_none()
}

/// A move by which the opponent would kill the king of the side to move, if it were their turn.
pub fn threat(position: &Position) -> Option<String> {
    position.threat_to_king(position.turn()).map(|fatal| position.swap_turn().san(fatal))
}

/// Lists the legal moves, or only those made from a square or aimed at it.
pub fn write_moves(out: &mut impl Write, position: &Position, only: Option<Square>) -> io::Result<()> {
    let mut moves = position.legal_moves().to_vec();
    if let Some(square) = only {
        moves.retain(|mv| mv.from() == square || mv.to() == square || mv.target() == Some(square));
        if moves.is_empty() {
            return writeln!(out, "No move of yours starts on {square} or reaches it.");
        }
    }
    moves.sort_by_cached_key(|&mv| position.san(mv));

    for group in Group::ALL {
        // Moves that would do the same share a line. Idle ones are many, so they are spelled out on request.
        let is_brief = only.is_none() && matches!(group, Group::FriendlyFire | Group::IdleHeal);
        let mut lines: Vec<(String, Vec<String>)> = Vec::new();
        for &mv in moves.iter().filter(|&&mv| Group::of(position, mv) == group) {
            let outlook =
                if is_brief && !kills(position, mv) { String::new() } else { outlook(position, mv) };
            match lines.iter_mut().find(|(known, _)| *known == outlook) {
                Some((_, alike)) => alike.push(position.san(mv)),
                None => lines.push((outlook, vec![position.san(mv)])),
            }
        }
        if !lines.is_empty() {
            writeln!(out, "{BOLD}{}{BOLD:#}", group.heading())?;
        }
        for (outlook, alike) in lines {
            let colon = if outlook.is_empty() { "" } else { ": " };
            writeln!(out, "{}", hang("  ", &format!("{}{colon}{DIM}{outlook}{DIM:#}", alike.join(" "))))?;
        }
    }
    writeln!(out, "{} in all.", view::count(moves.len() as u64, "move"))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Group {
    FriendlyFire,
    IdleHeal,
    Turn,
    Quiet,
    Heal,
    Attack,
}

impl Group {
    /// The most useful come last, nearest the prompt.
    const ALL: [Group; 6] =
        [Group::FriendlyFire, Group::IdleHeal, Group::Turn, Group::Quiet, Group::Heal, Group::Attack];

    fn of(position: &Position, mv: Move) -> Group {
        let Some(target) = mv.target().and_then(|square| position.piece_at(square)) else {
            return if mv.facing().is_some() { Group::Turn } else { Group::Quiet };
        };
        match mv.kind() {
            MoveKind::Heal if target.hp() == position.numbers().hp(target.role()) => Group::IdleHeal,
            MoveKind::Heal => Group::Heal,
            _ if target.color() == position.turn() => Group::FriendlyFire,
            _ => Group::Attack,
        }
    }

    fn heading(self) -> &'static str {
        match self {
            Group::FriendlyFire => "Attacks on your own pieces",
            Group::IdleHeal => "Heals of unhurt pieces",
            Group::Turn => "Turns",
            Group::Quiet => "Quiet moves",
            Group::Heal => "Heals",
            Group::Attack => "Attacks",
        }
    }
}

fn kills(position: &Position, mv: Move) -> bool {
    position
        .effects(mv)
        .is_ok_and(|effects| effects.iter().any(|effect| matches!(effect, Effect::Removed { .. })))
}

/// A move's damage in a few words: "deals 4 to the pawn on d5 (1 left), takes 3".
fn outlook(position: &Position, mv: Move) -> String {
    let name = |role: Role| role.name(position.variant());
    let whose = |color| if color == position.turn() { "your" } else { "their" };
    let effects = position.effects(mv).unwrap_or_default();
    let parts = effects.iter().filter_map(|&effect| match effect {
        Effect::Removed { piece, square, .. } => Some(match piece.role() {
            Role::King => format!("KILLS {} KING", whose(piece.color()).to_uppercase()),
            role => format!("kills {} {} on {square}", whose(piece.color()), name(role)),
        }),
        Effect::Damaged { amount, cause: Cause::Fatigue, .. } => Some(format!("costs {amount} HP")),
        Effect::Damaged { amount, cause: Cause::Retaliation, .. } => Some(format!("takes {amount} back")),
        Effect::Damaged { piece, square, amount, .. } if amount < piece.hp() => Some(format!(
            "deals {amount} to the {} on {square} ({} left)",
            name(piece.role()),
            piece.hp() - amount
        )),
        Effect::Healed { piece, square, amount } => {
            Some(format!("heals {} {} on {square} by {amount}", whose(piece.color()), name(piece.role())))
        }
        Effect::Turned { piece, .. } if piece.role() == Role::King => Some("passes".into()),
        _ => None,
    });
    parts.collect::<Vec<_>>().join(", ")
}
