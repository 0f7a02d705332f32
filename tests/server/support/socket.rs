use std::net::{SocketAddr, TcpStream};

use tokio_tungstenite::tungstenite::{
    Error, HandshakeError, Message, WebSocket, client, client::IntoClientRequest,
};

use super::{PATIENCE, Value, json};

#[derive(Debug)]
pub struct Socket(pub WebSocket<TcpStream>);

impl Socket {
    /// The socket, or the HTTP status that refused it.
    pub fn open(address: SocketAddr, game: &str, headers: &[(&'static str, &str)]) -> Result<Socket, u16> {
        let mut request = format!("ws://{address}/api/games/{game}/socket").into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        match client(request, stream) {
            Ok((socket, _)) => Ok(Socket(socket)),
            Err(HandshakeError::Failure(Error::Http(response))) => Err(response.status().as_u16()),
            Err(error) => panic!("{error}"),
        }
    }

    pub fn hello(mut self, token: Option<&str>) -> (Socket, Value) {
        self.send(json!({"type": "hello", "token": token}));
        let game = self.next("game");
        (self, game)
    }

    pub fn send(&mut self, message: impl ToString) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    /// The next message, which must be of this type. Presence comes at any time, so it may be passed over.
    #[track_caller]
    pub fn next(&mut self, kind: &str) -> Value {
        loop {
            let message = self.0.read().unwrap();
            assert!(!message.is_close(), "{message:?}");
            let Message::Text(text) = message else { continue };
            let message: Value = serde_json::from_str(&text).unwrap();
            if message["type"] == kind {
                return message;
            }
            assert_eq!(message["type"], "presence", "expected {kind}, not {message}");
        }
    }

    /// The code that the server closes with.
    pub fn closing_code(&mut self) -> Option<u16> {
        loop {
            if let Message::Close(frame) = self.0.read().unwrap() {
                return frame.map(|frame| frame.code.into());
            }
        }
    }
}
