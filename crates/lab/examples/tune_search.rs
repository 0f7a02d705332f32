//! Tunes the search's constants by SPSA, and in the same games tests each of its features by taking it out.
//!
//! `cargo run --release -p hpchess-lab --example tune_search -- FOLDER MICROSECONDS PAIRS VARIANT...`
//!
//! In each pair of games every constant is moved up for one player and down for the other, at random, and then drifts
//! toward the winner's. Each feature is now and then taken from one of them, and a regression tells what it is worth.
//! A move gets about MICROSECONDS of processor time. Several variants, which take turns, must share their constants.
//! Results are kept in FOLDER, so the same command carries on after a stop. The constants go to standard output, as
//! source for a strategy's `tuning.rs`.
//!
//! With `FEATURES='null move,futility'` in the environment, every pair tests those features and no constant is moved.

use std::{
    env,
    fs::{self, File},
    io::Write,
    path::Path,
    sync::Mutex,
    thread,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use hpchess_engine::{
    Engine, Score,
    training::{self, Tuning},
};
use hpchess_lab::{selfplay::Openings, workers};
use hpchess_rules::{Color, Game, Ruleset};

const NEVER: i32 = 1_000_000;
/// Each feature, with the constant and the value that take it out.
const FEATURES: &[(&str, &str, i32)] = &[
    ("aspiration windows", "aspiration_window", NEVER),
    ("reverse futility", "reverse_futility_depth", 0),
    ("futility", "futility_depth", 0),
    ("late-move pruning", "late_move_depth", 0),
    ("pruning idle moves", "idle_depth", 0),
    ("null move", "null_move_depth", NEVER),
    ("reducing unknown nodes", "unknown_node_depth", NEVER),
    ("late-move reductions", "reduction_depth", NEVER),
    ("reductions at the root", "root_reduction", 0),
    ("extending peril", "peril_extension", 0),
    ("narrow quiescence", "quiescence_width", NEVER),
    ("history from swings", "swing_bonus", 0),
    ("killers", "trusted_killer", NEVER),
    ("promise", "promise", 0),
    ("corrections", "correction", 0),
];
/// How often a pair tests each feature. More would tell sooner, but of an engine that is less like the real one.
const TESTED: f64 = 0.3;
/// The steps that a constant drifts for each game won: at first, and half as many after this many pairs.
const RATE: f64 = 0.02;
const SLOWING: f64 = 800.0;
/// The slope of Elo by points, at an even score.
const ELO_PER_POINT: f64 = 695.0;

const OPENING_PLIES: usize = 6;
const MAX_PLIES: usize = 500;
/// A game is over once both players have seen this lead for so many plies, or once the counter has run this far.
const DECIDED: i32 = 550;
const DECIDED_PLIES: i32 = 6;
const STALLED: u32 = 30;
/// A move's share of the time that its player has saved or overspent.
const REPAYMENT: f64 = 0.1;
const NODES_PER_MICROSECOND: f64 = 2.0;

/// What a pair's number decides: 1 for what the first player has more of, and -1 for the second.
struct Trial {
    dials: Vec<f64>,
    features: Vec<f64>,
}

struct Tuner {
    /// The only features to test, unless it is empty.
    focus: Vec<String>,
    start: Tuning,
    values: Vec<f64>,
    /// Each pair's number, and the first player's wins less its losses.
    results: Vec<(u64, f64)>,
}

impl Tuner {
    fn trial(&self, number: u64) -> Trial {
        let mut rng = Rng::with_seed(number);
        let mut sign = |chance: f64| f64::from(rng.f64() < chance) * if rng.bool() { 1.0 } else { -1.0 };
        let dials = Tuning::DIALS.iter().map(|_| sign(f64::from(self.focus.is_empty()))).collect();
        let chance = |name: &str| match self.focus.as_slice() {
            [] => TESTED,
            focus => f64::from(focus.iter().any(|it| it == name)),
        };
        Trial { dials, features: FEATURES.iter().map(|(name, ..)| sign(chance(name))).collect() }
    }

    fn learn(&mut self, number: u64, result: f64) {
        let rate = RATE / (1.0 + self.results.len() as f64 / SLOWING);
        let signs = self.trial(number).dials;
        for ((value, dial), sign) in self.values.iter_mut().zip(Tuning::DIALS).zip(signs) {
            *value = (*value + rate * result * sign * f64::from(dial.step))
                .clamp(dial.least.into(), dial.most.into());
        }
        self.results.push((number, result));
    }

    fn players(&self, number: u64) -> [Tuning; 2] {
        let (trial, mut rng) = (self.trial(number), Rng::with_seed(!number));
        [1.0, -1.0].map(|side| {
            let mut tuning = self.start;
            for (index, (value, dial)) in tuning.values_mut().into_iter().zip(Tuning::DIALS).enumerate() {
                let moved = self.values[index] + side * trial.dials[index] * f64::from(dial.step);
                *value = ((moved + rng.f64()).floor() as i32).clamp(dial.least, dial.most);
                let mut features = FEATURES.iter().zip(&trial.features);
                if let Some(((.., out), _)) =
                    features.find(|((_, name, _), sign)| *name == dial.name && side * **sign < 0.0)
                {
                    *value = *out;
                }
            }
            tuning
        })
    }

    fn report(&self) {
        eprintln!(
            "The Elo that each feature is worth, with its 95% interval, from {} games:",
            2 * self.results.len()
        );
        let trials: Vec<_> =
            self.results.iter().map(|&(number, result)| (self.trial(number), result)).collect();
        for (index, (feature, ..)) in FEATURES.iter().enumerate() {
            let tests = trials.iter().filter(|(trial, _)| trial.features[index] != 0.0);
            let elos: Vec<f64> =
                tests.map(|(trial, result)| trial.features[index] * result / 4.0 * ELO_PER_POINT).collect();
            if elos.is_empty() {
                continue;
            }
            let mean = elos.iter().sum::<f64>() / elos.len() as f64;
            let spread = elos.iter().map(|elo| (elo - mean).powi(2)).sum::<f64>().sqrt() / elos.len() as f64;
            eprintln!("{feature:24}{mean:+5.0} ± {:.0}", 1.96 * spread);
        }
        let mut tuned = self.start;
        tuned
            .values_mut()
            .into_iter()
            .zip(&self.values)
            .for_each(|(value, found)| *value = found.round() as i32);
        println!("{tuned:#?}");
    }
}

/// The time that this thread has had, so that other work on the machine changes no result.
fn processor_time() -> Duration {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// White's wins less its losses. The players are White's and Black's.
fn play(engines: &mut [Engine; 2], players: [Tuning; 2], mut game: Game, microseconds: f64) -> f64 {
    engines.iter_mut().for_each(Engine::clear);
    let (mut saved, mut streak) = ([0.0; 2], 0_i32);
    while game.moves().len() < MAX_PLIES
        && game.position().counter() < STALLED
        && streak.abs() < DECIDED_PLIES
    {
        let (turn, started) = (game.position().turn(), processor_time());
        let side = turn as usize;
        let share = (microseconds + REPAYMENT * saved[side]).max(microseconds / 10.0);
        let request =
            training::with_tuning(training::effort((NODES_PER_MICROSECOND * share) as u64), players[side]);
        let Some(analysis) = engines[side].search(&game, &request) else { break };
        saved[side] += microseconds - (processor_time() - started).as_secs_f64() * 1e6;
        streak = match if turn == Color::White { analysis.score() } else { -analysis.score() } {
            score if score >= Score::Centipawns(DECIDED) => streak.max(0) + 1,
            score if score <= Score::Centipawns(-DECIDED) => streak.min(0) - 1,
            _ => 0,
        };
        game.play(analysis.best_move()).expect("the engine's move is legal");
    }
    game.result()
        .winner()
        .map_or(f64::from(streak / DECIDED_PLIES), |side| if side == Color::White { 1.0 } else { -1.0 })
}

fn ruleset(name: &str) -> Result<Ruleset> {
    Ruleset::named(name).or_else(|_| Ok(Ruleset::read(File::open(name).context(name.to_owned())?, "tuned")?))
}

fn main() -> Result<()> {
    let args: Vec<String> = env::args().skip(1).collect();
    ensure!(args.len() >= 4, "usage: tune_search FOLDER MICROSECONDS PAIRS VARIANT...");
    let (microseconds, pairs): (f64, u64) = (args[1].parse()?, args[2].parse()?);
    let rulesets: Vec<Ruleset> = args[3..].iter().map(|name| ruleset(name)).collect::<Result<_>>()?;
    let mut start = training::tuning(rulesets[0].numbers());
    ensure!(
        rulesets.iter().all(|it| training::tuning(it.numbers()) == start),
        "the variants have different constants"
    );

    let values = start.values_mut().map(|value| f64::from(*value)).to_vec();
    let focus: Vec<String> =
        env::var("FEATURES").iter().flat_map(|it| it.split(',')).map(Into::into).collect();
    for name in &focus {
        ensure!(FEATURES.iter().any(|(feature, ..)| feature == name), "there is no feature \"{name}\"");
    }
    let mut tuner = Tuner { focus, start, values, results: Vec::new() };
    fs::create_dir_all(&args[0])?;
    let path = Path::new(&args[0]).join("results.txt");
    let mut log = File::options().create(true).append(true).open(&path)?;
    for (number, result) in fs::read_to_string(&path)?.lines().filter_map(|line| line.split_once(' ')) {
        tuner.learn(number.parse()?, result.parse()?);
    }
    let first = tuner.results.iter().map(|(number, _)| number + 1).max().unwrap_or(0);
    let tuner = Mutex::new(tuner);
    let lock = || tuner.lock().expect("no game panics");
    workers::share(
        thread::available_parallelism()?.get(),
        first..pairs,
        || [(); 2].map(|()| Engine::with_hash_megabytes(2).expect("there is memory")),
        |engines, number| {
            let ruleset = &rulesets[number as usize % rulesets.len()];
            let opening = Openings::new(ruleset, OPENING_PLIES, number).next().expect("there is one opening");
            let [one, other] = lock().players(number);
            let as_white = play(engines, [one, other], opening.clone(), microseconds);
            (number, as_white - play(engines, [other, one], opening, microseconds))
        },
        |(number, result)| {
            lock().learn(number, result);
            log.write_all(format!("{number} {result}\n").as_bytes())
        },
    )?;
    lock().report();
    Ok(())
}
