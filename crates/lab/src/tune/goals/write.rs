//! From goals to a goal file that reads back as the same.

use hpchess_rules::{Color, Role};

use super::{Goal, Goals, defaults::is_usual};
use crate::tune::{
    knob::{Bound, Knob},
    measure::Measure,
};

impl Goals {
    /// A commented file with the usual goals and bounds spelled out, and any other that is set.
    pub fn to_toml(&self) -> String {
        let variant = self.ruleset.variant();
        let limit =
            self.max_changes.map_or("# max_changes = 3".into(), |most| format!("max_changes = {most}"));
        let mut text = format!(
            "# Goals for hpchess tune, on a ruleset of {}. What is left out keeps its default.\n\n\
             # How much a change to your own numbers counts against a candidate: 0 to 100.\n\
             closeness = {}\n\n\
             # The most numbers that may change.\n{limit}\n\n\
             # A goal is [min, max], a table of min, max and weight, or \"off\".\n[goals]\n",
            variant.title(),
            self.closeness
        );
        for measure in Measure::all().filter(|measure| measure.suits(&self.ruleset)) {
            let (key, meaning) = measure.words(variant);
            let setting = match self.goals.iter().find(|goal| goal.measure == measure) {
                Some(goal) => format!("{key} = {}", goal.to_toml()),
                // A log knows its goals by this text without the comments, and may be older than these.
                None if matches!(measure, Measure::Worth(_)) => format!("# {key} = {{ min = 100 }}"),
                None => format!("{key} = \"off\""),
            };
            text += &format!("{setting:<48} # {meaning}\n");
        }
        text + "\n# A bound is [least, most], one value, or \"fixed\".\n[bounds]\n" + &self.bounds_to_toml()
    }

    fn bounds_to_toml(&self) -> String {
        let (ruleset, unparted) = (&self.ruleset, Knob::all(&self.ruleset));
        let is_shown = |&Bound { knob, ref values }: &Bound| {
            is_usual(knob, ruleset) || *values != [knob.value(ruleset)] || !unparted.contains(&knob)
        };
        let settings = |side, role| -> Vec<String> {
            let bounds =
                self.bounds.iter().filter(|it| (it.knob.key.side(), it.knob.key.role()) == (side, role));
            let setting =
                |bound: &Bound| format!("{} = {}", bound.knob.key.name(), self.bound_to_toml(bound));
            bounds.filter(|bound| is_shown(bound)).map(setting).collect()
        };
        let mut text = String::new();
        for side in [None, Some(Color::White), Some(Color::Black)] {
            for role in Role::ALL {
                let (table, settings) =
                    (side.map(|side| format!("{}.", side.name())), settings(side, Some(role)));
                if !settings.is_empty() {
                    let (table, name) = (table.unwrap_or_default(), role.name(ruleset.variant()));
                    text += &format!("{table}{name:<6} = {{ {} }}\n", settings.join(", "));
                }
            }
        }
        text.extend(settings(None, None).into_iter().map(|setting| setting + "\n"));
        text
    }

    fn bound_to_toml(&self, bound: &Bound) -> String {
        let knob = bound.knob;
        match bound.values[..] {
            [only] if only == knob.value(&self.ruleset) => "\"fixed\"".into(),
            [only] => knob.show(only),
            [low, .., high] if knob.choices().is_none() => {
                format!("[{}, {}]", knob.show(low), knob.show(high))
            }
            _ => {
                let choices: Vec<_> = bound.values.iter().map(|&value| knob.show(value)).collect();
                format!("[{}]", choices.join(", "))
            }
        }
    }
}

impl Goal {
    /// Its ends as a goal file has them.
    pub fn written_ends(&self) -> [Option<f64>; 2] {
        // Rounding drops what scaling adds, as in 55.00000000000001.
        [self.min, self.max].map(|end| Some((self.measure.written(end?) * 1e9).round() / 1e9))
    }

    fn to_toml(self) -> String {
        let [min, max] = self.written_ends();
        let parts = [("min", min), ("max", max), ("weight", Some(self.weight))];
        let parts: Vec<_> =
            parts.iter().filter_map(|&(key, value)| Some(format!("{key} = {}", value?))).collect();
        format!("{{ {} }}", parts.join(", "))
    }
}
