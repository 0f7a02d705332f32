//! Verdicts as PGN annotations.

use hpchess_rules::{
    Position,
    pgn::{Annotation, Variation},
};

use super::{Judgement, Remark, Verdict};

/// Adds a verdict to what is said of a move that was played in `position`. The annotator's own words, marks
/// and variations stay, but earlier evaluations and verdicts give way.
pub fn annotate(annotation: &mut Annotation, position: &Position, verdict: &Verdict, ends_game: bool) {
    let remark = Remark::new(position, verdict, ends_game);
    if let Some((judgement, better)) = remark.fault {
        // A move takes only one of the marks from ! to ?!.
        if !annotation.nags.iter().any(|nag| (1..=6).contains(nag)) {
            annotation.nags.push(match judgement {
                Judgement::Inaccuracy => 6,
                Judgement::Mistake => 2,
                Judgement::Blunder => 4,
            });
        }
        let opens_with_it = |line: &Variation| line.moves.first().is_some_and(|(mv, _)| *mv == better);
        if !annotation.variations.iter().any(opens_with_it) {
            annotation.variations.push(verdict.best_line.iter().copied().collect());
        }
    }
    Remark::take(&mut annotation.comments, position, ends_game);
    // Other programs may have left evaluations too.
    while Remark::take(&mut annotation.comments, position, false).is_some() {}
    annotation.comments.extend(Some(remark.comment()).filter(|comment| !comment.is_empty()));
}
