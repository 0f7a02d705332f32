//! "Test this design": a short balance run, on threads that give way to everything else that the server does.

mod run;
mod shelf;

use std::{num::NonZeroUsize, thread, time::Duration};

use hpchess_lab::selfplay::Plan;
pub use run::{Finished, Progress};
use shelf::Shelf;
use tokio::sync::{oneshot, watch};

use crate::error::{Error, Result};

/// Far below the engine pool's priority, which is itself below that of people's moves.
#[cfg(target_os = "linux")]
const NICENESS: i32 = 15;

pub struct Lab {
    threads: usize,
    pub shelf: Shelf,
}

/// A test that is under way. Once this is dropped, its games stop within a move.
pub struct Running {
    pub progress: watch::Receiver<Progress>,
    pub finished: oneshot::Receiver<Result<Finished>>,
}

impl Lab {
    pub fn new(threads: Option<NonZeroUsize>) -> Lab {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        // Where a thread's priority cannot be lowered, a core is kept free instead.
        let usable = if cfg!(target_os = "linux") { cores } else { (cores - 1).max(1) };
        Lab { threads: threads.map_or(usable, NonZeroUsize::get), shelf: Shelf::default() }
    }

    /// Plays as many of the plan's games as begin within `time`. `place` is held for as long as any work goes on.
    pub fn start(&self, plan: Plan, time: Duration, place: impl Send + 'static) -> Result<Running> {
        let (tell, progress) = watch::channel(Progress::new(plan.games, time));
        let (finish, finished) = oneshot::channel();
        let threads = self.threads;
        let work = move || {
            // The players' threads inherit it.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::nice(NICENESS);
            let outcome = run::test(plan, threads, &tell);
            drop(place);
            let _ = finish.send(outcome);
        };
        thread::Builder::new().name("design test".into()).spawn(work).map_err(|_| Error::busy())?;
        Ok(Running { progress, finished })
    }
}
