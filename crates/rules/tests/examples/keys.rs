//! What must hold of every key, so that a new one is tested by being listed.

use std::collections::BTreeSet;

use hpchess_rules::{Bitboard, Color, Key, Role, Ruleset, Square, Value, ValueKind, Variant};

use crate::refusal;

fn every_key() -> impl Iterator<Item = (Variant, Key)> {
    Variant::BASES.iter().flat_map(|&base| Key::all().map(move |key| (base, key)))
}

fn ends(kind: ValueKind) -> Option<[i64; 2]> {
    kind.range().map(|range| [*range.start(), *range.end()].map(i64::from))
}

fn samples(key: Key) -> Vec<Value> {
    let kind = key.kind();
    match kind {
        ValueKind::Switch => [false, key != Key::turns(Role::Pawn)].map(Value::Bool).into(),
        ValueKind::Betza => vec!["".into(), "fWbrmF".into()],
        // Any other size needs a start too.
        ValueKind::Size => vec!["8x8".into()],
        ValueKind::Squares => vec![(Bitboard::from(Square::D4) | Square::H5).into()],
        ValueKind::Promotions => vec![[Role::Knight, Role::Queen][..].into()],
        ValueKind::Choice(choices) => choices.iter().map(|&choice| choice.into()).collect(),
        ValueKind::Position => vec![Value::Position(Box::new("k7/8/8/8/8/8/8/KR6 b".parse().unwrap()))],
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
        for value in samples(key) {
            let ruleset = Ruleset::builder(base).set(key, value.clone()).build().unwrap();
            assert_eq!(ruleset.get(key), value, "{key}");
            // The rules' heal and fatigue are the pieces' too, and a start shows whether kings may castle.
            let is_tied =
                |other: Key| other.name() == key.name() || (key, other) == (Key::CASTLING, Key::START);
            assert!(
                Key::all().all(|other| is_tied(other) || ruleset.get(other) == plain.get(other)),
                "{key}"
            );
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
fn a_key_is_read_from_its_path_and_may_be_one_sides() {
    for key in Key::all().flat_map(|key| [key, key.of_side(Color::Black)]) {
        assert_eq!(key.to_string().parse(), Ok(key));
    }
    let error = "pieces.kign.hp".parse::<Key>().unwrap_err().to_string();
    assert!(error.ends_with("did you mean pieces.king.hp?"), "{error}");

    let (both, blacks) = (Key::hp(Role::King), Key::hp(Role::King).of_side(Color::Black));
    let uneven = Ruleset::builder(Variant::Battle).set(both, 9).set(blacks, 15).build().unwrap();
    assert_eq!(uneven.changes(), [(both.of_side(Color::White), 9.into())]);
    assert_eq!(uneven.to_builder().set(both, 7).build().unwrap().changes(), [(both, 7.into())]);
}

#[test]
fn no_two_keys_share_a_path() {
    assert_eq!(Key::all().map(|key| key.to_string()).collect::<BTreeSet<_>>().len(), Key::all().count());
}

#[test]
fn the_commented_file_spells_out_what_it_did_when_released() {
    let settings = |file: &str| -> Vec<String> {
        file.lines()
            .filter_map(|line| Some(line.split('#').next()?.trim().to_owned()))
            .filter(|it| !it.is_empty())
            .collect()
    };
    let files = [
        include_str!("../../../../tests/fixtures/0.1/frail.toml"),
        include_str!("../../../../tests/fixtures/0.1/glass.toml"),
    ];
    for file in files {
        assert_eq!(settings(&file.parse::<Ruleset>().unwrap().to_toml()), settings(file));
    }
}

/// A key's row in the manual. The pawn's stands for every piece.
fn row(key: Key) -> String {
    let values = match (key.kind(), ends(key.kind())) {
        (kind, Some([min, max])) => {
            format!("{min} to {max}{}", if kind.can_be_off() { ", `\"off\"`" } else { "" })
        }
        (ValueKind::Betza, _) => "[Betza](mechanics.md#moves)".into(),
        (ValueKind::Squares, _) => "a list of squares".into(),
        (ValueKind::Promotions, _) => "a list of pieces".into(),
        (ValueKind::Label, _) => "text".into(),
        (ValueKind::Choice(choices), _) => format!("`\"{}\"`", choices.join("\"`, `\"")),
        (kind, _) => kind.to_string(),
    };
    let default = |&base: &Variant| {
        let keys = Key::all().filter(|other| (other.table(), other.name()) == (key.table(), key.name()));
        let defaults: Vec<String> = keys.map(|key| Ruleset::builtin(base).get(key).to_string()).collect();
        match &defaults[..] {
            _ if key == Key::NAME => "the file's".into(),
            _ if key == Key::START => "as in chess".into(),
            [first, ..] if first.is_empty() => "none".into(),
            [first, rest @ ..] if rest.iter().all(|other| other == first) => first.clone(),
            _ => defaults.join(", "),
        }
    };
    let mut defaults: Vec<String> = Variant::BASES.iter().map(default).collect();
    if defaults.iter().all(|other| *other == defaults[0]) {
        defaults.truncate(1);
    }
    let path = key.to_string().replace(".pawn.", ".PIECE.");
    format!("| `{path}` | {values} | {} | {} |\n", defaults.join(" / "), key.help())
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
