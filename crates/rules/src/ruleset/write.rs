//! From a ruleset to TOML. Names and FENs hold no quotes, so nothing needs escaping.

use super::{
    Key, Ruleset, Value, ValueKind,
    key::{PIECES, RULES},
};
use crate::Role;

/// What a file suggests for a rule that is off.
const SUGGESTED_MOVES: u16 = 40;

impl Ruleset {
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
        format!("{{ name = '{}', {} }}", self.name, self.departures().join(", "))
    }

    /// The ruleset as a commented file with every value spelled out, to start a design from. A built-in
    /// game's name is left out, since a ruleset that differs from it cannot keep it.
    pub fn to_toml(&self) -> String {
        let variant = self.variant();
        let line = |key: Key| match self.get(key) {
            _ if key == Key::NAME && self.is_builtin() => "# name = \"my-design\"".into(),
            Value::Off => format!("# {} = {SUGGESTED_MOVES}", key.name()),
            _ => self.setting(key, '"'),
        };
        let explained = |key: Key| commented(&line(key), &comment(key));
        let (labels, others): (Vec<Key>, _) = self.keys(None, None).partition(|key| key.is_label());

        let heading = format!(
            "# A ruleset for {}. Only `base` is required: what is left out keeps the base's value.\n",
            variant.title()
        );
        let mut lines = vec![heading];
        lines.extend(labels.into_iter().map(explained));
        lines.push(commented(&format!("base = \"{variant}\""), "\"hitpoint\" or \"battle\""));
        lines.extend(others.into_iter().map(|key| format!("\n# {}\n{}", comment(key), line(key))));

        let of_piece = |role| self.keys(Some(PIECES), Some(role));
        let legend: Vec<String> = of_piece(Role::Pawn).map(comment).collect();
        lines.extend([String::new(), commented(&format!("[{PIECES}]"), &legend.join(", "))]);
        lines.extend(Role::ALL.into_iter().filter_map(|role| {
            inline_table(&format!("{:<6}", role.name(variant)), of_piece(role).map(line))
        }));

        lines.push(format!("\n[{RULES}]"));
        lines.extend(self.keys(Some(RULES), None).map(explained));
        lines.join("\n") + "\n"
    }

    /// The base, and each value but a label that differs from it. Fingerprints are made from this text, so its
    /// form is fixed for good.
    pub(super) fn departures(&self) -> Vec<String> {
        let variant = self.variant();
        let base = &Ruleset::builtin(variant);
        let changed = |table, role| {
            let differs = |&key: &Key| !key.is_label() && self.get(key) != base.get(key);
            self.keys(table, role).filter(differs).map(|key| self.setting(key, '\''))
        };
        let piece = |role: Role| inline_table(role.name(variant), changed(Some(PIECES), Some(role)));

        let mut parts = vec![format!("base = '{variant}'")];
        parts.extend(changed(None, None));
        parts.extend(inline_table(PIECES, Role::ALL.into_iter().filter_map(piece)));
        parts.extend(inline_table(RULES, changed(Some(RULES), None)));
        parts
    }

    fn keys(&self, table: Option<&'static str>, role: Option<Role>) -> impl Iterator<Item = Key> {
        Key::under(table, role).filter(|key| key.suits(self.variant()))
    }

    fn setting(&self, key: Key, quote: char) -> String {
        match self.get(key) {
            Value::Number(number) => format!("{} = {number}", key.name()),
            text => format!("{} = {quote}{text}{quote}", key.name()),
        }
    }
}

/// A key's comment, with the values that it takes.
fn comment(key: Key) -> String {
    let (comment, kind) = (key.about.comment, key.kind());
    match kind.range() {
        Some(range) if key.role().is_some() => format!("{comment} from {} to {}", range.start(), range.end()),
        Some(range) => format!("{comment}: {} to {}", range.start(), range.end()),
        None if matches!(kind, ValueKind::Choice(_)) => format!("{comment}: {kind}"),
        None => comment.into(),
    }
}

fn inline_table(key: &str, entries: impl Iterator<Item = String>) -> Option<String> {
    let entries: Vec<String> = entries.collect();
    (!entries.is_empty()).then(|| format!("{key} = {{ {} }}", entries.join(", ")))
}

fn commented(setting: &str, comment: &str) -> String {
    format!("{setting:<26} # {comment}")
}
