use std::{
    fs,
    path::{self, Path, PathBuf},
};

use anyhow::{Context, ensure};
use clap::value_parser;
use hpchess_lab::{
    balance::{Comparison, Lineup, Report, Setup, measure},
    run::{Manifest, REPORT_JSON, Run, is_run},
    selfplay::{DOUBLINGS, Plan, Shard},
};
use hpchess_rules::Ruleset;
use indicatif::ProgressBar;

use crate::{flags::Threads, input, progress, publish, view};

/// Set rulesets side by side, and say which differences are beyond chance
///
/// Each is a ruleset, which is played on the spot, or a finished run of hpchess balance. A ruleset that is set
/// against a run is played as that run was, unless a flag says otherwise. Of more than two, each is
/// set against the first.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  hpchess compare battle idea.toml --games 500 --out runs/battle-v-idea
  hpchess compare runs/battle runs/idea runs/other-idea")]
pub struct Args {
    /// hitpoint, battle, chess, a preset, a ruleset file, a run's folder or its report.json
    a: PathBuf,
    /// Up to 23 to set against it, in any of the same forms
    #[arg(required = true)]
    b: Vec<PathBuf>,
    /// The games of each ruleset, up to a million [default: 1000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=Plan::MAX_GAMES))]
    games: Option<u64>,
    /// About how many positions the engine looks at for each move, up to 100 million [default: 1000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=Plan::MAX_NODES))]
    nodes: Option<u64>,
    /// Decides the openings: the same seed gives the same games [default: 1]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Write comparison.json and comparison.html here, and save the games so that a stop loses none
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

#[allow(clippy::large_enum_variant, reason = "there are only ever a few")]
enum Side {
    Rules(Ruleset),
    /// With its manifest, if that lies beside the report.
    Finished(Report, Option<Manifest>),
}

pub fn run(args: Args) -> anyhow::Result<()> {
    ensure!(args.b.len() < Lineup::MAX_RUNS, "a comparison is of at most {}", Lineup::MAX_RUNS);
    let sides = std::iter::once(&args.a)
        .chain(&args.b)
        .map(|path| Side::read(path))
        .collect::<Result<Vec<_>, _>>()?;
    let model = sides.iter().find_map(Side::setup).cloned();
    let plays = sides.iter().any(|side| side.setup().is_none());
    let has_flags = args.games.or(args.nodes).or(args.seed).is_some();
    let all = if sides.len() == 2 { "both" } else { "all" };
    ensure!(plays || !has_flags, "{all} are finished runs, which --games, --nodes and --seed cannot change");
    if let Some(out) = &args.out {
        fs::create_dir_all(out).with_context(|| format!("cannot write in {}", out.display()))?;
    }
    let caution = engine_caution(&sides);

    let bar = progress::bar(0, "games");
    if plays && args.out.is_some() {
        progress::explain_interruption(&bar)?;
    }
    // Every folder is claimed first, so that a refusal comes before the wait and not after it.
    let jobs = ('a'..).zip(sides).map(|(letter, side)| args.prepare(side, letter, model.as_ref(), &bar));
    let reports =
        jobs.collect::<Result<Vec<_>, _>>()?.into_iter().map(|job| job()).collect::<Result<Vec<_>, _>>()?;
    bar.finish_and_clear();
    match <[Report; 2]>::try_from(reports) {
        Ok([a, b]) => {
            let mut comparison = Comparison::new(a, b)?;
            comparison.cautions.extend(caution);
            publish::comparison(&comparison, args.out.as_deref())
        }
        Err(reports) => {
            let mut lineup = Lineup::new(reports)?;
            lineup.cautions.extend(caution);
            publish::lineup(&lineup, args.out.as_deref())
        }
    }
}

type Job<'a> = Box<dyn FnOnce() -> anyhow::Result<Report> + 'a>;

impl Args {
    fn prepare<'a>(
        &self,
        side: Side,
        letter: char,
        model: Option<&Setup>,
        bar: &'a ProgressBar,
    ) -> anyhow::Result<Job<'a>> {
        let (plan, threads) = match side {
            Side::Finished(report, _) => return Ok(Box::new(|| Ok(report))),
            Side::Rules(ruleset) => (self.plan(ruleset, model), self.threads.count()),
        };
        bar.inc_length(plan.games + 2 * DOUBLINGS * plan.skill_pairs);
        let Some(folder) = self.out.as_ref().map(|out| out.join(letter.to_string())) else {
            return Ok(Box::new(move || Ok(measure(&plan, threads, || bar.inc(1)))));
        };
        let run = Run::open(&folder, plan, Shard::WHOLE)?;
        Ok(Box::new(move || publish::play(run, &folder, threads, bar)))
    }

    fn plan(&self, ruleset: Ruleset, model: Option<&Setup>) -> Plan {
        let usual = match model {
            Some(&Setup { games, nodes, seed, opening_plies, max_plies, skill_pairs, .. }) => {
                Plan { opening_plies, max_plies, skill_pairs, ..Plan::new(ruleset, games, nodes, seed) }
            }
            None => Plan::new(ruleset, Plan::DEFAULT_GAMES, Plan::DEFAULT_NODES, 1),
        };
        Plan {
            games: self.games.unwrap_or(usual.games),
            nodes: self.nodes.unwrap_or(usual.nodes),
            seed: self.seed.unwrap_or(usual.seed),
            ..usual
        }
    }
}

impl Side {
    fn read(path: &Path) -> anyhow::Result<Side> {
        let name = path.display();
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) && !path.is_dir()
        {
            return Side::finished(path);
        }
        if !path.is_dir() {
            return input::ruleset(path).map(Side::Rules).with_context(|| name.to_string());
        }
        let is_bare = !path.to_string_lossy().contains(path::is_separator);
        if let Some(ruleset) = input::ruleset(path).ok().filter(|_| is_bare) {
            view::note(format_args!("{name} is taken as the ruleset. For the folder, write ./{name}"));
            return Ok(Side::Rules(ruleset));
        }
        let report = path.join(REPORT_JSON);
        ensure!(
            report.exists() || is_run(path),
            "{name} is no run of hpchess balance: it has no {REPORT_JSON}"
        );
        let is_complete = report.exists() && (!is_run(path) || Manifest::read(path)?.is_complete());
        ensure!(is_complete, "{name} is not complete: run its hpchess balance command again");
        Side::finished(&report)
    }

    fn finished(path: &Path) -> anyhow::Result<Side> {
        let report = Report::read(input::open(path)?).with_context(|| path.display().to_string())?;
        let beside = path.parent().filter(|_| path.ends_with(REPORT_JSON));
        Ok(Side::Finished(report, beside.and_then(|folder| Manifest::read(folder).ok())))
    }

    fn setup(&self) -> Option<&Setup> {
        match self {
            Side::Rules(_) => None,
            Side::Finished(report, _) => Some(&report.setup),
        }
    }
}

/// A signature depends on the rules too, so each run's is checked against this engine's, not the other's.
fn engine_caution(sides: &[Side]) -> Option<String> {
    let is_ours = sides.iter().map(|side| match side {
        Side::Rules(_) => Some(true),
        Side::Finished(_, manifest) => manifest.as_ref().map(Manifest::is_by_this_engine),
    });
    let text = match is_ours.collect::<Option<Vec<_>>>().as_deref() {
        None => {
            "A report with no run.json beside it does not say which engine played, so the engines may differ."
        }
        Some(is_ours) if !is_ours.contains(&false) => return None,
        Some(is_ours) if is_ours.contains(&true) => {
            "The runs were played by different versions of the engine, or one with a network, which can move any figure."
        }
        Some([_, _]) => "Neither run is by this version of the engine, so their engines may differ.",
        Some(_) => "No run is by this version of the engine, so their engines may differ.",
    };
    Some(text.into())
}
