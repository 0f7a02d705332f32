//! Creating, reading and playing games.

use axum::{
    Json,
    extract::State,
    http::{StatusCode, header},
    response::IntoResponse,
};
use hpchess_site::{
    error::Code,
    secret::{GameId, Token},
    table::{Action, Command, NewGame},
    view::{self, ChallengeView, GameView, SummaryView},
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::PGN_TYPE;
use crate::{
    address::watch_url,
    http::{
        Reply, Shared,
        client::Client,
        extract::{Bearer, Body, Id, Params},
    },
    limits,
    pool::Urgency,
    random, width,
};

#[derive(Serialize)]
struct Created {
    #[serde(flatten)]
    game: GameView,
    #[serde(skip_serializing_if = "Option::is_none")]
    invite: Option<Token>,
    token: Token,
}

pub async fn create(State(app): Shared, client: Client, Body(new): Body<NewGame>) -> Reply {
    let token = random::token();
    let table = new.into_table(&token, random::stamp())?;
    if table.is_listed {
        app.expect_challenges()?;
    }
    app.clients.new_games.spend(client)?;
    let table = app.hall.create(table, client.address()).await?;
    let sides = table.sides(Some(&token))?;
    width::write_now(&table.game, || {
        let game = GameView::whole(&table, sides, app.clock.now());
        let created = Created { game, invite: table.open_seat().map(|_| token.invitation()), token };
        Ok((StatusCode::CREATED, [(header::LOCATION, format!("/api/games/{}", table.id))], Json(created))
            .into_response())
    })
}

#[derive(Deserialize)]
pub struct Listing {
    ids: String,
}

/// A game that did not begin as a challenge is as private as its link.
pub async fn list(State(app): Shared, client: Client, Params(Listing { ids }): Params<Listing>) -> Reply {
    let ids: Vec<GameId> = ids.split(',').map(GameId::new).collect();
    if ids.len() > limits::LISTED_GAMES {
        return Err(Code::TooLarge
            .because(format!("at most {} games can be listed at once", limits::LISTED_GAMES))
            .into());
    }
    let summaries = app.store.summaries(ids).await?;
    app.compute(client, || {
        let games: Vec<SummaryView> = summaries.into_iter().map(SummaryView::new).collect();
        Ok(Json(json!({ "games": games })).into_response())
    })
    .await
}

pub async fn challenges(State(app): Shared, client: Client) -> Reply {
    app.expect_challenges()?;
    let (open, playing) = (app.hall.challenges().tables(), app.store.games_to_watch().await?);
    app.compute(client, move || {
        let challenges: Vec<_> = open.iter().filter_map(|table| ChallengeView::new(table)).collect();
        let games: Vec<_> = playing.into_iter().map(SummaryView::new).collect();
        Ok(Json(json!({ "challenges": challenges, "games": games })).into_response())
    })
    .await
}

#[derive(Deserialize)]
pub struct Window {
    #[serde(default)]
    history_from: usize,
}

pub async fn show(
    State(app): Shared,
    client: Client,
    Id(id): Id,
    Bearer(token): Bearer,
    Params(window): Params<Window>,
) -> Reply {
    let (table, sides) = app.hall.room(&id).await?.visited_by(token.as_ref()).await?;
    let (plies, clock) = (table.ply().saturating_sub(window.history_from), app.clock.clone());
    app.show(client, plies, width::is_wide(&table.game), move || {
        Ok(Json(GameView::since(&table, sides, window.history_from, clock.now())).into_response())
    })
    .await
}

pub async fn pgn(State(app): Shared, client: Client, Id(id): Id) -> Reply {
    let table = app.hall.table(&id).await?;
    let link = watch_url(&app.address.origin, &table.id);
    let headers = [
        (header::CONTENT_TYPE, PGN_TYPE.into()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"hpchess-{}.pgn\"", table.id)),
    ];
    app.replay(client, table.ply(), move || {
        Ok((headers, view::record(&table, &link).to_string()).into_response())
    })
    .await
}

#[derive(Deserialize)]
pub struct Play {
    ply: usize,
    #[serde(rename = "move")]
    text: String,
    revision: Option<u32>,
}

pub async fn play(app: Shared, client: Client, id: Id, bearer: Bearer, Body(play): Body<Play>) -> Reply {
    let command =
        Command { action: Action::Move { text: play.text }, ply: Some(play.ply), revision: play.revision };
    act(app, client, id, bearer, Body(command)).await
}

pub async fn act(
    State(app): Shared,
    client: Client,
    Id(id): Id,
    Bearer(token): Bearer,
    Body(command): Body<Command>,
) -> Reply {
    let room = app.hall.room(&id).await?;
    let sides = room.visited_by(token.as_ref()).await?.1;
    let table = app.command(client, &room, token, command).await?;
    let last = table.ply().saturating_sub(1);
    Ok(width::write_now(&table.game, || {
        Json(GameView::since(&table, sides, last, app.clock.now())).into_response()
    }))
}

pub async fn hint(
    State(app): Shared,
    client: Client,
    Id(id): Id,
    Bearer(token): Bearer,
) -> Reply<Json<Value>> {
    let table = app.hall.table(&id).await?;
    table.allow_hint(table.sides(token.as_ref())?)?;
    app.clients.searches.spend(client)?;
    Ok(Json(app.pool.run(Urgency::Hint, move |engine, stop| table.hint(engine, stop)).await??))
}
