//! Reports on games written out move by move, so that every count is known.

use fastrand::Rng;
use hpchess_engine::Score;
use hpchess_lab::{
    balance::{MechanicKind, PieceReport, Report, Tally, WarningKind},
    selfplay::{Plan, Played, Series, Shard},
};
use hpchess_rules::{Color, Game, Outcome, Reason, Ruleset, Square};

fn ruleset(base: &str, start: &str) -> Ruleset {
    format!("base = '{base}'\nstart = '{start}'").parse().unwrap()
}

/// A game that the moves do not end is stopped at the cap.
pub fn played(ruleset: &Ruleset, opening_plies: usize, moves: &str) -> Played {
    let mut game = Game::new(ruleset.clone());
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
    if game.outcome().is_none() {
        game.end(Outcome::undecided(Reason::PlyCap)).unwrap();
    }
    let scores = vec![Score::Centipawns(0); game.moves().len() - opening_plies];
    Played { number: 1, game, nodes: [100; 2], scores, searched: 0 }
}

pub fn report(series: Series, games: &[Played]) -> Report {
    let plan = Plan::new(games[0].game.ruleset().clone(), games.len() as u64, 100, 1);
    let mut tally = Tally::new(&plan, Shard::WHOLE);
    (1..).zip(games).for_each(|(number, game)| tally.add(series, &Played { number, ..game.clone() }));
    let report = tally.report();
    assert_eq!(Report::read(&serde_json::to_vec(&report).unwrap()[..]).unwrap(), report);
    assert!(report.summary().lines().all(|line| line.chars().count() <= 80), "{}", report.summary());
    report
}

pub fn twice(game: Played) -> Report {
    report(Series::Even, &[game.clone(), game])
}

pub fn piece<'a>(report: &'a Report, name: &str) -> &'a PieceReport {
    report.pieces.iter().find(|piece| piece.name == name).unwrap()
}

pub fn used(report: &Report) -> Vec<(MechanicKind, u64)> {
    report.mechanics.iter().filter(|used| used.count > 0).map(|used| (used.kind, used.count / 2)).collect()
}

/// A won game of eight plies, with White's scores.
fn won_by(winner: Color, scores: [i32; 8]) -> Played {
    let mut game = played(&"base = 'hitpoint'".parse().unwrap(), 0, "a3 a6 b3 b6 c3 c6 d3 d6");
    let moves = game.game.moves().to_vec();
    game.game = Game::new(game.game.ruleset().clone());
    moves.into_iter().for_each(|mv| drop(game.game.play(mv).unwrap()));
    game.game.end(Outcome::loss(!winner, Reason::Resignation)).unwrap();
    Played { scores: scores.map(Score::Centipawns).into(), ..game }
}

#[test]
fn battle_credits_retaliation_to_the_defender_and_follows_a_promoted_pawn() {
    use MechanicKind::*;
    let rules = ruleset("battle", "k7/7P/8/3p(4)4/4P(3)3/8/8/K5N1 w - - 0 1");
    // White's e-pawn dies of the answer to its attack. The h-pawn becomes a rook.
    let report = twice(played(&rules, 2, "Ng1@E Ka8@E exd5 Ka8@W h8=R d4 Rh8@W"));
    assert_eq!(
        used(&report),
        [(Attack, 1), (Turning, 1), (Pass, 1), (Retaliation, 1), (RetaliationDeath, 1), (Promotion, 1)]
    );
    assert!(report.mechanic(Healing).is_none());
    let pawn = piece(&report, "pawn");
    assert_eq!([pawn.damage_dealt, pawn.damage_taken, pawn.kills].map(|e| e.unwrap().value), [6.0, 6.0, 1.0]);
    assert!((pawn.survival.unwrap().value - 2.0 / 3.0).abs() < 1e-6);
    assert_eq!((pawn.heat.deaths[Square::E4 as usize], pawn.heat.attacks[Square::D5 as usize]), (2, 2));
    assert_eq!(pawn.heat.visits[Square::D5 as usize], 2, "Black's d4 is mirrored");
    let rook = piece(&report, "rook");
    assert_eq!((rook.at_start, rook.survival, rook.move_share.unwrap().value), ([0, 0], None, 0.2));
    assert_eq!(report.pieces.iter().map(|piece| piece.letter).collect::<String>(), "PNRK");
}

#[test]
fn hitpoint_tells_heals_self_attacks_and_fatigue_apart() {
    use MechanicKind::*;
    let rules = ruleset("hitpoint", "k7/7p(1)/6p1/8/8/8/P(20)7/2Q1K2R w K - 0 1");
    let report = twice(played(&rules, 0, "c1b2ha2 h6 O-O g5 b2b3 g4 b3a3xa2"));
    assert_eq!(used(&report), [(Healing, 1), (SelfAttack, 1), (FatigueDeath, 1), (Castling, 1)]);
    assert_eq!(piece(&report, "healer").damage_dealt.unwrap().value, 0.0);
    assert_eq!(piece(&report, "pawn").damage_taken.unwrap().value, 4.0);
    assert_eq!(piece(&report, "rook").survival.unwrap().value, 1.0);
}

#[test]
fn unfinished_games_are_not_draws_and_tell_nothing_of_fairness() {
    let report = report(Series::Even, &vec![played(&"base = 'battle'".parse().unwrap(), 0, "e4 e5"); 40]);
    assert_eq!((report.unfinished, report.draws, report.results.white_score), (40, 0, None));
    assert!(report.warns_of(WarningKind::Endless) && !report.warns_of(WarningKind::Drawish));
    assert_eq!(report.typical_game.unwrap().result, "*");
}

#[test]
fn findings_name_one_game_and_rare_mechanics_in_plain_english() {
    let one = report(Series::Even, &[won_by(Color::White, [0; 8])]);
    assert!(one.findings[0].ends_with(") in 1 game."), "{:?}", one.findings);
    let quiet = report(Series::Even, &vec![played(&"base = 'battle'".parse().unwrap(), 0, "e4 e5"); 100]);
    let rare = quiet.findings.last().unwrap();
    assert!(rare.starts_with("Seen in fewer") && rare.ends_with(", the stand and promotions."), "{rare}");
}

#[test]
fn draws_alone_put_no_worth_on_a_piece() {
    let rules = "base = 'hitpoint'\nrules.fatigue = 0".parse().unwrap();
    let report = report(Series::Even, &vec![played(&rules, 0, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8"); 40]);
    assert_eq!((report.draws, report.results.white_score.unwrap().value), (40, 0.5));
    assert!(report.warns_of(WarningKind::Drawish));
    assert!(report.pieces.iter().all(|piece| piece.value.is_none() && piece.hp_value.is_none()));
}

#[test]
fn no_game_one_game_and_a_game_without_moves_all_make_reports() {
    let rules = ruleset("battle", "k7/8/8/8/8/8/8/K7 w - - 100 1");
    let empty = Tally::new(&Plan::new(rules.clone(), 1, 100, 1), "2/2".parse().unwrap()).report();
    assert_eq!((empty.games, empty.warnings.len(), &empty.typical_game), (0, 1, &None));
    assert!(empty.summary().contains("shard 2/2"));
    let over = report(Series::Even, &[played(&rules, 0, "")]);
    assert_eq!((over.draws, over.choice.moves), (1, None));
    assert!(over.warns_of(WarningKind::NoPlay));
}

#[test]
fn games_clear_a_design_only_when_enough_finished_and_none_hints_at_a_fault() {
    let verdict = |white: usize, black: usize| {
        let games =
            [(Color::White, white), (Color::Black, black)].map(|(side, n)| vec![won_by(side, [0; 8]); n]);
        let report = report(Series::Even, &games.concat());
        (report.warnings.first().map(|warning| warning.kind), report.doubt.unwrap_or_default())
    };
    assert_eq!(verdict(5, 5), (None, String::new()));
    assert!(matches!(verdict(5, 4), (None, doubt) if doubt.starts_with("Too few games")));
    assert!(matches!(verdict(3, 7), (None, doubt) if doubt.contains("hint at an unfair game")));
    assert_eq!(verdict(9, 0), (Some(WarningKind::Unfair), String::new()));
}

#[test]
fn a_lead_means_the_same_on_any_scale_of_scores() {
    for scale in [1, 8] {
        let game = |winner, scores: [i32; 8]| won_by(winner, scores.map(|score| score * scale));
        // 50 foretells nothing, and 400 nearly always wins.
        let mut games = vec![game(Color::White, [50, 50, 50, 50, 400, 400, 400, 400]); 8];
        games.extend(vec![game(Color::Black, [50, 50, 50, 50, -400, -400, -400, -400]); 8]);
        games.extend(vec![game(Color::White, [-400, -400, 0, 0, 400, 400, 400, 400]); 4]);
        let Report { drama, findings, .. } = report(Series::Even, &games);
        assert_eq!(drama.lead_centipawns, Some(400 * scale));
        let figures = [drama.comebacks, drama.lead_changes.mean, drama.decided_percent.median];
        assert_eq!(figures.map(|figure| figure.unwrap().value), [0.2, 0.2, 75.0]);
        assert!(findings.iter().any(|finding| finding.contains("for good 75.0% (")), "{findings:?}");
    }
}

#[test]
fn skill_is_counted_in_pairs_from_the_stronger_side() {
    let game = |winner, nodes| Played { nodes, ..won_by(winner, [0; 8]) };
    let sweep = [game(Color::White, [200, 100]), game(Color::Black, [100, 200])];
    let split = [game(Color::White, [200, 100]), game(Color::White, [100, 200])];
    let games = [vec![sweep; 4], vec![split; 4]].concat().concat();
    let report = report(Series::Skill, &games);
    assert_eq!((report.games, report.skill.len(), report.skill[0].pairs), (0, 4, [0, 0, 1, 0, 1]));
    let elo = report.elo_per_doubling.unwrap();
    assert_eq!((elo.value.round(), elo.n), (191.0, 8));
}

#[test]
fn planted_worths_of_a_piece_and_a_hit_point_come_back_in_elo() {
    let (rook, king_hp, mut rng) = (200.0, 20.0, Rng::with_seed(1));
    let rules: Ruleset = "base = 'battle'".parse().unwrap();
    let mut game = || {
        let (rooks, hp) = ([rng.usize(..3), rng.usize(..3)], [rng.u8(1..=15), rng.u8(1..=15)]);
        let [white, black] = rooks.map(|count| ["8", "r7", "rr6"][count]);
        let fen = format!("7k({})/{black}/8/8/8/8/{}/7K({}) w", hp[1], white.to_uppercase(), hp[0]);
        let mut game = Game::from_fen(rules.clone(), &fen).unwrap();
        for text in ["Kg1", "Kg8", "Kh1", "Kh8", "Kg1", "Kg8"] {
            game.play(game.position().parse_move(text).unwrap()).unwrap();
        }
        let elo =
            rook * (rooks[0] as f64 - rooks[1] as f64) + king_hp * (f64::from(hp[0]) - f64::from(hp[1]));
        let loser =
            if rng.f64() < 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)) { Color::Black } else { Color::White };
        game.end(Outcome::loss(loser, Reason::Resignation)).unwrap();
        Played { number: 1, game, nodes: [100; 2], scores: vec![Score::Centipawns(0); 6], searched: 0 }
    };
    let report = report(Series::Even, &std::iter::repeat_with(&mut game).take(3000).collect::<Vec<_>>());
    assert!((piece(&report, "rook").value.unwrap().value / rook - 1.0).abs() < 0.15);
    assert!((piece(&report, "king").hp_value.unwrap().value / king_hp - 1.0).abs() < 0.15);
    assert_eq!((piece(&report, "rook").hp_value, piece(&report, "king").value), (None, None));
}
