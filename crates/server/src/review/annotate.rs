//! Verdicts as PGN annotations.

use hpchess_engine::Score;
use hpchess_lab::evaluation;
use hpchess_rules::{
    Color, Position,
    pgn::{Annotation, Variation},
};

use super::{Judgement, Verdict, for_white};

/// Adds a verdict to what is said of a move that was played in `position`. The annotator's own words, marks
/// and variations stay, but earlier evaluations and verdicts give way.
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
    let comments = annotation.comments.iter().map(|earlier| unreviewed(earlier)).chain([comment.join(" ")]);
    annotation.comments = comments.filter(|comment| !comment.is_empty()).collect();
}

/// The `[%eval]` command for the position after a move, given White's score before it.
fn evaluation(score: Score, mover: Color) -> String {
    evaluation::write(evaluation::of_move(for_white(score, mover), mover))
}

/// A comment without its evaluation, and without the words that `annotate` writes.
fn unreviewed(comment: &str) -> String {
    let around = comment
        .split_once(evaluation::COMMAND)
        .and_then(|(before, rest)| Some((before, rest.split_once(']')?.1)));
    let (before, after) = around.unwrap_or((comment, ""));
    let words: Vec<&str> = before.split_whitespace().chain(after.split_whitespace()).collect();
    match words[..] {
        ["Inaccuracy." | "Mistake." | "Blunder.", _, "was", "better."] => String::new(),
        _ => words.join(" "),
    }
}
