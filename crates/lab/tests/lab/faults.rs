//! Faults planted in a ruleset show in the engine's games, and the built-in games show none of them.

use hpchess_lab::{
    balance::{Comparison, Report, WarningKind, WarningKind::*, measure},
    selfplay::Plan,
};

const NODES: u64 = 150;
/// No planted fault is given more games to show in than the built-in games are.
const GAMES: u64 = 120;

fn plan(ruleset: &str, games: u64) -> Plan {
    Plan::new(ruleset.parse().unwrap(), games, NODES, 1)
}

fn run(plan: &Plan) -> Report {
    measure(plan, 2, || ())
}

#[track_caller]
fn assert_warns(report: &Report, kind: WarningKind) {
    assert!(report.warns_of(kind), "{}", report.summary());
}

#[test]
fn a_side_without_its_queen_is_unfair() {
    let report = run(&plan("base = 'battle'\nstart = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR'", GAMES));
    assert_warns(&report, Unfair);
    assert!(report.warnings[0].message.contains("Black takes"));
}

#[test]
fn a_king_of_one_hit_point_is_rushed_and_its_games_are_shorter_beyond_chance() {
    let frail = run(&plan("base = 'battle'\npieces.king.hp = 1", 60));
    assert_warns(&frail, KingRush);
    let comparison = Comparison::new(run(&plan("base = 'battle'", 30)), frail).unwrap();
    let length = comparison.figures.iter().find(|figure| figure.key == "length.mean").unwrap();
    assert!(length.beyond_chance && length.difference.unwrap().high < 0.0);
    assert_eq!(comparison.rule_changes.iter().map(|change| &change.setting).collect::<Vec<_>>(), ["king HP"]);
    assert!(comparison.summary().lines().all(|line| line.chars().count() <= 80), "{}", comparison.summary());
}

#[test]
fn a_rush_shows_too_where_sturdy_pieces_make_it_slow() {
    assert_warns(&run(&plan("base = 'hitpoint'\npieces.king.hp = 1", 60)), KingRush);
}

#[test]
fn a_piece_with_no_attack_is_useless() {
    let report = run(&plan("base = 'battle'\npieces.bishop.attack = 0", 20));
    let useless = report.warnings.iter().filter(|warning| warning.kind == UselessPiece);
    assert_eq!(useless.map(|warning| warning.piece.as_deref()).collect::<Vec<_>>(), [Some("bishop")]);
}

#[test]
fn kings_that_cannot_be_hurt_make_games_that_do_not_end() {
    let harmless =
        ["pawn", "knight", "bishop", "rook", "queen", "king"].map(|name| format!("{name}.attack = 0"));
    let rules = format!("base = 'battle'\n[pieces]\n{}", harmless.join("\n"));
    for games in [1, 2, 9, 10] {
        let report = run(&Plan { max_plies: 60, ..plan(&rules, games) });
        assert_warns(&report, Harmless);
        assert_eq!((report.unfinished, report.draws, report.warns_of(Endless)), (games, 0, games > 1));
    }
}

#[test]
fn a_start_that_is_over_gets_no_other_verdict() {
    let report = run(&plan("base = 'battle'\nstart = 'k7/8/8/8/8/8/8/K7 w - - 100 1'", 20));
    assert_eq!(report.warnings.iter().map(|warning| warning.kind).collect::<Vec<_>>(), [NoPlay]);
    assert!(matches!(&report.findings[..], [only] if only.starts_with("The start is a finished game")));
}

#[test]
fn too_few_openings_are_told() {
    let report = run(&Plan { opening_plies: 0, max_plies: 10, ..plan("base = 'battle'", 5) });
    assert_warns(&report, FewDistinctGames);
    assert_eq!(report.games, 1);
}

#[test]
fn the_built_in_games_are_sound_and_differ_from_themselves_in_nothing() {
    for base in ["base = 'battle'", "base = 'hitpoint'"] {
        let report = run(&plan(base, GAMES));
        assert!(report.games == GAMES && report.warnings.is_empty(), "{}", report.summary());
        let typical = report.typical_game.as_ref().unwrap();
        let game = typical.replay(&report.setup.ruleset().unwrap()).unwrap();
        assert_eq!(game.outcome().unwrap().reason.name(), report.endings[0].reason);
        assert_eq!(typical.moments.last().unwrap().ply, typical.scores_by_ply().last().unwrap().0);
        let comparison = Comparison::new(report.clone(), report).unwrap();
        assert!(comparison.figures.iter().all(|figure| figure.p_value.is_none_or(|p| p == 1.0)));
    }
}
