//! The figures that reports are compared on.

use std::collections::BTreeMap;

use super::{Report, Trend};
use crate::{
    stats::{Estimate, Unit, allow_for_many, difference, p_value, proportion},
    text::capital,
};

/// A figure with fewer samples on either side is shown, but not tested.
const MIN_SAMPLES: u64 = 10;
const LEVEL: f64 = 0.05;
const GROUPS: [&str; 7] =
    ["Results", "Endings", "Length and choice", "Drama", "Skill", "Pieces", "Mechanics"];

struct Reading {
    key: String,
    group: &'static str,
    label: String,
    unit: Unit,
    estimate: Option<Estimate>,
}

/// Every figure that any report measures, with the chance of each one's difference from the first's.
pub(super) fn side_by_side(reports: &[&Report]) -> Vec<Trend> {
    let endings = reports.iter().flat_map(|report| &report.endings);
    let endings = endings.map(|ending| (ending.reason.as_str(), ending.label.as_str())).collect();
    let mut figures: Vec<Trend> = Vec::new();
    for (run, report) in reports.iter().enumerate() {
        for Reading { key, group, label, unit, estimate } in readings(report, &endings) {
            let index = figures.iter().position(|figure| figure.key == key).unwrap_or_else(|| {
                let (estimates, group) = (vec![None; reports.len()], group.into());
                let (differences, p_values, beyond_chance) = Default::default();
                figures.push(Trend {
                    key,
                    group,
                    label,
                    unit,
                    estimates,
                    differences,
                    p_values,
                    beyond_chance,
                });
                figures.len() - 1
            });
            figures[index].estimates[run] = estimate;
        }
    }
    figures.retain(|figure| figure.estimates.iter().any(Option::is_some));
    figures.sort_by_key(|figure| GROUPS.iter().position(|&group| group == figure.group));
    test(&mut figures);
    figures
}

fn test(figures: &mut [Trend]) {
    for Trend { estimates, differences, p_values, .. } in figures.iter_mut() {
        let others = estimates[1..].iter().map(|&other| difference(estimates[0]?, other?));
        *differences = std::iter::once(None).chain(others).collect();
        *p_values = differences.iter().map(|it| it.filter(|it| it.n >= MIN_SAMPLES).map(p_value)).collect();
    }
    allow_for_many(figures.iter_mut().flat_map(|figure| &mut figure.p_values).flatten());
    for figure in figures {
        figure.beyond_chance = figure.p_values.iter().map(|p| p.is_some_and(|p| p < LEVEL)).collect();
    }
}

fn readings(report: &Report, endings: &BTreeMap<&str, &str>) -> Vec<Reading> {
    use Unit::{Elo, Number, Share};
    let [results, ends, length, drama, skill, pieces, mechanics] = GROUPS;
    let mut all = Vec::new();
    let mut read = |group, key: &str, label: &str, unit, estimate| {
        all.push(Reading { key: key.into(), group, label: label.into(), unit, estimate });
    };
    read(results, "results.white_score", "White's score", Share, report.results.white_score);
    read(results, "results.draws", "Draws", Share, report.results.draws);
    read(results, "results.unfinished", "Unfinished games", Share, report.results.unfinished);
    read(results, "results.early_king_kills", "Early king kills", Share, report.results.early_king_kills);
    read(results, "results.quick_wins", "Quick wins", Share, report.results.quick_wins);
    // The ply cap is the unfinished games over again. An ending that a run never saw has a share all the same.
    for (&reason, label) in endings.iter().filter(|(reason, _)| **reason != "ply-cap") {
        let games =
            report.endings.iter().find(|ending| ending.reason == reason).map_or(0, |ending| ending.games);
        read(ends, &format!("endings.{reason}"), label, Share, proportion(games, report.games));
    }
    read(length, "length.mean", "Plies a game", Number, report.length.mean);
    read(length, "choice.moves", "Moves a position", Number, report.choice.moves);
    read(drama, "drama.lead_changes", "Lead changes a game", Number, report.drama.lead_changes.mean);
    read(drama, "drama.comebacks", "Wins from behind", Share, report.drama.comebacks);
    read(drama, "drama.decided", "Part played when decided", Share, report.drama.decided_share());
    read(skill, "elo_per_doubling", "Elo for a doubling", Elo, report.elo_per_doubling);
    let has_hit_points = report.has_hit_points();
    for piece in &report.pieces {
        let title = capital(&piece.name);
        for (key, label, unit, estimate) in [
            ("value", "worth in Elo", Elo, piece.value),
            ("hp_value", "each HP in Elo", Elo, piece.hp_value),
            ("damage_dealt", "HP dealt a game", Number, piece.damage_dealt.filter(|_| has_hit_points)),
            ("damage_taken", "HP lost a game", Number, piece.damage_taken.filter(|_| has_hit_points)),
            ("kills", "captures a game", Number, piece.kills.filter(|_| !has_hit_points)),
            ("move_share", "share of moves", Share, piece.move_share),
            ("survival", "survival", Share, piece.survival),
        ] {
            read(
                pieces,
                &format!("pieces.{}.{key}", piece.name),
                &format!("{title}: {label}"),
                unit,
                estimate,
            );
        }
    }
    for used in &report.mechanics {
        let kind = serde_json::json!(used.kind);
        let key = format!("mechanics.{}", kind.as_str().unwrap_or_default());
        read(mechanics, &key, &format!("{} a game", used.label), Number, used.per_game);
    }
    all
}
