//! A design's test or sweep, as a stream of its progress and then its report. A client that hangs up stops it.

use std::time::Duration;

use axum::{
    extract::{Path, State, rejection::PathRejection},
    http::header,
    response::{Html, IntoResponse},
};
use data_encoding::BASE64;
use futures_util::stream::try_unfold;
use hpchess_lab::{selfplay::Plan, sweep::Variation};
use hpchess_rules::Ruleset;
use hpchess_site::{
    error::{Code, Result},
    setup::{Setup, within},
};
use serde::{Deserialize, Serialize};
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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sweep {
    #[serde(flatten)]
    test: Test,
    key: String,
    /// Each as it is typed after `--vary`, or as a JSON number, boolean or list.
    values: Vec<Value>,
}

impl Test {
    fn ruleset(&self) -> Result<Ruleset> {
        Setup { variant: self.variant.clone(), ruleset: self.ruleset.clone(), fen: None }.ruleset()
    }

    /// The limit on games is shared among `runs`.
    fn checked(&self, runs: u64) -> Result<(Plan, Duration)> {
        let nodes = within("nodes", self.nodes.unwrap_or(Plan::DEFAULT_NODES), 1..=limits::TEST_NODES)?;
        let time_ms = within("time_ms", self.time_ms.unwrap_or(DEFAULT_MS), 1..=limits::TEST_MS)?;

        let most = limits::TEST_GAMES / runs;
        let games = within("games", self.games.unwrap_or(most), 1..=most)?;
        Ok((
            Plan::new(self.ruleset()?, games, nodes, self.seed.unwrap_or(DEFAULT_SEED)),
            Duration::from_millis(time_ms),
        ))
    }
}

pub async fn test(State(app): Shared, client: Client, Body(asked): Body<Test>) -> Reply {
    let lab = lab(&app)?;
    let (plan, time) = asked.checked(1)?;
    let running = lab.start(plan, time, admit(&app, client)?)?;
    Ok(json_lines(&app, try_unfold(Some(running), |running| next_line(running, "report"))))
}

pub async fn sweep(State(app): Shared, client: Client, Body(asked): Body<Sweep>) -> Reply {
    let lab = lab(&app)?;
    let typed = |value: &Value| {
        value
            .as_str()
            .map_or_else(|| if value.is_null() { "off".into() } else { value.to_string() }, String::from)
    };
    let values = asked.values.iter().map(typed).collect::<Vec<_>>().join(",");
    let variation = Variation::new(&asked.test.ruleset()?, &asked.key, &values);
    let variation = variation.map_err(|error| Code::BadRequest.because(format!("{error:#}")))?;
    let (plan, time) = asked.test.checked(variation.values().len() as u64)?;
    let running = lab.start_sweep(variation, plan, time, admit(&app, client)?)?;
    Ok(json_lines(&app, try_unfold(Some(running), |running| next_line(running, "sweep"))))
}

/// A place among the tests that run.
fn admit(app: &App, client: Client) -> Result<impl Send + use<>> {
    let place = app.clients.tests.admit(client)?;
    app.clients.new_tests.spend(client)?;
    Ok(place)
}

/// The last line has the findings under `field`.
async fn next_line<T: Serialize>(
    running: Option<Running<T>>,
    field: &str,
) -> Result<Option<(Value, Option<Running<T>>)>> {
    let Some(mut running) = running else { return Ok(None) };
    let Ok(finished) = tokio::time::timeout(PROGRESS_INTERVAL, &mut running.finished).await else {
        let line = progress_line(&running.progress.borrow());
        return Ok(Some((line, Some(running))));
    };
    let Finished { id, findings } = finished.map_err(|_| Code::Internal.because("the test failed"))??;
    Ok(Some((json!({ "id": id, field: findings }), None)))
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
    let kind = Kind::named(&name).ok_or_else(|| {
        Code::NotFound
            .because("a test's files are report.html and games.pgn, and a sweep's sweep.html and sweep.json")
    })?;
    let text = app.compute(client, move || shelf.get(&id, kind).ok_or_else(gone)).await?;
    Ok(match kind {
        Kind::Report | Kind::SweepPage => {
            ([(header::CONTENT_SECURITY_POLICY, policy_for(&text))], Html(text)).into_response()
        }
        Kind::SweepData => ([(header::CONTENT_TYPE, "application/json")], text).into_response(),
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
