//! What an operator chooses, and what follows from it.

use std::{
    net::{IpAddr, SocketAddr},
    num::NonZeroUsize,
    path::PathBuf,
};

use hpchess_engine::Network;

use crate::{Clock, PublicUrl};

/// How to run a server.
#[derive(Clone, Debug)]
pub struct Config {
    pub listen: SocketAddr,
    pub database: PathBuf,
    pub public_url: Option<PublicUrl>,
    /// Addresses whose `X-Forwarded-For` header is believed.
    pub proxies: Vec<IpAddr>,
    /// By default, every core but the one that is kept for people's moves.
    pub engine_threads: Option<NonZeroUsize>,
    /// For the engine, under the rules that it was trained for.
    pub network: Option<Network>,
    /// Lets visitors test designs even though others can reach the server.
    pub allow_design_tests: bool,
    /// Lets players list a game for anyone to join.
    pub has_challenges: bool,
    pub clock: Clock,
}

impl Config {
    fn is_private(&self) -> bool {
        self.listen.ip().to_canonical().is_loopback() && self.public_url.is_none() && self.proxies.is_empty()
    }

    pub(crate) fn may_test_designs(&self) -> bool {
        self.is_private() || self.allow_design_tests
    }

    /// How many searches run at once, and on how many threads in all.
    pub(crate) fn pool_size(&self, cores: usize) -> (usize, usize) {
        match self.engine_threads {
            Some(threads) => (threads.get(), threads.get()),
            // Nobody else's moves need the last core, so an analysis may have it.
            None if self.is_private() => (spare(cores), cores),
            None => (spare(cores), spare(cores)),
        }
    }
}

/// Every core but the one that is kept for people's moves.
pub fn spare(cores: usize) -> usize {
    (cores - 1).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_that_listens_to_a_network_tests_designs_only_if_allowed() {
        let may_test = |listen: &str, allow_design_tests| {
            let (listen, database) = (listen.parse().unwrap(), PathBuf::new());
            Config {
                listen,
                database,
                public_url: None,
                proxies: Vec::new(),
                engine_threads: None,
                network: None,
                allow_design_tests,
                has_challenges: true,
                clock: Clock::default(),
            }
            .may_test_designs()
        };
        assert!(may_test("127.0.0.1:1", false) && may_test("[::1]:1", false));
        for public in ["0.0.0.0:1", "[::]:1", "192.0.2.1:1"] {
            assert!(!may_test(public, false) && may_test(public, true), "{public}");
        }
    }
}
