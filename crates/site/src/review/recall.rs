//! The review that a PGN holds, read back from its comments.

use hpchess_engine::Score;
use hpchess_rules::{Move, Outcome, Position};

use super::{Remark, Verdict};
use crate::tree::Node;

/// What a review or an engine said of one move.
#[derive(Debug)]
pub struct Recalled {
    pub remark: Option<Remark>,
    /// The move's comments without the remark.
    pub other_comments: Vec<String>,
    pub verdict: Option<Verdict>,
}

/// One for each node, which holds its move with the position before it. `last` is the index of the move after
/// which the game ended, if it did.
///
/// Evaluations alone make no verdicts: engines leave them in their own games too, which nobody has judged.
pub fn recall(nodes: &[Node<(Position, Move)>], last: Option<usize>) -> Vec<Recalled> {
    let mut recalled: Vec<Recalled> = Vec::new();
    for (index, Node { parent, mv: (position, mv), comments, .. }) in nodes.iter().enumerate() {
        let before = parent.and_then(|parent| recalled[parent].remark.as_ref()?.evaluation);
        let mut after = *position;
        after.play_unchecked(*mv);
        let ends_game = after.outcome().is_some() || last == Some(index);
        let closes_review = ends_game && (before.is_some() || parent.is_none());
        let mut other_comments = comments.clone();
        let remark = Remark::take(&mut other_comments, position, closes_review);

        let last_score = after.outcome().map(final_score).or(before).filter(|_| closes_review);
        let fault = remark.as_ref().and_then(|remark| remark.fault);
        let verdict =
            remark.as_ref().and_then(|remark| remark.evaluation).or(last_score).map(|played| Verdict {
                played,
                // The better move's score is not written, but it is the position's, which the move before has.
                best: fault.and(before).unwrap_or(played),
                best_line: fault.iter().map(|&(_, better)| better).collect(),
                judgement: fault.map(|(judgement, _)| judgement),
            });
        recalled.push(Recalled { remark, other_comments, verdict });
    }
    if !recalled.iter().filter_map(|node| node.verdict.as_ref()).any(|verdict| verdict.judgement.is_some()) {
        recalled.iter_mut().for_each(|node| node.verdict = None);
    }
    recalled
}

fn final_score(outcome: Outcome) -> Score {
    outcome.result.winner().map_or(Score::Centipawns(0), |winner| super::for_white(Score::Win(1), winner))
}
