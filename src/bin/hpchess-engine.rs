//! The engine as a UCI program.

use std::{
    env,
    io::{self, Write},
    process::ExitCode,
};

use hpchess_engine::{bench, uci};

const USAGE: &str = "\
An engine for Hit-point Chess and BattleChess

Usage: hpchess-engine            Speak UCI on standard input and output
       hpchess-engine bench      Search fixed positions, and print the nodes and the speed
       hpchess-engine --version  Print the version

To play against it, run: hpchess play";

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let arguments: Vec<_> = arguments.iter().map(|argument| argument.to_str()).collect();
    let mut stdout = io::stdout();
    let outcome = match arguments[..] {
        [] => uci::run(io::stdin().lock(), stdout),
        [Some("bench")] => bench(&stdout).and_then(|result| writeln!(stdout, "{result}")),
        [Some("--version" | "-V")] => writeln!(stdout, "hpchess-engine {}", env!("CARGO_PKG_VERSION")),
        [Some("--help" | "-h")] => writeln!(stdout, "{USAGE}"),
        _ => {
            eprintln!("error: unexpected arguments\n\n{USAGE}");
            return ExitCode::from(2);
        }
    };
    match outcome {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
