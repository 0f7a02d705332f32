use std::fs;

use crate::support::{Folder, assert_says};

const LATIN_1: &[u8] = b"[White \"Zo\xeb\"]\n[Variant \"battle\"]\n\n1. e4 *\n";

#[test]
fn every_reader_of_pgn_names_the_flag_and_obeys_it() {
    let folder = Folder::new();
    fs::write(folder.path().join("old.pgn"), LATIN_1).unwrap();
    for (command, sign) in [
        ("replay old.pgn", "Zoë vs"),
        ("analyse old.pgn --nodes 1", "[White \"Zoë\"]"),
        ("diagram old.pgn", "<svg"),
        ("play old.pgn --side both", "hpchess-battle-1.pgn"),
    ] {
        assert_says(&folder.run(command, "").err(), &["line 1", "not UTF-8", "--encoding latin1"]);
        assert_says(&folder.run(&format!("{command} --encoding Latin-1"), "e5\n").out(), &[sign]);
        assert_says(
            &folder.run(&format!("{command} --encoding runes"), "").err(),
            &["runes", "windows-1251"],
        );
    }
    assert_says(&folder.read("hpchess-battle-1.pgn"), &["Zoë", "1. e4 e5"]);
    assert_eq!(fs::read(folder.path().join("old.pgn")).unwrap(), LATIN_1);
}
