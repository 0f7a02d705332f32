//! What a person sees on opening a link that the server refuses.

use crate::support::Server;

const BROWSER: &str = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8";
/// What Java's own client sends unless told otherwise.
const JAVA: &str = "text/html, image/gif, image/jpeg, *; q=.2, */*; q=.2";

#[test]
fn a_browser_gets_a_page_and_a_program_gets_json() {
    let server = Server::start();
    let own = server.address.to_string();
    for (path, host, status, code, words) in [
        ("/api/balance/000000000000/report.html", own.as_str(), 404, "not-found", "files are no longer kept"),
        ("/api/games/000000000000/pgn", &own, 404, "not-found", "There is nothing at this link"),
        ("/api/balance", &own, 405, "wrong-method", "This route does not take that method."),
        ("/design", "elsewhere.example", 403, "forbidden", "--public-url"),
    ] {
        let request = |accept| server.get(path).header("host", host).header("accept", accept);
        let page = request(BROWSER).header("accept-encoding", "gzip").send();
        assert_eq!((page.status, page.header("content-type")), (status, Some("text/html; charset=utf-8")));
        assert!(page.body.contains("<h1>") && page.body.contains(words), "{}", page.body);
        assert!(
            page.header("content-security-policy").is_some() && page.header("content-encoding").is_none()
        );
        request(JAVA).refused(status, code);
    }
}
