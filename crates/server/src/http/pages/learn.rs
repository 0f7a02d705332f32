use maud::html;

use super::layout::Page;

pub async fn page() -> Page<'static> {
    Page { title: "Learn", styles: &["board", "learn"], script: Some("learn"), body: html! {} }
}
