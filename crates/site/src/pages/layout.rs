//! What every page shares.

use maud::{DOCTYPE, Markup, html};

use super::Host;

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

#[derive(Debug)]
pub struct Page {
    pub title: String,
    /// Names in `web/css`, besides those of every page.
    pub styles: &'static [&'static str],
    /// The folder in `web/js` whose `main.js` runs the page.
    pub script: Option<&'static str>,
    pub body: Markup,
}

impl Page {
    /// The whole of it, with anything that the host adds to its head.
    pub fn document(&self, host: &Host, more: Markup) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" data-root=[&host.root] data-embed[self.is_embed()] data-challenges[host.has_challenges] {
                head {
                    meta charset="utf-8";
                    (more)
                    (self.head(host))
                }
                body {
                    @if !self.is_embed() { (header(host, self.script)) }
                    main { (self.body) }
                    @if self.script.is_some() {
                        noscript { p.notice { "The board needs JavaScript." } }
                    }
                }
            }
        };
        page.into_string()
    }

    pub fn is_embed(&self) -> bool {
        self.script == Some("embed")
    }

    /// The modules that start it, in `web`.
    pub fn modules(&self) -> impl Iterator<Item = String> {
        let shared = (!self.is_embed()).then(|| "js/site.js".into());
        shared.into_iter().chain(self.script.map(|folder| format!("js/{folder}/main.js")))
    }

    fn head(&self, host: &Host) -> Markup {
        html! {
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta name="description" content=(DESCRIPTION);
            meta property="og:title" content=(self.title);
            meta property="og:description" content=(DESCRIPTION);
            @if let Some(origin) = &host.public_origin { meta name="public-origin" content=(origin); }
            title { (self.title) " · hpchess" }
            link rel="icon" href=(host.asset("logo.svg"));
            @for name in ["site", "controls"].iter().chain(self.styles) {
                link rel="stylesheet" href=(host.asset(&format!("css/{name}.css")));
            }
            // Not a module, so that it runs before the first paint and in any browser.
            script src=(host.asset("js/early.js")) {}
            @for module in self.modules() { script type="module" src=(host.asset(&module)) {} }
        }
    }
}

fn header(host: &Host, script: Option<&str>) -> Markup {
    html! {
        header.site-header {
            a.brand href=(host.page("/")) {
                img src=(host.asset("logo.svg")) alt="" width="26" height="26";
                span { b { "hp" } "chess" }
            }
            // A row of links on a wide screen, and a menu on a narrow one.
            nav #sections popover aria-label="Site" {
                @for (path, label, its_script) in SECTIONS {
                    a href=(host.page(path)) aria-current=[(script == Some(its_script)).then_some("page")] { (label) }
                }
            }
            button #theme.button.quiet.square type="button" aria-label="Switch between light and dark" title="Light or dark" {
                (host.icon("theme"))
            }
            button #menu.button.quiet type="button" popovertarget="sections" { (host.icon("menu")) "Menu" }
        }
    }
}
