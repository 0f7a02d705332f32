//! Signs of a broken design. Each is raised only when a whole interval lies past its limit.

use super::{Report, Warning, WarningKind, pieces::Work, results::RUSH_MOVES};
use crate::{
    stats::{Estimate, Unit},
    text::{games, percent},
};

/// No design is judged on fewer games.
const MIN_GAMES: u64 = 10;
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
pub(super) struct Evidence {
    pub(super) expected_games: u64,
    pub(super) unplayed_games: u64,
    pub(super) work: Vec<Work>,
}

pub(super) fn of(report: &Report, evidence: &Evidence) -> Vec<Warning> {
    let general = [
        (WarningKind::NoPlay, no_play(report, evidence)),
        (WarningKind::Unfair, unfair(report)),
        (WarningKind::KingRush, king_rush(report)),
        (WarningKind::Endless, endless(report)),
        (WarningKind::Drawish, drawish(report)),
        (WarningKind::FewDistinctGames, few_games(report, evidence)),
    ];
    let general =
        general.into_iter().filter_map(|(kind, text)| Some(Warning { kind, piece: None, message: text? }));
    general.chain(evidence.work.iter().filter_map(useless)).collect()
}

fn above(share: Option<Estimate>, limit: f64) -> Option<Estimate> {
    share.filter(|share| share.n >= MIN_GAMES && share.low > limit)
}

fn no_play(report: &Report, evidence: &Evidence) -> Option<String> {
    (2 * evidence.unplayed_games > report.games).then(|| {
        let count = format!("{} of {}", evidence.unplayed_games, games(report.games));
        format!("There is nothing to play: {count} ended before the engine's first move. Check the start.")
    })
}

fn unfair(report: &Report) -> Option<String> {
    let white = report.results.white_score?;
    let (side, score) =
        if white.value > 0.5 { ("White", Some(white)) } else { ("Black", white.rescaled(|s| 1.0 - s)) };
    let score = above(score, FAIR_SCORE).filter(|s| s.value - 0.5 > UNFAIR_REACHES * (s.value - s.low))?;
    Some(format!("The game is unfair: {side} takes {} of the points.", percent(score)))
}

fn king_rush(report: &Report) -> Option<String> {
    let share = percent(above(report.results.early_king_kills, RUSH_SHARE)?);
    Some(format!(
        "An early king rush works: in {share} of games a king dies within {RUSH_MOVES} moves, or with most \
         pieces still standing. Try a king with more HP."
    ))
}

fn endless(report: &Report) -> Option<String> {
    let (share, cap) = (percent(above(report.results.unfinished, UNFINISHED_SHARE)?), report.setup.max_plies);
    Some(format!(
        "Games do not end: {share} were stopped at {cap} plies. Try frailer kings, harder blows or a higher \
         --max-plies."
    ))
}

fn drawish(report: &Report) -> Option<String> {
    Some(format!("Most games are drawn: {}.", percent(above(report.results.draws, DRAWN_SHARE)?)))
}

fn few_games(report: &Report, evidence: &Evidence) -> Option<String> {
    (report.games < evidence.expected_games).then(|| {
        format!(
            "There are too few distinct openings: {} of the {} asked for could be played. Try more \
             --opening-plies.",
            report.games,
            games(evidence.expected_games)
        )
    })
}

fn useless(&Work { name, share, share_of_army }: &Work) -> Option<Warning> {
    (share.n >= MIN_GAMES && share.high < USELESS_WORK * share_of_army).then(|| Warning {
        kind: WarningKind::UselessPiece,
        piece: Some(name.into()),
        message: format!(
            "The {name} is next to useless: {name}s are {} of the pieces, but do {} of the damage and healing.",
            Unit::Share.show(share_of_army),
            percent(share)
        ),
    })
}
