//! The clock. WebAssembly has none, so in the site's workers the browser lends one.

#[cfg(not(hpchess_worker))]
pub use std::time::Instant;

#[cfg(hpchess_worker)]
pub use worker::Instant;

#[cfg(hpchess_worker)]
#[allow(unsafe_code, missing_docs, reason = "it stands in for the standard one")]
mod worker {
    use std::{ops::Add, time::Duration};

    // SAFETY: `web/js/workers/module.js` gives this import, which takes nothing and touches no memory.
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn now_ms() -> f64;
    }

    #[derive(Clone, Copy, Debug)]
    pub struct Instant(Duration);

    impl Instant {
        pub fn now() -> Instant {
            Instant(Duration::from_secs_f64(now_ms() / 1000.0))
        }

        pub fn saturating_duration_since(self, earlier: Instant) -> Duration {
            self.0.saturating_sub(earlier.0)
        }

        pub fn elapsed(self) -> Duration {
            Instant::now().saturating_duration_since(self)
        }
    }

    impl Add<Duration> for Instant {
        type Output = Instant;

        fn add(self, time: Duration) -> Instant {
            Instant(self.0 + time)
        }
    }
}
