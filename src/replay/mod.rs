mod moves;

use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use anyhow::ensure;
use hpchess_rules::{GameResult, Reason, Ruleset, pgn::Record};

use crate::{
    flags::{Decoding, VariantParser},
    input,
    view::{self, BOLD, Board, DIM, Look, printable},
};

/// Check and show the games of a PGN file
///
/// A bad game is reported on standard error with its number, line and move. The others are still read, and
/// the exit status is 1.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  hpchess replay games.pgn --game 2 --explain
  hpchess replay - --json < games.pgn
  hpchess replay games.pgn --moves csv > moves.csv")]
pub struct Args {
    /// A PGN file, or - for standard input
    file: PathBuf,
    /// For games with no Variant tag: hitpoint, battle, chess, a preset or a ruleset file
    #[arg(long, value_parser = VariantParser, hide_possible_values = true)]
    variant: Option<Ruleset>,
    #[command(flatten)]
    decoding: Decoding,
    /// Only the Nth game of the file
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// Print one object a line, with variant, plies, fen, result and reason
    #[arg(long, conflicts_with_all = ["explain", "boards", "ascii"])]
    json: bool,
    /// Print a row for each move: its position, damage, clock, evaluation and more
    #[arg(long, value_name = "FORMAT", ignore_case = true, conflicts_with_all = ["json", "explain", "boards", "ascii"])]
    moves: Option<moves::Format>,
    /// Tell each move in words, with its damage
    #[arg(long)]
    explain: bool,
    /// Tell each move, and draw the board after it
    #[arg(long)]
    boards: bool,
    /// Draw boards in plain letters, even where there is colour
    #[arg(long)]
    ascii: bool,
}

#[derive(serde::Serialize)]
struct Summary {
    variant: &'static str,
    plies: usize,
    fen: String,
    result: &'static str,
    reason: Option<&'static str>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let name = input::name_of(&args.file);
    let games = input::games(input::open_or_stdin(&args.file)?, args.decoding, args.variant.clone());
    let look = Look::of_stdout(args.ascii);
    // Rows are data, so they do not pass through the view's stream, which strips whatever looks like an escape.
    let stream: Box<dyn Write> =
        if args.moves.is_some() { Box::new(io::stdout()) } else { Box::new(view::stdout()) };
    let mut out = BufWriter::with_capacity(1 << 16, stream);
    args.moves.map_or(Ok(()), |format| format.begin(&mut out))?;

    let (mut seen, mut bad) = (0, 0);
    let mut written = Ok(());
    for (number, game) in (1..=args.game.unwrap_or(u64::MAX)).zip(games) {
        seen = number;
        written = match game {
            _ if args.game.is_some_and(|wanted| wanted != number) => continue,
            Ok(record) if let Some(format) = args.moves => format.write(&mut out, number, &record),
            Ok(record) if args.json => write_json(&mut out, &record),
            Ok(record) => write_game(&mut out, number, &record, &args, look),
            Err(error) => {
                bad += 1;
                out.flush().inspect(|()| view::complain(format_args!("{name}: {error}")))
            }
        };
        if written.is_err() {
            break;
        }
    }
    let written = written.and_then(|()| out.flush());

    ensure!(seen > 0, "{name} holds no game");
    ensure!(bad == 0, "{name}: {bad} of {} could not be read", view::count(seen, "game"));
    ensure!(seen >= args.game.unwrap_or(0), "{name} holds only {}", view::count(seen, "game"));
    Ok(written?)
}

fn write_json(out: &mut impl Write, record: &Record) -> io::Result<()> {
    let game = record.game();
    let summary = Summary {
        variant: game.ruleset().variant().name(),
        plies: game.moves().len(),
        fen: game.position().to_string(),
        result: record.result().name(),
        reason: record.reason().map(Reason::name),
    };
    serde_json::to_writer(&mut *out, &summary)?;
    writeln!(out)
}

fn write_game(out: &mut impl Write, number: u64, record: &Record, args: &Args, look: Look) -> io::Result<()> {
    let game = record.game();
    let known = |name| record.tag(name).filter(|value| !value.trim_matches(['?', '.', '-']).is_empty());
    let players = ["White", "Black"].map(|side| printable(known(side).unwrap_or(side)));
    let [white, black] = &players;
    writeln!(out, "{BOLD}Game {number}: {white} vs {black}{BOLD:#}")?;
    let mut details = vec![view::title(game.ruleset())];
    details.extend(["Event", "Site", "Date"].into_iter().filter_map(known).map(printable));
    writeln!(out, "{}", details.join(", "))?;
    view::rules::write_byline(out, game.ruleset())?;
    if game.start() != game.ruleset().start() {
        writeln!(out, "From {}", game.start())?;
    }
    writeln!(out)?;

    let board = |ply| Board { game, ply, flipped: false, players: &players, look };
    if args.explain || args.boards {
        for (ply, annotation) in record.annotations().iter().enumerate() {
            writeln!(out, "{}", view::told_move(game, ply))?;
            for comment in &annotation.comments {
                let words = printable(&comment.replace(char::is_whitespace, " "));
                writeln!(out, "{DIM}{}{DIM:#}", view::hang("    ", &words))?;
            }
            if args.boards && ply + 1 < game.moves().len() {
                writeln!(out, "\n{}", board(ply + 1))?;
            }
        }
    } else {
        // The PGN after its tags already has the comments, glyphs and variations in their places.
        let pgn = record.to_string();
        let movetext = pgn.lines().skip_while(|line| !line.is_empty()).filter(|line| !line.is_empty());
        movetext.map(printable).try_for_each(|line| writeln!(out, "{line}"))?;
    }
    writeln!(out, "\n{}", board(game.moves().len()))?;
    writeln!(out, "{DIM}{}{DIM:#}\n{BOLD}{}{BOLD:#}\n", game.position(), verdict(record))
}

fn verdict(record: &Record) -> String {
    match (record.game().outcome(), record.result()) {
        (Some(outcome), _) => view::ending(outcome),
        (None, GameResult::Win(winner)) => format!("{} {winner} wins.", record.result()),
        (None, GameResult::Draw) => format!("{} Draw.", record.result()),
        (None, GameResult::Undecided) => {
            format!("* Unfinished, {} to move.", record.game().position().turn())
        }
    }
}
