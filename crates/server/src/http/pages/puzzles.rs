use maud::html;

use super::layout::Page;

pub async fn page() -> Page<'static> {
    Page { title: "Puzzles", styles: &["board", "puzzles"], script: Some("puzzles"), body: html! {} }
}
