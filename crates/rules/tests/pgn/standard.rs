//! What the PGN standard asks, by its sections.

use crate::{battle, only_game};

#[test]
fn control_characters_are_never_written() {
    // 4.1 and 4.2
    let text = only_game("[Site \"a\tb\u{1b}c\"] [Variant \"battle\"] e4 {d\u{7}e\0} ;\u{9b}f").to_string();
    assert!(text.contains("[Site \"a b c\"]") && text.contains("{d e} {f}"), "{text}");
}

#[test]
fn tokens_that_end_by_themselves_need_no_space() {
    // 7
    let spaced = only_game(&battle("1. e4 $1 e5 !? 2. d4 ? d5 *"));
    assert_eq!(only_game(&battle("1 .e4$1e5!?2.d4?d5*")), spaced);
}

#[test]
fn a_tag_name_is_written_with_letters_digits_and_underscores() {
    // 8.1
    assert_eq!(only_game(&format!("[My-Tag \"x\"]\n{}", battle("*"))).tag("My_Tag"), Some("x"));
}

#[test]
fn lines_are_filled_and_have_under_80_characters() {
    // 8.2.1
    let nested = format!("1. e4 {}{}", "(1. d4 {a [%b c] %d}".repeat(40), ")".repeat(40));
    let plain = "e1@e e8@e e1@w e8@w ".repeat(50);
    let movetext =
        |moves: &str| only_game(&battle(moves)).to_string().split("\n\n").nth(1).unwrap().to_owned();
    for text in [movetext(&nested), movetext(&plain)] {
        assert!(text.lines().all(|line| line.len() < 80 && !line.starts_with(['[', '%', ' '])), "{text}");
    }
    let text = movetext(&plain);
    for (line, next) in text.lines().zip(text.lines().skip(1)) {
        assert!(line.len() + 1 + next.split(' ').next().unwrap().len() >= 80, "{line}");
    }
}

#[test]
fn blacks_move_is_numbered_after_any_annotation() {
    // 8.2.2.2
    assert!(only_game(&battle("e4! e5 d4 d5")).to_string().contains("1. e4 $1 1... e5 2. d4 d5 *"));
}
