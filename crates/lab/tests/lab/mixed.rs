//! Reports under rules that combine.

use hpchess_lab::{
    balance::{Comparison, MechanicKind::*, Report, WarningKind, measure},
    page,
    selfplay::Plan,
};
use hpchess_rules::{Ruleset, Square};

use crate::tally::{piece, played, twice, used};

const SMALL: &str = "base = 'chess'
title = 'Keep <b> #1'
author = 'Ada'
link = 'javascript:alert(1)'
board = '6x6'
walls = ['a3', 'a4']
start = 'k2n2/6/3p2/6/5N/K2R2 w'
pieces.rook = { title = 'Archer', moves = 'mKcR3', style = 'shoot', hp = 5, attack = 2 }
pieces.pawn = { hp = 2, armour = 1 }
black.pieces.knight = { title = 'Lancer', hp = 4 }
rules = { retaliation = 'always', dying_blow = true, rear = 1, en_passant = false }";

fn rules(text: &str) -> Ruleset {
    text.parse().unwrap()
}

fn body(report: &Report) -> String {
    page::report(report, &|_, _| String::new()).split_once("</style>").unwrap().1.into()
}

fn engine(text: &str, games: u64, max_plies: usize) -> Report {
    measure(&Plan { max_plies, ..Plan::new(rules(text), games, 100, 1) }, 2, || ())
}

#[test]
fn a_report_counts_the_mechanics_that_a_ruleset_has_and_tells_its_armies_apart() {
    let report = twice(played(&rules(SMALL), 0, "Rxd4 Nc4 Rxd4 Nb2 Rc2 Ka5 Rb3 Ka6 Rxb2"));
    assert_eq!(
        used(&report),
        [(Attack, 3), (Shot, 3), (Flanking, 1), (Armour, 2), (Retaliation, 3), (DyingBlow, 1)]
    );
    assert!([Healing, Turning, Castling, Stand, Goal].iter().all(|&kind| report.mechanic(kind).is_none()));
    let names: Vec<_> = report.pieces.iter().map(|piece| piece.name.as_str()).collect();
    assert_eq!(names, ["pawn", "white knight", "black Lancer", "Archer", "king"]);
    let lancer = piece(&report, "black Lancer");
    assert_eq!((lancer.hp, lancer.at_start, lancer.damage_taken.unwrap().value), (4, [0, 1], 3.0));
    assert_eq!(lancer.heat.visits[Square::C3 as usize], 2, "c4 is mirrored on six ranks");

    let page = body(&report);
    for text in
        ["<h1>Keep &lt;b&gt; #1</h1>", "By Ada", "&lt;b&gt; #1&quot;", "viewBox=\"-7 20 67 68\"", "\"wall\""]
    {
        assert!(page.contains(text), "{text}");
    }
    assert!(!page.contains("href=\"javascript") && report.summary().starts_with("Keep <b> #1, by Ada: "));
}

#[test]
fn black_is_not_mirrored_onto_a_wall() {
    let report = twice(played(&rules(&SMALL.replace("'a4'", "'c3'")), 0, "Rxd4 Nc4"));
    assert_eq!(piece(&report, "black Lancer").heat.visits[Square::C4 as usize], 2);
}

#[test]
fn a_report_on_chess_says_nothing_of_hit_points() {
    let report = engine("base = 'chess'", 30, 300);
    assert!(
        report.mechanic(Check).unwrap().count > 0 && report.endings.iter().any(|it| it.label == "Checkmate")
    );
    assert!(!report.warns_of(WarningKind::KingRush) && !report.warns_of(WarningKind::QuickWin));
    let page = body(&report);
    for text in [page.split_once("The ruleset").unwrap().0, &report.summary()] {
        assert!(
            ["HP", "hit point", "amage", "king kills", "heal"].iter().all(|word| !text.contains(word)),
            "{text}"
        );
    }
}

#[test]
fn a_goal_next_door_is_a_quick_win_and_a_king_in_full_armour_cannot_be_hurt() {
    let near = engine("base = 'chess'\nrules.goal = ['e2', 'e7']", 30, 100);
    assert!(near.warnings.iter().any(|it| it.kind == WarningKind::QuickWin && it.message.contains("a goal")));
    let armoured = |armour| engine(&format!("base = 'battle'\nblack.pieces.king.armour = {armour}"), 1, 10);
    assert!(armoured(5).warnings[0].message.starts_with("No blow can hurt Black's king"));
    assert!(!armoured(4).warns_of(WarningKind::Harmless));
}

#[test]
fn a_comparison_names_each_change_once_and_by_its_side() {
    let changes = |a: &str, b: &str| {
        let comparison = Comparison::new(engine(a, 1, 5), engine(b, 1, 5)).unwrap();
        comparison.rule_changes.into_iter().map(|change| change.setting).collect::<Vec<_>>()
    };
    let changed = format!("{}\nblack.pieces.rook.hp = 6", SMALL.replace("rear = 1", "rear = 2"));
    assert_eq!(changes(SMALL, &changed), ["rear", "black Archer HP"]);
    assert_eq!(changes("base = 'hitpoint'", "base = 'hitpoint'\nrules.fatigue = 2"), ["fatigue"]);
}
