//! A stream as numbered lines of bounded length.

use std::{
    collections::VecDeque,
    fmt,
    io::{self, BufRead, BufReader, Read},
    mem,
};

use encoding_rs_io::DecodeReaderBytes;

use super::{
    Encoding, Error,
    limits::{MAX_BYTES_AHEAD, MAX_TEXT_BYTES},
    token::is_gap,
};

pub(super) struct Lines<R> {
    /// Gone once it has ended or been stopped.
    input: Option<BufReader<DecodeReaderBytes<R, Vec<u8>>>>,
    pub(super) encoding: Encoding,
    line: String,
    /// How much of the line has been read.
    consumed: usize,
    /// The lines after it that have been looked at.
    ahead: VecDeque<Line>,
    /// The last line ended in CR, so an LF may still belong to its end.
    after_cr: bool,
    pub(super) number: usize,
    /// The bytes that have been passed over since this was last set to 0, as it is for each game.
    pub(super) passed: usize,
    /// What was wrong with the bytes of the line.
    pub(super) fault: Option<Error>,
    /// Why the lines end before the stream does.
    pub(super) stopped: Option<Error>,
}

struct Line {
    text: String,
    is_garbled: bool,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(input: R, encoding: Encoding) -> Lines<R> {
        Lines {
            input: Some(BufReader::new(encoding.decode(input))),
            encoding,
            line: String::new(),
            consumed: 0,
            ahead: VecDeque::new(),
            after_cr: false,
            number: 0,
            passed: 0,
            fault: None,
            stopped: None,
        }
    }

    pub(super) fn rest(&self) -> &str {
        &self.line[self.consumed..]
    }

    pub(super) fn consume(&mut self, bytes: usize) {
        self.consumed += bytes;
        self.passed += bytes;
    }

    /// Drops what is left of this line and goes to the next, if there is one.
    pub(super) fn advance(&mut self) -> bool {
        self.passed += self.rest().len() + 1;
        if self.passed > MAX_TEXT_BYTES && (self.input.is_some() || !self.ahead.is_empty()) {
            self.stop(format!("a game may have at most {} MB of text", MAX_TEXT_BYTES >> 20));
        }
        self.consumed = 0;
        let spare = mem::take(&mut self.line);
        let Some(line) = self.ahead.pop_front().or_else(|| self.read(spare)) else { return false };
        self.number += 1;
        self.line = line.text;
        if line.is_garbled {
            self.fault = Some(Error::wrong_encoding(self.number, self.encoding));
        }
        true
    }

    /// The first answer that `judge` has for the lines after this one, which stay unread. Blank ones are left out.
    pub(super) fn look_ahead<T>(&mut self, mut judge: impl FnMut(&str) -> Option<T>) -> Option<T> {
        let (mut index, mut bytes) = (0, 0);
        while bytes < MAX_BYTES_AHEAD {
            if index == self.ahead.len() {
                let line = self.read(String::new())?;
                self.ahead.push_back(line);
            }
            let line = &self.ahead[index].text;
            if let Some(answer) =
                Some(line.trim_start_matches(is_gap)).filter(|line| !line.is_empty()).and_then(&mut judge)
            {
                return Some(answer);
            }
            (index, bytes) = (index + 1, bytes + line.len() + 1);
        }
        None
    }

    /// Gives up on the stream, from the middle of this line on.
    pub(super) fn stop(&mut self, cause: impl fmt::Display) {
        self.stopped.get_or_insert(Error::at(self.number, format!("{cause}, so reading stops here")));
        (self.input, self.consumed) = (None, self.line.len());
        self.ahead.clear();
    }

    /// What is wrong at the end of the lines.
    pub(super) fn take_fault(&mut self) -> Option<Error> {
        self.stopped.take().or(self.fault.take())
    }

    /// The next line of the stream, in the room that `spare` has.
    fn read(&mut self, spare: String) -> Option<Line> {
        let mut bytes = spare.into_bytes();
        bytes.clear();
        match self.read_bytes(&mut bytes) {
            Ok(true) => {}
            end => {
                self.input = None;
                let failure = end.err().map(|error| Error::at(self.number + self.ahead.len() + 1, error));
                self.stopped = self.stopped.take().or(failure);
                return None;
            }
        }
        // Blanks at the end count, or a stream of them would have no limit.
        self.passed += bytes.len() - bytes.trim_ascii_end().len();
        bytes.truncate(bytes.trim_ascii_end().len());
        Some(match String::from_utf8(bytes) {
            Ok(text) => Line { is_garbled: self.encoding.has_garbled(&text), text },
            // The game is refused, but its shape still shows where the next one begins.
            Err(error) => Line { text: String::from_utf8_lossy(error.as_bytes()).into(), is_garbled: true },
        })
    }

    /// Reads through an LF, a CR or both.
    fn read_bytes(&mut self, bytes: &mut Vec<u8>) -> io::Result<bool> {
        let Some(input) = &mut self.input else { return Ok(false) };
        loop {
            let buffer = match input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok([]) => return Ok(!bytes.is_empty()),
                other => other?,
            };
            if mem::take(&mut self.after_cr) && buffer[0] == b'\n' {
                input.consume(1);
                continue;
            }
            let length = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(buffer.len());
            if bytes.len() + length > MAX_TEXT_BYTES {
                let most = MAX_TEXT_BYTES >> 20;
                return Err(io::Error::other(format!(
                    "a line may be at most {most} MB long, so reading stops here"
                )));
            }
            bytes.extend(&buffer[..length]);
            let end = buffer.get(length).copied();
            input.consume(length + usize::from(end.is_some()));
            if let Some(end) = end {
                self.after_cr = end == b'\r';
                return Ok(true);
            }
        }
    }
}
