//! Invitations and links. A secret travels in a link's fragment, which browsers never send, so neither a log
//! nor a link preview ever sees it.

use axum::{Json, extract::State};
use hpchess_rules::Color;
use hpchess_site::{
    error::Code,
    secret::{GameId, Token},
    table::Name,
    view::Link,
};
use serde::{Deserialize, Serialize};

use crate::{
    address::{Reach, watch_url},
    http::{
        Reply, Shared,
        client::Client,
        extract::{Bearer, Body, Id},
    },
    random,
};

/// The host knows the invitation, so only the nonce keeps them from working out the guest's token.
const SHORTEST_NONCE: usize = 32;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Join {
    /// A challenge needs none.
    invite: Option<Token>,
    #[serde(default)]
    name: Name,
    /// The same nonce gives the same token, so a join whose answer was lost can be repeated.
    nonce: Option<String>,
}

#[derive(Serialize)]
pub struct Joined {
    id: GameId,
    token: Token,
    seats: Vec<&'static str>,
}

pub async fn join(State(app): Shared, Id(id): Id, Body(join): Body<Join>) -> Reply<Json<Joined>> {
    if join.invite.is_none() {
        app.expect_challenges()?;
    }
    let token = match &join.nonce {
        Some(nonce) if nonce.len() < SHORTEST_NONCE => {
            return Err(Code::BadRequest
                .because(format!("nonce: it must be at least {SHORTEST_NONCE} random characters"))
                .into());
        }
        Some(nonce) => {
            join.invite.clone().unwrap_or_else(|| Token::new(&id.0)).derive(&format!("seat {nonce}"))
        }
        None => random::token(),
    };
    let guest = token.clone();
    let table = app
        .hall
        .room(&id)
        .await?
        .change(move |table, _| table.join(join.invite.as_ref(), &guest, join.name))
        .await?;
    let seats = table.sides(Some(&token))?.colors().map(Color::name).collect();
    Ok(Json(Joined { id, token, seats }))
}

#[derive(Serialize)]
pub struct Links {
    reach: Reach,
    watch: Link,
    /// Puts the asker's own seat on another device.
    seat: Option<Link>,
    /// Gives the empty seat to a friend.
    invite: Option<Link>,
}

pub async fn links(
    State(app): Shared,
    client: Client,
    Id(id): Id,
    Bearer(token): Bearer,
) -> Reply<Json<Links>> {
    let table = app.hall.table(&id).await?;
    table.sides(token.as_ref())?;
    let watch = watch_url(&app.address.origin, &table.id);
    let (reach, is_inviting) = (app.address.reach, table.open_seat().is_some() && !table.is_over());
    // QR codes are slow to make.
    app.compute(client, move || {
        let secret_link = |key: &str, secret: &Token| Link::new(format!("{watch}#{key}={}", secret.reveal()));
        let seat = token.as_ref().map(|token| secret_link("seat", token));
        let invite = token.filter(|_| is_inviting).map(|token| secret_link("invite", &token.invitation()));
        Ok(Json(Links { reach, watch: Link::new(watch), seat, invite }))
    })
    .await
}
