use std::{convert::Infallible, io::Write, path::PathBuf};

use anyhow::ensure;
use hpchess_engine::{Engine, Evaluation, StopHandle};
use hpchess_lab::workers;
use hpchess_rules::{Game, Ruleset, pgn::Record};
use hpchess_site::{
    picture::cut_at,
    review::{annotate, judge},
};
use indicatif::{ProgressBar, ProgressStyle};

use crate::{
    flags::{Decoding, NetworkFlag, Threads, VariantParser},
    input, view,
};

/// Review the games of a PGN file, and write them out annotated
///
/// Each move gets the engine's evaluation, and each inaccuracy, mistake and blunder the better line. What the
/// file already says is kept, but for earlier evaluations. A bad game is reported on standard error, and the
/// exit status is then 1.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  hpchess analyse game.pgn > reviewed.pgn")]
#[command(visible_alias = "analyze")]
pub struct Args {
    /// A PGN file, or - for standard input
    file: PathBuf,
    /// The positions to search for each move, up to 10 billion
    #[arg(long, value_name = "N", default_value_t = 200_000, value_parser = clap::value_parser!(u64).range(1..=10_000_000_000))]
    nodes: u64,
    /// For games with no Variant tag: hitpoint, battle, chess, a preset or a ruleset file
    #[arg(long, value_parser = VariantParser, hide_possible_values = true)]
    variant: Option<Ruleset>,
    #[command(flatten)]
    decoding: Decoding,
    #[command(flatten)]
    network: NetworkFlag,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (name, network) = (input::name_of(&args.file), args.network.read()?);
    let evaluation = network.clone().map_or(Evaluation::Standard, Evaluation::Network);
    let style = ProgressStyle::with_template("game {prefix} {wide_bar} {pos}/{len} plies, {eta} left")?;
    // Not the view's stream, which strips whatever looks like an escape: this is data.
    let mut out = std::io::stdout();
    let (mut seen, mut bad, mut unreviewed) = (0, 0, 0);
    for game in input::games(input::open_or_stdin(&args.file)?, args.decoding, args.variant) {
        seen += 1;
        match game {
            Ok(record) => {
                if network.as_ref().is_some_and(|network| !network.fits(record.game().ruleset())) {
                    view::note(format_args!(
                        "{name}: game {seen} has other rules than the network, which is not used."
                    ));
                }
                let plies = record.game().moves().len() as u64;
                let bar = ProgressBar::new(plies).with_style(style.clone()).with_prefix(seen.to_string());
                let reviewed = review(record.clone(), &evaluation, args.nodes, args.threads.count(), &bar);
                bar.finish_and_clear();
                let text = reviewed.to_pgn().unwrap_or_else(|error| {
                    unreviewed += 1;
                    let why = error.message();
                    view::complain(format_args!(
                        "{name}: game {seen} is written without its review, since {why}"
                    ));
                    record.to_string()
                });
                out.write_all(text.as_bytes())?;
            }
            Err(error) => {
                bad += 1;
                view::complain(format_args!("{name}: {error}"));
            }
        }
    }
    ensure!(seen > 0, "{name} holds no game");
    ensure!(bad == 0, "{name}: {bad} of {} could not be read", view::count(seen, "game"));
    ensure!(
        unreviewed == 0,
        "{name}: {unreviewed} of {} had no room for a review",
        view::count(seen, "game")
    );
    Ok(())
}

fn review(
    mut record: Record,
    evaluation: &Evaluation,
    nodes: u64,
    threads: usize,
    progress: &ProgressBar,
) -> Record {
    let game = record.game().clone();
    let plies = game.moves().len();
    // A verdict owes nothing to earlier searches, so it is the same whichever engine gives it.
    let new_judge = || {
        let mut engine = Engine::new();
        engine.set_evaluation(evaluation.clone());
        (engine, cut_at(game.clone(), 0))
    };
    let work = |(engine, so_far): &mut (Engine, Game), ply: usize| {
        for &earlier in &game.moves()[so_far.moves().len()..ply] {
            so_far.play(earlier).expect("the game was played");
        }
        (ply, judge(engine, so_far, game.moves()[ply], nodes, &StopHandle::new()))
    };
    let Ok(()) = workers::share(threads.min(plies), 0..plies, new_judge, work, |(ply, verdict)| {
        if let Some((annotation, verdict)) = record.annotation_mut(ply).zip(verdict) {
            let ends_game = ply + 1 == plies && game.outcome().is_some();
            annotate(annotation, &game.position_at(ply), &verdict, ends_game);
        }
        progress.inc(1);
        Ok::<(), Infallible>(())
    });
    if record.tag("Annotator").is_none() {
        let annotator = format!("hpchess {}, {nodes} nodes a move", env!("CARGO_PKG_VERSION"));
        // A game that is full of tags does without.
        record.set_tag("Annotator", &annotator).ok();
    }
    record
}
