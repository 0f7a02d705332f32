use std::{
    io::Write,
    path::PathBuf,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

use anyhow::ensure;
use hpchess_engine::{Engine, StopHandle};
use hpchess_rules::{Game, Ruleset, pgn::Record};
use hpchess_server::{
    picture::cut_at,
    review::{Verdict, annotate, judge},
};
use indicatif::{ProgressBar, ProgressStyle};

use crate::{
    input::{self, VariantParser},
    progress::Threads,
    view,
};

/// Review the games of a PGN file, and write them out annotated
///
/// Each move gets the engine's evaluation, and each inaccuracy, mistake and blunder the better line. What the
/// file already says is kept, but for earlier evaluations. A bad game is reported on standard error, and the exit status is then 1.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  hpchess analyse game.pgn > reviewed.pgn")]
#[command(visible_alias = "analyze")]
pub struct Args {
    /// A PGN file, or - for standard input
    file: PathBuf,
    /// The positions to search for each move
    #[arg(long, value_name = "N", default_value_t = 200_000, value_parser = clap::value_parser!(u64).range(1..=10_000_000_000))]
    nodes: u64,
    /// For games with no Variant tag: hitpoint, battle, a preset or a ruleset file
    #[arg(long, value_parser = VariantParser, hide_possible_values = true)]
    variant: Option<Ruleset>,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let name = input::name_of(&args.file);
    let style = ProgressStyle::with_template("game {prefix} {wide_bar} {pos}/{len} plies, {eta} left")?;
    // Not the view's stream, which strips whatever looks like an escape: this is data.
    let (mut engines, mut out) = (Vec::new(), std::io::stdout());
    let (mut seen, mut bad) = (0, 0);
    for game in input::games(input::open_or_stdin(&args.file)?, args.variant) {
        seen += 1;
        match game {
            Ok(mut record) => {
                let plies = record.game().moves().len() as u64;
                let bar = ProgressBar::new(plies).with_style(style.clone()).with_prefix(seen.to_string());
                engines.resize_with(args.threads.count().min(plies as usize).max(engines.len()), Engine::new);
                review(&mut engines, &mut record, args.nodes, &bar)?;
                bar.finish_and_clear();
                write!(out, "{record}")?;
            }
            Err(error) => {
                bad += 1;
                view::complain(format_args!("{name}: {error}"));
            }
        }
    }
    ensure!(seen > 0, "{name} holds no game");
    ensure!(bad == 0, "{name}: {bad} of {} could not be read", view::count(seen, "game"));
    Ok(())
}

fn review(
    engines: &mut [Engine],
    record: &mut Record,
    nodes: u64,
    progress: &ProgressBar,
) -> anyhow::Result<()> {
    let game = record.game().clone();
    for (ply, verdict) in judge_all(engines, &game, nodes, progress) {
        let ends_game = ply + 1 == game.moves().len() && game.outcome().is_some();
        if let Some(annotation) = record.annotation_mut(ply) {
            annotate(annotation, &game.positions()[ply], &verdict, ends_game);
        }
    }
    if record.tag("Annotator").is_none() {
        record
            .set_tag("Annotator", &format!("hpchess {}, {nodes} nodes a move", env!("CARGO_PKG_VERSION")))?;
    }
    Ok(())
}

/// Each engine takes the next ply that is left. A verdict owes nothing to earlier searches, so it is the same
/// whichever engine gives it.
fn judge_all(
    engines: &mut [Engine],
    game: &Game,
    nodes: u64,
    progress: &ProgressBar,
) -> Vec<(usize, Verdict)> {
    let next_ply = AtomicUsize::new(0);
    let work = |engine: &mut Engine| {
        let (mut so_far, mut verdicts) = (cut_at(game.clone(), 0), Vec::new());
        loop {
            let ply = next_ply.fetch_add(1, Ordering::Relaxed);
            let Some(&mv) = game.moves().get(ply) else { return verdicts };
            for &earlier in &game.moves()[so_far.moves().len()..ply] {
                so_far.play(earlier).expect("the game was played");
            }
            verdicts
                .extend(judge(engine, &so_far, mv, nodes, &StopHandle::new()).map(|verdict| (ply, verdict)));
            progress.inc(1);
        }
    };
    thread::scope(|scope| {
        let workers: Vec<_> = engines.iter_mut().map(|engine| scope.spawn(|| work(engine))).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("a search does not panic")).collect()
    })
}
