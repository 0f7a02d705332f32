//! Undoes what word processors, web pages and keyboards for other scripts do to plain text.

use std::borrow::Cow;

/// A character that takes no room: a byte-order mark, a soft hyphen, a mark of direction and the like.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// Invisible, but part of how words are spelled in Persian and in the scripts of India.
pub(crate) fn is_joiner(c: char) -> bool {
    matches!(c, '\u{200c}' | '\u{200d}')
}

/// The ASCII for a space, a dash or a quote. Any other character stays.
pub(crate) fn plain_punctuation(c: char) -> char {
    match c {
        '‐'..='―' | '−' | '－' => '-',
        '“'..='‟' | '«' | '»' | '″' | '＂' => '"',
        '‘'..='‛' | '‹' | '›' | '′' | '＇' => '\'',
        _ if !c.is_ascii() && c.is_whitespace() => ' ',
        _ => c,
    }
}

/// Notation as it would be typed in ASCII. It is not for names and comments, which keep their characters.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut plain = String::new();
    for c in text.chars().filter(|&c| !is_invisible(c)) {
        match c {
            '…' => plain.push_str("..."),
            '½' => plain.push_str("1/2"),
            '‼' => plain.push_str("!!"),
            '⁇' => plain.push_str("??"),
            '⁉' => plain.push_str("!?"),
            '⁈' => plain.push_str("?!"),
            '×' | '✕' => plain.push('x'),
            '†' | '‡' => plain.push('+'),
            '⁄' | '∕' => plain.push('/'),
            // The full-width forms are in the order of ASCII.
            '！'..='～' => plain.extend(char::from_u32(c as u32 - '！' as u32 + '!' as u32)),
            _ => plain.push(plain_punctuation(c)),
        }
    }
    plain.into()
}

/// The letter of a piece's picture, of either colour.
pub(crate) fn figurine_letter(c: char) -> Option<char> {
    ('♔'..='♟').contains(&c).then(|| ['K', 'Q', 'R', 'B', 'N', 'P'][(c as usize - '♔' as usize) % 6])
}
