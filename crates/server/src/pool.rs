//! A fixed number of threads that run every search, so that no crowd of searches can slow a human game.

use std::{
    collections::BTreeMap,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use hpchess_engine::{Engine, StopHandle};
use tokio::sync::oneshot;

use crate::{
    error::{Code, Result},
    limits,
};

/// How long a search waits before it cuts a less urgent one short.
const PATIENCE: Duration = Duration::from_millis(100);
/// However large the crowd, a search is worth this long.
const SMALLEST_SHARE: Duration = Duration::from_millis(10);
#[cfg(target_os = "linux")]
const NICENESS: i32 = 5;

/// The most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    GameOnClock,
    Game,
    Advice,
}

/// A place in the queue: by urgency, and then first come, first served.
type Ticket = (Urgency, u64);

struct Job {
    work: Box<dyn FnOnce(&mut Engine) + Send>,
    stop: StopHandle,
}

#[derive(Default)]
struct Queue {
    waiting: BTreeMap<Ticket, Job>,
    running: BTreeMap<Ticket, StopHandle>,
    tickets: u64,
}

#[derive(Default)]
pub struct Pool {
    queue: Mutex<Queue>,
    arrival: Condvar,
    threads: usize,
}

impl Pool {
    /// The threads live as long as the process.
    pub fn start(threads: usize) -> std::io::Result<Arc<Pool>> {
        let pool = Arc::new(Pool { threads, ..Pool::default() });
        for _ in 0..threads {
            let pool = pool.clone();
            std::thread::Builder::new().name("search".into()).spawn(move || pool.work())?;
        }
        Ok(pool)
    }

    /// Runs a search when its turn comes. The search must heed the handle, which is raised when something
    /// more urgent waits, or when this future is dropped.
    pub async fn run<T: Send + 'static>(
        &self,
        urgency: Urgency,
        search: impl FnOnce(&mut Engine, StopHandle) -> T + Send + 'static,
    ) -> Result<T> {
        let (sender, mut answer) = oneshot::channel();
        let stop = StopHandle::new();
        let handle = stop.clone();
        let work = Box::new(move |engine: &mut Engine| drop(sender.send(search(engine, handle))));
        let place = self.enqueue(urgency, Job { work, stop })?;
        loop {
            match tokio::time::timeout(PATIENCE, &mut answer).await {
                Ok(answer) => return answer.map_err(|_| Code::Internal.because("the engine failed")),
                Err(_) => self.make_room_for(place.ticket),
            }
        }
    }

    /// The searches that are running or waiting.
    pub fn load(&self) -> usize {
        let queue = self.queue();
        queue.waiting.len() + queue.running.len()
    }

    /// How long a search may take that would take `alone` with nobody waiting. A crowd makes the engine play
    /// less well, rather than keep everyone waiting and lose on time.
    pub fn fair_share(&self, alone: Duration) -> Duration {
        (alone / self.load().div_ceil(self.threads).max(1) as u32).max(SMALLEST_SHARE)
    }

    fn enqueue(&self, urgency: Urgency, job: Job) -> Result<Place<'_>> {
        let mut queue = self.queue();
        if urgency == Urgency::Advice
            && queue.waiting.range((urgency, 0)..).count() >= limits::WAITING_SEARCHES
        {
            return Err(Code::Busy.because("the engine is busy: try again in a moment"));
        }
        queue.tickets += 1;
        let ticket = (urgency, queue.tickets);
        queue.waiting.insert(ticket, job);
        self.arrival.notify_one();
        Ok(Place { pool: self, ticket })
    }

    fn make_room_for(&self, ticket: Ticket) {
        let queue = self.queue();
        let least_urgent = queue.running.last_key_value().filter(|((urgency, _), _)| *urgency > ticket.0);
        if let Some((_, stop)) = least_urgent.filter(|_| queue.waiting.contains_key(&ticket)) {
            stop.stop();
        }
    }

    fn work(&self) {
        // On Linux this lowers only the calling thread, so a person's move takes a core from a search.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(NICENESS);
        let mut engine = Engine::new();
        let mut queue = self.queue();
        loop {
            let Some((ticket, job)) = queue.waiting.pop_first() else {
                queue = self.arrival.wait(queue).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            queue.running.insert(ticket, job.stop);
            drop(queue);
            if catch_unwind(AssertUnwindSafe(|| (job.work)(&mut engine))).is_err() {
                engine = Engine::new();
            }
            queue = self.queue();
            queue.running.remove(&ticket);
        }
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Withdraws a search once nobody waits for it.
struct Place<'a> {
    pool: &'a Pool,
    ticket: Ticket,
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        let mut queue = self.pool.queue();
        queue.waiting.remove(&self.ticket);
        if let Some(stop) = queue.running.get(&self.ticket) {
            stop.stop();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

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
    async fn games_on_a_clock_go_first_and_then_the_earliest() {
        let pool = Pool::start(1).unwrap();
        let blocker = occupy(&pool, Urgency::GameOnClock).await;
        let (done, order) = mpsc::channel();
        let mut tasks = Vec::new();
        for (number, urgency) in
            [Urgency::Advice, Urgency::Game, Urgency::GameOnClock, Urgency::Game].into_iter().enumerate()
        {
            let done = done.clone();
            tasks.push(submit(&pool, urgency, move |_| done.send(number).unwrap()).await);
        }
        assert_eq!((pool.load(), order.try_recv().ok()), (5, None));
        assert_eq!(pool.fair_share(Duration::from_secs(5)), Duration::from_secs(1));

        blocker.abort();
        for task in tasks {
            task.await.unwrap().unwrap();
        }
        assert_eq!(order.try_iter().collect::<Vec<_>>(), [2, 1, 3, 0]);
    }

    #[tokio::test]
    async fn an_urgent_search_cuts_a_lesser_one_short() {
        let pool = Pool::start(1).unwrap();
        let hint = occupy(&pool, Urgency::Advice).await;
        pool.run(Urgency::GameOnClock, |_, _| ()).await.unwrap();
        hint.await.unwrap().unwrap();
    }

    #[tokio::test]
    async fn a_full_queue_refuses_hints_but_never_a_game() {
        let pool = Pool::start(1).unwrap();
        let blocker = occupy(&pool, Urgency::GameOnClock).await;
        for _ in 0..limits::WAITING_SEARCHES {
            submit(&pool, Urgency::Advice, drop).await;
        }
        assert_eq!(pool.load(), 1 + limits::WAITING_SEARCHES);
        assert_eq!(pool.run(Urgency::Advice, |_, _| ()).await.unwrap_err().code, Code::Busy);
        let game = submit(&pool, Urgency::Game, drop).await;
        blocker.abort();
        game.await.unwrap().unwrap();
    }

    #[tokio::test]
    async fn a_thread_outlives_a_search_that_panics() {
        let pool = Pool::start(1).unwrap();
        let failure = pool.run::<()>(Urgency::Game, |_, _| panic!("on purpose")).await;
        assert_eq!(failure.unwrap_err().code, Code::Internal);
        assert_eq!(pool.run(Urgency::Game, |_, _| 7).await.unwrap(), 7);
    }
}
