//! A search played out in real games, against the clock.

use std::{
    collections::BTreeMap,
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};
use fastrand::Rng;
use hpchess_rules::{Color, Game, Role, Ruleset};

use super::{
    Check, Goals,
    check::Pair,
    log::Log,
    measure::Measure,
    search::{Depth, Phase, Point, Search, Trial},
};
use crate::{
    balance::Glance,
    handicap::Handicap,
    selfplay::{Openings, Pairing, Plan, Player, check_start},
    workers,
};

/// The share of the time that games may take. The rest is for the verdict.
const PLAYING: f64 = 0.98;

#[derive(Clone, Debug)]
pub struct Settings {
    /// For the whole run, over all its sittings.
    pub time: Duration,
    /// The most to play. If these run out before the time does, the seed alone decides the result.
    pub games: u64,
    /// For each move of the search. The race has twice as many, and the check four times.
    pub nodes: u64,
    pub seed: u64,
    pub max_plies: usize,
    pub threads: usize,
}

impl Settings {
    pub const MAX_TIME: Duration = Duration::from_secs(7 * 24 * 3600);
    pub const MIN_GAMES: u64 = 100;
    pub const MAX_GAMES: u64 = Plan::MAX_GAMES;
    /// The clock is read between moves, so no move may take long.
    pub const MAX_NODES: u64 = 50_000;
}

#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub activity: &'static str,
    pub games: u64,
    /// From 0 to 1.
    pub done: f64,
}

/// A run, which has its log to itself.
#[derive(Debug)]
pub struct Tuner<'a> {
    goals: &'a Goals,
    settings: Settings,
    search: Search<'a>,
    log: Log,
    clock: Clock,
    games: u64,
}

#[derive(Clone, Copy, Debug)]
struct Clock {
    started: Instant,
    spent_before: Duration,
    budget: Duration,
}

impl Clock {
    fn spent(self) -> Duration {
        self.spent_before + self.started.elapsed()
    }

    /// The share of the playing time that has passed.
    fn share(self) -> f64 {
        self.spent().div_duration_f64(self.budget) / PLAYING
    }
}

impl<'a> Tuner<'a> {
    /// Starts the clock, and takes up the run in the log if there is one.
    pub fn open(goals: &'a Goals, settings: Settings, log: &Path) -> anyhow::Result<Tuner<'a>> {
        let started = Instant::now();
        check_start(&goals.ruleset)?;
        let search = Search::new(goals, settings.seed);
        let settings_of = |line: &str| line.split('#').next().unwrap_or_default().replace(' ', "");
        let run = [
            ("other rules", format!("{:016x}", goals.ruleset.fingerprint())),
            ("other goals or bounds", goals.to_toml().lines().map(settings_of).collect()),
            ("another --seed", settings.seed.to_string()),
            ("another --nodes", settings.nodes.to_string()),
            ("another --max-plies", settings.max_plies.to_string()),
            ("another engine", Plan::new(goals.ruleset.clone(), 1, 1, 1).signature().to_string()),
        ];
        let is_sound = |game: &Trial| {
            let is_placed = search.space.holds(&game.point) || game.point == search.space.own;
            is_placed && game.samples.len() == goals.goals.len() && Phase::all().any(|s| s == game.phase)
        };
        let log = Log::open(log, run.map(|(words, fact)| [words.into(), fact]).into(), is_sound)?;
        let clock = Clock { started, spent_before: log.spent, budget: settings.time };
        Ok(Tuner { goals, settings, search, games: log.saved_games(), log, clock })
    }

    /// The games and the time of earlier sittings.
    pub fn resumed(&self) -> (u64, Duration) {
        (self.log.saved_games(), self.log.spent)
    }

    /// Searches, and checks the winner, which takes its name from `file_stem`.
    pub fn run(&mut self, file_stem: &str, mut progress: impl FnMut(Progress)) -> anyhow::Result<Check> {
        for phase in Phase::all().filter(|&phase| phase != Phase::Check) {
            let games = self.play(phase, &mut progress)?;
            self.search.learn(phase, games.into_values().collect());
        }
        let games = self.play(Phase::Check, &mut progress)?;
        let contenders = self.search.contenders(Phase::Check).len();
        // A game that outran the clock is a long one, so those after it would make the rest look short.
        let unbroken = (0..).zip(games).take_while(|(expected, (index, _))| expected == index);
        let games: Vec<_> = unbroken.map(|(_, (_, game))| game.samples).collect();
        ensure!(
            games.len() >= contenders,
            "the time ran out before the winner was checked: run the command again with a longer --time"
        );
        let pairs: Vec<_> = games.chunks_exact(contenders).collect();
        let check = self.check(self.search.leader(), file_stem, &pairs)?;
        let space = &self.search.space;
        if check.shows_no_need_of_change() && space.holds(&space.own) {
            return self.check(
                &space.own,
                file_stem,
                &pairs.iter().map(|pair| &pair[..1]).collect::<Vec<_>>(),
            );
        }
        Ok(check)
    }

    fn check(&self, winner: &Point, file_stem: &str, pairs: &[Pair<'_>]) -> anyhow::Result<Check> {
        let winner =
            self.search.space.ruleset(winner, file_stem).context("the bounds lead to no valid ruleset")?;
        let plan = Plan {
            games: pairs.len() as u64,
            seed: Phase::Check.seed(self.settings.seed),
            ..self.plan(winner)
        };
        let at_odds =
            self.goals.goals.iter().filter(|goal| matches!(goal.measure, Measure::Worth(_))).count();
        Ok(Check::new(self.goals, plan, pairs, self.games * (1 + at_odds as u64)))
    }

    /// For games that think as the check's do.
    fn plan(&self, ruleset: Ruleset) -> Plan {
        let Settings { nodes, seed, max_plies, .. } = self.settings;
        Plan { max_plies, ..Plan::new(ruleset, 1, Depth::Full.nodes(nodes), seed) }
    }

    /// A phase's games by index: those that were saved, and as many more as its time and its quota allow.
    fn play(
        &mut self,
        phase: Phase,
        progress: &mut impl FnMut(Progress),
    ) -> anyhow::Result<BTreeMap<u64, Trial>> {
        let mut games = self.log.take(phase);
        if self.log.saved_games() > 0 {
            // A later phase has been built on just these games.
            return Ok(games);
        }
        let (clock, [start, end], quota) = (self.clock, phase.span(), phase.quota(self.settings.games));
        // A game in hand may run into the next phase, but never into the check.
        let cutoff = Phase::Check.span()[usize::from(phase == Phase::Check)];
        let saved: Vec<u64> = games.keys().copied().collect();
        let jobs = jobs(&self.search, phase, self.settings.seed)
            .take_while(|(trial, _)| trial.index < quota && clock.share() < end)
            .filter(|(trial, _)| saved.binary_search(&trial.index).is_err())
            .filter_map(|(trial, opening)| Some((trial, opening?)));

        let (goals, nodes, plan) = (self.goals, self.settings.nodes, self.plan(self.goals.ruleset.clone()));
        let seed = phase.seed(self.settings.seed);
        let work = |player: &mut Player, (trial, opening): (Trial, Game)| {
            let mut play = |opening| {
                let pairing = Pairing { number: 1, opening, nodes: [trial.depth.nodes(nodes); 2] };
                player.play_while(pairing, || clock.share() < cutoff)
            };
            let ruleset = opening.ruleset().clone();
            let (game, mut rng) = (Glance::of(&play(opening)?), Rng::with_seed(!seed ^ trial.index).fork());
            let mut points_at_odds = |role| {
                let (giver, opening) = opening_at_odds(&ruleset, role, &mut rng)?;
                Some(play(opening)?.game.result().winner().map_or(0.5, |winner| f32::from(winner != giver)))
            };
            let samples = goals.goals.iter().map(|goal| goal.measure.sample(&game, &mut points_at_odds));
            Some(Trial { samples: samples.collect::<Option<_>>()?, ..trial })
        };
        workers::share(
            self.settings.threads,
            jobs,
            || Player::new(&plan),
            work,
            |game| {
                let Some(game) = game else { return Ok(()) };
                self.log.append(&game, clock.spent())?;
                games.insert(game.index, game);
                self.games += 1;
                let by_games = start + (end - start) * games.len() as f64 / quota as f64;
                let done = clock.share().max(by_games).min(1.0);
                progress(Progress { activity: phase.activity(), games: self.games, done });
                anyhow::Ok(())
            },
        )?;
        Ok(games)
    }
}

/// A phase's games in order, each with its opening unless its point is no ruleset. Contenders draw theirs from one
/// seed, as `hpchess balance` would.
fn jobs(search: &Search<'_>, phase: Phase, seed: u64) -> impl Iterator<Item = (Trial, Option<Game>)> + Send {
    let openings = |point: &Point, seed| {
        Some(Openings::new(&search.space.ruleset(point, "").ok()?, Plan::DEFAULT_OPENING_PLIES, seed))
    };
    let seed = phase.seed(seed);
    let mut books: Vec<_> = search.contenders(phase).into_iter().map(|point| openings(point, seed)).collect();
    (0..).map_while(move |index| {
        let trial = search.ask(phase, index)?;
        let opening = match index.checked_rem(books.len() as u64) {
            Some(contender) => Some(books[contender as usize].as_mut()?.next()?),
            None => openings(&trial.point, seed.wrapping_add(index)).and_then(|mut book| book.next()),
        };
        Some((trial, opening))
    })
}

/// A side, and an opening in which it started without one piece.
fn opening_at_odds(ruleset: &Ruleset, role: Role, rng: &mut Rng) -> Option<(Color, Game)> {
    let giver = Color::ALL[usize::from(rng.bool())];
    let odds = Handicap::Piece(role).impose(ruleset, giver).ok()?;
    Some((giver, Openings::new(&odds, Plan::DEFAULT_OPENING_PLIES, rng.u64(..)).next()?))
}
