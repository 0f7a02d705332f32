//! The page on which puzzles are solved. They are in `web/puzzles`.

use maud::html;

use super::layout::Page;

pub async fn page() -> Page<'static> {
    let body = html! {
        div.puzzles {
            div #board.puzzle-board {}
            section #panel.puzzle-panel.card aria-label="This puzzle" hidden {}
            div.puzzle-side {
                div #about.card {}
                section #overview.card aria-label="Progress" hidden {}
            }
        }
    };
    Page {
        title: "Puzzles",
        styles: &["board", "game-parts", "puzzles", "puzzles-side"],
        script: Some("puzzles"),
        body,
    }
}
