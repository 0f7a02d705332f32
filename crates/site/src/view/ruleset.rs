use std::collections::BTreeMap;

use hpchess_rules::{Color, Key, Position, Role, Ruleset, Value, ValueKind, Variant};
use serde::{Serialize, Serializer};

use super::{Text, role_key};
use crate::rulebook::Rulebook;

#[derive(Debug, Serialize)]
pub struct RulesetView {
    name: String,
    variant: &'static str,
    title: &'static str,
    builtin: bool,
    preset: Option<PresetView>,
    /// What to send as `ruleset` to name this one.
    toml: String,
    start: Text<Position>,
    pieces: BTreeMap<&'static str, PieceView>,
    has_facing: bool,
    castling: bool,
    agreed_draw: bool,
    /// Of every game, not only of this one.
    #[serde(flatten)]
    rules: Values,
    /// The few rules that a newcomer needs, with this ruleset's numbers.
    primer: Vec<String>,
}

#[derive(Debug, Serialize)]
struct PresetView {
    title: &'static str,
    description: &'static str,
}

#[derive(Debug, Serialize)]
struct PieceView {
    name: String,
    figure: String,
    #[serde(flatten)]
    numbers: Values,
    moves: &'static str,
}

/// A key of a ruleset, for a form to offer.
#[derive(Debug, Serialize)]
pub struct KeyView {
    path: Text<Key>,
    table: Option<&'static str>,
    role: Option<&'static str>,
    name: &'static str,
    label: &'static str,
    help: &'static str,
    #[serde(flatten)]
    kind: KindView,
    /// For each base that has the key.
    defaults: Values,
}

#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
enum KindView {
    Number { min: u16, max: u16, can_be_off: bool },
    Choice { choices: &'static [&'static str] },
    Text,
}

/// An object of named values, in order. A rule that is off is null.
#[derive(Debug)]
struct Values(Vec<(&'static str, Value)>);

impl RulesetView {
    pub fn new(ruleset: &Ruleset) -> RulesetView {
        let (numbers, variant) = (ruleset.numbers(), ruleset.variant());
        let book = Rulebook::of(ruleset);
        let piece = |role: Role| PieceView {
            name: ruleset.name_of(Color::White, role).into(),
            figure: ruleset.figure(Color::White, role).into(),
            numbers: Values::of(ruleset, |key| key.role() == Some(role)),
            moves: book.movement[role as usize],
        };
        RulesetView {
            name: ruleset.name().into(),
            variant: variant.name(),
            title: variant.title(),
            builtin: ruleset.is_builtin(),
            preset: ruleset
                .preset()
                .map(|it| PresetView { title: it.title(), description: it.description() }),
            toml: ruleset.to_inline_toml(),
            start: Text(*ruleset.start()),
            pieces: Role::ALL.map(|role| (role_key(role), piece(role))).into(),
            has_facing: numbers.has_facing(),
            castling: numbers.has_castling(),
            agreed_draw: numbers.has_agreed_draw(),
            rules: Values::of(ruleset, |key| key.table() == Some("rules")),
            primer: [book.primer, book.switches].concat(),
        }
    }
}

impl KeyView {
    pub fn all() -> Vec<KeyView> {
        Key::all().map(KeyView::new).collect()
    }

    fn new(key: Key) -> KeyView {
        let bases = Variant::ALL.iter().filter(|&&base| key.is_basic(base));
        let kind = match (key.kind(), key.kind().range()) {
            (kind, Some(range)) => {
                KindView::Number { min: *range.start(), max: *range.end(), can_be_off: kind.can_be_off() }
            }
            (ValueKind::Choice(choices), _) => KindView::Choice { choices },
            _ => KindView::Text,
        };
        KeyView {
            path: Text(key),
            table: key.table(),
            role: key.role().map(role_key),
            name: key.name(),
            label: key.label(),
            help: key.help(),
            kind,
            defaults: Values(bases.map(|&base| (base.name(), Ruleset::builtin(base).get(key))).collect()),
        }
    }
}

impl Values {
    fn of(ruleset: &Ruleset, is_wanted: impl Fn(&Key) -> bool) -> Values {
        Values(Key::all().filter(is_wanted).map(|key| (key.name(), ruleset.get(key))).collect())
    }
}

impl Serialize for Values {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = |value: &Value| match *value {
            Value::Number(number) => number.into(),
            Value::Off => serde_json::Value::Null,
            _ => value.to_string().into(),
        };
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, json(value))))
    }
}
