//! What a request's headers say, in the forms that browsers, proxies and programs write.

use std::net::IpAddr;

use axum::http::{HeaderMap, HeaderName, header};

pub const FORWARDED_FOR: HeaderName = HeaderName::from_static("x-forwarded-for");
const SEAT_TOKEN: HeaderName = HeaderName::from_static("seat-token");

/// The items of a list, which may be spread over several lines. One that is not text spoils no other.
fn items(headers: &HeaderMap, name: HeaderName) -> impl DoubleEndedIterator<Item = &str> {
    let items =
        headers.get_all(name).into_iter().flat_map(|line| line.as_bytes().split(|&byte| byte == b','));
    items.map(|item| str::from_utf8(item).unwrap_or("unknown").trim()).filter(|item| !item.is_empty())
}

/// Whether the client's cache holds the file with this entity tag.
pub fn already_has(headers: &HeaderMap, tag: &str) -> bool {
    let opaque = tag.trim_start_matches("W/");
    items(headers, header::IF_NONE_MATCH)
        .any(|known| known == "*" || known.trim_start_matches("W/") == opaque)
}

pub fn accepts_gzip(headers: &HeaderMap) -> bool {
    let weight_of = |wanted: &str| {
        items(headers, header::ACCEPT_ENCODING).find_map(|item| {
            let (coding, weight) = item.split_once(';').unwrap_or((item, "q=1"));
            let weight = weight.split_once('=').and_then(|(_, number)| number.trim().parse::<f32>().ok());
            coding.trim().eq_ignore_ascii_case(wanted).then_some(weight.unwrap_or(0.0))
        })
    };
    weight_of("gzip").or_else(|| weight_of("*")).is_some_and(|weight| weight > 0.0)
}

/// The addresses in `X-Forwarded-For` from the last to the first, as far as they can be read.
pub fn forwarding_hops(headers: &HeaderMap) -> impl Iterator<Item = IpAddr> {
    items(headers, FORWARDED_FOR).rev().map_while(|hop| {
        let address = |text: &str| text.trim_matches(['[', ']']).split('%').next()?.parse().ok();
        let before_port = || hop.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
        address(hop).or_else(|| address(before_port()?.0))
    })
}

/// A seat's token. `Seat-Token` is for use behind a proxy that needs `Authorization` for itself.
pub fn seat_token(headers: &HeaderMap) -> Option<&str> {
    match headers.get(SEAT_TOKEN) {
        Some(token) => Some(token.to_str().unwrap_or("unknown")).filter(|token| !token.is_empty()),
        None => bearer(headers),
    }
}

/// Whether `Authorization`, if it was sent or a proxy has removed it, may be meant for a proxy.
pub fn may_authorise_to_a_proxy(headers: &HeaderMap) -> bool {
    headers.contains_key(SEAT_TOKEN)
        || headers.contains_key(header::AUTHORIZATION) && bearer(headers).is_none()
}

fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}

#[cfg(test)]
mod tests {
    use axum::http::HeaderValue;

    use super::*;

    fn lines(name: HeaderName, lines: &[&[u8]]) -> HeaderMap {
        lines.iter().map(|line| (name.clone(), HeaderValue::from_bytes(line).unwrap())).collect()
    }

    #[test]
    fn a_forwarded_address_is_read_however_a_proxy_writes_it() {
        let hops = |text: &[&[u8]]| -> Vec<String> {
            forwarding_hops(&lines(FORWARDED_FOR, text)).map(|ip| ip.to_string()).collect()
        };
        for hop in ["192.0.2.1", "192.0.2.1:50123", " 192.0.2.1 ,", "unknown,192.0.2.1"] {
            assert_eq!(hops(&[hop.as_bytes()]), ["192.0.2.1"], "{hop}");
        }
        for hop in [
            "2001:db8::1",
            "[2001:db8::1]",
            "[2001:db8::1]:443",
            "2001:db8::1:50123",
            "2001:db8:0:0:0:0:0:1:443",
            "[2001:db8::1%eth0]:443",
        ] {
            assert_eq!(hops(&[hop.as_bytes()]), ["2001:db8::1"], "{hop}");
        }
        assert_eq!(hops(&[b"192.0.2.1", b"192.0.2.2, 192.0.2.3"]), ["192.0.2.3", "192.0.2.2", "192.0.2.1"]);
        assert_eq!(hops(&[b"192.0.2.9, \xff, 192.0.2.1"]), ["192.0.2.1"]);
        assert!(hops(&[b"192.0.2.1:port"]).is_empty());
    }

    #[test]
    fn gzip_is_used_only_where_it_is_welcome() {
        let accepts = |text: &str| accepts_gzip(&lines(header::ACCEPT_ENCODING, &[text.as_bytes()]));
        for welcome in ["gzip", "br, GZIP ; q=0.5", "*", "identity;q=0, gzip", "*;q=0, gzip"] {
            assert!(accepts(welcome), "{welcome}");
        }
        for unwelcome in ["", "br", "gzip;q=0", "gzip;q=0.000, *", "*;q=0", "gzip;q=much"] {
            assert!(!accepts(unwelcome), "{unwelcome}");
        }
    }
}
