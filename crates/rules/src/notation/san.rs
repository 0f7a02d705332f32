//! Writing moves in SAN.

use std::fmt::Write;

use crate::{Bitboard, Move, MoveKind, Position, Role, Rules, Square, Wing, rules::with_rules};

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
        let Some(mover) = self.piece_at(mv.from()).filter(|_| self.is_legal(mv)) else {
            return mv.to_string();
        };
        let (role, from, to) = (mover.role(), mv.from(), mv.to());
        if let Some(facing) = mv.facing() {
            return format!("{}{from}@{}", role.letter(), facing.letter().to_ascii_uppercase());
        }
        if mv.kind() == MoveKind::Castle {
            return if mv.wing() == Wing::King { "O-O" } else { "O-O-O" }.into();
        }

        let mut san = String::new();
        if role != Role::Pawn {
            san.push(role.letter());
            disambiguate(&mut san, from, self.pieces_reaching(role, to) ^ from);
        } else if from.file() != to.file() {
            san.push(from.file_letter());
        }
        if mv.target() == Some(to) {
            san.push('x');
        }
        san.extend([to.file_letter(), to.rank_digit()]);
        if let Some(promotion) = mv.promotion() {
            san.extend(['=', promotion.letter()]);
        }
        if let Some(target) = mv.target().filter(|&target| target != to) {
            let _ = write!(san, "{}{target}", if mv.kind() == MoveKind::Heal { '+' } else { 'x' });
        }
        san
    }

    /// The mover's pieces of one role that have a square within their [reach](Rules::reach).
    pub(super) fn pieces_reaching(&self, role: Role, to: Square) -> Bitboard {
        let reaches = |&from: &Square| {
            let facing = self.board.occupant(from).facing();
            with_rules!(self.variant(), R => R::reach(role, facing, from, self.occupied()).contains(to))
        };
        (self.by_color(self.turn) & self.by_role(role)).into_iter().filter(reaches).collect()
    }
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
