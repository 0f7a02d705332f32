use maud::html;

use super::layout::Page;

pub async fn page() -> Page<'static> {
    Page { title: "Rules", styles: &["board", "rules"], script: Some("rules"), body: html! {} }
}
