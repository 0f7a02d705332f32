//! Limits on how often a client may ask.

use std::{net::IpAddr, num::NonZeroU32};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use hpchess_site::error::{Code, Result};

use super::client::Client;
use crate::limits::Rate;

/// A rate for each client.
pub struct Allowance {
    limiter: DefaultKeyedRateLimiter<IpAddr>,
    what: &'static str,
}

impl Allowance {
    pub fn new(rate: Rate, what: &'static str) -> Allowance {
        let positive = |n| NonZeroU32::new(n).expect("a rate is above zero");
        let quota = Quota::per_minute(positive(rate.per_minute)).allow_burst(positive(rate.burst));
        Allowance { limiter: RateLimiter::keyed(quota), what }
    }

    pub fn spend(&self, client: Client) -> Result<()> {
        match client.address().map(|ip| self.limiter.check_key(&ip)) {
            Some(Err(_)) => Err(Code::RateLimited.because(format!("too many {}: wait a moment", self.what))),
            _ => Ok(()),
        }
    }

    /// Forgets the clients whose allowances are full again.
    pub fn forget_quiet_clients(&self) {
        self.limiter.retain_recent();
        self.limiter.shrink_to_fit();
    }
}
