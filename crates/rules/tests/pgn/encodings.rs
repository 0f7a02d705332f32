use hpchess_rules::pgn::{Encoding, Error, Reader, Record};

use crate::{battle, fault, read};

fn game_of(white: &[u8]) -> Vec<u8> {
    [b"[White \"", white, b"\"]\n[Variant \"battle\"]\n1. e4 *"].concat()
}

fn read_as(label: &str, file: &[u8]) -> Result<Record, Error> {
    Reader::with_encoding(file, label.parse().unwrap()).next().unwrap()
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn another_encoding_is_refused_rather_than_garbled() {
    let error = fault(game_of(b"Zo\xeb"));
    assert_eq!(error, "game 2, line 2: the text is not UTF-8: save the file in that encoding");
    for file in [game_of(b"Zo\xeb"), utf16(&battle("1. e4 *"))] {
        assert!(read(file)[0].as_ref().unwrap_err().is_wrong_encoding());
    }
    assert!(!read(battle("1. e5 *"))[0].as_ref().unwrap_err().is_wrong_encoding());
}

#[test]
fn a_named_encoding_is_read() {
    let cases = [
        ("latin1", game_of(b"Zo\xeb"), "Zoë"),
        ("Latin-1", game_of(b"Zo\xeb"), "Zoë"),
        ("ISO_8859_1", game_of(b"Zo\xeb"), "Zoë"),
        ("cp1251", game_of(b"\xd2\xe0\xeb\xfc"), "Таль"),
        ("shift_jis", game_of(b"\x95\x5c"), "表"),
        ("utf-16le", utf16("[White \"Zoë\"] [Variant \"battle\"] *"), "Zoë"),
        ("utf8", game_of("Zoë".as_bytes()), "Zoë"),
        // A byte-order mark wins.
        ("latin1", [b"\xef\xbb\xbf", &game_of("Zoë".as_bytes())[..]].concat(), "Zoë"),
        ("latin1", utf16("\u{feff}[White \"Zoë\"] [Variant \"battle\"] *"), "Zoë"),
    ];
    for (label, file, name) in cases {
        assert_eq!(read_as(label, &file).unwrap().tag("White"), Some(name), "{label}");
    }
}

#[test]
fn bytes_that_are_not_in_the_named_encoding_are_refused() {
    for (label, name) in [("utf-8", "UTF-8"), ("euc-kr", "EUC-KR")] {
        let error = read_as(label, &game_of(b"Zo\xeb")).unwrap_err();
        assert!(error.is_wrong_encoding() && error.message().starts_with(&format!("the text is not {name}")));
    }
    let error = "klingon".parse::<Encoding>().unwrap_err();
    assert_eq!(error.to_string(), "\"klingon\" is not an encoding such as latin1, windows-1251 or shift_jis");
}
