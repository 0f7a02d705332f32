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
}

impl Pool {
    /// The threads live as long as the process.
    pub fn start(threads: usize) -> std::io::Result<Arc<Pool>> {
        let pool = Arc::new(Pool::default());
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
