//! Signs of a broken design. Each is raised only when chance cannot explain it, and the games clear a design only
//! when they show no such sign at all.

use hpchess_rules::{Color, Kind, Numbers, RetaliationDamage, Role, Ruleset};
use statrs::function::beta::beta_reg;

use super::{
    Report, Warning, WarningKind, cast,
    pieces::Work,
    results::{quick_moves, rush_moves},
};
use crate::{
    stats::{Estimate, Unit},
    text::{games, list, percent},
};

/// With fewer games, an interval is too rough to go by, and no design is cleared.
const MIN_GAMES: u64 = 10;
/// The chance that lies beyond one end of an interval.
const TAIL: f64 = 0.025;
/// White scores about this in chess.
const FAIR_SCORE: f64 = 0.55;
/// An unfair lead must also be this many half intervals, or about three standard errors, from level.
const UNFAIR_REACHES: f64 = 1.5;
const RUSH_SHARE: f64 = 0.35;
const UNFINISHED_SHARE: f64 = 0.1;
const DRAWN_SHARE: f64 = 0.5;
/// A useless piece does less than this part of an average piece's work.
const USELESS_WORK: f64 = 0.05;

/// What warnings need that a report does not hold.
pub(super) struct Evidence<'a> {
    pub(super) ruleset: &'a Ruleset,
    pub(super) expected_games: u64,
    pub(super) unplayed_games: u64,
    pub(super) work: Vec<Work>,
}

pub(super) fn of(report: &Report, evidence: &Evidence) -> Vec<Warning> {
    if evidence.ruleset.start().outcome().is_some() {
        let message =
            "There is nothing to play: the game is over before its first move. Check the start.".into();
        return vec![Warning { kind: WarningKind::NoPlay, piece: None, message }];
    }
    let numbers = evidence.ruleset.numbers();
    let general = [
        (WarningKind::NoPlay, no_play(report, evidence)),
        (WarningKind::Harmless, harmless(evidence.ruleset)),
        (WarningKind::Unfair, unfair(report)),
        (WarningKind::KingRush, king_rush(report, numbers)),
        (WarningKind::QuickWin, quick_win(report, numbers)),
        (WarningKind::Endless, endless(report)),
        (WarningKind::Drawish, drawish(report)),
        (WarningKind::FewDistinctGames, few_games(report, evidence)),
    ];
    let general =
        general.into_iter().filter_map(|(kind, text)| Some(Warning { kind, piece: None, message: text? }));
    general.chain(evidence.work.iter().filter_map(|work| useless(work, numbers))).collect()
}

/// Why a report with no warning still does not clear its design.
pub(super) fn doubt(report: &Report) -> Option<String> {
    if !report.warnings.is_empty() {
        return None;
    }
    let results = &report.results;
    let signs = [
        (leader(report).map(|(_, score)| score), FAIR_SCORE, "an unfair game"),
        (results.early_king_kills, RUSH_SHARE, "an early king rush"),
        (results.quick_wins, RUSH_SHARE, "games that are over at once"),
        (results.unfinished, UNFINISHED_SHARE, "games that do not end"),
        (results.draws, DRAWN_SHARE, "too many draws"),
    ];
    let signs = signs.into_iter().filter(|(share, limit, _)| share.is_some_and(|share| share.value > *limit));
    let signs: Vec<String> = signs.map(|(.., fault)| fault.into()).collect();
    if report.games - report.unfinished < MIN_GAMES {
        Some(format!("Too few games to tell: it takes {MIN_GAMES} finished ones to clear a design."))
    } else {
        let faults = (!signs.is_empty()).then(|| list(&signs, "and"))?;
        Some(format!("More games would tell: these hint at {faults}, but that may be chance."))
    }
}

fn above(share: Option<Estimate>, limit: f64) -> Option<Estimate> {
    share
        .filter(|share| share.low > limit && (share.n >= MIN_GAMES || chance_of_as_many(share, limit) < TAIL))
}

/// The binomial tail: how often a true share of `limit` would give this one or more.
fn chance_of_as_many(share: &Estimate, limit: f64) -> f64 {
    let (games, hits) = (share.n as f64, share.value * share.n as f64);
    beta_reg(hits, games - hits + 1.0, limit)
}

fn harmless(ruleset: &Ruleset) -> Option<String> {
    let (numbers, kinds) = (ruleset.numbers(), cast::in_play(ruleset));
    let strongest = |kind: &Kind| {
        let blow = u16::from(kind.attack()) + u16::from(numbers.flank().max(numbers.rear()));
        let answers_by_hp =
            numbers.has_retaliation() && numbers.retaliation_damage() == RetaliationDamage::Hp;
        blow.max(if answers_by_hp { kind.hp().into() } else { 0 })
    };
    // With a goal, a game is won without a blow.
    if !numbers.goal().is_empty() {
        return None;
    }
    if kinds.iter().all(|(.., kind)| strongest(kind) == 0) {
        return Some("No blow does damage: every attack is 0. Give a piece some attack.".into());
    }
    let is_safe = |&side: &Color| {
        let armour = numbers.kind(side, Role::King).armour().into();
        armour > 0 && kinds.iter().all(|&(enemy, _, kind)| enemy == side || strongest(kind) <= armour)
    };
    let safe: Vec<_> = Color::ALL.into_iter().filter(is_safe).map(|side| format!("{side}'s")).collect();
    (!safe.is_empty() && !numbers.has_bare_king()).then(|| {
        format!("No blow can hurt {} king: its armour stops them all. Try less armour.", list(&safe, "or"))
    })
}

fn no_play(report: &Report, evidence: &Evidence) -> Option<String> {
    (2 * evidence.unplayed_games > report.games).then(|| {
        let count = format!("{} of {}", evidence.unplayed_games, games(report.games));
        format!("There is nothing to play: {count} ended before the engine's first move. Check the start.")
    })
}

/// The side that scores more, and its score.
fn leader(report: &Report) -> Option<(&'static str, Estimate)> {
    let white = report.results.white_score?;
    Some(if white.value > 0.5 { ("White", white) } else { ("Black", white.rescaled(|s| 1.0 - s)?) })
}

fn unfair(report: &Report) -> Option<String> {
    let (side, score) = leader(report)?;
    let score =
        above(Some(score), FAIR_SCORE).filter(|s| s.value - 0.5 > UNFAIR_REACHES * (s.value - s.low))?;
    Some(format!("The game is unfair: {side} takes {} of the points.", percent(score)))
}

fn king_rush(report: &Report, numbers: &Numbers) -> Option<String> {
    let (share, moves) = (percent(above(report.results.early_king_kills, RUSH_SHARE)?), rush_moves(numbers));
    let falls = if numbers.has_check() { "is mated" } else { "dies" };
    Some(format!(
        "An early king rush works: in {share} of games a king {falls} within {moves} moves, or with most \
         pieces still standing. Try a king with more HP."
    ))
}

fn quick_win(report: &Report, numbers: &Numbers) -> Option<String> {
    let (share, moves) = (percent(above(report.results.quick_wins, RUSH_SHARE)?), quick_moves(numbers));
    let advice = match report.endings.first()?.reason.as_str() {
        "goal" => "Try a goal that is further from the kings, or easier to guard.",
        "bare-king" => "Try more pieces, or sturdier ones.",
        _ => "Try a start that shelters the kings.",
    };
    Some(format!("Games are over at once: {share} are won within {moves} moves. {advice}"))
}

fn endless(report: &Report) -> Option<String> {
    let (share, cap) = (percent(above(report.results.unfinished, UNFINISHED_SHARE)?), report.setup.max_plies);
    Some(format!("Games do not end: {share} were stopped at {cap} plies. {}", report.stalls.first()?.advice))
}

fn drawish(report: &Report) -> Option<String> {
    Some(format!("Most games are drawn: {}.", percent(above(report.results.draws, DRAWN_SHARE)?)))
}

fn few_games(report: &Report, evidence: &Evidence) -> Option<String> {
    (report.games < evidence.expected_games && !report.interrupted).then(|| {
        format!(
            "There are too few distinct openings: {} of the {} asked for could be played. Try a start with \
             more legal moves.",
            report.games,
            games(evidence.expected_games)
        )
    })
}

fn useless(&Work { ref name, share, share_of_army }: &Work, numbers: &Numbers) -> Option<Warning> {
    // Only the usual names are known to have a plural in s.
    let is_usual = Role::ALL.into_iter().any(|role| name.ends_with(role.name(numbers.variant())));
    let (pieces, does) =
        if is_usual { (format!("{name}s are"), "do") } else { ("its kind is".into(), "does") };
    let work = match numbers {
        _ if !numbers.has_hit_points() => "capturing",
        _ if numbers.has_healing() || numbers.specialised().is_some() => "damage and healing",
        _ => "damage",
    };
    (share.n >= MIN_GAMES && share.high < USELESS_WORK * share_of_army).then(|| Warning {
        kind: WarningKind::UselessPiece,
        piece: Some(name.clone()),
        message: format!(
            "The {name} is next to useless: {pieces} {} of the pieces, but {does} {} of the {work}.",
            Unit::Share.show(share_of_army),
            percent(share)
        ),
    })
}
