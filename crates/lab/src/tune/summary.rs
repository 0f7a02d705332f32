//! A check in words and a table.

use super::{Check, Verdict, goals::Goal, knob::Knob, measure::Measure};
use crate::{balance::Unit, selfplay::Plan, stats::Estimate};

impl Check {
    pub fn summary(&self) -> String {
        let Plan { games, nodes, seed, .. } = self.plan;
        let each = if self.verdict == Verdict::Unchanged { "" } else { " each" };
        let method = format!(
            "Played {} games. The check had {games}{each}, at {nodes} nodes a move, from the fresh seed {seed}.\n\
             Intervals are at 95%. A ? marks an interval that crosses an end of its goal.\n",
            self.games_played
        );
        let parts = [self.changes(), self.table(), method, self.conclusion()];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }

    fn changes(&self) -> String {
        let (before, after) = (self.goals.ruleset.numbers(), self.winner().numbers());
        let change = |knob: Knob| {
            let [old, new] = [before, after].map(|numbers| knob.show(knob.value(numbers)).to_string());
            (old != new).then(|| vec![knob.name(before.variant()), old, new])
        };
        let rows: Vec<_> = Knob::all(before.variant()).filter_map(change).collect();
        if rows.is_empty() { String::new() } else { columns(&["number", "before", "after"], rows) }
    }

    fn table(&self) -> String {
        let sides = if self.verdict == Verdict::Unchanged { 1 } else { 2 };
        let row = |(goal, figures): (&Goal, &[Option<Estimate>; 2])| {
            let cells = figures[..sides].iter().flat_map(|&figure| cells(goal, figure));
            [self.label(goal), wanted(goal)].into_iter().chain(cells).collect()
        };
        let rows = self.goals.goals.iter().zip(&self.figures).map(row).collect();
        columns(
            &["goal", "wanted", if sides == 1 { "measured" } else { "before" }, "", "after", ""]
                [..2 + 2 * sides],
            rows,
        )
    }

    fn label(&self, goal: &Goal) -> String {
        let key = goal.measure.key(self.winner().variant());
        if let Measure::Damage(_) = goal.measure { format!("{key} damage") } else { key.into() }
    }

    fn conclusion(&self) -> String {
        let met = |side: usize| {
            let figures = self.goals.goals.iter().zip(&self.figures);
            figures
                .filter(|(goal, figures)| figures[side].is_some_and(|figure| goal.holds(figure.value)))
                .count()
        };
        let (before, after, all) = (met(0), met(1), self.figures.len());
        let verdict = match self.verdict {
            Verdict::Unchanged => {
                return format!("No change was worth making. Your ruleset meets {before} of {all} goals.\n");
            }
            Verdict::TooFewGames => {
                "The check had too few games to tell whether the winner is better: allow more time."
            }
            Verdict::Better => "The winner is nearer to the goals than your ruleset, beyond chance.",
            Verdict::NoBetter => "The winner is no better than your ruleset, as far as the check can tell.",
            Verdict::Worse => "The winner is worse than your ruleset, beyond chance: keep your own numbers.",
        };
        format!("{verdict}\nIt meets {after} of {all} goals, and yours {before}.\n")
    }
}

fn wanted(goal: &Goal) -> String {
    let sign = if goal.measure.unit() == Unit::Share { "%" } else { "" };
    match goal.written_ends() {
        [Some(min), Some(max)] => format!("{min} to {max}{sign}"),
        [Some(min), None] => format!("{min}{sign} or more"),
        [None, max] => format!("up to {}{sign}", max.unwrap_or_default()),
    }
}

/// A figure, and whether it meets its goal.
fn cells(goal: &Goal, figure: Option<Estimate>) -> [String; 2] {
    let Some(figure) = figure else { return ["unknown".into(), String::new()] };
    let is_clear_miss =
        goal.min.is_some_and(|min| figure.high < min) || goal.max.is_some_and(|max| figure.low > max);
    let mark = match goal.holds(figure.value) {
        true if goal.holds(figure.low) && goal.holds(figure.high) => "met",
        true => "met?",
        false if is_clear_miss => "missed",
        false => "missed?",
    };
    let show = |value| goal.measure.unit().show(value);
    let ends = format!("{} to {}", show(figure.low), show(figure.high)).replace('%', "");
    [format!("{} ({ends})", show(figure.value)), mark.into()]
}

fn columns(headings: &[&str], mut rows: Vec<Vec<String>>) -> String {
    rows.insert(0, headings.iter().map(|&heading| heading.into()).collect());
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0) + 2;
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(column, cell)| format!("{cell:0$}", width(column)));
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}
