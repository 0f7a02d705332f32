//! How the lead moves.
//!
//! A centipawn means something else in each ruleset, so the run's own results say what score is a lead. That is
//! known only at the end, so the figures are kept for a whole ladder of scores, and one rung is then chosen.

use std::array::from_fn;

use hpchess_engine::Score;
use hpchess_rules::Color;

use super::{Calibration, Distribution, Drama};
use crate::{
    selfplay::Played,
    stats::{Counts, Estimate, Ratio},
};

/// Only a forced win reaches this.
const FORCED: i32 = 25_600;
const LADDER: [i32; 20] =
    [10, 15, 25, 35, 50, 70, 100, 150, 200, 300, 400, 600, 800, 1200, 1600, 2400, 3200, 6400, 12_800, FORCED];
/// A side leads when it can expect this share of the points.
const LEADING: f64 = 0.75;
/// The finished games that it takes to say what a score is worth.
const MIN_GAMES: u64 = 10;

#[derive(Debug, Default)]
pub(super) struct DramaTally {
    rungs: [Rung; LADDER.len()],
    finished: u64,
}

#[derive(Debug, Default)]
struct Rung {
    /// The points of sides that stood between this rung and the next.
    points: Ratio,
    lead_changes: Counts,
    comebacks: Ratio,
    decided_percent: Counts,
    decided_ply: Ratio,
}

/// White's lead after each of the engine's moves. It counts as far as both sides' last searches agree on it,
/// so that one side's mistaken score is no change of lead.
pub(super) fn leads(scores: &[Score]) -> Vec<i32> {
    let centipawns = |index: usize| match scores[index] {
        Score::Centipawns(value) => value.clamp(-FORCED, FORCED),
        Score::Win(_) => FORCED,
        Score::Loss(_) => -FORCED,
    };
    let agreed = |last: i32, now: i32| 0.clamp(last.min(now), last.max(now));
    (0..scores.len()).map(|index| agreed(centipawns(index.saturating_sub(1)), centipawns(index))).collect()
}

/// The engine's moves after which the winner led for good, or all of them if it did not lead even at the end.
pub(super) fn moves_to_decide(leads: &[i32], winner: Color, threshold: i32) -> usize {
    let held = leads.iter().rev().take_while(|&&lead| lead_of(winner, lead) >= threshold).count();
    leads.len() - held.saturating_sub(1)
}

fn lead_of(side: Color, white_lead: i32) -> i32 {
    if side == Color::White { white_lead } else { -white_lead }
}

impl Drama {
    /// The mean part of a won game that had been played when it was decided.
    pub(crate) fn decided_share(&self) -> Option<Estimate> {
        self.decided_percent.mean?.rescaled(|percent| percent / 100.0)
    }
}

impl DramaTally {
    pub(super) fn add(&mut self, played: &Played) {
        let leads = leads(&played.scores);
        if leads.is_empty() {
            return;
        }
        for (rung, threshold) in self.rungs.iter_mut().zip(LADDER) {
            rung.add(played, &leads, threshold);
        }
        let Some(white_points) = played.white_points() else { return };
        self.finished += 1;
        let mut stays = [(0.0, 0.0); LADDER.len()];
        for lead in leads {
            if let Some(rung) = LADDER.partition_point(|&rung| rung <= lead.abs()).checked_sub(1) {
                stays[rung].0 += if lead > 0 { white_points } else { 1.0 - white_points };
                stays[rung].1 += 1.0;
            }
        }
        for (rung, (points, plies)) in self.rungs.iter_mut().zip(stays) {
            rung.points.add(points, plies);
        }
    }

    pub(super) fn report(&self) -> Drama {
        let worth: [_; LADDER.len()] = from_fn(|rung| self.rungs[rung].points.share());
        let calibration = LADDER.array_windows().zip(worth).filter_map(|([from, to], score)| {
            Some(Calibration { centipawns: (from + to) / 2, score: score.filter(|s| s.n >= MIN_GAMES)? })
        });
        let calibration = calibration.collect();
        let Some(chosen) = self.leading_rung() else { return Drama { calibration, ..Drama::default() } };

        // Other games might have chosen a nearby rung, so each interval takes in those rungs' too.
        let below = worth[..chosen].iter().rev().take_while(|s| s.is_some_and(|s| s.high >= LEADING)).count();
        let above = worth[chosen..LADDER.len() - 1].iter().take_while(|s| s.is_some_and(|s| s.low < LEADING));
        let (rung, nearby) = (&self.rungs[chosen], &self.rungs[chosen - below..=chosen + above.count()]);
        let widened = |figure: &dyn Fn(&Rung) -> Option<Estimate>| {
            let widen =
                |a: Estimate, b: Estimate| Estimate { low: a.low.min(b.low), high: a.high.max(b.high), ..a };
            Some(nearby.iter().filter_map(figure).fold(figure(rung)?, widen))
        };
        let distribution = |counts: fn(&Rung) -> &Counts| Distribution {
            mean: widened(&|rung| counts(rung).mean()),
            median: widened(&|rung| counts(rung).median()),
            ..Distribution::of(counts(rung))
        };
        Drama {
            lead_centipawns: Some(LADDER[chosen]),
            lead_changes: distribution(|rung| &rung.lead_changes),
            comebacks: widened(&|rung| rung.comebacks.share()),
            decided_percent: distribution(|rung| &rung.decided_percent),
            decided_ply: widened(&|rung| rung.decided_ply.rate()),
            calibration,
        }
    }

    /// Where a rising curve, fitted to the rungs' points, crosses [`LEADING`]. That is the rung from which up
    /// the points most exceed it, which one rung's luck cannot move far.
    fn leading_rung(&self) -> Option<usize> {
        let (mut surplus, mut most, mut best) = (0.0, 0.0, None);
        for (index, rung) in self.rungs.iter().enumerate().rev() {
            let (points, plies) = rung.points.totals();
            surplus += points - LEADING * plies;
            if surplus > most {
                (most, best) = (surplus, Some(index));
            }
        }
        best.filter(|_| self.finished >= MIN_GAMES)
    }
}

impl Rung {
    fn add(&mut self, played: &Played, leads: &[i32], threshold: i32) {
        let leaders = leads.iter().filter(|lead| lead.abs() >= threshold).map(|lead| lead.signum());
        self.lead_changes.add(leaders.clone().zip(leaders.skip(1)).filter(|(was, is)| was != is).count());
        if let Some(winner) = played.game.result().winner() {
            self.comebacks.push(leads.iter().any(|&lead| lead_of(!winner, lead) >= threshold));
            let ply = played.opening_plies() + moves_to_decide(leads, winner, threshold);
            self.decided_percent.add(100 * ply / played.game.moves().len());
            self.decided_ply.push(ply as f64);
        }
    }
}
