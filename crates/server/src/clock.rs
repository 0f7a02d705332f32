//! The time by which games are played.

use std::time::{Duration, Instant};

use tokio::sync::watch;

/// The computer's steady time, plus whatever a test has skipped. The network's timeouts do not follow it.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    skipped: watch::Sender<Duration>,
}

impl Clock {
    pub fn skip(&self, time: Duration) {
        self.skipped.send_modify(|skipped| *skipped += time);
    }

    pub(crate) fn now(&self) -> Instant {
        Instant::now() + *self.skipped.borrow()
    }

    pub(crate) fn date(&self) -> jiff::Timestamp {
        jiff::Timestamp::now() + *self.skipped.borrow()
    }

    pub(crate) async fn sleep_until(&self, deadline: Instant) {
        let mut skips = self.skipped.subscribe();
        while let Some(left) = deadline.checked_duration_since(self.now()) {
            let _ = tokio::time::timeout(left, skips.changed()).await;
        }
    }
}
