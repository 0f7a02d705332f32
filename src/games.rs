use std::{
    io::{self, BufWriter, Write},
    path::Path,
    time::Duration,
};

use anyhow::{Context, Error, bail, ensure};
use hpchess_server::{Archive, PublicUrl};
use hpchess_site::secret::GameId;

use crate::{flags::DatabaseFlag, serve::DEFAULT_PORT, view};

/// Export or remove the games that a server has stored
///
/// Both are safe while the server runs.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  hpchess games export > all.pgn
  hpchess games remove https://chess.example.org/game/h5q5b83917f7
  hpchess games remove --older-than 90d --dry-run")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    database: DatabaseFlag,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Print every game as PGN, the oldest first
    Export {
        /// The site's address, for the link in each game's Site tag [default: http://127.0.0.1:8064]
        #[arg(long, value_name = "URL")]
        public_url: Option<PublicUrl>,
    },
    /// Remove games for good: those that you name, or old ones
    Remove(Removal),
}

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("which").args(["games", "older_than"]).required(true))]
struct Removal {
    /// A game's id, or its link
    #[arg(value_name = "GAME", value_parser = game_id)]
    games: Vec<GameId>,
    /// The finished games in which nothing has happened for this long, such as 90d or 1year
    #[arg(long, value_name = "AGE", value_parser = age)]
    older_than: Option<Duration>,
    /// With --older-than: the games that were never finished too
    #[arg(long, conflicts_with = "games")]
    unfinished: bool,
    /// Only print the ids of the games that would go
    #[arg(long)]
    dry_run: bool,
}

pub fn run(Args { action, database }: Args) -> anyhow::Result<()> {
    let path = database.path()?;
    match action {
        Action::Export { public_url } => export(&open(&path, false)?, public_url),
        Action::Remove(removal) => remove(open(&path, !removal.dry_run)?, removal),
    }
}

fn open(path: &Path, will_change: bool) -> anyhow::Result<Archive> {
    let archive = if will_change { Archive::to_change(path) } else { Archive::to_read(path) };
    archive.with_context(|| format!("cannot open the database {}", view::printable_path(path)))
}

fn export(archive: &Archive, public_url: Option<PublicUrl>) -> anyhow::Result<()> {
    let origin =
        public_url.map_or_else(|| format!("http://127.0.0.1:{DEFAULT_PORT}"), |url| url.origin().into());
    let (mut out, mut unreadable) = (BufWriter::new(io::stdout().lock()), 0);
    for id in archive.games().map_err(Error::from_boxed)? {
        match archive.record(&id, &origin) {
            Ok(record) => record.iter().try_for_each(|record| write!(out, "{record}"))?,
            Err(error) => {
                view::complain(format_args!("game {id} cannot be read: {error}"));
                unreadable += 1;
            }
        }
    }
    out.flush()?;
    ensure!(unreadable == 0, "the export lacks {}", view::count(unreadable, "game"));
    Ok(())
}

fn remove(mut archive: Archive, removal: Removal) -> anyhow::Result<()> {
    if let Some(id) = archive.missing(removal.games.clone()).map_err(Error::from_boxed)?.first() {
        bail!("there is no game {id}, so none was removed");
    }
    let ids = match removal.older_than {
        Some(age) => archive.games_older_than(age, removal.unfinished).map_err(Error::from_boxed)?,
        None => removal.games,
    };
    let mut out = view::stdout();
    if removal.dry_run {
        ids.iter().try_for_each(|id| writeln!(out, "{id}"))?;
        view::note(format_args!("{} would be removed.", view::count(ids.len() as u64, "game")));
        return Ok(());
    }
    let removed = archive.remove(&ids).map_err(Error::from_boxed)?;
    Ok(writeln!(out, "Removed {}.", view::count(removed as u64, "game"))?)
}

fn game_id(text: &str) -> Result<GameId, &'static str> {
    let path = text.split(['#', '?']).next().unwrap_or_default().trim().trim_end_matches('/');
    let id = GameId::new(path.rsplit('/').next().unwrap_or_default());
    id.is_well_formed().then_some(id).ok_or("an id is the 12 letters and digits at the end of a game's link")
}

/// Never minutes, since 6m would be meant as months, and would remove everything.
fn age(text: &str) -> Result<Duration, &'static str> {
    let age = humantime::parse_duration(&text.to_lowercase()).ok();
    age.filter(|&age| age >= hpchess_site::limits::DAY)
        .ok_or("give a day or more, such as 90d, 6months or 1year")
}
