//! What every page shares.

use axum::{
    Extension,
    extract::State,
    response::{Html, IntoResponse, Response},
};
use maud::{DOCTYPE, Markup, html};

use crate::http::{Shared, assets};

const DESCRIPTION: &str =
    "Chess with hit points. Play Hit-point Chess and BattleChess against a friend or the engine.";

/// Each with its path, its label and the script that runs it.
const SECTIONS: [(&str, &str, &str); 7] = [
    ("/", "Play", "home"),
    ("/learn", "Learn", "learn"),
    ("/puzzles", "Puzzles", "puzzles"),
    ("/analysis", "Analysis", "analysis"),
    ("/editor", "Editor", "editor"),
    ("/design", "Design", "design"),
    ("/rules", "Rules", "rules"),
];

pub struct Page<'a> {
    pub title: &'a str,
    /// Names in `web/css`, besides `site`.
    pub styles: &'a [&'a str],
    /// The folder in `web/js` whose `main.js` runs the page.
    pub script: Option<&'a str>,
    pub body: Markup,
}

/// A page on its way to [`finish`], which adds what only the running server knows.
#[derive(Clone)]
struct Unfinished {
    head: Markup,
    body: Markup,
}

impl IntoResponse for Page<'_> {
    fn into_response(self) -> Response {
        (Extension(Unfinished { head: self.head(), body: self.body() }), Html(())).into_response()
    }
}

/// Writes out the [`Page`] that a route answered with.
pub async fn finish(State(app): Shared, mut response: Response) -> Response {
    let Some(Unfinished { head, body }) = response.extensions_mut().remove() else { return response };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                (head)
                @if let Some(origin) = app.address.shared_origin() {
                    meta name="public-origin" content=(origin);
                }
            }
            body { (body) }
        }
    };
    response.map(|_| page.into_string().into())
}

impl Page<'_> {
    fn head(&self) -> Markup {
        html! {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta name="description" content=(DESCRIPTION);
            meta property="og:title" content=(self.title);
            meta property="og:description" content=(DESCRIPTION);
            title { (self.title) " · hpchess" }
            link rel="icon" href=(assets::url("logo.svg"));
            @for name in ["site", "controls"].iter().chain(self.styles) {
                link rel="stylesheet" href=(assets::url(&format!("css/{name}.css")));
            }
            // Not a module, so that it runs before the first paint and the wrong theme never flashes.
            script src=(assets::url("js/theme.js")) {}
            script type="module" src=(assets::url("js/site.js")) {}
            @if let Some(folder) = self.script {
                script type="module" src=(assets::url(&format!("js/{folder}/main.js"))) {}
            }
        }
    }

    fn body(&self) -> Markup {
        html! {
            (header(self.script))
            main { (self.body) }
            @if self.script.is_some() {
                noscript { p.notice { "The board needs JavaScript." } }
            }
        }
    }
}

fn header(script: Option<&str>) -> Markup {
    html! {
        header.site-header {
            a.brand href="/" {
                img src=(assets::url("logo.svg")) alt="" width="26" height="26";
                span { b { "hp" } "chess" }
            }
            // A row of links on a wide screen, and a menu on a narrow one.
            nav #sections popover aria-label="Site" {
                @for (path, label, its_script) in SECTIONS {
                    a href=(path) aria-current=[(script == Some(its_script)).then_some("page")] { (label) }
                }
            }
            button #theme.button.quiet.square type="button" aria-label="Switch between light and dark" title="Light or dark" {
                (icon("theme"))
            }
            button #menu.button.quiet type="button" popovertarget="sections" { (icon("menu")) "Menu" }
        }
    }
}

/// One of the symbols in `web/icons.svg`.
pub fn icon(name: &str) -> Markup {
    html! { svg.icon aria-hidden="true" { use href={ (assets::url("icons.svg")) "#" (name) } {} } }
}
