//! From goals to a goal file that reads back as the same.

use hpchess_rules::Role;

use super::{Goal, Goals};
use crate::tune::{knob::Knob, measure::Measure};

impl Goals {
    /// A commented file with every goal and bound spelled out.
    pub fn to_toml(&self) -> String {
        let variant = self.ruleset.variant();
        let mut text = format!(
            "# Goals for hpchess tune, on a ruleset of {}. What is left out keeps its default.\n\n\
             # How much a change to your own numbers counts against a candidate: 0 to 100.\n\
             closeness = {}\n\n\
             # A goal is [min, max], a table of min, max and weight, or \"off\".\n[goals]\n",
            variant.title(),
            self.closeness
        );
        for measure in Measure::all(variant) {
            let (key, meaning) = measure.words(variant);
            let goal = self.goals.iter().find(|goal| goal.measure == measure);
            let setting = format!("{key} = {}", goal.copied().map_or("\"off\"".into(), Goal::to_toml));
            text += &format!("{setting:<48} # {meaning}\n");
        }
        text += "\n# A bound is [least, most], one value, or \"fixed\".\n[bounds]\n";
        let setting = |knob: Knob| format!("{} = {}", knob.key.name(), self.bound_to_toml(knob));
        for role in Role::ALL {
            let settings: Vec<String> = Knob::of_piece(variant, role).map(setting).collect();
            text += &format!("{:<6} = {{ {} }}\n", role.name(variant), settings.join(", "));
        }
        text.extend(Knob::rules(variant).map(|knob| setting(knob) + "\n"));
        text
    }

    fn bound_to_toml(&self, knob: Knob) -> String {
        let bound = self.bounds.iter().find(|bound| bound.knob == knob).expect("every knob has a bound");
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
        [self.min, self.max].map(|end| Some((end? * self.measure.file_scale() * 1e9).round() / 1e9))
    }

    fn to_toml(self) -> String {
        let [min, max] = self.written_ends();
        let parts = [("min", min), ("max", max), ("weight", Some(self.weight))];
        let parts: Vec<_> =
            parts.iter().filter_map(|&(key, value)| Some(format!("{key} = {}", value?))).collect();
        format!("{{ {} }}", parts.join(", "))
    }
}
