//! What the commands that work for minutes share: their threads, and their progress bar.

use std::{num::NonZero, process, thread};

use hpchess_lab::run::Run;
use indicatif::{ProgressBar, ProgressStyle};

/// The exit status of a process that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Threads {
    /// The threads that share the work, up to 256 [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl Threads {
    pub fn count(self) -> usize {
        self.threads.map_or_else(|| thread::available_parallelism().map_or(1, NonZero::get), usize::from)
    }
}

/// A bar on standard error, if that is a terminal, that counts `things` and tells the time left.
pub fn bar(total: u64, things: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {prefix}{msg} ({eta} left)");
    ProgressBar::new(total).with_style(style.expect("the template is valid")).with_prefix(things)
}

/// Moves a bar whose length was unknown. Work that was done before its first call does not hurry its estimate.
pub fn advance(bar: &ProgressBar, done: u64, total: u64) {
    bar.set_position(done);
    if bar.length() != Some(total) {
        if done > 0 {
            let things = bar.prefix();
            bar.suspend(|| eprintln!("Carrying on from {done} of {total} {things}."));
        }
        bar.set_length(total);
        bar.reset_eta();
    }
}

/// A count on standard error, for work whose length is unknown.
pub fn counter(things: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{pos} {prefix}").expect("the template is valid");
    ProgressBar::no_length().with_style(style).with_prefix(things)
}

/// Plays a run's games under a bar, and gives that bar back, ready to count them as they are read.
pub fn play(run: &mut Run, threads: Threads) -> anyhow::Result<ProgressBar> {
    let bar = bar(0, "games");
    explain_interruption(&bar)?;
    run.play(threads.count(), |done, total| advance(&bar, done, total))?;
    bar.reset();
    Ok(bar.with_message(" read"))
}

/// For work that saves as it goes: Ctrl-C ends it at once, and says how to carry on.
pub fn explain_interruption(bar: &ProgressBar) -> anyhow::Result<()> {
    let bar = bar.clone();
    Ok(ctrlc::set_handler(move || {
        bar.finish_and_clear();
        eprintln!("Stopped. What was finished is saved: run the same command again to carry on.");
        process::exit(INTERRUPTED);
    })?)
}
