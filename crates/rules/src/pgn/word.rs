//! Parts the text between comments and tags into move numbers, moves, signs and results.

use super::{
    signs,
    token::{Token, is_gap, single_spaced},
};
use crate::{
    notation::looks_like_move,
    typography::{figurine_letter, is_invisible, plain},
};

/// No notation runs this long without a space, so such a word is not searched for its parts.
const MAX_PARTED_BYTES: usize = 100;

/// The token at the front of `text`, and its length. A move number has a length but makes no token.
pub(super) fn read(text: &str) -> (Option<Token>, usize) {
    read_tidy(text).unwrap_or_else(|| read_any(text))
}

/// Nearly every word of a file that a program wrote is a bare move or its number, and needs no search for signs.
fn read_tidy(text: &str) -> Option<(Option<Token>, usize)> {
    let length = text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'.').count();
    let (word, after) = text.split_at(length);
    match word.as_bytes() {
        _ if !after.is_empty() && !after.starts_with(' ') => None,
        [b'1'..=b'9', .., b'.'] if word.trim_end_matches('.').bytes().all(|byte| byte.is_ascii_digit()) => {
            Some((None, length))
        }
        [b'A'..=b'Z' | b'a'..=b'z', .., b'1'..=b'8'] if looks_like_move(word) => {
            Some((Some(Token::Move(word.into())), length))
        }
        _ => None,
    }
}

fn read_any(text: &str) -> (Option<Token>, usize) {
    match text.chars().next() {
        Some(c @ ('(' | '（')) => return (Some(Token::Open), c.len_utf8()),
        Some(c @ (')' | '）')) => return (Some(Token::Close), c.len_utf8()),
        // The standard keeps < > for a later use, and people put remarks in them.
        Some('<') if let Some(remark) = angled(text) => {
            return (Some(Token::Comment(single_spaced(remark))), remark.len());
        }
        _ => {}
    }
    let word = &text[..length(text)];
    if word.len() > MAX_PARTED_BYTES {
        return (Some(token(word)), word.len());
    }
    if let Some(score) = score(text, word) {
        return (Some(token(score)), score.len());
    }
    if signs::is_figure(&plain(word)) {
        return (Some(Token::Comment(word.into())), word.len());
    }
    if let Some(length) = number_length(word) {
        return (None, length);
    }
    let part = first_part(word);
    (Some(token(part)), part.len())
}

/// The tokens of a line that has no comment, each with its text.
pub(super) fn all(mut line: &str) -> impl Iterator<Item = (Option<Token>, &str)> {
    std::iter::from_fn(move || {
        let text = Some(line.trim_start_matches(is_gap)).filter(|text| !text.is_empty())?;
        let (token, length) = read(text);
        line = &text[length..];
        Some((token, &text[..length]))
    })
}

fn angled(text: &str) -> Option<&str> {
    let end = text[..text.floor_char_boundary(MAX_PARTED_BYTES)].find('>')?;
    text[1..].starts_with(char::is_alphanumeric).then(|| &text[..=end])
}

fn token(word: &str) -> Token {
    if looks_like_move(word) {
        return Token::Move(word.into());
    }
    let plain = plain(word);
    if let Some(result) = signs::result(&plain) {
        Token::Result(result)
    } else if signs::is_null_move(&plain) {
        Token::NullMove
    } else if let Some(nag) = signs::nag(&plain) {
        Token::Nag(nag)
    } else if plain.chars().all(|c| "+#,.:-_/|}]\"'`•·、。".contains(c)) {
        Token::Filler
    } else if plain.starts_with('$') || signs::is_remark(&plain) || !word.contains(may_be_in_move) {
        Token::Comment(single_spaced(word))
    } else {
        Token::Move(word.into())
    }
}

/// A picture of a piece, also in a chess font, is no sign to set aside: that would leave a pawn's move. Nor is
/// a character that shows the file to be damaged.
fn may_be_in_move(c: char) -> bool {
    c.is_alphanumeric()
        || c.is_control()
        || figurine_letter(c).is_some()
        || matches!(c, '\u{e000}'..='\u{f8ff}' | char::REPLACEMENT_CHARACTER)
}

/// The length of the word at the front of `text`. As in the standard, the next word needs no space before it
/// after a NAG or a suffix, or if it is a `*`.
fn length(text: &str) -> usize {
    let is_nag = text.starts_with('$') && text[1..].starts_with(|c: char| c.is_ascii_digit());
    let mut in_suffix = text.starts_with(['!', '?']);
    let ends_word = |&(at, c): &(usize, char)| {
        in_suffix |= matches!(c, '!' | '?');
        // A space of no width may stand between two moves or inside one.
        let parts_moves = || matches!(c, '\u{200b}' | '\u{feff}') && ends_in_move(&text[..at]);
        is_gap(c) && (!is_invisible(c) || parts_moves())
            || "(){}[;$,（），".contains(c)
            || c == '*' && !text.starts_with('*')
            || is_nag && !c.is_ascii_digit()
            || c.is_ascii_digit() && at > 1 && text[..at].ends_with(['+', '#'])
            || in_suffix && c.is_alphanumeric()
    };
    text.char_indices().skip(1).find(ends_word).map_or(text.len(), |(at, _)| at)
}

fn ends_in_move(word: &str) -> bool {
    word.len() <= MAX_PARTED_BYTES && looks_like_move(&word[number_length(word).unwrap_or(0)..])
}

/// The result at the front of `text`. It may be more than a word, as `1 - 0` is, or less, as in `1-0.`
fn score<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    if !plain(word).starts_with(['0', '1']) {
        return None;
    }
    let is_in_score = |c: char| plain(c.encode_utf8(&mut [0; 4])).chars().all(|c| "0125O/.,:- ".contains(c));
    let ends = text.char_indices().take("1/2 - 1/2".len()).take_while(|&(_, c)| is_in_score(c));
    let starts = ends.map(|(at, c)| text.split_at(at + c.len_utf8()));
    let whole = starts.filter(|(_, after)| !after.starts_with(|c: char| c.is_alphanumeric() || c == '-'));
    whole.map(|(start, _)| start.trim_end()).filter(|start| signs::result(start).is_some()).last()
}

/// The length of a move number such as `12.`, `12...`, `12` or `...` at the front of a word.
fn number_length(word: &str) -> Option<usize> {
    let after_digits = word.trim_start_matches(|c| matches!(c, '0'..='9' | '０'..='９') || is_invisible(c));
    let after_dots = after_digits.trim_start_matches(|c| matches!(c, '.' | '…' | '．') || is_invisible(c));
    if after_dots.len() < after_digits.len() {
        return Some(word.len() - after_dots.len());
    }
    // With no dot, as in `12:`, `12Nf3` or `12-Nf3`.
    let rest = after_digits.strip_prefix([':', '-']).unwrap_or(after_digits);
    let is_number = after_digits.len() < word.len() && !word.starts_with("0-") && !signs::is_null_move(word);
    (is_number && (rest.is_empty() || looks_like_move(rest))).then(|| word.len() - rest.len())
}

/// What comes first where a move and its signs are written as one word, as in `⌓Nf3+!?±`.
fn first_part(word: &str) -> &str {
    let Some(start) = word.find(may_be_in_move) else { return first_sign(word) };
    let (before, rest) = word.split_at(start);
    if matches!(before, "$" | "*" | "**") || signs::is_remark(word) {
        return word;
    }
    if !before.is_empty() {
        // An unknown character before a square may stand for a piece.
        return if matches!(token(before), Token::Comment(_)) { word } else { before };
    }
    let core = rest.trim_end_matches(|c| !may_be_in_move(c));
    // After a pawn's move, the letter is a promotion.
    let is_piece_move = |text: &str| {
        text.starts_with(|c| "KQRBN".contains(c) || figurine_letter(c).is_some())
            && text.ends_with(|c: char| c.is_ascii_digit())
    };
    let is_quiet_step = |text: &str| matches!(text.as_bytes(), [b'a'..=b'h', b'2'..=b'7']);
    core.strip_suffix("TN")
        .or(core.strip_suffix('N'))
        .filter(|&mv| is_piece_move(mv) || is_quiet_step(mv))
        .unwrap_or(core)
}

/// The first of several signs. A `+` is a check unless it opens a sign, as in `+-`.
fn first_sign(word: &str) -> &str {
    let is_known = |sign: &str| signs::nag(&plain(sign)).is_some() || signs::is_null_move(&plain(sign));
    let run = |chars: &str| &word[..word.len() - word.trim_start_matches(|c| chars.contains(c)).len()];
    let mut starts = word.char_indices().take(4).map(|(at, c)| &word[..at + c.len_utf8()]);
    match (run("!?！？"), run("-=")) {
        (suffix, _) if !suffix.is_empty() => suffix,
        (_, rule) if rule.len() > 2 => rule,
        _ if word.starts_with(['+', '#', '†', '‡']) => {
            let check = starts.next().unwrap_or(word);
            starts.filter(|start| is_known(start)).last().unwrap_or(check)
        }
        _ => starts.filter(|start| is_known(start)).last().unwrap_or(word),
    }
}
