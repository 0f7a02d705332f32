//! How much each client may ask.

use std::{
    net::IpAddr,
    sync::{Arc, Once},
};

use axum::http::HeaderMap;

use super::{
    allowance::Allowance,
    capacity::Capacity,
    client::Client,
    headers::{FORWARDED_FOR, forwarding_hops},
};
use crate::limits;

pub struct Clients {
    proxies: Vec<IpAddr>,
    unnamed_proxy: Once,
    pub assets: Allowance,
    pub requests: Allowance,
    pub new_games: Allowance,
    pub handovers: Allowance,
    pub searches: Allowance,
    pub analyses: Allowance,
    pub pictures: Allowance,
    pub new_tests: Allowance,
    pub tests: Arc<Capacity>,
    pub streams: Arc<Capacity>,
    pub computations: Arc<Capacity>,
    pub transferred_bytes: Arc<Capacity>,
    pub connections: Arc<Capacity>,
    pub sockets: Arc<Capacity>,
}

impl Clients {
    pub fn new(proxies: Vec<IpAddr>) -> Clients {
        Clients {
            proxies: proxies.iter().map(IpAddr::to_canonical).collect(),
            unnamed_proxy: Once::new(),
            assets: Allowance::new(limits::ASSETS, "requests for files"),
            requests: Allowance::new(limits::REQUESTS, "requests"),
            new_games: Allowance::new(limits::NEW_GAMES, "new games"),
            handovers: Allowance::new(limits::HANDOVERS, "links to all your games"),
            searches: Allowance::new(limits::SEARCHES, "searches"),
            analyses: Allowance::new(limits::ANALYSES, "analyses"),
            pictures: Allowance::new(limits::PICTURES, "pictures"),
            new_tests: Allowance::new(limits::NEW_TESTS, "design tests"),
            tests: Capacity::new(limits::TESTS, limits::TESTS_PER_CLIENT, "design tests running"),
            streams: Capacity::new(
                limits::STREAMS,
                limits::STREAMS_PER_CLIENT,
                "analyses and pictures running",
            ),
            computations: Capacity::new(
                limits::COMPUTATIONS,
                limits::COMPUTATIONS_PER_CLIENT,
                "long requests in hand",
            ),
            transferred_bytes: Capacity::new(
                limits::TRANSFER_BYTES,
                limits::TRANSFER_BYTES_PER_CLIENT,
                "large transfers in hand",
            ),
            connections: Capacity::new(limits::CONNECTIONS, limits::CONNECTIONS_PER_CLIENT, "connections"),
            sockets: Capacity::new(limits::SOCKETS, limits::SOCKETS_PER_CLIENT, "connections"),
        }
    }

    /// The client at the other end of a connection. A proxy's connections carry many people's requests, which
    /// are limited one by one.
    pub fn of_connection(&self, peer: IpAddr) -> Client {
        if peer.to_canonical().is_loopback() || self.is_proxy(peer) {
            Client::EXEMPT
        } else {
            Client::limited(peer)
        }
    }

    /// The client behind a request. Each proxy appends the address that it saw, and anything before the last
    /// address that ours did not add could be made up.
    pub fn of_request(&self, peer: IpAddr, headers: &HeaderMap) -> Client {
        if self.is_proxy(peer) {
            return Client::limited(forwarding_hops(headers).find(|&ip| !self.is_proxy(ip)).unwrap_or(peer));
        }
        if headers.contains_key(FORWARDED_FOR) {
            self.unnamed_proxy.call_once(|| {
                tracing::warn!(
                    "X-Forwarded-For is ignored when it comes from an address that --proxy does not name"
                );
            });
        }
        self.of_connection(peer)
    }

    pub fn forget_quiet_clients(&self) {
        for allowance in [
            &self.assets,
            &self.requests,
            &self.new_games,
            &self.handovers,
            &self.searches,
            &self.analyses,
            &self.pictures,
            &self.new_tests,
        ] {
            allowance.forget_quiet_clients();
        }
    }

    pub fn is_proxy(&self, ip: IpAddr) -> bool {
        self.proxies.contains(&ip.to_canonical())
    }
}

#[cfg(test)]
mod tests {
    use hpchess_site::error::Code;

    use super::*;

    fn ip(text: &str) -> IpAddr {
        text.parse().unwrap()
    }

    #[test]
    fn only_a_proxy_is_believed_and_only_for_the_address_that_it_added() {
        let clients = Clients::new(vec![ip("10.0.0.1"), ip("10.0.0.2")]);
        let client = |peer, forwarded: &str| {
            let headers = [("x-forwarded-for".parse().unwrap(), forwarded.parse().unwrap())];
            clients.of_request(ip(peer), &HeaderMap::from_iter(headers)).address()
        };
        assert_eq!(client("192.0.2.1", "192.0.2.9"), Some(ip("192.0.2.1")));
        assert_eq!(client("10.0.0.1", "192.0.2.9, 192.0.2.1, 10.0.0.2"), Some(ip("192.0.2.1")));
        assert_eq!(client("::ffff:10.0.0.1", "2001:db8::7"), Some(ip("2001:db8::")));
        assert_eq!(client("10.0.0.1", "127.0.0.1"), Some(ip("127.0.0.1")));
        assert_eq!(client("10.0.0.1", "192.0.2.9, unknown"), Some(ip("10.0.0.1")));
        assert_eq!(client("::1", "192.0.2.9"), None);
    }

    #[test]
    fn what_is_held_is_limited_for_each_client_and_in_all() {
        const MB: usize = 1 << 20;
        let clients = Clients::new(Vec::new());
        for (capacity, unit, per_client, in_all) in [
            (&clients.connections, 1, 600, 10_000),
            (&clients.sockets, 1, 200, 20_000),
            (&clients.streams, 1, 6, 24),
            (&clients.tests, 1, 2, 3),
            (&clients.computations, 1, 48, 192),
            (&clients.transferred_bytes, MB, 32, 128),
        ] {
            let admit =
                |peer| capacity.admit_many(clients.of_connection(ip(peer)), unit).map_err(|error| error.code);
            let mut held: Vec<_> = (0..per_client).map(|_| admit("192.0.2.1").unwrap()).collect();
            assert_eq!(admit("192.0.2.1").err(), Some(Code::RateLimited));
            held.extend((per_client..in_all).map(|_| admit("127.0.0.1").unwrap()));
            assert_eq!(admit("192.0.2.2").err(), Some(Code::Busy));
            held.clear();
            assert!(capacity.total() == 0 && !capacity.remembers_a_client());
        }
    }
}
