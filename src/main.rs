//! The `hpchess` command. Each subcommand is a module with its `Args` and a `run` function. The modules
//! `flags`, `input`, `progress`, `publish`, `signals` and `view` hold what they share.

mod analyse;
mod balance;
mod bench;
mod compare;
mod completions;
mod datagen;
mod diagram;
mod flags;
mod games;
mod input;
mod learn;
mod manpages;
mod matches;
mod perft;
mod play;
mod progress;
mod publish;
mod puzzles;
mod replay;
mod report;
mod rules;
mod serve;
mod signals;
mod static_site;
mod sweep;
mod train;
mod tune;
mod view;

use std::{io, process::ExitCode};

use clap::{Parser, Subcommand};

/// Chess with hit points: play, study and design Hit-point Chess and BattleChess
#[derive(Debug, Parser)]
#[command(
    name = "hpchess",
    version,
    max_term_width = 100,
    after_help = "With no command, hpchess starts the server and opens it in your browser."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is only ever one")]
enum Command {
    Serve(serve::Args),
    Games(games::Args),
    Play(play::Args),
    Replay(replay::Args),
    Analyse(analyse::Args),
    Diagram(diagram::Args),
    Puzzles(puzzles::Args),
    Rules(rules::Args),
    Match(matches::Args),
    Balance(balance::Args),
    Report(report::Args),
    Compare(compare::Args),
    Sweep(sweep::Args),
    Tune(tune::Args),
    Learn(learn::Args),
    Datagen(datagen::Args),
    Train(train::Args),
    Perft(perft::Args),
    Bench(bench::Args),
    Completions(completions::Args),
    Manpages(manpages::Args),
    #[command(hide = true)]
    StaticSite(static_site::Args),
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            view::complain(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run() -> anyhow::Result<()> {
    signals::survive_file_size_limit()?;
    match Cli::parse().command.unwrap_or_else(|| Command::Serve(serve::Args::with_browser())) {
        Command::Serve(args) => serve::run(args),
        Command::Games(args) => games::run(args),
        Command::Play(args) => play::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Analyse(args) => analyse::run(args),
        Command::Diagram(args) => diagram::run(args),
        Command::Puzzles(args) => puzzles::run(args),
        Command::Rules(args) => rules::run(args),
        Command::Match(args) => matches::run(args),
        Command::Balance(args) => balance::run(args),
        Command::Report(args) => report::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Sweep(args) => sweep::run(args),
        Command::Tune(args) => tune::run(args),
        Command::Learn(args) => learn::run(args),
        Command::Datagen(args) => datagen::run(args),
        Command::Train(args) => train::run(args),
        Command::Perft(args) => perft::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Completions(args) => completions::run(args),
        Command::Manpages(args) => manpages::run(args),
        Command::StaticSite(args) => static_site::run(args),
    }
}

/// A reader such as `head` has seen enough, which is no fault.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
