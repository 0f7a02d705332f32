//! The general statistics, against published values and by simulation.

use fastrand::Rng;
use hpchess_lab::stats::{
    Counts, Estimate, Logistic, Ratio, allow_for_many, difference, p_value, proportion,
};

#[track_caller]
fn assert_interval(estimate: Option<Estimate>, low: f64, high: f64) {
    let estimate = estimate.unwrap();
    assert!((estimate.low - low).abs() < 1e-4 && (estimate.high - high).abs() < 1e-4, "{estimate:?}");
}

/// Checks that about 95% of intervals hold the truth: neither too narrow nor too wide.
#[track_caller]
fn assert_covers(truth: f64, estimates: impl Iterator<Item = Option<Estimate>>) {
    let hits: Vec<_> = estimates.map(|e| e.is_some_and(|e| e.low <= truth && truth <= e.high)).collect();
    let coverage = hits.iter().filter(|&&hit| hit).count() as f64 / hits.len() as f64;
    assert!((0.91..0.99).contains(&coverage), "{coverage} of the intervals hold {truth}");
}

#[test]
fn shares_and_their_differences_match_known_values() {
    assert_interval(proportion(81, 263), 0.2553, 0.3662);
    assert_interval(proportion(0, 20), 0.0, 0.1611);
    assert_interval(difference(proportion(48, 80).unwrap(), proportion(56, 70).unwrap()), 0.0524, 0.3339);
    let mut tosses = Ratio::default();
    (0..263).for_each(|toss| tosses.push(toss < 81));
    assert_interval(tosses.share(), 0.2553, 0.3662);
}

#[test]
fn nothing_is_estimated_from_nothing_and_equal_samples_are_not_certain() {
    let mut draws = Ratio::default();
    assert_eq!([draws.rate(), draws.share(), proportion(0, 0), Counts::default().median()], [None; 4]);
    (0..20).for_each(|_| draws.push(0.5));
    assert!(draws.share().unwrap().high > 0.55 && draws.rate().unwrap().high > 0.55);
}

#[test]
fn a_share_of_moves_treats_the_game_as_the_sample() {
    let mut rng = Rng::with_seed(1);
    let run = |_| {
        let mut ratio = Ratio::default();
        for _ in 0..100 {
            let (moves, habit) = (rng.u32(10..60), 0.6 * rng.f64());
            ratio.add((0..moves).filter(|_| rng.f64() < habit).count() as f64, moves.into());
        }
        ratio
    };
    let runs: Vec<_> = (0..400).map(run).collect();
    assert_covers(0.3, runs.iter().map(Ratio::share));
    assert_covers(0.3, runs.iter().map(Ratio::rate));
}

#[test]
fn the_mean_and_median_of_skewed_lengths_are_covered() {
    let mut rng = Rng::with_seed(2);
    let run = |_| {
        let mut counts = Counts::default();
        (0..80).for_each(|_| counts.add((-200.0 * (1.0 - rng.f64()).ln()).round() as usize));
        counts
    };
    let runs: Vec<_> = (0..400).map(run).collect();
    assert_covers(200.0, runs.iter().map(Counts::mean));
    assert_covers(200.0 * 2_f64.ln(), runs.iter().map(Counts::median));
}

#[test]
fn holms_method_raises_each_p_value_by_the_tests_left() {
    let mut p_values = [0.04, 0.01, 0.03, 0.005];
    allow_for_many(&mut p_values);
    assert_eq!(p_values, [0.06, 0.03, 0.06, 0.02]);
    assert!((p_value(Estimate { value: 2.0, low: 0.0, high: 9.0, n: 30 }) - 0.05).abs() < 1e-6);
}

const PLANTED: [f64; 3] = [0.5, 1.5, -0.8];

/// Each game shows one position eight times, so counting positions as samples would be far too sure.
fn planted_games(rng: &mut Rng, games: usize) -> Logistic<3> {
    let mut regression = Logistic::default();
    for _ in 0..games {
        let pawns = f64::from(rng.i32(-2..=2));
        let position = [pawns, f64::from(rng.i32(-1..=1)), 2.0 * rng.f64() - 1.0 - 0.2 * pawns];
        let log_odds: f64 = position.iter().zip(PLANTED).map(|(x, weight)| x * weight).sum();
        regression.add(vec![position; 8], f64::from(rng.f64() < 1.0 / (1.0 + (-log_odds).exp())));
    }
    regression
}

#[test]
fn regression_recovers_planted_weights_over_many_blocks() {
    let fit = planted_games(&mut Rng::with_seed(3), 20_000).fit();
    for (feature, planted) in PLANTED.into_iter().enumerate() {
        let weight = fit.weight(feature).unwrap();
        assert!((weight.value - planted).abs() < 0.08 && weight.high - weight.low < 0.15, "{weight:?}");
    }
}

#[test]
fn regression_intervals_cover_within_a_block_and_across_blocks() {
    let mut rng = Rng::with_seed(4);
    for games in [200, 700] {
        let fits: Vec<_> = (0..250).map(|_| planted_games(&mut rng, games).fit()).collect();
        for (feature, planted) in PLANTED.into_iter().enumerate() {
            assert_covers(planted, fits.iter().map(|fit| fit.weight(feature)));
        }
        assert_covers(PLANTED[1] / PLANTED[0], fits.iter().filter_map(|fit| fit.ratio(1, 0)).map(Some));
    }
}

#[test]
fn regression_does_not_measure_what_the_games_cannot_tell() {
    let mut rng = Rng::with_seed(5);
    let (mut tangled, mut foretold, mut drawn) =
        (Logistic::default(), Logistic::default(), Logistic::default());
    for game in 0..600 {
        let (twin, free, won) = (rng.f64() - 0.5, 2.0 * rng.f64() - 1.0, f64::from(rng.bool()));
        tangled.add(vec![[twin, twin, 0.0, f64::from(game < 10), free]; 4], won);
        foretold.add(vec![[2.0 * won - 1.0]; 4], won);
        drawn.add(vec![[free]; 4], 0.5);
    }
    let tangled = tangled.fit();
    assert_eq!([0, 1, 2, 3, 4].map(|i| tangled.weight(i).is_some()), [false, false, false, false, true]);
    assert_eq!([foretold.fit().weight(0), drawn.fit().weight(0)], [None; 2]);
}
