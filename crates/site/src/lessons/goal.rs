//! What a lesson asks of a move. A goal is about effects, so every move that has them is right.

use hpchess_rules::{Effect, Move, MoveKind, Position, Role, Square};
use serde::{Deserialize, Deserializer, de::Error};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Condition {
    /// The piece on this square moves or turns.
    Moves(#[serde(deserialize_with = "square")] Square),
    Reaches(#[serde(deserialize_with = "square")] Square),
    Hits(#[serde(deserialize_with = "square")] Square),
    Kills(#[serde(deserialize_with = "square")] Square),
    Heals(#[serde(deserialize_with = "square")] Square),
    /// The mover's side could attack this square with its next move.
    Threatens(#[serde(deserialize_with = "square")] Square),
    /// Nothing is hit or healed.
    Quiet,
    Promotes,
    Passes,
    /// The mover's side loses no piece.
    Survives,
    /// The mover's king lives, and cannot be killed by the reply.
    Safe,
    Wins,
}

fn square<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Square, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
}

impl Condition {
    /// What a legal move leaves undone, as a sentence to follow its description.
    pub fn shortfall(self, before: &Position, mv: Move) -> Option<String> {
        let mut after = *before;
        let effects = after.play(mv).unwrap_or_default();
        (!self.holds(before, mv, &effects, &after)).then(|| self.complaint(before, &after))
    }

    fn holds(self, before: &Position, mv: Move, effects: &[Effect], after: &Position) -> bool {
        let us = before.turn();
        let hits = |mv: Move, square| mv.kind() == MoveKind::Attack && mv.target() == Some(square);
        match self {
            Condition::Moves(square) => mv.from() == square,
            Condition::Reaches(square) => mv.to() == square && after.by_color(us).contains(square),
            Condition::Hits(square) => hits(mv, square),
            Condition::Kills(target) => effects
                .iter()
                .any(|effect| matches!(*effect, Effect::Removed { square, .. } if square == target)),
            Condition::Heals(square) => mv.kind() == MoveKind::Heal && mv.target() == Some(square),
            Condition::Threatens(square) => {
                after.swap_turn().legal_moves().iter().any(|&next| hits(next, square))
            }
            Condition::Quiet => mv.target().is_none(),
            Condition::Promotes => effects.iter().any(|effect| matches!(effect, Effect::Promoted { .. })),
            Condition::Passes => {
                mv.kind() == MoveKind::Turn && before.by_role(Role::King).contains(mv.from())
            }
            Condition::Survives => !effects
                .iter()
                .any(|effect| matches!(effect, Effect::Removed { piece, .. } if piece.color() == us)),
            Condition::Safe => after.king(us).is_some() && after.threat_to_king(us).is_none(),
            Condition::Wins => after.outcome().is_some_and(|outcome| outcome.result.winner() == Some(us)),
        }
    }

    fn complaint(self, before: &Position, after: &Position) -> String {
        let us = before.turn();
        let named = |square| {
            let name = before.piece_at(square).map_or("piece", |piece| piece.role().name(before.variant()));
            format!("{name} on {square}")
        };
        match self {
            Condition::Moves(square) => format!("This is a task for your {}.", named(square)),
            Condition::Reaches(square) => format!("The square to reach is {square}."),
            Condition::Hits(square) => format!("The {} is untouched.", named(square)),
            Condition::Kills(square) => format!("The {} is still alive.", named(square)),
            Condition::Heals(square) => format!("Your {} is not healed.", named(square)),
            Condition::Threatens(square) => format!("The {} is out of its reach.", named(square)),
            Condition::Quiet => "This move should touch no other piece.".into(),
            Condition::Promotes => "No pawn has promoted.".into(),
            Condition::Passes => "That is a move, not a pass.".into(),
            Condition::Survives => "It had to stay alive.".into(),
            Condition::Safe => match after.threat_to_king(us) {
                Some(kill) => format!("Then {}", after.describe(kill).unwrap_or_default()),
                None => "That loses the game.".into(),
            },
            Condition::Wins => format!("The enemy king still has {} HP.", after.king_hp(!us)),
        }
    }
}
