//! The page on which a position is set up.

use maud::html;

use super::layout::Page;

pub async fn page() -> Page<'static> {
    Page {
        title: "Board editor",
        styles: &["board", "game-parts", "new-game", "workbench", "editor"],
        script: Some("editor"),
        body: html! {
            p #problem.notice.error.page-problem role="alert" {}
            div #editor.editor hidden {
                div #stage.editor-stage {}
                div #work.editor-work {}
                section #setup.editor-setup.card.stack aria-labelledby="title" {
                    h1 #title { "Board editor" }
                }
            }
        },
    }
}
