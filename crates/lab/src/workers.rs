//! Sharing jobs among threads, and taking each result as soon as it is ready.

use std::{
    iter,
    sync::{Mutex, mpsc},
    thread,
};

/// Does every job, on threads that each keep a worker of their own, and gives the results to `take` in the
/// order that they finish. An error from `take` ends the work once the jobs in hand are done.
///
/// Jobs start in order, so results are never far out of it. Rayon's splitting would not promise that. If the
/// system refuses some of the threads, the rest do all the work, and if it has none, as in a browser, the caller's does.
pub fn share<Job, Worker, Output: Send, Error>(
    threads: usize,
    jobs: impl Iterator<Item = Job> + Send,
    new_worker: impl Fn() -> Worker + Sync,
    work: impl Fn(&mut Worker, Job) -> Output + Sync,
    take: impl FnMut(Output) -> Result<(), Error>,
) -> Result<(), Error> {
    let jobs = Mutex::new(jobs.fuse());
    let next_job = || jobs.lock().ok()?.next();
    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(threads);
        for started in 0..threads {
            let (sender, new_worker, work) = (sender.clone(), &new_worker, &work);
            let thread = thread::Builder::new().spawn_scoped(scope, move || {
                let mut worker = new_worker();
                while next_job().is_some_and(|job| sender.send(work(&mut worker, job)).is_ok()) {}
            });
            match (thread, started) {
                (Ok(_), _) => {}
                (Err(_), 0) => {
                    let mut worker = new_worker();
                    return iter::from_fn(next_job).map(|job| work(&mut worker, job)).try_for_each(take);
                }
                (Err(_), _) => break,
            }
        }
        drop(sender);
        results.into_iter().try_for_each(take)
    })
}
