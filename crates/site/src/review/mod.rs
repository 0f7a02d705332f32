//! Judging each move of a game, for the site's review and for `hpchess analyse`.

mod annotate;
mod chances;
mod recall;
mod remark;

pub use annotate::annotate;
pub use chances::winning_chances;
use hpchess_engine::{Engine, Request, Score, StopHandle};
use hpchess_rules::{Color, Game, Move};
pub use recall::{Recalled, recall};
pub use remark::Remark;
use serde::Serialize;

/// The most plies of the better line that are kept.
const LINE_PLIES: usize = 8;

/// How much a move threw away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Judgement {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Judgement {
    /// `loss` is in winning chances, which run from -1 to 1.
    fn of(loss: f64) -> Option<Judgement> {
        let thresholds = [(0.3, Judgement::Blunder), (0.2, Judgement::Mistake), (0.1, Judgement::Inaccuracy)];
        thresholds.into_iter().find(|&(threshold, _)| loss >= threshold).map(|(_, judgement)| judgement)
    }
}

/// What the engine makes of one move. Scores are from White's side, and count from before the move.
#[derive(Clone, Debug)]
pub struct Verdict {
    pub(crate) played: Score,
    pub(crate) best: Score,
    pub(crate) best_line: Vec<Move>,
    pub(crate) judgement: Option<Judgement>,
}

/// Judges a legal move in the game's present position, or gives `None` if `stop` was raised.
///
/// The move is searched from the same position and to the same depth as the best one. Comparing the scores
/// before and after it instead would blame the player for the engine's own swings between plies.
pub fn judge(engine: &mut Engine, game: &Game, mv: Move, nodes: u64, stop: &StopHandle) -> Option<Verdict> {
    let request = Request::default().stop(stop.clone());
    let best = engine.search(game, &request.clone().nodes(nodes))?;
    let played = if best.best_move() == mv {
        best.score()
    } else {
        engine.search(game, &request.search_moves([mv]).depth(best.depth()).nodes(nodes))?.score()
    };
    let position = game.position();
    let loss =
        winning_chances(best.score(), position.numbers()) - winning_chances(played, position.numbers());
    (!stop.is_stopped()).then(|| Verdict {
        played: for_white(played, position.turn()),
        best: for_white(best.score(), position.turn()),
        best_line: best.lines()[0].pv().iter().copied().take(LINE_PLIES).collect(),
        judgement: Judgement::of(loss),
    })
}

pub fn for_white(score: Score, mover: Color) -> Score {
    if mover == Color::White { score } else { -score }
}
