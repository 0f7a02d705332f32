//! A refusal as a page, for a person who has opened a link. Programs get it as JSON.

use axum::{
    extract::{Request, State},
    http::{Method, header},
    middleware::Next,
    response::Response,
};
use hpchess_site::{
    error::{Code, Error},
    pages::Problem,
};

use super::{Shared, pages};

pub async fn explain(State(app): Shared, request: Request, next: Next) -> Response {
    let is_opened_link = request.method() == Method::GET && is_navigation(&request);
    let mut response = next.run(request).await;
    let error = response.extensions_mut().remove::<Error>().filter(|_| is_opened_link);
    let Some(Error { code, message }) = error else { return response };

    let mut page = pages::answer(&app, |_| Err(Problem::new(title(code), code.because(sentence(&message)))));
    *page.status_mut() = response.status();
    let headers = response.headers_mut();
    for about_the_json in [header::CONTENT_TYPE, header::CONTENT_LENGTH, header::CONTENT_ENCODING] {
        headers.remove(about_the_json);
    }
    page.headers_mut().extend(headers.drain());
    page
}

/// Every browser names this type when it opens a page. Some programs' libraries ask for `text/html` by default.
fn is_navigation(request: &Request) -> bool {
    let accepted = request.headers().get(header::ACCEPT).and_then(|value| value.to_str().ok());
    accepted.is_some_and(|types| types.contains("application/xhtml+xml"))
}

fn title(code: Code) -> &'static str {
    match code {
        Code::NotFound => "There is nothing at this link",
        Code::RateLimited | Code::Busy | Code::Storage => "Try again in a moment",
        _ => "This link cannot be opened",
    }
}

fn sentence(message: &str) -> String {
    let mut characters = message.chars();
    let first = characters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(characters).chain(['.']).collect()
}
