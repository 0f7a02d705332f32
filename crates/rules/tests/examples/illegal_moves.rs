use hpchess_rules::{
    Move, MoveErrorKind, Square,
    Variant::{self, Battle, Hitpoint},
};

use crate::{START, check, position, refusal};

#[track_caller]
fn refuses(variant: Variant, fen: &str, cases: &[(&str, &str)]) {
    check(|text| refusal(position(variant, fen).parse_move(text)), cases);
}

#[test]
fn san_and_uci_get_the_same_explanation() {
    let facing = "the bishop on c1 faces east and cannot reach a3";
    let diagonal = "a pawn that steps diagonally must attack: try ed5xd6";
    for (variant, fen, san, uci, message) in [
        (Battle, "4k3/8/8/8/8/8/8/2B(e)1K3", "Ba3", "c1a3", facing),
        (Hitpoint, "4k3/8/3p4/8/4P3/8/8/4K3", "ed5", "e4d5", diagonal),
    ] {
        refuses(variant, fen, &[(san, message), (uci, message)]);
        assert_eq!(refusal(position(variant, fen).parse_uci(uci)), message);
    }
}

#[test]
fn in_either_game() {
    for &variant in Variant::ALL {
        refuses(
            variant,
            START,
            &[
                ("e4e5", "there is no piece on e4"),
                ("e7e5", "the pawn on e7 is Black's, and it is White's move"),
                ("Bg1f3", "the piece on g1 is a knight, not a bishop"),
                ("g1g1", "the knight on g1 is there already, and a move must go to another square"),
                ("e5", "the pawn on e2 cannot reach e5"),
                (
                    "Ra3",
                    "the rook on a1 cannot reach a3: the pawn on a2 is in the way; the rook on h1 cannot reach a3",
                ),
                ("Nf6", "the knight on b1 cannot reach f6; the knight on g1 cannot reach f6"),
                ("Ke3", "the king on e1 moves one step and cannot reach e3"),
                ("e4=R", "only a pawn that reaches the last rank promotes"),
            ],
        );
        refuses(
            variant,
            "4k3/8/8/8/n7/2P1N3/P3P3/4K3",
            &[
                ("e3", "the pawn on e2 is blocked: e3 holds one of White's own pieces"),
                ("e4", "the pawn on e2 cannot reach e4: the knight on e3 is in the way"),
                ("a4", "the pawn on a2 is blocked on a4: a pawn attacks only by a diagonal move"),
                ("c5", "the pawn on c3 can go two squares only by a plain step from its own second rank"),
                ("Rh8", "no white rook can reach h8"),
                ("g4", "no white pawn can reach g4: try Ng4"),
            ],
        );
        refuses(variant, "8/8/8/8/8/8/8/4K3", &[("Ke2", "the game is over: 1-0 king-lost")]);
    }
}

#[test]
fn in_hitpoint() {
    refuses(
        Hitpoint,
        START,
        &[
            ("Nd2", "d2 is occupied, and every move goes to an empty square"),
            ("Nf3xf4", "there is no piece on f4 to attack: try Nf3 or Nf3xf2"),
            ("Nf3xe2", "e2 is not orthogonally next to f3: try Nf3 or Nf3xf2"),
            ("Nxf2", "an attack names the empty square to go to, then x and the target: try Nf3xf2"),
            ("e3xe4", "a pawn that steps straight ahead cannot attack: try e3"),
            ("Nf3+f2", "only a healer can heal, and the piece on g1 is a knight"),
            ("Qh5", "the healer on d1 moves one step and cannot reach h5"),
            ("Ra1@E", "pieces in Hit-point Chess have no facing, so they do not turn"),
            ("O-O", "castling needs every square between the king and the rook to be empty"),
        ],
    );
    refuses(
        Hitpoint,
        "4k3/P7/8/8/6P1/8/3Q4/R3K2R w K",
        &[
            ("O-O-O", "White cannot castle there: the king or that rook has moved or fallen"),
            ("Kg1", "castling is written O-O or O-O-O, and no attack goes with it"),
            ("Qd3+d2", "the healer has just left d2, so that square is empty"),
            ("Qd3+d4", "there is no piece on d4 to heal"),
            ("gh5", "a pawn that steps diagonally must attack, and no piece stands next to h5"),
            ("a8", "a pawn that reaches the last rank must promote: try a8=R, a8=N or a8=B"),
            ("a8=Q", "a pawn promotes only to rook, bishop or knight: try a8=R, a8=N or a8=B"),
        ],
    );
    refuses(
        Hitpoint,
        "4k3/8/8/7p/8/8/8/3K3R",
        &[
            ("O-O", "White can no longer castle: the king has moved"),
            ("Rh5", "h5 is occupied, and every move goes to an empty square: try Rh4xh5"),
        ],
    );
}

#[test]
fn in_battle() {
    refuses(
        Battle,
        START,
        &[
            ("Nd2", "d2 holds one of White's own pieces"),
            ("Nxf3", "there is no piece on f3 to attack: try Nf3"),
            ("ed3", "a pawn that steps diagonally must attack, and no piece stands on d3"),
            ("e2xe3", "the pawn on e2 attacks only by a diagonal move"),
            ("e2@w", "a pawn cannot turn: it always faces ahead"),
            ("Ra1@N", "the rook on a1 already faces north"),
            ("O-O", "BattleChess has no castling"),
            ("Nf3+f2", "BattleChess has no healing"),
            ("g1f3xf2", "a piece in BattleChess either moves or attacks, never both: try Nf3"),
        ],
    );
    let fen = "1r(3)1rk3/2P5/8/8/8/8/8/4K3";
    refuses(
        Battle,
        fen,
        &[
            ("cxd8=Q", "the attack on d8 does not kill, so the pawn stays and does not promote: try cxd8"),
            ("cxb8", "a pawn that reaches the last rank must promote: try cxb8=Q, cxb8=R, cxb8=B or cxb8=N"),
            ("c8=K", "a pawn promotes only to queen, rook, bishop or knight: try c8=Q, c8=R, c8=B or c8=N"),
        ],
    );
    let step = position(Battle, fen).play(Move::step(Square::C7, Square::D8));
    assert_eq!(refusal(step), "d8 holds an enemy, so going there is an attack: try cxd8");
}

#[test]
fn ambiguous_and_unreadable_text() {
    let fen = "4k3/8/8/8/8/5N2/8/1N2K3";
    refuses(
        Hitpoint,
        fen,
        &[
            ("Nd2", "more than one knight can reach d2: write Nbd2 or Nfd2"),
            ("hello", "\"hello\" is not a move: write one like e4, Nf3, Nf3xf4 or Qe2+e1"),
        ],
    );
    refuses(
        Battle,
        fen,
        &[("\x1b[2J", "\"\\u{1b}[2J\" is not a move: write one like e4, Nf3, Nxe5 or Ra1@E")],
    );

    let position = position(Hitpoint, fen);
    assert_eq!(refusal(position.parse_uci("Ke2")), "\"Ke2\" is not a UCI move such as e2e4, g1f3xf4 or a1@e");
    let kinds = ["Nd2", "", "Nh8"].map(|text| position.parse_move(text).unwrap_err().kind());
    assert_eq!(kinds, [MoveErrorKind::Ambiguous, MoveErrorKind::Unreadable, MoveErrorKind::Illegal]);
}
