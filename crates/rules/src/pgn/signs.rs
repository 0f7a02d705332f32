//! How books and other programs write judgements, null moves and results.

use crate::{Color, GameResult, typography::plain};

pub(super) const NOVELTY: u8 = 146;

/// The NAGs past 139 are not the standard's, but those that chess programs share.
const NAGS: [(u8, &[&str]); 28] = [
    (1, &["!"]),
    (2, &["?"]),
    (3, &["!!"]),
    (4, &["??"]),
    (5, &["!?"]),
    (6, &["?!"]),
    (7, &["□"]),
    (10, &["="]),
    (13, &["∞", "~"]),
    (14, &["⩲", "+=", "+/="]),
    (15, &["⩱", "=+", "=/+"]),
    (16, &["±", "+/-"]),
    (17, &["∓", "-/+"]),
    (18, &["+-"]),
    (19, &["-+"]),
    (20, &["+--"]),
    (21, &["--+"]),
    (22, &["⨀", "⊙"]),
    (32, &["⟳"]),
    (36, &["↑"]),
    (40, &["→"]),
    (44, &["=∞", "=/∞", "⯹"]),
    (132, &["⇆", "⇄"]),
    (138, &["⊕", "⨁"]),
    (140, &["∆", "△"]),
    (142, &["⌓"]),
    (143, &["≤"]),
    (NOVELTY, &["N", "TN"]),
];

/// The NAG that `$14` or a sign such as `!?` stands for.
pub(super) fn nag(sign: &str) -> Option<u8> {
    let known = || NAGS.iter().find(|(_, signs)| signs.contains(&sign)).map(|&(nag, _)| nag);
    sign.strip_prefix('$').map_or_else(known, |digits| digits.parse().ok())
}

/// Letters that say something of a move, and have no NAG.
pub(super) fn is_remark(word: &str) -> bool {
    ["e.p", "e.p.", "ep", "ch", "mate", "D", "RR", "Δ"].contains(&word)
}

/// An engine's score or a time taken, such as `+0.35/12` or `0:05`.
pub(super) fn is_figure(word: &str) -> bool {
    let digits = word.trim_start_matches(['+', '-']);
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    digits.contains(['.', ':']) && digits.split(['.', ':', '/']).all(is_number) && !is_zeros(word)
}

pub(super) fn is_null_move(word: &str) -> bool {
    ["--", "Z0", "0000", "@@@@", "<>", "null", "pass"].iter().any(|null| null.eq_ignore_ascii_case(word))
}

pub(super) fn result(text: &str) -> Option<GameResult> {
    match score(text)?.as_str() {
        "1-0" | "1-O" => Some(GameResult::Win(Color::White)),
        "0-1" => Some(GameResult::Win(Color::Black)),
        "1/2-1/2" | "1/2" | "0.5-0.5" | "0,5-0,5" => Some(GameResult::Draw),
        "*" => Some(GameResult::Undecided),
        _ => None,
    }
}

/// Whether the text is `0-0`, which as a result says that neither player scored.
pub(super) fn is_zeros(text: &str) -> bool {
    score(text).is_some_and(|score| score == "0-0")
}

/// `1 : 0` as `1-0`.
fn score(text: &str) -> Option<String> {
    let text = plain(text);
    let opens_score = text.trim_start().starts_with(['0', '1', '*']);
    opens_score.then(|| text.replace(' ', "").replace("--", "-").replace(':', "-"))
}
