//! The settings in which rulesets differ.

use hpchess_rules::{Color, Key, Ruleset, Variant};

/// Each setting's name, with its value in every ruleset: the game and its start, then its rules, then its pieces.
pub(super) fn between(rulesets: &[Ruleset]) -> Vec<(String, Vec<String>)> {
    let differs = |values: &[String]| values.iter().any(|value| *value != values[0]);
    let mut keys: Vec<Key> = Key::all().filter(|&key| is_compared(key, rulesets)).collect();
    keys.sort_by_key(|key| (key.table().is_some(), key.role().is_some()));
    let by_side = |key: Key| {
        let sides = Color::ALL.map(|side| key.of_side(side));
        let is_even = rulesets.iter().all(|ruleset| ruleset.get(sides[0]) == ruleset.get(sides[1]));
        if is_even { vec![key] } else { sides.into() }
    };
    let setting = |key| (name(key, rulesets), rulesets.iter().map(|ruleset| value(key, ruleset)).collect());
    let game = ("game".into(), rulesets.iter().map(|ruleset| ruleset.variant().title().into()).collect());
    let settings = std::iter::once(game).chain(keys.into_iter().flat_map(by_side).map(setting));
    settings.filter(|(_, values): &(String, Vec<String>)| differs(values)).collect()
}

/// Between the two games, what only one of them has is no change: the change of game says it.
fn is_compared(key: Key, rulesets: &[Ruleset]) -> bool {
    let games: Option<Vec<Variant>> = rulesets.iter().map(|it| it.numbers().specialised()).collect();
    let is_shared = |games: Vec<Variant>| {
        let name = |game| key.role().map(|role| role.name(game));
        games.iter().all(|&game| key.is_basic(game) && name(game) == name(games[0]))
    };
    !key.is_label() && games.map_or(![Key::HEAL, Key::FATIGUE].contains(&key), is_shared)
}

/// Such as "retaliation", "king HP" or "black Lancer attack".
pub(crate) fn name(key: Key, rulesets: &[Ruleset]) -> String {
    let (Some(role), Some(first)) = (key.role(), rulesets.first()) else { return key.name().into() };
    let titles = || {
        let sides = Color::ALL.into_iter().filter(|&side| key.side().is_none_or(|ours| ours == side));
        sides.flat_map(move |side| rulesets.iter().map(move |ruleset| ruleset.name_of(side, role)))
    };
    let title = first.name_of(key.side().unwrap_or(Color::White), role);
    let piece = if titles().all(|other| other == title) { title } else { role.name(Variant::Chess) };
    let side = key.side().map(|side| side.to_string().to_lowercase() + " ").unwrap_or_default();
    format!("{side}{piece} {}", key.label())
}

fn value(key: Key, ruleset: &Ruleset) -> String {
    let value = ruleset.get(key);
    let is_orthodox = key == Key::START && value == Ruleset::builtin(ruleset.variant()).get(key);
    match value.to_string() {
        _ if is_orthodox => "orthodox".into(),
        text if text.is_empty() => "none".into(),
        text => text,
    }
}
