use crate::support::{Folder, assert_says};

#[test]
fn every_way_of_counting_agrees() {
    let folder = Folder::new();
    for (variant, counts) in
        [("hitpoint", [1, 38, 1444, 64334, 2871963]), ("BattleChess", [1, 44, 1936, 86638, 3876279])]
    {
        for (depth, nodes) in counts.into_iter().enumerate() {
            for flags in ["", "--played", "--threads 3 --divide"] {
                let out = folder.run(&format!("perft --variant {variant} --depth {depth} {flags}"), "").out();
                assert_eq!(out.lines().last().unwrap(), format!("Nodes searched: {nodes}"));
            }
        }
    }
}

#[test]
fn divide_lists_each_first_move_even_one_that_ends_the_game() {
    let out = Folder::new()
        .run("perft --variant hitpoint --depth 4 --divide --fen 'k7/8/8/8/8/8/8/K(1)7'", "")
        .out();
    assert_eq!(out, "a1a2: 0\na1b1: 0\na1b2: 0\n\nNodes searched: 0\n");
}

#[test]
fn bad_arguments_are_explained() {
    let refusal = |args: &str| Folder::new().run(&format!("perft {args}"), "").err();
    assert_says(&refusal("--variant battle --depth 33"), &["0..=32"]);
    assert_says(&refusal("--variant battle --depth 1 --threads 0"), &["1..=256"]);
    assert_says(&refusal("--variant shogi --depth 1"), &["not hitpoint, battle, chess"]);
    assert_says(&refusal("--variant battle --depth 1 --fen 8/8/8/8/8/8/8/8"), &["--fen", "king"]);
}
