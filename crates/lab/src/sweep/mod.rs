//! How a design's figures move with one key: a balance run for each of its values, all on one seed.

mod folder;
mod variation;

use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicU64, Ordering},
};

pub use folder::{SWEEP_HTML, SWEEP_JSON, SweepFolder, SweepShards, is_sweep};
use serde::{Deserialize, Serialize};
pub use variation::Variation;

use crate::{
    balance::{Lineup, Report, Tally},
    selfplay::{Pairing, Plan, Played, Player, Series, Shard},
    text::{games, list, wrap},
    workers,
};

/// What `sweep.json` holds. It is a stored format: a field may be added, but never changed or removed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sweep {
    /// What people call the ruleset that was varied.
    pub title: String,
    /// That ruleset, as one inline TOML table.
    pub ruleset: String,
    /// Such as `pieces.king.hp`.
    pub key: String,
    /// Such as "king HP".
    pub label: String,
    /// Its names are the values.
    #[serde(flatten)]
    pub lineup: Lineup,
}

impl Sweep {
    /// Takes a report for each value, in order.
    pub fn new(variation: &Variation, reports: Vec<Report>) -> Sweep {
        let names = variation.values().map(String::from).collect();
        let mut lineup = Lineup::named(reports, names, at).expect("its own rulesets read back");
        let shard = &lineup.reports[0].setup.shard;
        // These stand for a caution about each value's run.
        let cautions = [
            (shard != "1/1")
                .then(|| format!("This is only shard {shard} of the sweep: hpchess report merges them all.")),
            lineup.reports.iter().any(|report| report.interrupted).then(|| {
                let played: u64 = lineup.reports.iter().map(|report| report.games).sum();
                let asked = lineup.reports.iter().map(|report| report.setup.games).sum();
                format!("The sweep is not complete: this covers {played} of its {}.", games(asked))
            }),
        ];
        lineup.cautions = cautions.into_iter().flatten().collect();
        let base = variation.base();
        let (title, ruleset) = (base.title().into(), base.to_inline_toml());
        Sweep { title, ruleset, key: variation.key().to_string(), label: variation.label(), lineup }
    }

    pub fn summary(&self) -> String {
        let setup = &self.lineup.reports[0].setup;
        let heading = format!(
            "{}, by {}: {} for each value, at {} nodes a move, seed {}",
            self.title,
            self.key,
            games(setup.games),
            setup.nodes,
            setup.seed
        );
        let letters =
            self.lineup.labels().into_iter().zip(&self.lineup.names).filter(|(label, name)| label != *name);
        let letters: String = letters.map(|(label, name)| wrap(&format!("{label}: "), name)).collect();
        self.lineup.summary_under(wrap("", &heading) + &letters, "Value")
    }
}

/// Such as `at 5 and 10`, or `at "never"`.
fn at(values: &[String]) -> String {
    let quoted =
        |value: &String| if value.parse::<u16>().is_ok() { value.clone() } else { format!("\"{value}\"") };
    format!("at {}", list(&values.iter().map(quoted).collect::<Vec<_>>(), "and"))
}

/// Plays a plan's even games under each value, and saves nothing. `progress` hears of each game.
///
/// It plays a round of one game for each value, and begins another only if `has_time`. It gives up at once, with
/// `None`, unless the sweep `is_wanted`.
pub fn measure(
    variation: &Variation,
    plan: &Plan,
    threads: usize,
    has_time: impl Fn() -> bool + Sync,
    is_wanted: impl Fn() -> bool + Sync,
    mut progress: impl FnMut(&Played),
) -> Option<Sweep> {
    let plans: Vec<_> = variation.plans(&Plan { skill_pairs: 0, ..plan.clone() }).collect();
    let mut pairings: Vec<_> = plans.iter().map(|plan| plan.pairings(Series::Even, Shard::WHOLE)).collect();
    let rounds = AtomicU64::new(0);
    let jobs = (0..plan.games).take_while(|&round| round == 0 || has_time()).flat_map(|round| {
        rounds.store(round + 1, Ordering::Relaxed);
        pairings
            .iter_mut()
            .enumerate()
            .filter_map(|(run, games)| Some((run, games.next()?)))
            .collect::<Vec<_>>()
    });
    let mut tallies: Vec<_> =
        plans.iter().map(|plan| (Tally::new(plan, Shard::WHOLE), BTreeMap::new(), 1)).collect();
    let play = |player: &mut Player, (run, game): (usize, Pairing)| {
        Some((run, player.play_while(game, &is_wanted)?))
    };
    let take = |game: Option<(usize, Played)>| {
        let (run, game) = game.ok_or(())?;
        progress(&game);
        let (tally, early, next) = &mut tallies[run];
        early.insert(game.number, game);
        while let Some(game) = early.remove(next) {
            tally.add(Series::Even, &game);
            *next += 1;
        }
        Ok::<_, ()>(())
    };
    workers::share(threads, jobs, || Player::new(plan), play, take).ok()?;
    let rounds = rounds.into_inner();
    Some(Sweep::new(
        variation,
        tallies.into_iter().map(|(tally, ..)| tally.cut_to(rounds).report()).collect(),
    ))
}
