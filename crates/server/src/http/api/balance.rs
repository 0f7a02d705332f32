//! A design's test or sweep, as a stream of its progress and then its report. A client that hangs up stops it.

use std::time::Duration;

use axum::{
    extract::{Path, State, rejection::PathRejection},
    http::header,
    response::{Html, IntoResponse},
};
use data_encoding::BASE64;
use futures_util::stream::try_unfold;
use hpchess_site::{
    answers::trial::{Kind, Sweep, Test, Trial},
    error::{Code, Result},
};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::{PGN_TYPE, stream::json_lines};
use crate::{
    balance::{Lab, Running},
    http::{App, Reply, Shared, client::Client, extract::Body},
};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

pub async fn test(app: Shared, client: Client, Body(asked): Body<Test>) -> Reply {
    start(app, client, || asked.checked())
}

pub async fn sweep(app: Shared, client: Client, Body(asked): Body<Sweep>) -> Reply {
    start(app, client, || asked.checked())
}

fn start(State(app): Shared, client: Client, check: impl FnOnce() -> Result<Trial>) -> Reply {
    let running = lab(&app)?.start(check()?, admit(&app, client)?)?;
    Ok(json_lines(&app, try_unfold(Some(running), next_line)))
}

/// A place among the tests that run.
fn admit(app: &App, client: Client) -> Result<impl Send + use<>> {
    let place = app.clients.tests.admit(client)?;
    app.clients.new_tests.spend(client)?;
    Ok(place)
}

async fn next_line(running: Option<Running>) -> Result<Option<(Value, Option<Running>)>> {
    let Some(mut running) = running else { return Ok(None) };
    let Ok(finished) = tokio::time::timeout(PROGRESS_INTERVAL, &mut running.last_line).await else {
        let line = running.progress.borrow().line(running.started.elapsed());
        return Ok(Some((line, Some(running))));
    };
    Ok(Some((finished.map_err(|_| Code::Internal.because("the test failed"))??, None)))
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
