use std::{collections::BTreeMap, convert::Infallible};

use super::{
    Report, Setup, activity::Activity, choice::ChoiceTally, drama::DramaTally, findings,
    mechanics::MechanicsTally, pieces::PiecesTally, results::ResultsTally, skill::SkillTally,
    stalls::StallsTally, typical::Candidates, warnings,
};
use crate::selfplay::{Plan, Played, Series, Shard, play_all};

/// Takes a run's games in order of number, in memory that does not grow with them.
#[derive(Debug)]
pub struct Tally {
    plan: Plan,
    shard: Shard,
    results: ResultsTally,
    choice: ChoiceTally,
    drama: DramaTally,
    skill: SkillTally,
    pieces: PiecesTally,
    mechanics: MechanicsTally,
    stalls: StallsTally,
    candidates: Candidates,
}

impl Tally {
    pub fn new(plan: &Plan, shard: Shard) -> Tally {
        Tally {
            plan: plan.clone(),
            shard,
            results: ResultsTally::default(),
            choice: ChoiceTally::default(),
            drama: DramaTally::default(),
            skill: SkillTally::default(),
            pieces: PiecesTally::new(&plan.ruleset),
            mechanics: MechanicsTally::new(&plan.ruleset),
            stalls: StallsTally::default(),
            candidates: Candidates::default(),
        }
    }

    pub fn add(&mut self, series: Series, played: &Played) {
        if series == Series::Skill {
            return self.skill.add(played);
        }
        let activity = Activity::of(played);
        self.results.add(played);
        self.choice.add(played);
        self.drama.add(played);
        self.pieces.add(played, &activity);
        self.mechanics.add(&activity);
        self.stalls.add(played);
        self.candidates.add(played);
    }

    pub fn report(self) -> Report {
        self.conclude(false)
    }

    /// Of a run that has games still to play.
    pub fn report_so_far(self) -> Report {
        self.conclude(true)
    }

    /// As if the plan had asked for no more games than these.
    pub(crate) fn cut_to(mut self, games: u64) -> Tally {
        self.plan.games = games;
        self
    }

    fn conclude(self, interrupted: bool) -> Report {
        let Plan { ref ruleset, games, nodes, seed, opening_plies, max_plies, skill_pairs, .. } = self.plan;
        let (name, shard) = (ruleset.name().into(), self.shard.to_string());
        let [white_wins, black_wins, draws, unfinished] = self.results.counts();
        let (endings, drama) = (self.results.endings(), self.drama.report());
        let typical_game = endings.first().zip(self.results.median_plies()).and_then(|(ending, plies)| {
            self.candidates.choose(ruleset, ending, plies, drama.lead_centipawns)
        });
        let evidence = warnings::Evidence {
            ruleset,
            expected_games: (0..games).filter(|&index| self.shard.holds(index)).count() as u64,
            unplayed_games: self.results.unplayed(),
            work: self.pieces.work(ruleset),
        };
        let mut report = Report {
            format: Report::FORMAT,
            games: white_wins + black_wins + draws + unfinished,
            white_wins,
            black_wins,
            draws,
            unfinished,
            setup: Setup {
                name,
                ruleset: ruleset.to_inline_toml(),
                games,
                nodes,
                seed,
                opening_plies,
                max_plies,
                skill_pairs,
                shard,
            },
            interrupted,
            findings: Vec::new(),
            warnings: Vec::new(),
            doubt: None,
            results: self.results.report(ruleset.numbers()),
            endings,
            stalls: self.stalls.report(ruleset),
            length: self.results.length(),
            choice: self.choice.report(),
            drama,
            skill: self.skill.doublings(),
            elo_per_doubling: self.skill.elo_per_doubling(),
            pieces: self.pieces.report(ruleset),
            mechanics: self.mechanics.report(),
            typical_game,
        };
        report.findings = findings::of(&report, ruleset);
        report.warnings = warnings::of(&report, &evidence);
        report.doubt = warnings::doubt(&report);
        report
    }
}

/// Plays a whole plan and reports on it, saving nothing. `progress` hears of each game.
pub fn measure(plan: &Plan, threads: usize, mut progress: impl FnMut()) -> Report {
    let mut tally = Tally::new(plan, Shard::WHOLE);
    for series in Series::ALL {
        let (mut early, mut next) = (BTreeMap::new(), 1);
        let Ok(()) = play_all::<Infallible>(plan, plan.pairings(series, Shard::WHOLE), threads, |game| {
            progress();
            early.insert(game.number, game);
            while let Some(game) = early.remove(&next) {
                tally.add(series, &game);
                next += 1;
            }
            Ok(())
        });
    }
    tally.report()
}
