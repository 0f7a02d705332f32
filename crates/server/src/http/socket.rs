//! A game's WebSocket: the game's news one way, and a player's commands the other.

use std::{pin::pin, sync::Arc, time::Duration};

use axum::extract::{Request, State};
use hpchess_site::{
    answers::json,
    error::{Code, Error, Result},
    secret::Token,
    view::{GameView, ServerMessage},
};
use serde::Deserialize;
use serde_json::Value;
use tokio::time::{Instant, sleep, timeout};
use tokio_tungstenite::tungstenite::{
    self, Message, Utf8Bytes,
    error::ProtocolError,
    protocol::{CloseFrame, frame::coding::CloseCode},
};

use super::{App, Shared, client::Client, extract::Id, transfer, wire::Wire};
use crate::{
    http::Reply,
    limits,
    room::{News, Room, Visit},
    store, width,
};

/// How long a client has to answer our close.
const FAREWELL: Duration = Duration::from_millis(500);

/// The first message. The token comes here, and not in the URL, to stay out of proxies' logs.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(super) enum Greeting {
    Hello { token: Option<Token> },
}

pub async fn upgrade(State(app): Shared, client: Client, Id(id): Id, request: Request) -> Reply {
    let (response, socket) = Wire::accept(request)?;
    let admission = app.clients.sockets.admit(client)?;
    let room = app.hall.room(&id).await?;
    app.tasks.clone().spawn(async move {
        if let Some(socket) = socket.await {
            Connection { socket, app, room, client, token: None }.run().await;
        }
        drop(admission);
    });
    Ok(response)
}

struct Connection {
    socket: Wire,
    app: Arc<App>,
    room: Arc<Room>,
    client: Client,
    token: Option<Token>,
}

/// How far a client's silence has gone.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Silence {
    Short,
    Pinged,
    Away,
}

/// Why the server hangs up.
struct Closing(CloseCode, &'static str);

const ASKED_TO: Closing = Closing(CloseCode::Normal, "");
/// Never sent, since the connection is broken, or stuck in the middle of a message.
const GONE: Closing = Closing(CloseCode::Abnormal, "");
const SHUTTING_DOWN: Closing = Closing(CloseCode::Restart, "the server is shutting down");

impl From<tungstenite::Error> for Closing {
    fn from(error: tungstenite::Error) -> Closing {
        use tungstenite::Error::{Capacity, Protocol, Utf8};
        match error {
            Capacity(_) => Closing(CloseCode::Size, "a message was too large"),
            Utf8(_) => Closing(CloseCode::Invalid, "a message was not UTF-8"),
            Protocol(ProtocolError::ResetWithoutClosingHandshake) => GONE,
            Protocol(_) => Closing(CloseCode::Protocol, "a frame was malformed"),
            _ => GONE,
        }
    }
}

impl From<Error> for Closing {
    fn from(error: Error) -> Closing {
        match error.code {
            Code::RateLimited => Closing(CloseCode::Again, "too much from your address"),
            Code::Busy => Closing(CloseCode::Again, "the server is busy"),
            _ => Closing(CloseCode::Error, "the server failed"),
        }
    }
}

impl Connection {
    async fn run(mut self) {
        let closing = self.app.closing.clone();
        let Closing(code, reason) = match closing.run_until_cancelled(self.greet()).await {
            Some(Ok(mut visit)) => {
                visit.set_present(true).await;
                let Err(closing) = self.converse(&mut visit).await;
                visit.set_present(false).await;
                closing
            }
            Some(Err(closing)) => closing,
            None => SHUTTING_DOWN,
        };
        if code != GONE.0 {
            let _ = timeout(FAREWELL, self.socket.close(CloseFrame { code, reason: reason.into() })).await;
        }
    }

    async fn converse(&mut self, visit: &mut Visit) -> Result<std::convert::Infallible, Closing> {
        let closing = self.app.closing.clone();
        let mut closing = pin!(closing.cancelled());
        let quiet = if visit.is_seated() { limits::PLAYER_HEARTBEAT } else { limits::HEARTBEAT };
        let (mut silence, mut heartbeat) = (Silence::Short, pin!(sleep(quiet)));
        loop {
            tokio::select! {
                biased;
                () = &mut closing => return Err(SHUTTING_DOWN),
                news = visit.news() => self.tell(news).await?,
                incoming = receive(&mut self.socket) => {
                    let text = incoming?;
                    // The pong that we asked for is free.
                    if text.is_some() || silence == Silence::Short {
                        self.app.clients.requests.spend(self.client)?;
                    }
                    visit.set_present(true).await;
                    if let Some(text) = text {
                        self.answer(&text, visit).await?;
                    }
                    silence = Silence::Short;
                    heartbeat.as_mut().reset(Instant::now() + quiet);
                }
                () = &mut heartbeat => {
                    let wait;
                    (silence, wait) = self.bear(silence, visit).await?;
                    // From now, so that after a stall of our own the client still has its time to answer.
                    heartbeat.as_mut().reset(Instant::now() + wait);
                }
            }
        }
    }

    /// Takes the next step against silence, and tells how long to wait after it.
    async fn bear(&mut self, silence: Silence, visit: &mut Visit) -> Result<(Silence, Duration), Closing> {
        match silence {
            Silence::Short => {
                self.send(Message::Ping(Default::default())).await?;
                Ok((Silence::Pinged, limits::AWAY))
            }
            Silence::Pinged => {
                visit.set_present(false).await;
                Ok((Silence::Away, limits::HEARTBEAT - limits::AWAY))
            }
            Silence::Away => Err(Closing(CloseCode::Away, "no answer to a ping")),
        }
    }

    async fn greet(&mut self) -> Result<Visit, Closing> {
        const REFUSED: Closing = Closing(CloseCode::Policy, "the first message must be a valid hello");
        let first_text = async {
            loop {
                self.app.clients.requests.spend(self.client)?;
                if let Some(text) = receive(&mut self.socket).await? {
                    return Ok(text);
                }
            }
        };
        let text = timeout(limits::SLOW_CLIENT, first_text).await.unwrap_or(Err(REFUSED))?;
        let visit = async {
            let Greeting::Hello { token } = json(text.as_bytes())?;
            self.token = token;
            Visit::begin(self.room.clone(), self.token.as_ref()).await
        };
        match visit.await {
            Ok(visit) => Ok(visit),
            Err(error) => {
                self.refuse(error).await?;
                Err(REFUSED)
            }
        }
    }

    /// The news goes first: by the time that a client has its answer, it has seen the game that the answer is
    /// about.
    async fn answer(&mut self, text: &str, visit: &mut Visit) -> Result<(), Closing> {
        let envelope: Value = serde_json::from_str(text).unwrap_or_default();
        let mut answer = None;
        if envelope["type"] != "ping" {
            let (id, app, client) = (envelope["id"].as_u64(), &self.app, self.client);
            let (room, token) = (&self.room, self.token.clone());
            let done = async move { app.command(client, room, token, json(text.as_bytes())?).await }.await;
            answer = Some(
                done.map_or_else(|error| ServerMessage::Error { id, error }, |_| ServerMessage::Ack { id }),
            );
        }
        while visit.is_behind() {
            self.tell(visit.news().await).await?;
        }
        let answer = match answer {
            Some(answer) => answer,
            None => ServerMessage::pong(&*self.room.table().await, self.app.clock.now()),
        };
        self.send(Message::Text(answer.encode().into())).await
    }

    async fn tell(&mut self, news: News) -> Result<(), Closing> {
        let text = match news {
            News::Message(text) => text,
            News::Removed => {
                self.refuse(store::removed()).await?;
                return Err(Closing(CloseCode::Normal, "the game was removed"));
            }
            News::WholeGame(table, sides) => {
                let (plies, is_wide, clock) =
                    (table.ply(), width::is_wide(&table.game), self.app.clock.clone());
                let encode = move || {
                    Ok(ServerMessage::Game(GameView::whole(&table, sides, clock.now())).encode().into())
                };
                self.app.show(self.client, plies, is_wide, encode).await.map_err(|refusal| refusal.0)?
            }
        };
        let _admission = transfer::admit(&self.app, self.client, text.len())?;
        self.send(Message::Text(text)).await
    }

    async fn refuse(&mut self, error: Error) -> Result<(), Closing> {
        self.send(Message::Text(ServerMessage::Error { id: None, error }.encode().into())).await
    }

    async fn send(&mut self, message: Message) -> Result<(), Closing> {
        timeout(limits::SLOW_CLIENT, self.socket.send(message)).await.ok().and_then(Result::ok).ok_or(GONE)
    }
}

/// The next message's text, or `None` for a ping or a pong.
async fn receive(socket: &mut Wire) -> Result<Option<Utf8Bytes>, Closing> {
    match socket.receive().await {
        Some(Ok(Message::Text(text))) => Ok(Some(text)),
        Some(Ok(Message::Ping(_) | Message::Pong(_) | Message::Frame(_))) => Ok(None),
        Some(Ok(Message::Binary(_))) => Err(Closing(CloseCode::Unsupported, "messages are JSON text")),
        Some(Ok(Message::Close(_))) => Err(ASKED_TO),
        Some(Err(error)) => Err(error.into()),
        None => Err(GONE),
    }
}
