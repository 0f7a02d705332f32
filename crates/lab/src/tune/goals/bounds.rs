//! The `[bounds]` of a goal file.

use hpchess_rules::{
    Color, Ruleset, ValueKind,
    settings::{Entry, Fault},
};

use super::{
    Goals,
    keys::{entries, parts, role},
    read::empty_range,
};
use crate::tune::knob::{Bound, Knob, OFF};

impl Goals {
    pub(super) fn read_bounds(&mut self, table: &Entry<'_>) -> Result<(), Fault> {
        let variant = self.ruleset.variant();
        for entry in entries(table, variant)? {
            let rule = Knob::keys().find(|knob| knob.key.role().is_none() && knob.key.name() == entry.key);
            if let Some(rule) = rule {
                self.bind(&entry, rule)?;
            } else if let Some(side) = Color::ALL.into_iter().find(|side| side.name() == entry.key) {
                entries(&entry, variant)?.iter().try_for_each(|piece| self.read_piece(piece, Some(side)))?;
            } else if entry.key != "others" {
                self.read_piece(&entry, None)?;
            } else if entry.is_word("fixed") {
                self.bounds.iter_mut().for_each(|bound| bound.values = vec![bound.knob.value(&self.ruleset)]);
            } else {
                return Err(entry.not("\"fixed\""));
            }
        }
        if self.bounds.iter().all(|bound| bound.values == [bound.knob.value(&self.ruleset)]) {
            return Err(table.fault("every number is fixed, so there is nothing to tune"));
        }
        Ok(())
    }

    fn read_piece(&mut self, entry: &Entry<'_>, side: Option<Color>) -> Result<(), Fault> {
        let role = role(entry, self.ruleset.variant());
        let of_side = |knob: Knob| Knob { key: side.map_or(knob.key, |side| knob.key.of_side(side)) };
        let knobs: Vec<_> = Knob::keys().filter(|knob| knob.key.role() == role).map(of_side).collect();
        if entry.is_table() {
            let names: Vec<_> = knobs.iter().map(|knob| knob.key.name()).collect();
            return parts(entry, &names)?.iter().try_for_each(|number| {
                let knob =
                    knobs.iter().find(|knob| knob.key.name() == number.key).expect("it is a known name");
                self.bind(number, *knob)
            });
        }
        if !entry.is_word("fixed") {
            return Err(entry.not("\"fixed\", or a table such as { hp = [5, 20] }"));
        }
        // A rule that several pieces share, such as fatigue, stays as free as it was.
        for knob in knobs {
            if self.bounds.iter().any(|bound| bound.knob.key.of_both_sides() == knob.key.of_both_sides()) {
                self.bind(entry, knob)?;
            }
        }
        Ok(())
    }

    /// Bounds a knob, or each of its parts if they are apart. One that is part of another is first parted from it.
    fn bind(&mut self, entry: &Entry<'_>, knob: Knob) -> Result<(), Fault> {
        let part = |bound: &Bound| {
            let (parts, values) =
                (bound.knob.split(&|it| it != knob && it.covers(knob)), bound.values.clone());
            parts.into_iter().map(move |knob| Bound { knob, values: values.clone() })
        };
        self.bounds = self.bounds.iter().flat_map(part).collect();
        for bound in self.bounds.iter_mut().filter(|bound| knob.covers(bound.knob)) {
            bound.values = read_values(entry, bound.knob, &self.ruleset)?;
        }
        Ok(())
    }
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
            let (low, high) = (value(low)?, value(high)?);
            if matches!(knob.key.kind(), ValueKind::Points { .. }) && [low, high].contains(&OFF) {
                return Err(entry
                    .fault(format!("{} may be \"off\", but a range of it needs two numbers", entry.name)));
            }
            let values = knob.ladder(low, high, own);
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
