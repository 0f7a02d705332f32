use maud::html;

use super::layout::Page;

pub async fn page() -> Page<'static> {
    Page { title: "Analysis", styles: &["board", "analysis"], script: Some("analysis"), body: html! {} }
}
