//! One link that puts all of a browser's seats on another device. The tokens are stored masked by the link's key, which
//! is not stored, so the database still holds nothing that could play a move.

use axum::{Json, extract::State, response::IntoResponse};
use hpchess_site::{
    answers::json,
    error::{Code, Result},
    secret::{GameId, Token},
    view::Link,
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    http::{
        Reply, Shared,
        client::Client,
        extract::{Bearer, Body},
    },
    limits, random,
    store::Write,
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Handover {
    seats: Vec<Seat>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Seat {
    id: GameId,
    token: Token,
    colors: Vec<Side>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Side {
    White,
    Black,
}

impl Handover {
    /// Masks its tokens, or unmasks them.
    fn masked(mut self, key: &Token) -> Result<Handover> {
        for (index, seat) in self.seats.iter_mut().enumerate() {
            let token = seat.token.masked(&key.derive(&format!("handover {index}")));
            seat.token =
                token.filter(|_| seat.id.is_well_formed() && seat.colors.len() <= 2).ok_or_else(|| {
                    Code::BadRequest.because(format!("seats[{index}]: no game has given out such a seat"))
                })?;
        }
        Ok(self)
    }
}

pub async fn give(
    State(app): Shared,
    client: Client,
    Body(handover): Body<Handover, { limits::HANDOVER_BYTES }>,
) -> Reply {
    if handover.seats.len() > limits::HANDOVER_SEATS {
        let message = format!("one link can move at most {} games", limits::HANDOVER_SEATS);
        return Err(Code::TooLarge.because(message).into());
    }
    app.clients.handovers.spend(client)?;
    let (key, address) = (random::token(), app.address.clone());
    let prepare = move || {
        let write = Write::Handover { key: key.hash(), seats: json!(handover.masked(&key)?).to_string() };
        let link = Link::new(format!("{}/#seats={}", address.origin, key.reveal()));
        let days = limits::HANDOVER_LIFE.as_secs() / hpchess_site::limits::DAY.as_secs();
        Ok((write, json!({ "key": key, "link": link, "reach": address.reach, "days": days })))
    };
    let (write, answer) = app.compute(client, prepare).await?;
    app.store.save(vec![write]).await?;
    Ok(Json(answer).into_response())
}

pub async fn take(State(app): Shared, client: Client, Bearer(key): Bearer) -> Reply {
    let unknown = || {
        Code::NotFound.because("this link is cut short or has expired: make a new one on the other device")
    };
    let key = key.ok_or_else(unknown)?;
    let seats = app.store.handover(key.hash()).await?.ok_or_else(unknown)?;
    app.compute(client, move || Ok(Json(json::<Handover>(seats.as_bytes())?.masked(&key)?).into_response()))
        .await
}
