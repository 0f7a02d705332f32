use std::{
    fs,
    path::{self, Path, PathBuf},
};

use anyhow::{Context, ensure};
use clap::value_parser;
use hpchess_lab::{
    balance::{Comparison, Report, Setup, measure},
    run::{Manifest, REPORT_JSON, Run, is_run},
    selfplay::{DOUBLINGS, Plan, Shard},
};
use hpchess_rules::Ruleset;
use indicatif::ProgressBar;

use crate::{flags::Threads, input, progress, publish, view};

/// Where, under `--out`, each side's games go.
const FOLDERS: [&str; 2] = ["a", "b"];

/// Set two rulesets side by side, and say which differences are beyond chance
///
/// Each is a ruleset, which is played on the spot, or a finished run of hpchess balance. A ruleset that is set
/// against a run is played as that run was, unless a flag says otherwise.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  hpchess compare battle idea.toml --games 500 --out runs/battle-v-idea
  hpchess compare runs/battle runs/idea")]
pub struct Args {
    /// hitpoint, battle, a preset, a ruleset file, a run's folder or its report.json
    a: PathBuf,
    /// The one to set against it, in any of the same forms
    b: PathBuf,
    /// The games of each ruleset, up to a million [default: 1000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=Plan::MAX_GAMES))]
    games: Option<u64>,
    /// The positions that the engine looks at for each move, up to 100 million [default: 2000]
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

#[allow(clippy::large_enum_variant, reason = "there are only ever two")]
enum Side {
    Rules(Ruleset),
    /// With its manifest, if that lies beside the report.
    Finished(Report, Option<Manifest>),
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let sides = [Side::read(&args.a)?, Side::read(&args.b)?];
    let model = sides.iter().find_map(Side::setup).cloned();
    let plays = sides.iter().any(|side| side.setup().is_none());
    let has_flags = args.games.or(args.nodes).or(args.seed).is_some();
    ensure!(plays || !has_flags, "both are finished runs, which --games, --nodes and --seed cannot change");
    if let Some(out) = &args.out {
        fs::create_dir_all(out).with_context(|| format!("cannot write in {}", out.display()))?;
    }
    let caution = engine_caution(&sides);

    let bar = progress::bar(0, "games");
    if plays && args.out.is_some() {
        progress::explain_interruption(&bar)?;
    }
    // Both folders are claimed first, so that a refusal comes before the wait and not after it.
    let [a, b] = sides;
    let [a, b] = [args.prepare(a, 0, model.as_ref(), &bar)?, args.prepare(b, 1, model.as_ref(), &bar)?];
    let mut comparison = Comparison::new(a()?, b()?)?;
    bar.finish_and_clear();
    comparison.cautions.extend(caution);
    publish::comparison(&comparison, args.out.as_deref())
}

type Job<'a> = Box<dyn FnOnce() -> anyhow::Result<Report> + 'a>;

impl Args {
    fn prepare<'a>(
        &self,
        side: Side,
        index: usize,
        model: Option<&Setup>,
        bar: &'a ProgressBar,
    ) -> anyhow::Result<Job<'a>> {
        let (plan, threads) = match side {
            Side::Finished(report, _) => return Ok(Box::new(|| Ok(report))),
            Side::Rules(ruleset) => (self.plan(ruleset, model), self.threads.count()),
        };
        bar.inc_length(plan.games + 2 * DOUBLINGS * plan.skill_pairs);
        let Some(folder) = self.out.as_ref().map(|out| out.join(FOLDERS[index])) else {
            return Ok(Box::new(move || Ok(measure(&plan, threads, || bar.inc(1)))));
        };
        let mut run = Run::open(&folder, plan, Shard::WHOLE)?;
        Ok(Box::new(move || {
            let (before, mut is_first) = (bar.position(), true);
            run.play(threads, |done, _| {
                bar.set_position(before + done);
                if std::mem::take(&mut is_first) {
                    bar.reset_eta();
                }
            })?;
            let report = run.finish(|| bar.tick())?;
            publish::save_report(&report, &folder)?;
            Ok(report)
        }))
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
fn engine_caution(sides: &[Side; 2]) -> Option<String> {
    let is_ours = sides.each_ref().map(|side| match side {
        Side::Rules(_) => Some(true),
        Side::Finished(_, manifest) => manifest.as_ref().map(Manifest::is_by_this_engine),
    });
    let text = match is_ours {
        [Some(true), Some(true)] => return None,
        [Some(false), Some(true)] | [Some(true), Some(false)] => {
            "The runs were played by different versions of the engine, which can move any figure."
        }
        [Some(false), Some(false)] => {
            "Neither run is by this version of the engine, so their engines may differ."
        }
        _ => {
            "A report with no run.json beside it does not say which engine played, so the engines may differ."
        }
    };
    Some(text.into())
}
