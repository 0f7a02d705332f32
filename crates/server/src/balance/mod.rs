//! "Test this design": a short balance run or sweep, on threads that give way to everything else that the server does.

mod shelf;

use std::{
    num::NonZeroUsize,
    path::Path,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use hpchess_site::{
    answers::trial::{Progress, Trial, Watcher},
    error::{Error, Result},
};
use serde_json::Value;
use shelf::Shelf;
use tokio::sync::{oneshot, watch};

/// Far below the engine pool's priority, which is itself below that of people's moves.
#[cfg(target_os = "linux")]
const NICENESS: i32 = 15;

pub struct Lab {
    threads: usize,
    pub shelf: Arc<Shelf>,
}

/// A test that is under way. Once this is dropped, its games stop within a move.
pub struct Running {
    pub started: Instant,
    pub progress: watch::Receiver<Progress>,
    pub last_line: oneshot::Receiver<Result<Value>>,
}

struct Client {
    started: Instant,
    progress: watch::Sender<Progress>,
}

impl Watcher for Client {
    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn is_waiting(&self) -> bool {
        !self.progress.is_closed()
    }

    fn tell(&self, progress: Progress) {
        self.progress.send_replace(progress);
    }
}

impl Lab {
    pub fn new(threads: Option<NonZeroUsize>, database: &Path) -> Lab {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        // Where a thread's priority cannot be lowered, a core is kept free instead.
        let usable = if cfg!(target_os = "linux") { cores } else { (cores - 1).max(1) };
        Lab { threads: threads.map_or(usable, NonZeroUsize::get), shelf: Arc::new(Shelf::beside(database)) }
    }

    /// `place` is held for as long as any work goes on.
    pub fn start(&self, trial: Trial, place: impl Send + 'static) -> Result<Running> {
        let (tell, progress) = watch::channel(trial.progress());
        let (finish, last_line) = oneshot::channel();
        let (threads, shelf, started) = (self.threads, self.shelf.clone(), Instant::now());
        let work = move || {
            // The players' threads inherit it.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::nice(NICENESS);
            let outcome = trial.run(threads, &Client { started, progress: tell }).map(|(mut line, files)| {
                line["id"] = shelf.put(files).into();
                line
            });
            drop(place);
            let _ = finish.send(outcome);
        };
        thread::Builder::new().name("design test".into()).spawn(work).map_err(|_| Error::busy())?;
        Ok(Running { started, progress, last_line })
    }
}
