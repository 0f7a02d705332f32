//! Reports and comparisons as web pages: one file each, with no script and no outside resource.

/// The text of a page's only `style` element, for a content security policy to allow by its hash.
pub const STYLE: &str = include_str!("style.css");
