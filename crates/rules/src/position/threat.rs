use crate::{
    Color, Move, Position, Rules,
    rules::{threat_to_king, with_rules},
};

impl Position {
    /// An attack by which the other side could kill a side's king, if it were their turn. Even where there
    /// is no rule of check, players want the warning.
    ///
    /// ```
    /// use hpchess_rules::{Color, Position, Ruleset, Variant};
    ///
    /// let position = Position::from_fen("4r1k1/8/8/8/8/8/8/4K(4)3", &Ruleset::builtin(Variant::Battle))?;
    /// assert_eq!(position.threat_to_king(Color::White).unwrap().to_string(), "e8e1");
    /// assert_eq!(position.threat_to_king(Color::Black), None);
    /// # Ok::<(), hpchess_rules::FenError>(())
    /// ```
    pub fn threat_to_king(&self, color: Color) -> Option<Move> {
        with_rules!(self, R => threat_to_king::<R>(self, color))
    }

    /// Whether there is such a [threat](Position::threat_to_king).
    pub fn is_in_check(&self, color: Color) -> bool {
        with_rules!(self, R => R::can_lose_king(self, color))
    }
}
