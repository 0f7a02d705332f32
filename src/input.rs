//! What several subcommands read: a game's name or ruleset file, a position, and PGN.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use anyhow::{Context, anyhow, bail, ensure};
use hpchess_engine::Network;
use hpchess_rules::{Game, Preset, Ruleset, Variant, pgn};

use crate::flags::Decoding;

/// For a message only, which must not wait for the end of a stream.
const MAX_COUNTED_GAMES: usize = 1000;

/// The name of a game or a preset in any spelling, or a ruleset file.
pub fn ruleset(name: &Path) -> anyhow::Result<Ruleset> {
    // A file wins over chess and the presets, so that a new name never changes what a command means.
    let named = Ruleset::named(&name.to_string_lossy()).ok();
    let is_reserved = |ruleset: &Ruleset| ruleset.is_builtin() && Variant::ALL.contains(&ruleset.variant());
    if let Some(ruleset) = named.filter(|ruleset| is_reserved(ruleset) || !name.is_file()) {
        return Ok(ruleset);
    }
    ensure!(
        name.exists(),
        "it is not hitpoint, battle, chess or a preset ({}), and there is no ruleset file of that name",
        Preset::ALL.iter().map(Preset::name).collect::<Vec<_>>().join(", ")
    );
    Ok(Ruleset::read(open(name)?, &name.file_stem().unwrap_or_default().to_string_lossy())?)
}

/// Reads a network, which must be for these rules.
pub fn network(path: &Path, ruleset: &Ruleset) -> anyhow::Result<Network> {
    let network = any_network(path)?;
    let [theirs, ours] =
        [network.ruleset(), ruleset].map(|rules| format!("{} ({:016x})", rules.name(), rules.fingerprint()));
    ensure!(network.fits(ruleset), "{} is a network for {theirs}, not for {ours}", path.display());
    Ok(network)
}

pub fn any_network(path: &Path) -> anyhow::Result<Network> {
    Network::read(open(path)?).with_context(|| path.display().to_string())
}

/// A game from `--fen`, or else from the ruleset's start.
pub fn new_game(ruleset: Ruleset, fen: Option<&str>) -> anyhow::Result<Game> {
    match fen {
        Some(fen) => Game::from_fen(ruleset, fen).context("--fen"),
        None => Ok(Game::new(ruleset)),
    }
}

/// Opens a file, with its name in any error.
pub fn open(path: &Path) -> anyhow::Result<File> {
    ensure!(!path.is_dir(), "{} is a folder, not a file", path.display());
    File::open(path).with_context(|| format!("cannot open {}", path.display()))
}

/// Opens a file, or standard input for `-`.
pub fn open_or_stdin(path: &Path) -> anyhow::Result<Box<dyn Read>> {
    Ok(if path == "-" { Box::new(io::stdin().lock()) } else { Box::new(open(path)?) })
}

/// What messages call the file that [`open_or_stdin`] opens.
pub fn name_of(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}

/// The games of a PGN file, good and bad. Those with no `Variant` tag are read under `default`.
pub fn games(
    file: impl Read,
    decoding: Decoding,
    default: Option<Ruleset>,
) -> impl Iterator<Item = anyhow::Result<pgn::Record>> {
    let reader = pgn::Reader::with_encoding(file, decoding.encoding.unwrap_or_default());
    let reader = match default {
        Some(ruleset) => reader.with_default_ruleset(ruleset),
        None => reader,
    };
    reader.map(|game| game.map_err(|error| anyhow!("{error}{}", way_out(&error))))
}

fn way_out(error: &pgn::Error) -> &'static str {
    if error.is_missing_variant() {
        "; pass --variant hitpoint, --variant battle, --variant chess or --variant RULESET-FILE"
    } else if error.is_wrong_encoding() {
        ", or name its own with --encoding, such as --encoding latin1"
    } else {
        ""
    }
}

/// The game that `--game` names, or else the only one.
pub fn one_game(
    mut games: impl Iterator<Item = anyhow::Result<pgn::Record>>,
    name: &str,
    wanted: Option<u64>,
) -> anyhow::Result<pgn::Record> {
    let game = (1..).zip(&mut games).find(|&(number, _)| number == wanted.unwrap_or(1));
    let game = match (game, wanted) {
        (Some((_, game)), _) => game.context(name.to_owned())?,
        (None, Some(number)) => bail!("{name} has no game {number}"),
        (None, None) => bail!("{name} holds no game"),
    };
    match wanted.map_or_else(|| 1 + games.take(MAX_COUNTED_GAMES).count(), |_| 1) {
        1 => Ok(game),
        count @ ..=MAX_COUNTED_GAMES => bail!("{name} holds {count} games: choose one with --game N"),
        _ => bail!("{name} holds over {MAX_COUNTED_GAMES} games: choose one with --game N"),
    }
}
