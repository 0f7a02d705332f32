//! From a written move to the one legal move that it means.

use super::{
    MARKS,
    explain::suggest,
    move_text::{Go, MoveText, Origin},
    titled::Titled,
};
use crate::{
    Bitboard, Move, MoveError, MoveErrorKind, MoveKind, Position, Role, Square, Style,
    castling::Route,
    typography::plain,
    words::{a, either, quoted},
};

impl Position {
    /// Reads a legal move from SAN or UCI, as a person might type it.
    ///
    /// It forgives needless disambiguation, `0-0`, a trailing `+`, `#`, `!` or `?`, and letter case wherever
    /// that leaves the meaning clear.
    ///
    /// ```
    /// use hpchess_rules::{Ruleset, Variant};
    ///
    /// let position = *Ruleset::builtin(Variant::Battle).start();
    /// for text in ["Nf3", "nf3", "Ngf3!", "g1f3"] {
    ///     assert_eq!(position.parse_move(text)?.to_string(), "g1f3");
    /// }
    /// # Ok::<(), hpchess_rules::MoveError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is no move, fits several pieces, or is illegal here.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        self.untitled().parse_move(text)
    }

    /// Reads a legal move from UCI alone: exactly what [`Move`] displays, in either letter case.
    ///
    /// # Errors
    ///
    /// If the text is not UCI, or the move is illegal here.
    pub fn parse_uci(&self, text: &str) -> Result<Move, MoveError> {
        self.untitled().parse_uci(text)
    }
}

impl Titled<'_> {
    pub(crate) fn parse_move(self, text: &str) -> Result<Move, MoveError> {
        let no_move =
            || unreadable(format!("{} is not a move: write one like {}", quoted(text), self.examples()));
        let read = MoveText::parse(text).ok_or_else(no_move)?;
        self.exactly(text, read).map_or_else(|| self.resolve(read), Ok)
    }

    /// The move whose SAN is just this. Where pawns go in any direction, `bxd4` need be no slip for `Bxd4`.
    fn exactly(self, text: &str, read: MoveText) -> Option<Move> {
        let (MoveText::Go(go), None) = (read, self.numbers.specialised()) else { return None };
        let (text, last) = (plain(text), go.follow_up.map_or(go.to, |(_, target)| target));
        let fits = |&mv: &Move| {
            (mv.to() == last || mv.target() == Some(last))
                && self.unmarked_san(mv) == text.trim().trim_end_matches(MARKS)
        };
        self.legal_moves().iter().copied().find(fits)
    }

    pub(crate) fn parse_uci(self, text: &str) -> Result<Move, MoveError> {
        let not_uci =
            || unreadable(format!("{} is not a UCI move such as e2e4, g1f3xf4 or a1@e", quoted(text)));
        let lowercase = text.to_ascii_lowercase();
        let mv = self.resolve(MoveText::parse(&lowercase).ok_or_else(not_uci)?)?;
        if mv.to_string() == lowercase { Ok(mv) } else { Err(not_uci()) }
    }

    /// How each kind of move that these rules have is written.
    fn examples(&self) -> String {
        let officers =
            || Role::ALL[1..].iter().map(|&role| (role.letter(), self.numbers.kind(self.turn, role)));
        let is_striker = |kind: &crate::Kind| kind.style == Style::Strike;
        let mut examples = vec![String::from("e4"), "Nf3".into()];
        examples.extend(
            officers().next().map(|(_, knight)| if is_striker(knight) { "Nf3xf4" } else { "Nxe5" }.into()),
        );
        let healer = officers().find(|(_, kind)| kind.heal.is_some());
        examples.extend(
            healer.map(|(letter, kind)| format!("{letter}{}+e1", if is_striker(kind) { "e2" } else { "" })),
        );
        let turners = officers().filter(|(_, kind)| kind.turns).min_by_key(|&(letter, _)| letter != 'R');
        examples.extend(turners.map(|(letter, _)| format!("{letter}a1@E")));
        either(&examples)
    }

    fn resolve(&self, text: MoveText) -> Result<Move, MoveError> {
        if let Some(outcome) = self.outcome().filter(|_| !self.has_both_kings()) {
            return Err(MoveError::game_over(outcome));
        }
        let mv = match text {
            MoveText::Castle(wing) => self.castling(Route::new(self.turn, wing))?,
            MoveText::Turn { role, square, facing } => {
                self.expect_role(square, role)?;
                Move::turn(square, facing)
            }
            MoveText::Go(go) => {
                let go = self.in_own_terms(go)?;
                self.build(self.find_mover(go)?, go)
            }
        };
        self.check(mv).map(|()| mv)
    }

    fn castling(&self, route: Route) -> Result<Move, MoveError> {
        if self.king(self.turn) == Some(route.king.0) {
            Ok(Move::castle(route.king.0, route.king.1))
        } else if self.numbers.has_castling() {
            Err(illegal(format!("{} can no longer castle: the king has moved", self.turn)))
        } else {
            Err(illegal(format!("{} has no castling", self.game())))
        }
    }

    /// Settles what an `x` means, which depends on how the piece attacks.
    fn in_own_terms(&self, go: Go) -> Result<Go, MoveError> {
        match (self.style(go.origin.square(), go) == Style::Strike, go.follow_up) {
            // "Nf3xe5" names the knight on f3.
            (false, Some((kind, target)))
                if go.origin.file.or(go.origin.rank).is_none()
                    && (kind == MoveKind::Attack || self.numbers.has_healing()) =>
            {
                let origin = Origin { file: Some(go.to.file()), rank: Some(go.to.rank()), ..go.origin };
                Ok(Go {
                    origin,
                    takes: kind == MoveKind::Attack,
                    heals: kind == MoveKind::Heal,
                    to: target,
                    follow_up: None,
                    ..go
                })
            }
            (true, _) if go.takes || go.heals => {
                let candidates = self.candidates(go.origin);
                let hint = suggest(self, |mv| {
                    (mv.kind() == MoveKind::Heal) == go.heals
                        && mv.target() == Some(go.to)
                        && candidates.contains(mv.from())
                });
                let (what, sign) = if go.heals { ("a heal", '+') } else { ("an attack", 'x') };
                Err(illegal(format!(
                    "{what} names the empty square to go to, then {sign} and the target{hint}"
                )))
            }
            _ => Ok(go),
        }
    }

    /// The style of the piece that a move is written for, which may be known to stand on a square.
    fn style(&self, from: Option<Square>, go: Go) -> Style {
        let standing = from.and_then(|square| self.piece_at(square)).map(|piece| piece.role());
        self.numbers.kind(self.turn, go.origin.role.or(standing).unwrap_or(Role::Pawn)).style
    }

    /// The mover's pieces that fit what is written of the origin.
    fn candidates(&self, origin: Origin) -> Bitboard {
        let fits = |square: &Square| {
            origin.file.is_none_or(|file| file == square.file())
                && origin.rank.is_none_or(|rank| rank == square.rank())
        };
        let pieces = self.by_color(self.turn) & self.by_role(origin.role.unwrap_or(Role::Pawn));
        pieces.into_iter().filter(fits).collect()
    }

    /// The piece that is meant. It may be unable to make the move, if it is clear enough which to blame.
    fn find_mover(&self, go: Go) -> Result<Square, MoveError> {
        if let Some(square) = go.origin.square() {
            return self.expect_role(square, go.origin.role).map(|()| square);
        }
        let role = go.origin.role.unwrap_or(Role::Pawn);
        let candidates = self.candidates(go.origin);

        if role == Role::Pawn
            && !go.takes
            && !go.heals
            && go.origin.file.is_none_or(|file| file == go.to.file())
        {
            let behind = std::iter::successors(Some(go.to), |square| square.step((!self.turn).forward()));
            if let Some(square) = behind.skip(1).find(|&square| candidates.contains(square)) {
                return Ok(square);
            }
        } else {
            let able = candidates & self.pieces_reaching(role, go.to);
            if able.count() > 1 {
                return self.choose_among(able, go, role);
            }
            if let Some(square) = able.first().or(candidates.first().filter(|_| candidates.count() == 1)) {
                return Ok(square);
            }
        }
        Err(self.nobody_reaches(candidates, go, role))
    }

    fn choose_among(&self, able: Bitboard, go: Go, role: Role) -> Result<Square, MoveError> {
        let moves = || able.into_iter().map(|from| self.build(from, go));
        let legal: Vec<Move> = moves().filter(|&mv| self.is_legal(mv)).collect();
        if legal.len() > 1 {
            let choices: Vec<String> = legal.iter().map(|&mv| self.san(mv)).collect();
            let name = self.our(role);
            let message = format!("more than one {name} can reach {}: write {}", go.to, either(&choices));
            return Err(MoveError::new(MoveErrorKind::Ambiguous, message));
        }
        Ok(legal.into_iter().chain(moves()).next().map_or(go.to, Move::from))
    }

    fn nobody_reaches(&self, candidates: Bitboard, go: Go, role: Role) -> MoveError {
        let (color, name, to) = (self.turn.name(), self.our(role), go.to);
        if role == Role::Pawn || candidates.is_empty() {
            let hint = suggest(self, |mv| mv.to() == to && mv.facing().is_none());
            let which = if go.origin.file.or(go.origin.rank).is_some() { "such" } else { color };
            return illegal(format!("no {which} {name} can reach {to}{hint}"));
        }
        let blame = |from| self.check(self.build(from, go)).err().map(|error| error.to_string());
        let mut reasons: Vec<String> = candidates.into_iter().filter_map(blame).take(3).collect();
        reasons.dedup();
        illegal(reasons.join("; "))
    }

    fn expect_role(&self, square: Square, role: Option<Role>) -> Result<(), MoveError> {
        match (self.piece_at(square), role) {
            (Some(piece), Some(role)) if piece.role() != role => {
                let (is, said) = (self.name_of(piece), self.our(role));
                Err(illegal(format!("the piece on {square} is {}, not {}", a(is), a(said))))
            }
            _ => Ok(()),
        }
    }

    fn build(&self, from: Square, go: Go) -> Move {
        let (style, to) = (self.style(Some(from), go), go.to);
        let can_step = || self.is_legal(Move::step(from, to).with_promotion(go.promotion));
        let castles = self.king(self.turn) == Some(from) && Route::of_king(from, to).is_some() && !can_step();
        let lands_on_enemy = style == Style::Charge && self.by_color(!self.turn).contains(to);
        let passed_pawn = to.step((!self.turn).forward()).filter(|_| {
            self.en_passant() == Some(to)
                && self.by_role(Role::Pawn).contains(from)
                && (go.takes || !can_step())
        });
        match (go.follow_up, passed_pawn) {
            (Some((kind, target)), _) => Move::new(kind, from, to, target as u32),
            _ if go.heals => Move::heal(from, from, to),
            _ if go.takes && style == Style::Shoot => Move::attack(from, from, to),
            (_, Some(target))
                if go.takes
                    || from.file() != to.file()
                    || self.is_legal(Move::en_passant(from, to, target)) =>
            {
                Move::en_passant(from, to, target)
            }
            _ if go.takes || lands_on_enemy => Move::attack(from, to, to),
            _ if castles && go.origin.role.is_none() => Move::castle(from, to),
            _ => Move::step(from, to),
        }
        .with_promotion(go.promotion)
    }
}

fn illegal(message: String) -> MoveError {
    MoveError::new(MoveErrorKind::Illegal, message)
}

fn unreadable(message: String) -> MoveError {
    MoveError::new(MoveErrorKind::Unreadable, message)
}
