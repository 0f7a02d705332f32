use std::{fs, io::Write, path::PathBuf, time::Duration};

use anyhow::{Context, ensure};
use clap::value_parser;
use hpchess_lab::{
    AtomicFile,
    selfplay::Plan,
    tune::{Goals, Settings, Tuner},
};
use hpchess_rules::Ruleset;
use indicatif::ProgressStyle;

use crate::{
    flags::{Threads, VariantParser, duration},
    input, progress, view,
};

/// The length of the progress bar.
const STEPS: u64 = 10_000;

/// Search a ruleset's numbers for a better game
///
/// Aims at goals for fairness, length, finishing, pieces and mechanics, with as few changes as it can.
/// Checks the winner against your ruleset on fresh games, and writes it as a ruleset file. Run the same command again
/// to carry on after a stop.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  hpchess tune --variant battle --max-changes 2 --out better.toml
  hpchess tune --variant idea.toml --print-goals > goals.toml
  hpchess tune --variant idea.toml --goals goals.toml --time 1h --out idea-2.toml")]
pub struct Args {
    /// The ruleset to start from: hitpoint, battle, chess, a preset or a ruleset file
    #[arg(long, value_parser = VariantParser, hide_possible_values = true)]
    variant: Ruleset,
    /// A TOML file of goals, and of bounds on the numbers [default: the game's own]
    #[arg(long, value_name = "FILE")]
    goals: Option<PathBuf>,
    /// Change at most this many numbers, up to 100 [default: as the goal file says, or any number]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=Goals::MAX_CHANGES as i64))]
    max_changes: Option<u8>,
    /// Print the goals and bounds as a file to edit, and stop
    #[arg(long, conflicts_with = "out")]
    print_goals: bool,
    /// The ruleset file to write. Until then, the run is kept beside it in FILE.tuning
    #[arg(long, value_name = "FILE", required_unless_present = "print_goals")]
    out: Option<PathBuf>,
    /// Replace the ruleset file if there is one
    #[arg(long)]
    force: bool,
    /// For the whole run, such as 90s, 10m or "1h 30m", up to a week
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = duration)]
    time: Duration,
    /// Stop at this many games (100 to a million), if time allows: the same seed then gives the same result
    #[arg(long, value_name = "N", default_value_t = Settings::MAX_GAMES)]
    #[arg(value_parser = value_parser!(u64).range(Settings::MIN_GAMES..=Settings::MAX_GAMES))]
    games: u64,
    /// The positions that the engine looks at for each move of the search, up to 50000. The check has
    /// four times as many
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = value_parser!(u64).range(1..=Settings::MAX_NODES))]
    nodes: u64,
    /// Decides the candidates and the openings
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Stop a game as unfinished at this length, from 10 to 5000
    #[arg(long, value_name = "N", default_value_t = Plan::DEFAULT_MAX_PLIES as u16)]
    #[arg(value_parser = value_parser!(u16).range(10..=Plan::MAX_PLIES as i64))]
    max_plies: u16,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut goals = match &args.goals {
        Some(path) => {
            Goals::read(input::open(path)?, &args.variant).with_context(|| path.display().to_string())?
        }
        None => Goals::standard(&args.variant),
    };
    if let Some(most) = args.max_changes {
        goals.limit_changes(most.into()).map_err(anyhow::Error::msg).context("--max-changes")?;
    }
    let Some(out) = &args.out else { return Ok(write!(view::stdout(), "{}", goals.to_toml())?) };
    let is_folder = out.is_dir() || out.to_string_lossy().ends_with(std::path::is_separator);
    ensure!(!is_folder, "{} is a folder: --out names the ruleset file to write", out.display());
    ensure!(args.force || !out.exists(), "{} exists: choose another --out, or pass --force", out.display());

    let Args { time, games, nodes, seed, .. } = args;
    let (max_plies, threads) = (args.max_plies.into(), args.threads.count());
    let log = out.with_added_extension("tuning");
    let mut tuner = Tuner::open(&goals, Settings { time, games, nodes, seed, max_plies, threads }, &log)?;
    if let (games @ 1.., spent) = tuner.resumed() {
        let spent = humantime::format_duration(Duration::from_secs(spent.as_secs()));
        view::note(format_args!("Carrying on after {} and {spent}.", view::count(games, "game")));
    }

    let style = ProgressStyle::with_template("{wide_bar} {msg} ({eta} left)")?;
    let bar = progress::bar(STEPS, "").with_style(style);
    progress::explain_interruption(&bar)?;
    let check = tuner.run(&out.file_stem().unwrap_or_default().to_string_lossy(), |now| {
        bar.set_message(format!("{}, {}", now.activity, view::count(now.games, "game")));
        let is_first = bar.position() == 0;
        bar.set_position((now.done * STEPS as f64) as u64);
        if is_first {
            // What earlier sittings did must not hurry the estimate.
            bar.reset_eta();
        }
    });
    bar.finish_and_clear();
    let check = check?;

    let save = if args.force { AtomicFile::save } else { AtomicFile::save_new };
    save(out, check.winner().to_toml()).with_context(|| format!("cannot write {}", out.display()))?;
    // While the tuner still holds it, so that no other process has taken it up.
    fs::remove_file(&log).with_context(|| format!("cannot remove {}", log.display()))?;
    Ok(writeln!(view::stdout(), "{}Wrote {}", check.summary(), view::printable_path(out))?)
}
