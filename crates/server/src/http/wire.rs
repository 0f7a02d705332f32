//! The WebSocket protocol, in little memory.

use axum::{body::Body, extract::Request, response::Response};
use futures_util::{SinkExt, StreamExt};
use hpchess_site::error::{Code, Result};
use hyper::{body::Buf, upgrade::Upgraded};
use hyper_util::rt::TokioIo;
use tokio::io::{self, AsyncWriteExt};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        self, Message,
        handshake::server::create_response_with_body,
        protocol::{
            CloseFrame, Role, WebSocketConfig,
            frame::{
                FrameHeader,
                coding::{Data, OpCode},
            },
        },
    },
};

use crate::limits;

/// The default is 128 KB, which thousands of sockets cannot afford.
const READ_BUFFER_BYTES: usize = 1024;
/// By default it has no limit, and a client that pings and never reads would fill memory with pongs.
const WRITE_BUFFER_BYTES: usize = 1024;

pub struct Wire(WebSocketStream<TokioIo<Upgraded>>);

impl Wire {
    /// The answer to a handshake, and the socket that opens once it has been sent.
    pub fn accept(mut request: Request) -> Result<(Response, impl Future<Output = Option<Wire>>)> {
        let response = create_response_with_body(&request, Body::empty);
        let response = response.map_err(|error| Code::BadRequest.because(error))?;
        let upgrade = hyper::upgrade::on(&mut request);
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .write_buffer_size(0)
            .max_write_buffer_size(WRITE_BUFFER_BYTES)
            .max_frame_size(Some(limits::SOCKET_MESSAGE_BYTES))
            .max_message_size(Some(limits::SOCKET_MESSAGE_BYTES));
        Ok((response, async move {
            let stream = TokioIo::new(upgrade.await.ok()?);
            Some(Wire(WebSocketStream::from_raw_socket(stream, Role::Server, Some(config)).await))
        }))
    }

    pub async fn receive(&mut self) -> Option<tungstenite::Result<Message>> {
        self.0.next().await
    }

    pub async fn send(&mut self, message: Message) -> tungstenite::Result<()> {
        let Message::Text(text) = message else { return self.0.send(message).await };
        // Pongs may be waiting.
        self.0.flush().await?;
        // Past the library's buffer, which would stay as large as the longest message.
        let mut header = Vec::new();
        FrameHeader { opcode: OpCode::Data(Data::Text), ..FrameHeader::default() }
            .format(text.len() as u64, &mut header)?;
        let stream = self.0.get_mut();
        stream.write_all_buf(&mut Buf::chain(&header[..], text.as_bytes())).await?;
        Ok(stream.flush().await?)
    }

    /// Ends once the client has hung up too.
    pub async fn close(&mut self, frame: CloseFrame) {
        let _ = self.0.send(Message::Close(Some(frame))).await;
        // Reading on sends the answer to a client's own close.
        while let Some(Ok(_)) = self.0.next().await {}
        // The library reads nothing after a bad frame, and bytes left unread would turn our close into a reset.
        let stream = self.0.get_mut();
        let _ = stream.shutdown().await;
        let _ = io::copy(stream, &mut io::sink()).await;
    }
}
