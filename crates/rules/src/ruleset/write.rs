//! From a ruleset to TOML. Names and FENs hold no quotes, so nothing needs escaping.

use super::{Ruleset, orthodox};
use crate::{Numbers, Role, Variant};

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
        let (numbers, variant) = (self.numbers(), self.variant());
        let name = if self.is_builtin() {
            "# name = \"my-design\"".into()
        } else {
            format!("name = \"{}\"", self.name)
        };
        let mut lines = vec![
            format!(
                "# A ruleset for {}. Only `base` is required: what is left out keeps the base's value.",
                variant.title()
            ),
            String::new(),
            commented(&name, "up to 40 letters, digits, - and _; default: made from the file's name"),
            commented(&format!("base = \"{variant}\""), "\"hitpoint\" or \"battle\""),
            String::new(),
            "# The starting position as FEN. It needs both kings.".into(),
            format!("start = \"{}\"", self.start),
            String::new(),
            commented("[pieces]", "hp from 1 to 99, attack from 0 to 99"),
        ];
        lines.extend(Role::ALL.map(|role| {
            format!(
                "{:<6} = {{ hp = {}, attack = {} }}",
                role.name(variant),
                numbers.hp(role),
                numbers.attack(role)
            )
        }));
        lines.extend([String::new(), "[rules]".into()]);
        lines.extend(switches(numbers).into_iter().map(|Switch { key, value, help }| match value {
            Some(value) => commented(&format!("{key} = {}", value.replace('\'', "\"")), help),
            None => commented(&format!("# {key} = 40"), help),
        }));
        lines.join("\n") + "\n"
    }

    /// The base, and each value that differs from it. Fingerprints are made from this text, so its form is
    /// fixed for good.
    pub(super) fn departures(&self) -> Vec<String> {
        let (numbers, variant) = (self.numbers(), self.variant());
        let base = Numbers::builtin(variant);
        let piece = |role: Role| {
            let values = [
                ("hp", numbers.hp(role), base.hp(role)),
                ("attack", numbers.attack(role), base.attack(role)),
            ];
            let changed = values.into_iter().filter(|(_, ours, theirs)| ours != theirs);
            inline_table(role.name(variant), changed.map(|(key, value, _)| format!("{key} = {value}")))
        };
        let rules = switches(numbers)
            .into_iter()
            .zip(switches(&base))
            .filter(|(ours, theirs)| ours.value != theirs.value);

        let mut parts = vec![format!("base = '{variant}'")];
        parts.extend((self.start != orthodox(*numbers)).then(|| format!("start = '{}'", self.start)));
        parts.extend(inline_table("pieces", Role::ALL.into_iter().filter_map(piece)));
        parts.extend(inline_table(
            "rules",
            rules.filter_map(|(ours, _)| Some(format!("{} = {}", ours.key, ours.value?))),
        ));
        parts
    }
}

/// One key of the `[rules]` table. It has no value while it is off.
struct Switch {
    key: &'static str,
    value: Option<String>,
    help: &'static str,
}

fn switches(numbers: &Numbers) -> Vec<Switch> {
    let number =
        |key, value: Option<u16>, help| Switch { key, value: value.map(|value| value.to_string()), help };
    match numbers.variant {
        Variant::Hitpoint => vec![
            number("heal", Some(numbers.heal.into()), "HP that a heal restores: 0 to 99"),
            number("fatigue", Some(numbers.fatigue.into()), "HP that a quiet move or a heal costs: 0 to 99"),
        ],
        Variant::Battle => vec![
            Switch {
                key: "retaliation",
                value: Some(format!("'{}'", numbers.retaliation.name())),
                help: "when a survivor strikes back: \"always\", \"in-reach\" or \"never\"",
            },
            number("stand_moves", numbers.stand_moves, "moves for each of two lone kings: 1 to 500"),
            number(
                "quiet_moves",
                numbers.quiet_moves,
                "quiet moves each before the kings' HP decides: 1 to 500",
            ),
        ],
    }
}

fn inline_table(key: &str, entries: impl Iterator<Item = String>) -> Option<String> {
    let entries: Vec<String> = entries.collect();
    (!entries.is_empty()).then(|| format!("{key} = {{ {} }}", entries.join(", ")))
}

fn commented(setting: &str, comment: &str) -> String {
    format!("{setting:<26} # {comment}")
}
