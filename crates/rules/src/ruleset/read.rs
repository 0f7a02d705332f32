//! From TOML to a ruleset, with the line of every fault.

use std::ops::RangeInclusive;

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::{Ruleset, RulesetError, name, orthodox};
use crate::{
    Color, Numbers, Position, Retaliation, Role, Variant,
    words::{either, quoted, same_name},
};

const TOP: [&str; 5] = ["name", "base", "start", "pieces", "rules"];
const PIECES: [&str; 7] = ["pawn", "knight", "bishop", "rook", "queen", "king", "healer"];
const RULES: [(&str, Variant); 5] = [
    ("heal", Variant::Hitpoint),
    ("fatigue", Variant::Hitpoint),
    ("retaliation", Variant::Battle),
    ("stand_moves", Variant::Battle),
    ("quiet_moves", Variant::Battle),
];

pub(super) fn parse(text: &str, file_stem: &str) -> Result<Ruleset, RulesetError> {
    if text.len() > Ruleset::MAX_BYTES {
        return Err(RulesetError::whole(format!(
            "a ruleset may be at most {} KB",
            Ruleset::MAX_BYTES / 1024
        )));
    }
    let text = text.trim_start_matches('\u{feff}');
    if !text.trim_start().starts_with('{') {
        return parse_source(text, file_stem);
    }
    // TOML allows no space around a lone value, but the lines above it still count.
    let lines_above = line_at(text, text.len() - text.trim_start().len()) - 1;
    parse_source(text.trim(), file_stem)
        .map_err(|error| RulesetError { line: error.line.map(|line| line + lines_above), ..error })
}

fn parse_source(source: &str, file_stem: &str) -> Result<Ruleset, RulesetError> {
    let document = if source.starts_with('{') {
        DeValue::parse(source)
    } else {
        DeTable::parse(source).map(|table| Spanned::new(table.span(), DeValue::Table(table.into_inner())))
    };
    let document = document.map_err(|error| syntax_error(source, &error))?;
    let settings = Setting { source, key: "a ruleset", value: &document }.entries(&TOP)?;
    let find = |key| settings.iter().find(|setting| setting.key == key);

    let base = find("base").ok_or_else(|| {
        RulesetError::whole("base is missing: add base = \"hitpoint\" or \"battle\" at the top")
    })?;
    let mut numbers =
        Numbers::builtin(base.text()?.parse().map_err(|error| base.error(format!("base {error}")))?);
    if let Some(pieces) = find("pieces") {
        read_pieces(pieces, &mut numbers)?;
    }
    if let Some(rules) = find("rules") {
        read_rules(rules, &mut numbers)?;
    }
    let start = find("start").map_or_else(|| Ok(orthodox(numbers)), |start| read_start(start, numbers))?;
    let name = match find("name") {
        Some(setting) => name::chosen(setting.text()?, &start).map_err(|message| setting.error(message))?,
        None => name::derived(file_stem, &start),
    };
    Ok(Ruleset { name, start })
}

fn read_pieces(table: &Setting<'_>, numbers: &mut Numbers) -> Result<(), RulesetError> {
    let mut seen = [false; 6];
    for piece in table.entries(&PIECES)? {
        let is_named =
            |role: &Role| [numbers.variant, Variant::Battle].map(|game| role.name(game)).contains(&piece.key);
        let Some(role) = Role::ALL.into_iter().find(is_named) else {
            return Err(
                piece.error(format!("{} has no {}: its piece is the queen", numbers.variant, piece.key))
            );
        };
        if std::mem::replace(&mut seen[role as usize], true) {
            return Err(piece.error("healer and queen are the same piece: give only one"));
        }
        for value in piece.entries(&["hp", "attack"])? {
            match value.key {
                "hp" => numbers.hp[role as usize] = value.number(1..=99)?,
                _ => numbers.attack[role as usize] = value.number(0..=99)?,
            }
        }
    }
    Ok(())
}

fn read_rules(table: &Setting<'_>, numbers: &mut Numbers) -> Result<(), RulesetError> {
    for rule in table.entries(&RULES.map(|(key, _)| key))? {
        if let Some((key, game)) =
            RULES.into_iter().find(|&(key, game)| key == rule.key && game != numbers.variant)
        {
            return Err(rule.error(format!("{key} is a rule of {game}, but the base is {}", numbers.variant)));
        }
        match rule.key {
            "heal" => numbers.heal = rule.number(0..=99)?,
            "fatigue" => numbers.fatigue = rule.number(0..=99)?,
            "stand_moves" => numbers.stand_moves = Some(rule.number(1..=500)?),
            "quiet_moves" => numbers.quiet_moves = Some(rule.number(1..=500)?),
            _ => numbers.retaliation = read_retaliation(&rule)?,
        }
    }
    Ok(())
}

fn read_retaliation(rule: &Setting<'_>) -> Result<Retaliation, RulesetError> {
    let text = rule.text()?;
    Retaliation::ALL.iter().copied().find(|choice| same_name(choice.name(), text)).ok_or_else(|| {
        let choices: Vec<String> = Retaliation::ALL.iter().map(|choice| quoted(choice.name())).collect();
        rule.error(format!("retaliation must be {}, not {}", either(&choices), quoted(text)))
    })
}

fn read_start(setting: &Setting<'_>, numbers: Numbers) -> Result<Position, RulesetError> {
    let start = Position::read_fen(setting.text()?, numbers)
        .map_err(|error| setting.error(format!("start: {error}")))?;
    match Color::ALL.into_iter().find(|&color| start.king(color).is_none()) {
        Some(color) => Err(setting.error(format!("start needs both kings, but {color} has none"))),
        None => Ok(start),
    }
}

fn syntax_error(source: &str, error: &toml::de::Error) -> RulesetError {
    let Some(line) = error.span().map(|span| line_at(source, span.start)) else {
        return RulesetError::whole(error.message());
    };
    let content = source.lines().nth(line - 1).unwrap_or_default().trim();
    let message = if content.is_empty() || content.contains(['=', '[', '{', '}']) {
        format!("{} in {}", error.message(), quoted(content))
    } else {
        format!(
            "{} is not a setting of the form key = value; put # before a title or a comment",
            quoted(content)
        )
    };
    RulesetError { line: Some(line), message }
}

fn line_at(source: &str, offset: usize) -> usize {
    1 + source.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// A TOML value under a key that we know.
struct Setting<'a> {
    source: &'a str,
    key: &'static str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Setting<'a> {
    fn error(&self, message: impl Into<String>) -> RulesetError {
        RulesetError { line: Some(line_at(self.source, self.value.span().start)), message: message.into() }
    }

    fn wrong_value(&self, wanted: &str) -> RulesetError {
        let written = self.source.get(self.value.span()).unwrap_or_default();
        let found = match self.value.get_ref() {
            DeValue::Integer(_) | DeValue::Float(_) | DeValue::Boolean(_) if written.len() <= 40 => {
                written.into()
            }
            DeValue::String(text) => format!("the text {}", quoted(text)),
            _ => quoted(written),
        };
        self.error(format!("{} must be {wanted}, not {found}", self.key))
    }

    /// The entries of a table in the file's order. Their keys must be among `known`, in any letter case.
    fn entries(&self, known: &[&'static str]) -> Result<Vec<Setting<'a>>, RulesetError> {
        let table = self.value.get_ref().as_table();
        let table = table.ok_or_else(|| self.wrong_value(&format!("a table of {}", either(known))))?;
        let mut written: Vec<_> = table.iter().collect();
        written.sort_by_key(|(key, _)| key.span().start);

        let mut settings: Vec<Setting<'a>> = Vec::new();
        for (key, value) in written {
            let refuse =
                |message| RulesetError { line: Some(line_at(self.source, key.span().start)), message };
            let Some(&key) = known.iter().find(|name| name.eq_ignore_ascii_case(key.get_ref())) else {
                return Err(refuse(self.stray_key(key.get_ref(), known)));
            };
            if settings.iter().any(|setting| setting.key == key) {
                return Err(refuse(format!("{key} is given twice")));
            }
            settings.push(Setting { source: self.source, key, value });
        }
        Ok(settings)
    }

    fn stray_key(&self, key: &str, known: &[&str]) -> String {
        let homes: [(&[&str], &str); 3] = [
            (&TOP, "at the top, above any [table]"),
            (&PIECES, "under [pieces]"),
            (&RULES.map(|(key, _)| key), "under [rules]"),
        ];
        match homes.iter().find(|(keys, _)| keys.iter().any(|name| name.eq_ignore_ascii_case(key))) {
            Some((_, home)) => format!("{key} belongs {home}"),
            None => format!("unknown key {} in {}: expected {}", quoted(key), self.key, either(known)),
        }
    }

    fn text(&self) -> Result<&'a str, RulesetError> {
        self.value.get_ref().as_str().ok_or_else(|| self.wrong_value("text in quotes"))
    }

    fn number<T: TryFrom<i64>>(&self, range: RangeInclusive<i64>) -> Result<T, RulesetError> {
        let integer = self.value.get_ref().as_integer();
        let value = integer.and_then(|integer| i64::from_str_radix(integer.as_str(), integer.radix()).ok());
        value.filter(|value| range.contains(value)).and_then(|value| T::try_from(value).ok()).ok_or_else(
            || self.wrong_value(&format!("a whole number from {} to {}", range.start(), range.end())),
        )
    }
}
