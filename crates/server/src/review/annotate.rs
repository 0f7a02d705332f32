//! Verdicts as PGN annotations.

use hpchess_engine::Score;
use hpchess_rules::{
    Color, Position,
    pgn::{Annotation, Variation},
};

use super::{Judgement, Verdict};

const EVALUATION: &str = "[%eval ";

/// Adds a verdict to what is said of a move that was played in `position`. The annotator's own words, marks
/// and variations stay, but an earlier review's comment gives way.
pub fn annotate(annotation: &mut Annotation, position: &Position, verdict: &Verdict, ends_game: bool) {
    let mut comment = if ends_game { Vec::new() } else { vec![evaluation(verdict.played, position.turn())] };
    if let Some((judgement, &better)) = verdict.judgement.zip(verdict.best_line.first()) {
        let (nag, word) = match judgement {
            Judgement::Inaccuracy => (6, "Inaccuracy"),
            Judgement::Mistake => (2, "Mistake"),
            Judgement::Blunder => (4, "Blunder"),
        };
        comment.push(format!("{word}. {} was better.", position.san(better)));
        // A move takes only one of the marks from ! to ?!.
        if !annotation.nags.iter().any(|nag| (1..=6).contains(nag)) {
            annotation.nags.push(nag);
        }
        let opens_with_it = |line: &Variation| line.moves.first().is_some_and(|(mv, _)| *mv == better);
        if !annotation.variations.iter().any(opens_with_it) {
            annotation.variations.push(verdict.best_line.iter().copied().collect());
        }
    }
    annotation.comments.retain(|earlier| !is_ours(earlier));
    annotation.comments.extend(Some(comment.join(" ")).filter(|comment| !comment.is_empty()));
}

/// The `[%eval]` command that other programs read, for the position after the move.
fn evaluation(score: Score, mover: Color) -> String {
    // A forced end is counted in the winner's moves, and the mover has just used one.
    let left = |moves: u32, winner| moves.saturating_sub(u32::from(winner == mover)).max(1);
    match score {
        Score::Centipawns(value) => format!("{EVALUATION}{:.2}]", f64::from(value) / 100.0),
        Score::Win(moves) => format!("{EVALUATION}#{}]", left(moves, Color::White)),
        Score::Loss(moves) => format!("{EVALUATION}#-{}]", left(moves, Color::Black)),
    }
}

/// Whether a comment holds nothing but what `annotate` writes.
fn is_ours(comment: &str) -> bool {
    let rest = comment
        .strip_prefix(EVALUATION)
        .and_then(|rest| rest.split_once(']'))
        .map_or(comment, |(_, rest)| rest);
    let words: Vec<&str> = rest.split_whitespace().collect();
    matches!(words[..], [] | ["Inaccuracy." | "Mistake." | "Blunder.", _, "was", "better."])
}
