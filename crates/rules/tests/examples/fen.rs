use hpchess_rules::{
    Position, Ruleset,
    Variant::{Battle, Hitpoint},
};

use crate::{START, check, position, refusal};

#[test]
fn defaults_are_filled_in_and_left_out() {
    check(
        |fen| position(Hitpoint, fen),
        &[
            (&format!("\u{feff}  {START}\r\n"), START),
            ("4k(30)3/8/8/8/8/8/8/4K3", "4k3/8/8/8/8/8/8/4K3 w - - 0 1"),
            ("r3k3/8/8/8/8/8/8/3K3R B qkKQ e3 7 0", "r3k3/8/8/8/8/8/8/3K3R b q - 7 1"),
        ],
    );
    check(
        |fen| position(Battle, fen),
        &[
            (START, &START.replace("KQkq", "-")),
            ("4k(7s)3/8/8/8/8/8/P(n)7/R(9E)3K(2w)3", "4k(7)3/8/8/8/8/8/P7/R(e)3K(2w)3 w - - 0 1"),
        ],
    );
}

#[test]
fn epd_and_other_programs_fields_are_read() {
    let board = "r3k2r/8/8/8/8/8/8/R3K2R";
    check(
        |fields| position(Hitpoint, &format!("{board} {fields}")).to_string().replace(board, ""),
        &[
            ("b - - hmvc 2; fmvn 4;", " b - - 2 4"),
            ("b - - fmvn 4;hmvc 2", " b - - 2 4"),
            ("b - - HMVC 2", " b - - 2 1"),
            ("w K e3 bm O-O; id \"a; hmvc 9\"; fmvn 7;", " w K - 0 7"),
            ("w K - 3 9 bm Rb1;", " w K - 3 9"),
            ("w K - 3 9 ;D1 26 ;D2 568", " w K - 3 9"),
            ("w K -;", " w K - 0 1"),
            ("w HAha - 0 1", " w KQkq - 0 1"),
            ("w Ah", " w Qk - 0 1"),
            ("b\u{a0}−\u{2009}‑ 2\u{200b} ４\u{200e}", " b - - 2 4"),
        ],
    );
}

#[test]
fn a_bad_board_is_refused() {
    check(
        |fen| refusal(Position::from_fen(fen, &Ruleset::builtin(Battle))),
        &[
            (" ", "the FEN is empty"),
            (&"8/".repeat(501), "a FEN may be at most 1000 bytes long"),
            ("k7/K7", "the board needs 8 ranks separated by /, but \"k7/K7\" has 2"),
            ("k6/8/8/8/8/8/8/K7", "rank 8 has 7 squares, but needs 8"),
            ("k7p/8/8/8/8/8/8/K7", "rank 8 has more than 8 squares"),
            ("k7/8/8/x7/8/8/8/K7", "rank 5 holds \"x\", which is no piece and no count from 1 to 8"),
            ("k(37/8/8/8/8/8/8/K7", "the note on a8 has no closing )"),
            (
                "k(e3)7/8/8/8/8/8/8/K7",
                "the note on a8 must be HP, a facing (n, e, s or w) or both, not \"e3\"",
            ),
            ("k(0)7/8/8/8/8/8/8/K7", "the king on a8 has 0 HP, but can have only 1 to 15"),
            ("k(271)7/8/8/8/8/8/8/K7", "the king on a8 has 271 HP, but can have only 1 to 15"),
            ("k7/p(n)7/8/8/8/8/8/K7", "the pawn on a7 faces north, but a pawn always faces ahead"),
            ("kP6/8/8/8/8/8/8/K7", "the pawn on b8 stands on the first or last rank"),
            ("k7/8/8/8/8/8/8/KP6", "the pawn on b1 stands on the first or last rank"),
            ("kk6/8/8/8/8/8/8/K7", "Black has 2 kings, but can have only one"),
            ("8/8/8/8/8/8/8/R7", "there is no king on the board"),
        ],
    );
    let turned = Position::from_fen("k7/8/8/8/8/8/8/KQ(n)6", &Ruleset::builtin(Hitpoint));
    assert_eq!(refusal(turned), "the healer on b1 has a facing, but pieces in Hit-point Chess have none");
}

#[test]
fn a_bad_field_is_refused() {
    let read = |fields: &str| {
        Position::from_fen(&format!("k7/8/8/8/8/8/8/K7 {fields}"), &Ruleset::builtin(Hitpoint))
    };
    check(
        |fields| refusal(read(fields)),
        &[
            ("x", "the side to move must be w or b, not \"x\""),
            ("w BG", "the castling field must be - or letters from KQkq or HAha, not \"BG\""),
            ("w - - hmvc x;", "the counter must be a whole number up to 4294967295, not \"x\""),
            ("w - 0 1", "the en passant field must be - or a square, not \"0\""),
            ("w - - -1", "the counter must be a whole number up to 4294967295, not \"-1\""),
            ("w - - 0 one", "the move number must be a whole number up to 4294967295, not \"one\""),
            ("w - - 0 1 e4", "a FEN has at most six fields, but \"e4\" follows them"),
        ],
    );
}

#[test]
fn the_counters_stop_at_their_limit() {
    let mut position = position(Battle, "kr6/8/8/8/8/8/8/K7 b - - 4294967295 4294967295");
    position.play(position.parse_move("Ka7").unwrap()).unwrap();
    assert_eq!((position.counter(), position.move_number()), (u32::MAX, u32::MAX));
}
