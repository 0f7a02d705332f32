//! Games that did not end, each for a planted cause.

use hpchess_lab::{
    balance::{Report, StallKind, measure},
    selfplay::{Plan, Series},
};
use hpchess_rules::Ruleset;

use crate::tally::{played, report};

const CHASE: &str = "base = 'battle'\nstart = '1k(1)6/8/8/8/8/8/R7/7K w'";

fn stalled(rules: &str, moves: &str) -> Report {
    report(Series::Even, &vec![played(&rules.parse().unwrap(), 0, moves); 12])
}

#[track_caller]
fn assert_cause(report: &Report, kind: StallKind, changes: &[&str]) {
    let [stall] = &report.stalls[..] else { panic!("{:?}", report.stalls) };
    assert_eq!((stall.kind, stall.games), (kind, 12));
    assert_eq!(stall.changes, changes);
    assert!(report.warnings.iter().any(|warning| warning.message.ends_with(&stall.advice)));
    assert_eq!(stall.example.replay(&report.setup.ruleset().unwrap()).unwrap().moves().len(), 8);
}

#[test]
fn a_chase_is_told_from_a_fortress_and_each_gets_its_own_switch() {
    let chase = stalled(CHASE, &"Rb2 Ka8 Ra2 Kb8 ".repeat(20));
    assert_cause(&chase, StallKind::Perpetual, &["rules.repetition = true"]);
    let shuffle = stalled(CHASE, &"Rd2 Ka8 Re2 Kb8 ".repeat(20));
    assert_cause(&shuffle, StallKind::Fortress, &["rules.quiet_moves = 40"]);
}

#[test]
fn one_wound_or_pawn_move_is_progress_but_a_wound_that_is_healed_is_none() {
    let shuffle = "Kg1 Kb8 Kh1 Ka8 ".repeat(8);
    for progress in ["e4", "Rxc7"] {
        let rules = "base = 'battle'\nstart = 'k7/2p5/8/8/8/8/2R1P3/7K w'";
        let slow = stalled(rules, &format!("{shuffle}{shuffle}{progress} Ka8@E {shuffle}"));
        assert_cause(&slow, StallKind::Slow, &["pieces.king.hp = 10"]);
    }
    let rules = "base = 'battle'\nstart = 'k7/2q5/2p5/8/8/8/2R5/7K w'
        pieces.queen.heal = 4\nrules.retaliation = 'never'";
    assert_cause(&stalled(rules, &"Rxc6 Q+c6 ".repeat(40)), StallKind::Fortress, &["pieces.queen.heal = 2"]);
}

#[test]
fn the_switch_for_a_fortress_ends_the_engines_games() {
    let walled =
        "base = 'battle'\nboard = '4x5'\nwalls = ['a3', 'b3', 'c3', 'd3']\nstart = 'kr2/4/4/4/KR2 w'";
    let run = |rules: Ruleset| measure(&Plan { max_plies: 100, ..Plan::new(rules, 6, 50, 1) }, 2, || ());
    let before = run(walled.parse().unwrap());
    assert_eq!((before.stalls[0].kind, before.stalls[0].games), (StallKind::Fortress, 6));
    let after = run(format!("{walled}\n{}", before.stalls[0].changes.join("\n")).parse().unwrap());
    assert_eq!((after.unfinished, after.stalls.len()), (0, 0));
}
