//! The page on which a ruleset is made.

use maud::html;

use super::layout::Page;

pub async fn page() -> Page<'static> {
    Page {
        title: "Design a ruleset",
        styles: &["board", "game-parts", "new-game", "editor-parts", "design"],
        script: Some("design"),
        body: html! {
            p #problem.notice.error.page-problem role="alert" {}
            div #design.design hidden {
                header.design-title {
                    div {
                        h1 { "Design a ruleset" }
                        p.soft { "Take either game, change its numbers, and play it at once." }
                    }
                    div #files.design-files {}
                }
                div #form.design-form {}
                div #results.design-results {}
            }
        },
    }
}
