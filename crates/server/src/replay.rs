//! Work that grows with a game's length.

use crate::error::Result;

/// Going over this many plies holds nobody up.
pub const SHORT_GAME: usize = 200;

/// Runs work that goes over `plies` moves. A long game's is done away from the threads that carry moves, and a
/// short game's at once, so that it never queues behind long ones.
pub async fn replay<T: Send + 'static>(plies: usize, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    if plies <= SHORT_GAME { Ok(work()) } else { Ok(tokio::task::spawn_blocking(work).await?) }
}
