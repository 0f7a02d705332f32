//! The thread that writes. It also stores the uptime, and stops it while it cannot write.

use std::{
    sync::mpsc::{Receiver, RecvTimeoutError},
    time::{Duration, Instant},
};

use hpchess_site::error::{Code, Result};
use rusqlite::Connection;
use tokio::sync::oneshot;

use super::{
    open::{LOCK_PATIENCE, lacks_room},
    uptime::Uptime,
    write::{self, Write},
};
use crate::Clock;

const LARGEST_BATCH: usize = 512;
/// The most thinking time that a crash gives back.
const TICK: Duration = Duration::from_secs(1);
/// The same, when every turn is one of days or has no clock.
const SLOW_TICK: Duration = Duration::from_secs(60);

pub(super) enum Order {
    Save(Vec<Write>, oneshot::Sender<Result<()>>),
    /// Asks for a number that changes whenever another program has written.
    TellEdition(oneshot::Sender<i64>),
    StopClocks,
    Close,
}

pub(super) struct Writer {
    connection: Connection,
    pub(super) uptime: Uptime,
    stored_uptime: Duration,
    next_tick: Instant,
    is_closing: bool,
}

impl Writer {
    pub(super) fn new(connection: Connection, clock: Clock) -> rusqlite::Result<Writer> {
        let stored: i64 = connection.query_row("SELECT ms FROM uptime", [], |row| row.get(0))?;
        let stored_uptime = Duration::from_millis(stored.unsigned_abs());
        let uptime = Uptime::running_from(stored_uptime, clock);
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
            let (mut changes, mut replies, mut is_last) = (Vec::new(), Vec::new(), false);
            for order in [first].into_iter().chain(orders.try_iter()).take(LARGEST_BATCH) {
                match order {
                    Order::Save(writes, reply) => {
                        changes.push(writes);
                        replies.push(reply);
                    }
                    Order::TellEdition(reply) => {
                        let edition =
                            self.connection.pragma_query_value(None, "data_version", |row| row.get(0));
                        let _ = edition.map(|edition| reply.send(edition));
                    }
                    Order::StopClocks => {
                        self.is_closing = true;
                        self.uptime.stopwatch().stop(self.uptime.clock.now());
                    }
                    Order::Close => is_last = true,
                }
            }
            if !replies.is_empty() {
                let results = self.save(changes);
                replies.into_iter().zip(results).for_each(|(reply, result)| drop(reply.send(result)));
            }
            if is_last {
                return self.tick();
            }
        }
    }

    /// A server with no game under way leaves the disk alone.
    fn tick(&mut self) {
        self.next_tick = Instant::now() + TICK;
        let sql = if self.is_closing || self.uptime.read() >= self.stored_uptime + SLOW_TICK {
            "SELECT EXISTS (SELECT * FROM games WHERE reason IS NULL)"
        } else {
            "SELECT EXISTS (SELECT * FROM games WHERE awake)"
        };
        if self.connection.query_row(sql, [], |row| row.get(0)).unwrap_or(false) {
            self.save(Vec::new());
        }
    }

    /// Gives a result for each change.
    fn save(&mut self, changes: Vec<Vec<Write>>) -> Vec<Result<()>> {
        let (began, has_writes) = (self.uptime.clock.now(), changes.iter().any(|writes| !writes.is_empty()));
        match self.commit(&changes, has_writes) {
            Ok(results) => {
                if !self.is_closing {
                    self.uptime.stopwatch().start(self.uptime.clock.now());
                }
                results
            }
            Err(error) => {
                self.uptime.stopwatch().stop(began);
                if has_writes {
                    tracing::error!(%error, "cannot write to the database");
                }
                let cause = if lacks_room(&error) { "its disk is full".into() } else { error.to_string() };
                let message = format!("the server could not save this, so nothing has changed: {cause}");
                vec![Err(Code::Storage.because(message)); changes.len()]
            }
        }
    }

    fn commit(&mut self, changes: &[Vec<Write>], has_writes: bool) -> rusqlite::Result<Vec<Result<()>>> {
        // A move must not wait behind a tick that waits for another program.
        self.connection.busy_timeout(if has_writes { LOCK_PATIENCE } else { Duration::ZERO })?;
        let transaction = self.connection.transaction()?;
        let moment = write::Moment::of(&self.uptime);
        let is_tick = !has_writes || moment.uptime >= self.stored_uptime + TICK;
        if is_tick {
            // Always a new value, or SQLite would skip the write, and a full disk would pass for a good one.
            let mut update = transaction.prepare_cached("UPDATE uptime SET ms = max(?, ms + 1)")?;
            update.execute([write::millis(moment.uptime)])?;
        }
        let results = changes.iter().map(|writes| write::all(&transaction, writes, moment));
        let results = results.collect::<rusqlite::Result<_>>()?;
        transaction.commit()?;
        if is_tick {
            (self.stored_uptime, self.next_tick) = (moment.uptime, Instant::now() + TICK);
        }
        Ok(results)
    }
}
