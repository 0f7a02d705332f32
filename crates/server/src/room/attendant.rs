//! What happens in a turn with no person acting: the engine moves, the flag falls, a challenge lapses, or a pause ends.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use hpchess_site::{
    error::Result,
    table::{Change, Skill, Table},
};
use tokio::{sync::oneshot, task::JoinHandle, time::timeout};

use super::Room;
use crate::{pool::Urgency, random};

/// Between attempts, so that a full disk is not hammered.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(1);
/// After waiting this long for a thread, the engine's clock is shown as stopped.
const NOTICEABLE_WAIT: Duration = Duration::from_millis(100);

/// Attends one turn of `table`. The room aborts the task when the turn ends.
pub(super) fn spawn(room: Arc<Room>, table: &Arc<Table>) -> JoinHandle<()> {
    // Only a search holds the table, since one that is shared must be copied to be changed.
    match table.engine_to_move() {
        _ if !table.turn_time.is_running() => tokio::spawn(resume_once_writable(room)),
        None => tokio::spawn(await_deadline(room, table.deadline())),
        Some(skill) => {
            let table = table.clone();
            tokio::spawn(async move {
                while let Err(error) = play_engine_move(&room, &table, skill).await {
                    tracing::error!(game = %table.id, %error, "the engine could not move");
                    tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
                }
            })
        }
    }
}

async fn resume_once_writable(room: Arc<Room>) {
    tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
    while !room.house.store.is_writable().await {
        tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
    }
    let _ = room.change(|_, _| Ok(Change::Made)).await;
}

async fn await_deadline(room: Arc<Room>, deadline: Option<Instant>) {
    if let Some(deadline) = deadline {
        room.house.clock.sleep_until(deadline).await;
        let _ = room.check_time().await;
    }
}

async fn play_engine_move(room: &Arc<Room>, table: &Arc<Table>, skill: Skill) -> Result<()> {
    let urgency = if table.is_reflex(skill) { Urgency::Reflex } else { Urgency::Game };
    let (searched, pool, turn) = (table.clone(), room.house.pool.clone(), table.turn_id());
    let (begin, beginning) = oneshot::channel();
    let search = room.house.pool.run(urgency, move |engine, stop| {
        let _ = begin.send(());
        // Its share allows for the crowd as it is when the search begins.
        searched.choose(engine, random::seed(), stop, |alone| pool.fair_share(alone))
    });
    let (choice, ()) = tokio::join!(search, hold_clock_until(beginning, room, turn));
    let Some(choice) = choice? else { return Ok(()) };
    room.change(move |table, now| table.play_choice(&choice, now)).await.map(drop)
}

async fn hold_clock_until(mut beginning: oneshot::Receiver<()>, room: &Room, turn: (usize, u32)) {
    if timeout(NOTICEABLE_WAIT, &mut beginning).await.is_err() {
        room.set_engine_waiting(turn, true).await;
        let _ = beginning.await;
    }
    room.set_engine_waiting(turn, false).await;
}
