//! The engine's lines and its review of a game, as streams of one JSON object a line.
//!
//! Both are done in short searches that each queue behind the live games. A client that hangs up drops its
//! stream, and with it the search in hand.

use std::sync::Arc;

use axum::extract::State;
use futures_util::{Stream, StreamExt, stream::try_unfold};
use hpchess_site::{
    answers::analysis::{Analyse, Judging, Review, Thinking},
    error::Result,
    view::{AnalysisView, JudgedMove},
};
use serde::Serialize;

use super::stream::json_lines;
use crate::{
    http::{App, Reply, Shared, client::Client, extract::Body},
    pool::Urgency,
};

pub async fn analyse(State(app): Shared, client: Client, Body(asked): Body<Analyse>) -> Reply {
    let thinking = app.replay(client, asked.moves.len(), || asked.begin()).await?;
    stream(app.clone(), client, try_unfold(thinking, move |thinking| go_deeper(app.clone(), thinking)))
}

async fn go_deeper(app: Arc<App>, mut thinking: Thinking) -> Result<Option<(AnalysisView, Thinking)>> {
    while !thinking.is_done() {
        let search = app
            .pool
            .run_wide(move |engine, stop, threads| (thinking.go_on(engine, &stop, threads), thinking));
        match search.await? {
            (Some(lines), rest) => return Ok(Some((lines, rest))),
            (None, rest) => thinking = rest,
        }
    }
    Ok(None)
}

pub async fn review(State(app): Shared, client: Client, Body(asked): Body<Review>) -> Reply {
    let judging = app.replay(client, asked.moves.len(), || asked.begin()).await?;
    stream(app.clone(), client, try_unfold(judging, move |judging| judge_next(app.clone(), judging)))
}

async fn judge_next(app: Arc<App>, mut judging: Judging) -> Result<Option<(JudgedMove, Judging)>> {
    while !judging.is_done() {
        let search =
            app.pool.run(Urgency::Advice, move |engine, stop| (judging.go_on(engine, &stop), judging));
        match search.await? {
            (Some(judged), rest) => return Ok(Some((judged, rest))),
            (None, rest) => judging = rest,
        }
    }
    Ok(None)
}

fn stream<T: Serialize>(
    app: Arc<App>,
    client: Client,
    items: impl Stream<Item = Result<T>> + Send + 'static,
) -> Reply {
    app.clients.analyses.spend(client)?;
    let admission = app.clients.streams.admit(client)?;
    let items = items.inspect(move |_| {
        let _held_to_the_end = &admission;
    });
    Ok(json_lines(&app, items))
}
