//! Who is asking.

use std::net::{IpAddr, Ipv6Addr};

/// An address to hold to the limits. There is none for this computer, which is exempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Client(Option<IpAddr>);

impl Client {
    pub(super) const EXEMPT: Client = Client(None);

    pub fn address(self) -> Option<IpAddr> {
        self.0
    }

    /// One household gets a whole IPv6 /64, so that is one client.
    pub(super) fn limited(ip: IpAddr) -> Client {
        Client(Some(match ip.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        }))
    }
}
