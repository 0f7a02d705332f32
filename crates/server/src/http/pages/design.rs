//! The page on which a ruleset is made.

use axum::extract::State;
use maud::html;

use super::layout::Page;
use crate::http::Shared;

pub async fn page(State(app): Shared) -> Page<'static> {
    Page {
        title: "Design a game",
        styles: &["game-parts", "new-game", "workbench", "design"],
        script: Some("design"),
        body: html! {
            p #problem.notice.error.page-problem role="alert" {}
            div #design.design data-may-test[app.lab.is_some()] hidden {
                header.design-title {
                    div {
                        h1 { "Design a game" }
                        p.soft { "Change the numbers, pieces, board or rules, then test it and play it." }
                    }
                    div #tools.design-tools {}
                }
                div #form.design-form {}
                div #results.design-results {}
            }
        },
    }
}
