use maud::html;

use super::layout::Page;

pub async fn page() -> Page<'static> {
    Page { title: "Editor", styles: &["board", "editor"], script: Some("editor"), body: html! {} }
}
