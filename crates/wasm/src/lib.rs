//! The site in a browser's workers. It answers the server's routes where they need no stored game, and has routes of
//! its own under `/table`, which take a game as the browser keeps it. `web/js/local` is the other half.

#![deny(unsafe_code)]

#[cfg(hpchess_worker)]
mod exports;
mod kept;
mod routes;
mod search;
mod tables;

use std::iter;

use hpchess_site::error::Result;
pub use routes::route;
pub use search::take_network;
use serde::Serialize;

/// What a route answers with.
#[expect(missing_debug_implementations, reason = "its parts are not made yet")]
pub struct Answer {
    pub media_type: &'static str,
    /// Each is a short piece of work, so that a worker that is told to end does so soon.
    pub parts: Box<dyn Iterator<Item = Vec<u8>>>,
}

impl Answer {
    fn text(media_type: &'static str, text: String) -> Result<Answer> {
        Ok(Answer { media_type, parts: Box::new(iter::once(text.into())) })
    }

    fn json(value: impl Serialize) -> Result<Answer> {
        Ok(Answer { media_type: "application/json", parts: Box::new(iter::once(line(&value))) })
    }

    /// Each step of the work may give a line.
    fn lines<T: Serialize>(steps: impl Iterator<Item = Option<T>> + 'static) -> Result<Answer> {
        let parts = steps.map(|item| item.as_ref().map(line).unwrap_or_default());
        Ok(Answer { media_type: "application/x-ndjson", parts: Box::new(parts) })
    }
}

fn line(value: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).expect("every key in a view is text");
    line.push(b'\n');
    line
}
