//! The values of keys, and the kinds that they come in.

use std::{fmt, ops::RangeInclusive};

use crate::{
    Bitboard, Role, Setup, Square, Variant,
    betza::Betza,
    numbers::{Roles, Size},
    ruleset::labels,
    settings::find,
    words::{did_you_mean, either, quoted, same_name},
};

/// What a [`Key`](crate::Key) is set to. It displays plainly, with no quotes.
///
/// Numbers, booleans, text, squares, roles, a [`Setup`] and choices such as a [`Style`](crate::Style) convert into it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// A whole number.
    Number(i64),
    /// The rule does not apply.
    Off,
    /// A switch.
    Bool(bool),
    /// A choice, a label, Betza notation or a board's size. A FEN is taken where a position is wanted.
    Text(String),
    /// Squares or pieces, by name.
    List(Vec<String>),
    /// A position.
    Position(Box<Setup>),
}

/// The values that a [`Key`](crate::Key) takes. It displays as a phrase, such as "a whole number from 1 to 250".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ValueKind {
    /// An amount of HP.
    #[non_exhaustive]
    Points { min: u16, max: u16, can_be_off: bool },
    /// A count of moves by each side, or off.
    #[non_exhaustive]
    Moves { min: u16, max: u16 },
    /// True or false.
    Switch,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// Moves in Betza notation.
    Betza,
    /// A board's files and ranks, such as `6x6`.
    Size,
    /// A list of squares.
    Squares,
    /// A list of the pieces that a pawn may become.
    Promotions,
    /// A [`Setup`].
    Position,
    /// Text for people, which changes no rule and no [fingerprint](crate::Ruleset::fingerprint).
    Label,
}

const PROMOTIONS: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

impl ValueKind {
    /// The numbers that it takes, if it takes any.
    pub const fn range(self) -> Option<RangeInclusive<u16>> {
        match self {
            ValueKind::Points { min, max, .. } | ValueKind::Moves { min, max } => Some(min..=max),
            _ => None,
        }
    }

    /// Whether it takes [`Value::Off`].
    pub const fn can_be_off(self) -> bool {
        matches!(self, ValueKind::Moves { .. } | ValueKind::Points { can_be_off: true, .. })
    }

    /// The value in the one form that a ruleset gives back, or why the key of this `name` cannot have it.
    pub(in crate::ruleset) fn accept(self, name: &str, value: Value, base: Variant) -> Result<Value, String> {
        let is_in_range = |number: i64| {
            self.range().zip(u16::try_from(number).ok()).is_some_and(|(range, it)| range.contains(&it))
        };
        let refuse = |found: String| format!("{name} must be {self}, not {found}");
        let misspelt = |text: &str, known: &[&str]| {
            refuse(quoted(text)) + &did_you_mean(text, known).unwrap_or_default()
        };
        match (self, &value) {
            (_, &Value::Number(number)) if is_in_range(number) => Ok(value),
            (_, Value::Off) if self.can_be_off() => Ok(value),
            (_, Value::Text(text)) if self.can_be_off() && same_name(text, "off") => Ok(Value::Off),
            (ValueKind::Choice(choices), Value::Text(text)) => {
                find(choices, text).map(Value::from).ok_or_else(|| misspelt(text, choices))
            }
            (ValueKind::Betza, Value::Text(text)) => Betza::parse(text)
                .map(|betza| Value::Text(betza.to_string()))
                .map_err(|cause| format!("{name}: {cause}")),
            (ValueKind::Size, Value::Text(text)) => {
                read_size(text).map(Value::from).ok_or_else(|| refuse(quoted(text)))
            }
            (ValueKind::Squares, Value::List(names)) => {
                let square =
                    |name: &String| name.trim().parse::<Square>().map_err(|error| format!("{error}"));
                let squares: Result<Bitboard, _> = names.iter().map(square).collect();
                squares.map(Value::from).map_err(|cause| format!("{name}: {cause}"))
            }
            (ValueKind::Promotions, Value::List(names)) if !names.is_empty() => {
                let role = |name: &String| {
                    let is_named =
                        |role: &Role| same_name(name, role.name(base)) || same_name(name, role.chess_name());
                    PROMOTIONS
                        .into_iter()
                        .find(is_named)
                        .ok_or_else(|| misspelt(name, &PROMOTIONS.map(Role::chess_name)))
                };
                names.iter().map(role).collect::<Result<Vec<_>, _>>().map(|roles| roles[..].into())
            }
            (ValueKind::Label, Value::Text(text)) => Ok(Value::Text(labels::tamed(text))),
            (ValueKind::Position, Value::Position(_) | Value::Text(_))
            | (ValueKind::Switch, Value::Bool(_)) => Ok(value),
            (_, Value::Text(text)) => {
                let words: &[&str] = match self {
                    ValueKind::Switch => &["true", "false"],
                    _ => &["off"][..self.can_be_off().into()],
                };
                Err(refuse(format!("the text {}", quoted(text)))
                    + &did_you_mean(text, words).unwrap_or_default())
            }
            (_, Value::List(names)) => {
                Err(refuse(if names.is_empty() { "an empty list" } else { "a list" }.into()))
            }
            _ => Err(refuse(value.to_string())),
        }
    }
}

fn read_size(text: &str) -> Option<Size> {
    let text = crate::typography::plain(text).to_ascii_lowercase();
    let side = |digits: &str| digits.trim().parse().ok().filter(|side| (Size::LEAST..=8).contains(side));
    let (files, ranks) = text.split_once('x')?;
    Some(Size { files: side(files)?, ranks: side(ranks)? })
}

impl fmt::Display for ValueKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ValueKind::Points { min, max, .. } | ValueKind::Moves { min, max } => {
                write!(
                    f,
                    "a whole number from {min} to {max}{}",
                    if self.can_be_off() { ", or \"off\"" } else { "" }
                )
            }
            ValueKind::Switch => f.write_str("true or false"),
            ValueKind::Choice(choices) => {
                f.write_str(&either(&choices.iter().map(|choice| quoted(choice)).collect::<Vec<_>>()))
            }
            ValueKind::Betza => f.write_str("Betza notation in quotes"),
            ValueKind::Size => f.write_str("\"FILESxRANKS\", each from 4 to 8"),
            ValueKind::Squares => f.write_str("a list of squares, such as [\"d4\", \"e5\"]"),
            ValueKind::Promotions => {
                f.write_str("a list of one or more of \"knight\", \"bishop\", \"rook\" and \"queen\"")
            }
            ValueKind::Position => f.write_str("a FEN"),
            ValueKind::Label => f.write_str("text in quotes"),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Number(number) => number.fmt(f),
            Value::Off => f.pad("off"),
            Value::Bool(is_on) => is_on.fmt(f),
            Value::Text(text) => f.pad(text),
            Value::List(names) if names.is_empty() => f.pad("none"),
            Value::List(names) => f.pad(&names.join(", ")),
            Value::Position(setup) => setup.fmt(f),
        }
    }
}

macro_rules! convert {
    ($($from:ty => $into:expr),* $(,)?) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Value {
                let into: fn($from) -> Value = $into;
                into(value)
            }
        }
    )*};
}

convert! {
    u8 => |number| Value::Number(number.into()),
    u16 => |number| Value::Number(number.into()),
    i32 => |number| Value::Number(number.into()),
    bool => Value::Bool,
    Option<u8> => |amount| amount.map_or(Value::Off, Value::from),
    Option<u16> => |count| count.map_or(Value::Off, Value::from),
    &str => |text| Value::Text(text.into()),
    String => Value::Text,
    Bitboard => |squares| Value::List(squares.into_iter().map(|square| square.to_string()).collect()),
    &[Role] => |roles| {
        Value::List(Role::ALL.into_iter().filter(|role| roles.contains(role)).map(|role| role.chess_name().into()).collect())
    },
    Roles => |roles| Role::ALL.into_iter().filter(|&role| roles.contains(role)).collect::<Vec<_>>()[..].into(),
    Size => |size| Value::Text(size.to_string()),
    Setup => |setup| Value::Position(Box::new(setup)),
}

/// A type in which a ruleset keeps an accepted value.
pub(crate) trait Stored: Sized {
    fn of(value: Value) -> Option<Self>;
}

macro_rules! store {
    ($($type:ty: $pattern:pat => $stored:expr),* $(,)?) => {$(
        impl Stored for $type {
            fn of(value: Value) -> Option<$type> {
                match value {
                    $pattern => $stored,
                    _ => None,
                }
            }
        }
    )*};
}

store! {
    u8: Value::Number(number) => number.try_into().ok(),
    u16: Value::Number(number) => number.try_into().ok(),
    bool: Value::Bool(is_on) => Some(is_on),
    String: Value::Text(text) => Some(text),
    Size: Value::Text(text) => read_size(&text),
    Betza: Value::Text(text) => Betza::parse(&text).ok(),
    Bitboard: Value::List(names) => names.iter().map(|name| name.parse::<Square>().ok()).collect(),
    Roles: Value::List(names) => {
        let listed = PROMOTIONS.into_iter().filter(|role| names.iter().any(|name| name == role.chess_name()));
        Some(Roles(listed.map(|role| 1 << role as u8).sum()))
    },
}

impl<T: Stored> Stored for Option<T> {
    fn of(value: Value) -> Option<Option<T>> {
        if value == Value::Off { Some(None) } else { T::of(value).map(Some) }
    }
}
