//! The rulesets on offer, and ruleset files read and written for a designer.

use std::path::Path;

use hpchess_rules::Ruleset;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    error::{Code, Result},
    rulebook::{Warning, warnings}, setup, view::{KeyView, RulesetView},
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
}

impl Upload {
    pub fn answer(self) -> Result<Reading> {
        let stem = Path::new(&self.file_name).file_stem().unwrap_or_default().to_string_lossy();
        let ruleset =
            Ruleset::read(self.text.as_bytes(), &stem).map_err(|error| Code::BadRequest.because(error))?;
        Ok(Reading { ruleset: RulesetView::new(&ruleset), file: ruleset.to_toml(), warnings: warnings(&ruleset) })
    }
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
