use std::io::Write;

use clap::value_parser;
use hpchess_engine::Evaluation;
use hpchess_lab::{
    run::Run,
    selfplay::{Plan, check_start},
};
use hpchess_rules::Ruleset;

use crate::{
    flags::{NetworkFlag, RunFlags, Threads, VariantParser},
    progress, view,
};

/// Play self-play games for hpchess train to learn from
///
/// Every game is saved as it ends. Run the same command again to carry on after a stop, or with more games to add
/// to them. Shards need no merging: give hpchess train all their folders.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  hpchess datagen --variant idea.toml --games 5000 --out data/first
  hpchess datagen --variant idea.toml --games 10000 --seed 2 --network idea.nnue --out data/second")]
pub struct Args {
    /// hitpoint, battle, chess, a preset or a ruleset file
    #[arg(long, value_parser = VariantParser, hide_possible_values = true)]
    variant: Ruleset,
    /// The games of the whole run, up to a million
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = value_parser!(u64).range(1..=Plan::MAX_GAMES))]
    games: u64,
    /// About how many positions the engine looks at for each move, up to 100 million
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..=Plan::MAX_NODES))]
    nodes: u64,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    network: NetworkFlag,
    /// Play with the hand-written evaluation even in a built-in game
    #[arg(long, conflicts_with = "network")]
    no_network: bool,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    check_start(&args.variant)?;
    let usual = if args.no_network { Evaluation::HandWritten } else { Evaluation::Standard };
    let evaluation = args.network.evaluation(&args.variant, usual)?;
    let plan = Plan::for_training(args.variant, evaluation, args.games, args.nodes, args.run.seed);
    let mut run = Run::open(&args.run.out, plan, args.run.shard)?;
    let bar = progress::play(&mut run, args.threads.count())?;
    let (mut games, mut positions) = (0, 0);
    run.sort(|_, game| {
        (games, positions) = (games + 1, positions + game.scores.len() as u64);
        bar.inc(1);
    })?;
    bar.finish_and_clear();
    let (games, positions) = (view::count(games, "game"), view::count(positions, "position"));
    let folder = view::printable_path(&args.run.out);
    Ok(writeln!(view::stdout(), "{games} with {positions}, in {folder}")?)
}
