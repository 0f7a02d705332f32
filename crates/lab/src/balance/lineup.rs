//! Several reports side by side, each set against the first. It is a stored format, as a comparison is.

use serde::{Deserialize, Serialize};

use super::{Report, compare, figures, rule_changes};
use crate::{
    stats::{Estimate, Unit, p_value},
    text::{list, paragraphs, table, wrap},
};

/// The longest name that can head a column or stand under an axis.
const MAX_LABEL: usize = 9;
/// The figures of the whole game, which the terminal's table and the page's plots show.
const HEADLINES: [&str; 8] = [
    "results.white_score",
    "length.mean",
    "results.draws",
    "results.unfinished",
    "results.early_king_kills",
    "results.quick_wins",
    "drama.comebacks",
    "choice.moves",
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lineup {
    pub format: u32,
    /// What to call each run. They all differ. Every list below that is by run has this order.
    pub names: Vec<String>,
    pub findings: Vec<String>,
    pub cautions: Vec<String>,
    pub rule_changes: Vec<Setting>,
    /// Those of one group stand together.
    pub figures: Vec<Trend>,
    pub reports: Vec<Report>,
}

/// A setting in which the rulesets differ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setting {
    pub setting: String,
    pub values: Vec<String>,
}

/// One figure of every report. Its fields are those of a [`Figure`](super::Figure), by run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trend {
    pub key: String,
    pub group: String,
    pub label: String,
    pub unit: Unit,
    pub estimates: Vec<Option<Estimate>>,
    /// Each run's less the first's, which itself has none.
    pub differences: Vec<Option<Estimate>>,
    /// Raised to allow for all the figures and runs together.
    pub p_values: Vec<Option<f64>>,
    pub beyond_chance: Vec<bool>,
}

impl Lineup {
    pub const FORMAT: u32 = 1;
    /// Each has a letter.
    pub const MAX_RUNS: usize = 24;

    /// Of two to [`MAX_RUNS`](Lineup::MAX_RUNS) reports. Fails only if a report's ruleset cannot be read.
    pub fn new(reports: Vec<Report>) -> anyhow::Result<Lineup> {
        let names = compare::names(&reports.iter().collect::<Vec<_>>());
        Lineup::named(reports, names, |names| format!("in {}", list(names, "and")))
    }

    /// `place` makes a phrase of some names, such as "in battle".
    pub(crate) fn named(
        reports: Vec<Report>,
        names: Vec<String>,
        place: fn(&[String]) -> String,
    ) -> anyhow::Result<Lineup> {
        let rulesets = reports.iter().map(|report| report.setup.ruleset()).collect::<Result<Vec<_>, _>>()?;
        let changes = rule_changes::between(&rulesets).into_iter();
        let rule_changes = changes.map(|(setting, values)| Setting { setting, values }).collect();
        let runs: Vec<_> = reports.iter().collect();
        let (figures, cautions) = (figures::side_by_side(&runs), compare::cautions(&runs));
        let places: Vec<_> = names.chunks(1).map(place).collect();
        let mut findings = differences(&figures, &runs, &places);
        findings.extend(warnings(&runs, &names, place));
        Ok(Lineup { format: Lineup::FORMAT, names, findings, cautions, rule_changes, figures, reports })
    }

    /// The names if they are all short, and else letters.
    pub fn labels(&self) -> Vec<String> {
        let are_short = self.names.iter().all(|name| name.chars().count() <= MAX_LABEL);
        if are_short { self.names.clone() } else { (0..self.names.len()).map(compare::letter).collect() }
    }

    /// The figures of the whole game, but for shares that are nothing in every run.
    pub fn headlines(&self) -> impl Iterator<Item = &Trend> {
        let found = HEADLINES.iter().filter_map(|key| self.figures.iter().find(|figure| figure.key == *key));
        found.filter(|figure| figure.estimates.iter().flatten().any(|estimate| estimate.value != 0.0))
    }

    pub fn summary(&self) -> String {
        let runs = self.names.iter().zip(self.labels()).zip(&self.reports).map(|((name, label), run)| {
            let label = if label == *name { String::new() } else { format!("{label}: ") };
            wrap(
                &label,
                &format!("{name}, {} at {} nodes a move", crate::text::games(run.games), run.setup.nodes),
            )
        });
        let changes = self
            .rule_changes
            .iter()
            .map(|it| wrap("Rule: ", &format!("{} is {}", it.setting, it.values.join(" | "))));
        self.summary_under(runs.chain(changes).collect(), "Run")
    }

    /// The table goes on below wherever it would pass 80 columns.
    pub(crate) fn summary_under(&self, heading: String, subject: &str) -> String {
        let (headlines, labels): (Vec<_>, _) = (self.headlines().collect(), self.labels());
        let part = |figures: &[&Trend]| {
            let [a, b, c] = [0, 1, 2].map(|column| figures.get(column));
            let [first, second, third] = [a, b, c].map(|figure| figure.map_or("", |it| it.label.as_str()));
            let row = |(run, label): (usize, &String)| {
                let [a, b, c] = [a, b, c].map(|figure| figure.map(|it| it.cell(run)).unwrap_or_default());
                [label.clone(), a, b, c]
            };
            table([subject, first, second, third], labels.iter().enumerate().map(row))
        };
        let key = wrap("", "In brackets is the 95% interval. * differs from the first row beyond chance.");
        let opening = [
            heading,
            self.findings.iter().map(|finding| wrap("- ", finding)).collect(),
            self.cautions.iter().map(|caution| wrap("Caution: ", caution)).collect(),
        ];
        let key = (!headlines.is_empty()).then_some(key);
        paragraphs(opening.into_iter().chain(headlines.chunks(3).map(part)).chain(key))
    }
}

impl Trend {
    /// Such as "49.0% (46.0-52.0)*", for a figure that is never negative.
    fn cell(&self, run: usize) -> String {
        let Some(Estimate { value, low, high, .. }) = self.estimates[run] else { return "-".into() };
        let [low, high] =
            [low, high].map(|end| self.unit.show(end).replace("100.0%", "100").replace('%', ""));
        format!("{} ({low}-{high}){}", self.unit.show(value), if self.beyond_chance[run] { "*" } else { "" })
    }

    /// The run that most surely differs from the first, if any does.
    fn surest(&self) -> Option<usize> {
        let runs = (0..self.estimates.len()).filter(|&run| self.beyond_chance[run]);
        let doubt = |&run: &usize| self.differences[run].map_or(1.0, p_value);
        runs.min_by(|a, b| doubt(a).total_cmp(&doubt(b)))
    }
}

fn differences(figures: &[Trend], runs: &[&Report], places: &[String]) -> Vec<String> {
    let tested = figures.iter().filter(|figure| figure.p_values.iter().any(Option::is_some)).count();
    let real: Vec<_> = figures.iter().filter_map(|figure| Some((figure, figure.surest()?))).collect();
    let overall = compare::overall(real.len(), tested, runs.iter().map(|run| run.games).min().unwrap_or(0));
    let told = real.into_iter().take(compare::MAX_TOLD).filter_map(|(figure, run)| {
        let [from, to] = [figure.estimates[0]?, figure.estimates[run]?].map(|it| figure.unit.show(it.value));
        Some(format!("{}: {from} {}, and {to} {}.", figure.label, places[0], places[run]))
    });
    std::iter::once(overall).chain(told).collect()
}

/// A sentence for each fault, with the runs that show it.
fn warnings(runs: &[&Report], names: &[String], place: fn(&[String]) -> String) -> Vec<String> {
    let mut faults: Vec<(&str, Vec<String>)> = Vec::new();
    for (warning, name) in
        runs.iter().zip(names).flat_map(|(run, name)| run.warnings.iter().map(move |it| (it, name)))
    {
        let gist = warning.message.split_once(": ").map_or(warning.message.as_str(), |(gist, _)| gist);
        match faults.iter_mut().find(|(known, _)| *known == gist) {
            Some((_, names)) => names.push(name.clone()),
            None => faults.push((gist, vec![name.clone()])),
        }
    }
    faults.into_iter().map(|(gist, names)| format!("Warning {}: {gist}.", place(&names))).collect()
}
