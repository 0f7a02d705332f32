//! A position with the names that its pieces go by.

use std::ops::Deref;

use crate::{
    Move, MoveError, Piece, Position, Role, Ruleset,
    rules::{check, with_rules},
};

/// A position carries no labels, so its pieces have titles only where its ruleset is at hand.
#[derive(Clone, Copy)]
pub(crate) struct Titled<'a> {
    position: &'a Position,
    ruleset: Option<&'a Ruleset>,
}

impl Deref for Titled<'_> {
    type Target = Position;

    fn deref(&self) -> &Position {
        self.position
    }
}

impl<'a> Titled<'a> {
    pub(super) fn name_of(self, piece: Piece) -> &'a str {
        let (color, role) = (piece.color(), piece.role());
        self.ruleset.map_or(self.numbers.usual_name(color, role), |ruleset| ruleset.name_of(color, role))
    }

    /// What the side to move calls a role.
    pub(super) fn our(self, role: Role) -> &'a str {
        self.name_of(Piece::new(self.turn, role, 1, self.turn.forward()))
    }

    pub(super) fn game(self) -> &'a str {
        self.ruleset.map_or(self.numbers.game_in_words(), Ruleset::game_in_words)
    }

    pub(crate) fn check(self, mv: Move) -> Result<(), MoveError> {
        with_rules!(self, R => check::<R>(self.position, mv))
            .map_err(|fault| MoveError::illegal(self, mv, fault))
    }
}

impl Position {
    pub(crate) fn untitled(&self) -> Titled<'_> {
        Titled { position: self, ruleset: None }
    }
}

impl Ruleset {
    pub(crate) fn titled<'a>(&'a self, position: &'a Position) -> Titled<'a> {
        Titled { position, ruleset: Some(self) }
    }

    /// As [`Position::parse_move`], but an error calls the pieces by their titles in this ruleset.
    ///
    /// # Errors
    ///
    /// If the text is no move, fits several pieces, or is illegal in the position.
    pub fn parse_move(&self, position: &Position, text: &str) -> Result<Move, MoveError> {
        self.titled(position).parse_move(text)
    }

    /// As [`Position::describe`], with the pieces' titles in this ruleset.
    ///
    /// # Errors
    ///
    /// If the move is illegal, the error says why.
    pub fn describe(&self, position: &Position, mv: Move) -> Result<String, MoveError> {
        self.titled(position).describe(mv)
    }
}
