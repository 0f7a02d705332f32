//! A move's effects in words.

use crate::{Cause, Effect, Move, MoveError, MoveKind, Piece, Position, Role, Square, Wing};

impl Position {
    /// Tells a move and all that it does, for a terminal or a screen reader.
    ///
    /// ```
    /// use hpchess_rules::{Position, Ruleset, Variant};
    ///
    /// let position = Position::from_fen("4k3/8/8/p7/8/8/8/R3K3", &Ruleset::builtin(Variant::Battle))?;
    /// assert_eq!(
    ///     position.describe(position.parse_move("Rxa5")?)?,
    ///     "White's rook on a1 hits the black pawn on a5 for 4 (1 HP left). \
    ///      The pawn strikes back for 3 (6 HP left)."
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the move is illegal, the error says why.
    pub fn describe(&self, mv: Move) -> Result<String, MoveError> {
        let effects = self.effects(mv)?;
        if mv.kind() == MoveKind::Castle {
            let wing = if mv.wing() == Wing::King { "kingside" } else { "queenside" };
            return Ok(format!("{} castles {wing}.", self.turn));
        }
        let mover = self.board.occupant(mv.from());
        let mut clauses = Vec::new();
        let mut aftermath = String::new();
        for &effect in &effects {
            match effect {
                Effect::Damaged { piece, amount, cause, .. } if cause != Cause::Attack => {
                    aftermath = self.toll(mv, piece, amount, cause);
                }
                _ => clauses.extend(self.deed(mv, effect)),
            }
        }
        let last = clauses.pop().unwrap_or_default();
        let deeds = if clauses.is_empty() { last } else { format!("{} and {last}", clauses.join(", ")) };
        Ok(format!("{}'s {} on {} {deeds}.{aftermath}", self.turn, self.name_of(mover), mv.from()))
    }

    /// What the mover does, as a clause.
    fn deed(&self, mv: Move, effect: Effect) -> Option<String> {
        Some(match effect {
            Effect::Moved { .. } if mv.target() == Some(mv.to()) => "takes its square".into(),
            Effect::Moved { to, .. } => format!("goes to {to}"),
            Effect::Damaged { piece, square, amount, .. } if amount == piece.hp() => {
                format!("kills {} with {amount} damage", self.mention(piece, square))
            }
            Effect::Damaged { piece, square, amount, .. } => {
                format!("hits {} for {amount} ({} HP left)", self.mention(piece, square), piece.hp() - amount)
            }
            Effect::Healed { piece, square, amount: 0 } => {
                format!("heals {} to no effect", self.mention(piece, square))
            }
            Effect::Healed { piece, square, amount } => {
                format!("heals {} by {amount} (now {} HP)", self.mention(piece, square), piece.hp() + amount)
            }
            Effect::Turned { piece, .. } if piece.role() == Role::King => "passes".into(),
            Effect::Turned { facing, .. } => format!("turns to face {facing}"),
            Effect::Promoted { into, .. } => {
                format!("becomes a {} with {} HP", self.name_of(into), into.hp())
            }
            Effect::Removed { .. } => return None,
        })
    }

    /// What the move costs the mover, as a sentence.
    fn toll(&self, mv: Move, mover: Piece, amount: u8, cause: Cause) -> String {
        let (name, left) = (self.name_of(mover), mover.hp() - amount);
        let defender = self.piece_at(mv.to()).map_or("defender", |piece| self.name_of(piece));
        match (cause, left) {
            (Cause::Fatigue, 0) => format!(" Fatigue costs it {amount}, and the {name} dies."),
            // What is left as a pawn would contradict the new piece's HP.
            (Cause::Fatigue, _) if mv.promotion().is_some() => format!(" That is after {amount} of fatigue."),
            (Cause::Fatigue, _) if mv.kind() == MoveKind::Heal => {
                format!(" Fatigue costs the {name} {amount} ({left} HP left).")
            }
            (Cause::Fatigue, _) => format!(" Fatigue costs it {amount} ({left} HP left)."),
            (_, 0) => format!(
                " The {defender} strikes back for {amount} and kills the {} {name}.",
                self.turn.name()
            ),
            _ => format!(" The {defender} strikes back for {amount} ({left} HP left)."),
        }
    }

    fn mention(&self, piece: Piece, square: Square) -> String {
        if piece.color() == self.turn {
            format!("its own {} on {square}", self.name_of(piece))
        } else {
            format!("the {} {} on {square}", piece.color().name(), self.name_of(piece))
        }
    }
}
