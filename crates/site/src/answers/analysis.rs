//! The engine's lines and its review of a game. Both are done in short searches, between which the host may do
//! other work, or give up.

use std::time::Duration;

use hpchess_engine::{Engine, Request, Score, StopHandle};
use hpchess_rules::{Game, Move};
use serde::Deserialize;

use crate::{
    error::{Result, unless_over},
    limits, review,
    setup::{Setup, within},
    view::{AnalysisView, JudgedMove},
};

/// Each search is twice as long as the last, up to the longest. The hash table carries the work over.
const FIRST_SLICE: Duration = Duration::from_millis(60);
const LONGEST_SLICE: Duration = Duration::from_secs(1);
const DEFAULT_THINKING_MS: u64 = 10_000;
const DEFAULT_REVIEW_NODES: u64 = 60_000;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Analyse {
    #[serde(flatten)]
    setup: Setup,
    #[serde(default)]
    pub moves: Vec<String>,
    lines: Option<u64>,
    movetime_ms: Option<u64>,
}

/// An analysis between two of its searches.
#[derive(Debug)]
pub struct Thinking {
    pub game: Game,
    lines: usize,
    left: Duration,
    slice: Duration,
    depth: u32,
    nodes: u64,
}

impl Analyse {
    pub fn begin(self) -> Result<Thinking> {
        let lines = within("lines", self.lines.unwrap_or(1), 1..=limits::ANALYSIS_LINES)? as usize;
        let left =
            within("movetime_ms", self.movetime_ms.unwrap_or(DEFAULT_THINKING_MS), 1..=limits::ANALYSIS_MS)?;
        let game = self.setup.game_after(&self.moves)?;
        unless_over(game.outcome())?;
        Ok(Thinking {
            game,
            lines,
            left: Duration::from_millis(left),
            slice: FIRST_SLICE,
            depth: 0,
            nodes: 0,
        })
    }
}

impl Thinking {
    pub fn is_done(&self) -> bool {
        self.left.is_zero()
    }

    /// Searches once more, and gives the lines if they are news.
    pub fn go_on(&mut self, engine: &mut Engine, stop: &StopHandle, threads: usize) -> Option<AnalysisView> {
        let slice = self.slice.min(self.left);
        let request = Request::default().multi_pv(self.lines).movetime(slice).threads(threads);
        let analysis = engine.search(&self.game, &request.stop(stop.clone())).expect("the game goes on");
        let was_cut_short = stop.is_stopped();
        if was_cut_short && analysis.depth() == 0 {
            return None;
        }

        let is_settled = analysis.lines().iter().all(|line| !matches!(line.score(), Score::Centipawns(_)));
        let spent = if was_cut_short { analysis.elapsed().min(slice) } else { slice };
        self.left = if is_settled { Duration::ZERO } else { self.left - spent };
        self.slice = (slice * 2).min(LONGEST_SLICE);
        let is_first = self.nodes == 0;
        self.nodes += analysis.nodes();
        (is_first || is_settled || analysis.depth() > self.depth).then(|| {
            self.depth = analysis.depth();
            AnalysisView::new(self.game.position(), &analysis, self.nodes)
        })
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Review {
    #[serde(flatten)]
    setup: Setup,
    pub moves: Vec<String>,
    /// The moves before this ply are not judged.
    #[serde(default)]
    from_ply: usize,
    nodes: Option<u64>,
}

/// A review between two of its moves.
#[derive(Debug)]
pub struct Judging {
    pub game: Game,
    /// The next to judge is last.
    moves: Vec<Move>,
    nodes: u64,
}

impl Review {
    pub fn begin(self) -> Result<Judging> {
        let nodes =
            within("nodes", self.nodes.unwrap_or(DEFAULT_REVIEW_NODES), 1..=limits::REVIEW_NODES_A_MOVE)?;
        let mut game = self.setup.game_after(&self.moves)?;
        let moves: Vec<Move> = (self.from_ply..game.moves().len()).filter_map(|_| game.undo()).collect();
        Ok(Judging { game, nodes: nodes.min(limits::REVIEW_NODES / moves.len().max(1) as u64), moves })
    }
}

impl Judging {
    pub fn is_done(&self) -> bool {
        self.moves.is_empty()
    }

    /// Judges the next move. If the search is stopped, that move is still the next.
    pub fn go_on(&mut self, engine: &mut Engine, stop: &StopHandle) -> Option<JudgedMove> {
        let verdict = review::judge(engine, &self.game, *self.moves.last()?, self.nodes, stop)?;
        let (ply, position) = (self.game.moves().len(), *self.game.position());
        self.game.play(self.moves.pop()?).expect("it was played before");
        Some(JudgedMove::new(ply, &position, &verdict, self.game.outcome().is_some()))
    }
}
