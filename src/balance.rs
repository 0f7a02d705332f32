use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use clap::value_parser;
use hpchess_lab::{
    Draft,
    balance::Report,
    page,
    run::{REPORT_HTML, REPORT_JSON, Run},
    selfplay::{DOUBLINGS, Plan, Shard},
};
use hpchess_rules::Ruleset;
use hpchess_server::picture::{self, Look};
use serde::Serialize;

use crate::{
    input::VariantParser,
    progress::{self, Threads},
    view,
};

/// Measure a ruleset by self-play: fairness, length, piece values, mechanics
///
/// Writes games.pgn, report.json and report.html, and prints a summary. Every game is saved as it ends. Run the same
/// command again to carry on after a stop, or with more games to add to them.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  hpchess balance --variant battle --games 1000 --out runs/battle
  hpchess balance --variant idea.toml --games 8000 --shard 2/8 --out runs/idea-2")]
pub struct Args {
    /// hitpoint, battle, a preset or a ruleset file
    #[arg(long, value_parser = VariantParser, hide_possible_values = true)]
    variant: Ruleset,
    /// The games of the whole run, up to a million
    #[arg(long, value_name = "N", default_value_t = Plan::DEFAULT_GAMES)]
    #[arg(value_parser = value_parser!(u64).range(1..=Plan::MAX_GAMES))]
    games: u64,
    /// The positions that the engine looks at for each move
    #[arg(long, value_name = "N", default_value_t = Plan::DEFAULT_NODES)]
    #[arg(value_parser = value_parser!(u64).range(1..=Plan::MAX_NODES))]
    nodes: u64,
    /// Decides the openings: the same seed gives the same games
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The folder to write, or to carry on in
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Play only the Kth of N parts, for hpchess report to merge
    #[arg(long, value_name = "K/N", default_value_t = Shard::WHOLE, hide_default_value = true)]
    shard: Shard,
    /// Also measure depth of skill, with this many pairs of games for each of four doublings of thinking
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
    threads: Threads,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    ensure!(args.max_plies > args.opening_plies, "--max-plies must be more than --opening-plies");
    let plan = Plan {
        opening_plies: args.opening_plies.into(),
        max_plies: args.max_plies.into(),
        skill_pairs: args.skill.unwrap_or(0),
        ..Plan::new(args.variant, args.games, args.nodes, args.seed)
    };
    let mut run = Run::open(&args.out, plan, args.shard)?;
    let bar = progress::play(&mut run, args.threads)?;
    let report = run.finish(|| bar.inc(1))?;
    bar.finish_and_clear();
    publish(&report, &args.out)
}

/// Writes a report's two files.
pub fn save(report: &Report, folder: &Path) -> anyhow::Result<()> {
    let html = page::report(report, &|game, ply| picture::svg(game, ply, Look::DEFAULT));
    save_both(folder, (REPORT_JSON, report), (REPORT_HTML, html))
}

/// Writes figures as JSON and their page, each under its name.
pub fn save_both(
    folder: &Path,
    figures: (&str, &impl Serialize),
    page: (&str, String),
) -> anyhow::Result<()> {
    for (name, text) in [(figures.0, serde_json::to_string_pretty(figures.1)? + "\n"), page] {
        let path = folder.join(name);
        Draft::save(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// Saves a report, and prints its summary.
pub fn publish(report: &Report, folder: &Path) -> anyhow::Result<()> {
    save(report, folder)?;
    let mut out = view::stdout();
    writeln!(out, "{}", report.summary())?;
    Ok(writeln!(out, "The full report is {}", view::printable(&folder.join(REPORT_HTML).to_string_lossy()))?)
}
