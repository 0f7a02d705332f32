use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use hpchess_rules::Move;

use crate::{Level, Strength, search::Tuning};

/// What to search for, and for how long. The search ends at the first limit that it meets. The default is
/// one line at full strength with no limit, so give it a limit, a lower level or a [`StopHandle`].
///
/// A search with a node limit, or below full strength, forgets earlier searches. So unless time or a stop
/// cuts it short, the same game, request and hash size always give the same answer on one thread.
///
/// ```
/// use std::time::Duration;
///
/// use hpchess_engine::Request;
///
/// let request = Request::default().movetime(Duration::from_millis(500)).multi_pv(3);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Request {
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    /// Nodes to aim for, rather than to stop at.
    pub(crate) effort: Option<u64>,
    pub(crate) movetime: Option<Duration>,
    pub(crate) clock: Option<Clock>,
    pub(crate) strength: Strength,
    /// In place of the game's own, for a tuner.
    pub(crate) tuning: Option<Box<Tuning>>,
    pub(crate) seed: u64,
    pub(crate) extra_lines: usize,
    pub(crate) extra_threads: usize,
    pub(crate) search_moves: Vec<Move>,
    pub(crate) stop: Option<StopHandle>,
}

impl Request {
    /// The most threads that a search can use.
    pub const MAX_THREADS: usize = 256;

    /// Searches at most this many plies deep. The value is brought within 1 to 100.
    pub fn depth(self, plies: u32) -> Request {
        Request { depth: Some(plies), ..self }
    }

    /// Enters at most this many positions.
    pub fn nodes(self, nodes: u64) -> Request {
        Request { nodes: Some(nodes), ..self }
    }

    /// Thinks for at most this long.
    pub fn movetime(self, time: Duration) -> Request {
        Request { movetime: Some(time), ..self }
    }

    /// Lets the engine share out the time on its clock.
    pub fn clock(self, clock: Clock) -> Request {
        Request { clock: Some(clock), ..self }
    }

    /// Plays at this level. Levels below 10 bound their own effort, and need no other limit.
    pub fn level(self, level: Level) -> Request {
        self.strength(level.into())
    }

    /// As [`level`](Request::level), on a finer scale.
    pub fn strength(self, strength: Strength) -> Request {
        Request { strength, ..self }
    }

    /// Decides what a level overlooks, and which of equal moves is chosen. The default is 0.
    pub fn seed(self, seed: u64) -> Request {
        Request { seed, ..self }
    }

    /// Finds this many best lines, or as many as there are, and at least one.
    pub fn multi_pv(self, lines: usize) -> Request {
        Request { extra_lines: lines.saturating_sub(1), ..self }
    }

    /// Searches on this many threads, brought within 1 and the [most](Request::MAX_THREADS). A node limit is
    /// shared among them, and no search on several repeats exactly. Levels below 10 use one.
    pub fn threads(self, threads: usize) -> Request {
        Request { extra_threads: threads.clamp(1, Request::MAX_THREADS) - 1, ..self }
    }

    /// Chooses among these moves only. Illegal ones are ignored, and if none is left, all moves are searched.
    pub fn search_moves(self, moves: impl IntoIterator<Item = Move>) -> Request {
        Request { search_moves: moves.into_iter().collect(), ..self }
    }

    /// Ends the search, with its best move so far, once the handle is raised.
    pub fn stop(self, handle: StopHandle) -> Request {
        Request { stop: Some(handle), ..self }
    }

    /// Whether the search will end without being stopped.
    pub(crate) fn is_bounded(&self) -> bool {
        let is_timed = self.movetime.is_some() || self.clock.is_some();
        is_timed
            || self.depth.is_some()
            || self.nodes.or(self.effort).is_some()
            || self.strength < Strength::MAX
    }
}

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Clock {
    pub(crate) remaining: Duration,
    pub(crate) increment: Duration,
    pub(crate) moves_to_go: Option<u32>,
    pub(crate) overhead: Duration,
}

impl Clock {
    pub(crate) const DEFAULT_OVERHEAD: Duration = Duration::from_millis(10);

    /// A clock with `remaining` for the rest of the game, which gains `increment` after each move.
    pub fn new(remaining: Duration, increment: Duration) -> Clock {
        Clock { remaining, increment, moves_to_go: None, overhead: Clock::DEFAULT_OVERHEAD }
    }

    /// Says that the time need last only this many moves.
    pub fn moves_to_go(self, moves: u32) -> Clock {
        Clock { moves_to_go: Some(moves).filter(|&moves| moves > 0), ..self }
    }

    /// Sets the time that each move loses outside the engine. The default is 10 ms.
    pub fn overhead(self, overhead: Duration) -> Clock {
        Clock { overhead, ..self }
    }
}

/// A flag that any thread can raise to end a search. Clones share the flag, and it stays raised.
#[derive(Clone, Debug, Default)]
pub struct StopHandle(Arc<AtomicBool>);

impl StopHandle {
    /// A flag that is not yet raised.
    pub fn new() -> StopHandle {
        StopHandle::default()
    }

    /// Raises the flag.
    pub fn stop(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the flag has been raised.
    pub fn is_stopped(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
