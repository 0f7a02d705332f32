//! Limits on how much is held at once.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use hpchess_site::error::{Code, Result};

use super::client::Client;

/// A count of what is in hand, such as connections or bytes, in all and for each client.
pub struct Capacity {
    in_all: usize,
    per_client: usize,
    what: &'static str,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    total: usize,
    by_client: HashMap<Client, usize>,
}

/// A part of a [`Capacity`], until it is dropped.
pub struct Admission {
    capacity: Arc<Capacity>,
    client: Client,
    amount: usize,
}

impl Capacity {
    pub fn new(in_all: usize, per_client: usize, what: &'static str) -> Arc<Capacity> {
        Arc::new(Capacity { in_all, per_client, what, counts: Mutex::default() })
    }

    pub fn admit(self: &Arc<Capacity>, client: Client) -> Result<Admission> {
        self.admit_many(client, 1)
    }

    /// Any amount gets in while there is room left, so that none is too large ever to pass.
    pub fn admit_many(self: &Arc<Capacity>, client: Client, amount: usize) -> Result<Admission> {
        let mut counts = self.counts();
        if counts.total >= self.in_all {
            return Err(
                Code::Busy.because(format!("the server has too many {}: try again in a minute", self.what))
            );
        }
        let own = counts.by_client.entry(client).or_default();
        if client.address().is_some() && *own >= self.per_client {
            return Err(Code::RateLimited.because(format!("too many {} from your address", self.what)));
        }
        *own += amount;
        counts.total += amount;
        Ok(Admission { capacity: self.clone(), client, amount })
    }

    pub fn total(&self) -> usize {
        self.counts().total
    }

    #[cfg(test)]
    pub fn remembers_a_client(&self) -> bool {
        !self.counts().by_client.is_empty()
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Admission {
    fn drop(&mut self) {
        let mut counts = self.capacity.counts();
        counts.total -= self.amount;
        if let Some(rest @ 1..) = counts.by_client.remove(&self.client).map(|own| own - self.amount) {
            counts.by_client.insert(self.client, rest);
        }
    }
}
