use std::{
    fs::File,
    io::{self, Write},
    ops::RangeInclusive,
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering},
};

use anyhow::{Context, ensure};
use clap::builder::{PathBufValueParser, RangedI64ValueParser, TypedValueParser};
use hpchess_lab::AtomicFile;
use hpchess_rules::{Game, Ruleset};
use hpchess_site::picture::{self, Format, Look, Parts};
use indicatif::{ProgressBar, ProgressStyle};
use same_file::Handle;

use crate::{
    flags::{Decoding, VariantParser},
    input, signals,
};

/// Draw a position as SVG or PNG, or a game as an animated GIF
///
/// The position comes from --variant and --fen, or from a PGN file. The format follows the extension of --out,
/// and without it SVG goes to standard output.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  hpchess diagram --variant battle > start.svg
  hpchess diagram game.pgn --ply 40 --flip --out move-20.png
  hpchess diagram game.pgn --delay 500 --out game.gif")]
pub struct Args {
    /// A PGN file, or - for standard input
    file: Option<PathBuf>,
    /// hitpoint, battle, chess, a preset or a ruleset file; with FILE, for games with no Variant tag
    #[arg(long, value_parser = VariantParser, hide_possible_values = true, required_unless_present = "file")]
    variant: Option<Ruleset>,
    /// The position to draw, in place of the start
    #[arg(long, conflicts_with = "file")]
    fen: Option<String>,
    /// Which game, in a file of several
    #[arg(long, value_name = "N", requires = "file", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    #[command(flatten)]
    decoding: Decoding,
    /// Stop after this many moves, counting both sides'; 0 is the start [default: the end]
    #[arg(long, value_name = "N", requires = "file")]
    ply: Option<usize>,
    /// The file to write, ending in .svg, .png or .gif
    #[arg(long, short, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(Out::new))]
    out: Option<Out>,
    /// Put Black at the bottom
    #[arg(long)]
    flip: bool,
    /// The length of the longer side, from 64 to 4096
    #[arg(long, value_name = "PIXELS", default_value_t = Look::DEFAULT.size, value_parser = within(picture::SIZES))]
    size: u16,
    /// How long a GIF shows each move, from 20 to 60000 milliseconds
    #[arg(long, value_name = "MS", default_value_t = Look::DEFAULT.delay_ms, value_parser = within(picture::DELAYS_MS))]
    delay: u16,
}

#[derive(Clone, Debug)]
struct Out {
    path: PathBuf,
    format: Format,
}

impl Out {
    fn new(path: PathBuf) -> Result<Out, &'static str> {
        let extension = path.extension().unwrap_or_default();
        let format =
            Format::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()));
        let format =
            format.ok_or("it must end in .svg, .png or .gif; without --out, SVG goes to standard output")?;
        Ok(Out { path, format })
    }
}

fn within(range: RangeInclusive<u16>) -> RangedI64ValueParser<u16> {
    clap::value_parser!(u16).range(i64::from(*range.start())..=i64::from(*range.end()))
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let game = game(&args)?;
    let look = Look { flipped: args.flip, size: args.size, delay_ms: args.delay };
    let Some(Out { path, format }) = args.out else {
        return Ok(io::stdout().write_all(picture::svg(&game, game.moves().len(), look).as_bytes())?);
    };
    let bar = match format {
        Format::Gif => ProgressBar::new(game.moves().len() as u64 + 1),
        _ => ProgressBar::hidden(),
    };
    bar.set_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left")?);
    let parts = Box::new(bar.wrap_iter(picture::draw(game, format, look)));
    let written = destination(&path, args.file.as_deref()).and_then(|target| write(parts, &target));
    bar.finish_and_clear();
    written.with_context(|| format!("cannot write {}", path.display()))
}

fn game(args: &Args) -> anyhow::Result<Game> {
    let Some(path) = &args.file else {
        return input::new_game(
            args.variant.clone().context("give --variant or a PGN file")?,
            args.fen.as_deref(),
        );
    };
    let games = input::games(input::open_or_stdin(path)?, args.decoding, args.variant.clone());
    let game = input::one_game(games, &input::name_of(path), args.game)?.into_game();
    let plies = game.moves().len();
    let ply = args.ply.unwrap_or(plies);
    ensure!(ply <= plies, "--ply {ply}: the game ends at ply {plies}");
    Ok(picture::cut_at(game, ply))
}

/// The file that `out` names, behind any link, unless it is one that a picture must not replace.
fn destination(out: &Path, pgn: Option<&Path>) -> anyhow::Result<PathBuf> {
    let Ok(target) = out.canonicalize() else { return Ok(std::path::absolute(out)?) };
    ensure!(target.is_file(), "it is not a plain file");
    ensure!(!target.metadata()?.permissions().readonly(), "it is read-only");
    // Opening a named pipe a second time would wait for ever.
    let source = match pgn {
        Some(path) if path == "-" => Handle::stdin().ok(),
        path => path.filter(|path| path.is_file()).map(Handle::from_path).transpose()?,
    };
    ensure!(source != Some(Handle::from_path(&target)?), "the game is read from it");
    ensure!(Ruleset::read(File::open(&target)?, "").is_err(), "it holds a ruleset");
    Ok(target)
}

/// Ctrl-C leaves no draft behind.
fn write(parts: Parts, target: &Path) -> anyhow::Result<()> {
    static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
    signals::on_stop(|| IS_INTERRUPTED.store(true, Ordering::Relaxed))?;
    let mut file = AtomicFile::new(target)?;
    for part in parts {
        ensure!(!IS_INTERRUPTED.load(Ordering::Relaxed), "interrupted");
        file.write(&part)?;
    }
    Ok(file.replace()?)
}
