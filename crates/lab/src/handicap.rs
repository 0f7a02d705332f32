//! Taking a mechanic or a piece from one side, to see what it is worth.
//!
//! A handicap is a ruleset like any other, so both sides' searches know of it, and its games replay anywhere.

use std::{fmt, str::FromStr};

use anyhow::{Context, ensure};
use hpchess_rules::{Color, Key, Kind, Role, Ruleset, Setup, Style, Value, Variant};

/// Something that one side does without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handicap {
    /// A turn that is only a pass stays.
    Turning,
    Healing,
    /// Shooters keep their moves, and lose their attack lines.
    Shooting,
    /// The one of its kind that starts nearest to the a-file.
    Piece(Role),
}

impl Handicap {
    /// The ruleset in which `side` has this handicap. It is refused if that side would lose nothing.
    pub fn impose(self, ruleset: &Ruleset, side: Color) -> anyhow::Result<Ruleset> {
        let changes = self.changes(ruleset, side);
        ensure!(!changes.is_empty(), "{side} has no {self} to do without in {}", ruleset.name());
        let mut builder = ruleset.to_builder();
        for (key, value) in changes {
            builder.set(key.of_side(side), value);
        }
        let name = format!("{}-odds", ruleset.name().trim_end_matches("-odds"));
        builder.name_after(&name).build().with_context(|| format!("{side} cannot do without {self}"))
    }

    fn changes(self, ruleset: &Ruleset, side: Color) -> Vec<(Key, Value)> {
        let (numbers, start) = (ruleset.numbers(), ruleset.start());
        let change = |role: Role| {
            let kind = numbers.kind(side, role);
            match self {
                Handicap::Turning => numbers.faces(side, role).then(|| (Key::turns(role), false.into())),
                Handicap::Healing => kind.heal().map(|_| (Key::heal(role), Value::Off)),
                Handicap::Shooting => {
                    (kind.style() == Style::Shoot).then(|| (Key::moves(role), moves_alone(kind).into()))
                }
                Handicap::Piece(given) => {
                    let squares = (start.by_color(side) & start.by_role(role)).into_iter();
                    let square = squares.min_by_key(|square| square.file()).filter(|_| role == given)?;
                    let mut setup = Setup::from(start);
                    setup.remove(square);
                    Some((Key::START, setup.into()))
                }
            }
        };
        Role::ALL.into_iter().filter_map(change).collect()
    }
}

/// A kind's Betza text without its attack lines.
fn moves_alone(kind: &Kind) -> String {
    let mut atoms: Vec<String> = Vec::new();
    for letter in kind.betza().chars() {
        match atoms.last_mut() {
            Some(atom) if letter.is_ascii_digit() || atom.chars().all(char::is_lowercase) => {
                atom.push(letter);
            }
            _ => atoms.push(letter.into()),
        }
    }
    atoms
        .iter()
        .filter(|atom| !atom.contains('c'))
        .map(|atom| format!("m{}", atom.replace('m', "")))
        .collect()
}

impl FromStr for Handicap {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Handicap> {
        let word = text.trim().to_ascii_lowercase();
        let is_named = |role: &Role| Variant::BASES.iter().any(|&base| role.name(base) == word);
        let piece = Role::ALL.into_iter().filter(|&role| role != Role::King).find(is_named);
        match word.as_str() {
            "turning" | "turn" | "turns" => Ok(Handicap::Turning),
            "healing" | "heal" | "heals" => Ok(Handicap::Healing),
            "shooting" | "shoot" | "shots" => Ok(Handicap::Shooting),
            _ => piece.map(Handicap::Piece).with_context(|| {
                format!(
                    "a player can do without turning, healing, shooting, or a pawn, knight, bishop, rook or queen, \
                     but not {text:?}"
                )
            }),
        }
    }
}

impl fmt::Display for Handicap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Handicap::Turning => "turning",
            Handicap::Healing => "healing",
            Handicap::Shooting => "shooting",
            Handicap::Piece(role) => role.name(Variant::Chess),
        })
    }
}

#[cfg(test)]
mod tests {
    use hpchess_rules::{MoveKind, Position};

    use super::*;

    #[test]
    fn only_the_one_side_loses_only_the_one_thing() {
        let ruleset: Ruleset = "base = 'battle'\npieces.queen = { moves = 'K', heal = 2 }\n\
                                pieces.rook = { moves = 'fWmfF2cR3N', style = 'shoot' }"
            .parse()
            .unwrap();
        let moves = |ruleset: &Ruleset, side: Color| {
            let fen = format!("r2qk3/8/8/R7/8/8/8/3QK3 {}", &side.name()[..1]);
            Position::from_fen(&fen, ruleset).unwrap().legal_moves().to_vec()
        };
        for (handicap, lost) in [
            (Handicap::Turning, MoveKind::Turn),
            (Handicap::Healing, MoveKind::Heal),
            (Handicap::Shooting, MoveKind::Attack),
        ] {
            let odds = handicap.impose(&ruleset, Color::Black).unwrap();
            assert_eq!(moves(&odds, Color::White), moves(&ruleset, Color::White));
            let (all, left) = (moves(&ruleset, Color::Black), moves(&odds, Color::Black));
            let gone: Vec<_> = all.iter().filter(|mv| !left.contains(mv)).collect();
            assert!(!gone.is_empty() && gone.iter().all(|mv| mv.kind() == lost), "{handicap}: {gone:?}");
            assert_eq!(left.len() + gone.len(), all.len());
            assert!(left.iter().any(|mv| mv.kind() == MoveKind::Turn), "the king still passes");
        }
    }

    #[test]
    fn a_rook_takes_its_castling_with_it() {
        let odds =
            Handicap::Piece(Role::Rook).impose(&Ruleset::builtin(Variant::Chess), Color::White).unwrap();
        assert_eq!(odds.start().to_string(), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq - 0 1");
    }
}
