use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use hpchess_engine::Network;
use hpchess_lab::{
    AtomicFile,
    train::{Corpus, Labelling, Schedule, Trainer},
};

use crate::{flags::Threads, input, progress, view};

/// Train a network on the games of hpchess datagen
///
/// It prints the loss on games that it does not learn from, and saves the network, after each pass over the games.
/// hpchess learn does all of this by itself.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  hpchess train data/first data/second --out idea.nnue")]
pub struct Args {
    /// The folders that hpchess datagen or balance wrote, all under one ruleset
    #[arg(value_name = "DIR", required = true)]
    runs: Vec<PathBuf>,
    /// The network file to write. An earlier network there is replaced
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Start from this network, and not from random weights
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The passes over the games, up to 1000
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..=1000))]
    epochs: u32,
    /// The highest learning rate, from 0.000001 to 0.1
    #[arg(long, value_name = "R", default_value_t = 0.002, value_parser = within(1e-6, 0.1))]
    rate: f32,
    /// The share of a position's target that is its game's result, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = 0.05, value_parser = within(0.0, 1.0))]
    result_share: f32,
    /// The rest is the engine's scores, averaged over about this many plies from the position on, up to 1000
    #[arg(long, value_name = "PLIES", default_value_t = 10.0, value_parser = within(1.0, 1000.0))]
    horizon: f32,
    /// Decides the first weights and the order of the positions
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

fn within(least: f32, most: f32) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("it must be a number from {least} to {most}"))
    }
}

/// Refuses, before any work is done, a place that a network could not or should not be written to.
pub fn check_destination(path: &Path) -> anyhow::Result<()> {
    let is_free = !path.exists() || Network::read(input::open(path)?).is_ok();
    ensure!(is_free, "{} is not a network, and would be lost; choose another --out", path.display());
    AtomicFile::new(path).map(drop).with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

pub fn run(args: Args) -> anyhow::Result<()> {
    check_destination(&args.out)?;

    let reading = progress::counter("games read");
    let labelling = Labelling { horizon: args.horizon, result_share: args.result_share };
    let corpus = Corpus::read(&args.runs, labelling, || reading.inc(1))?;
    reading.finish_and_clear();
    let from = args.from.map(|path| input::network(&path, &corpus.ruleset)).transpose()?;
    let schedule = Schedule { epochs: args.epochs, rate: args.rate, seed: args.seed };
    let mut trainer = Trainer::new(&corpus, schedule, from.as_ref(), args.threads.count())?;

    // The table only shows progress, so the training outlives whoever reads it.
    let show = |row: String| drop(writeln!(view::stdout(), "{row}"));
    let (title, games, [training, held_out]) = (view::title(&corpus.ruleset), corpus.games(), corpus.sizes());
    show(format!("{title}: {training} positions to learn from and {held_out} held out, from {games} games"));
    show(format!(
        "epoch  training loss  held-out loss\n{:5}  {:13}  {:13.6}",
        0,
        "",
        trainer.held_out_loss()
    ));
    let bar = progress::bar(training as u64 * u64::from(args.epochs), "positions");
    for number in 1..=args.epochs {
        let epoch = trainer.epoch(|positions| bar.inc(positions as u64));
        AtomicFile::save(&args.out, trainer.network()).with_context(|| cannot_write(&args.out))?;
        bar.suspend(|| {
            show(format!("{number:5}  {:13.6}  {:13.6}", epoch.training_loss, epoch.held_out_loss));
        });
    }
    bar.finish_and_clear();
    Ok(writeln!(view::stdout(), "The network is {}", view::printable_path(&args.out))?)
}
