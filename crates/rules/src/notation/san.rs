//! Writing moves in SAN.

use std::fmt::Write;

use crate::{Bitboard, Move, MoveKind, Position, Role, Square, Style, Wing};

impl Position {
    /// A legal move in SAN. An illegal one comes back as UCI.
    ///
    /// ```
    /// use hpchess_rules::{Ruleset, Variant};
    ///
    /// let position = *Ruleset::builtin(Variant::Hitpoint).start();
    /// assert_eq!(position.san(position.parse_uci("g1f3xf2")?), "Nf3xf2");
    /// # Ok::<(), hpchess_rules::MoveError>(())
    /// ```
    pub fn san(&self, mv: Move) -> String {
        if !self.is_legal(mv) {
            return mv.to_string();
        }
        let mut san = self.unmarked_san(mv);
        if self.numbers.check {
            let mut next = *self;
            next.play_unchecked(mv);
            if next.is_in_check(next.turn) {
                san.push(if next.legal_moves().is_empty() { '#' } else { '+' });
            }
        }
        san
    }

    /// A legal move, without the sign of check.
    pub(super) fn unmarked_san(&self, mv: Move) -> String {
        let (role, from, square) = (self.board.occupant(mv.from()).role(), mv.from(), focus(mv));
        if let Some(facing) = mv.facing() {
            return format!("{}{from}@{}", role.letter(), facing.letter().to_ascii_uppercase());
        }
        if mv.kind() == MoveKind::Castle {
            return if mv.wing() == Wing::King { "O-O" } else { "O-O-O" }.into();
        }

        let sign = mv.target().map(|_| if mv.kind() == MoveKind::Heal { '+' } else { 'x' });
        let is_direct = mv.target() == Some(square) || mv.is_en_passant();
        let mut san = String::new();
        if role != Role::Pawn {
            san.push(role.letter());
            disambiguate(&mut san, from, self.rivals(mv, self.pieces_reaching(role, square)));
        } else if !self
            .rivals(
                mv,
                self.by_color(self.turn) & self.by_role(role) & Bitboard(Bitboard::A_FILE << from.file()),
            )
            .is_empty()
        {
            san.extend([from.file_letter(), from.rank_digit()]);
        } else if from.file() != square.file() || is_direct {
            san.push(from.file_letter());
        }
        san.extend(sign.filter(|_| is_direct));
        san.extend([square.file_letter(), square.rank_digit()]);
        if let Some(promotion) = mv.promotion() {
            san.extend(['=', promotion.letter()]);
        }
        if let Some((sign, target)) = sign.zip(mv.target()).filter(|_| !is_direct) {
            let _ = write!(san, "{sign}{target}");
        }
        san
    }

    /// Those of some pieces, the mover aside, that have a legal move to or at the same square as this one.
    fn rivals(&self, mv: Move, pieces: Bitboard) -> Bitboard {
        let (others, is_pawn) =
            (pieces & !Bitboard::from(mv.from()), self.by_role(Role::Pawn).contains(mv.from()));
        match self.numbers.specialised() {
            // In the two games, what an officer reaches it can go to, and no pawn passes another.
            Some(_) if is_pawn => Bitboard::EMPTY,
            None => others.into_iter().filter(|&from| self.has_move_at(from, focus(mv))).collect(),
            _ => others,
        }
    }

    /// Whether a piece has a legal move to or at a square. It tries the few that could be, since generating them all
    /// for each move's SAN would take seconds where there are thousands.
    fn has_move_at(&self, from: Square, square: Square) -> bool {
        let piece = self.board.occupant(from);
        let kind = self.numbers.kind_of(piece);
        let promotion = self.numbers.promotions().next().filter(|_| piece.role() == Role::Pawn);
        let can = |mv: Move| {
            self.is_legal(mv) || promotion.is_some() && self.is_legal(mv.with_promotion(promotion))
        };
        let can_act = |to, target| {
            can(Move::attack(from, to, target)) || kind.heal.is_some() && can(Move::heal(from, to, target))
        };
        if self.occupied().contains(square) {
            return can(Move::attack(from, square, square)) || can_act(from, square);
        }
        let passer = square.step((!self.turn).forward()).filter(|_| self.en_passant() == Some(square));
        let targets = kind.reach.around(square.into()) & self.occupied();
        can(Move::step(from, square))
            || passer.is_some_and(|passer| self.is_legal(Move::en_passant(from, square, passer)))
            || kind.style == Style::Strike && targets.into_iter().any(|target| can_act(square, target))
    }

    /// The mover's pieces of one role that have a move or an attack line to a square.
    pub(super) fn pieces_reaching(&self, role: Role, to: Square) -> Bitboard {
        let (kind, blockers) = (self.numbers.kind(self.turn, role), self.occupied() | self.numbers.walls);
        let reaches = |&from: &Square| {
            let facing = self.board.occupant(from).facing();
            (kind.move_squares(facing, from, blockers) | kind.attack_squares(facing, from, blockers))
                .contains(to)
        };
        (self.by_color(self.turn) & self.by_role(role)).into_iter().filter(reaches).collect()
    }
}

/// The square that a move goes to or, if its piece stays, is aimed at.
fn focus(mv: Move) -> Square {
    mv.target().filter(|_| mv.to() == mv.from()).unwrap_or(mv.to())
}

fn disambiguate(san: &mut String, from: Square, rivals: Bitboard) {
    let shares_file = rivals.into_iter().any(|rival| rival.file() == from.file());
    let shares_rank = rivals.into_iter().any(|rival| rival.rank() == from.rank());
    if !rivals.is_empty() && (!shares_file || shares_rank) {
        san.push(from.file_letter());
    }
    if shares_file {
        san.push(from.rank_digit());
    }
}
