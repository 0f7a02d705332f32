//! The progress bars of commands that work for minutes, and what Ctrl-C does to them.

use std::process;

use hpchess_lab::run::Run;
use indicatif::{ProgressBar, ProgressStyle};

use crate::{signals, view};

/// The exit status of a process that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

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
            bar.suspend(|| view::note(format_args!("Carrying on from {done} of {total} {things}.")));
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
pub fn play(run: &mut Run, threads: usize) -> anyhow::Result<ProgressBar> {
    let bar = bar(0, "games");
    explain_interruption(&bar)?;
    run.play(threads, |done, total| advance(&bar, done, total))?;
    bar.reset();
    Ok(bar.with_message(" read"))
}

/// For work that saves as it goes: Ctrl-C ends it at once, and says how to carry on.
pub fn explain_interruption(bar: &ProgressBar) -> anyhow::Result<()> {
    let bar = bar.clone();
    Ok(signals::on_stop(move || {
        bar.finish_and_clear();
        view::note("Stopped. What was finished is saved: run the same command again to carry on.");
        process::exit(INTERRUPTED);
    })?)
}
