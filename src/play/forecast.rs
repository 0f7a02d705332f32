//! What moves would do, before they are played.

use std::io::{self, Write};

use hpchess_rules::{Cause, Color, Effect, Move, MoveKind, Piece, Position, Reason, Role, Ruleset, Square};
use hpchess_site::view::Blow;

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
pub fn write_moves(
    out: &mut impl Write,
    ruleset: &Ruleset,
    position: &Position,
    only: Option<Square>,
) -> io::Result<()> {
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
                if is_brief && !kills(position, mv) { String::new() } else { outlook(ruleset, position, mv) };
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
    Shot,
    Attack,
}

impl Group {
    /// The most useful come last, nearest the prompt.
    const ALL: [Group; 7] = [
        Group::FriendlyFire,
        Group::IdleHeal,
        Group::Turn,
        Group::Quiet,
        Group::Heal,
        Group::Shot,
        Group::Attack,
    ];

    fn of(position: &Position, mv: Move) -> Group {
        let Some(target) = mv.target().and_then(|square| position.piece_at(square)) else {
            return if mv.facing().is_some() { Group::Turn } else { Group::Quiet };
        };
        match mv.kind() {
            MoveKind::Heal if target.hp() == position.numbers().kind_of(target).hp() => Group::IdleHeal,
            MoveKind::Heal => Group::Heal,
            _ if target.color() == position.turn() => Group::FriendlyFire,
            _ if mv.to() == mv.from() => Group::Shot,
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
            Group::Shot => "Shots",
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
fn outlook(ruleset: &Ruleset, position: &Position, mv: Move) -> String {
    let (numbers, mut after) = (ruleset.numbers(), *position);
    let name = |piece: Piece| ruleset.name_of(piece.color(), piece.role());
    let whose = |piece: Piece| if piece.color() == position.turn() { "your" } else { "their" };
    let effects = after.play(mv).unwrap_or_default();
    let parts = effects.iter().filter_map(|&effect| match effect {
        Effect::Removed { piece, square, .. } => Some(match piece.role() {
            Role::King => format!("KILLS {} KING", whose(piece).to_uppercase()),
            _ => format!("kills {} {} on {square}", whose(piece), name(piece)),
        }),
        Effect::Damaged { amount, cause: Cause::Fatigue, .. } => Some(format!("costs {amount} HP")),
        Effect::Damaged { amount, cause: Cause::Retaliation, .. } => Some(format!("takes {amount} back")),
        Effect::Damaged { piece, square, amount, .. } if amount < piece.hp() => Some(format!(
            "deals {amount} to the {} on {square} ({} left{})",
            name(piece),
            piece.hp() - amount,
            Blow::of(position, mv).map(reckoning).unwrap_or_default()
        )),
        Effect::Healed { piece, square, amount } => {
            Some(format!("heals {} {} on {square} by {amount}", whose(piece), name(piece)))
        }
        Effect::Turned { piece, .. } if numbers.passes(piece.color(), piece.role()) => Some("passes".into()),
        _ => None,
    });
    let ending = match after
        .outcome()
        .map(|outcome| (outcome.reason, outcome.result.winner() == Some(position.turn())))
    {
        Some((Reason::Checkmate, _)) => Some("CHECKMATE"),
        Some((Reason::Goal, true)) => Some("REACHES THE GOAL"),
        Some((Reason::BareKing, true)) => Some("BARES THEIR KING"),
        _ => (numbers.has_check() && after.is_in_check(after.turn())).then_some("check"),
    };
    parts.chain(ending.map(String::from)).collect::<Vec<_>>().join(", ")
}

/// Why a blow's damage is not the attacker's attack value.
fn reckoning(Blow { armour, bonus, angle }: Blow) -> String {
    let bonus = angle.map(|angle| format!("; +{bonus} in the {angle}"));
    bonus.into_iter().chain((armour > 0).then(|| format!("; armour stops {armour}"))).collect()
}
