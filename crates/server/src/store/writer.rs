//! The thread that writes.
//!
//! It also keeps the *uptime*: for how long servers have been able to take moves. A game is stored with the uptime
//! at which its turn began, so one small write a second saves every running clock, and downtime is on none of them.

use std::{
    sync::mpsc::{Receiver, RecvTimeoutError},
    time::{Duration, Instant},
};

use hpchess_site::{
    error::{Code, Result},
    table::Stopwatch,
};
use rusqlite::Connection;
use tokio::sync::oneshot;

use super::{
    open::{LOCK_PATIENCE, lacks_room},
    write::{self, Save},
};

const LARGEST_BATCH: usize = 512;
/// The most thinking time that a crash gives back.
const TICK: Duration = Duration::from_secs(1);

pub(super) enum Order {
    Save(Vec<Save>, oneshot::Sender<Result<()>>),
    StopClocks,
    Close,
}

pub(super) struct Writer {
    connection: Connection,
    uptime: Stopwatch,
    stored_uptime: Duration,
    next_tick: Instant,
    is_closing: bool,
}

impl Writer {
    pub(super) fn new(connection: Connection) -> rusqlite::Result<Writer> {
        let stored: i64 = connection.query_row("SELECT ms FROM uptime", [], |row| row.get(0))?;
        let stored_uptime = Duration::from_millis(stored.unsigned_abs());
        let mut uptime = Stopwatch::stopped_at(stored_uptime);
        uptime.start(Instant::now());
        Ok(Writer { connection, uptime, stored_uptime, next_tick: Instant::now() + TICK, is_closing: false })
    }

    pub(super) fn run(&mut self, orders: Receiver<Order>) {
        loop {
            let first = match orders.recv_timeout(self.next_tick.saturating_duration_since(Instant::now())) {
                Ok(order) => order,
                Err(RecvTimeoutError::Disconnected) => Order::Close,
                Err(RecvTimeoutError::Timeout) => {
                    self.tick();
                    continue;
                }
            };
            let (mut saves, mut replies, mut is_last) = (Vec::new(), Vec::new(), false);
            for order in [first].into_iter().chain(orders.try_iter()).take(LARGEST_BATCH) {
                match order {
                    Order::Save(more, reply) => {
                        saves.extend(more);
                        replies.push(reply);
                    }
                    Order::StopClocks => {
                        self.is_closing = true;
                        self.uptime.stop(Instant::now());
                    }
                    Order::Close => is_last = true,
                }
            }
            if !replies.is_empty() {
                let result = self.save(saves);
                replies.into_iter().for_each(|reply| drop(reply.send(result.clone())));
            }
            if is_last {
                return self.tick();
            }
        }
    }

    /// A server with no game under way leaves the disk alone.
    fn tick(&mut self) {
        self.next_tick = Instant::now() + TICK;
        let sql = "SELECT EXISTS (SELECT * FROM games WHERE awake)";
        if self.connection.query_row(sql, [], |row| row.get(0)).unwrap_or(false) {
            let _ = self.save(Vec::new());
        }
    }

    fn save(&mut self, saves: Vec<Save>) -> Result<()> {
        let (began, has_changes) = (Instant::now(), !saves.is_empty());
        if let Err(error) = self.commit(saves) {
            self.uptime.stop(began);
            if has_changes {
                tracing::error!(%error, "cannot write to the database");
            }
            let cause = if lacks_room(&error) { "its disk is full".into() } else { error.to_string() };
            let message = format!("the server could not save this, so nothing has changed: {cause}");
            return Err(Code::Storage.because(message));
        }
        if !self.is_closing {
            self.uptime.start(Instant::now());
        }
        Ok(())
    }

    fn commit(&mut self, saves: Vec<Save>) -> rusqlite::Result<()> {
        // A move must not wait behind a tick that waits for another program.
        self.connection.busy_timeout(if saves.is_empty() { Duration::ZERO } else { LOCK_PATIENCE })?;
        let transaction = self.connection.transaction()?;
        let now = Instant::now();
        let uptime = self.uptime.read(now);
        let is_tick = saves.is_empty() || uptime >= self.stored_uptime + TICK;
        if is_tick {
            // Always a new value, or SQLite would skip the write, and a full disk would pass for a good one.
            let mut update = transaction.prepare_cached("UPDATE uptime SET ms = max(?, ms + 1)")?;
            update.execute([write::millis(uptime)])?;
        }
        saves.iter().try_for_each(|save| write::save(&transaction, save, uptime, now))?;
        transaction.commit()?;
        if is_tick {
            (self.stored_uptime, self.next_tick) = (uptime, now + TICK);
        }
        Ok(())
    }
}
