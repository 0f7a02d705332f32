//! A TOML file that people edit by hand, with the line of every fault.
//!
//! Rulesets and the lab's goal files are both read through it. It is no part of the public interface, and may
//! change in any version.

use std::{io::Read, ops::Range};

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

pub use crate::words::{a, did_you_mean, quoted};
use crate::{
    typography::{is_invisible, is_joiner, plain_punctuation},
    words::{NOT_UTF8, same_name},
};

/// The most text that such a file may have.
pub(crate) const MAX_BYTES: usize = 64 * 1024;

/// It displays as the line, where there is one, and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", .line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct Fault {
    pub(crate) line: Option<usize>,
    pub(crate) message: String,
}

impl Fault {
    pub(crate) fn whole(message: impl Into<String>) -> Fault {
        Fault { line: None, message: message.into() }
    }
}

/// How messages refer to a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    /// `hp`
    Key,
    /// `bounds.king.hp`
    Path,
}

/// A file's text.
#[derive(Debug)]
pub struct Source {
    /// What kind of file it is, such as "a ruleset".
    kind: &'static str,
    text: String,
    /// The blank lines that were taken off its top.
    lines_above: usize,
}

impl Source {
    /// Reads UTF-8, or UTF-16 with a byte-order mark.
    pub fn read(kind: &'static str, file: impl Read) -> Result<Source, Fault> {
        let mut bytes = Vec::new();
        let mut limited = encoding_rs_io::DecodeReaderBytes::new(file).take(MAX_BYTES as u64 + 1);
        limited.read_to_end(&mut bytes).map_err(|error| Fault::whole(error.to_string()))?;
        // A stray byte is harmless in a comment, and refused with its line in any key or value.
        Source::new(kind, &String::from_utf8_lossy(&bytes))
    }

    pub(crate) fn new(kind: &'static str, text: &str) -> Result<Source, Fault> {
        if text.len() > MAX_BYTES {
            return Err(Fault::whole(format!("{kind} may be at most {} KB", MAX_BYTES / 1024)));
        }
        let source = |text: &str| {
            // TOML allows no space around a lone inline table.
            let lines_above = text[..text.len() - text.trim_start().len()].matches('\n').count();
            Source { kind, text: text.trim().into(), lines_above }
        };
        // A label keeps its curly quotes, unless they may be standing for TOML's own.
        let text = text.replace("\r\n", "\n");
        let exact =
            Some(source(text.trim_start_matches('\u{feff}'))).filter(|exact| exact.document().is_ok());
        Ok(exact.unwrap_or_else(|| source(&text.chars().filter_map(as_typed).collect::<String>())))
    }

    /// Parses a document or one inline table, and hands it to `read`.
    pub fn parse<T>(
        &self,
        naming: Naming,
        read: impl FnOnce(&Entry<'_>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let error = match self.document() {
            Ok(value) => return read(&self.root(naming, &value)),
            Err(error) => error,
        };
        let Some(bare) = error.span().and_then(|span| self.bare_text_at(span.start)) else {
            return Err(self.syntax_fault(&error));
        };
        // Quotes are bad advice where a number is wanted, so the reader is asked what it would make of them.
        let (start, text) = (bare.start, &self.text[bare.clone()]);
        let mut mended = Source { text: self.text.clone(), ..*self };
        mended.text.replace_range(bare, &format!("'{text}'"));
        let refusal = mended.document().ok().and_then(|value| read(&mended.root(naming, &value)).err());
        let advice = self.fault_at(start, format!("text must be in quotes: write {}", quoted(text)));
        Err(refusal.filter(|refusal| refusal.line == advice.line).unwrap_or(advice))
    }

    fn document(&self) -> Result<Spanned<DeValue<'_>>, toml::de::Error> {
        if self.text.starts_with('{') {
            return DeValue::parse(&self.text);
        }
        DeTable::parse(&self.text).map(|table| Spanned::new(table.span(), DeValue::Table(table.into_inner())))
    }

    fn root<'a>(&'a self, naming: Naming, value: &'a Spanned<DeValue<'a>>) -> Entry<'a> {
        Entry { source: self, naming, name: self.kind.into(), key: "", value }
    }

    /// The value around an offset, if it is text with no quotes. TOML takes `never` for a misspelt `nan`.
    fn bare_text_at(&self, offset: usize) -> Option<Range<usize>> {
        let opening =
            self.text.get(..offset)?.rfind(['=', '\n']).filter(|&at| self.text[at..].starts_with('='))?;
        let rest = self.text[opening + 1..].trim_start_matches([' ', '\t']);
        let (start, value) =
            (self.text.len() - rest.len(), rest.split(['\n', '#', ',', '}']).next()?.trim_end());
        let is_text = value.contains(char::is_alphabetic) && !value.contains(['"', '\'', '[', '{', '=', '%']);
        (is_text && offset <= start + value.len()).then_some(start..start + value.len())
    }

    fn syntax_fault(&self, error: &toml::de::Error) -> Fault {
        let Some(span) = error.span() else { return Fault::whole(error.message()) };
        let line = self.line_at(span.start).1.trim();
        // In a link, a % is followed by a code.
        let has_percent = line.split('%').skip(1).any(|after| !after.starts_with(char::is_alphanumeric));
        let cause = if has_percent && line.contains('=') && !line.contains('#') {
            format!("write a share as a plain number, with no % sign, in {}", quoted(line))
        } else if line.is_empty() || line.contains(['=', '[', ']', '{', '}']) {
            format!("{} in {}", error.message(), quoted(line))
        } else {
            format!(
                "{} is not a setting of the form key = value; put # before a title or a comment",
                quoted(line)
            )
        };
        self.fault_at(span.start, cause)
    }

    fn fault_at(&self, offset: usize, cause: String) -> Fault {
        let (number, line) = self.line_at(offset);
        let is_garbled = line.split('#').next().is_some_and(|setting| setting.contains(['\0', '\u{fffd}']));
        Fault { line: Some(number), message: if is_garbled { NOT_UTF8.into() } else { cause } }
    }

    /// A line's number and its text.
    fn line_at(&self, offset: usize) -> (usize, &str) {
        let index = self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        (self.lines_above + index + 1, self.text.lines().nth(index).unwrap_or_default())
    }
}

/// Undoes what editors and web pages do to text. Only a label has a use for these characters.
pub(crate) fn as_typed(c: char) -> Option<char> {
    match c {
        '\r' => Some('\n'),
        _ if is_invisible(c) && !is_joiner(c) => None,
        _ => Some(plain_punctuation(c)),
    }
}

/// A value, under a key that its reader knows.
#[derive(Debug)]
pub struct Entry<'a> {
    source: &'a Source,
    naming: Naming,
    /// What messages call it.
    pub name: String,
    /// As its reader spells it. The whole document's is empty.
    pub key: &'static str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Entry<'a> {
    pub fn fault(&self, cause: impl Into<String>) -> Fault {
        self.source.fault_at(self.value.span().start, cause.into())
    }

    /// Refuses the value for not being what is `wanted`.
    pub fn not(&self, wanted: &str) -> Fault {
        let written = self.source.text.get(self.value.span()).unwrap_or_default();
        let found = match self.value.get_ref() {
            DeValue::Integer(_) | DeValue::Float(_) | DeValue::Boolean(_)
                if written.len() <= 40 && !written.contains(char::is_control) =>
            {
                written.into()
            }
            DeValue::String(text) => format!("the text {}", quoted(text)),
            _ => quoted(written),
        };
        self.fault(format!("{} must be {wanted}, not {found}", self.name))
    }

    pub fn text(&self) -> Option<&'a str> {
        self.value.get_ref().as_str()
    }

    pub fn is_word(&self, word: &str) -> bool {
        self.text().is_some_and(|text| same_name(text, word))
    }

    pub fn integer(&self) -> Option<i64> {
        let integer = self.value.get_ref().as_integer()?;
        i64::from_str_radix(integer.as_str(), integer.radix()).ok()
    }

    pub fn boolean(&self) -> Option<bool> {
        self.value.get_ref().as_bool()
    }

    /// Any finite number.
    pub fn number(&self) -> Option<f64> {
        let float = || self.value.get_ref().as_float()?.as_str().parse().ok();
        self.integer().map(|whole| whole as f64).or_else(float).filter(|number| number.is_finite())
    }

    pub fn items(&self) -> Option<Vec<Entry<'a>>> {
        let item = |value| Entry { name: self.name.clone(), value, ..*self };
        Some(self.value.get_ref().as_array()?.iter().map(item).collect())
    }

    pub fn is_table(&self) -> bool {
        self.value.get_ref().is_table()
    }

    /// A table's entries, in the file's order. `explain` tells why a key that is not `known` is refused.
    pub fn table(
        &self,
        known: &[&'static str],
        explain: impl Fn(&str) -> String,
    ) -> Result<Vec<Entry<'a>>, Fault> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.not("a table"))?;
        let mut written: Vec<_> = table.iter().collect();
        written.sort_by_key(|(key, _)| key.span().start);

        let mut entries: Vec<Entry<'a>> = Vec::new();
        for (spelled, value) in written {
            let refuse = |cause| self.source.fault_at(spelled.span().start, cause);
            let key = find(known, spelled.get_ref()).ok_or_else(|| refuse(explain(spelled.get_ref())))?;
            let has_path = self.naming == Naming::Path && !self.key.is_empty();
            let name = if has_path { format!("{}.{key}", self.name) } else { key.into() };
            if entries.iter().any(|entry| entry.key == key) {
                return Err(refuse(format!("{name} is given twice")));
            }
            entries.push(Entry { name, key, value, ..*self });
        }
        Ok(entries)
    }
}

/// The key that is spelled so, once letter case, spaces, `-` and `_` are set aside.
pub fn find(known: &[&'static str], spelled: &str) -> Option<&'static str> {
    known.iter().copied().find(|key| same_name(key, spelled))
}
