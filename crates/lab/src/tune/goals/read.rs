//! From a goal file to goals, with the line of every fault.

use hpchess_rules::{
    Key, Ruleset,
    settings::{Entry, Fault},
};

use super::{
    Goal, Goals,
    defaults::{is_fighter, starts_with},
    keys::{entries, parts, role},
};
use crate::{
    selfplay::Plan,
    stats::Unit,
    tune::{
        knob::{Knob, OFF},
        measure::Measure,
    },
};

const MAX_WEIGHT: f64 = 100.0;

pub(super) fn goals(document: &Entry<'_>, ruleset: &Ruleset) -> Result<Goals, Fault> {
    let mut goals = Goals::standard(ruleset);
    for part in entries(document, ruleset.variant())? {
        match part.key {
            "closeness" => goals.closeness = weight(&part)?,
            "goals" => goals.read_goals(&part)?,
            _ => goals.read_bounds(&part)?,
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
            if role.is_some_and(|role| !starts_with(&self.ruleset, role)) && !entry.is_word("off") {
                return Err(entry.fault(format!("the ruleset starts with no {}", entry.key)));
            }
            let is_meant = |measure: &Measure| match *measure {
                Measure::Damage(kind) if entry.key == "pieces" => is_fighter(&self.ruleset, kind),
                Measure::Damage(kind) => role == Some(kind),
                _ => measure.key(variant) == entry.key,
            };
            for measure in Measure::all(variant).filter(is_meant) {
                let earlier = self.goals.iter().chain(&standard).find(|goal| goal.measure == measure);
                let goal = read_goal(&entry, measure, earlier.copied())?;
                self.goals.retain(|goal| goal.measure != measure);
                self.goals.extend(goal);
            }
        }
        self.goals.sort_by_key(|goal| Measure::all(variant).position(|measure| measure == goal.measure));
        if self.goals.is_empty() {
            return Err(table.fault("every goal is off, so there is nothing to aim for"));
        }
        Ok(())
    }

    fn read_bounds(&mut self, table: &Entry<'_>) -> Result<(), Fault> {
        let variant = self.ruleset.variant();
        for entry in entries(table, variant)? {
            match role(&entry, variant) {
                Some(role) if entry.is_table() => {
                    let names: Vec<_> = Knob::of_piece(variant, role).map(|knob| knob.key.name()).collect();
                    for number in parts(&entry, &names)? {
                        self.bind(&number, |key| key.role() == Some(role) && key.name() == number.key)?;
                    }
                }
                Some(_) if !entry.is_word("fixed") => {
                    return Err(entry.not("\"fixed\", or a table such as { hp = [5, 20] }"));
                }
                Some(role) => self.bind(&entry, |key| key.role() == Some(role))?,
                None if entry.key != "others" => {
                    self.bind(&entry, |key| key.role().is_none() && key.name() == entry.key)?;
                }
                None if entry.is_word("fixed") => self.bind(&entry, |_| true)?,
                None => return Err(entry.not("\"fixed\"")),
            }
        }
        if self.bounds.iter().all(|bound| bound.values == [bound.knob.value(&self.ruleset)]) {
            return Err(table.fault("every number is fixed, so there is nothing to tune"));
        }
        Ok(())
    }

    fn bind(&mut self, entry: &Entry<'_>, is_meant: impl Fn(Key) -> bool) -> Result<(), Fault> {
        for bound in self.bounds.iter_mut().filter(|bound| is_meant(bound.knob.key)) {
            bound.values = read_values(entry, bound.knob, &self.ruleset)?;
        }
        Ok(())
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
    let most = if is_share { 100.0 } else { Plan::MAX_PLIES as f64 };
    let wanted = format!("a {} from 0 to {most}", if is_share { "percentage" } else { "number" });
    let value =
        entry.number().filter(|value| (0.0..=most).contains(value)).ok_or_else(|| entry.not(&wanted))?;
    if is_share && 0.0 < value && value < 1.0 {
        let meant = (value * 1000.0).round() / 10.0;
        let cause = format!("{} is in percent: for {meant}% write {meant}; the least is 1, or 0", entry.name);
        return Err(entry.fault(cause));
    }
    Ok(value / measure.file_scale())
}

fn weight(entry: &Entry<'_>) -> Result<f64, Fault> {
    let weight = entry.number().filter(|weight| (0.0..=MAX_WEIGHT).contains(weight));
    weight.ok_or_else(|| entry.not(&format!("a number from 0 to {MAX_WEIGHT}")))
}

fn empty_range(entry: &Entry<'_>) -> Fault {
    entry.fault(format!("{} is an empty range: its min is above its max", entry.name))
}

fn read_values(entry: &Entry<'_>, knob: Knob, ruleset: &Ruleset) -> Result<Vec<u16>, Fault> {
    let own = knob.value(ruleset);
    let value = |entry| read_value(entry, knob, ruleset);
    match entry.items().as_deref() {
        None if entry.is_word("fixed") => Ok(vec![own]),
        None if !entry.is_table() => Ok(vec![value(entry)?]),
        Some(choices @ [_, ..]) if knob.choices().is_some() => {
            let mut values = choices.iter().map(value).collect::<Result<Vec<_>, Fault>>()?;
            values.sort_unstable();
            values.dedup();
            Ok(values)
        }
        Some([low, high]) => {
            let values = knob.ladder(value(low)?, value(high)?, own);
            if values.is_empty() { Err(empty_range(entry)) } else { Ok(values) }
        }
        _ if knob.choices().is_some() => Err(entry.not("a list of choices, one choice, or \"fixed\"")),
        _ => Err(entry.not("a range such as [5, 20], one value, or \"fixed\"")),
    }
}

fn read_value(entry: &Entry<'_>, knob: Knob, ruleset: &Ruleset) -> Result<u16, Fault> {
    let limits = knob.limits(ruleset);
    if let Some(choices) = knob.choices() {
        let shown: Vec<_> = limits.map(|value| knob.show(value)).collect();
        let choice = choices.iter().position(|choice| entry.is_word(choice));
        return choice.map(|place| place as u16).ok_or_else(|| entry.not(&shown.join(" or ")));
    }
    let kind = knob.key.kind();
    if kind.can_be_off() && entry.is_word("off") {
        return Ok(OFF);
    }
    let (low, high) = limits.into_inner();
    let note = match kind.range() {
        _ if kind.can_be_off() => ", or \"off\"",
        Some(range) if low > *range.start() => " (the start has a wounded one)",
        _ => "",
    };
    let is_allowed = |value: &f64| value.fract() == 0.0 && (f64::from(low)..=f64::from(high)).contains(value);
    let value = entry.number().filter(is_allowed).map(|value| value as u16);
    value.ok_or_else(|| entry.not(&format!("a whole number from {low} to {high}{note}")))
}
