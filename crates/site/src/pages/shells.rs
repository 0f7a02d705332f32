//! The pages that their scripts fill in whole.

use maud::html;

use super::{Host, Page};

pub fn analysis(_: &Host) -> Page {
    Page {
        title: "Analysis".into(),
        styles: &["board", "game-parts", "game-panel", "analysis", "analysis-panel", "analysis-tree"],
        script: Some("analysis"),
        body: html! {
            div #analysis.analysis {
                div #kings.analysis-kings {}
                div #stage.analysis-stage { div #board.analysis-board {} }
                section #panel.analysis-panel.card aria-label="Engine and moves" {}
                section #graphs.graphs.card aria-label="Review graphs" hidden {}
                div #side.analysis-side {}
            }
        },
    }
}

pub fn design(host: &Host) -> Page {
    Page {
        title: "Design a game".into(),
        styles: &["game-parts", "new-game", "workbench", "design"],
        script: Some("design"),
        body: html! {
            p #problem.notice.error.page-problem role="alert" {}
            div #design.design data-may-test[host.may_test] hidden {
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

pub fn editor(_: &Host) -> Page {
    Page {
        title: "Board editor".into(),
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

/// The only page that another site may frame.
pub fn embed(_: &Host) -> Page {
    Page {
        title: "Chess with hit points".into(),
        styles: &["board", "game-parts", "embed"],
        script: Some("embed"),
        body: html! { div #embed.embed {} },
    }
}

pub fn puzzles(_: &Host) -> Page {
    Page {
        title: "Puzzles".into(),
        styles: &["board", "game-parts", "puzzles", "puzzles-side"],
        script: Some("puzzles"),
        body: html! {
            div.puzzles {
                div #board.puzzle-board {}
                section #panel.puzzle-panel.card aria-label="This puzzle" hidden {}
                div.puzzle-side {
                    div #about.card {}
                    section #overview.card aria-label="Progress" hidden {}
                }
            }
        },
    }
}
