//! From TOML to a ruleset, with the line of every fault.

use std::ops::RangeInclusive;

use super::{Ruleset, name, orthodox};
use crate::{
    Color, Numbers, Position, Retaliation, Role, Variant,
    settings::{Entry, Fault, Naming, Source, find},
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

pub(super) fn parse(source: &Source, file_stem: &str) -> Result<Ruleset, Fault> {
    source.parse(Naming::Key, |document| read_ruleset(document, file_stem))
}

fn read_ruleset(document: &Entry<'_>, file_stem: &str) -> Result<Ruleset, Fault> {
    let settings = entries(document, &TOP)?;
    let given = |key| settings.iter().find(|setting| setting.key == key);

    let base = given("base")
        .ok_or_else(|| Fault::whole("base is missing: add base = \"hitpoint\" or \"battle\" at the top"))?;
    let mut numbers =
        Numbers::builtin(text(base)?.parse().map_err(|error| base.fault(format!("base {error}")))?);
    if let Some(pieces) = given("pieces") {
        read_pieces(pieces, &mut numbers)?;
    }
    if let Some(rules) = given("rules") {
        read_rules(rules, &mut numbers)?;
    }
    let start = given("start").map_or_else(|| Ok(orthodox(numbers)), |start| read_start(start, numbers))?;
    let name = match given("name") {
        Some(setting) => name::chosen(text(setting)?, &start).map_err(|message| setting.fault(message))?,
        None => name::derived(file_stem, &start),
    };
    Ok(Ruleset { name, start })
}

fn read_pieces(table: &Entry<'_>, numbers: &mut Numbers) -> Result<(), Fault> {
    let mut seen = [false; 6];
    for piece in entries(table, &PIECES)? {
        let is_named =
            |role: &Role| [numbers.variant, Variant::Battle].map(|game| role.name(game)).contains(&piece.key);
        let Some(role) = Role::ALL.into_iter().find(is_named) else {
            return Err(
                piece.fault(format!("{} has no {}: its piece is the queen", numbers.variant, piece.key))
            );
        };
        if std::mem::replace(&mut seen[role as usize], true) {
            return Err(piece.fault("healer and queen are the same piece: give only one"));
        }
        for value in entries(&piece, &["hp", "attack"])? {
            match value.key {
                "hp" => numbers.hp[role as usize] = number(&value, 1..=99)?,
                _ => numbers.attack[role as usize] = number(&value, 0..=99)?,
            }
        }
    }
    Ok(())
}

fn read_rules(table: &Entry<'_>, numbers: &mut Numbers) -> Result<(), Fault> {
    for rule in entries(table, &RULES.map(|(key, _)| key))? {
        if let Some((key, game)) =
            RULES.into_iter().find(|&(key, game)| key == rule.key && game != numbers.variant)
        {
            return Err(rule.fault(format!("{key} is a rule of {game}, but the base is {}", numbers.variant)));
        }
        match rule.key {
            "heal" => numbers.heal = number(&rule, 0..=99)?,
            "fatigue" => numbers.fatigue = number(&rule, 0..=99)?,
            "stand_moves" => numbers.stand_moves = Some(number(&rule, 1..=500)?),
            "quiet_moves" => numbers.quiet_moves = Some(number(&rule, 1..=500)?),
            _ => numbers.retaliation = read_retaliation(&rule)?,
        }
    }
    Ok(())
}

fn read_retaliation(rule: &Entry<'_>) -> Result<Retaliation, Fault> {
    let text = text(rule)?;
    Retaliation::ALL.iter().copied().find(|choice| same_name(choice.name(), text)).ok_or_else(|| {
        let choices: Vec<String> = Retaliation::ALL.iter().map(|choice| quoted(choice.name())).collect();
        rule.fault(format!("retaliation must be {}, not {}", either(&choices), quoted(text)))
    })
}

fn read_start(setting: &Entry<'_>, numbers: Numbers) -> Result<Position, Fault> {
    let start = Position::read_fen(text(setting)?, numbers)
        .map_err(|error| setting.fault(format!("start: {error}")))?;
    match Color::ALL.into_iter().find(|&color| start.king(color).is_none()) {
        Some(color) => Err(setting.fault(format!("start needs both kings, but {color} has none"))),
        None => Ok(start),
    }
}

fn entries<'a>(table: &Entry<'a>, known: &[&'static str]) -> Result<Vec<Entry<'a>>, Fault> {
    if !table.is_table() {
        return Err(table.not(&format!("a table of {}", either(known))));
    }
    let homes: [(&[&str], &str); 3] = [
        (&TOP, "at the top, above any [table]"),
        (&PIECES, "under [pieces]"),
        (&RULES.map(|(key, _)| key), "under [rules]"),
    ];
    table.table(known, |key| match homes.iter().find_map(|(keys, home)| Some((find(keys, key)?, home))) {
        Some((key, home)) => format!("{key} belongs {home}"),
        None => format!("unknown key {} in {}: expected {}", quoted(key), table.name, either(known)),
    })
}

fn text<'a>(entry: &Entry<'a>) -> Result<&'a str, Fault> {
    entry.text().ok_or_else(|| entry.not("text in quotes"))
}

fn number<T: TryFrom<i64>>(entry: &Entry<'_>, range: RangeInclusive<i64>) -> Result<T, Fault> {
    let value = entry.integer().filter(|value| range.contains(value)).and_then(|value| value.try_into().ok());
    value.ok_or_else(|| entry.not(&format!("a whole number from {} to {}", range.start(), range.end())))
}
