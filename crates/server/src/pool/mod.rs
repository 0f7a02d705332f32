//! A fixed number of threads that run every search, so that no crowd of searches can slow a human game.

mod queue;

use std::{
    cell::LazyCell,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use hpchess_engine::{Engine, Evaluation, StopHandle};
use hpchess_site::error::{Code, Result};
pub use queue::Urgency;
use queue::{Queue, Ticket};
use tokio::sync::oneshot;

use crate::limits;

/// How often a waiting game looks for a search whose turn is over.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// Each engine keeps some memory for every thread that it has ever searched on.
const WIDEST_SEARCH: usize = 16;
/// Room for every position that a reflex may enter.
const REFLEX_HASH_MEGABYTES: usize = 1;
#[cfg(target_os = "linux")]
const NICENESS: i32 = 5;

/// It takes no memory until a search uses it.
pub type LazyEngine = LazyCell<Engine, Box<dyn FnOnce() -> Engine + Send>>;
/// Hands over a search's result.
type Delivery = Box<dyn FnOnce()>;
/// A search, which is told how many threads it may use.
type Work = Box<dyn FnOnce(&mut LazyEngine, usize) -> Delivery + Send>;

pub struct Pool {
    state: Mutex<State>,
    arrival: Condvar,
    evaluation: Evaluation,
}

struct State {
    queue: Queue<Work>,
    /// The last used is taken first, so the slices of a lone analysis all get the same hash table.
    idle_engines: Vec<LazyEngine>,
}

impl Pool {
    /// Runs `searches` at once, which may [spread](Pool::run_wide) over `width` threads in all, and has one
    /// more thread so that a [reflex](Urgency::Reflex) always finds one. The pool lives as long as the process.
    pub fn start(searches: usize, width: usize, evaluation: Evaluation) -> std::io::Result<Arc<Pool>> {
        let state = State { queue: Queue::new(searches, width), idle_engines: Vec::new() };
        let pool = Arc::new(Pool { state: Mutex::new(state), arrival: Condvar::new(), evaluation });
        for _ in 0..=searches {
            let pool = pool.clone();
            std::thread::Builder::new().name("search".into()).spawn(move || pool.work())?;
        }
        Ok(pool)
    }

    /// Runs a search when its turn comes. The search must heed the handle, which is raised when a game needs
    /// its thread, or when this future is dropped.
    pub async fn run<T: Send + 'static>(
        &self,
        urgency: Urgency,
        search: impl FnOnce(&mut LazyEngine, StopHandle) -> T + Send + 'static,
    ) -> Result<T> {
        self.submit(urgency, 1, |engine, stop, _| search(engine, stop)).await
    }

    /// As [`run`](Pool::run) for advice, but the search is lent idle threads and told how many it has in all.
    /// Its handle is also raised when another search needs one of them.
    pub async fn run_wide<T: Send + 'static>(
        &self,
        search: impl FnOnce(&mut LazyEngine, StopHandle, usize) -> T + Send + 'static,
    ) -> Result<T> {
        self.submit(Urgency::Advice, WIDEST_SEARCH, search).await
    }

    /// The searches that are running or waiting.
    pub fn load(&self) -> usize {
        self.state().queue.load()
    }

    /// How long a game's search may take that would take `alone` with no other game waiting. A crowd makes the
    /// engine play less well, rather than keep everyone waiting.
    pub fn fair_share(&self, alone: Duration) -> Duration {
        self.state().queue.fair_share(alone)
    }

    async fn submit<T: Send + 'static>(
        &self,
        urgency: Urgency,
        most_threads: usize,
        search: impl FnOnce(&mut LazyEngine, StopHandle, usize) -> T + Send + 'static,
    ) -> Result<T> {
        let (sender, mut answer) = oneshot::channel();
        let stop = StopHandle::new();
        let handle = stop.clone();
        let work: Work = Box::new(move |engine, threads| {
            let result = search(engine, handle, threads);
            Box::new(move || drop(sender.send(result)))
        });
        let _place = self.enqueue(urgency, work, stop, most_threads)?;
        loop {
            if urgency == Urgency::Game {
                self.state().queue.make_room(Instant::now());
            }
            if let Ok(answer) = tokio::time::timeout(POLL_INTERVAL, &mut answer).await {
                return answer.map_err(|_| Code::Internal.because("the engine failed"));
            }
        }
    }

    fn enqueue(
        &self,
        urgency: Urgency,
        work: Work,
        stop: StopHandle,
        most_threads: usize,
    ) -> Result<Place<'_>> {
        let queue = &mut self.state().queue;
        if urgency > Urgency::Game && queue.waiting_advice() >= limits::WAITING_SEARCHES {
            return Err(Code::Busy.because("the engine is busy: try again in a moment"));
        }
        let ticket = queue.push(urgency, work, stop, most_threads, Instant::now());
        self.arrival.notify_one();
        Ok(Place { pool: self, ticket })
    }

    fn work(&self) {
        // On Linux this lowers only the calling thread, so a person's move takes a core from a search.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(NICENESS);
        // Apart from the others, since a reflex clears its engine's hash table.
        let mut reflex_engine = None;
        loop {
            let (ticket, work, threads) = self.next_work();
            let is_reflex = ticket.0 == Urgency::Reflex;
            let mut engine = match is_reflex {
                true => reflex_engine.take().unwrap_or_else(|| self.engine(REFLEX_HASH_MEGABYTES)),
                false => self
                    .state()
                    .idle_engines
                    .pop()
                    .unwrap_or_else(|| self.engine(Engine::DEFAULT_HASH_MEGABYTES)),
            };
            let delivery = catch_unwind(AssertUnwindSafe(|| work(&mut engine, threads)));
            let mut state = self.state();
            state.queue.finish(ticket, Instant::now());
            let Ok(deliver) = delivery else { continue };
            match is_reflex {
                true => reflex_engine = Some(engine),
                false => state.idle_engines.push(engine),
            }
            // Only now, so that the caller's next search finds these threads and this engine free.
            drop(state);
            deliver();
        }
    }

    fn engine(&self, hash_megabytes: usize) -> LazyEngine {
        let evaluation = self.evaluation.clone();
        LazyCell::new(Box::new(move || {
            let mut engine = Engine::with_hash_megabytes(hash_megabytes).expect("memory for a hash table");
            engine.set_evaluation(evaluation);
            engine
        }))
    }

    fn next_work(&self) -> (Ticket, Work, usize) {
        let mut state = self.state();
        loop {
            if let Some(work) = state.queue.begin(Instant::now()) {
                // This thread may have been woken for other work than it took.
                self.arrival.notify_one();
                return work;
            }
            state = self.arrival.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Withdraws a search once nobody waits for it.
struct Place<'a> {
    pool: &'a Pool,
    ticket: Ticket,
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        self.pool.state().queue.withdraw(self.ticket);
    }
}

#[cfg(test)]
mod tests {
    use tokio::task::{JoinHandle, yield_now};

    use super::*;

    async fn submit<T: Send + 'static>(
        pool: &Arc<Pool>,
        urgency: Urgency,
        search: impl FnOnce(StopHandle) -> T + Send + 'static,
    ) -> JoinHandle<Result<T>> {
        let pool = pool.clone();
        let task = tokio::spawn(async move { pool.run(urgency, |_, stop| search(stop)).await });
        yield_now().await;
        task
    }

    /// Keeps a thread until its search is stopped.
    async fn occupy(pool: &Arc<Pool>, urgency: Urgency) -> JoinHandle<Result<()>> {
        let (started, has_started) = oneshot::channel();
        let task = submit(pool, urgency, |stop| {
            started.send(()).unwrap();
            while !stop.is_stopped() {
                std::thread::sleep(Duration::from_millis(1));
            }
        })
        .await;
        has_started.await.unwrap();
        task
    }

    #[tokio::test]
    async fn a_reflex_runs_while_every_search_goes_on() {
        let pool = Pool::start(1, 1, Evaluation::Standard).unwrap();
        let game = occupy(&pool, Urgency::Game).await;
        pool.run(Urgency::Reflex, |_, _| ()).await.unwrap();
        assert_eq!(pool.load(), 1);
        game.abort();
    }

    #[tokio::test]
    async fn a_game_takes_the_thread_from_advice() {
        for urgency in [Urgency::Hint, Urgency::Advice] {
            let pool = Pool::start(1, 1, Evaluation::Standard).unwrap();
            let advice = occupy(&pool, urgency).await;
            pool.run(Urgency::Game, |_, _| ()).await.unwrap();
            advice.await.unwrap().unwrap();
        }
    }

    #[tokio::test]
    async fn an_engine_is_made_only_for_a_search_that_uses_one_and_then_serves_the_next() {
        let pool = Pool::start(4, 4, Evaluation::Standard).unwrap();
        let made = || pool.state().idle_engines.iter().filter_map(LazyCell::get).count();
        pool.run(Urgency::Advice, |_, _| ()).await.unwrap();
        pool.run(Urgency::Reflex, |engine, _| engine.clear()).await.unwrap();
        assert_eq!(made(), 0);
        for _ in 0..4 {
            pool.run(Urgency::Game, |engine, _| engine.clear()).await.unwrap();
        }
        assert_eq!(made(), 1);
    }

    #[tokio::test]
    async fn a_full_queue_refuses_hints_but_never_a_game() {
        let pool = Pool::start(1, 1, Evaluation::Standard).unwrap();
        let blocker = occupy(&pool, Urgency::Game).await;
        for _ in 0..limits::WAITING_SEARCHES {
            submit(&pool, Urgency::Advice, drop).await;
        }
        assert_eq!(pool.load(), 1 + limits::WAITING_SEARCHES);
        assert_eq!(pool.run(Urgency::Hint, |_, _| ()).await.unwrap_err().code, Code::Busy);
        pool.run(Urgency::Reflex, |_, _| ()).await.unwrap();
        let game = submit(&pool, Urgency::Game, drop).await;
        blocker.abort();
        game.await.unwrap().unwrap();
    }

    #[tokio::test]
    async fn a_thread_outlives_a_search_that_panics() {
        let pool = Pool::start(1, 1, Evaluation::Standard).unwrap();
        for urgency in [Urgency::Game, Urgency::Reflex, Urgency::Game] {
            let failure = pool.run::<()>(urgency, |_, _| panic!("on purpose")).await;
            assert_eq!(failure.unwrap_err().code, Code::Internal);
            assert_eq!(pool.run(urgency, |_, _| 7).await.unwrap(), 7);
        }
    }
}
