//! "Test this design": a short balance run or sweep, on threads that give way to everything else that the server does.

mod run;
mod shelf;

use std::{num::NonZeroUsize, path::Path, sync::Arc, thread, time::Duration};

use hpchess_lab::{
    balance::Report,
    selfplay::Plan,
    sweep::{Sweep, Variation},
};
use hpchess_site::error::{Error, Result};
pub use run::Progress;
pub use shelf::Kind;
use shelf::{Files, Shelf};
use tokio::sync::{oneshot, watch};

/// Far below the engine pool's priority, which is itself below that of people's moves.
#[cfg(target_os = "linux")]
const NICENESS: i32 = 15;

pub struct Lab {
    threads: usize,
    pub shelf: Arc<Shelf>,
}

pub struct Finished<T> {
    /// What the shelf knows its files by.
    pub id: String,
    pub findings: T,
}

/// A test that is under way. Once this is dropped, its games stop within a move.
pub struct Running<T> {
    pub progress: watch::Receiver<Progress>,
    pub finished: oneshot::Receiver<Result<Finished<T>>>,
}

impl Lab {
    pub fn new(threads: Option<NonZeroUsize>, database: &Path) -> Lab {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        // Where a thread's priority cannot be lowered, a core is kept free instead.
        let usable = if cfg!(target_os = "linux") { cores } else { (cores - 1).max(1) };
        Lab { threads: threads.map_or(usable, NonZeroUsize::get), shelf: Arc::new(Shelf::beside(database)) }
    }

    /// Plays as many of the plan's games as begin within `time`. `place` is held for as long as any work goes on.
    pub fn start(&self, plan: Plan, time: Duration, place: impl Send + 'static) -> Result<Running<Report>> {
        self.spawn(Progress::new(plan.games, time), place, move |threads, tell| {
            run::test(plan, threads, tell)
        })
    }

    /// Likewise, under each value of a key.
    pub fn start_sweep(
        &self,
        variation: Variation,
        plan: Plan,
        time: Duration,
        place: impl Send + 'static,
    ) -> Result<Running<Sweep>> {
        let progress = Progress::new(plan.games * variation.values().len() as u64, time);
        self.spawn(progress, place, move |threads, tell| run::sweep(&variation, &plan, threads, tell))
    }

    fn spawn<T: Send + 'static>(
        &self,
        progress: Progress,
        place: impl Send + 'static,
        run: impl FnOnce(usize, &watch::Sender<Progress>) -> Result<(T, Files)> + Send + 'static,
    ) -> Result<Running<T>> {
        let (tell, progress) = watch::channel(progress);
        let (finish, finished) = oneshot::channel();
        let (threads, shelf) = (self.threads, self.shelf.clone());
        let work = move || {
            // The players' threads inherit it.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::nice(NICENESS);
            let outcome =
                run(threads, &tell).map(|(findings, files)| Finished { id: shelf.put(files), findings });
            drop(place);
            let _ = finish.send(outcome);
        };
        thread::Builder::new().name("design test".into()).spawn(work).map_err(|_| Error::busy())?;
        Ok(Running { progress, finished })
    }
}
