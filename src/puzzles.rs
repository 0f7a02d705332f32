use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use hpchess_lab::{
    AtomicFile, lock,
    puzzles::{BARREN_GAMES, Collection, Miner},
    selfplay::check_start,
};
use hpchess_rules::Ruleset;

use crate::{
    flags::{Threads, VariantParser},
    input, progress, view,
};

/// Mine puzzles from engine games, or prove those of a file
///
/// Each is a forced win in two to four moves, proved by exhaustive search. The file is saved as the work goes on.
/// Run the same command again to carry on after a stop, or with a higher count to add more.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  hpchess puzzles --variant battle --count 20 --seed 7 --out battle.json
  hpchess puzzles --check battle.json")]
pub struct Args {
    /// hitpoint, battle, chess, a preset or a ruleset file
    #[arg(long, value_parser = VariantParser, hide_possible_values = true, required_unless_present = "check")]
    variant: Option<Ruleset>,
    /// The puzzles wanted, up to 10000
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=10_000))]
    count: u16,
    /// Decides the games: the same seed gives the same puzzles
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The file to write, or to carry on with
    #[arg(long, value_name = "FILE", required_unless_present = "check")]
    out: Option<PathBuf>,
    /// Prove every puzzle of a file afresh, and mine none
    #[arg(long, value_name = "FILE", conflicts_with_all = ["variant", "count", "seed", "out"])]
    check: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let miner = Miner::new(args.threads.count()).context("cannot start a thread")?;
    match (args.check, args.variant, args.out) {
        (Some(path), ..) => check(&miner, &path),
        (None, Some(ruleset), Some(path)) => {
            ensure!(path.as_path() != "-", "--out needs a file, which is saved again as the work goes on");
            check_start(&ruleset)?;
            let file = lock::claim(&path).with_context(|| format!("cannot write {}", path.display()))?;
            mine(&miner, resume(&file, &path, ruleset, args.seed)?, args.count.into(), file, &path)
        }
        _ => bail!("give --variant and --out, or --check"),
    }
}

/// A file that is there already is only ever added to.
fn resume(file: &File, path: &Path, ruleset: Ruleset, seed: u64) -> anyhow::Result<Collection> {
    if file.metadata()?.len() == 0 {
        return Ok(Collection::new(ruleset, seed));
    }
    let name = path.display();
    let collection = Collection::read(file).with_context(|| format!("--out is left as it is: {name}"))?;
    ensure!(
        collection.ruleset.fingerprint() == ruleset.fingerprint(),
        "{name} holds puzzles for other rules ({}); choose another --out",
        view::title(&collection.ruleset)
    );
    let theirs = collection.seed;
    ensure!(
        theirs == seed,
        "{name} was mined with --seed {theirs}; pass that to carry on, or choose another --out"
    );
    Ok(collection)
}

fn mine(
    miner: &Miner,
    mut collection: Collection,
    count: usize,
    mut held: File,
    path: &Path,
) -> anyhow::Result<()> {
    let bar = progress::bar(count as u64, "puzzles").with_position(collection.puzzles.len() as u64);
    bar.reset_eta();
    // Saving comes first, so that a path that cannot be written costs no work.
    loop {
        save(&collection, &mut held, path).with_context(|| format!("cannot write {}", path.display()))?;
        bar.set_message(format!("from {}", view::count(collection.games, "game")));
        bar.set_position(collection.puzzles.len() as u64);
        if collection.puzzles.len() >= count || collection.is_barren() {
            break;
        }
        miner.advance(&mut collection, count);
    }
    bar.finish_and_clear();
    let found = collection.puzzles.len();
    ensure!(
        found >= count,
        "{BARREN_GAMES} games in a row gave no puzzle, so these rules seem to have few or none; {} holds {found} of \
         the {count} wanted",
        path.display()
    );
    Ok(summarise(&collection, "in", path)?)
}

fn save(collection: &Collection, held: &mut File, path: &Path) -> io::Result<()> {
    let mut file = AtomicFile::new(path)?;
    file.write(collection.to_string().as_bytes())?;
    file.succeed(held)
}

fn check(miner: &Miner, path: &Path) -> anyhow::Result<()> {
    let name = input::name_of(path);
    let collection = Collection::read(input::open_or_stdin(path)?).with_context(|| name.clone())?;
    let total = collection.puzzles.len();
    ensure!(total > 0, "{name} holds no puzzle");
    let bar = progress::bar(total as u64, "puzzles");
    let flaws = miner.flaws(&collection, || bar.inc(1));
    bar.finish_and_clear();
    for (puzzle, flaw) in &flaws {
        view::complain(format_args!("{name}: puzzle {}: {flaw}", puzzle.id));
    }
    ensure!(flaws.is_empty(), "{name}: {} of {} failed", flaws.len(), view::count(total as u64, "puzzle"));
    Ok(summarise(&collection, "proved in", path)?)
}

fn summarise(collection: &Collection, verb: &str, path: &Path) -> io::Result<()> {
    let (mut lengths, mut themes) = (BTreeMap::new(), BTreeMap::new());
    for puzzle in &collection.puzzles {
        *lengths.entry(puzzle.moves()).or_insert(0) += 1;
        puzzle.themes.iter().for_each(|theme| *themes.entry(theme).or_insert(0) += 1);
    }
    let mut out = io::stdout().lock();
    let (puzzles, games) =
        (view::count(collection.puzzles.len() as u64, "puzzle"), view::count(collection.games, "game"));
    writeln!(out, "{puzzles} from {games}, {verb} {}", view::printable(&input::name_of(path)))?;
    lengths.iter().try_for_each(|(moves, count)| writeln!(out, "{count:6}  win in {moves}"))?;
    themes.iter().try_for_each(|(theme, count)| writeln!(out, "{count:6}  {theme}"))
}
