//! The values of keys, and the kinds that they come in.

use std::{fmt, ops::RangeInclusive};

use crate::{
    Retaliation, Setup,
    settings::find,
    words::{either, quoted},
};

/// What a [`Key`](crate::Key) is set to. It displays plainly, with no quotes.
///
/// Numbers, text, a [`Retaliation`] and a [`Setup`] convert into it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// A whole number.
    Number(i64),
    /// The rule does not apply.
    Off,
    /// A choice or a label. A FEN is taken where a position is wanted.
    Text(String),
    /// A position.
    Position(Box<Setup>),
}

/// The values that a [`Key`](crate::Key) takes. It displays as a phrase, such as "a whole number from 1 to 99".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ValueKind {
    /// An amount of HP.
    #[non_exhaustive]
    Points { min: u16, max: u16 },
    /// A count of moves by each side.
    #[non_exhaustive]
    Moves { min: u16, max: u16, can_be_off: bool },
    /// One of these words.
    Choice(&'static [&'static str]),
    /// A [`Setup`].
    Position,
    /// Text for people, which changes no rule and no [fingerprint](crate::Ruleset::fingerprint).
    Label,
}

impl ValueKind {
    /// The numbers that it takes, if it takes any.
    pub const fn range(self) -> Option<RangeInclusive<u16>> {
        match self {
            ValueKind::Points { min, max } | ValueKind::Moves { min, max, .. } => Some(min..=max),
            _ => None,
        }
    }

    /// Whether it takes [`Value::Off`].
    pub const fn can_be_off(self) -> bool {
        matches!(self, ValueKind::Moves { can_be_off: true, .. })
    }

    /// The value in the one form that a ruleset gives back, or why the key of this `name` cannot have it.
    pub(in crate::ruleset) fn accept(self, name: &str, value: Value) -> Result<Value, String> {
        let is_in_range = |number: i64| {
            self.range().zip(u16::try_from(number).ok()).is_some_and(|(range, it)| range.contains(&it))
        };
        let refuse = |found: String| format!("{name} must be {self}, not {found}");
        match (self, &value) {
            (_, &Value::Number(number)) if is_in_range(number) => Ok(value),
            (_, Value::Off) if self.can_be_off() => Ok(value),
            (ValueKind::Choice(choices), Value::Text(text)) => {
                find(choices, text).map(Value::from).ok_or_else(|| refuse(quoted(text)))
            }
            (ValueKind::Position, Value::Text(fen)) => {
                fen.parse::<Setup>().map(Value::from).map_err(|error| format!("{name}: {error}"))
            }
            (ValueKind::Position, Value::Position(_)) | (ValueKind::Label, Value::Text(_)) => Ok(value),
            (_, Value::Text(text)) => Err(refuse(format!("the text {}", quoted(text)))),
            _ => Err(refuse(value.to_string())),
        }
    }
}

impl fmt::Display for ValueKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ValueKind::Points { min, max } | ValueKind::Moves { min, max, .. } => {
                write!(f, "a whole number from {min} to {max}")
            }
            ValueKind::Choice(choices) => {
                f.write_str(&either(&choices.iter().map(|choice| quoted(choice)).collect::<Vec<_>>()))
            }
            ValueKind::Position => f.write_str("a FEN"),
            ValueKind::Label => f.write_str("text"),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Number(number) => number.fmt(f),
            Value::Off => f.pad("off"),
            Value::Text(text) => f.pad(text),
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
    Option<u16> => |count| count.map_or(Value::Off, Value::from),
    &str => |text| Value::Text(text.into()),
    Retaliation => |choice| choice.name().into(),
    Setup => |setup| Value::Position(Box::new(setup)),
}

/// A type in which a ruleset keeps a value.
pub(super) trait Stored: Sized {
    fn of(value: Value) -> Option<Self>;
}

impl Stored for u8 {
    fn of(value: Value) -> Option<u8> {
        if let Value::Number(number) = value { number.try_into().ok() } else { None }
    }
}

impl Stored for Option<u16> {
    fn of(value: Value) -> Option<Option<u16>> {
        match value {
            Value::Number(number) => number.try_into().ok().map(Some),
            _ => (value == Value::Off).then_some(None),
        }
    }
}

impl Stored for Retaliation {
    fn of(value: Value) -> Option<Retaliation> {
        Retaliation::ALL.iter().copied().find(|&choice| value == choice.into())
    }
}

impl Stored for Setup {
    fn of(value: Value) -> Option<Setup> {
        if let Value::Position(setup) = value { Some(*setup) } else { None }
    }
}
