//! The pipes to an engine. Each has a thread, so that nothing the engine does can block the referee.

use std::{
    io::{self, BufRead, BufReader, PipeReader, PipeWriter, Read, Write},
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender},
    },
    thread,
    time::Instant,
};

use super::{Info, process::Process};
use crate::matches::forfeit::{Forfeit, Offence};

const MAX_LINE_BYTES: u64 = 1 << 20;
/// The most that an engine may write in answer to one command.
const MAX_ANSWER_BYTES: usize = 16 << 20;

/// A line from an engine, other than a report on its search.
pub(super) struct Heard {
    /// With one space between its words.
    pub(super) line: String,
    /// When it was read, so that the referee's own delays are not on the engine's clock.
    pub(super) at: Instant,
    /// For a `bestmove`, the last that was reported of its search.
    pub(super) info: Info,
}

pub(super) struct Link {
    // Dropped first, which tells the engine to quit before its process is waited for.
    commands: Sender<String>,
    answers: Receiver<Result<Heard, Forfeit>>,
    answer_bytes: Arc<AtomicUsize>,
    process: Option<Process>,
}

impl Link {
    pub(super) fn to_ours() -> io::Result<Link> {
        Link::new(|input, output| {
            thread::Builder::new().spawn(|| hpchess_engine::uci::run(BufReader::new(input), output))?;
            Ok(None)
        })
    }

    pub(super) fn to_program(path: &Path, arguments: &[String]) -> io::Result<Link> {
        Link::new(|input, output| Process::spawn(path, arguments, input, output).map(Some))
    }

    fn new(start: impl FnOnce(PipeReader, PipeWriter) -> io::Result<Option<Process>>) -> io::Result<Link> {
        let ((input, to_engine), (from_engine, output)) = (io::pipe()?, io::pipe()?);
        let process = start(input, output)?;
        let ((commands, to_write), (read, answers)) = (mpsc::channel(), mpsc::sync_channel(64));
        let answer_bytes = Arc::new(AtomicUsize::new(0));
        let count = Arc::clone(&answer_bytes);
        thread::Builder::new().spawn(|| write_all(to_write, to_engine))?;
        thread::Builder::new().spawn(move || read_all(from_engine, &count, &read))?;
        Ok(Link { commands, answers, answer_bytes, process })
    }

    /// An engine that no longer listens shows in its answers, so sending cannot fail.
    pub(super) fn send(&self, lines: String) {
        self.answer_bytes.store(0, Relaxed);
        self.commands.send(lines + "\n").ok();
    }

    /// The next line, unless the deadline passes first. A line that is already here is given, however late it came.
    pub(super) fn hear(&mut self, deadline: Instant) -> Result<Option<Heard>, Forfeit> {
        match self.answers.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(answer) => answer.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                Err(Offence::Crash
                    .because(self.process.as_mut().map_or("it ended".into(), Process::obituary)))
            }
        }
    }
}

/// A line's command and what follows it. Unknown words before a command are skipped, as the protocol asks.
pub(super) fn command_in(mut line: &str) -> (&str, &str) {
    const COMMANDS: [&str; 8] =
        ["id", "uciok", "readyok", "bestmove", "copyprotection", "registration", "info", "option"];
    loop {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        if word.is_empty() || COMMANDS.contains(&word) {
            return (word, rest);
        }
        line = rest;
    }
}

fn single_spaced(text: &str) -> String {
    text.trim_start_matches('\u{feff}').split_whitespace().collect::<Vec<_>>().join(" ")
}

fn write_all(commands: Receiver<String>, mut engine: PipeWriter) -> io::Result<()> {
    commands.into_iter().chain(["quit\n".into()]).try_for_each(|lines| engine.write_all(lines.as_bytes()))
}

fn read_all(engine: PipeReader, count: &AtomicUsize, answers: &SyncSender<Result<Heard, Forfeit>>) {
    let (mut engine, mut bytes, mut info) = (BufReader::new(engine), Vec::new(), Info::default());
    while let Ok(length @ 1..) = engine.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes) {
        // A short line costs as much to handle as a longer one.
        if length as u64 == MAX_LINE_BYTES || count.fetch_add(length.max(64), Relaxed) > MAX_ANSWER_BYTES {
            answers.send(Err(Offence::Flood.because("it wrote far more than any answer needs"))).ok();
            return;
        }
        let line = single_spaced(&String::from_utf8_lossy(&bytes));
        let (command, rest) = command_in(&line);
        if command == "info" && !rest.starts_with("string") {
            info.update(rest);
        } else {
            let info = if command == "bestmove" { std::mem::take(&mut info) } else { Info::default() };
            if answers.send(Ok(Heard { line, at: Instant::now(), info })).is_err() {
                return;
            }
        }
        bytes.clear();
    }
}
