//! From TOML to a ruleset, with the line of every fault.

use super::{
    Key, Ruleset, Value, ValueKind,
    key::{PIECES, RULES},
};
use crate::{
    Color, Role, Variant,
    settings::{Entry, Fault, Naming, Source, find},
    words::{did_you_mean, either, quoted},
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
        let side = Color::ALL.into_iter().find(|color| color.name() == entry.key);
        match entry.key {
            BASE => {}
            PIECES => given.extend(piece_keys(&entry, base)?),
            RULES => given.extend(keyed(&entry, Some(RULES), None)?),
            _ if let Some(side) = side => {
                for table in entry.table(&[PIECES], |key| {
                    format!("unknown key {} in {}: a side has only pieces", quoted(key), entry.name)
                })? {
                    given.extend(
                        piece_keys(&table, base)?.into_iter().map(|(key, entry)| (key.of_side(side), entry)),
                    );
                }
            }
            name => given.push((key_named(name, None, None), entry)),
        }
    }

    let mut builder = Ruleset::builder(base);
    // One side's values come last, since a value for both would replace them.
    given.sort_by_key(|(key, _)| key.side().is_some());
    for (key, entry) in &given {
        builder.set(*key, read_value(entry, key.kind())?);
    }
    builder.name_after(file_stem).resolve().map_err(|(at_fault, cause)| {
        // With no start of its own, it is the walls that stand in the usual one's way.
        let entry = |wanted| given.iter().find(|(key, _)| *key == wanted);
        match entry(at_fault).or(entry(Key::WALLS).filter(|_| at_fault == Key::START)) {
            Some((_, entry)) => entry.fault(cause),
            None => Fault::whole(cause),
        }
    })
}

fn read_base(top: &[Entry<'_>]) -> Result<Variant, Fault> {
    let base = top.iter().find(|entry| entry.key == BASE);
    let base = base.ok_or_else(|| {
        Fault::whole("base is missing: add base = \"hitpoint\", \"battle\" or \"chess\" at the top")
    })?;
    text(base)?.parse().map_err(|error| base.fault(format!("base {error}")))
}

/// The entries of each piece's table.
fn piece_keys<'a>(table: &Entry<'a>, base: Variant) -> Result<Vec<(Key, Entry<'a>)>, Fault> {
    let (mut roles, mut keys) = (Vec::new(), Vec::new());
    for piece in entries(table, &piece_names())? {
        let is_named = |role: &Role| [role.name(base), role.chess_name()].contains(&piece.key);
        let Some(role) = Role::ALL.into_iter().find(is_named) else {
            return Err(piece.fault(format!("{base} has no {}: its piece is the queen", piece.key)));
        };
        if roles.contains(&role) {
            return Err(piece.fault("healer and queen are the same piece: give only one"));
        }
        roles.push(role);
        keys.extend(keyed(&piece, Some(PIECES), Some(role))?);
    }
    Ok(keys)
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
    let names =
        || entry.items()?.iter().map(|item| item.text().map(String::from)).collect::<Option<Vec<_>>>();
    let value = match kind {
        ValueKind::Points { .. } | ValueKind::Moves { .. } => {
            entry.integer().map(Value::Number).or(entry.text().map(Value::from))
        }
        ValueKind::Switch => entry.boolean().map(Value::Bool).or(entry.text().map(Value::from)),
        ValueKind::Squares | ValueKind::Promotions => names().map(Value::List),
        _ => return text(entry).map(Value::from),
    };
    value.ok_or_else(|| entry.not(&kind.to_string()))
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
            (names(Some(PIECES), Some(Role::Pawn)), "to a piece, under [pieces]"),
        ];
        match homes.iter().find_map(|(names, home)| Some((find(names, key)?, home))) {
            Some((key, home)) => format!("{key} belongs {home}"),
            None => {
                let advice =
                    did_you_mean(key, known).unwrap_or_else(|| format!(": expected {}", either(known)));
                format!("unknown key {} in {}{advice}", quoted(key), table.name)
            }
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
    labels
        .chain([BASE])
        .chain(others)
        .chain([PIECES, Color::White.name(), Color::Black.name(), RULES])
        .collect()
}

fn piece_names() -> Vec<&'static str> {
    Role::ALL.map(Role::chess_name).into_iter().chain([Role::HEALER.name(Variant::Hitpoint)]).collect()
}
