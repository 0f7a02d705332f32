//! A client that sends exactly what it is told to, bad headers included.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    net::{SocketAddr, TcpStream},
};

use super::{PATIENCE, Value};

#[must_use]
pub struct Request {
    address: SocketAddr,
    pub line: String,
    headers: Vec<(&'static str, String)>,
    body: String,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    head: String,
    pub body: String,
}

impl Request {
    pub fn new(address: SocketAddr, method: &str, path: &str, body: impl ToString) -> Request {
        let (line, body) = (format!("{method} {path} HTTP/1.1"), body.to_string());
        let length = body.len();
        Request { address, line, headers: Vec::new(), body }
            .header("host", address)
            .header("connection", "close")
            .header("content-length", length)
    }

    pub fn header(self, name: &'static str, value: impl ToString) -> Request {
        let mut request = self.without(name);
        request.headers.push((name, value.to_string()));
        request
    }

    pub fn without(mut self, header: &str) -> Request {
        self.headers.retain(|(name, _)| *name != header);
        self
    }

    /// In HTTP/1.0, which has no chunks to take apart.
    pub fn old_style(mut self) -> Request {
        self.line = self.line.replace("HTTP/1.1", "HTTP/1.0");
        self
    }

    pub fn token(self, token: &str) -> Request {
        self.header("authorization", format!("Bearer {token}"))
    }

    pub fn send(self) -> Reply {
        self.try_send().expect("the server answers")
    }

    /// The lines of a stream.
    pub fn lines(self) -> Vec<Value> {
        let reply = self.old_style().header("accept-encoding", "gzip").send();
        assert_eq!(reply.status, 200, "{}", reply.body);
        reply.body.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The bytes of a download that must succeed, with that type.
    #[track_caller]
    pub fn file(self, media_type: &str) -> Vec<u8> {
        let (reply, body) = self.download();
        assert_eq!((reply.status, reply.header("content-type")), (200, Some(media_type)), "{}", reply.body);
        body
    }

    /// The reply, and its body as bytes.
    pub fn download(self) -> (Reply, Vec<u8>) {
        let mut bytes = Vec::new();
        self.old_style().open().unwrap().read_to_end(&mut bytes).unwrap();
        let reply = Reply::read(&bytes).unwrap();
        let body = bytes.split_off(reply.head.len() + 4);
        (reply, body)
    }

    /// Sends the request, and leaves the answer unread.
    pub fn open(self) -> io::Result<TcpStream> {
        let mut stream = TcpStream::connect(self.address)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        // A server that refuses a request need not read the rest of it, so only the answer counts.
        let _ = stream.write_all(self.text().as_bytes());
        Ok(stream)
    }

    /// The statuses of this request, sent over and over on one connection, faster than an allowance refills.
    pub fn over_and_over(self) -> impl Iterator<Item = u16> {
        let request = self.without("connection");
        let text = request.text();
        let stream = request.open().unwrap();
        let mut writer = stream.try_clone().unwrap();
        let lines = BufReader::new(stream).lines().map(Result::unwrap);
        let statuses = lines.filter_map(|line| line.split_once("HTTP/1.1 ")?.1[..3].parse().ok());
        statuses.enumerate().map(move |(answered, status)| {
            if answered % 100 == 0 {
                writer.write_all(text.repeat(100).as_bytes()).unwrap();
            }
            status
        })
    }

    fn text(&self) -> String {
        let headers: String =
            self.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        format!("{}\r\n{headers}\r\n{}", self.line, self.body)
    }

    pub fn try_send(self) -> io::Result<Reply> {
        let mut bytes = Vec::new();
        let _ = self.open()?.read_to_end(&mut bytes);
        Reply::read(&bytes)
    }

    /// The JSON of a request that must succeed.
    #[track_caller]
    pub fn ok(self) -> Value {
        self.send().json()
    }

    /// The message of a request that must be refused.
    #[track_caller]
    pub fn refused(self, status: u16, code: &str) -> String {
        self.send().refusal(status, code)
    }
}

impl Reply {
    fn read(bytes: &[u8]) -> io::Result<Reply> {
        let answer = String::from_utf8_lossy(bytes);
        let (head, body) = answer.split_once("\r\n\r\n").ok_or(io::ErrorKind::UnexpectedEof)?;
        Ok(Reply { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() })
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        assert!(self.status < 300, "{}: {}", self.status, self.body);
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub fn refusal(&self, status: u16, code: &str) -> String {
        let error: Value = serde_json::from_str(&self.body).unwrap_or_default();
        assert_eq!((self.status, error["code"].as_str()), (status, Some(code)), "{}", self.body);
        super::text(&error["error"])
    }
}
