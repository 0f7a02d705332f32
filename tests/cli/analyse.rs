use crate::support::{Folder, assert_says};

const GAME: &str = r#"[Variant "battle"]
[FEN "4r(1)1k(5)1/8/8/8/8/8/6Q1/4K(4)3 b"]

1... Ra8 {My own [%eval 9.9] words.} 2. Qxg8 1-0
"#;

#[test]
fn a_blunder_gets_its_mark_and_the_better_line_and_replay_reads_it() {
    let folder = Folder::new();
    let reviewed = folder.run("analyse - --nodes 5000", GAME).out();
    assert_says(
        &reviewed,
        &["1... Ra8 $4 {My own words.} {[%eval #1] Blunder. Rxe1 was better.} (1... Rxe1) 2. Qxg8 1-0"],
    );
    assert_eq!(folder.run("replay --json -", &reviewed).out(), folder.run("replay --json -", GAME).out());
}

#[test]
fn a_second_review_on_other_threads_changes_nothing() {
    let folder = Folder::new();
    let games = format!("{GAME}\n[Variant \"hitpoint\"]\n1. e4 e5 2. Ke2xd2 Nf6 3. Kd3 Bc5 4. Kd4xe4 *");
    let once = folder.run("analyse - --nodes 3000 --threads 1", &games).out();
    assert_eq!(once.matches("[%eval").count(), 8);
    assert_eq!(folder.run("analyse - --nodes 3000 --threads 3", &once).out(), once);
}

#[test]
fn a_bad_game_is_reported_and_the_others_are_reviewed() {
    let run = Folder::new().run("analyse - --nodes 1", &format!("[Variant \"battle\"]\n1. Ke3 *\n{GAME}"));
    assert_says(&String::from_utf8_lossy(&run.0.stdout), &["2. Qxg8 1-0"]);
    assert_says(&run.err(), &["game 1, line 2, move 1. Ke3", "1 of 2 games could not be read"]);
}
