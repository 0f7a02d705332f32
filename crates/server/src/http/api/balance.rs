//! A design's test, as a stream of its progress and then its report. A client that hangs up stops it.

use std::time::Duration;

use axum::{
    extract::{Path, State, rejection::PathRejection},
    http::header,
    response::{Html, IntoResponse},
};
use data_encoding::BASE64;
use futures_util::stream::try_unfold;
use hpchess_lab::selfplay::Plan;
use hpchess_site::{
    error::{Code, Result},
    setup::{Setup, within},
};
use serde::Deserialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{PGN_TYPE, stream::json_lines};
use crate::{
    balance::{Finished, Kind, Lab, Progress, Running},
    http::{App, Reply, Shared, client::Client, extract::Body},
    limits,
};

const DEFAULT_MS: u64 = 15_000;
const DEFAULT_SEED: u64 = 1;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Test {
    variant: Option<String>,
    ruleset: Option<String>,
    games: Option<u64>,
    nodes: Option<u64>,
    seed: Option<u64>,
    time_ms: Option<u64>,
}

pub async fn test(State(app): Shared, client: Client, Body(asked): Body<Test>) -> Reply {
    let lab = lab(&app)?;
    let games = within("games", asked.games.unwrap_or(limits::TEST_GAMES), 1..=limits::TEST_GAMES)?;
    let nodes = within("nodes", asked.nodes.unwrap_or(Plan::DEFAULT_NODES), 1..=limits::TEST_NODES)?;
    let time_ms = within("time_ms", asked.time_ms.unwrap_or(DEFAULT_MS), 1..=limits::TEST_MS)?;
    let ruleset = Setup { variant: asked.variant, ruleset: asked.ruleset, fen: None }.ruleset()?;
    let plan = Plan::new(ruleset, games, nodes, asked.seed.unwrap_or(DEFAULT_SEED));

    let place = app.clients.tests.admit(client)?;
    app.clients.new_tests.spend(client)?;
    let running = lab.start(plan, Duration::from_millis(time_ms), place)?;
    Ok(json_lines(&app, try_unfold(Some(running), next_line)))
}

async fn next_line(running: Option<Running>) -> Result<Option<(Value, Option<Running>)>> {
    let Some(mut running) = running else { return Ok(None) };
    let Ok(finished) = tokio::time::timeout(PROGRESS_INTERVAL, &mut running.finished).await else {
        let line = progress_line(&running.progress.borrow());
        return Ok(Some((line, Some(running))));
    };
    let Finished { id, report } = finished.map_err(|_| Code::Internal.because("the test failed"))??;
    Ok(Some((json!({ "id": id, "report": report }), None)))
}

fn progress_line(progress: &Progress) -> Value {
    let mut line = json!(progress.results);
    line["elapsed_ms"] = json!(progress.elapsed().as_millis() as u64);
    line["left_ms"] = json!(progress.left().as_millis() as u64);
    line
}

pub async fn file(
    State(app): Shared,
    client: Client,
    path: Result<Path<(String, String)>, PathRejection>,
) -> Reply {
    let gone =
        || Code::NotFound.because("this test's files are no longer kept: run it again on the design page");
    let Path((id, name)) = path.map_err(|_| gone())?;
    let shelf = lab(&app)?.shelf.clone();
    let kind = Kind::named(&name)
        .ok_or_else(|| Code::NotFound.because("a test's files are report.html and games.pgn"))?;
    let text = app.compute(client, move || shelf.get(&id, kind).ok_or_else(gone)).await?;
    Ok(match kind {
        Kind::Report => ([(header::CONTENT_SECURITY_POLICY, policy_for(&text))], Html(text)).into_response(),
        Kind::Games => ([(header::CONTENT_TYPE, PGN_TYPE)], text).into_response(),
    })
}

/// A report may use its own style sheet, which may be an earlier release's, and nothing else.
fn policy_for(report: &str) -> String {
    let style = report.split_once("<style>").and_then(|(_, rest)| rest.split_once("</style>"));
    let hash = BASE64.encode(&Sha256::digest(style.map_or("", |(style, _)| style)));
    format!(
        "default-src 'none'; style-src 'sha256-{hash}'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
}

fn lab(app: &App) -> Result<&Lab> {
    app.lab.as_ref().ok_or_else(|| {
        Code::Forbidden.because(
            "design tests are off on this public server: run hpchess balance on your own computer, \
             or start the server with --allow-design-tests",
        )
    })
}
