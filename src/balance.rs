use anyhow::ensure;
use clap::value_parser;
use hpchess_lab::{
    run::Run,
    selfplay::{DOUBLINGS, Plan},
};
use hpchess_rules::Ruleset;

use crate::{
    flags::{NetworkFlag, RunFlags, Threads, VariantParser},
    progress, publish,
};

/// Measure a ruleset by self-play: fairness, length, piece values, mechanics
///
/// Writes games.pgn, report.json and report.html, and prints a summary. Every game is saved as it ends. Run the same
/// command again to carry on after a stop, or with more games to add to them. hpchess report merges shards.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  hpchess balance --variant battle --games 1000 --out runs/battle
  hpchess balance --variant idea.toml --games 8000 --shard 2/8 --out runs/idea-2")]
pub struct Args {
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    network: NetworkFlag,
}

// A sweep takes the same. A doc comment would become the command's own help.
#[derive(Debug, clap::Args)]
pub struct Flags {
    /// hitpoint, battle, chess, a preset or a ruleset file
    #[arg(long, value_parser = VariantParser, hide_possible_values = true)]
    variant: Ruleset,
    /// The games of the whole run, up to a million
    #[arg(long, value_name = "N", default_value_t = Plan::DEFAULT_GAMES)]
    #[arg(value_parser = value_parser!(u64).range(1..=Plan::MAX_GAMES))]
    games: u64,
    /// About how many positions the engine looks at for each move, up to 100 million
    #[arg(long, value_name = "N", default_value_t = Plan::DEFAULT_NODES)]
    #[arg(value_parser = value_parser!(u64).range(1..=Plan::MAX_NODES))]
    nodes: u64,
    #[command(flatten)]
    pub run: RunFlags,
    /// Also measure depth of skill, with this many pairs of games (up to 125000) for each of four doublings
    /// of thinking
    /// [default: 100]
    #[arg(long, value_name = "PAIRS", num_args = 0..=1, default_missing_value = "100")]
    #[arg(value_parser = value_parser!(u64).range(0..=Plan::MAX_GAMES / DOUBLINGS / 2))]
    skill: Option<u64>,
    /// The random moves that open each game, up to 40
    #[arg(long, value_name = "N", default_value_t = Plan::DEFAULT_OPENING_PLIES as u16)]
    #[arg(value_parser = value_parser!(u16).range(0..=Plan::MAX_OPENING_PLIES as i64))]
    opening_plies: u16,
    /// Stop a game as unfinished at this length, up to 5000
    #[arg(long, value_name = "N", default_value_t = Plan::DEFAULT_MAX_PLIES as u16)]
    #[arg(value_parser = value_parser!(u16).range(1..=Plan::MAX_PLIES as i64))]
    max_plies: u16,
    #[command(flatten)]
    pub threads: Threads,
}

impl Flags {
    pub fn plan(&self) -> anyhow::Result<Plan> {
        ensure!(self.max_plies > self.opening_plies, "--max-plies must be more than --opening-plies");
        Ok(Plan {
            opening_plies: self.opening_plies.into(),
            max_plies: self.max_plies.into(),
            skill_pairs: self.skill.unwrap_or(0),
            ..Plan::new(self.variant.clone(), self.games, self.nodes, self.run.seed)
        })
    }
}

pub fn run(Args { flags: args, network }: Args) -> anyhow::Result<()> {
    let mut plan = args.plan()?;
    plan.evaluation = network.evaluation(&plan.ruleset, plan.evaluation)?;
    let mut run = Run::open(&args.run.out, plan, args.run.shard)?;
    let bar = progress::play(&mut run, args.threads.count())?;
    let report = run.finish(|| bar.inc(1))?;
    bar.finish_and_clear();
    publish::report(&report, &args.run.out)
}
