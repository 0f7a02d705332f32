//! The engine's opinions. Every score is from White's side.

use hpchess_engine::{Analysis, Score};
use hpchess_rules::{Move, Position};
use serde::Serialize;

use super::position::MoveView;
use crate::review::{Judgement, Recalled, Remark, Verdict, for_white, winning_chances};

/// The most plies of a line that are sent.
const LINE_PLIES: usize = 16;

#[derive(Debug, Serialize)]
pub struct ScoreView {
    cp: Option<i32>,
    /// The moves to a forced end: positive if White wins.
    mate: Option<i64>,
    chances: f64,
}

#[derive(Debug, Serialize)]
struct LineView {
    score: ScoreView,
    moves: Vec<MoveView>,
}

#[derive(Debug, Serialize)]
pub struct AnalysisView {
    depth: u32,
    nodes: u64,
    lines: Vec<LineView>,
}

#[derive(Debug, Serialize)]
struct VerdictView {
    score: ScoreView,
    judgement: Option<Judgement>,
    best: LineView,
}

#[derive(Debug, Serialize)]
struct RemarkView {
    comment: String,
    words: String,
    evaluation: Option<ScoreView>,
}

/// One line of a review.
#[derive(Debug, Serialize)]
pub struct JudgedMove {
    ply: usize,
    #[serde(flatten)]
    verdict: VerdictView,
    remark: RemarkView,
}

/// The review that a move's comments hold.
#[derive(Debug, Serialize)]
pub struct RecalledView {
    #[serde(skip_serializing_if = "Option::is_none")]
    remark: Option<RemarkView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    other_comments: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<VerdictView>,
}

impl ScoreView {
    fn new(position: &Position, score: Score) -> ScoreView {
        let (cp, mate) = match score {
            Score::Centipawns(value) => (Some(value), None),
            // A side that loses on its own move has had no reply, and the sign must survive that.
            Score::Win(moves) => (None, Some(i64::from(moves.max(1)))),
            Score::Loss(moves) => (None, Some(-i64::from(moves.max(1)))),
        };
        ScoreView {
            cp,
            mate,
            chances: (winning_chances(score, position.numbers()) * 1000.0).round() / 1000.0,
        }
    }
}

impl LineView {
    fn new(start: &Position, score: Score, moves: &[Move]) -> LineView {
        let mut position = *start;
        let view = |&mv: &Move| Some(MoveView::new(&position, mv)).filter(|_| position.play(mv).is_ok());
        LineView {
            score: ScoreView::new(start, score),
            moves: moves.iter().take(LINE_PLIES).map_while(view).collect(),
        }
    }
}

impl AnalysisView {
    /// `nodes` counts all the searches of this position so far.
    pub fn new(position: &Position, analysis: &Analysis, nodes: u64) -> AnalysisView {
        let lines = analysis.lines().iter();
        let lines =
            lines.map(|line| LineView::new(position, for_white(line.score(), position.turn()), line.pv()));
        AnalysisView { depth: analysis.depth(), nodes, lines: lines.collect() }
    }
}

impl VerdictView {
    fn new(position: &Position, verdict: &Verdict) -> VerdictView {
        VerdictView {
            score: ScoreView::new(position, verdict.played),
            judgement: verdict.judgement,
            best: LineView::new(position, verdict.best, &verdict.best_line),
        }
    }
}

impl RemarkView {
    fn new(position: &Position, remark: Remark) -> RemarkView {
        RemarkView {
            comment: remark.comment(),
            words: remark.words,
            evaluation: remark.evaluation.map(|score| ScoreView::new(position, score)),
        }
    }
}

impl JudgedMove {
    /// The verdict on a move that was played in `position`, after `ply` others.
    pub fn new(ply: usize, position: &Position, verdict: &Verdict, ends_game: bool) -> JudgedMove {
        let remark = RemarkView::new(position, Remark::new(position, verdict, ends_game));
        JudgedMove { ply, verdict: VerdictView::new(position, verdict), remark }
    }
}

impl RecalledView {
    /// Of a move that was played in `position`.
    pub fn new(position: &Position, Recalled { remark, other_comments, verdict }: Recalled) -> RecalledView {
        RecalledView {
            other_comments: remark.is_some().then_some(other_comments),
            remark: remark.map(|remark| RemarkView::new(position, remark)),
            verdict: verdict.map(|verdict| VerdictView::new(position, &verdict)),
        }
    }
}
