use maud::html;

use super::layout::Page;

pub async fn page() -> Page<'static> {
    Page { title: "Chess with hit points", styles: &["board", "game"], script: Some("game"), body: html! {} }
}
