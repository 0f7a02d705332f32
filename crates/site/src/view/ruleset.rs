use std::collections::BTreeMap;

use hpchess_rules::{Bitboard, Color, Key, Line, Position, Role, Ruleset, Value, ValueKind, Variant};
use serde::{Serialize, Serializer};

use super::{SquareName, Text, role_key};
use crate::rulebook::{Rulebook, blurb, byline, movement, summary};

#[derive(Debug, Serialize)]
pub(super) struct RulesetName {
    name: String,
    variant: &'static str,
    /// Its base's.
    title: &'static str,
    /// What to call it for people.
    label: String,
    builtin: bool,
    preset: Option<PresetView>,
}

#[derive(Debug, Serialize)]
pub struct RulesetView {
    #[serde(flatten)]
    name: RulesetName,
    author: Option<String>,
    description: Option<String>,
    link: Option<String>,
    web_link: Option<String>,
    blurb: Option<String>,
    credit: String,
    /// What to send as `ruleset` to name this one.
    toml: String,
    changes: Values<Text<Key>>,
    start: Text<Position>,
    files: u8,
    ranks: u8,
    walls: Vec<SquareName>,
    goal: Vec<SquareName>,
    pieces: BTreeMap<&'static str, PieceView>,
    black_pieces: BTreeMap<&'static str, PieceView>,
    rules: Values,
    has_hit_points: bool,
    has_facing: bool,
    castling: bool,
    agreed_draw: bool,
    // Released before `rules`, which says the same more exactly.
    heal: u8,
    fatigue: u8,
    retaliation: &'static str,
    stand_moves: Option<u16>,
    quiet_moves: Option<u16>,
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
    faces: bool,
    betza: String,
    moves: String,
    summary: String,
    lines: LinesView,
}

/// Each line is `[right, ahead, range]`.
#[derive(Debug, Serialize)]
struct LinesView {
    moves: Vec<(i8, i8, u8)>,
    attacks: Vec<(i8, i8, u8)>,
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
    basic_in: Vec<&'static str>,
    defaults: Values,
}

#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
enum KindView {
    Number { min: u16, max: u16, can_be_off: bool },
    Choice { choices: &'static [&'static str] },
    Switch,
    Betza,
    Size,
    Squares,
    Promotions,
    Position,
    Text,
}

/// An object of named values, in order. A rule that is off is null.
#[derive(Debug)]
struct Values<Name = &'static str>(Vec<(Name, Value)>);

impl RulesetName {
    pub(super) fn new(ruleset: &Ruleset) -> RulesetName {
        RulesetName {
            name: ruleset.name().into(),
            variant: ruleset.variant().name(),
            title: ruleset.variant().title(),
            label: ruleset.title().into(),
            builtin: ruleset.is_builtin(),
            preset: ruleset
                .preset()
                .map(|it| PresetView { title: it.title(), description: it.description() }),
        }
    }

    /// For a public list, in which a title could otherwise be thousands of characters.
    pub(super) fn shortened(self) -> RulesetName {
        RulesetName { label: self.label.chars().take(2 * crate::limits::NAME_CHARS).collect(), ..self }
    }
}

impl RulesetView {
    pub fn new(ruleset: &Ruleset) -> RulesetView {
        let numbers = ruleset.numbers();
        let book = Rulebook::of(ruleset);
        let army =
            |color| Role::ALL.map(|role| (role_key(role), PieceView::new(ruleset, color, role))).into();
        let squares = |squares: Bitboard| squares.into_iter().map(SquareName).collect();
        RulesetView {
            name: RulesetName::new(ruleset),
            author: ruleset.author().map(String::from),
            description: ruleset.description().map(String::from),
            link: ruleset.link().map(String::from),
            web_link: ruleset.web_link().map(String::from),
            blurb: blurb(ruleset),
            credit: byline(ruleset),
            toml: ruleset.to_inline_toml(),
            changes: Values(ruleset.changes().into_iter().map(|(key, value)| (Text(key), value)).collect()),
            start: Text(*ruleset.start()),
            files: numbers.files(),
            ranks: numbers.ranks(),
            walls: squares(numbers.walls()),
            goal: squares(numbers.goal()),
            pieces: army(Color::White),
            black_pieces: army(Color::Black),
            rules: Values::of(ruleset, Key::all().filter(|key| key.table() == Some("rules"))),
            has_hit_points: numbers.has_hit_points(),
            has_facing: numbers.has_facing(),
            castling: numbers.has_castling(),
            agreed_draw: numbers.has_agreed_draw(),
            heal: numbers.heal(),
            fatigue: numbers.fatigue(),
            retaliation: numbers.retaliation().name(),
            stand_moves: numbers.stand_moves(),
            quiet_moves: numbers.quiet_moves(),
            primer: [book.primer, book.switches].concat(),
        }
    }
}

impl PieceView {
    fn new(ruleset: &Ruleset, color: Color, role: Role) -> PieceView {
        let kind = ruleset.numbers().kind(color, role);
        let keys =
            [Key::hp, Key::attack, Key::armour, Key::heal, Key::fatigue, Key::style, Key::reach, Key::turns];
        let triple = |line: Line| (line.right, line.ahead, line.range);
        PieceView {
            name: ruleset.name_of(color, role).into(),
            figure: ruleset.figure(color, role).into(),
            numbers: Values::of(ruleset, keys.into_iter().map(|key| key(role).of_side(color))),
            faces: ruleset.numbers().faces(color, role),
            betza: kind.betza(),
            moves: movement(ruleset, color, role),
            summary: summary(ruleset, color, role),
            lines: LinesView {
                moves: kind.moves().map(triple).collect(),
                attacks: kind.attack_lines().map(triple).collect(),
            },
        }
    }
}

impl KeyView {
    pub fn all() -> Vec<KeyView> {
        Key::all().map(KeyView::new).collect()
    }

    fn new(key: Key) -> KeyView {
        let kind = match (key.kind(), key.kind().range()) {
            (kind, Some(range)) => {
                KindView::Number { min: *range.start(), max: *range.end(), can_be_off: kind.can_be_off() }
            }
            (ValueKind::Choice(choices), _) => KindView::Choice { choices },
            (ValueKind::Switch, _) => KindView::Switch,
            (ValueKind::Betza, _) => KindView::Betza,
            (ValueKind::Size, _) => KindView::Size,
            (ValueKind::Squares, _) => KindView::Squares,
            (ValueKind::Promotions, _) => KindView::Promotions,
            (ValueKind::Position, _) => KindView::Position,
            _ => KindView::Text,
        };
        let bases = Variant::BASES.iter().copied();
        KeyView {
            path: Text(key),
            table: key.table(),
            role: key.role().map(role_key),
            name: key.name(),
            label: key.label(),
            help: key.help(),
            kind,
            basic_in: bases.clone().filter(|&base| key.is_basic(base)).map(Variant::name).collect(),
            defaults: Values(bases.map(|base| (base.name(), Ruleset::builtin(base).get(key))).collect()),
        }
    }
}

impl Values {
    fn of(ruleset: &Ruleset, keys: impl Iterator<Item = Key>) -> Values {
        Values(keys.map(|key| (key.name(), ruleset.get(key))).collect())
    }
}

impl<Name: Serialize> Serialize for Values<Name> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = |value: &Value| match value {
            &Value::Number(number) => number.into(),
            &Value::Bool(is_on) => is_on.into(),
            Value::List(names) => names.clone().into(),
            Value::Off => serde_json::Value::Null,
            _ => value.to_string().into(),
        };
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, json(value))))
    }
}
