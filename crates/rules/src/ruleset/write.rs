//! From a ruleset to TOML.

use super::{
    Key, Ruleset, Value, ValueKind,
    key::{PIECES, RULES},
};
use crate::{Color, Role};

/// What a file suggests for a limit that is off.
const SUGGESTED_MOVES: u16 = 40;

impl Ruleset {
    /// The fewest keys that make its base into this ruleset, its name aside, in the order of [`Key::all`]. They
    /// follow from its resolved values alone, whichever way those were given.
    pub fn changes(&self) -> Vec<(Key, Value)> {
        let base = Ruleset::of_base(self.variant());
        let is_uniform = |key: Key| {
            let mut values = key.meanings().map(|key| self.get(key));
            values.next().is_none_or(|first| values.all(|value| value == first))
        };
        let shorthands: Vec<Key> = Key::all().filter(|&key| key.is_shorthand() && is_uniform(key)).collect();
        let covered: Vec<Key> =
            shorthands.iter().flat_map(|key| key.meanings()).map(Key::of_both_sides).collect();
        let spellings = |key: Key| match key {
            _ if key == Key::NAME || covered.contains(&key) => Vec::new(),
            _ if is_uniform(key) => vec![key],
            _ if key.is_shorthand() => Vec::new(),
            _ => key.meanings().collect(),
        };
        let differs = |(key, value): &(Key, Value)| match *key == Key::START {
            true => self.default_start() != Some(self.start),
            false => *value != base.get(*key),
        };
        if self.start == base.start && self.labels == base.labels {
            return Vec::new();
        }
        Key::all().flat_map(spellings).map(|key| (key, self.get(key))).filter(differs).collect()
    }

    /// The ruleset as one TOML inline table, with only what differs from its base: the form in a PGN tag.
    ///
    /// ```
    /// use hpchess_rules::Ruleset;
    ///
    /// let ruleset: Ruleset = "name = 'tough'\nbase = 'battle'\npieces.king.hp = 20".parse()?;
    /// let inline = ruleset.to_inline_toml();
    /// assert_eq!(inline, "{ name = 'tough', base = 'battle', pieces = { king = { hp = 20 } } }");
    /// assert_eq!(inline.parse(), Ok(ruleset));
    /// # Ok::<(), hpchess_rules::RulesetError>(())
    /// ```
    pub fn to_inline_toml(&self) -> String {
        format!("{{ name = '{}', {} }}", self.name, self.inline(self.changes()))
    }

    /// The ruleset as a commented file, to start a design from. It spells out the [basic](Key::is_basic) keys and
    /// whatever differs from the base, and lists the other rules in comments. A built-in game's name is left out,
    /// since a ruleset that differs from it cannot keep it.
    pub fn to_toml(&self) -> String {
        let (variant, changes) = (self.variant(), self.changes());
        let is_changed = |key: Key| changes.iter().any(|(changed, _)| *changed == key);
        // A basic key says what the others are written over.
        let value = |key: Key| {
            if is_changed(key) || !key.is_shorthand() && key.role().is_none() {
                self.get(key)
            } else {
                Ruleset::of_base(variant).get(key)
            }
        };
        let is_active = |key: Key| is_changed(key) || key.is_basic(variant);
        let line = |key: Key| match value(key) {
            _ if key == Key::NAME && self.is_builtin() => "# name = \"my-design\"".into(),
            Value::Off if matches!(key.kind(), ValueKind::Moves { .. }) && !is_changed(key) => {
                format!("# {} = {SUGGESTED_MOVES}", key.name())
            }
            value => format!("{}{}", if is_active(key) { "" } else { "# " }, setting(key, &value, '"')),
        };
        let explained = |key: Key| format!("{:<26} # {}", line(key), values(key));
        let (labels, others): (Vec<Key>, _) = Key::under(None, None).partition(|key| key.is_label());

        let mut lines = vec![format!(
            "# A ruleset for {}. Only `base` is required: what is left out keeps the base's value.\n",
            variant.title()
        )];
        lines.extend(labels.into_iter().map(line));
        lines
            .push(format!("{:<26} # \"hitpoint\", \"battle\" or \"chess\"", format!("base = \"{variant}\"")));
        lines.extend(others.into_iter().map(|key| format!("\n# {}\n{}", key.help(), line(key))));

        lines.push(
            "\n# A piece may have these keys. [white.pieces] and [black.pieces] change one side's.".into(),
        );
        lines.extend(
            Key::under(Some(PIECES), Some(Role::Pawn))
                .map(|key| format!("#   {:<8} {}", key.name(), values(key))),
        );
        for side in [None, Some(Color::White), Some(Color::Black)] {
            let piece = |role: Role| {
                let keys = Key::under(Some(PIECES), Some(role))
                    .map(|key| side.map_or(key, |side| key.of_side(side)));
                inline_table(
                    &format!("{:<6}", role.name(variant)),
                    keys.filter(|&key| is_active(key)).map(line),
                )
            };
            let pieces: Vec<String> = Role::ALL.into_iter().filter_map(piece).collect();
            if !pieces.is_empty() {
                lines
                    .push(side.map_or(format!("[{PIECES}]"), |side| format!("\n[{}.{PIECES}]", side.name())));
                lines.extend(pieces);
            }
        }

        lines.push(format!("\n[{RULES}]"));
        let (active, idle): (Vec<Key>, _) = Key::under(Some(RULES), None).partition(|&key| is_active(key));
        lines.extend(active.into_iter().chain(idle).map(explained));
        lines.join("\n") + "\n"
    }

    /// The inside of an inline table. Fingerprints are made from this text, so its form is fixed for good.
    pub(super) fn inline(&self, changes: Vec<(Key, Value)>) -> String {
        let variant = self.variant();
        let settings = |table, role, side| {
            let is_here =
                move |(key, _): &&(Key, Value)| (key.table(), key.role(), key.side()) == (table, role, side);
            changes.iter().filter(is_here).map(|(key, value)| setting(*key, value, '\''))
        };
        let pieces = |side| {
            let piece =
                |role: Role| inline_table(role.name(variant), settings(Some(PIECES), Some(role), side));
            inline_table(PIECES, Role::ALL.into_iter().filter_map(piece))
        };

        let mut parts = vec![format!("base = '{variant}'")];
        parts.extend(settings(None, None, None));
        parts.extend(pieces(None));
        parts.extend(
            Color::ALL
                .into_iter()
                .filter_map(|side| inline_table(side.name(), pieces(Some(side)).into_iter())),
        );
        parts.extend(inline_table(RULES, settings(Some(RULES), None, None)));
        parts.join(", ")
    }
}

fn setting(key: Key, value: &Value, quote: char) -> String {
    let written = match value {
        Value::Number(_) | Value::Bool(_) => value.to_string(),
        Value::List(names) => {
            format!("[{}]", names.iter().map(|name| string(name, quote)).collect::<Vec<_>>().join(", "))
        }
        _ => string(&value.to_string(), quote),
    };
    format!("{} = {written}", key.name())
}

/// No value holds a control character, so there are only two others to escape.
fn string(text: &str, quote: char) -> String {
    if quote == '\'' && !text.contains('\'') {
        return format!("'{text}'");
    }
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// The values that a key takes, in brief.
fn values(key: Key) -> String {
    match key.kind() {
        ValueKind::Label => key.help().into(),
        kind => kind.to_string().replace("a whole number from ", ""),
    }
}

fn inline_table(key: &str, entries: impl Iterator<Item = String>) -> Option<String> {
    let entries: Vec<String> = entries.collect();
    (!entries.is_empty()).then(|| format!("{key} = {{ {} }}", entries.join(", ")))
}
