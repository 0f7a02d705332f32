//! What must hold of every key, so that a new one is tested by being listed.

use std::collections::BTreeSet;

use hpchess_rules::{Key, Role, Ruleset, Value, ValueKind, Variant};

use crate::refusal;

fn every_key() -> impl Iterator<Item = (Variant, Key)> {
    Variant::ALL.iter().flat_map(|&base| Key::of_game(base).map(move |key| (base, key)))
}

fn ends(kind: ValueKind) -> Option<[i64; 2]> {
    kind.range().map(|range| [*range.start(), *range.end()].map(i64::from))
}

fn samples(kind: ValueKind) -> Vec<Value> {
    match kind {
        ValueKind::Choice(choices) => choices.iter().map(|&choice| choice.into()).collect(),
        ValueKind::Position => vec![Value::Position(Box::new("k(2)7/8/8/8/8/8/8/KR6 b".parse().unwrap()))],
        ValueKind::Label => vec!["mine".into()],
        _ => {
            let numbers = ends(kind).expect("a new kind needs samples").map(Value::Number);
            numbers.into_iter().chain(kind.can_be_off().then_some(Value::Off)).collect()
        }
    }
}

#[test]
fn a_value_is_kept_alone_and_read_back_from_both_forms() {
    for (base, key) in every_key() {
        let plain = Ruleset::builder(base).build().unwrap();
        for value in samples(key.kind()) {
            let ruleset = Ruleset::builder(base).set(key, value.clone()).build().unwrap();
            assert_eq!(ruleset.get(key), value, "{key}");
            assert!(Key::all().all(|other| other == key || ruleset.get(other) == plain.get(other)), "{key}");
            for text in [ruleset.to_toml(), ruleset.to_inline_toml()] {
                assert_eq!(text.parse().as_ref(), Ok(&ruleset), "{text}");
            }
            assert_eq!(ruleset.to_builder().build().as_ref(), Ok(&ruleset));

            let is_same_game = value == plain.get(key) || key.kind() == ValueKind::Label;
            assert_eq!(ruleset.fingerprint() == plain.fingerprint(), is_same_game, "{key} = {value}");
        }
    }
}

#[test]
fn a_file_and_a_builder_refuse_a_number_alike() {
    for (base, key) in every_key() {
        for number in ends(key.kind()).into_iter().flat_map(|[min, max]| [min - 1, max + 1, min + 65_536]) {
            let cause = format!("{} must be {}, not {number}", key.name(), key.kind());
            let read = format!("base = '{base}'\n{key} = {number}").parse::<Ruleset>();
            assert_eq!(refusal(read), format!("line 2: {cause}"));
            let built = refusal(Ruleset::builder(base).set(key, Value::Number(number)).build());
            assert!(built.ends_with(&cause), "{built}");
        }
    }
}

#[test]
fn no_two_keys_share_a_path() {
    assert_eq!(Key::all().map(|key| key.to_string()).collect::<BTreeSet<_>>().len(), Key::all().count());
}

#[test]
fn the_commented_file_is_as_it_was_released() {
    let files = [
        include_str!("../../../../tests/fixtures/0.1/frail.toml"),
        include_str!("../../../../tests/fixtures/0.1/glass.toml"),
    ];
    for file in files {
        assert_eq!(file.parse::<Ruleset>().unwrap().to_toml(), file);
    }
}

/// A key's row in the manual. The pawn's stands for every piece.
fn row(key: Key) -> String {
    let values = match (key.kind(), ends(key.kind())) {
        (_, Some([min, max])) => format!("{min} to {max}"),
        (ValueKind::Choice(choices), _) => format!("`\"{}\"`", choices.join("\"`, `\"")),
        (kind, _) => kind.to_string(),
    };
    let default = |&base: &Variant| {
        let keys =
            Key::of_game(base).filter(|other| (other.table(), other.name()) == (key.table(), key.name()));
        let defaults: Vec<String> = keys.map(|key| Ruleset::builtin(base).get(key).to_string()).collect();
        match &defaults[..] {
            _ if key == Key::NAME => "the file's".into(),
            _ if key == Key::START => "as in chess".into(),
            [] => "not allowed".into(),
            [first, rest @ ..] if rest.iter().all(|other| other == first) => first.clone(),
            _ => defaults.join(", "),
        }
    };
    let defaults: Vec<String> = Variant::ALL.iter().map(default).collect();
    let path = key.to_string().replace(".pawn.", ".PIECE.");
    format!("| `{path}` | {values} | {} | {} |\n", defaults.join(" | "), key.help())
}

#[test]
fn the_manual_lists_every_key_as_it_is() {
    let rows: String =
        Key::all().filter(|key| key.role().is_none_or(|role| role == Role::Pawn)).map(row).collect();
    let manual = include_str!("../../../../docs/designers/rulesets.md").replace("\r\n", "\n");
    assert!(
        manual.contains(&format!(" --- |\n{rows}\n")),
        "the table of keys should have these rows:\n{rows}"
    );
}
