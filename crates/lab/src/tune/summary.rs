//! A check in words and a table.

use super::{Check, Verdict, goals::Goal, knob::Bound, measure::Measure};
use crate::{
    selfplay::Plan,
    stats::{Estimate, Unit},
    text::{UNMEASURED, games, paragraphs, table, wrap},
};

impl Check {
    pub fn summary(&self) -> String {
        paragraphs([self.changes(), self.table(), self.method(), self.conclusion()])
    }

    fn changes(&self) -> String {
        let (before, after) = (&self.goals.ruleset, self.winner());
        let change = |&Bound { knob, .. }: &Bound| {
            let [old, new] = [before, after].map(|ruleset| knob.show(knob.value(ruleset)));
            (old != new).then(|| [knob.name(before.variant()), old, new])
        };
        table(["number", "before", "after"], self.goals.bounds.iter().filter_map(change))
    }

    fn table(&self) -> String {
        let rows = self.goals.goals.iter().zip(&self.figures).map(|(goal, &[before, after])| {
            [self.label(goal), wanted(goal), cell(goal, before), cell(goal, after), mark(goal, after).into()]
        });
        if self.verdict == Verdict::Unchanged {
            let rows = rows.map(|[label, wanted, _, measured, mark]| [label, wanted, measured, mark]);
            table(["goal", "wanted", "measured", ""], rows)
        } else {
            table(["goal", "wanted", "before", "after", ""], rows)
        }
    }

    fn method(&self) -> String {
        let Plan { games: count, nodes, seed, max_plies, .. } = self.plan;
        let each = if self.verdict == Verdict::Unchanged { "" } else { " each" };
        format!(
            "Intervals are at 95%. A ? marks an interval that crosses an end of its goal.\n\
             Played {}. The check had {count}{each}, at {nodes} nodes a move.\n\
             hpchess balance replays them with:\n  \
             --games {count} --nodes {nodes} --seed {seed} --max-plies {max_plies}\n",
            games(self.games_played)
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
                "The check had too few games to tell whether the winner is better: allow more time or games."
            }
            Verdict::Better => "The winner is nearer to the goals than your ruleset, beyond chance.",
            Verdict::NoBetter => "The winner is no better than your ruleset, as far as the check can tell.",
            Verdict::Worse => "The winner is worse than your ruleset, beyond chance: keep your own numbers.",
        };
        wrap("", &format!("{verdict} It meets {after} of {all} goals, and yours {before}."))
    }
}

fn wanted(goal: &Goal) -> String {
    let sign = match goal.measure.unit() {
        Unit::Share => "%",
        Unit::Elo => " Elo",
        Unit::Number => "",
    };
    match goal.written_ends() {
        [Some(min), Some(max)] => format!("{min} to {max}{sign}"),
        [Some(min), None] => format!("{min}{sign} or more"),
        [None, max] => format!("up to {}{sign}", max.unwrap_or_default()),
    }
}

/// Tighter than a report's, so that two fit in a line.
fn cell(goal: &Goal, figure: Option<Estimate>) -> String {
    let Some(figure) = figure else { return UNMEASURED.into() };
    let show = |value| goal.measure.unit().show(goal.measure.in_unit(value));
    let to = if goal.measure.unit() == Unit::Elo { " to " } else { "-" };
    let ends = format!("{}{to}{}", show(figure.low), show(figure.high)).replace('%', "");
    format!("{} ({ends})", show(figure.value))
}

/// Whether a figure meets its goal.
fn mark(goal: &Goal, figure: Option<Estimate>) -> &'static str {
    let Some(figure) = figure else { return "" };
    let is_clear_miss =
        goal.min.is_some_and(|min| figure.high < min) || goal.max.is_some_and(|max| figure.low > max);
    match goal.holds(figure.value) {
        true if goal.holds(figure.low) && goal.holds(figure.high) => "met",
        true => "met?",
        false if is_clear_miss => "missed",
        false => "missed?",
    }
}
