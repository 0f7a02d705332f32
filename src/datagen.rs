use std::{io::Write, path::PathBuf};

use clap::value_parser;
use hpchess_engine::Evaluation;
use hpchess_lab::{
    run::Run,
    selfplay::{Plan, Purpose, Shard},
};
use hpchess_rules::Ruleset;

use crate::{
    input::{self, VariantParser},
    progress::{self, Threads},
    view,
};

/// More than a balance run has, for positions that the engine would not get into by itself.
const OPENING_PLIES: usize = 10;

/// Play self-play games for hpchess train to learn from
///
/// Every game is saved as it ends. Run the same command again to carry on after a stop, or with more games to add
/// to them. Shards need no merging: give hpchess train all their folders.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  hpchess datagen --variant idea.toml --games 5000 --out data/first
  hpchess datagen --variant idea.toml --games 10000 --seed 2 --network idea.nnue --out data/second")]
pub struct Args {
    /// hitpoint, battle, a preset or a ruleset file
    #[arg(long, value_parser = VariantParser, hide_possible_values = true)]
    variant: Ruleset,
    /// The games of the whole run, up to a million
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = value_parser!(u64).range(1..=Plan::MAX_GAMES))]
    games: u64,
    /// About how many positions the engine looks at for each move
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..=Plan::MAX_NODES))]
    nodes: u64,
    /// Decides the openings: the same seed gives the same games
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The folder to write, or to carry on in
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Play only the Kth of N parts
    #[arg(long, value_name = "K/N", default_value_t = Shard::WHOLE, hide_default_value = true)]
    shard: Shard,
    /// The network that plays [default: the engine's own in a built-in game, and otherwise none]
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Play with the hand-written evaluation even in a built-in game
    #[arg(long, conflicts_with = "network")]
    no_network: bool,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let evaluation = match &args.network {
        Some(path) => Evaluation::Network(input::network(path, &args.variant)?),
        None if args.no_network => Evaluation::HandWritten,
        None => Evaluation::Standard,
    };
    let plan = Plan {
        purpose: Purpose::Training(evaluation),
        opening_plies: OPENING_PLIES,
        ..Plan::new(args.variant, args.games, args.nodes, args.seed)
    };
    let mut run = Run::open(&args.out, plan, args.shard)?;
    let bar = progress::play(&mut run, args.threads)?;
    let (mut games, mut positions) = (0, 0);
    run.sort(|_, game| {
        (games, positions) = (games + 1, positions + game.scores.len() as u64);
        bar.inc(1);
    })?;
    bar.finish_and_clear();
    let (games, positions) = (view::count(games, "game"), view::count(positions, "position"));
    let folder = view::printable(&args.out.to_string_lossy());
    Ok(writeln!(view::stdout(), "{games} with {positions}, in {folder}")?)
}
