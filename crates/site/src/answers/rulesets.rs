//! The rulesets on offer, and ruleset files read and written for a designer.

use std::path::Path;

use hpchess_rules::{Color, Role, Ruleset};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    error::{Code, Result},
    rulebook::{Warning, warnings},
    setup,
    view::{KeyView, RulesetView, role_key},
};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upload {
    text: String,
    /// Names a ruleset that gives no name. It is only a label: nothing is opened.
    #[serde(default)]
    file_name: String,
}

#[derive(Debug, Serialize)]
pub struct Reading {
    ruleset: RulesetView,
    /// The commented file, with every value spelled out.
    file: String,
    warnings: Vec<Warning>,
    blows: Value,
}

impl Upload {
    pub fn answer(self) -> Result<Reading> {
        let stem = Path::new(&self.file_name).file_stem().unwrap_or_default().to_string_lossy();
        let ruleset =
            Ruleset::read(self.text.as_bytes(), &stem).map_err(|error| Code::BadRequest.because(error))?;
        Ok(Reading {
            ruleset: RulesetView::new(&ruleset),
            file: ruleset.to_toml(),
            warnings: warnings(&ruleset),
            blows: blows(&ruleset),
        })
    }
}

/// By side, attacker and target: the attacks from the front that kill from full HP, or null if none would.
fn blows(ruleset: &Ruleset) -> Value {
    let numbers = ruleset.numbers();
    let needed = |color: Color, attacker, target| {
        let (attacker, target) = (numbers.kind(color, attacker), numbers.kind(!color, target));
        let damage = attacker.attack().saturating_sub(target.armour());
        (damage > 0 && attacker.attack_lines().next().is_some()).then(|| target.hp().div_ceil(damage))
    };
    let by_role =
        |of: &dyn Fn(Role) -> Value| Value::from_iter(Role::ALL.map(|role| (role_key(role), of(role))));
    let of_side = |color| by_role(&|attacker| by_role(&|target| needed(color, attacker, target).into()));
    Value::from_iter(Color::ALL.map(|color| (color.name(), of_side(color))))
}

/// The rulesets that are offered wherever a game is chosen.
pub fn offered() -> Value {
    let rulesets: Vec<RulesetView> = setup::offered().map(|ruleset| RulesetView::new(&ruleset)).collect();
    json!({ "rulesets": rulesets })
}

/// All that a ruleset can set.
pub fn keys() -> Value {
    json!({ "keys": KeyView::all() })
}
