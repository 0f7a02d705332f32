//! The engine over the Universal Chess Interface, with Stockfish's and Fairy-Stockfish's conventions.

mod go;
mod input;
mod job;
mod options;
mod output;
mod session;
mod worker;

use std::{
    io::{self, BufRead, Write},
    thread,
};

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
/// If reading or writing fails. A bad command is no such failure: it is answered with
/// `info string ERROR: ...`, and changes nothing.
pub fn run(mut input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
    let output = Output::new(output);
    thread::scope(|scope| {
        let mut session = Session::new(&output, Worker::spawn(scope, &output));
        while let Some(line) = input::read_line(&mut input)? {
            match line.map_err(Failure::Refused).and_then(|line| session.obey(&line)) {
                Ok(()) => {}
                Err(Failure::Refused(why)) => output.error(&why)?,
                Err(Failure::Io(error)) => return Err(error),
                Err(Failure::Quit) => break,
            }
        }
        session.wind_down()
    })
}

/// Why a command did not simply succeed.
enum Failure {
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
