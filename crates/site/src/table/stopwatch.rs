use std::time::Duration;

use hpchess_engine::time::Instant;

/// Time that counts only while it runs. A new one is stopped at zero.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stopwatch {
    counted: Duration,
    running_since: Option<Instant>,
}

impl Stopwatch {
    pub fn stopped_at(counted: Duration) -> Stopwatch {
        Stopwatch { counted, running_since: None }
    }

    pub fn is_running(self) -> bool {
        self.running_since.is_some()
    }

    pub fn read(self, now: Instant) -> Duration {
        self.counted + self.running_since.map_or(Duration::ZERO, |since| now.saturating_duration_since(since))
    }

    /// When it will read `time`, if it runs.
    pub fn reaches(self, time: Duration) -> Option<Instant> {
        Some(self.running_since? + time.saturating_sub(self.counted))
    }

    pub fn start(&mut self, now: Instant) {
        self.running_since.get_or_insert(now);
    }

    /// Goes back to zero, and runs on if it ran.
    pub fn reset(&mut self, now: Instant) {
        self.deduct(Duration::MAX, now);
    }

    pub fn deduct(&mut self, time: Duration, now: Instant) {
        let counted = self.read(now).saturating_sub(time);
        *self = Stopwatch { counted, running_since: self.running_since.and(Some(now)) };
    }

    pub fn stop(&mut self, now: Instant) {
        *self = Stopwatch::stopped_at(self.read(now));
    }
}
