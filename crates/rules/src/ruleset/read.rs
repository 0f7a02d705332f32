//! From TOML to a ruleset, with the line of every fault.

use super::{
    Key, Ruleset, Value, ValueKind,
    key::{PIECES, RULES},
};
use crate::{
    Role, Variant,
    settings::{Entry, Fault, Naming, Source, find},
    words::{either, quoted},
};

const BASE: &str = "base";

pub(super) fn parse(source: &Source, file_stem: &str) -> Result<Ruleset, Fault> {
    source.parse(Naming::Key, |document| read_ruleset(document, file_stem))
}

fn read_ruleset(document: &Entry<'_>, file_stem: &str) -> Result<Ruleset, Fault> {
    let top = entries(document, &top_names())?;
    let base = read_base(&top)?;
    let mut given = Vec::new();
    for entry in top {
        match entry.key {
            BASE => {}
            PIECES => {
                for (role, piece) in pieces(&entry, base)? {
                    given.extend(keyed(&piece, Some(PIECES), Some(role))?);
                }
            }
            RULES => given.extend(keyed(&entry, Some(RULES), None)?),
            name => given.push((key_named(name, None, None), entry)),
        }
    }

    let mut builder = Ruleset::builder(base);
    for (key, entry) in &given {
        builder.set(*key, read_value(entry, key.kind())?);
    }
    builder.name_after(file_stem).resolve().map_err(|(at_fault, cause)| {
        match given.iter().find(|(key, _)| *key == at_fault) {
            Some((_, entry)) => entry.fault(cause),
            None => Fault::whole(cause),
        }
    })
}

fn read_base(top: &[Entry<'_>]) -> Result<Variant, Fault> {
    let base = top.iter().find(|entry| entry.key == BASE);
    let base = base
        .ok_or_else(|| Fault::whole("base is missing: add base = \"hitpoint\" or \"battle\" at the top"))?;
    text(base)?.parse().map_err(|error| base.fault(format!("base {error}")))
}

/// The table of each piece.
fn pieces<'a>(table: &Entry<'a>, base: Variant) -> Result<Vec<(Role, Entry<'a>)>, Fault> {
    let mut pieces = Vec::new();
    for piece in entries(table, &piece_names())? {
        let is_named = |role: &Role| [role.name(base), role.chess_name()].contains(&piece.key);
        let Some(role) = Role::ALL.into_iter().find(is_named) else {
            return Err(piece.fault(format!("{base} has no {}: its piece is the queen", piece.key)));
        };
        if pieces.iter().any(|&(earlier, _)| earlier == role) {
            return Err(piece.fault("healer and queen are the same piece: give only one"));
        }
        pieces.push((role, piece));
    }
    Ok(pieces)
}

/// A table's entries, each with its key.
fn keyed<'a>(
    entry: &Entry<'a>,
    table: Option<&str>,
    role: Option<Role>,
) -> Result<impl Iterator<Item = (Key, Entry<'a>)>, Fault> {
    let entries = entries(entry, &names(table, role))?;
    Ok(entries.into_iter().map(move |entry| (key_named(entry.key, table, role), entry)))
}

/// Only its type is checked here. The rest is the builder's business.
fn read_value(entry: &Entry<'_>, kind: ValueKind) -> Result<Value, Fault> {
    match kind {
        ValueKind::Points { .. } | ValueKind::Moves { .. } => {
            entry.integer().map(Value::Number).ok_or_else(|| entry.not(&kind.to_string()))
        }
        ValueKind::Choice(_) | ValueKind::Position | ValueKind::Label => text(entry).map(Value::from),
    }
}

fn text<'a>(entry: &Entry<'a>) -> Result<&'a str, Fault> {
    entry.text().ok_or_else(|| entry.not("text in quotes"))
}

fn entries<'a>(table: &Entry<'a>, known: &[&'static str]) -> Result<Vec<Entry<'a>>, Fault> {
    if !table.is_table() {
        return Err(table.not(&format!("a table of {}", either(known))));
    }
    table.table(known, |key| {
        let homes = [
            (top_names(), "at the top, above any [table]"),
            (piece_names(), "under [pieces]"),
            (names(Some(RULES), None), "under [rules]"),
        ];
        match homes.iter().find_map(|(names, home)| Some((find(names, key)?, home))) {
            Some((key, home)) => format!("{key} belongs {home}"),
            None => format!("unknown key {} in {}: expected {}", quoted(key), table.name, either(known)),
        }
    })
}

fn key_named(name: &str, table: Option<&str>, role: Option<Role>) -> Key {
    Key::under(table, role).find(|key| key.name() == name).expect("only known names are let through")
}

fn names(table: Option<&str>, role: Option<Role>) -> Vec<&'static str> {
    Key::under(table, role).map(Key::name).collect()
}

fn top_names() -> Vec<&'static str> {
    let (labels, others): (Vec<Key>, _) = Key::under(None, None).partition(|key| key.is_label());
    let [labels, others] = [labels, others].map(|keys| keys.into_iter().map(Key::name));
    labels.chain([BASE]).chain(others).chain([PIECES, RULES]).collect()
}

fn piece_names() -> Vec<&'static str> {
    Role::ALL.map(Role::chess_name).into_iter().chain([Role::HEALER.name(Variant::Hitpoint)]).collect()
}
