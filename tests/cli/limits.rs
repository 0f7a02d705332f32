//! Input with no end, and games at the limits of what can be read back.

use std::{io::Write, process::Stdio};

use hpchess_rules::pgn::Reader;

use crate::support::{Folder, Run, assert_says};

#[cfg(unix)]
#[test]
fn an_endless_file_is_refused_by_whatever_reads_it() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("/dev/zero", folder.path().join("zero.json")).unwrap();
    for (command, cause) in [
        ("replay /dev/zero", "line 1"),
        ("replay /dev/urandom", "could not be read"),
        ("analyse /dev/zero", "line 1"),
        ("diagram /dev/zero", "line 1"),
        ("play /dev/zero", "line 1"),
        ("play /dev/urandom", "game 1"),
        ("rules /dev/zero", "64 KB"),
        ("puzzles --check /dev/zero", "16 MB"),
        ("compare battle zero.json", "4 MB"),
        ("tune --variant battle --goals /dev/zero --print-goals", "64 KB"),
        ("datagen --variant battle --network /dev/zero --out data", "/dev/zero"),
        ("puzzles --variant battle --out zero.json", "not an ordinary file"),
        ("match --variant battle random random --pgn zero.json", "not an ordinary file"),
    ] {
        assert_says(&folder.run(command, "").err(), &[cause]);
    }
}

#[test]
fn an_endless_pipe_is_refused() {
    let folder = Folder::new();
    for (command, unit, cause) in [
        ("replay -", "y\n", "no game begins within"),
        ("analyse -", "\n", "standard input"),
        ("diagram - --variant battle", "1. e4 *\n", "over 1000 games"),
        ("play", "\0", "longer than"),
        ("play", "\n", "1000 lines in a row"),
        ("play --side both", "e4\n", "1000 lines in a row"),
    ] {
        // Standard error is read only afterwards, and one refusal fits in its pipe.
        let mut command = folder.command(command);
        let child =
            command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let block = unit.repeat(4096);
        let is_refused =
            (0..10_000).any(|_| child.stdin.as_ref().unwrap().write_all(block.as_bytes()).is_err());
        assert_says(&Run(child.wait_with_output().unwrap()).err(), &[cause]);
        assert!(is_refused, "{unit:?}");
    }
    assert_eq!(folder.summary("hpchess-hitpoint-1.pgn")["plies"], 1);
}

#[test]
fn play_stops_a_game_at_the_most_plies_that_can_be_read() {
    let folder = Folder::new();
    let game = |plies| {
        let moves: Vec<_> = ["e1@e", "e8@e", "e1@w", "e8@w"].into_iter().cycle().take(plies).collect();
        format!("[Variant \"battle\"]\n\n{} *\n", moves.join("\n"))
    };
    folder.write("nearly.pgn", &game(19_999));
    let out = folder.run("play nearly.pgn --side both", "e8@w\ne4\nsave full.pgn\n").out();
    assert_says(&out, &["at most 20000 plies", "The game is over"]);
    let full = folder.summary("full.pgn");
    assert_eq!((full["plies"].as_u64(), full["reason"].as_str()), (Some(20_000), Some("ply-cap")));

    folder.run("play full.pgn", "undo\nsave undone.pgn\n").out();
    assert_eq!(folder.summary("undone.pgn")["plies"], 19_999);

    // The engine is to move.
    folder.write("open.pgn", &game(20_000));
    folder.run("play open.pgn --side black", "go\nsave same.pgn\n").out();
    assert_eq!(folder.summary("same.pgn")["plies"], 20_000);
}

#[test]
fn a_game_with_no_room_for_more_is_written_without_it() {
    let folder = Folder::new();
    let game =
        |spare: usize| format!("[Variant \"battle\"]\n\n1. e4 {{{}}} e5 *\n", "x".repeat((2 << 20) - spare));
    let is_refused = |&spare: &usize| Reader::new(game(spare).as_bytes()).any(|game| game.is_err());
    let brim = game(Vec::from_iter(0..1024).partition_point(is_refused));
    let tags: String = (0..256).map(|number| format!("[T{number} \"x\"]\n")).collect();
    folder.write("brim.pgn", &brim);
    folder.write("tags.pgn", &format!("{tags}[Variant \"battle\"]\n\n1. e4 e5 *\n"));

    let run = folder.run("analyse - --nodes 1", &format!("{brim}\n[Variant \"battle\"]\n\n1. d4 *\n"));
    let written = String::from_utf8(run.0.stdout.clone()).unwrap();
    assert_says(&run.err(), &["game 1 is written without its review", "2 MB", "1 of 2 games"]);
    assert!(written.len() > brim.len() && written.matches("[%eval").count() == 1);
    assert_eq!(folder.run("replay --json -", &written).out().lines().count(), 2);
    assert_says(&folder.run("analyse tags.pgn --nodes 1", "").out(), &["[%eval", "[T255 "]);

    for name in ["brim", "tags"] {
        folder.run(&format!("play {name}.pgn --side both"), &format!("Nf3\nsave {name}-2.pgn\n")).out();
        assert_eq!(folder.summary(&format!("{name}-2.pgn"))["plies"], 3);
    }
}
