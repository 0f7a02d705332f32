//! The rulesets on offer, and ruleset files read and written for a designer.

use std::path::Path;

use axum::Json;
use hpchess_rules::Ruleset;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    error::{Code, Result},
    http::extract::Body,
    setup,
    view::{KeyView, RulesetView},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upload {
    text: String,
    /// Names a ruleset that gives no name. It is only a label: nothing is opened.
    #[serde(default)]
    file_name: String,
}

#[derive(Serialize)]
pub struct Reading {
    ruleset: RulesetView,
    /// The commented file, with every value spelled out.
    file: String,
}

pub async fn read(Body(upload): Body<Upload>) -> Result<Json<Reading>> {
    let stem = Path::new(&upload.file_name).file_stem().unwrap_or_default().to_string_lossy();
    let ruleset =
        Ruleset::read(upload.text.as_bytes(), &stem).map_err(|error| Code::BadRequest.because(error))?;
    Ok(Json(Reading { ruleset: RulesetView::new(&ruleset), file: ruleset.to_toml() }))
}

/// The rulesets that are offered wherever a game is chosen.
pub async fn list() -> Json<Value> {
    let rulesets: Vec<RulesetView> = setup::offered().map(|ruleset| RulesetView::new(&ruleset)).collect();
    Json(json!({ "rulesets": rulesets }))
}

/// All that a ruleset can set.
pub async fn keys() -> Json<Value> {
    Json(json!({ "keys": KeyView::all() }))
}
