//! A stream as numbered lines of bounded length.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{Error, MAX_GAME_BYTES};

pub(super) struct Lines<R> {
    /// Gone once it has ended or failed.
    input: Option<BufReader<DecodeReaderBytes<R, Vec<u8>>>>,
    /// What the last read gave. A lone CR ends a line too, so this may hold several.
    chunk: String,
    /// The unread part of the current line.
    unread: std::ops::Range<usize>,
    pub(super) number: usize,
    /// All the bytes that have been passed over.
    pub(super) offset: usize,
    /// What was wrong with the bytes of the last read.
    pub(super) fault: Option<Error>,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(input: R) -> Lines<R> {
        let decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        let input = Some(BufReader::new(decoder));
        Lines { input, chunk: String::new(), unread: 0..0, number: 0, offset: 0, fault: None }
    }

    pub(super) fn rest(&self) -> &str {
        &self.chunk[self.unread.clone()]
    }

    pub(super) fn consume(&mut self, bytes: usize) {
        self.unread.start += bytes;
        self.offset += bytes;
    }

    /// Drops what is left of this line and goes to the next, if there is one.
    pub(super) fn advance(&mut self) -> bool {
        self.consume(self.unread.len());
        let mut start = self.unread.end + 1;
        if start >= self.chunk.len() {
            (start, self.unread) = (0, 0..0);
            if !self.refill() {
                return false;
            }
        }
        self.unread = start..self.chunk[start..].find('\r').map_or(self.chunk.len(), |length| start + length);
        self.number += 1;
        self.offset += 1;
        true
    }

    fn refill(&mut self) -> bool {
        let mut bytes = std::mem::take(&mut self.chunk).into_bytes();
        bytes.clear();
        let line = self.number + 1;
        match self.read_line(&mut bytes) {
            Ok(true) => {}
            end => {
                self.input = None;
                self.fault = end.err().map(|error| Error::at(line, error)).or(self.fault.take());
                return false;
            }
        }
        bytes.truncate(bytes.trim_ascii_end().len());
        self.chunk = String::from_utf8(bytes).unwrap_or_else(|error| {
            self.fault = Some(Error::at(line, "the text is not UTF-8: save the file in that encoding"));
            // The game is refused, but its shape still shows where the next one begins.
            String::from_utf8_lossy(error.as_bytes()).into_owned()
        });
        true
    }

    fn read_line(&mut self, bytes: &mut Vec<u8>) -> io::Result<bool> {
        let Some(input) = &mut self.input else { return Ok(false) };
        let length = input.take(MAX_GAME_BYTES as u64 + 1).read_until(b'\n', bytes)?;
        if length > MAX_GAME_BYTES {
            bytes.clear();
            let message = format!("a line may be at most {} MB long", MAX_GAME_BYTES >> 20);
            self.fault = Some(Error::at(self.number + 1, message));
            input.skip_until(b'\n')?;
        }
        Ok(length > 0)
    }
}
