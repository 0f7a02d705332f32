use std::{
    convert::Infallible,
    io::{self, Write},
    time::Instant,
};

use hpchess_lab::workers;
use hpchess_rules::{Move, Position, Ruleset, perft, perft_played};

use crate::{flags::VariantParser, input};

/// Count the sequences of legal moves, to check or time a move generator
///
/// The last line is `Nodes searched: N`. The time and speed go to standard error.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  hpchess perft --variant battle --depth 5 --divide")]
pub struct Args {
    /// hitpoint, battle, chess, a preset or a ruleset file
    #[arg(long, value_parser = VariantParser, hide_possible_values = true)]
    variant: Ruleset,
    /// The plies in each sequence, up to 32
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=32))]
    depth: u32,
    /// The position to count from [default: the start]
    #[arg(long)]
    fen: Option<String>,
    /// Also print the count after each first move
    #[arg(long)]
    divide: bool,
    /// Play and hash each move of the last ply, rather than only counting it
    #[arg(long)]
    played: bool,
    /// The threads that share the work, up to 256
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let position = *input::new_game(args.variant, args.fen.as_deref())?.position();
    let count = if args.played { perft_played } else { perft };

    let started = Instant::now();
    let (total, mut lines) = if args.depth == 0 {
        (count(&position, 0), Vec::new())
    } else {
        let lines = divide(&position, args.depth, args.threads, count);
        (lines.iter().map(|&(_, nodes)| nodes).sum(), lines)
    };
    let seconds = started.elapsed().as_secs_f64().max(1e-9);

    let mut out = io::stdout().lock();
    if args.divide {
        lines.sort_by_cached_key(|(mv, _)| mv.to_string());
        lines.iter().try_for_each(|(mv, nodes)| writeln!(out, "{mv}: {nodes}"))?;
        writeln!(out)?;
    }
    writeln!(io::stderr(), "{seconds:.3} s, {:.1} million nodes a second", total as f64 / seconds / 1e6)?;
    writeln!(out, "Nodes searched: {total}")?;
    Ok(())
}

/// The count after each first move. Threads take small tasks from one queue, so none idles while another is
/// left with a large subtree.
fn divide(root: &Position, depth: u32, threads: u16, count: fn(&Position, u32) -> u64) -> Vec<(Move, u64)> {
    let moves = root.legal_moves();
    let mut tasks: Vec<(usize, Option<Move>)> = Vec::new();
    for (first, &mv) in moves.iter().enumerate() {
        if depth >= 4 {
            tasks.extend(after(root, mv).legal_moves().iter().map(|&reply| (first, Some(reply))));
        } else {
            tasks.push((first, None));
        }
    }

    let work = |(): &mut (), (first, reply): (usize, Option<Move>)| {
        let child = after(root, moves[first]);
        match reply {
            Some(reply) => (first, count(&after(&child, reply), depth - 2)),
            None => (first, count(&child, depth - 1)),
        }
    };
    let mut lines: Vec<_> = moves.iter().map(|&mv| (mv, 0)).collect();
    let add = |(first, nodes): (usize, u64)| {
        lines[first].1 += nodes;
        Ok::<(), Infallible>(())
    };
    let Ok(()) = workers::share(threads.into(), tasks.into_iter(), || (), work, add);
    lines
}

fn after(position: &Position, mv: Move) -> Position {
    let mut next = *position;
    next.play_unchecked(mv);
    next
}
