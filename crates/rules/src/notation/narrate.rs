//! A move's effects in words.

use super::titled::Titled;
use crate::{
    Cause, Effect, General, Move, MoveError, MoveKind, Piece, Position, Square, Style, Wing,
    numbers::side_of, words::a,
};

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
        self.untitled().describe(mv)
    }
}

impl Titled<'_> {
    pub(crate) fn describe(self, mv: Move) -> Result<String, MoveError> {
        self.check(mv)?;
        let mut after = *self;
        let effects = after.play_legal(mv);
        let check = match after.numbers.check && after.is_in_check(after.turn) {
            true if after.legal_moves().is_empty() => " Checkmate.",
            true => " Check.",
            false => "",
        };
        if mv.kind() == MoveKind::Castle {
            let wing = if mv.wing() == Wing::King { "kingside" } else { "queenside" };
            return Ok(format!("{} castles {wing}.{check}", self.turn));
        }
        let mover = self.board.occupant(mv.from());
        let mut clauses = Vec::new();
        let mut aftermath = String::new();
        for &effect in &effects {
            match effect {
                Effect::Damaged { piece, amount, cause, .. } if cause != Cause::Attack => {
                    aftermath += &self.toll(mv, piece, amount, cause);
                }
                _ => clauses.extend(self.clause(mv, effect)),
            }
        }
        let last = clauses.pop().unwrap_or_default();
        let story = if clauses.is_empty() { last } else { format!("{} and {last}", clauses.join(", ")) };
        Ok(format!("{}'s {} on {} {story}.{aftermath}{check}", self.turn, self.name_of(mover), mv.from()))
    }

    /// What the mover does, as a clause.
    fn clause(&self, mv: Move, effect: Effect) -> Option<String> {
        Some(match effect {
            Effect::Moved { .. } if mv.target() == Some(mv.to()) => "takes its square".into(),
            Effect::Moved { to, .. } => format!("goes to {to}"),
            Effect::Damaged { piece, square, amount, .. } => self.blow(mv, piece, square, amount),
            Effect::Healed { piece, square, amount: 0 } => {
                format!("heals {} to no effect", self.mention(piece, square))
            }
            Effect::Healed { piece, square, amount } => {
                format!("heals {} by {amount} (now {} HP)", self.mention(piece, square), piece.hp() + amount)
            }
            Effect::Turned { piece, .. } if self.numbers.passes(piece.color(), piece.role()) => {
                "passes".into()
            }
            Effect::Turned { facing, .. } => format!("turns to face {facing}"),
            Effect::Promoted { into, .. } => {
                let hp = if self.numbers.has_hit_points() {
                    format!(" with {} HP", into.hp())
                } else {
                    String::new()
                };
                format!("becomes {}{hp}", a(self.name_of(into)))
            }
            Effect::Removed { .. } => return None,
        })
    }

    fn blow(&self, mv: Move, target: Piece, square: Square, amount: u8) -> String {
        let (numbers, mover) = (&self.numbers, self.board.occupant(mv.from()));
        let style = numbers.kind_of(mover).style;
        let from = if style == Style::Strike { mv.to() } else { mv.from() };
        let manner = match numbers.flanking_bonus(from, target, square) {
            _ if mv.is_en_passant() => " en passant",
            0 => "",
            _ if side_of(from, target, square).is_lt() => " from behind",
            _ => " in the flank",
        };
        let victim = self.mention(target, square) + manner;
        let armour = if numbers.kind_of(target).armour > 0 { " through its armour" } else { "" };
        match (target.hp() - amount, style) {
            (0, _) if !numbers.has_hit_points() => format!("kills {victim}"),
            (0, Style::Shoot) => format!("shoots and kills {victim} with {amount} damage"),
            (0, _) => format!("kills {victim} with {amount} damage"),
            (left, Style::Shoot) => format!("shoots {victim} for {amount}{armour} ({left} HP left)"),
            (left, _) => format!("hits {victim} for {amount}{armour} ({left} HP left)"),
        }
    }

    /// What the move costs the mover, as a sentence.
    fn toll(&self, mv: Move, mover: Piece, amount: u8, cause: Cause) -> String {
        let (name, left) = (self.name_of(mover), mover.hp() - amount);
        let defender = mv.target().and_then(|square| self.piece_at(square));
        let is_dying = defender
            .is_some_and(|it| cause == Cause::Retaliation && General::exchange(self, mv).damage >= it.hp());
        let defender = format!(
            "{}{}",
            if is_dying { "dying " } else { "" },
            defender.map_or("defender", |it| self.name_of(it))
        );
        match (cause, left) {
            (Cause::Fatigue, 0) => format!(" Fatigue costs it {amount}, and the {name} dies."),
            // What is left as a pawn would contradict the new piece's HP.
            (Cause::Fatigue, _) if mv.promotion().is_some() => format!(" That is after {amount} of fatigue."),
            (Cause::Fatigue, _) if mv.kind() != MoveKind::Step => {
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
