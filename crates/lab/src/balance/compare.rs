//! Setting two reports side by side.

use super::{Comparison, Figure, Report, RuleChange, Setup, Trend, figures, rule_changes};
use crate::text::{games, list};

/// The differences that the findings spell out.
pub(super) const MAX_TOLD: usize = 4;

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
        let names: [String; 2] = names(&[&a, &b]).try_into().expect("each has a name");
        let figures: Vec<_> = figures::side_by_side(&[&a, &b]).into_iter().map(pair).collect();
        let mut findings = differences(&figures, &names, a.games.min(b.games));
        findings.extend(lone_warnings(&a, &b, &names[0]).chain(lone_warnings(&b, &a, &names[1])));
        if rule_changes.is_empty() {
            findings.insert(0, "The rules are the same.".into());
        }
        let cautions = cautions(&[&a, &b]);
        Ok(Comparison { format: Comparison::FORMAT, names, findings, cautions, rule_changes, figures, a, b })
    }
}

/// A, B and so on.
pub(crate) fn letter(run: usize) -> String {
    ('A'..='Z').nth(run).unwrap_or('?').into()
}

/// Runs that would share a name have their letters too.
pub(super) fn names(runs: &[&Report]) -> Vec<String> {
    let titles: Vec<_> = runs.iter().map(|run| run.setup.title()).collect();
    let name = |(run, title): (usize, &String)| match titles.iter().filter(|&other| other == title).count() {
        1 => title.clone(),
        _ => format!("{title} ({})", letter(run)),
    };
    titles.iter().enumerate().map(name).collect()
}

fn pair(Trend { key, group, label, unit, estimates, differences, p_values, beyond_chance }: Trend) -> Figure {
    let (a, b, difference) = (estimates[0], estimates[1], differences[1]);
    Figure {
        key,
        group,
        label,
        unit,
        a,
        b,
        difference,
        p_value: p_values[1],
        beyond_chance: beyond_chance[1],
    }
}

pub(super) fn overall(real: usize, tested: usize, fewest_games: u64) -> String {
    match (real, tested) {
        (_, 0) => {
            format!("With only {} in a run, no difference can be told from chance.", games(fewest_games))
        }
        (0, _) => format!(
            "None of the {tested} figures differs beyond chance. More games may show a small difference."
        ),
        (1, _) => format!("1 of the {tested} figures differs beyond chance."),
        (count, _) => format!("{count} of the {tested} figures differ beyond chance."),
    }
}

fn differences(figures: &[Figure], [a, b]: &[String; 2], fewest_games: u64) -> Vec<String> {
    let tested = figures.iter().filter(|figure| figure.p_value.is_some()).count();
    let real: Vec<_> = figures.iter().filter(|figure| figure.beyond_chance).collect();
    let overall = overall(real.len(), tested, fewest_games);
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

pub(super) fn cautions(runs: &[&Report]) -> Vec<String> {
    let setting = |flag: &str, value: fn(&Setup) -> String| {
        let values: Vec<_> = runs.iter().map(|run| value(&run.setup)).collect();
        values.iter().any(|value| *value != values[0]).then(|| format!("{flag} ({})", list(&values, "and")))
    };
    let unlike = [
        setting("--nodes", |setup| setup.nodes.to_string()),
        setting("--max-plies", |setup| setup.max_plies.to_string()),
        setting("--opening-plies", |setup| setup.opening_plies.to_string()),
    ];
    let unlike: Vec<_> = unlike.into_iter().flatten().collect();
    let unlike = (!unlike.is_empty()).then(|| {
        format!("The runs differ in {}, which can move any figure whatever the rules.", list(&unlike, "and"))
    });
    let parts =
        runs.iter().enumerate().filter_map(|(run, report)| match (letter(run), &report.setup.shard) {
            (run, _) if report.interrupted => Some(format!("{run} is of a run that was not complete.")),
            (_, shard) if shard == "1/1" => None,
            (run, shard) => {
                Some(format!("{run} is only shard {shard} of its run: hpchess report merges them all."))
            }
        });
    unlike.into_iter().chain(parts).collect()
}
