//! The numbers of a ruleset that a search may turn.

use std::{fmt, ops::RangeInclusive};

use hpchess_rules::{Numbers, Retaliation, Role, Ruleset, Variant};

/// `quiet_moves` when the rule is off, which is as if it were longer than any count.
pub const OFF: u16 = u16::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Knob {
    Hp(Role),
    Attack(Role),
    Heal,
    Fatigue,
    /// Its value is a place in [`Retaliation::ALL`].
    Retaliation,
    StandMoves,
    QuietMoves,
}

impl Knob {
    pub fn all(variant: Variant) -> impl Iterator<Item = Knob> {
        let pieces = Role::ALL.into_iter().flat_map(|role| [Knob::Hp(role), Knob::Attack(role)]);
        pieces.chain(Knob::rules(variant).iter().copied())
    }

    pub fn rules(variant: Variant) -> &'static [Knob] {
        match variant {
            Variant::Hitpoint => &[Knob::Heal, Knob::Fatigue],
            _ => &[Knob::Retaliation, Knob::StandMoves, Knob::QuietMoves],
        }
    }

    /// As in a ruleset file, within the piece's table if it has one.
    pub fn key(self) -> &'static str {
        match self {
            Knob::Hp(_) => "hp",
            Knob::Attack(_) => "attack",
            Knob::Heal => "heal",
            Knob::Fatigue => "fatigue",
            Knob::Retaliation => "retaliation",
            Knob::StandMoves => "stand_moves",
            Knob::QuietMoves => "quiet_moves",
        }
    }

    pub fn role(self) -> Option<Role> {
        if let Knob::Hp(role) | Knob::Attack(role) = self { Some(role) } else { None }
    }

    /// Such as `king.hp` or `heal`.
    pub fn name(self, variant: Variant) -> String {
        self.role().map_or(self.key().into(), |role| format!("{}.{}", role.name(variant), self.key()))
    }

    pub fn value(self, numbers: &Numbers) -> u16 {
        match self {
            Knob::Hp(role) => numbers.hp(role).into(),
            Knob::Attack(role) => numbers.attack(role).into(),
            Knob::Heal => numbers.heal().into(),
            Knob::Fatigue => numbers.fatigue().into(),
            Knob::Retaliation => {
                Retaliation::ALL.iter().take_while(|&&choice| choice != numbers.retaliation()).count() as u16
            }
            Knob::StandMoves => numbers.stand_moves().unwrap_or(OFF),
            Knob::QuietMoves => numbers.quiet_moves().unwrap_or(OFF),
        }
    }

    /// What a ruleset with this start allows. A piece that starts wounded cannot have more than full HP.
    pub fn limits(self, ruleset: &Ruleset) -> RangeInclusive<u16> {
        match self {
            Knob::Hp(role) => {
                let pieces = ruleset.start().pieces().filter(|(_, piece)| piece.role() == role);
                let wounded =
                    pieces.map(|(_, piece)| piece.hp()).filter(|&hp| hp < ruleset.numbers().hp(role));
                wounded.max().unwrap_or(1).into()..=99
            }
            Knob::Attack(_) | Knob::Heal | Knob::Fatigue => 0..=99,
            Knob::Retaliation => 0..=Retaliation::ALL.len() as u16 - 1,
            Knob::StandMoves | Knob::QuietMoves => 1..=500,
        }
    }

    /// The values worth trying from `low` to `high`, with `own` if it is among them. Counts of moves are round.
    pub fn ladder(self, low: u16, high: u16, own: u16) -> Vec<u16> {
        let counts_moves = matches!(self, Knob::StandMoves | Knob::QuietMoves);
        let is_round = |value: u16| value <= 10 || value.is_multiple_of(if value <= 100 { 10 } else { 100 });
        let is_rung = |&value: &u16| {
            !counts_moves || [low, high, own].contains(&value) || (value <= 500 && is_round(value))
        };
        (low..=high).filter(is_rung).collect()
    }

    /// A scale on which equal steps change a game about equally, whichever knob takes them. It is mostly a
    /// logarithm, since 5 HP against 10 matters as 15 does against 30.
    pub fn place(self, value: u16) -> f64 {
        let value = f64::from(value);
        match self {
            Knob::Hp(_) => (value + 2.0).ln(),
            Knob::Attack(_) | Knob::Heal | Knob::Fatigue => (value + 1.0).ln(),
            Knob::Retaliation => 0.6 * value,
            // Long counts are all alike, and so close to a rule that is off.
            Knob::StandMoves | Knob::QuietMoves => -(1.0 + 30.0 / value).ln(),
        }
    }

    /// A value as TOML.
    pub fn show(self, value: u16) -> impl fmt::Display {
        match (self, value) {
            (Knob::Retaliation, _) => format!("\"{}\"", Retaliation::ALL[usize::from(value)].name()),
            (_, OFF) => "\"off\"".into(),
            _ => value.to_string(),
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
