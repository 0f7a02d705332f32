//! Setting two reports side by side.

use hpchess_rules::{Key, Ruleset, ValueKind};

use super::{Comparison, Figure, Report, RuleChange, figures};
use crate::text::{games, list};

/// The differences that the findings spell out.
const MAX_TOLD: usize = 4;

impl Comparison {
    /// Fails only if a report's ruleset cannot be read.
    pub fn new(a: Report, b: Report) -> anyhow::Result<Comparison> {
        let rule_changes = rule_changes(&a.setup.ruleset()?, &b.setup.ruleset()?);
        let names = match [&a.setup.name, &b.setup.name] {
            [a, b] if a == b => [format!("{a} (A)"), format!("{b} (B)")],
            names => names.map(String::clone),
        };
        let figures = figures::side_by_side([&a, &b]);
        let mut findings = differences(&figures, &names, a.games.min(b.games));
        findings.extend(lone_warnings(&a, &b, &names[0]).chain(lone_warnings(&b, &a, &names[1])));
        if rule_changes.is_empty() {
            findings.insert(0, "The rules are the same.".into());
        }
        let cautions = cautions(&a, &b);
        Ok(Comparison { format: Comparison::FORMAT, names, findings, cautions, rule_changes, figures, a, b })
    }
}

fn differences(figures: &[Figure], [a, b]: &[String; 2], fewest_games: u64) -> Vec<String> {
    let tested = figures.iter().filter(|figure| figure.p_value.is_some()).count();
    let real: Vec<_> = figures.iter().filter(|figure| figure.beyond_chance).collect();
    let overall = match (real.len(), tested) {
        (_, 0) => {
            format!("With only {} in a run, no difference can be told from chance.", games(fewest_games))
        }
        (0, _) => format!(
            "None of the {tested} figures differs beyond chance. More games may show a small difference."
        ),
        (1, _) => format!("1 of the {tested} figures differs beyond chance."),
        (count, _) => format!("{count} of the {tested} figures differ beyond chance."),
    };
    let told = real.into_iter().take(MAX_TOLD).filter_map(|figure| {
        let [from, to] = [figure.a?, figure.b?].map(|side| figure.unit.show(side.value));
        Some(format!("{}: {from} in {a}, and {to} in {b}.", figure.label))
    });
    std::iter::once(overall).chain(told).collect()
}

fn lone_warnings<'a>(
    ours: &'a Report,
    theirs: &'a Report,
    name: &'a str,
) -> impl Iterator<Item = String> + 'a {
    let alone = ours.warnings.iter().filter(|warning| {
        !theirs.warnings.iter().any(|other| (other.kind, &other.piece) == (warning.kind, &warning.piece))
    });
    alone.map(move |warning| format!("Only {name} has this warning. {}", warning.message))
}

fn cautions(a: &Report, b: &Report) -> Vec<String> {
    let settings = |Report { setup, .. }: &Report| {
        [
            ("--nodes", setup.nodes),
            ("--max-plies", setup.max_plies as u64),
            ("--opening-plies", setup.opening_plies as u64),
        ]
    };
    let unlike = settings(a).into_iter().zip(settings(b)).filter(|(a, b)| a != b);
    let unlike: Vec<_> = unlike.map(|((flag, a), (_, b))| format!("{flag} ({a} and {b})")).collect();
    let unlike = (!unlike.is_empty()).then(|| {
        format!("The runs differ in {}, which can move any figure whatever the rules.", list(&unlike, "and"))
    });
    let shards = [("A", a), ("B", b)].into_iter().filter(|(_, report)| report.setup.shard != "1/1");
    let shards = shards.map(|(side, report)| {
        format!("{side} is only shard {} of its run: hpchess report merges them all.", report.setup.shard)
    });
    unlike.into_iter().chain(shards).collect()
}

/// A setting that only one of the two games has is no change: the change of game says it.
fn rule_changes(a: &Ruleset, b: &Ruleset) -> Vec<RuleChange> {
    let theirs = settings(b);
    let change = |(setting, a): (String, String)| {
        let (_, b) = theirs.iter().find(|(name, b)| *name == setting && *b != a)?;
        Some(RuleChange { setting, a, b: b.clone() })
    };
    settings(a).into_iter().filter_map(change).collect()
}

/// The game and its start, then its rules, then its pieces.
fn settings(ruleset: &Ruleset) -> Vec<(String, String)> {
    let variant = ruleset.variant();
    let mut keys: Vec<Key> = Key::all().filter(|key| key.kind() != ValueKind::Label).collect();
    keys.sort_by_key(|key| (key.table().is_some(), key.role().is_some()));
    let setting = |key: Key| {
        let name =
            key.role().map_or(key.name().into(), |role| format!("{} {}", role.name(variant), key.label()));
        let value = ruleset.get(key);
        let is_orthodox = key == Key::START && value == Ruleset::builtin(variant).get(key);
        (name, if is_orthodox { "orthodox".into() } else { value.to_string() })
    };
    std::iter::once(("game".into(), variant.title().into())).chain(keys.into_iter().map(setting)).collect()
}
