use std::{fs, io::Write, path::PathBuf, time::Duration};

use anyhow::{Context, bail};
use hpchess_lab::{
    AtomicFile,
    learn::{Generation, Learner, Phase, Settings},
};
use hpchess_rules::Ruleset;
use indicatif::{ProgressBar, ProgressStyle};

use crate::{
    flags::{Threads, VariantParser, duration},
    progress, train, view,
};

/// Teach the engine a ruleset, by self-play, in the time that you give it
///
/// Each generation plays games, trains a network on them, and keeps it if it wins a match against the best so far. The
/// games and networks are saved in FILE.learning. Run the same command again to carry on after a stop, or with more time
/// to go further. play, serve, analyse and balance take the result as --network.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  hpchess learn --variant idea.toml --time 10m --out idea.nnue
  hpchess play --network idea.nnue")]
pub struct Args {
    /// hitpoint, battle, chess, a preset or a ruleset file
    #[arg(long, value_parser = VariantParser, hide_possible_values = true)]
    variant: Ruleset,
    /// About how long to take in all, such as 90s, 10m or 2h, up to a week
    #[arg(long, default_value = "10m", value_parser = duration)]
    time: Duration,
    /// The network file to write. An earlier network there is replaced
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Decides the openings and the first weights
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(Args { variant, time, out, seed, threads }: Args) -> anyhow::Result<()> {
    train::check_destination(&out)?;
    let (title, folder) = (view::title(&variant), out.with_added_extension("learning"));
    let mut learner = Learner::open(variant, Settings { time, seed, threads: threads.count() }, &folder)?;
    if learner.spent().as_secs() > 0 {
        let spent = humantime::format_duration(Duration::from_secs(learner.spent().as_secs()));
        view::note(format_args!("Carrying on after {spent}."));
    }
    let bar = ProgressBar::new(time.as_secs()).with_style(ProgressStyle::with_template("{wide_bar} {msg}")?);
    progress::explain_interruption(&bar)?;

    // The table only shows progress, so the learning outlives whoever reads it.
    let show = |row: String| bar.suspend(|| drop(writeln!(view::stdout(), "{row}")));
    show(format!("{title}\ngeneration    games  Elo over the best so far"));
    (1..).zip(learner.generations()).for_each(|(number, generation)| show(row(number, generation)));
    let mut watch = |phase: Phase, spent: Duration| {
        let left = humantime::format_duration(Duration::from_secs(time.saturating_sub(spent).as_secs()));
        bar.set_position(spent.as_secs());
        bar.set_message(format!("{} ({left} left)", ["playing", "training", "checking"][phase as usize]));
    };
    loop {
        if let Some(best) = learner.best() {
            let copy = fs::read(learner.network_path(best)).and_then(|file| AtomicFile::save(&out, file));
            copy.with_context(|| {
                format!("cannot copy {} to {}", learner.network_path(best).display(), out.display())
            })?;
        }
        let Some(generation) = learner.advance(&mut watch)? else { break };
        show(row(learner.generations().len(), &generation));
    }
    bar.finish_and_clear();
    let Some(best) = learner.best() else {
        bail!("no network has beaten the engine's own evaluation yet: run this again with a longer --time");
    };
    let [out, folder] = [&out, &folder].map(|path| view::printable_path(path));
    Ok(writeln!(
        view::stdout(),
        "The network of generation {best} is {out}\nOnly more learning needs {folder}"
    )?)
}

fn row(number: usize, generation: &Generation) -> String {
    let elo =
        generation.results().elo().map(|it| format!("{:+.0} ({:+.0} to {:+.0})", it.value, it.low, it.high));
    let fate = if generation.is_kept() { "kept" } else { "dropped" };
    format!("{number:10} {:8}  {:24} {fate}", generation.batch.games, elo.unwrap_or_default())
}
