//! The keys that each table of a goal file takes, and what to say of any other.

use hpchess_rules::{
    Color, Role, Variant,
    settings::{Entry, Fault, find, quoted},
};

use crate::tune::{knob::Knob, measure::Measure};

const TOP: [&str; 4] = ["closeness", "goals", "bounds", "max_changes"];

/// Another name for the queen's, where she is the healer.
pub(super) const HEALER_WORTH: &str = "healer_worth";

/// The keys of a table. Those that stand for many come first, and are read first, so that the rest override them.
fn keys(table: &str, variant: Variant) -> Vec<&'static str> {
    let alias = (variant == Variant::Hitpoint).then_some("queen");
    let pieces = Role::ALL.into_iter().map(|role| role.name(variant)).chain(alias);
    let rest: Vec<_> = match table {
        "" => return TOP.into(),
        "goals" => {
            let measures = Measure::all().map(|measure| measure.key(variant));
            ["pieces"].into_iter().chain(measures).chain(alias).chain(alias.map(|_| HEALER_WORTH)).collect()
        }
        "bounds" => {
            let rules = Knob::keys().filter(|knob| knob.key.role().is_none()).map(|knob| knob.key.name());
            rules.chain(pieces).chain(Color::ALL.map(Color::name)).collect()
        }
        _ => return pieces.collect(),
    };
    ["others"].into_iter().chain(rest).collect()
}

pub(super) fn entries<'a>(table: &Entry<'a>, variant: Variant) -> Result<Vec<Entry<'a>>, Fault> {
    let known = keys(table.key, variant);
    let mut entries = table
        .table(&known, |key| misplaced(key, table.key, variant).unwrap_or_else(|| unknown(key, &known)))?;
    entries.sort_by_key(|entry| known.iter().position(|&key| key == entry.key));
    let healers: Vec<_> = entries.iter().filter(|entry| role(entry, variant) == Some(Role::HEALER)).collect();
    if let [_, second] = healers[..] {
        return Err(second.fault("healer and queen are the same piece: give only one"));
    }
    Ok(entries)
}

pub(super) fn role(entry: &Entry<'_>, variant: Variant) -> Option<Role> {
    Role::ALL.into_iter().find(|role| [role.name(variant), role.name(Variant::Battle)].contains(&entry.key))
}

/// Why a key that means something elsewhere is refused in this table.
fn misplaced(key: &str, table: &str, variant: Variant) -> Option<String> {
    let in_game = |game: Variant| {
        let tables = [table, "goals", "bounds"].into_iter().filter(|table| !table.is_empty());
        tables.into_iter().find_map(|table| Some((find(&keys(table, game), key)?, table)))
    };
    if let Some(key) = find(&TOP, key) {
        return Some(format!("{key} belongs at the top, above any [table]"));
    }
    if let Some(key) = find(&["base", "rules"], key) {
        return Some(format!("{key} is a key of a ruleset, which goes to --variant; this file is for goals"));
    }
    if let Some((key, home)) = in_game(variant) {
        return Some(format!("{key} belongs under [{home}]"));
    }
    let (key, game) = Variant::ALL.iter().find_map(|&game| Some((in_game(game)?.0, game)))?;
    Some(format!("{key} belongs to {game}, but the ruleset's base is {variant}"))
}

/// The entries of a table that has the same keys in every game.
pub(super) fn parts<'a>(table: &Entry<'a>, known: &[&'static str]) -> Result<Vec<Entry<'a>>, Fault> {
    table.table(known, |key| unknown(key, known))
}

fn unknown(name: &str, known: &[&str]) -> String {
    let slips = |key: &str| strsim::damerau_levenshtein(key, &name.to_lowercase());
    // A long name is no slip of any key, and comparing it would be slow.
    let nearest = known.iter().filter(|_| name.len() < 40).min_by_key(|key| slips(key));
    match nearest.filter(|key| slips(key) <= key.len().div_ceil(3)) {
        Some(key) => format!("unknown key {}: did you mean {key}?", quoted(name)),
        None => format!("unknown key {}: expected one of {}", quoted(name), known.join(", ")),
    }
}
