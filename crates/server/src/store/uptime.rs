//! For how long servers have been able to take moves. A game is stored with the uptime at which its turn began, so one
//! small write saves every running clock, and downtime is on none of them.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use hpchess_site::table::Stopwatch;

use crate::Clock;

#[derive(Clone)]
pub(super) struct Uptime {
    stopwatch: Arc<Mutex<Stopwatch>>,
    pub(super) clock: Clock,
}

impl Uptime {
    pub(super) fn running_from(stored: Duration, clock: Clock) -> Uptime {
        let mut stopwatch = Stopwatch::stopped_at(stored);
        stopwatch.start(clock.now());
        Uptime { stopwatch: Arc::new(Mutex::new(stopwatch)), clock }
    }

    pub(super) fn read(&self) -> Duration {
        self.stopwatch().read(self.clock.now())
    }

    pub(super) fn stopwatch(&self) -> MutexGuard<'_, Stopwatch> {
        self.stopwatch.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
