//! The page on which a position is analysed and a game reviewed.

use maud::{Markup, html};

use super::layout::Page;

const STYLES: &[&str] = &["board", "game-parts", "game-panel", "analysis", "analysis-panel", "analysis-tree"];

pub async fn page() -> Page<'static> {
    Page { title: "Analysis", styles: STYLES, script: Some("analysis"), body: shell() }
}

fn shell() -> Markup {
    html! {
        div #analysis.analysis {
            div #kings.analysis-kings {}
            div #stage.analysis-stage { div #board.analysis-board {} }
            section #panel.analysis-panel.card aria-label="Engine and moves" {}
            section #graphs.graphs.card aria-label="Review graphs" hidden {}
            div #side.analysis-side {}
        }
    }
}
