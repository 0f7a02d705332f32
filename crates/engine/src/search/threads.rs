//! Lazy SMP: every thread searches the same root, and they help each other only through the table.

use std::{sync::atomic::AtomicU64, thread};

use super::{Memory, Search, Task, root::deepen};
use crate::{Analysis, Request, StopHandle, budget::Budget, strategy::Strategy};

/// Searches a game that is not over, with a thread for each memory. The caller's thread keeps the time.
pub(crate) fn run<S: Strategy>(
    task: Task<'_>,
    memories: &mut [Memory],
    progress: &mut dyn FnMut(&Analysis),
) -> Analysis {
    let (threads, total_nodes) = (memories.len() as u64, AtomicU64::new(0));
    let (own, others) = memories.split_first_mut().expect("a search has a thread");
    let request = Request { nodes: task.request.nodes.map(|nodes| nodes / threads), ..task.request.clone() };
    let search = |request: &Request, memory: &mut Memory, progress: &mut dyn FnMut(&Analysis)| {
        let budget = Budget::start(request, task.started, &total_nodes);
        deepen(
            &mut Search::<S>::new(Task { request, ..task }, budget, memory),
            task.game.position(),
            request,
            progress,
        )
    };

    let done = StopHandle::new();
    let mut best = thread::scope(|scope| {
        let helpers = (1..).zip(others).filter_map(|(number, memory)| {
            let seed = request.seed.wrapping_add(number);
            let request = Request { clock: None, movetime: None, seed, ..request.clone() }.stop(done.clone());
            // A thread that the system refuses only makes the search slower.
            thread::Builder::new().spawn_scoped(scope, move || search(&request, memory, &mut |_| ())).ok()
        });
        let helpers: Vec<_> = helpers.collect();
        let own = {
            let _stop_helpers = StopOnDrop(&done);
            search(&request, own, progress)
        };
        let deeper = |best: Analysis, other: Analysis| if other.depth > best.depth { other } else { best };
        helpers.into_iter().map(|helper| helper.join().expect("a search does not panic")).fold(own, deeper)
    });
    (best.nodes, best.elapsed) = (total_nodes.into_inner(), task.started.elapsed());
    best
}

/// Even if the caller's `progress` panics, the helpers must end.
struct StopOnDrop<'a>(&'a StopHandle);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}
