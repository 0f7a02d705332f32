use std::{
    io::Write,
    path::{MAIN_SEPARATOR, Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, bail, ensure};
use clap::value_parser;
use hpchess_lab::{
    matches::{Book, Entrant, Kind, Limit, Match, Terms, TimeControl},
    selfplay::Plan,
    stats::Sprt,
};
use hpchess_rules::Ruleset;

use crate::{
    flags::{Threads, VariantParser},
    input, progress, view,
};

const USUAL_GAMES: u64 = 100;
const USUAL_SPRT_GAMES: u64 = 100_000;
const USUAL_OPENING_PLIES: u16 = 6;
const USUAL_ERROR_RATE: f64 = 0.05;

/// Play two engines or levels against each other, for their Elo difference or an SPRT
///
/// A player is a level from 1 to 10, elo=N, hpchess, random, greedy or the path of a UCI program. Settings may follow in
/// the same quoted argument: name=TEXT, arg=WORD, option.NAME=VALUE, and a limit of its own as nodes=, softnodes=,
/// depth=, movetime= or tc=. With no limit at all, a move gets 200,000 nodes.
///
/// To learn what a mechanic or a piece is worth, give one player without=turning, healing, shooting, pawn, knight,
/// bishop, rook or queen.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  hpchess match --variant battle 3 2
  hpchess match --variant battle hpchess without=turning --nodes 2000
  hpchess match --variant chess hpchess /usr/games/fairy-stockfish --openings book.pgn --movetime 50
  hpchess match --variant battle ./new ./old --tc 1+0.01 --sprt 0,10 --pgn test.pgn
  hpchess match --variant idea.toml 'hpchess nodes=4000' './rival name=Rival option.Hash=64' --nodes 2000")]
pub struct Args {
    /// The player whose results are given
    #[arg(value_parser = entrant)]
    first: Entrant,
    /// Its opponent
    #[arg(value_parser = entrant)]
    second: Entrant,
    /// hitpoint, battle, chess, a preset or a ruleset file
    #[arg(long, value_parser = VariantParser, hide_possible_values = true)]
    variant: Ruleset,
    /// The games to play, in whole pairs, up to a million [default: 100, or 100000 with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=Plan::MAX_GAMES))]
    games: Option<u64>,
    /// Stop once the first player's lead is shown to be ELO0 or ELO1, each from -200 to 200
    /// [default error rates: 0.05]
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", value_parser = sprt, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Read the bounds of --sprt as normalised Elo, as fastchess does by default
    #[arg(long, requires = "sprt")]
    nelo: bool,
    /// Nodes for each move, up to a trillion
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=Limit::MAX_NODES))]
    nodes: Option<u64>,
    /// Depth for each move, up to 255
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=Limit::MAX_DEPTH))]
    depth: Option<u64>,
    /// Milliseconds for each move, up to a day
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=Limit::MAX_MILLIS))]
    movetime: Option<u64>,
    /// A clock in seconds, such as 1+0.01 or 40/60, up to a day
    #[arg(long, value_name = "CLOCK")]
    tc: Option<TimeControl>,
    /// How late a move may be, up to a day [default: 0 on a clock, 1000 past a movetime]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(..=Limit::MAX_MILLIS))]
    time_margin: Option<u64>,
    /// How long to wait for an answer that no clock or movetime bounds, up to a day
    #[arg(long, value_name = "MS", default_value_t = 30_000, value_parser = value_parser!(u64).range(1..=Limit::MAX_MILLIS))]
    timeout: u64,
    /// A UCI option for both engines; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = option)]
    option: Vec<(String, String)>,
    /// Decides the openings
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Open each pair from this file, in order: games in PGN, or a FEN or EPD on each line
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The moves that open each pair, up to 40 [default: 6 random ones, or all those of --openings]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u16).range(0..=Plan::MAX_OPENING_PLIES as i64))]
    opening_plies: Option<u16>,
    /// Stop a game as unfinished at this length, up to 5000
    #[arg(long, value_name = "N", default_value_t = Plan::DEFAULT_MAX_PLIES as u16)]
    #[arg(value_parser = value_parser!(u16).range(1..=Plan::MAX_PLIES as i64))]
    max_plies: u16,
    /// Save each game here as it ends; the same command then carries on after a stop
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
}

fn entrant(text: &str) -> anyhow::Result<Entrant> {
    // A path alone needs no second layer of quotes, whatever it holds.
    if Path::new(text).is_file() {
        return Entrant::from_words(&[text.into()]);
    }
    // The backslashes of a Windows path would be read as escapes.
    let words = shlex::split(&text.replace(MAIN_SEPARATOR, "/"));
    Entrant::from_words(&words.context("a quote is not closed")?)
}

fn option(text: &str) -> anyhow::Result<(String, String)> {
    text.split_once('=').map(|(name, value)| (name.into(), value.into())).context("it has no =")
}

fn sprt(text: &str) -> anyhow::Result<Sprt> {
    let numbers: Option<Vec<f64>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[elo0, elo1]) => Sprt::new(elo0, elo1, USUAL_ERROR_RATE, USUAL_ERROR_RATE),
        Some(&[elo0, elo1, alpha, beta]) => Sprt::new(elo0, elo1, alpha, beta),
        _ => bail!("give two numbers or four, such as 0,10 or 0,10,0.05,0.1"),
    }
}

impl Args {
    fn entrants(&self) -> [Entrant; 2] {
        let limit = Limit {
            nodes: self.nodes,
            soft_nodes: None,
            depth: self.depth,
            movetime: self.movetime,
            clock: self.tc,
        };
        let mut entrants = [self.first.clone(), self.second.clone()];
        let are_namesakes = self.first.name == self.second.name;
        for (number, entrant) in (1..).zip(&mut entrants) {
            if !matches!(entrant.kind, Kind::Reference(_)) {
                entrant.limit = entrant.limit.or(limit);
                // A player's own options come last, and so prevail.
                entrant.options.splice(..0, self.option.iter().cloned());
                if !entrant.bounds_itself() {
                    entrant.limit = entrant.limit.or(Limit::USUAL);
                }
            }
            if are_namesakes {
                entrant.name += &format!(" ({number})");
            }
        }
        entrants
    }

    fn book(&self, path: &Path) -> anyhow::Result<Book> {
        let (name, plies) = (input::name_of(path), self.opening_plies.map_or(usize::MAX, usize::from));
        let book = Book::read(input::open_or_stdin(path)?, &self.variant, plies).context(name)?;
        if book.repeats > 0 {
            let repeats = view::count(book.repeats as u64, "opening");
            view::note(format_args!("Leaving out {repeats} that an earlier one already reaches."));
        }
        Ok(book)
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let book = args.openings.as_deref().map(|path| args.book(path)).transpose()?;
    let opening_plies = if book.is_some() { 0 } else { args.opening_plies.unwrap_or(USUAL_OPENING_PLIES) };
    ensure!(args.max_plies > opening_plies, "--max-plies must be more than --opening-plies");
    let usual_pairs = args.sprt.map_or(USUAL_GAMES, |_| USUAL_SPRT_GAMES) / 2;
    let usual_pairs = book
        .as_ref()
        .filter(|_| args.sprt.is_none())
        .map_or(usual_pairs, |book| book.pairs().min(usual_pairs));
    let pairs = args.games.map_or(usual_pairs, |games| games.div_ceil(2));
    let terms = Terms {
        entrants: args.entrants(),
        ruleset: args.variant,
        seed: args.seed,
        opening_plies: opening_plies.into(),
        book,
        max_plies: args.max_plies.into(),
        margin: args.time_margin.map(Duration::from_millis),
        timeout: Duration::from_millis(args.timeout),
    };
    let sprt = args.sprt.map(|sprt| Sprt { normalized: args.nelo, ..sprt });
    let contest = Match::open(terms, pairs, sprt, args.pgn.as_deref())?;
    let bar = progress::bar(0, "games");
    if args.pgn.is_some() {
        progress::explain_interruption(&bar)?;
    }
    let standings = contest.play(args.threads.count(), |standings| {
        bar.set_message(format!(" {}", standings.glance()));
        progress::advance(&bar, standings.games(), 2 * pairs);
    });
    bar.finish_and_clear();
    let text = if args.json { format!("{:#}\n", standings?.to_json()) } else { standings?.to_string() };
    Ok(view::stdout().write_all(text.as_bytes())?)
}
