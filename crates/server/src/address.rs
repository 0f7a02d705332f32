//! The names that this server answers to, and the one that it puts in links.

use std::{
    net::{IpAddr, SocketAddr},
    str::FromStr,
};

use axum::http::{Uri, uri::Authority};
use hpchess_site::secret::GameId;
use serde::Serialize;

/// The address at which people reach the server through a proxy, such as `https://chess.example.org`.
#[derive(Clone, Debug)]
pub struct PublicUrl {
    origin: String,
    host: String,
}

impl PublicUrl {
    pub fn origin(&self) -> &str {
        &self.origin
    }
}

impl FromStr for PublicUrl {
    type Err = String;

    fn from_str(text: &str) -> Result<PublicUrl, String> {
        let example = "such as https://chess.example.org";
        let uri: Uri =
            text.to_ascii_lowercase().parse().map_err(|_| format!("it must be a URL, {example}"))?;
        let (Some(scheme @ ("http" | "https")), Some(host)) = (uri.scheme_str(), uri.host()) else {
            return Err(format!("it must begin with http:// or https://, {example}"));
        };
        if uri.path() != "/" || uri.query().is_some() || text.contains(['@', '#']) {
            return Err(format!("the site needs the root of a host to itself, {example}"));
        }
        let usual_port = if scheme == "https" { 443 } else { 80 };
        let port = uri.port_u16().filter(|&port| port != usual_port).map(|port| format!(":{port}"));
        Ok(PublicUrl { origin: format!("{scheme}://{host}{}", port.unwrap_or_default()), host: host.into() })
    }
}

/// Who can open the links that the server makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reach {
    ThisComputer,
    Network,
    Public,
}

#[derive(Clone, Debug)]
pub struct Address {
    /// What links begin with.
    pub origin: String,
    pub reach: Reach,
    public_host: Option<String>,
}

impl Address {
    pub fn new(bound: SocketAddr, public_url: Option<PublicUrl>) -> Address {
        if let Some(PublicUrl { origin, host }) = public_url {
            return Address { origin, reach: Reach::Public, public_host: Some(host) };
        }
        let mut reachable = reachable_here(bound);
        if bound.ip().is_unspecified() {
            reachable.set_ip(network_ip().unwrap_or(reachable.ip()));
        }
        let reach = if reachable.ip().is_loopback() { Reach::ThisComputer } else { Reach::Network };
        Address { origin: format!("http://{reachable}"), reach, public_host: None }
    }

    /// Where other devices find the server, if they can.
    pub fn shared_origin(&self) -> Option<&str> {
        (self.reach != Reach::ThisComputer).then_some(&self.origin)
    }

    /// Whether a `Host` header names this server. The danger is a stranger's domain that is made to resolve
    /// here, so names that public DNS cannot hold are safe, and so are numbers.
    pub fn answers_to(&self, host_header: &str) -> bool {
        let Ok(authority) = host_header.parse::<Authority>() else { return false };
        let host = authority.host().to_ascii_lowercase();
        let is_local_name = host == "localhost" || self.reach == Reach::Network && host.ends_with(".local");
        is_local_name
            || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || self.public_host == Some(host)
    }

    /// Whether an `Origin` header belongs to one of this server's own pages.
    pub fn is_own_origin(&self, origin: &str, host_header: Option<&str>) -> bool {
        let is_same_host = |host: &str| {
            let public_over_http = self.public_host.as_deref() == Some(host);
            origin.eq_ignore_ascii_case(&format!("http://{host}")) && !public_over_http
        };
        origin.eq_ignore_ascii_case(&self.origin) || host_header.is_some_and(is_same_host)
    }
}

pub fn watch_url(origin: &str, id: &GameId) -> String {
    format!("{origin}/game/{id}")
}

/// Where a browser on this computer finds a server that is bound to `bound`.
pub fn reachable_here(bound: SocketAddr) -> SocketAddr {
    match bound.ip() {
        IpAddr::V4(ip) if ip.is_unspecified() => (std::net::Ipv4Addr::LOCALHOST, bound.port()).into(),
        IpAddr::V6(ip) if ip.is_unspecified() => (std::net::Ipv6Addr::LOCALHOST, bound.port()).into(),
        _ => bound,
    }
}

/// This computer's address on the local network. Home routers hand out 192.168 or 10, while 172 is more
/// often a container's bridge.
fn network_ip() -> Option<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let usable = interfaces.iter().filter(|interface| !interface.is_loopback() && !interface.is_link_local());
    let candidates = usable.filter_map(|interface| match interface.ip() {
        IpAddr::V4(ip) => {
            Some((!interface.is_oper_up(), !ip.is_private(), ip.octets()[0] == 172, ip.octets()[0] == 10, ip))
        }
        IpAddr::V6(_) => None,
    });
    candidates.min().map(|(.., ip)| ip.into())
}
