//! A game's WebSocket: the game's news one way, and a player's commands the other.

use std::sync::Arc;

use axum::{
    Extension,
    extract::{
        State, WebSocketUpgrade,
        ws::{CloseFrame, Message, Utf8Bytes, WebSocket, close_code, rejection::WebSocketUpgradeRejection},
    },
    response::Response,
};
use serde::Deserialize;
use serde_json::Value;
use tokio::time::{Instant, interval_at, timeout};

use super::{App, Shared, clients::Client, extract::json};
use crate::{
    error::{Code, Result},
    limits,
    room::{Room, Visit},
    secret::{GameId, Token},
    view::ServerMessage,
};

/// The default buffers are 128 KB each, which thousands of sockets cannot afford.
const READ_BUFFER_BYTES: usize = 1024;

/// The first message. The token comes here, and not in the URL, to stay out of proxies' logs.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
enum Greeting {
    Hello { token: Option<Token> },
}

pub async fn upgrade(
    State(app): Shared,
    Extension(client): Extension<Client>,
    id: GameId,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response> {
    let upgrade = upgrade.map_err(|error| Code::BadRequest.because(error))?;
    let admission = app.clients.sockets.admit(client)?;
    let room = app.hall.room(&id).await?;
    let upgrade = upgrade
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(0)
        .max_frame_size(limits::SOCKET_MESSAGE_BYTES)
        .max_message_size(limits::SOCKET_MESSAGE_BYTES);
    Ok(upgrade.on_upgrade(move |socket| {
        app.tasks.clone().track_future(async move {
            Connection { socket, app, room, client, token: None }.run().await;
            drop(admission);
        })
    }))
}

struct Connection {
    socket: WebSocket,
    app: Arc<App>,
    room: Arc<Room>,
    client: Client,
    token: Option<Token>,
}

/// Why the server hangs up.
struct Closing(u16, &'static str);

const GONE: Closing = Closing(close_code::NORMAL, "");

impl Connection {
    async fn run(mut self) {
        let Err(Closing(code, reason)) = self.converse().await;
        let _ = self.send(Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await;
    }

    async fn converse(&mut self) -> Result<std::convert::Infallible, Closing> {
        let mut visit = self.greet().await?;
        let mut heartbeat = interval_at(Instant::now() + limits::HEARTBEAT, limits::HEARTBEAT);
        let mut heard = true;
        loop {
            tokio::select! {
                // News first, so that a command is answered only after the client has seen what came before it.
                biased;
                () = self.app.closing.cancelled() => return Err(Closing(close_code::RESTART, "the server is shutting down")),
                news = visit.news() => self.send(Message::Text(news)).await?,
                incoming = receive(&mut self.socket) => {
                    heard = true;
                    self.app.clients.requests.spend(self.client).map_err(|_| Closing(close_code::AGAIN, "too many messages"))?;
                    if let Some(text) = incoming? {
                        let answer = self.answer(&text).await;
                        self.send(Message::Text(answer.encode())).await?;
                    }
                }
                _ = heartbeat.tick() => {
                    if !std::mem::take(&mut heard) {
                        return Err(Closing(close_code::AWAY, "no answer to a ping"));
                    }
                    self.send(Message::Ping(Default::default())).await?;
                }
            }
        }
    }

    async fn greet(&mut self) -> Result<Visit, Closing> {
        let refused = Closing(close_code::POLICY, "the first message must be a valid hello");
        let Ok(Some(text)) =
            timeout(limits::SLOW_CLIENT, receive(&mut self.socket)).await.unwrap_or(Ok(None))
        else {
            return Err(refused);
        };
        let visit = async {
            let Greeting::Hello { token } = json(text.as_bytes())?;
            self.token = token;
            Visit::begin(self.room.clone(), self.token.as_ref()).await
        };
        match visit.await {
            Ok(visit) => Ok(visit),
            Err(error) => self
                .send(Message::Text(ServerMessage::Error { id: None, error }.encode()))
                .await
                .and(Err(refused)),
        }
    }

    async fn answer(&mut self, text: &str) -> ServerMessage {
        let envelope: Value = serde_json::from_str(text).unwrap_or_default();
        if envelope["type"] == "ping" {
            return ServerMessage::Pong;
        }
        let (id, room, token) = (envelope["id"].as_u64(), self.room.clone(), self.token.clone());
        match async move { room.command(token, json(text.as_bytes())?).await }.await {
            Ok(_) => ServerMessage::Ack { id },
            Err(error) => ServerMessage::Error { id, error },
        }
    }

    async fn send(&mut self, message: Message) -> Result<(), Closing> {
        timeout(limits::SLOW_CLIENT, self.socket.send(message)).await.ok().and_then(Result::ok).ok_or(GONE)
    }
}

/// The next message's text, or `None` for a ping or a pong.
async fn receive(socket: &mut WebSocket) -> Result<Option<Utf8Bytes>, Closing> {
    match socket.recv().await {
        Some(Ok(Message::Text(text))) => Ok(Some(text)),
        Some(Ok(Message::Ping(_) | Message::Pong(_))) => Ok(None),
        Some(Ok(Message::Binary(_))) => Err(Closing(close_code::UNSUPPORTED, "messages are JSON text")),
        Some(Err(_)) => Err(Closing(close_code::SIZE, "a message was malformed or too large")),
        Some(Ok(Message::Close(_))) | None => Err(GONE),
    }
}
