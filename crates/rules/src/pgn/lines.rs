//! A stream as numbered lines of bounded length.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{Error, MAX_GAME_BYTES};
use crate::words::NOT_UTF8;

pub(super) struct Lines<R> {
    /// Gone once it has ended or failed.
    input: Option<BufReader<DecodeReaderBytes<R, Vec<u8>>>>,
    line: String,
    /// How much of the line has been read.
    consumed: usize,
    /// The line ended in CR, so an LF may still belong to its end.
    after_cr: bool,
    pub(super) number: usize,
    /// All the bytes that have been passed over.
    pub(super) offset: usize,
    /// What was wrong with the bytes of the line.
    pub(super) fault: Option<Error>,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(input: R) -> Lines<R> {
        let decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        let input = Some(BufReader::new(decoder));
        Lines { input, line: String::new(), consumed: 0, after_cr: false, number: 0, offset: 0, fault: None }
    }

    pub(super) fn rest(&self) -> &str {
        &self.line[self.consumed..]
    }

    pub(super) fn consume(&mut self, bytes: usize) {
        self.consumed += bytes;
        self.offset += bytes;
    }

    /// Drops what is left of this line and goes to the next, if there is one.
    pub(super) fn advance(&mut self) -> bool {
        self.offset += self.rest().len() + 1;
        self.consumed = 0;
        let mut bytes = std::mem::take(&mut self.line).into_bytes();
        bytes.clear();
        match self.read_line(&mut bytes) {
            Ok(true) => self.number += 1,
            end => {
                self.input = None;
                self.fault = end.err().map(|error| Error::at(self.number + 1, error)).or(self.fault.take());
                return false;
            }
        }
        if bytes.len() > MAX_GAME_BYTES {
            bytes.clear();
            let message = format!("a line may be at most {} MB long", MAX_GAME_BYTES >> 20);
            self.fault = Some(Error::at(self.number, message));
        }
        bytes.truncate(bytes.trim_ascii_end().len());
        self.line = String::from_utf8(bytes).unwrap_or_else(|error| {
            self.fault = Some(Error::at(self.number, NOT_UTF8));
            // The game is refused, but its shape still shows where the next one begins.
            String::from_utf8_lossy(error.as_bytes()).into_owned()
        });
        true
    }

    /// Reads through an LF, a CR or both. Of a line that is too long, it keeps just enough to show that.
    fn read_line(&mut self, bytes: &mut Vec<u8>) -> io::Result<bool> {
        let Some(input) = &mut self.input else { return Ok(false) };
        loop {
            let buffer = match input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok([]) => return Ok(!bytes.is_empty()),
                other => other?,
            };
            if std::mem::take(&mut self.after_cr) && buffer[0] == b'\n' {
                input.consume(1);
                continue;
            }
            let length = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(buffer.len());
            if bytes.len() <= MAX_GAME_BYTES {
                bytes.extend(&buffer[..length]);
            }
            let end = buffer.get(length).copied();
            input.consume(length + usize::from(end.is_some()));
            if let Some(end) = end {
                self.after_cr = end == b'\r';
                return Ok(true);
            }
        }
    }
}
