//! The thread that searches, so that commands are still read meanwhile.

use std::{
    io::{self, Write},
    mem,
    sync::mpsc::{self, Receiver, Sender, SyncSender},
    thread::Scope,
    time::Duration,
};

use hpchess_rules::Game;

use super::output::Output;
use crate::{Engine, Evaluation, Request, StopHandle, table::Table};

/// The searches that may wait their turn. With more, reading pauses.
const MAX_WAITING: usize = 256;
/// How long a search with a limit may go on after the end of input.
const GRACE: Duration = Duration::from_secs(2);

/// What is to be done to the engine before its next search. Searches that were ordered earlier are left alone.
#[derive(Default)]
pub(super) struct Changes {
    pub(super) table: Option<Table>,
    pub(super) evaluation: Option<Evaluation>,
    pub(super) clear: bool,
}

struct Job {
    game: Game,
    request: Request,
    changes: Changes,
    /// The move is not printed until this channel closes.
    hold: Option<Receiver<()>>,
}

/// Dropping it stops every search.
pub(super) struct Worker {
    jobs: Option<SyncSender<Job>>,
    finished: Receiver<io::Result<()>>,
    pub(super) changes: Changes,
    /// Stops the searches that have a limit.
    stop: StopHandle,
    /// Stops and releases the search that has none.
    endless: Option<(StopHandle, Sender<()>)>,
}

impl Worker {
    pub(super) fn spawn<'scope, W: Write + Send>(
        scope: &'scope Scope<'scope, '_>,
        output: &'scope Output<W>,
    ) -> Worker {
        let (jobs, queue) = mpsc::sync_channel(MAX_WAITING);
        let (finish, finished) = mpsc::channel();
        // Made now, so that no clock pays for it.
        let mut engine = Engine::new();
        scope.spawn(move || {
            finish.send(queue.into_iter().try_for_each(|job| perform(job, &mut engine, output))).ok();
        });
        Worker {
            jobs: Some(jobs),
            finished,
            changes: Changes::default(),
            stop: StopHandle::new(),
            endless: None,
        }
    }

    /// Orders a search, after any that will end by themselves.
    pub(super) fn search(&mut self, game: Game, request: Request, infinite: bool) -> io::Result<()> {
        self.stop_endless();
        let (mut stop, mut hold) = (self.stop.clone(), None);
        if infinite || !request.is_bounded() {
            let (release, held) = mpsc::channel();
            (stop, hold) = (StopHandle::new(), infinite.then_some(held));
            self.endless = Some((stop.clone(), release));
        }
        let job = Job { game, request: request.stop(stop), changes: mem::take(&mut self.changes), hold };
        match self.jobs.as_ref().map(|jobs| jobs.send(job).is_ok()) {
            Some(true) => Ok(()),
            _ => self.finished.recv().unwrap_or(Err(io::ErrorKind::BrokenPipe.into())),
        }
    }

    pub(super) fn stop(&mut self) {
        mem::take(&mut self.stop).stop();
        self.stop_endless();
    }

    /// Lets piped commands get their answers, without outliving a GUI that has gone away.
    pub(super) fn wind_down(mut self) -> io::Result<()> {
        self.stop_endless();
        self.jobs = None;
        self.finished.recv_timeout(GRACE).unwrap_or(Ok(()))
    }

    fn stop_endless(&mut self) {
        if let Some((stop, _release)) = self.endless.take() {
            stop.stop();
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop();
    }
}

fn perform<W: Write>(job: Job, engine: &mut Engine, output: &Output<W>) -> io::Result<()> {
    let Changes { table, evaluation, clear } = job.changes;
    if let Some(table) = table {
        engine.replace_table(table);
    }
    if let Some(evaluation) = evaluation {
        engine.set_evaluation(evaluation);
    }
    if clear {
        engine.clear();
    }
    let mut reported_nodes = None;
    let analysis = engine.search_with(&job.game, &job.request, |analysis| {
        reported_nodes = Some(analysis.nodes());
        // Nobody is listening. The write of the move below reports that.
        if let (Err(_), Some(stop)) = (output.analysis(analysis), &job.request.stop) {
            stop.stop();
        }
    });
    match &analysis {
        Some(analysis) if reported_nodes == Some(analysis.nodes()) => {}
        Some(analysis) => output.analysis(analysis)?,
        None => output.final_score(&job.game)?,
    }
    if let Some(hold) = job.hold {
        hold.recv().ok();
    }
    match analysis {
        Some(analysis) => output.line(format_args!("bestmove {}", analysis.best_move())),
        None => output.line("bestmove (none)"),
    }
}
