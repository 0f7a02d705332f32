//! When a search must end: by depth, nodes, time or a stop.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use crate::time::Instant;
use crate::{Clock, Request, StopHandle};

const MAX_DEPTH: u32 = 100;
/// The nodes between looks at the time and the stop flag.
const POLL_INTERVAL: u64 = 256;
/// The moves that a clock is shared among, unless fewer are left. An increment that pays for each move allows fewer.
const MOVES_AHEAD: u32 = 36;
const PAID_MOVES_AHEAD: u32 = 24;
/// How many times its share of the clock, or the nodes that it aims for, a move may take.
const MAX_SHARES: u32 = 4;
/// A search takes somewhat more than its share, so this much of its aim brings it near that on average.
const EFFORT_SHARE: f64 = 0.85;

pub(crate) struct Budget<'a> {
    started: Instant,
    max_depth: u32,
    max_nodes: u64,
    effort: Option<u64>,
    max_time: Option<Duration>,
    /// What a clock allows for an ordinary move.
    share: Option<Duration>,
    stop: Option<StopHandle>,
    nodes: u64,
    /// The nodes of all threads, and how many of this one's it includes.
    total: &'a AtomicU64,
    counted: u64,
    next_poll: u64,
    spent: bool,
}

impl<'a> Budget<'a> {
    pub(crate) fn start(request: &Request, started: Instant, total: &'a AtomicU64) -> Budget<'a> {
        let allowance = request.clock.map(allowance);
        let most_nodes =
            request.nodes.or(request.effort.map(|nodes| nodes.saturating_mul(MAX_SHARES.into())));
        Budget {
            started,
            max_depth: request.depth.unwrap_or(u32::MAX).clamp(1, MAX_DEPTH),
            max_nodes: least(most_nodes, request.strength.handicap().map(|it| it.nodes)).unwrap_or(u64::MAX),
            effort: request.effort,
            max_time: least(request.movetime, allowance.map(|(_, most)| most)),
            share: allowance.map(|(share, _)| share),
            stop: request.stop.clone(),
            nodes: 0,
            total,
            counted: 0,
            next_poll: 0,
            spent: false,
        }
    }

    /// Counts a position that the search is about to enter, or refuses it because the search must end.
    #[inline(always)]
    pub(crate) fn admit_node(&mut self) -> bool {
        if self.nodes >= self.next_poll && self.poll() {
            return false;
        }
        self.nodes += 1;
        true
    }

    /// Whether a node has been refused. From then on, the values that the search returns mean nothing.
    #[inline(always)]
    pub(crate) fn is_spent(&self) -> bool {
        self.spent
    }

    /// Whether to begin another depth, which it does within `pace` percent of an ordinary move's time.
    pub(crate) fn allows_depth(&self, depth: u32, pace: u32) -> bool {
        let fraction = f64::from(pace) / 100.0;
        let is_affordable = self
            .share
            .is_none_or(|it| self.elapsed().as_secs_f64() < it.as_secs_f64() * fraction)
            && self.effort.is_none_or(|nodes| (self.nodes as f64) < nodes as f64 * fraction * EFFORT_SHARE);
        depth <= self.max_depth && (depth == 1 || is_affordable)
    }

    /// Whether to go on solving an ending. Half of the time is kept for the search, in case that fails.
    pub(crate) fn allows_solving(&self) -> bool {
        !self.stop.as_ref().is_some_and(StopHandle::is_stopped)
            && self.max_time.is_none_or(|most| self.elapsed() < most / 2)
    }

    /// Whether the time is up, or the search has been stopped.
    pub(crate) fn is_interrupted(&self) -> bool {
        self.stop.as_ref().is_some_and(StopHandle::is_stopped)
            || self.max_time.is_some_and(|most| self.elapsed() >= most)
    }

    pub(crate) fn max_depth(&self) -> u32 {
        self.max_depth
    }

    pub(crate) fn max_nodes(&self) -> u64 {
        self.max_nodes
    }

    pub(crate) fn own_nodes(&self) -> u64 {
        self.nodes
    }

    pub(crate) fn is_timed(&self) -> bool {
        self.max_time.is_some()
    }

    pub(crate) fn has_clock(&self) -> bool {
        self.share.is_some()
    }

    /// Adds this thread's latest nodes to those of all threads, and gives the sum.
    pub(crate) fn count_nodes(&mut self) -> u64 {
        let new = self.nodes - self.counted;
        self.counted = self.nodes;
        self.total.fetch_add(new, Relaxed) + new
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    #[cold]
    fn poll(&mut self) -> bool {
        self.count_nodes();
        // Even with no time at all, the first few nodes are worth their microseconds.
        self.spent = self.nodes > 0 && self.is_interrupted() || self.nodes >= self.max_nodes;
        if !self.spent {
            self.next_poll = self.max_nodes.min(self.nodes + POLL_INTERVAL);
        }
        self.spent
    }
}

fn least<T: Ord>(a: Option<T>, b: Option<T>) -> Option<T> {
    a.into_iter().chain(b).min()
}

/// The time for an ordinary move, and the most for any.
fn allowance(clock: Clock) -> (Duration, Duration) {
    let is_paid = !clock.increment.is_zero() && clock.increment >= clock.overhead;
    let ahead = if is_paid { PAID_MOVES_AHEAD } else { MOVES_AHEAD };
    let moves = clock.moves_to_go.map_or(ahead, |moves| moves.min(ahead));
    let usable = clock.remaining.saturating_sub(clock.overhead);
    let to_come = clock.increment.saturating_mul(moves - 1);
    let share =
        usable.saturating_add(to_come).saturating_sub(clock.overhead.saturating_mul(moves - 1)) / moves;
    let most = share.saturating_mul(MAX_SHARES).min(usable / 3 * 2);
    (share.min(most), most)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_never_gets_the_whole_clock() {
        let times = [0, 1, 10, 11, 1_000, 3_600_000, u64::MAX].map(Duration::from_millis);
        for (remaining, increment) in times.into_iter().flat_map(|a| times.map(|b| (a, b))) {
            for moves in [0, 1, 2, 40, u32::MAX] {
                let (share, most) = allowance(Clock::new(remaining, increment).moves_to_go(moves));
                assert!(share <= most && most <= remaining.saturating_sub(Clock::DEFAULT_OVERHEAD));
            }
        }
    }

    #[test]
    fn an_increment_or_a_near_time_control_buys_time() {
        let minute = Duration::from_secs(60);
        let plain = Clock::new(minute, Duration::ZERO);
        assert!(allowance(plain).0 > minute / 100);
        assert!(allowance(Clock::new(minute, minute / 60)).0 > allowance(plain).0);
        assert!(allowance(plain.moves_to_go(5)).0 > allowance(plain).0);
    }
}
