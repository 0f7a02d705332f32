//! The thread that searches and counts, so that commands are still read meanwhile.

use std::{
    collections::VecDeque,
    io::{self, Write},
    mem,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender},
    },
    thread::Scope,
    time::Duration,
};

use hpchess_rules::{Game, Position};

use super::{
    go::Search,
    job::{Changes, PerftJob, SearchJob},
    output::Output,
};
use crate::{Engine, StopHandle};

/// The jobs that may wait their turn. With more, reading pauses.
const MAX_WAITING: usize = 256;
/// How long a search with a limit may go on after the end of input.
const GRACE: Duration = Duration::from_secs(2);

enum Job {
    Search(Box<SearchJob>),
    Perft(Box<PerftJob>),
}

/// The hold on a search that has been ordered. Dropping it stops the search, and lets it give its move.
struct Leash {
    stop: StopHandle,
    /// Until `ponderhit`, what stops the pondering.
    pondering: Option<StopHandle>,
    signals: Sender<()>,
    is_endless: bool,
}

impl Drop for Leash {
    fn drop(&mut self) {
        self.pondering.iter().chain([&self.stop]).for_each(StopHandle::stop);
    }
}

/// Dropping it stops every job.
pub(super) struct Worker {
    jobs: Option<SyncSender<Job>>,
    finished: Receiver<io::Result<()>>,
    pub(super) changes: Changes,
    /// The latest searches, among which are all that have not ended.
    leashes: VecDeque<Leash>,
    stop_counts: StopHandle,
    is_counting: Arc<AtomicBool>,
}

impl Worker {
    pub(super) fn spawn<'scope, W: Write + Send>(
        scope: &'scope Scope<'scope, '_>,
        output: &'scope Output<W>,
    ) -> Worker {
        let (jobs, queue) = mpsc::sync_channel(MAX_WAITING);
        let (finish, finished) = mpsc::channel();
        let is_counting = Arc::new(AtomicBool::new(false));
        // Made now, so that no clock pays for it. Its real table comes with the first search's changes.
        let mut engine = Engine::with_hash_megabytes(1).expect("there is a megabyte to spare");
        let pulse = is_counting.clone();
        scope.spawn(move || {
            let outcome = queue.into_iter().try_for_each(|job| match job {
                Job::Search(job) => job.perform(&mut engine, output),
                Job::Perft(job) => job.perform(&pulse, output),
            });
            finish.send(outcome).ok();
        });
        Worker {
            jobs: Some(jobs),
            finished,
            changes: Changes::default(),
            leashes: VecDeque::new(),
            stop_counts: StopHandle::new(),
            is_counting,
        }
    }

    pub(super) fn search(
        &mut self,
        game: Option<Game>,
        mut search: Search,
        names_reply: bool,
    ) -> io::Result<()> {
        let (stop, (signal, signals)) = (StopHandle::new(), mpsc::channel());
        let pondering = search.pondering.is_some().then(StopHandle::new);
        search.request.stop = Some(stop.clone());
        if let Some(request) = &mut search.pondering {
            request.stop = pondering.clone();
        }
        let leash = Leash { stop, pondering, signals: signal, is_endless: search.is_endless() };

        let changes = mem::take(&mut self.changes);
        self.order(Job::Search(Box::new(SearchJob { game, search, changes, names_reply, signals })))?;
        if self.leashes.len() > MAX_WAITING {
            self.leashes.pop_front();
        }
        self.leashes.push_back(leash);
        Ok(())
    }

    pub(super) fn count(&mut self, position: Position, depth: u32) -> io::Result<()> {
        self.order(Job::Perft(Box::new(PerftJob { position, depth, stop: self.stop_counts.clone() })))
    }

    pub(super) fn ponderhit(&mut self) {
        if let Some(leash) = self.leashes.back_mut()
            && let Some(pondering) = leash.pondering.take()
        {
            leash.signals.send(()).ok();
            pondering.stop();
        }
    }

    pub(super) fn stop(&mut self) {
        self.stop_searches();
        mem::take(&mut self.stop_counts).stop();
    }

    pub(super) fn stop_searches(&mut self) {
        self.leashes.clear();
    }

    /// Lets piped commands get their answers, without a search outliving a GUI that has gone away.
    pub(super) fn wind_down(mut self) -> io::Result<()> {
        self.stop_endless();
        self.jobs = None;
        loop {
            match self.finished.recv_timeout(GRACE) {
                Err(RecvTimeoutError::Timeout) if self.is_counting.swap(false, Relaxed) => {}
                Err(RecvTimeoutError::Timeout) => self.stop_searches(),
                outcome => return outcome.unwrap_or(Ok(())),
            }
        }
    }

    fn stop_endless(&mut self) {
        self.leashes.pop_back_if(|leash| leash.is_endless || leash.pondering.is_some());
    }

    /// A job waits for those that will end by themselves, and stops any other.
    fn order(&mut self, job: Job) -> io::Result<()> {
        self.stop_endless();
        match self.jobs.as_ref().map(|jobs| jobs.send(job).is_ok()) {
            Some(true) => Ok(()),
            _ => self.finished.recv().unwrap_or(Err(io::ErrorKind::BrokenPipe.into())),
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop();
    }
}
