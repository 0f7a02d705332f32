use std::net::SocketAddr;

use super::{Request, Server, Socket, Value, eventually, json, text};

/// A token in a game.
#[derive(Clone)]
pub struct Seat {
    pub address: SocketAddr,
    pub id: String,
    pub token: String,
}

impl Seat {
    pub fn from_json(server: &Server, answer: &Value) -> Seat {
        Seat { address: server.address, id: text(&answer["id"]), token: text(&answer["token"]) }
    }

    /// The same seat after a restart.
    pub fn at(&self, server: &Server) -> Seat {
        Seat { address: server.address, ..self.clone() }
    }

    pub fn path(&self, rest: &str) -> String {
        format!("/api/games/{}{rest}", self.id)
    }

    pub fn get(&self, rest: &str) -> Request {
        Request::new(self.address, "GET", &self.path(rest), "").token(&self.token)
    }

    pub fn post(&self, rest: &str, body: Value) -> Request {
        Request::new(self.address, "POST", &self.path(rest), body).token(&self.token)
    }

    pub fn game(&self) -> Value {
        self.get("").ok()
    }

    pub fn game_when(&self, is_ready: impl Fn(&Value) -> bool) -> Value {
        eventually(|| Some(self.game()).filter(&is_ready))
    }

    pub fn play(&self, ply: usize, mv: &str) -> Request {
        self.post("/moves", json!({"ply": ply, "move": mv}))
    }

    /// Plays both sides of a local game from its start.
    pub fn play_all(&self, moves: &[&str]) -> Value {
        moves.iter().enumerate().map(|(ply, mv)| self.play(ply, mv).ok()).collect::<Vec<_>>().pop().unwrap()
    }

    pub fn act(&self, action: &str) -> Request {
        self.post("/actions", json!({"type": action}))
    }

    pub fn offer(&self, offer: &str) -> Request {
        self.post("/actions", json!({"type": "offer", "offer": offer}))
    }

    pub fn accept(&self, offer: &str) -> Request {
        self.post("/actions", json!({"type": "accept", "offer": offer}))
    }

    pub fn decline(&self, offer: &str) -> Request {
        self.post("/actions", json!({"type": "decline", "offer": offer}))
    }

    /// An offer, or an answer to one, that names its id.
    pub fn about(&self, id: u32, action: &str, offer: &str) -> Request {
        self.post("/actions", json!({"type": action, "offer": offer, "offer_id": id}))
    }

    /// A socket that has not yet said hello.
    pub fn connect(&self) -> Socket {
        Socket::open(self.address, &self.id, &[]).unwrap()
    }

    /// A socket in this seat, and the game that it was sent.
    pub fn socket(&self) -> (Socket, Value) {
        self.connect().hello(Some(&self.token))
    }

    pub fn watch(&self) -> (Socket, Value) {
        self.connect().hello(None)
    }
}
