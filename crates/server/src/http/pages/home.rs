use maud::html;

use super::layout::Page;

pub async fn page() -> Page<'static> {
    Page { title: "Chess with hit points", styles: &["board", "home"], script: Some("home"), body: html! {} }
}
