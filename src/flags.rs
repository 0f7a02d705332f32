//! The flags that several subcommands have.

use std::{
    ffi::OsStr,
    num::NonZero,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use anyhow::Context;
use clap::builder::{OsStringValueParser, PossibleValue, TypedValueParser};
use hpchess_engine::{Evaluation, Network};
use hpchess_lab::{selfplay::Shard, tune::Settings};
use hpchess_rules::{Preset, Ruleset, Variant, pgn::Encoding};

use crate::{input, view::printable};

/// Makes a [`Ruleset`] of an argument: the name of a game or a preset in any spelling, or a ruleset file.
#[derive(Clone, Debug)]
pub struct VariantParser;

impl TypedValueParser for VariantParser {
    type Value = Ruleset;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Ruleset, clap::Error> {
        let load = |value| input::ruleset(Path::new(&value)).map_err(|why| printable(&format!("{why:#}")));
        OsStringValueParser::new().try_map(load).parse_ref(command, arg, value)
    }

    /// Offered for completion. Other values are allowed, so an argument hides these from its help.
    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let games = Variant::BASES.iter().map(|game| PossibleValue::new(game.name()).help(game.title()));
        let presets =
            Preset::ALL.iter().map(|preset| PossibleValue::new(preset.name()).help(preset.description()));
        Some(Box::new(games.chain(presets)))
    }
}

#[derive(Clone, Copy, Debug, Default, clap::Args)]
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

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Decoding {
    /// The PGN file's encoding, such as latin1, windows-1251 or shift_jis [default: UTF-8]
    #[arg(long, value_name = "LABEL", requires = "file")]
    pub encoding: Option<Encoding>,
}

// Of a run of self-play in a folder. A doc comment would become the command's own help.
#[derive(Debug, clap::Args)]
pub struct RunFlags {
    /// Decides the openings: the same seed gives the same games
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// The folder to write, or to carry on in
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Play only the Kth of N parts, where N is at most 200
    #[arg(long, value_name = "K/N", default_value_t = Shard::WHOLE, hide_default_value = true)]
    pub shard: Shard,
}

/// A bare number is in seconds.
pub fn duration(text: &str) -> Result<Duration, String> {
    let text = text.trim().to_lowercase();
    let text = if text.parse::<f64>().is_ok() { text + "s" } else { text };
    let time = humantime::parse_duration(&text).ok();
    let time = time.filter(|time| (Duration::from_secs(1)..=Settings::MAX_TIME).contains(time));
    time.ok_or_else(|| "give a time from a second to a week, such as 90s, 10m or 2h".into())
}

#[derive(Debug, Default, clap::Args)]
pub struct DatabaseFlag {
    /// The database of games [default: games.db in your data folder]
    #[arg(long, value_name = "FILE", global = true)]
    db: Option<PathBuf>,
}

impl DatabaseFlag {
    pub fn path(&self) -> anyhow::Result<PathBuf> {
        // The local folder, since a database must not roam while it is open.
        let usual =
            || Some(directories::ProjectDirs::from("", "", "hpchess")?.data_local_dir().join("games.db"));
        self.db.clone().or_else(usual).context("you have no data folder: name a database with --db")
    }
}

#[derive(Clone, Debug, Default, clap::Args)]
pub struct NetworkFlag {
    /// A network for the engine, as hpchess learn writes it. It serves only the rules that it was trained for
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
}

impl NetworkFlag {
    pub fn read(&self) -> anyhow::Result<Option<Network>> {
        self.network.as_deref().map(input::any_network).transpose()
    }

    /// `usual` if there is no network. One for other rules is refused.
    pub fn evaluation(&self, ruleset: &Ruleset, usual: Evaluation) -> anyhow::Result<Evaluation> {
        self.network.as_ref().map_or(Ok(usual), |path| input::network(path, ruleset).map(Evaluation::Network))
    }
}
