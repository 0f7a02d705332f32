//! The numbers of a ruleset that a search may turn.

use std::ops::RangeInclusive;

use hpchess_rules::{Color, Key, Piece, Role, Ruleset, Value, ValueKind, Variant};

/// A number when its rule is off. A count of moves is then as if it were longer than any.
pub const OFF: u16 = u16::MAX;

const SHORTHANDS: [Knob; 2] = [Knob { key: Key::HEAL }, Knob { key: Key::FATIGUE }];

/// A key whose values lie on a line. A choice is numbered by its place among the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Knob {
    pub key: Key,
}

impl Knob {
    /// Every key that may be a knob, for both sides. Some stand for others.
    pub fn keys() -> impl Iterator<Item = Knob> {
        Key::all().map(|key| Knob { key }).filter(|knob| knob.range().is_some())
    }

    /// Knobs that between them turn each of a ruleset's numbers once. They are as few as its values allow, but a
    /// piece that differs between the sides has knobs for each.
    pub fn all(ruleset: &Ruleset) -> Vec<Knob> {
        let is_part = |knob: &Knob| knob.key.role().is_some() && SHORTHANDS.iter().any(|it| it.covers(*knob));
        let is_mixed = |knob: Knob| {
            knob.key.role().is_some_and(|role| !ruleset.numbers().is_even(role))
                || knob.leaves().iter().any(|leaf| leaf.value(ruleset) != knob.value(ruleset))
        };
        Knob::keys().filter(|knob| !is_part(knob)).flat_map(|knob| knob.split(&is_mixed)).collect()
    }

    /// The finer knobs that it turns together.
    fn parts(self) -> Vec<Knob> {
        let keys = match self.key {
            key if key == Key::HEAL => vec![Key::heal(Role::HEALER)],
            key if key == Key::FATIGUE => Role::ALL.map(Key::fatigue).into(),
            key if key.role().is_some() && key.side().is_none() => {
                Color::ALL.map(|side| key.of_side(side)).into()
            }
            _ => Vec::new(),
        };
        keys.into_iter().map(|key| Knob { key }).collect()
    }

    /// Itself, or its parts if it must be split, and so on for those.
    pub fn split(self, must_split: &impl Fn(Knob) -> bool) -> Vec<Knob> {
        let parts = self.parts();
        if parts.is_empty() || !must_split(self) {
            return vec![self];
        }
        parts.into_iter().flat_map(|part| part.split(must_split)).collect()
    }

    fn leaves(self) -> Vec<Knob> {
        self.split(&|_| true)
    }

    /// Whether turning it turns the other.
    pub fn covers(self, other: Knob) -> bool {
        self == other || self.parts().into_iter().any(|part| part.covers(other))
    }

    /// Whether it is about this piece.
    pub fn is_of(self, piece: Piece) -> bool {
        self.key.role() == Some(piece.role()) && self.key.side().is_none_or(|side| side == piece.color())
    }

    /// Such as `king.hp`, `black.rook.armour` or `heal`.
    pub fn name(self, variant: Variant) -> String {
        let tables =
            self.key.side().map(Color::name).into_iter().chain(self.key.role().map(|it| it.name(variant)));
        tables.chain([self.key.name()]).collect::<Vec<_>>().join(".")
    }

    pub fn choices(self) -> Option<&'static [&'static str]> {
        if let ValueKind::Choice(choices) = self.key.kind() { Some(choices) } else { None }
    }

    fn range(self) -> Option<RangeInclusive<u16>> {
        self.choices().map(|choices| 0..=choices.len() as u16 - 1).or(self.key.kind().range())
    }

    pub fn value(self, ruleset: &Ruleset) -> u16 {
        match (ruleset.get(self.key), self.choices()) {
            (Value::Number(number), _) => number as u16,
            (Value::Text(text), Some(choices)) => choices.iter().take_while(|&&it| it != text).count() as u16,
            _ => OFF,
        }
    }

    /// A value as a ruleset takes it.
    pub fn setting(self, value: u16) -> Value {
        match self.choices() {
            Some(choices) => choices[usize::from(value)].into(),
            None if value == OFF => Value::Off,
            None => value.into(),
        }
    }

    /// What a ruleset with this start allows. A piece that starts wounded cannot have more than full HP.
    pub fn limits(self, ruleset: &Ruleset) -> RangeInclusive<u16> {
        let range = self.range().expect("a knob has a range");
        let pieces = ruleset
            .start()
            .pieces()
            .filter(|(_, piece)| self.is_of(*piece) && self.key.of_both_sides() == Key::hp(piece.role()));
        let wounded = pieces.map(|(_, piece)| piece.hp().into()).filter(|&hp| hp < self.value(ruleset));
        wounded.max().unwrap_or(*range.start())..=*range.end()
    }

    /// The values worth trying from `low` to `high`, with `own` if it is among them. Counts of moves are round.
    pub fn ladder(self, low: u16, high: u16, own: u16) -> Vec<u16> {
        let ValueKind::Moves { max, .. } = self.key.kind() else { return (low..=high).collect() };
        let is_round = |value: u16| value <= 10 || value.is_multiple_of(if value <= 100 { 10 } else { 100 });
        let is_rung = |&value: &u16| [low, high, own].contains(&value) || (value <= max && is_round(value));
        (low..=high).filter(is_rung).collect()
    }

    /// A scale on which equal steps change a game about equally, whichever knob takes them. It is mostly a
    /// logarithm, since 5 HP against 10 matters as 15 does against 30.
    pub fn place(self, value: u16) -> f64 {
        let (is_off, value) = (value == OFF, f64::from(value));
        match self.key.kind() {
            // A heal that is off is a little less than one of 0.
            ValueKind::Points { .. } if is_off => -0.5,
            ValueKind::Points { min, .. } => (value + f64::from(min + 1)).ln(),
            // Long counts are all alike, and so close to a rule that is off.
            ValueKind::Moves { .. } => -(1.0 + 30.0 / value).ln(),
            _ => 0.6 * value,
        }
    }

    /// A value as TOML.
    pub fn show(self, value: u16) -> String {
        match self.setting(value) {
            Value::Number(number) => number.to_string(),
            word => format!("\"{word}\""),
        }
    }
}

/// The values that a knob may take, in order. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bound {
    pub knob: Knob,
    pub values: Vec<u16>,
}

impl Bound {
    pub fn nearest(&self, place: f64) -> u16 {
        let distance = |value: &u16| (self.knob.place(*value) - place).abs();
        self.values
            .iter()
            .copied()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .expect("it has a value")
    }

    /// The values on each side of this one.
    pub fn neighbours(&self, value: u16) -> impl Iterator<Item = u16> {
        let below = self.values.iter().rev().find(|&&other| other < value);
        below.into_iter().chain(self.values.iter().find(|&&other| other > value)).copied()
    }
}
