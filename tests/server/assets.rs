use crate::support::*;

const SHEET: &str = "/assets/css/site.css";

fn versioned(server: &Server, file: &str) -> String {
    server.assets_of("/").into_iter().find(|path| path.ends_with(file)).unwrap()
}

#[test]
fn all_that_a_page_names_may_be_cached_for_good() {
    let server = Server::start();
    let game = format!("/game/{}", server.local_game("battle").id);
    let pages = ["/", "/learn", "/puzzles", "/analysis", "/editor", "/design", "/rules", "/nothing", &game];
    let paths: std::collections::BTreeSet<_> = pages.iter().flat_map(|page| server.assets_of(page)).collect();
    assert!(paths.len() > 20);
    for path in paths {
        let reply = server.get(&path).send();
        assert_eq!(
            (reply.status, reply.header("cache-control")),
            (200, Some("max-age=31536000, immutable")),
            "{path}"
        );
    }
}

#[test]
fn an_address_with_no_version_has_the_same_file_and_is_checked_at_each_use() {
    let server = Server::start();
    let reply = server.get(SHEET).send();
    assert_eq!(reply.header("cache-control"), Some("no-cache"));
    assert_eq!(reply.body, include_str!("../../crates/site/web/css/site.css"));
    assert_eq!(reply.body, server.get(&versioned(&server, "/site.css")).send().body);
}

#[test]
fn a_page_of_another_version_gets_art_but_never_code() {
    let server = Server::start();
    let get = |file: &str| server.get(&format!("/assets/0123456789/{file}")).send();
    for code in ["js/api.js", "css/site.css"] {
        assert!(get(code).refusal(404, "not-found").contains("reload"));
        assert_eq!(get(code).header("cache-control"), Some("no-store"));
    }
    let piece = get("pieces/wQ.svg");
    assert_eq!((piece.status, piece.header("cache-control")), (200, Some("no-cache")));
}

#[test]
fn a_cache_that_holds_a_file_is_told_so() {
    let server = Server::start();
    let whole = server.get(SHEET).header("accept-encoding", "gzip").send();
    let tag = whole.header("etag").unwrap();
    let ask = |known: &str| server.get(SHEET).header("if-none-match", known).send();
    let two_lines = format!("\"old\"\r\nif-none-match: {tag}");
    for known in [tag, &tag[2..], "*", &format!("W/\"old\", {tag} ,\"older\""), &two_lines] {
        let reply = ask(known);
        assert_eq!((reply.status, reply.body.as_str()), (304, ""), "{known}");
        for name in ["etag", "vary", "cache-control"] {
            assert_eq!(reply.header(name).unwrap(), whole.header(name).unwrap());
        }
    }
    assert_eq!(ask("W/\"old\", \"older\"").status, 200);
    assert_eq!(server.get("/assets/nothing").header("if-none-match", "*").send().status, 404);
}

#[test]
fn a_file_is_compressed_for_those_who_accept_it() {
    let server = Server::start();
    let gzipped = server.get(SHEET).header("accept-encoding", "br, gzip").file("text/css");
    let text = std::io::read_to_string(flate2::read::GzDecoder::new(&gzipped[..])).unwrap();
    assert_eq!(text, server.get(SHEET).header("accept-encoding", "br, identity;q=0").send().body);
}

#[test]
fn nothing_outside_the_folder_is_served() {
    let server = Server::start();
    for path in ["../Cargo.toml", "%2e%2e%2fCargo.toml", "0123456789/../Cargo.toml", "js", "%ff"] {
        server.get(&format!("/assets/{path}")).refused(404, "not-found");
    }
}
