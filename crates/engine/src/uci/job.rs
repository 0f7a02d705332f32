//! What the worker does for one `go`.

use std::{
    io::{self, Write},
    sync::{
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::Receiver,
    },
};

use hpchess_rules::{Game, Move, Position, perft};

use super::{go::Search, output::Output};
use crate::{Analysis, Engine, Evaluation, Request, Score, StopHandle, table::Table};

/// A count this shallow is over too soon to be worth stopping.
const UNBROKEN_DEPTH: u32 = 3;

/// What is to be done to the engine before its next search. Searches that were ordered earlier are left alone.
#[derive(Default)]
pub(super) struct Changes {
    pub(super) table: Option<Table>,
    pub(super) evaluation: Option<Evaluation>,
    pub(super) clear: bool,
}

pub(super) struct SearchJob {
    /// With none, there is no move, but the other side is not left waiting to hear so.
    pub(super) game: Option<Game>,
    pub(super) search: Search,
    pub(super) changes: Changes,
    /// Whether `bestmove` names the reply to ponder on.
    pub(super) names_reply: bool,
    /// A message on it is `ponderhit`. It closes when the search is stopped.
    pub(super) signals: Receiver<()>,
}

impl SearchJob {
    pub(super) fn perform<W: Write>(mut self, engine: &mut Engine, output: &Output<W>) -> io::Result<()> {
        let Changes { table, evaluation, clear } = std::mem::take(&mut self.changes);
        if let Some(table) = table {
            engine.replace_table(table);
        }
        if let Some(evaluation) = evaluation {
            engine.set_evaluation(evaluation);
        }
        if clear {
            engine.clear();
        }

        let analysis = match &self.search.pondering {
            Some(request) => self.ponder(request, engine, output)?,
            None => self.search(&self.search.request, engine, output)?,
        };
        if self.search.infinite {
            self.signals.iter().for_each(drop);
        }
        match analysis.as_ref().map(|analysis| analysis.lines()[0].pv()) {
            Some([best, reply, ..]) if self.names_reply => {
                output.line(format_args!("bestmove {best} ponder {reply}"))
            }
            Some([best, ..]) => output.line(format_args!("bestmove {best}")),
            _ => output.line("bestmove (none)"),
        }
    }

    /// After `ponderhit` the search begins again on the clock, with what pondering left in the hash table.
    fn ponder<W: Write>(
        &self,
        request: &Request,
        engine: &mut Engine,
        output: &Output<W>,
    ) -> io::Result<Option<Analysis>> {
        let pondered = self.search(request, engine, output)?;
        if self.signals.recv().is_err() {
            return Ok(pondered);
        }
        match (pondered, self.search(&self.search.request, engine, output)?) {
            (Some(pondered), Some(timed)) if pondered.depth() > timed.depth() => {
                output.analysis(&pondered).map(|()| Some(pondered))
            }
            (_, timed) => Ok(timed),
        }
    }

    /// Searches, and reports all but the move.
    fn search<W: Write>(
        &self,
        request: &Request,
        engine: &mut Engine,
        output: &Output<W>,
    ) -> io::Result<Option<Analysis>> {
        let Some(game) = &self.game else { return Ok(None) };
        let mut reported_nodes = None;
        let analysis = engine.search_with(game, request, |analysis| {
            reported_nodes = Some(analysis.nodes());
            let is_mate = matches!(
                (analysis.score(), self.search.mate),
                (Score::Win(moves) | Score::Loss(moves), Some(most)) if moves <= most
            );
            // If nobody is listening, the write of the move reports that.
            if (output.analysis(analysis).is_err() || is_mate)
                && let Some(stop) = &request.stop
            {
                stop.stop();
            }
        });
        match &analysis {
            Some(analysis) if reported_nodes == Some(analysis.nodes()) => {}
            Some(analysis) => output.analysis(analysis)?,
            None => output.final_score(game)?,
        }
        Ok(analysis)
    }
}

pub(super) struct PerftJob {
    pub(super) position: Position,
    pub(super) depth: u32,
    pub(super) stop: StopHandle,
}

impl PerftJob {
    /// `is_counting` is raised again and again for as long as it works.
    pub(super) fn perform<W: Write>(self, is_counting: &AtomicBool, output: &Output<W>) -> io::Result<()> {
        let Some(below) = self.depth.checked_sub(1) else { return output.end_count("Nodes searched: 1") };
        let mut total = 0;
        for (mv, child) in children(&self.position) {
            let Some(count) = self.count(&child, below, is_counting) else {
                return output.end_count("info string perft was stopped");
            };
            output.line(format_args!("{mv}: {count}"))?;
            total += count;
        }
        output.end_count(&format!("Nodes searched: {total}"))
    }

    fn count(&self, position: &Position, depth: u32, is_counting: &AtomicBool) -> Option<u64> {
        is_counting.store(true, Relaxed);
        match depth {
            _ if self.stop.is_stopped() => None,
            ..=UNBROKEN_DEPTH => Some(perft(position, depth)),
            _ => children(position).map(|(_, child)| self.count(&child, depth - 1, is_counting)).sum(),
        }
    }
}

fn children(position: &Position) -> impl Iterator<Item = (Move, Position)> {
    position.legal_moves().into_iter().map(|mv| {
        let mut child = *position;
        child.play_unchecked(mv);
        (mv, child)
    })
}
