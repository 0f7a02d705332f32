use crate::{Color, Move, Position, Rules, Selection, rules::with_rules};

impl Position {
    /// An attack by which the other side could kill a side's king, if it were their turn. These games have no
    /// check, but players still want the warning.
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
        let theirs = Position { turn: !color, ..*self };
        let attacks = Selection::attacks_on(self.king(color)?.into());
        let mut threat = None;
        with_rules!(self.variant(), R => R::for_each_move(&theirs, attacks, |mv| {
            let mut next = theirs;
            next.play_unchecked(mv);
            threat = threat.or(next.king(color).is_none().then_some(mv));
        }));
        threat
    }
}
