//! From a file's bytes to UTF-8.

use std::{fmt, io::Read, str::FromStr};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::{UnknownName, words::NOT_UTF8};

/// The encoding of a file, for [`Reader::with_encoding`](super::Reader::with_encoding). The default is UTF-8.
///
/// It parses from a label of the [Encoding Standard](https://encoding.spec.whatwg.org/#names-and-labels), such as
/// `latin1`, `windows-1251` or `shift_jis`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding(Option<&'static encoding_rs::Encoding>);

impl Encoding {
    /// UTF-8 passes through unchecked, so that a stray byte can be blamed on its line.
    pub(super) fn decode<R: Read>(self, input: R) -> DecodeReaderBytes<R, Vec<u8>> {
        DecodeReaderBytesBuilder::new()
            .encoding(self.0)
            .utf8_passthru(self.0.is_none())
            .bom_override(true)
            .strip_bom(true)
            .build(input)
    }

    /// Whether the decoder has marked bytes in this text that it could not read.
    pub(super) fn has_garbled(self, text: &str) -> bool {
        self.0.is_some() && text.contains(char::REPLACEMENT_CHARACTER)
    }

    pub(super) fn refusal(self) -> String {
        self.0.map_or_else(|| NOT_UTF8.into(), |_| format!("the text is not {self}: save the file as UTF-8"))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.unwrap_or(encoding_rs::UTF_8).name())
    }
}

impl FromStr for Encoding {
    type Err = UnknownName;

    fn from_str(label: &str) -> Result<Encoding, UnknownName> {
        // People write "Latin-1" and "utf_8", which the standard spells "latin1" and "utf-8".
        let spellings = [label.into(), label.replace(['_', ' '], "-"), label.replace(['_', ' ', '-'], "")];
        spellings
            .iter()
            .find_map(|label: &String| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()))
            .map(|found| Encoding(Some(found).filter(|&found| found != encoding_rs::UTF_8)))
            .ok_or_else(|| UnknownName::new(label, "an encoding such as latin1, windows-1251 or shift_jis"))
    }
}
