//! What every page is built of: the document, its sections and its captioned figures.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::STYLE;

const HEART: &str = "M16 30C6 22.5 1 17 1 10.6 1 5.8 4.6 2.5 8.9 2.5c3 0 5.6 1.5 7.1 4 1.5-2.5 4.1-4 7.1-4C27.4 \
    2.5 31 5.8 31 10.6 31 17 26 22.5 16 30Z";
const PAWN: &str = "M16 8.6a3 3 0 0 1 1.9 5.3h1.3v1.6h-1.5c.1 2 .9 3.4 2.7 4.6V22h-8.8v-1.9c1.8-1.2 2.6-2.6 \
    2.7-4.6h-1.5v-1.6h1.3A3 3 0 0 1 16 8.6Z";

pub struct Document<'a> {
    /// What kind of page this is.
    pub kind: &'a str,
    pub title: &'a str,
    /// How the games were played, under the title.
    pub facts: Markup,
    /// Stands before the list of the other sections.
    pub opening: Section,
    pub sections: Vec<Section>,
}

pub struct Section {
    pub title: String,
    /// How to read it, for someone who is no statistician.
    pub guide: String,
    pub body: Markup,
}

impl Document<'_> {
    pub fn into_html(self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.title) " · " (self.kind) }
                    style { (PreEscaped(STYLE)) }
                }
                body {
                    header {
                        p.brand { (logo()) b { "hpchess" } (self.kind) }
                        h1 { (self.title) }
                        (self.facts)
                    }
                    main {
                        (self.opening.markup())
                        nav aria-label="Sections" {
                            ul { @for part in &self.sections { li { a href={ "#" (part.id()) } { (part.title) } } } }
                        }
                        @for section in &self.sections { (section.markup()) }
                    }
                    footer {
                        p {
                            "The range under a figure is its 95% interval: where the true value would be found by "
                            "far more games of the same kind. Four times the games halve it. An engine played these "
                            "games, and people, or a deeper search, may play otherwise."
                        }
                    }
                }
            }
        };
        page.into_string() + "\n"
    }
}

impl Section {
    pub fn new(title: &str, guide: &str, body: Markup) -> Section {
        Section { title: title.into(), guide: guide.into(), body }
    }

    fn id(&self) -> String {
        self.title.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "-")
    }

    fn markup(&self) -> Markup {
        html! {
            section id=(self.id()) {
                div {
                    h2 { (self.title) }
                    @if !self.guide.is_empty() { p.guide { (self.guide) } }
                }
                (self.body)
            }
        }
    }
}

fn logo() -> Markup {
    html! {
        svg viewBox="0 0 32 32" aria-hidden="true" { path fill="#d9453d" d=(HEART) {} path fill="#fff" d=(PAWN) {} }
    }
}

pub fn figure(title: &str, note: &str, body: Markup) -> Markup {
    html! {
        figure {
            figcaption { h3 { (title) } @if !note.is_empty() { p { (note) } } }
            (body)
        }
    }
}

/// Stands where a figure would, and says why there is none.
pub fn absent(why: &str) -> Markup {
    html! { p.absent { (why) } }
}

pub fn sentences(sentences: &[String]) -> Markup {
    html! { @if !sentences.is_empty() { ul.findings { @for sentence in sentences { li { (sentence) } } } } }
}

#[derive(Clone, Copy)]
pub enum Notice {
    Warning,
    Clear,
    Remark,
}

impl Notice {
    /// An item of a `ul.notices`.
    pub fn markup(self, text: Markup) -> Markup {
        let (class, sign) = match self {
            Notice::Warning => ("warning", "M8 .5 16 15H0zM7 5.5l.2 5h1.6l.2-5zm0 6v2h2v-2z"),
            Notice::Clear => ("clear", "M1 8.6l1.6-1.6L6 10.4 13.4 3 15 4.6l-9 9z"),
            Notice::Remark => ("remark", "M8 0a8 8 0 1 0 0 16A8 8 0 0 0 8 0zM7 3.5h2v2H7zM7 7h2v5.5H7z"),
        };
        html! {
            li class=(class) {
                svg viewBox="0 0 16 16" aria-hidden="true" { path fill-rule="evenodd" d=(sign) {} }
                p { (text) }
            }
        }
    }
}

pub fn unmeasured() -> Markup {
    absent("These games cannot tell.")
}
