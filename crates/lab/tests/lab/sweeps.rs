//! Sweeps, and how often runs that share their openings are marked as different by chance.

use fastrand::Rng;
use hpchess_lab::{
    balance::{Comparison, Lineup, Report, Tally},
    page,
    selfplay::{Plan, Played, Series, Shard},
    sweep::{Sweep, Variation, measure},
};
use hpchess_rules::{Color, Game, Outcome, Reason, Ruleset};

const SHORT: &str = "base = 'battle'\nstart = '2nqk3/2ppp3/8/8/8/8/2PPP3/2NQK3'\nrules.quiet_moves = 10";

fn plan(games: u64) -> Plan {
    Plan::new(SHORT.parse().unwrap(), games, 100, 1)
}

fn sweep(key: &str, values: &str) -> Sweep {
    let variation = Variation::new(&plan(1).ruleset, key, values).unwrap();
    let sweep = measure(&variation, &plan(40), 2, || true, || true, |_| ()).unwrap();
    assert!(sweep.summary().lines().all(|line| line.chars().count() <= 80), "{}", sweep.summary());
    assert_eq!(serde_json::from_str::<Sweep>(&serde_json::to_string(&sweep).unwrap()).unwrap().key, key);
    assert!(!page::sweep(&sweep).contains("NaN"));
    sweep
}

#[test]
fn a_sweep_finds_a_planted_effect_and_none_in_a_rule_that_hardly_matters() {
    let planted = sweep("white.pieces.queen.attack", "5,0").lineup;
    let score = planted.figures.iter().find(|figure| figure.key == "results.white_score").unwrap();
    assert!(score.beyond_chance == [false, true] && score.differences[1].unwrap().high < 0.0, "{score:?}");
    let idle = sweep("rules.stand_moves", "48..50").lineup;
    assert!(idle.findings[0].starts_with("None of the"), "{:?}", idle.findings);
}

#[test]
fn values_are_read_as_people_type_them() {
    let read = |key, values| {
        Variation::new(&plan(1).ruleset, key, values).unwrap().values().collect::<Vec<_>>().join("|")
    };
    assert_eq!(read(" Rules.Quiet_Moves ", " OFF, 3..5 ,"), "off|3|4|5");
    assert_eq!(read("rules.goal", "none,['E4', \"d4\"],a4"), "none|d4, e4|a4");
    assert_eq!(read("rules.check", "on,False"), "true|false");
    assert_eq!(read("pieces.knight.moves", "\"\",N"), "none|N");
}

#[test]
fn a_sweep_out_of_time_has_whole_rounds_and_a_cancelled_one_has_nothing() {
    let variation = Variation::new(&plan(1).ruleset, "pieces.king.hp", "1..3").unwrap();
    let cut = measure(&variation, &plan(50), 2, || false, || true, |_| ()).unwrap();
    assert!(cut.lineup.reports.iter().all(|report| (report.games, report.setup.games) == (1, 1)));
    assert_eq!(measure(&variation, &plan(50), 2, || true, || false, |_| ()), None);
}

/// Random games, with a coin tossed for the winner.
fn pool(rng: &mut Rng) -> Vec<Played> {
    let ruleset: Ruleset = "base = 'battle'\nboard = '4x4'\nstart = 'krn1/pp2/2PP/1NRK'".parse().unwrap();
    let game = |_| {
        let mut game = Game::new(ruleset.clone());
        while game.outcome().is_none() {
            let moves = game.position().legal_moves();
            game.play(moves[rng.usize(..moves.len())]).unwrap();
            if game.outcome().is_none() && rng.usize(..6) == 0 {
                game.end(Outcome::loss(Color::ALL[rng.usize(..2)], Reason::Resignation)).unwrap();
            }
        }
        let scores = vec![hpchess_engine::Score::Centipawns(0); game.moves().len()];
        Played { number: 1, game, nodes: [1; 2], scores, searched: 0 }
    };
    (0..1000).map(game).collect()
}

/// Runs from one pool, so that no difference is real. A shared seed is at its worst when it makes whole games the
/// same, as it does here with the chance `shared`.
fn runs(pool: &[Played], rng: &mut Rng, count: usize, shared: f64) -> Vec<Report> {
    const GAMES: usize = 40;
    let plan = Plan::new(pool[0].game.ruleset().clone(), GAMES as u64, 1, 1);
    let common: Vec<_> = (0..GAMES).map(|_| (rng.f64() < shared).then(|| rng.usize(..pool.len()))).collect();
    let run = |_| {
        let mut tally = Tally::new(&plan, Shard::WHOLE);
        common
            .iter()
            .for_each(|game| tally.add(Series::Even, &pool[game.unwrap_or_else(|| rng.usize(..pool.len()))]));
        tally.report()
    };
    (0..count).map(run).collect()
}

#[test]
fn false_marks_stay_under_one_comparison_in_twenty_however_much_runs_share() {
    let trials: usize = std::env::var("TRIALS").map_or(60, |trials| trials.parse().unwrap());
    let mut rng = Rng::with_seed(1);
    let pool = pool(&mut rng);
    for shared in [0.0, 0.3, 0.8] {
        let (mut pairs, mut lineups, mut misses, mut intervals) = (0, 0, 0, 0);
        for _ in 0..trials {
            let reports = runs(&pool, &mut rng, 3, shared);
            let pair = Comparison::new(reports[0].clone(), reports[1].clone()).unwrap().figures;
            pairs += usize::from(pair.iter().any(|figure| figure.beyond_chance));
            for difference in pair.iter().filter(|it| it.p_value.is_some()).filter_map(|it| it.difference) {
                misses += usize::from(difference.low > 0.0 || difference.high < 0.0);
                intervals += 1;
            }
            let all = Lineup::new(reports).unwrap().figures;
            lineups += usize::from(all.iter().any(|figure| figure.beyond_chance.contains(&true)));
        }
        println!(
            "shared {shared}: {pairs} pairs and {lineups} triples of {trials}; {misses} of {intervals} intervals"
        );
        assert!(20 * pairs.max(lineups) <= trials);
        // One interval in twenty should miss, give or take the luck of so few trials.
        assert!(intervals > 20 * trials && (misses as f64) < 0.075 * intervals as f64);
    }
}
