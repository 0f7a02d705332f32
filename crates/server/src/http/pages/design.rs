use maud::html;

use super::layout::Page;

pub async fn page() -> Page<'static> {
    Page { title: "Design", styles: &["board", "design"], script: Some("design"), body: html! {} }
}
