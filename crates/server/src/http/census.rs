//! Limits on how much is held at once.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use super::clients::Client;
use crate::error::{Code, Result};

/// A count of what is in hand, such as connections or bytes, in all and for each client.
pub struct Census {
    capacity: usize,
    per_client: usize,
    what: &'static str,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    total: usize,
    by_client: HashMap<Client, usize>,
}

/// A part of a [`Census`], until it is dropped.
pub struct Admission {
    census: Arc<Census>,
    client: Client,
    amount: usize,
}

impl Census {
    pub fn new(capacity: usize, per_client: usize, what: &'static str) -> Arc<Census> {
        Arc::new(Census { capacity, per_client, what, counts: Mutex::default() })
    }

    pub fn admit(self: &Arc<Census>, client: Client) -> Result<Admission> {
        self.admit_many(client, 1)
    }

    /// Any amount gets in while there is room left, so that none is too large ever to pass.
    pub fn admit_many(self: &Arc<Census>, client: Client, amount: usize) -> Result<Admission> {
        let mut counts = self.counts();
        if counts.total >= self.capacity {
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
        Ok(Admission { census: self.clone(), client, amount })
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
        let mut counts = self.census.counts();
        counts.total -= self.amount;
        if let Some(rest @ 1..) = counts.by_client.remove(&self.client).map(|own| own - self.amount) {
            counts.by_client.insert(self.client, rest);
        }
    }
}
