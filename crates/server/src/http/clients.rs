//! Who is asking, and how much each may ask.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr},
    num::NonZeroU32,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use axum::http::HeaderMap;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::{
    error::{Code, Result},
    limits::{self, Rate},
};

/// An address to hold to the limits. There is none for this computer, which is exempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Client(Option<IpAddr>);

impl Client {
    /// One household gets a whole IPv6 /64, so that is one client.
    fn limited(ip: IpAddr) -> Client {
        Client(Some(match ip.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        }))
    }
}

pub struct Clients {
    proxies: Vec<IpAddr>,
    pub requests: Allowance,
    pub new_games: Allowance,
    pub searches: Allowance,
    pub analyses: Allowance,
    pub pictures: Allowance,
    pub new_tests: Allowance,
    pub tests: Arc<Census>,
    pub streams: Arc<Census>,
    pub connections: Arc<Census>,
    pub sockets: Arc<Census>,
}

impl Clients {
    pub fn new(proxies: Vec<IpAddr>) -> Clients {
        Clients {
            proxies: proxies.iter().map(IpAddr::to_canonical).collect(),
            requests: Allowance::new(limits::REQUESTS, "requests"),
            new_games: Allowance::new(limits::NEW_GAMES, "new games"),
            searches: Allowance::new(limits::SEARCHES, "searches"),
            analyses: Allowance::new(limits::ANALYSES, "analyses"),
            pictures: Allowance::new(limits::PICTURES, "pictures"),
            new_tests: Allowance::new(limits::NEW_TESTS, "design tests"),
            tests: Census::new(limits::TESTS, limits::TESTS_PER_CLIENT, "design tests running"),
            streams: Census::new(
                limits::STREAMS,
                limits::STREAMS_PER_CLIENT,
                "analyses and pictures running",
            ),
            connections: Census::new(limits::CONNECTIONS, limits::CONNECTIONS_PER_CLIENT, "connections"),
            sockets: Census::new(limits::SOCKETS, limits::CONNECTIONS_PER_CLIENT, "connections"),
        }
    }

    /// The client at the other end of a connection. A proxy's connections carry many people's requests, which
    /// are limited one by one.
    pub fn of_connection(&self, peer: IpAddr) -> Client {
        if peer.to_canonical().is_loopback() || self.is_proxy(peer) {
            Client(None)
        } else {
            Client::limited(peer)
        }
    }

    /// The client behind a request. Each proxy appends the address that it saw, and anything before the last
    /// address that ours did not add could be made up.
    pub fn of_request(&self, peer: IpAddr, headers: &HeaderMap) -> Client {
        if !self.is_proxy(peer) {
            return self.of_connection(peer);
        }
        let lines = headers.get_all("x-forwarded-for").iter().rev();
        let hops = lines.flat_map(|line| line.to_str().unwrap_or_default().rsplit(','));
        Client::limited(
            hops.map_while(|hop| hop.trim().parse().ok()).find(|&ip| !self.is_proxy(ip)).unwrap_or(peer),
        )
    }

    /// Forgets the clients whose allowances are full again.
    pub fn forget_quiet_clients(&self) {
        for allowance in
            [&self.requests, &self.new_games, &self.searches, &self.analyses, &self.pictures, &self.new_tests]
        {
            allowance.limiter.retain_recent();
            allowance.limiter.shrink_to_fit();
        }
    }

    fn is_proxy(&self, ip: IpAddr) -> bool {
        self.proxies.contains(&ip.to_canonical())
    }
}

/// A rate for each client.
pub struct Allowance {
    limiter: DefaultKeyedRateLimiter<IpAddr>,
    what: &'static str,
}

impl Allowance {
    fn new(rate: Rate, what: &'static str) -> Allowance {
        let positive = |n| NonZeroU32::new(n).expect("a rate is above zero");
        let quota = Quota::per_minute(positive(rate.per_minute)).allow_burst(positive(rate.burst));
        Allowance { limiter: RateLimiter::keyed(quota), what }
    }

    pub fn spend(&self, client: Client) -> Result<()> {
        match client.0.map(|ip| self.limiter.check_key(&ip)) {
            Some(Err(_)) => Err(Code::RateLimited.because(format!("too many {}: wait a moment", self.what))),
            _ => Ok(()),
        }
    }
}

/// A count of open connections or streams, in all and for each client.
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

/// One connection's place in a [`Census`], until it is dropped.
pub struct Admission(Arc<Census>, Client);

impl Census {
    fn new(capacity: usize, per_client: usize, what: &'static str) -> Arc<Census> {
        Arc::new(Census { capacity, per_client, what, counts: Mutex::default() })
    }

    pub fn admit(self: &Arc<Census>, client: Client) -> Result<Admission> {
        let mut counts = self.counts();
        if counts.total >= self.capacity {
            return Err(
                Code::Busy.because(format!("the server has too many {}: try again in a minute", self.what))
            );
        }
        let own = counts.by_client.entry(client).or_default();
        if client.0.is_some() && *own >= self.per_client {
            return Err(Code::RateLimited.because(format!("too many {} from your address", self.what)));
        }
        *own += 1;
        counts.total += 1;
        Ok(Admission(self.clone(), client))
    }

    pub fn total(&self) -> usize {
        self.counts().total
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Admission {
    fn drop(&mut self) {
        let mut counts = self.0.counts();
        counts.total -= 1;
        if let Some(others @ 1..) = counts.by_client.remove(&self.1).map(|own| own - 1) {
            counts.by_client.insert(self.1, others);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ip(text: &str) -> IpAddr {
        text.parse().unwrap()
    }

    #[test]
    fn only_a_proxy_is_believed_and_only_for_the_address_that_it_added() {
        let clients = Clients::new(vec![ip("10.0.0.1"), ip("10.0.0.2")]);
        let client = |peer, forwarded: &str| {
            let headers = [("x-forwarded-for".parse().unwrap(), forwarded.parse().unwrap())];
            clients.of_request(ip(peer), &HeaderMap::from_iter(headers)).0
        };
        assert_eq!(client("192.0.2.1", "192.0.2.9"), Some(ip("192.0.2.1")));
        assert_eq!(client("10.0.0.1", "192.0.2.9, 192.0.2.1, 10.0.0.2"), Some(ip("192.0.2.1")));
        assert_eq!(client("::ffff:10.0.0.1", "2001:db8::7"), Some(ip("2001:db8::")));
        assert_eq!(client("10.0.0.1", "127.0.0.1"), Some(ip("127.0.0.1")));
        assert_eq!(client("10.0.0.1", "192.0.2.9, unknown"), Some(ip("10.0.0.1")));
        assert_eq!(client("::1", "192.0.2.9"), None);
    }

    #[test]
    fn connections_are_limited_for_each_client_and_in_all() {
        let clients = Clients::new(Vec::new());
        for (census, capacity) in
            [(&clients.connections, limits::CONNECTIONS), (&clients.sockets, limits::SOCKETS)]
        {
            let admit = |peer| census.admit(clients.of_connection(ip(peer))).map_err(|error| error.code);
            let mut held: Vec<_> =
                (0..limits::CONNECTIONS_PER_CLIENT).map(|_| admit("192.0.2.1").unwrap()).collect();
            assert_eq!(admit("192.0.2.1").err(), Some(Code::RateLimited));
            held.extend((held.len()..capacity).map(|_| admit("127.0.0.1").unwrap()));
            assert_eq!(admit("192.0.2.2").err(), Some(Code::Busy));
            held.clear();
            assert!(census.total() == 0 && census.counts().by_client.is_empty());
        }
    }
}
