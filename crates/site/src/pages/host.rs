use maud::{Markup, html};

/// Where the pages are served from, which decides how they link to each other. `web/js/links.js` does the same for
/// the links that scripts make.
#[derive(Clone, Debug)]
pub struct Host {
    /// On the static site, the way from the page to the site's folder. A server has none.
    pub(super) root: Option<String>,
    /// Names the folder under `assets` that has the files of `web`.
    version: String,
    /// Where others reach a server, if that is not where its own users do.
    pub(super) public_origin: Option<String>,
    pub(super) may_test: bool,
    pub(super) has_challenges: bool,
}

impl Host {
    pub fn server(
        version: String,
        public_origin: Option<String>,
        may_test: bool,
        has_challenges: bool,
    ) -> Host {
        Host { root: None, version, public_origin, may_test, has_challenges }
    }

    /// `root` is such as `../`.
    pub fn folder(version: String, root: String) -> Host {
        Host { root: Some(root), version, public_origin: None, may_test: true, has_challenges: false }
    }

    /// The address of a path such as `/rules?variant=battle`. On the static site each page is a folder.
    pub fn page(&self, path: &str) -> String {
        let Some(root) = &self.root else { return path.into() };
        match path[1..].split_at(path.find('?').unwrap_or(path.len()) - 1) {
            ("", query) => format!("{root}{query}"),
            (name, query) => format!("{root}{name}/{query}"),
        }
    }

    /// The address of a file in `web`.
    pub fn asset(&self, path: &str) -> String {
        format!("{}assets/{}/{path}", self.root.as_deref().unwrap_or("/"), self.version)
    }

    /// One of the symbols in `web/icons.svg`.
    pub(super) fn icon(&self, name: &str) -> Markup {
        html! { svg.icon aria-hidden="true" { use href={ (self.asset("icons.svg")) "#" (name) } {} } }
    }
}
