//! Every key of a ruleset, described once. The reader, the writer, the fingerprint, the tuner, comparisons, the
//! JSON and the design form all follow from this list, and a test holds the manual to it.
//!
//! Values are set in the list's order, so a key comes after those that it is checked against. Fingerprints follow
//! that order too: a new key may go anywhere, but the old ones keep their order.

use super::{About, Field, Key, PIECES, RULES, Value, ValueKind, value::Stored};
use crate::{
    Color, Position, Retaliation, Role, Ruleset, Setup,
    Variant::{Battle, Hitpoint},
    ruleset::name,
};

/// Gives each entry its function or constant on [`Key`], and its place in the lists.
macro_rules! keys {
    (
        of_a_piece { $($(#[$piece_doc:meta])* $function:ident = $piece_about:expr;)* }
        others { $($(#[$doc:meta])* $constant:ident = $about:expr;)* }
    ) => {
        impl Key {
            $($(#[$piece_doc])* pub const fn $function(role: Role) -> Key {
                Key { about: const { &$piece_about }, role: Some(role) }
            })*
            $($(#[$doc])* pub const $constant: Key = Key { about: &$about, role: None };)*
        }
        pub(super) const OF_A_PIECE: &[fn(Role) -> Key] = &[$(Key::$function),*];
        pub(super) const OTHERS: &[Key] = &[$(Key::$constant),*];
    };
}

/// A field of [`Numbers`](crate::Numbers). With `[role]`, it is an array by role.
macro_rules! numbers {
    ($field:ident) => {
        numbers!(_key => $field)
    };
    ($field:ident[role]) => {
        numbers!(key => $field[key.index()])
    };
    ($key:ident => $($place:tt)*) => {
        Field {
            get: |ruleset, $key| ruleset.start.numbers.$($place)*.into(),
            set: |ruleset, $key, value| {
                ruleset.start.numbers.$($place)* = Stored::of(value).expect("the field holds its kind");
                Ok(())
            },
        }
    };
}

const AMOUNT: ValueKind = ValueKind::Points { min: 0, max: 99 };
const fn moves(can_be_off: bool) -> ValueKind {
    ValueKind::Moves { min: 1, max: 500, can_be_off }
}

keys! {
    of_a_piece {
        /// A piece's full HP.
        hp = About {
            name: "hp",
            table: Some(PIECES),
            only_in: None,
            kind: ValueKind::Points { min: 1, max: 99 },
            default: |base, key| match base {
                Hitpoint => 30.into(),
                Battle => [5, 7, 7, 9, 10, 15][key.index()].into(),
            },
            label: "HP",
            help: "Its full HP.",
            comment: "hp",
            field: numbers!(hp[role]),
        };
        /// The damage that a piece deals.
        attack = About {
            name: "attack",
            table: Some(PIECES),
            only_in: None,
            kind: AMOUNT,
            default: |base, key| match base {
                Hitpoint => [4, 3, 3, 3, 1, 2][key.index()].into(),
                Battle => [3, 4, 4, 4, 5, 4][key.index()].into(),
            },
            label: "attack",
            help: "The damage of its attack, and of its retaliation.",
            comment: "attack",
            field: numbers!(attack[role]),
        };
    }
    others {
        /// The HP that a heal restores.
        HEAL = About {
            name: "heal",
            table: Some(RULES),
            only_in: Some(Hitpoint),
            kind: AMOUNT,
            default: |base, _| if base == Hitpoint { 3 } else { 0 }.into(),
            label: "Heal",
            help: "The HP that a healer gives a neighbour.",
            comment: "HP that a heal restores",
            field: numbers!(heal),
        };
        /// The HP that a quiet move or a heal costs the mover.
        FATIGUE = About {
            name: "fatigue",
            table: Some(RULES),
            only_in: Some(Hitpoint),
            kind: AMOUNT,
            default: |base, _| if base == Hitpoint { 1 } else { 0 }.into(),
            label: "Fatigue",
            help: "The HP that a piece pays to heal, or to move without attacking.",
            comment: "HP that a quiet move or a heal costs",
            field: numbers!(fatigue),
        };
        /// When survivors strike back: a [`Retaliation`].
        RETALIATION = About {
            name: "retaliation",
            table: Some(RULES),
            only_in: Some(Battle),
            kind: ValueKind::Choice(&[
                Retaliation::Always.name(),
                Retaliation::InReach.name(),
                Retaliation::Never.name(),
            ]),
            default: |base, _| if base == Battle { Retaliation::Always } else { Retaliation::Never }.into(),
            label: "Retaliation",
            help: "When a survivor strikes back. In reach: only if it could attack that square without turning.",
            comment: "when a survivor strikes back",
            field: numbers!(retaliation),
        };
        /// The moves that each side has in the stand of two lone kings.
        STAND_MOVES = About {
            name: "stand_moves",
            table: Some(RULES),
            only_in: Some(Battle),
            kind: moves(false),
            default: |base, _| if base == Battle { 50.into() } else { Value::Off },
            label: "The stand",
            help: "The moves that each of two lone kings gets before the one with more HP wins.",
            comment: "moves for each of two lone kings",
            field: numbers!(stand_moves),
        };
        /// The quiet moves by each side after which the kings' HP decides, or [`Value::Off`].
        QUIET_MOVES = About {
            name: "quiet_moves",
            table: Some(RULES),
            only_in: Some(Battle),
            kind: moves(true),
            default: |_, _| Value::Off,
            label: "Quiet moves",
            help: "After this many each with no attack or pawn move, the king with more HP wins. Off is no limit.",
            comment: "quiet moves each before the kings' HP decides",
            field: numbers!(quiet_moves),
        };
        /// The starting position: a [`Setup`] or a FEN, with both kings.
        START = About {
            name: "start",
            table: None,
            only_in: None,
            kind: ValueKind::Position,
            default: |_, _| "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1".into(),
            label: "FEN",
            help: "The starting position. It needs both kings, and is read under this ruleset's HP.",
            comment: "The starting position as FEN. It needs both kings.",
            field: Field { get: |ruleset, _| Setup::from(&ruleset.start).into(), set: set_start },
        };
        /// What the ruleset is called: 1 to 40 letters, digits, `-` and `_`.
        NAME = About {
            name: "name",
            table: None,
            only_in: None,
            kind: ValueKind::Label,
            default: |_, _| name::UNNAMED.into(),
            label: "Name",
            help: "What the ruleset is called.",
            comment: "up to 40 letters, digits, - and _; default: made from the file's name",
            field: Field { get: |ruleset, _| ruleset.name().into(), set: set_name },
        };
    }
}

fn set_start(ruleset: &mut Ruleset, _: Key, value: Value) -> Result<(), String> {
    let setup = Setup::of(value).expect("a position is a set-up");
    let start =
        Position::checked(&setup, ruleset.start.numbers).map_err(|error| format!("start: {error}"))?;
    if let Some(color) = Color::ALL.into_iter().find(|&color| start.king(color).is_none()) {
        return Err(format!("start needs both kings, but {color} has none"));
    }
    ruleset.start = start;
    Ok(())
}

fn set_name(ruleset: &mut Ruleset, _: Key, value: Value) -> Result<(), String> {
    ruleset.name = name::chosen(&value.to_string(), &ruleset.start)?;
    Ok(())
}
