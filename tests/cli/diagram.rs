use std::fs;

use crate::support::{Folder, Run, assert_says};

const GAME: &str = "[Variant \"battle\"]\n\n1. e4 d5 2. exd5 *\n\n";

fn with_game() -> Folder {
    let folder = Folder::new();
    folder.write("game.pgn", GAME);
    folder
}

#[test]
fn svg_goes_to_standard_output_from_a_position_or_a_game() {
    let folder = with_game();
    let start = folder.run("diagram --variant battle", "").out();
    assert!(start.starts_with("<svg ") && start.len() < 20_000, "{}", start.len());
    assert_says(&start, &["<title>BattleChess, White to move</title>", r#"width="720""#]);
    assert_eq!(folder.run("diagram game.pgn --ply 0", "").out(), start);
    assert_ne!(folder.run("diagram --variant battle --flip", "").out(), start);

    let end = folder.run("diagram game.pgn", "").out();
    assert_says(&end, &["BattleChess after 2. exd5, Black to move", "3p(2)4/4P(2)3"]);
    assert_eq!(folder.run("diagram -", &format!("\u{feff}{}", GAME.replace('\n', "\r\n"))).out(), end);

    folder.write("glass.toml", "base = 'hitpoint'\npieces.king.hp = 99");
    let set_up = folder.run("diagram --variant glass.toml --fen 'k(98)7/8/8/8/8/8/8/K7 b'", "").out();
    assert_says(&set_up, &["Hit-point Chess (glass), Black to move", "k(98)7"]);
}

#[test]
fn the_format_follows_the_extension_in_any_case() {
    let folder = with_game();
    folder.write("b.PNG", "an older picture");
    let drawn = |name: &str| {
        assert_eq!(folder.run(&format!("diagram game.pgn --size 100 --out {name}"), "").out(), "");
        fs::read(folder.path().join(name)).unwrap()
    };
    assert!(drawn("a.svg").starts_with(b"<svg "));
    assert_eq!(drawn("b.PNG")[12..24], *b"IHDR\0\0\0\x64\0\0\0\x64");
    assert!(drawn("c.gif").starts_with(b"GIF89a\x64\0\x64\0"));
    assert_eq!(folder.file_count(), 4);
}

fn long_game() -> String {
    format!("[Variant \"battle\"]\n\n{} *", "Ke1@E Ke8@E Ke1@W Ke8@W\n".repeat(1250))
}

#[test]
fn a_game_of_five_thousand_plies_has_a_frame_for_each() {
    let folder = Folder::new();
    folder.run("diagram - --size 64 --delay 70 --out long.gif", &long_game()).out();
    let gif = fs::read(folder.path().join("long.gif")).unwrap();
    let frames_of = |delay: u16| {
        let control = [[0x21, 0xf9], [4, 5], delay.to_le_bytes()].concat();
        gif.windows(6).filter(|bytes| *bytes == control).count()
    };
    assert_eq!((frames_of(7), frames_of(307), gif.last()), (5000, 1, Some(&b';')));
}

#[test]
fn bad_requests_say_why_and_write_nothing() {
    let folder = with_game();
    folder.write("two.pgn", &GAME.repeat(2));
    folder.write("bad.pgn", &GAME.replace("exd5", "e6"));
    for (args, cause) in [
        ("--out a.png", "--variant"),
        ("game.pgn --out a.jpg", ".svg, .png or .gif"),
        ("game.pgn --ply 4 --out a.png", "ends at ply 3"),
        ("game.pgn --size 4097 --out a.png", "64..=4096"),
        ("game.pgn --delay 19 --out a.gif", "20..=60000"),
        ("game.pgn --out nowhere/a.png", "no such folder"),
        ("two.pgn --out a.gif", "holds 2 games: choose one with --game N"),
        ("two.pgn --game 3 --out a.gif", "has no game 3"),
        ("bad.pgn --out a.gif", "bad.pgn"),
        ("--variant battle --fen 8/8 --out a.svg", "--fen"),
    ] {
        assert_says(&folder.run(&format!("diagram {args}"), "").err(), &[cause]);
    }
    assert_eq!(folder.file_count(), 3);
    folder.run("diagram two.pgn --game 2", "").out();
}

#[test]
fn no_input_is_ever_overwritten() {
    let folder = Folder::new();
    folder.write("game.svg", GAME);
    folder.write("rules.svg", "base = 'battle'");
    assert_says(&folder.run("diagram game.svg --out ./game.svg", "").err(), &["the game is read from it"]);
    let mut piped = folder.command("diagram - --out game.svg");
    piped.stdin(fs::File::open(folder.path().join("game.svg")).unwrap());
    assert_says(&Run(piped.output().unwrap()).err(), &["the game is read from it"]);
    assert_says(&folder.run("diagram --variant rules.svg --out rules.svg", "").err(), &["holds a ruleset"]);
    assert_eq!([folder.read("game.svg"), folder.read("rules.svg")], [GAME, "base = 'battle'"]);
}

#[cfg(unix)]
#[test]
fn an_interruption_keeps_the_old_file_and_leaves_no_draft() {
    use rustix::process::{Pid, Signal, kill_process};

    let folder = Folder::new();
    folder.write("long.pgn", &long_game());
    folder.write("long.gif", "an older picture");
    let mut run = folder.start("diagram long.pgn --size 2000 --out long.gif");
    while folder.file_count() < 3 {
        assert_eq!(run.child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    kill_process(Pid::from_child(&run.child), Signal::INT).unwrap();
    assert!(!run.hang_up());
    assert_eq!((folder.file_count(), folder.read("long.gif").as_str()), (2, "an older picture"));
}
