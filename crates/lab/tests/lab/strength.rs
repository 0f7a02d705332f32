//! Elo and the SPRT, against other programs' published figures and by simulation.

use fastrand::Rng;
use hpchess_lab::stats::{Estimate, Hypothesis, Pentanomial, Sprt, expected_score};

#[test]
fn elo_agrees_with_fastchess_and_openbench() {
    // From pull requests 836, 820 and 916 of github.com/brunocodutra/cinder, and 213 of Yoshie2000/PlentyChess.
    for (counts, value, margin, los) in [
        ([835, 6884, 13116, 7201, 852], 2.11, 1.70, Some(0.9925)),
        ([244, 1980, 3630, 2067, 263], 2.65, 3.24, Some(0.9456)),
        ([339, 4640, 8717, 4594, 403], 0.76, 2.01, Some(0.7711)),
        ([44, 241, 590, 413, 71], 28.96, 8.30, None),
    ] {
        let pairs = Pentanomial(counts);
        let elo = pairs.elo().unwrap();
        assert!((elo.value - value).abs() < 0.006, "{elo:?}");
        assert!(((elo.high - elo.low) / 2.0 / margin - 1.0).abs() < 0.005, "{elo:?}");
        assert!(los.is_none_or(|los: f64| (pairs.los() - los).abs() < 0.0002), "{}", pairs.los());
    }
    let Estimate { value, high, .. } = Pentanomial([835, 6884, 13116, 7201, 852]).normalized_elo().unwrap();
    assert_eq!(format!("{value:.2} +/- {:.2}", high - value), "3.52 +/- 2.83");
}

#[test]
fn the_llr_agrees_with_fastchess_and_openbench() {
    // Cases of fastchess's app/tests/sprt_test.cpp, and pull request 213 of Yoshie2000/PlentyChess.
    for (counts, elo0, elo1, normalized, published) in [
        ([223, 9863, 21279, 10037, 246], 0.5, 2.5, false, -3.07),
        ([871, 26175, 55983, 26678, 821], 0.0, 2.0, false, -4.98),
        ([365, 16618, 36229, 16974, 390], 0.0, 2.0, true, 2.25),
        ([127, 4883, 10712, 5150, 104], -1.75, 0.25, true, 3.01),
        ([44, 241, 590, 413, 71], 0.0, 3.0, true, 2.91),
    ] {
        let llr = Sprt { normalized, ..Sprt::new(elo0, elo1, 0.05, 0.05).unwrap() }.llr(Pentanomial(counts));
        assert!((llr - published).abs() < 0.01, "{llr} for {published}");
    }
    let bounds = Sprt::new(0.0, 3.0, 0.05, 0.1).unwrap().bounds();
    assert_eq!(format!("{bounds:.2?}"), "[-2.25, 2.89]");
}

#[test]
fn a_few_pairs_that_agree_are_not_certain() {
    let [sweep, rout] = [[0, 0, 0, 0, 10], [10, 0, 0, 0, 0]].map(|counts| Pentanomial(counts).elo().unwrap());
    assert!(100.0 < sweep.low && sweep.low < sweep.value && sweep.value < 700.0, "{sweep:?}");
    assert_eq!([sweep.high, rout.low], [f64::INFINITY, f64::NEG_INFINITY]);
    assert!((sweep.low + rout.high).abs() < 1e-6);
    let level = Pentanomial([0, 0, 5, 0, 0]);
    assert!(level.elo().unwrap().high > 50.0 && (level.los() - 0.5).abs() < 1e-6);
    assert_eq!(Pentanomial::default().elo(), None);
    assert_eq!(Sprt::new(0.0, 10.0, 0.05, 0.05).unwrap().verdict(Pentanomial([0, 0, 0, 0, 10])), None);
}

/// The likeliest distribution has only won and lost pairs, which gives a closed form.
#[test]
fn a_sweep_has_its_exact_normalised_llr() {
    let sprt = Sprt { normalized: true, ..Sprt::new(0.0, 5.0, 0.05, 0.05).unwrap() };
    let lead = 5.0 * 2f64.sqrt() * 10f64.ln() / 800.0;
    let exact = 104.0 * (lead / lead.hypot(1.0)).ln_1p();
    assert!((sprt.llr(Pentanomial([0, 0, 0, 0, 104])) - exact).abs() < 0.001);
}

/// Adds a pair whose opening favours one colour, so that its games are not independent.
fn play_pair(pairs: &mut Pentanomial, elo: f64, rng: &mut Rng) {
    let score = expected_score(elo);
    let bias = 0.6 * rng.f64() * score.min(1.0 - score);
    let half_points = [score + bias, score - bias].map(|mean| {
        let (draws, lot) = (0.4 * mean.min(1.0 - mean), rng.f64());
        usize::from(lot < mean - draws / 2.0) + usize::from(lot < mean + draws / 2.0)
    });
    pairs.0[half_points[0] + half_points[1]] += 1;
}

#[test]
fn the_interval_covers_the_truth_nineteen_times_in_twenty() {
    let mut rng = Rng::with_seed(1);
    for (elo, length) in [(0.0, 10), (0.0, 200), (100.0, 50), (400.0, 20), (400.0, 200)] {
        let covers = |_: &u32| {
            let mut pairs = Pentanomial::default();
            (0..length).for_each(|_| play_pair(&mut pairs, elo, &mut rng));
            pairs.elo().is_some_and(|found| found.low <= elo && elo <= found.high)
        };
        let coverage = (0..4000).filter(covers).count() as f64 / 4000.0;
        println!("{elo} Elo, {length} pairs: coverage {coverage}");
        assert!((0.935..if length < 50 { 0.99 } else { 0.965 }).contains(&coverage));
    }
}

#[test]
fn the_sprt_errs_as_often_as_it_is_told() {
    let (sprt, mut rng) = (Sprt::new(0.0, 40.0, 0.05, 0.1).unwrap(), Rng::with_seed(2));
    for (elo, truth, rate) in
        [(sprt.elo0, Hypothesis::H0, sprt.alpha), (sprt.elo1, Hypothesis::H1, sprt.beta)]
    {
        let errs = |_: &u32| {
            let mut pairs = Pentanomial::default();
            let verdict = (0..).find_map(|_| {
                play_pair(&mut pairs, elo, &mut rng);
                sprt.verdict(pairs)
            });
            verdict != Some(truth)
        };
        let errors = (0..2000).filter(errs).count() as f64 / 2000.0;
        println!("{truth:?}: error rate {errors}");
        assert!((0.7 * rate..1.2 * rate).contains(&errors));
    }
}
