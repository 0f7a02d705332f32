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
/// Each engine keeps some memory for every thread that it has ever searched on.
const WIDEST_SEARCH: usize = 16;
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

/// Hands over a search's result.
type Delivery = Box<dyn FnOnce()>;
/// A search, which is told how many threads it may use.
type Work = Box<dyn FnOnce(&mut Engine, usize) -> Delivery + Send>;

struct Job {
    work: Work,
    stop: StopHandle,
    most_threads: usize,
}

struct Running {
    stop: StopHandle,
    threads: usize,
}

#[derive(Default)]
struct Queue {
    waiting: BTreeMap<Ticket, Job>,
    running: BTreeMap<Ticket, Running>,
    /// The last used is taken first, so the slices of a lone analysis all get the same hash table.
    idle_engines: Vec<Engine>,
    tickets: u64,
}

impl Queue {
    /// Gives a search its threads, out of `width` in all. If none is free, those that were lent are called back.
    fn begin(&mut self, ticket: Ticket, job: &Job, width: usize) -> usize {
        let free = width.saturating_sub(self.running.values().map(|search| search.threads).sum());
        if free == 0 {
            self.running.values().filter(|search| search.threads > 1).for_each(|search| search.stop.stop());
        }
        let even_share = width / (self.running.len() + self.waiting.len() + 1);
        let threads = job.most_threads.min(free).min(even_share).max(1);
        self.running.insert(ticket, Running { stop: job.stop.clone(), threads });
        threads
    }
}

pub struct Pool {
    queue: Mutex<Queue>,
    arrival: Condvar,
    threads: usize,
    width: usize,
}

impl Pool {
    /// Runs `threads` searches at once, which may [spread](Pool::run_wide) over `width` threads in all. The
    /// pool lives as long as the process.
    pub fn start(threads: usize, width: usize) -> std::io::Result<Arc<Pool>> {
        let queue = Queue { idle_engines: (0..threads).map(|_| Engine::new()).collect(), ..Queue::default() };
        let pool = Arc::new(Pool { queue: Mutex::new(queue), arrival: Condvar::new(), threads, width });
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
        self.submit(urgency, 1, |engine, stop, _| search(engine, stop)).await
    }

    /// As [`run`](Pool::run) for advice, but the search is lent idle threads and told how many it has in all.
    /// Its handle is also raised when another search needs one of them.
    pub async fn run_wide<T: Send + 'static>(
        &self,
        search: impl FnOnce(&mut Engine, StopHandle, usize) -> T + Send + 'static,
    ) -> Result<T> {
        self.submit(Urgency::Advice, WIDEST_SEARCH, search).await
    }

    async fn submit<T: Send + 'static>(
        &self,
        urgency: Urgency,
        most_threads: usize,
        search: impl FnOnce(&mut Engine, StopHandle, usize) -> T + Send + 'static,
    ) -> Result<T> {
        let (sender, mut answer) = oneshot::channel();
        let stop = StopHandle::new();
        let handle = stop.clone();
        let work: Work = Box::new(move |engine, threads| {
            let result = search(engine, handle, threads);
            Box::new(move || drop(sender.send(result)))
        });
        let place = self.enqueue(urgency, Job { work, stop, most_threads })?;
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
        if let Some((_, search)) = least_urgent.filter(|_| queue.waiting.contains_key(&ticket)) {
            search.stop.stop();
        }
    }

    fn work(&self) {
        // On Linux this lowers only the calling thread, so a person's move takes a core from a search.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(NICENESS);
        let mut queue = self.queue();
        loop {
            let Some((ticket, job)) = queue.waiting.pop_first() else {
                queue = self.arrival.wait(queue).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            let threads = queue.begin(ticket, &job, self.width);
            let mut engine = queue.idle_engines.pop().expect("there is an engine for each thread");
            drop(queue);
            let delivery = catch_unwind(AssertUnwindSafe(|| (job.work)(&mut engine, threads)));
            if delivery.is_err() {
                engine = Engine::new();
            }
            queue = self.queue();
            queue.running.remove(&ticket);
            queue.idle_engines.push(engine);
            // Only now, so that the caller's next search finds these threads and this engine free.
            drop(queue);
            if let Ok(deliver) = delivery {
                deliver();
            }
            queue = self.queue();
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
        if let Some(search) = queue.running.get(&self.ticket) {
            search.stop.stop();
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
        let pool = Pool::start(1, 1).unwrap();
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
        let pool = Pool::start(1, 1).unwrap();
        let hint = occupy(&pool, Urgency::Advice).await;
        pool.run(Urgency::GameOnClock, |_, _| ()).await.unwrap();
        hint.await.unwrap().unwrap();
    }

    #[tokio::test]
    async fn a_wide_search_gets_only_idle_threads() {
        let pool = Pool::start(3, 4).unwrap();
        let threads = async || pool.run_wide(|_, _, threads| threads).await.unwrap();
        assert_eq!([threads().await, threads().await], [4, 4]);
        let games = [occupy(&pool, Urgency::Game).await, occupy(&pool, Urgency::Game).await];
        assert_eq!(threads().await, 1);
        games.iter().for_each(JoinHandle::abort);
    }

    #[tokio::test]
    async fn a_game_starts_at_once_and_calls_lent_threads_back() {
        let pool = Pool::start(2, 2).unwrap();
        let ((started, has_started), (game_over, is_game_over)) = (oneshot::channel(), mpsc::channel());
        let analysis = pool.run_wide(move |_, stop, threads| {
            started.send(()).unwrap();
            is_game_over.recv().unwrap();
            (threads, stop.is_stopped())
        });
        let game = async {
            has_started.await.unwrap();
            pool.run(Urgency::Game, move |_, _| game_over.send(()).unwrap()).await.unwrap();
        };
        assert_eq!(futures_util::future::join(analysis, game).await.0.unwrap(), (2, true));
    }

    #[tokio::test]
    async fn a_full_queue_refuses_hints_but_never_a_game() {
        let pool = Pool::start(1, 1).unwrap();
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
        let pool = Pool::start(1, 1).unwrap();
        let failure = pool.run::<()>(Urgency::Game, |_, _| panic!("on purpose")).await;
        assert_eq!(failure.unwrap_err().code, Code::Internal);
        assert_eq!(pool.run(Urgency::Game, |_, _| 7).await.unwrap(), 7);
    }
}
