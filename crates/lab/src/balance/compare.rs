//! Setting two reports side by side.

use super::{Comparison, Figure, Report, RuleChange, figures, rule_changes};
use crate::text::{games, list};

/// The differences that the findings spell out.
const MAX_TOLD: usize = 4;

impl Comparison {
    /// Fails only if a report's ruleset cannot be read.
    pub fn new(a: Report, b: Report) -> anyhow::Result<Comparison> {
        let changes = rule_changes::between(&[a.setup.ruleset()?, b.setup.ruleset()?]).into_iter();
        let change = |(setting, values): (String, Vec<String>)| RuleChange {
            setting,
            a: values[0].clone(),
            b: values[1].clone(),
        };
        let rule_changes: Vec<_> = changes.map(change).collect();
        let names = match [a.setup.title(), b.setup.title()] {
            [a, b] if a == b => [format!("{a} (A)"), format!("{b} (B)")],
            names => names,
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
    let cut = [("A", a), ("B", b)].into_iter().filter(|(_, report)| report.interrupted);
    let cut = cut.map(|(side, _)| format!("{side} is of a run that was not complete."));
    unlike.into_iter().chain(shards).chain(cut).collect()
}
