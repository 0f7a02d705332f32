//! Who gets a thread, and who must give one up. It starts no thread and reads no clock.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    time::{Duration, Instant},
};

use hpchess_engine::StopHandle;

/// How long a game's search keeps its thread while another game waits.
const GAME_TURN: Duration = Duration::from_secs(1);
/// The same for a hint, and for advice that has starved.
const SHORT_TURN: Duration = Duration::from_millis(250);
/// Advice starves when games have kept it from working for this long.
const STARVATION: Duration = Duration::from_secs(5);
/// However large the crowd, a search is worth this long.
const SMALLEST_SHARE: Duration = Duration::from_millis(10);

/// The most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// A move at a modest strength. It takes milliseconds, so it runs beside the others instead of among them.
    Reflex,
    Game,
    /// Advice that cannot carry on once it is cut short.
    Hint,
    Advice,
}

/// A place in the queue: by urgency, and then first come, first served.
pub(super) type Ticket = (Urgency, u64);

struct Waiting<W> {
    work: W,
    stop: StopHandle,
    most_threads: usize,
}

struct Running {
    stop: StopHandle,
    threads: usize,
    began: Instant,
    /// For this long it is not cut short.
    turn: Duration,
}

pub(super) struct Queue<W> {
    waiting: BTreeMap<Ticket, Waiting<W>>,
    running: BTreeMap<Ticket, Running>,
    /// How many searches run at once, and on how many threads in all. Reflexes count toward neither.
    places: usize,
    width: usize,
    tickets: u64,
    /// Since when advice has been wanted and has got nowhere.
    hungry_since: Option<Instant>,
}

impl<W> Queue<W> {
    pub(super) fn new(places: usize, width: usize) -> Queue<W> {
        let (waiting, running) = (BTreeMap::new(), BTreeMap::new());
        Queue { waiting, running, places, width, tickets: 0, hungry_since: None }
    }

    pub(super) fn load(&self) -> usize {
        self.waiting.len() + self.running.len()
    }

    pub(super) fn waiting_advice(&self) -> usize {
        self.waiting.range((Urgency::Hint, 0)..).count()
    }

    pub(super) fn fair_share(&self, alone: Duration) -> Duration {
        let games =
            self.waiting.range(all(Urgency::Game)).count() + self.running.range(all(Urgency::Game)).count();
        (alone / games.div_ceil(self.places).max(1) as u32).max(SMALLEST_SHARE)
    }

    pub(super) fn push(
        &mut self,
        urgency: Urgency,
        work: W,
        stop: StopHandle,
        most_threads: usize,
        now: Instant,
    ) -> Ticket {
        if urgency > Urgency::Game {
            self.hungry_since.get_or_insert(now);
        }
        self.tickets += 1;
        self.waiting.insert((urgency, self.tickets), Waiting { work, stop, most_threads });
        (urgency, self.tickets)
    }

    /// The work that an idle thread should do, and how many threads it may use.
    pub(super) fn begin(&mut self, now: Instant) -> Option<(Ticket, W, usize)> {
        let first_from = |urgency| self.waiting.range((urgency, 0)..).next().map(|(&ticket, _)| ticket);
        let is_starving = self.hungry_since.is_some_and(|since| now >= since + STARVATION);
        let search = first_from(Urgency::Hint).filter(|_| is_starving).or(first_from(Urgency::Game));
        let reflex = first_from(Urgency::Reflex).filter(|&(urgency, _)| urgency == Urgency::Reflex);
        let ticket = search.filter(|_| self.searches().count() < self.places).or(reflex)?;

        let Waiting { work, stop, most_threads } = self.waiting.remove(&ticket)?;
        let threads = if ticket.0 == Urgency::Reflex { 1 } else { self.lend(most_threads) };
        let turn = match ticket.0 {
            Urgency::Reflex | Urgency::Game => GAME_TURN,
            Urgency::Advice if !is_starving => Duration::ZERO,
            Urgency::Hint | Urgency::Advice => SHORT_TURN,
        };
        if is_starving && ticket.0 > Urgency::Game {
            self.hungry_since = Some(now);
        }
        self.running.insert(ticket, Running { stop, threads, began: now, turn });
        Some((ticket, work, threads))
    }

    /// Cuts short one search that has had its turn for each game that waits: advice first, and then the oldest.
    pub(super) fn make_room(&self, now: Instant) {
        let mut staying: Vec<_> = self.searches().filter(|(_, search)| !search.stop.is_stopped()).collect();
        let games = self.waiting.range(all(Urgency::Game)).take(self.places).count();
        let lacking = (staying.len() + games).saturating_sub(self.places);
        staying.retain(|(_, search)| now >= search.began + search.turn);
        staying.sort_by_key(|&(&(urgency, _), search)| (Reverse(urgency), search.began));
        staying.iter().take(lacking).for_each(|(_, search)| search.stop.stop());
    }

    pub(super) fn finish(&mut self, ticket: Ticket, now: Instant) {
        let Some(search) = self.running.remove(&ticket) else { return };
        if ticket.0 > Urgency::Game && (!search.stop.is_stopped() || now >= search.began + SHORT_TURN) {
            self.hungry_since = (self.waiting_advice() > 0).then_some(now);
        }
    }

    /// For work that nobody wants any more.
    pub(super) fn withdraw(&mut self, ticket: Ticket) {
        let was_waiting = self.waiting.remove(&ticket).is_some();
        let running = self.running.get(&ticket).inspect(|search| search.stop.stop());
        if (was_waiting || running.is_some()) && self.waiting_advice() == 0 && ticket.0 > Urgency::Game {
            self.hungry_since = None;
        }
    }

    fn searches(&self) -> impl Iterator<Item = (&Ticket, &Running)> {
        self.running.range((Urgency::Game, 0)..)
    }

    /// The threads for a search that begins. If none is free, those that were lent are called back.
    fn lend(&self, most_threads: usize) -> usize {
        let free = self.width.saturating_sub(self.searches().map(|(_, search)| search.threads).sum());
        if free == 0 {
            self.searches().filter(|(_, search)| search.threads > 1).for_each(|(_, wide)| wide.stop.stop());
        }
        let others = self.searches().count() + self.waiting.range((Urgency::Game, 0)..).count();
        most_threads.min(free).min(self.width / (others + 1)).max(1)
    }
}

fn all(urgency: Urgency) -> std::ops::RangeInclusive<Ticket> {
    (urgency, 0)..=(urgency, u64::MAX)
}

#[cfg(test)]
mod tests;
