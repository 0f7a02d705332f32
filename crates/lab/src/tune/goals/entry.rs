//! A walk through a TOML document that knows the line of everything in it.

use anyhow::anyhow;
use toml::{Spanned, de::DeValue};

/// A value, under the dotted path of the keys that lead to it.
pub(super) struct Entry<'a> {
    pub source: &'a str,
    pub path: String,
    /// The path's last part.
    pub key: &'static str,
    pub value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Entry<'a> {
    pub fn fault(&self, cause: impl AsRef<str>) -> anyhow::Error {
        fault_at(self.source, self.value.span().start, cause.as_ref())
    }

    pub fn not(&self, wanted: &str) -> anyhow::Error {
        let written = self.source.get(self.value.span()).unwrap_or_default();
        self.fault(format!("{} must be {wanted}, not {}", self.path, excerpt(written)))
    }

    pub fn is_table(&self) -> bool {
        self.value.get_ref().is_table()
    }

    pub fn is_word(&self, word: &str) -> bool {
        self.value.get_ref().as_str().is_some_and(|text| plain(text) == plain(word))
    }

    /// Any finite number.
    pub fn number(&self) -> Option<f64> {
        let number = match self.value.get_ref() {
            DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix()).ok()? as f64,
            DeValue::Float(float) => float.as_str().parse().ok()?,
            _ => return None,
        };
        f64::is_finite(number).then_some(number)
    }

    pub fn items(&self) -> Option<Vec<Entry<'a>>> {
        let item = |value| Entry { path: self.path.clone(), value, ..*self };
        Some(self.value.get_ref().as_array()?.iter().map(item).collect())
    }

    /// A table's entries, in the file's order. `explain` may tell why a key is not among the `known`.
    pub fn table(
        &self,
        known: &[&'static str],
        explain: impl Fn(&str) -> Option<String>,
    ) -> anyhow::Result<Vec<Entry<'a>>> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.not("a table"))?;
        let mut written: Vec<_> = table.iter().collect();
        written.sort_by_key(|(key, _)| key.span().start);
        let mut entries: Vec<Entry<'a>> = Vec::new();
        for (name, value) in written {
            let refuse = |cause: String| fault_at(self.source, name.span().start, &cause);
            let name = name.get_ref();
            let Some(key) = find(known, name) else {
                return Err(refuse(explain(name).unwrap_or_else(|| unknown(name, known))));
            };
            let path = if self.key.is_empty() { key.into() } else { format!("{}.{key}", self.path) };
            if entries.iter().any(|entry| entry.key == key) {
                return Err(refuse(format!("{path} is given twice")));
            }
            entries.push(Entry { source: self.source, path, key, value });
        }
        Ok(entries)
    }
}

pub(super) fn find(known: &[&'static str], name: &str) -> Option<&'static str> {
    known.iter().copied().find(|key| plain(key) == plain(name))
}

pub(super) fn syntax_fault(source: &str, error: &toml::de::Error) -> anyhow::Error {
    let Some(span) = error.span() else { return anyhow!("{}", error.message()) };
    let line = source.lines().nth(line_of(source, span.start) - 1).unwrap_or_default().trim();
    let cause = if line.contains('%') && !line.contains('#') {
        format!("write a share as a plain number, with no % sign, in {}", excerpt(line))
    } else if line.is_empty() || line.contains(['=', '[', ']', '{', '}']) {
        format!("{} in {}", error.message(), excerpt(line))
    } else {
        format!("{} is not of the form key = value; a title or a comment needs a # before it", excerpt(line))
    };
    fault_at(source, span.start, &cause)
}

fn fault_at(source: &str, offset: usize, cause: &str) -> anyhow::Error {
    anyhow!("line {}: {cause}", line_of(source, offset))
}

fn line_of(source: &str, offset: usize) -> usize {
    source.as_bytes()[..offset.min(source.len())].split(|&byte| byte == b'\n').count()
}

/// A name without its letter case, spaces, `-` and `_`.
fn plain(name: &str) -> String {
    name.replace([' ', '-', '_'], "").to_lowercase()
}

/// The start of a user's text, on one line.
fn excerpt(text: &str) -> String {
    let shown: String = text.chars().take_while(|c| !c.is_control()).take(40).collect();
    format!("`{shown}{}`", if shown.len() < text.len() { "…" } else { "" })
}

fn unknown(name: &str, known: &[&str]) -> String {
    let slips = |key: &str| strsim::damerau_levenshtein(&plain(key), &plain(name));
    // A long name is no slip of any key, and comparing it would be slow.
    let nearest = known.iter().filter(|_| name.len() < 40).min_by_key(|key| slips(key));
    match nearest.filter(|key| slips(key) <= key.len().div_ceil(3)) {
        Some(key) => format!("unknown key {}: did you mean {key}?", excerpt(name)),
        None => format!("unknown key {}: expected one of {}", excerpt(name), known.join(", ")),
    }
}
