//! Diagrams and animations. Pixels are painted in short slices that each queue behind the live games, and a
//! client that hangs up drops the work in hand.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use axum::{Extension, Router, extract::State, http::header, response::IntoResponse, routing::get};
use futures_util::{
    StreamExt,
    stream::{iter, try_unfold},
};
use hpchess_rules::Game;
use hpchess_site::{
    answers::diagram::{Options, Question},
    error::{Error, Result},
    picture::{self, Format, Look, Parts},
    setup::Setup,
};
use serde::Deserialize;

use super::stream::UNBUFFERED;
use crate::{
    http::{
        App, Reply, Shared,
        client::Client,
        extract::{Body, Id, Params},
    },
    pool::Urgency,
};

const SLICE: Duration = Duration::from_millis(40);

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/diagram.svg", get(linked).post(posted).layer(Extension(Format::Svg)))
        .route("/diagram.png", get(linked).post(posted).layer(Extension(Format::Png)))
        .route("/diagram.gif", get(linked).post(posted).layer(Extension(Format::Gif)))
        .route("/games/{id}/diagram.svg", get(stored).layer(Extension(Format::Svg)))
        .route("/games/{id}/diagram.png", get(stored).layer(Extension(Format::Png)))
        .route("/games/{id}/diagram.gif", get(stored).layer(Extension(Format::Gif)))
}

#[derive(Deserialize)]
struct LinkedMoves {
    /// Between commas.
    #[serde(default)]
    moves: String,
}

async fn linked(
    app: Shared,
    client: Client,
    format: Extension<Format>,
    Params(setup): Params<Setup>,
    Params(LinkedMoves { moves }): Params<LinkedMoves>,
    Params(options): Params<Options>,
) -> Reply {
    let moves = moves.split(',').filter(|text| !text.is_empty()).map(String::from).collect();
    posted(app, client, format, Body(Question { setup, moves, options })).await
}

async fn posted(
    State(app): Shared,
    client: Client,
    Extension(format): Extension<Format>,
    Body(asked): Body<Question>,
) -> Reply {
    let (game, look) = app.replay(client, asked.moves.len(), || asked.scene()).await?;
    let name = game.ruleset().variant().name();
    answer(app, client, game, format, look, name).await
}

async fn stored(
    State(app): Shared,
    client: Client,
    Extension(format): Extension<Format>,
    Id(id): Id,
    Params(options): Params<Options>,
) -> Reply {
    let table = app.hall.table(&id).await?;
    let (ply, look) = options.check(table.ply())?;
    let name = table.id.to_string();
    let game = app.replay(client, table.ply(), move || Ok(picture::cut_at(table.game.clone(), ply))).await?;
    answer(app, client, game, format, look, &name).await
}

async fn answer(app: Arc<App>, client: Client, game: Game, format: Format, look: Look, name: &str) -> Reply {
    let headers = [
        (header::CONTENT_TYPE, format.media_type().into()),
        (header::CONTENT_DISPOSITION, format!("inline; filename=\"hpchess-{name}.{}\"", format.extension())),
    ];
    let body = match format {
        Format::Svg => picture::svg(&game, game.moves().len(), look).into(),
        Format::Png | Format::Gif => painted(app, client, picture::draw(game, format, look)).await?,
    };
    Ok((headers, UNBUFFERED, body).into_response())
}

/// Waits for the first bytes, so that a refusal can still be a status. A later failure breaks the connection, and
/// so never passes for the end of the file.
async fn painted(app: Arc<App>, client: Client, parts: Parts) -> Result<axum::body::Body> {
    app.clients.pictures.spend(client)?;
    let admission = app.clients.streams.admit(client)?;
    let (first, rest) = next_bytes(&app, parts).await?;
    if rest.is_none() {
        return Ok(first.into());
    }
    let later = try_unfold((app, rest, admission), async |(app, rest, admission)| {
        let Some(parts) = rest else { return Ok::<_, Error>(None) };
        let (bytes, rest) = next_bytes(&app, parts).await?;
        Ok(Some((bytes, (app, rest, admission))))
    });
    Ok(axum::body::Body::from_stream(iter([Ok(first)]).chain(later)))
}

/// Some more of the file, and the work that is left. A slice that is cut short keeps what it has done.
async fn next_bytes(app: &App, mut parts: Parts) -> Result<(Vec<u8>, Option<Parts>)> {
    loop {
        let slice = app.pool.run(Urgency::Advice, move |_, stop| {
            let (started, mut bytes) = (Instant::now(), Vec::new());
            while started.elapsed() < SLICE && !stop.is_stopped() {
                let Some(part) = parts.next() else { return (bytes, None) };
                bytes.extend(part);
            }
            (bytes, Some(parts))
        });
        match app.closing.run_until_cancelled(slice).await.ok_or_else(Error::busy)?? {
            (bytes, Some(rest)) if bytes.is_empty() => parts = rest,
            progress => return Ok(progress),
        }
    }
}
