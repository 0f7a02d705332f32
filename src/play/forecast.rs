//! What moves would do, before they are played.

use std::io::{self, Write};

use hpchess_rules::{Cause, Color, Effect, Move, MoveKind, Position, Role, Square};

use crate::view::{self, BOLD, hang};

pub fn kills_king(position: &Position, mv: Move, color: Color) -> bool {
    let mut next = *position;
    next.play(mv).is_ok() && next.king(color).is_none()
}

/// A move by which the opponent would kill the king of the side to move, if it were their turn.
pub fn threat(position: &Position) -> Option<String> {
    let theirs = position.swap_turn();
    let fatal = theirs.legal_moves().into_iter().find(|&mv| kills_king(&theirs, mv, position.turn()))?;
    Some(theirs.san(fatal))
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

    let groups = ["Moves", "Turns", "Attacks on your own pieces", "Heals", "Attacks"];
    for group in groups {
        let members = moves.iter().filter(|&&mv| group_of(position, mv) == group);
        // Moves that would do the same share a line.
        let mut lines: Vec<(String, Vec<String>)> = Vec::new();
        for &mv in members {
            let outlook = outlook(position, mv);
            match lines.iter_mut().find(|(known, _)| *known == outlook) {
                Some((_, alike)) => alike.push(position.san(mv)),
                None => lines.push((outlook, vec![position.san(mv)])),
            }
        }
        if !lines.is_empty() {
            writeln!(out, "{BOLD}{group}{BOLD:#}")?;
        }
        for (outlook, alike) in lines {
            let colon = if outlook.is_empty() { "" } else { ": " };
            writeln!(out, "{}", hang("  ", &format!("{BOLD}{}{BOLD:#}{colon}{outlook}", alike.join(" "))))?;
        }
    }
    writeln!(out, "{} in all.", view::count(moves.len() as u64, "move"))
}

fn group_of(position: &Position, mv: Move) -> &'static str {
    match mv.target().and_then(|square| position.piece_at(square)) {
        Some(_) if mv.kind() == MoveKind::Heal => "Heals",
        Some(target) if target.color() == position.turn() => "Attacks on your own pieces",
        Some(_) => "Attacks",
        None if mv.facing().is_some() => "Turns",
        None => "Moves",
    }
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
