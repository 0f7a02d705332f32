//! From a goal file to goals, with the line of every fault.

use hpchess_rules::{
    Color, Role, Ruleset,
    settings::{Entry, Fault},
};

use super::{
    Goal, Goals,
    defaults::{is_fighter, starts_with},
    keys::{HEALER_WORTH, entries, parts, role},
};
use crate::{handicap::Handicap, stats::Unit, tune::measure::Measure};

const MAX_WEIGHT: f64 = 100.0;

pub(super) fn goals(document: &Entry<'_>, ruleset: &Ruleset) -> Result<Goals, Fault> {
    let mut goals = Goals::standard(ruleset);
    for part in entries(document, ruleset.variant())? {
        match part.key {
            "closeness" => goals.closeness = weight(&part)?,
            "goals" => goals.read_goals(&part)?,
            "bounds" => goals.read_bounds(&part)?,
            _ => {
                let most = part.integer().filter(|most| (1..=Goals::MAX_CHANGES as i64).contains(most));
                let most = most
                    .ok_or_else(|| part.not(&format!("a whole number from 1 to {}", Goals::MAX_CHANGES)))?;
                goals.limit_changes(most as usize).map_err(|cause| part.fault(cause))?;
            }
        }
    }
    Ok(goals)
}

impl Goals {
    fn read_goals(&mut self, table: &Entry<'_>) -> Result<(), Fault> {
        let variant = self.ruleset.variant();
        let standard = self.goals.clone();
        for entry in entries(table, variant)? {
            if entry.key == "others" {
                if !entry.is_word("off") {
                    return Err(entry.not("\"off\""));
                }
                self.goals.clear();
            }
            let role = role(&entry, variant);
            let is_meant = |measure: &Measure| match *measure {
                Measure::Damage(kind) if entry.key == "pieces" => is_fighter(&self.ruleset, kind),
                Measure::Damage(kind) => role == Some(kind),
                Measure::Worth(Role::HEALER) if entry.key == HEALER_WORTH => true,
                _ => measure.key(variant) == entry.key,
            };
            for measure in Measure::all().filter(is_meant) {
                if let Some(cause) = obstacle(measure, &self.ruleset).filter(|_| !entry.is_word("off")) {
                    return Err(entry.fault(cause));
                }
                let earlier = self.goals.iter().chain(&standard).find(|goal| goal.measure == measure);
                let goal = read_goal(&entry, measure, earlier.copied())?;
                self.goals.retain(|goal| goal.measure != measure);
                self.goals.extend(goal);
            }
        }
        self.goals.sort_by_key(|goal| Measure::all().position(|measure| measure == goal.measure));
        if self.goals.is_empty() {
            return Err(table.fault("every goal is off, so there is nothing to aim for"));
        }
        Ok(())
    }
}

/// Why a ruleset's games could not tell a measure.
fn obstacle(measure: Measure, ruleset: &Ruleset) -> Option<String> {
    let key = measure.key(ruleset.variant());
    match measure {
        Measure::Damage(role) if !starts_with(ruleset, role) => {
            Some(format!("the ruleset starts with no {key}"))
        }
        Measure::Worth(role) => {
            let refusal =
                Color::ALL.iter().find_map(|&side| Handicap::Piece(role).impose(ruleset, side).err());
            refusal.map(|why| format!("{key} cannot be measured: {why:#}"))
        }
        _ => (!measure.suits(ruleset))
            .then(|| format!("{key} counts a mechanic that this ruleset does not have")),
    }
}

/// `None` if it is turned off. A weight alone keeps the `earlier` range, and a range alone its weight.
fn read_goal(entry: &Entry<'_>, measure: Measure, earlier: Option<Goal>) -> Result<Option<Goal>, Fault> {
    if entry.is_word("off") {
        return Ok(None);
    }
    let mut goal = Goal { measure, min: None, max: None, weight: earlier.map_or(1.0, |goal| goal.weight) };
    match entry.items().as_deref() {
        Some([min, max]) => (goal.min, goal.max) = (Some(edge(min, measure)?), Some(edge(max, measure)?)),
        None if entry.is_table() => {
            for part in parts(entry, &["min", "max", "weight"])? {
                match part.key {
                    "min" => goal.min = Some(edge(&part, measure)?),
                    "max" => goal.max = Some(edge(&part, measure)?),
                    _ => goal.weight = weight(&part)?,
                }
            }
        }
        _ => return Err(entry.not("a range such as [40, 60], a table of min, max and weight, or \"off\"")),
    }
    match (goal.min, goal.max, earlier) {
        (None, None, Some(earlier)) => (goal.min, goal.max) = (earlier.min, earlier.max),
        (None, None, None) => return Err(entry.fault(format!("{} needs a min or a max", entry.name))),
        (Some(min), Some(max), _) if min > max => return Err(empty_range(entry)),
        _ => {}
    }
    // An end that nothing can pass is no end, and needs no margin.
    goal.min = goal.min.filter(|&min| min > 0.0 || goal.max.is_none());
    goal.max = goal.max.filter(|&max| max < 1.0 || measure.unit() != Unit::Share || goal.min.is_none());
    Ok((goal.weight > 0.0).then_some(goal))
}

fn edge(entry: &Entry<'_>, measure: Measure) -> Result<f64, Fault> {
    let is_share = measure.unit() == Unit::Share;
    let (what, most) = measure.most_written();
    let wanted = format!("{what} from 0 to {most}");
    let value =
        entry.number().filter(|value| (0.0..=most).contains(value)).ok_or_else(|| entry.not(&wanted))?;
    if is_share && 0.0 < value && value < 1.0 {
        let meant = (value * 1000.0).round() / 10.0;
        let cause = format!("{} is in percent: for {meant}% write {meant}; the least is 1, or 0", entry.name);
        return Err(entry.fault(cause));
    }
    Ok(measure.figure_of(value))
}

fn weight(entry: &Entry<'_>) -> Result<f64, Fault> {
    let weight = entry.number().filter(|weight| (0.0..=MAX_WEIGHT).contains(weight));
    weight.ok_or_else(|| entry.not(&format!("a number from 0 to {MAX_WEIGHT}")))
}

pub(super) fn empty_range(entry: &Entry<'_>) -> Fault {
    entry.fault(format!("{} is an empty range: its min is above its max", entry.name))
}
