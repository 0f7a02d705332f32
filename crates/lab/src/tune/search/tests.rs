//! The search on made-up games, whose true figures are known.

use hpchess_rules::{Key, Role, Ruleset, Variant};

use super::*;
use crate::tune::{Verdict, check::verdict, knob::Knob};

const SEEDS: u64 = 3;

/// The knobs that may move, with their values. A real ruleset is too slow to make for every game.
#[derive(Debug)]
struct Numbers(Vec<(Knob, u16)>);

impl Numbers {
    fn at(space: &Space, point: &Point) -> Numbers {
        Numbers(space.bounds.iter().map(|bound| bound.knob).zip(point.iter().copied()).collect())
    }

    fn get(&self, key: Key) -> u16 {
        self.0.iter().find(|pair| pair.0.key == key).unwrap().1
    }

    fn hp(&self, role: Role) -> u16 {
        self.get(Key::hp(role))
    }
}

fn goals(ruleset: &str, file: &str) -> Goals {
    let ruleset: Ruleset = format!("base = 'battle'\n{ruleset}").parse().unwrap();
    Goals::read(format!("[goals]\nothers = 'off'\n{file}").as_bytes(), &ruleset).unwrap()
}

/// A game as noisy as a real one: White wins or loses, and the length strays by up to 60%.
fn game([score, length]: [f64; 2], rng: &mut Rng) -> Vec<Sample> {
    vec![[f32::from(rng.f64() < score), 1.0], [(length * (0.4 + 1.2 * rng.f64())) as f32, 1.0]]
}

/// The winner of each seed, for goals of fairness and length.
fn winners(goals: &Goals, truth: impl Fn(&Numbers, Depth) -> [f64; 2]) -> Vec<Numbers> {
    let winner = |seed| {
        let (mut search, mut rng) = (Search::new(goals, seed), Rng::with_seed(seed));
        for phase in Phase::all().filter(|&phase| phase != Phase::Check) {
            let play = |trial: Trial| {
                assert!(search.space.holds(&trial.point), "{trial:?}");
                let figures = truth(&Numbers::at(&search.space, &trial.point), trial.depth);
                Trial { samples: game(figures, &mut rng), ..trial }
            };
            let trials =
                (0..phase.quota(4000)).map_while(|index| search.ask(phase, index)).map(play).collect();
            search.learn(phase, trials);
        }
        Numbers::at(&search.space, search.leader())
    };
    (0..SEEDS).map(winner).collect()
}

fn changes(numbers: &Numbers) -> usize {
    let own = Ruleset::builtin(Variant::Battle);
    numbers.0.iter().filter(|(knob, value)| *value != knob.value(&own)).count()
}

#[test]
fn it_finds_the_few_numbers_that_matter_and_leaves_the_rest() {
    let truth = |numbers: &Numbers, _| {
        let blows = f64::from(numbers.hp(Role::King)) / f64::from(numbers.get(Key::attack(Role::Rook)));
        [0.5 + 0.4 * (f64::from(numbers.hp(Role::Pawn)) / 3.0).ln().min(1.0), 50.0 * blows]
    };
    for winner in winners(&goals("", "fairness = [42, 58]\nlength = [60, 90]"), truth) {
        let [score, length] = truth(&winner, Depth::Full);
        assert!((0.42..=0.58).contains(&score) && (60.0..=90.0).contains(&length), "{winner:?}");
        assert!(changes(&winner) <= 5, "{winner:?}");
    }
}

#[test]
fn noise_alone_changes_nothing() {
    let winners = winners(&goals("", "fairness = [42, 58]\nlength = [80, 120]"), |_, _| [0.5, 100.0]);
    assert_eq!(winners.iter().map(changes).sum::<usize>(), 0, "{winners:?}");
}

#[test]
fn a_limit_on_changes_is_spent_on_the_number_that_does_most() {
    let mut goals = goals("", "fairness = [40, 60]\nlength = [60, 80]");
    goals.limit_changes(1).unwrap();
    let truth = |numbers: &Numbers, _| {
        let lesser: u16 = [Role::Pawn, Role::Rook, Role::Queen].map(|role| numbers.hp(role)).iter().sum();
        [0.5, f64::from(6 * numbers.hp(Role::King) + lesser)]
    };
    for winner in winners(&goals, truth) {
        assert!(
            changes(&winner) == 1 && (60.0..=80.0).contains(&truth(&winner, Depth::Full)[1]),
            "{winner:?}"
        );
    }
}

#[test]
fn a_goal_that_is_barely_met_is_no_reason_to_change() {
    let truth = |numbers: &Numbers, _| [0.5, 6.4 * f64::from(numbers.hp(Role::King))];
    let winners = winners(&goals("", "fairness = [35, 65]\nlength = [70, 100]"), truth);
    assert_eq!(winners.iter().map(changes).sum::<usize>(), 0, "{winners:?}");
}

#[test]
fn it_crosses_a_plateau() {
    let truth = |numbers: &Numbers, _| [0.5, if numbers.hp(Role::King) < 9 { 20.0 } else { 100.0 }];
    for winner in winners(&goals("pieces.king.hp = 1", "fairness = [40, 60]\nlength = [80, 120]"), truth) {
        assert!(winner.hp(Role::King) >= 9, "{winner:?}");
    }
}

#[test]
fn it_aims_at_the_figures_of_the_check_not_those_of_the_quick_games() {
    let truth = |numbers: &Numbers, depth: Depth| {
        [0.5, 6.0 * f64::from(numbers.hp(Role::King)) + 40.0 * depth.place()]
    };
    for winner in winners(&goals("", "fairness = [40, 60]\nlength = [80, 105]"), truth) {
        assert!((80.0..=105.0).contains(&truth(&winner, Depth::Full)[1]), "{winner:?}");
    }
}

#[test]
fn a_goal_out_of_reach_ends_at_the_bounds() {
    let file = "fairness = [40, 60]\nlength = [300, 400]\n[bounds]\nothers = 'fixed'\nking.hp = [17, 20]";
    for winner in winners(&goals("", file), |numbers, _| [0.5, 12.0 * f64::from(numbers.hp(Role::King))]) {
        assert_eq!((winner.hp(Role::King), changes(&winner)), (20, 1));
    }
}

#[test]
fn the_verdict_is_seldom_fooled_and_sees_a_real_difference() {
    let goals = goals("", "fairness = [45, 55]\nlength = [80, 120]");
    let mut rng = Rng::with_seed(1);
    let mut judge = |before, after, games| {
        let pairs: Vec<_> = (0..games).map(|_| [game(before, &mut rng), game(after, &mut rng)]).collect();
        verdict(&goals, &pairs.iter().map(|pair| &pair[..]).collect::<Vec<_>>(), 1)
    };
    let (good, bad) = ([0.5, 100.0], [0.75, 160.0]);
    let fooled = (0..100).filter(|_| judge(bad, bad, 100) != Verdict::NoBetter).count();
    assert!(fooled <= 10, "{fooled} in 100");
    assert_eq!(judge(bad, good, 100), Verdict::Better);
    assert_eq!(judge(good, bad, 100), Verdict::Worse);
    assert_eq!(judge(bad, good, 10), Verdict::TooFewGames);
}
