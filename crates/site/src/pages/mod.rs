//! The site's pages. Each is a shell that its script in `web/js` brings to life.

mod game;
mod home;
mod host;
mod layout;
mod learn;
mod rules;
mod shells;

pub use game::game;
pub use home::home;
pub use host::Host;
pub use layout::Page;
pub use learn::{Lesson, learn};
use maud::html;
pub use rules::{rules, ruleset_to_explain};
pub use shells::{analysis, design, editor, embed, puzzles};

use crate::error::{Code, Error};

/// Why a link leads to no page.
#[derive(Debug)]
pub struct Problem {
    pub code: Code,
    title: &'static str,
    advice: String,
}

impl Problem {
    pub fn new(title: &'static str, Error { code, message }: Error) -> Problem {
        Problem { code, title, advice: message }
    }

    pub fn missing(title: &'static str) -> Problem {
        Problem::new(title, Code::NotFound.because("The link may be cut short or mistyped."))
    }

    pub fn page(&self, host: &Host) -> Page {
        let body = html! {
            section.problem {
                h1 { (self.title) }
                p { (self.advice) }
                a.button.primary href=(host.page("/")) { "Start a game" }
            }
        };
        Page { title: self.title.into(), styles: &[], script: None, body }
    }
}
