//! The engine over the Universal Chess Interface, with Stockfish's and Fairy-Stockfish's conventions.

mod go;
mod input;
mod job;
mod options;
mod output;
mod refusals;
mod session;
mod worker;

use std::{
    io::{self, BufRead, Write},
    thread,
};

use input::Lines;
use output::Output;
use session::Session;
use worker::Worker;

/// Obeys commands until `quit` or the end of input. Searches and counts run on a second thread, which ends before this
/// returns.
///
/// ```
/// let mut output = Vec::new();
/// hpchess_engine::uci::run(&b"position startpos moves e2e4\ngo depth 3\n"[..], &mut output)?;
/// assert!(String::from_utf8_lossy(&output).contains("\nbestmove "));
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
///
/// If reading or writing fails, or 10,000 lines or 16 MB in a row hold no command. A bad command is no such failure:
/// it is answered with `info string ERROR: ...`.
pub fn run(input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
    let output = Output::new(output);
    thread::scope(|scope| {
        let mut session = Session::new(&output, Worker::spawn(scope, &output));
        let mut lines = Lines::new(input);
        while let Some(line) = lines.read()? {
            match session.hear(line) {
                Err(Failure::NoCommand) => continue,
                Ok(()) => {}
                Err(Failure::Refused(why)) => output.error(&why)?,
                Err(Failure::Io(error)) => return Err(error),
                Err(Failure::Quit) => break,
            }
            lines.made_sense();
        }
        session.wind_down()
    })
}

/// Why a command did not simply succeed.
enum Failure {
    /// The line was blank, or has been reported.
    NoCommand,
    Refused(String),
    Io(io::Error),
    Quit,
}

impl From<String> for Failure {
    fn from(why: String) -> Failure {
        Failure::Refused(why)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Io(error)
    }
}
