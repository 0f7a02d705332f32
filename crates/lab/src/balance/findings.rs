//! A report in a few plain sentences.

use hpchess_rules::Ruleset;

use super::{Mechanic, MechanicKind, Report, Stall, StallKind};
use crate::{
    stats::Unit,
    text::{games, list, percent},
};

/// With fewer games than this, a report says that it is rough.
const FEW_GAMES: u64 = 100;
/// A score whose whole interval is this near to a half is called fair.
const FAIR_MARGIN: f64 = 0.05;
/// A mechanic is rare if it surely comes up in less than this share of games.
const RARE: f64 = 0.05;

pub(super) fn of(report: &Report, ruleset: &Ruleset) -> Vec<String> {
    if report.games == 0 {
        return vec![interruption(report).unwrap_or("No game between equals was played.".into())];
    }
    if let Some(outcome) = ruleset.start().outcome() {
        return vec![format!("The start is a finished game. {}", outcome.describe())];
    }
    let sentences = [interruption, fairness, length, stalls, drama, skill, pieces, rare_mechanics, roughness];
    sentences.into_iter().filter_map(|sentence| sentence(report)).collect()
}

fn interruption(report: &Report) -> Option<String> {
    report.interrupted.then(|| {
        let skill = if report.setup.skill_pairs > 0 { ", and its games of skill so far" } else { "" };
        format!(
            "The run is not complete: this report covers {} of its {}{skill}.",
            report.games,
            games(report.setup.games)
        )
    })
}

fn stalls(report: &Report) -> Option<String> {
    let told = |stall: &Stall| match (stall.kind, stall.games) {
        (StallKind::Perpetual, count) => format!("{count} in perpetual threats to a king"),
        (StallKind::Fortress, count) => format!("{count} in a fortress"),
        (_, count) => format!("{count} with slow progress"),
    };
    let causes: Vec<_> = report.stalls.iter().map(told).collect();
    (!causes.is_empty())
        .then(|| format!("{} did not end: {}.", games(report.unfinished), list(&causes, "and")))
}

fn fairness(report: &Report) -> Option<String> {
    let Some(score) = report.results.white_score else {
        return Some("No game finished, so nothing can be said of fairness.".into());
    };
    let verdict = match (score.low, score.high) {
        (low, _) if low > 0.5 => "White has the advantage",
        (_, high) if high < 0.5 => "Black has the advantage",
        (low, high) if (0.5 - low).max(high - 0.5) <= FAIR_MARGIN => "The sides are level",
        _ => "Neither side is shown to have an advantage",
    };
    let finished = if report.unfinished > 0 { " that finished" } else { "" };
    Some(format!("{verdict}: White scores {} in {}{finished}.", percent(score), games(score.n)))
}

fn length(report: &Report) -> Option<String> {
    let (plies, ending) = (report.length.median.or(report.length.mean)?.value, report.endings.first()?);
    let least = if 2 * report.unfinished >= report.games { "at least" } else { "about" };
    Some(format!(
        "A typical game lasts {least} {:.0} moves a side. The commonest ending, in {} of games, is: {}.",
        (plies / 2.0).ceil(),
        Unit::Share.show(ending.share.value),
        ending.label.to_lowercase()
    ))
}

fn drama(report: &Report) -> Option<String> {
    let [decided, comebacks] = [report.drama.decided_share()?, report.drama.comebacks?].map(percent);
    Some(format!(
        "On average the winner takes the lead for good {decided} of the way through, and has come from behind \
         in {comebacks} of wins."
    ))
}

fn skill(report: &Report) -> Option<String> {
    let elo = report.elo_per_doubling?;
    let verdict = if elo.low > 0.0 { "Thinking pays" } else { "Thinking is not shown to pay" };
    Some(format!("{verdict}: each doubling is worth {} Elo.", Unit::Elo.show_estimate(elo)))
}

fn pieces(report: &Report) -> Option<String> {
    let clear = report.pieces.iter().filter_map(|piece| Some((piece, piece.value.filter(|v| v.low > 0.0)?)));
    let (piece, value) = clear.max_by(|(_, a), (_, b)| a.value.total_cmp(&b.value))?;
    let (name, value) = (&piece.name, Unit::Elo.show_estimate(value));
    Some(format!(
        "Of the pieces that could be measured, the {name} comes out highest: one more is worth {value} Elo."
    ))
}

fn rare_mechanics(report: &Report) -> Option<String> {
    let rare = report.mechanics.iter().filter(|mechanic| {
        mechanic.kind != MechanicKind::Pass && mechanic.games_with.is_some_and(|share| share.high < RARE)
    });
    let name = |mechanic: &Mechanic| match mechanic.kind {
        MechanicKind::Stand => "the stand".into(),
        _ => mechanic.label.to_lowercase(),
    };
    let labels: Vec<_> = rare.map(name).collect();
    (!labels.is_empty()).then(|| format!("Seen in fewer than one game in twenty: {}.", list(&labels, "and")))
}

fn roughness(report: &Report) -> Option<String> {
    let count = games(report.games);
    (report.games < FEW_GAMES)
        .then(|| format!("With only {count}, all of this is rough, and a fault may not show."))
}
