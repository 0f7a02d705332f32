//! A game in the terminal.

mod command;
mod forecast;
mod keeper;
mod prompt;
mod seats;
mod session;
mod setup;

use std::{
    panic::{self, AssertUnwindSafe},
    path::PathBuf,
};

use hpchess_engine::{Evaluation, Level, Strength};
use hpchess_rules::Ruleset;
use keeper::Keeper;
use prompt::Prompt;
use seats::Side;
use session::Session;

use crate::{
    flags::{Decoding, NetworkFlag, VariantParser},
    signals, view,
};

/// Play against the engine, or with a friend at one keyboard
///
/// However you leave, the game is saved, and the command that resumes it is printed.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  hpchess play
  hpchess play --variant battle --side black --level 6
  hpchess play hpchess-battle-1.pgn")]
pub struct Args {
    /// A saved game to resume
    #[arg(conflicts_with = "fen")]
    file: Option<PathBuf>,
    /// hitpoint, battle, chess, a preset or a ruleset file [default: the network's, or ask; hitpoint if input is piped]
    #[arg(long, value_parser = VariantParser, hide_possible_values = true)]
    variant: Option<Ruleset>,
    /// The side that you play, or both for two people [default: as saved, or the side to move]
    #[arg(long, ignore_case = true)]
    side: Option<Side>,
    /// The engine's strength, from 1 (for beginners) to 10 (full) [default: as saved, or 3]
    #[arg(long, value_name = "N")]
    level: Option<Level>,
    /// The same on a finer scale, in Elo
    #[arg(long, value_name = "N", conflicts_with = "level")]
    elo: Option<Strength>,
    #[command(flatten)]
    network: NetworkFlag,
    /// The position to start from
    #[arg(long)]
    fen: Option<String>,
    /// Which game to resume, in a file of several
    #[arg(long, value_name = "N", requires = "file", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    #[command(flatten)]
    decoding: Decoding,
    /// The longest that the engine thinks about a move or a hint, in milliseconds, up to an hour
    #[arg(long, value_name = "MS", default_value_t = 2000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=3_600_000))]
    movetime: u64,
    /// Fix the random choices: the engine's, and that of `--side random`
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Draw the board in plain letters, even where there is colour
    #[arg(long)]
    ascii: bool,
}

pub fn run(mut args: Args) -> anyhow::Result<()> {
    // The network may come through a pipe, so it is read only once.
    let chooser = if args.variant.is_none() && args.file.is_none() { args.network.read()? } else { None };
    if let Some(network) = &chooser {
        args.variant = Some(network.ruleset().clone());
    }
    let mut prompt = Prompt::new()?;
    let Some(start) = setup::start(&args, &mut prompt)? else { return Ok(()) };
    let evaluation = match chooser {
        Some(network) => Evaluation::Network(network),
        None => args.network.evaluation(start.record.game().ruleset(), Evaluation::Standard)?,
    };
    let keeper = Keeper::new(start.record.clone(), start.home);

    // A signal may come while the main thread waits for input or for the engine, so the handler saves.
    let (on_signal, restore_terminal) = (keeper.clone(), prompt::terminal_restorer());
    signals::on_stop(move || {
        let saved = on_signal.farewell().inspect_err(|error| view::complain(format_args!("{error:#}")));
        restore_terminal();
        std::process::exit(saved.is_err().into());
    })?;

    // Not even a panic in the engine may take the game with it.
    let session = Session::new(&args, &start.record, evaluation, keeper.clone(), prompt);
    let played = panic::catch_unwind(AssertUnwindSafe(|| session.run(&start.record)));
    keeper.farewell()?;
    played.unwrap_or_else(|cause| panic::resume_unwind(cause))
}
