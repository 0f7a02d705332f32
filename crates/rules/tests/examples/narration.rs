use hpchess_rules::Variant::{self, Battle, Hitpoint};

use crate::{check, position};

#[track_caller]
fn tells(variant: Variant, fen: &str, cases: &[(&str, &str)]) {
    let position = position(variant, fen);
    check(|text| position.describe(position.parse_move(text).unwrap()).unwrap(), cases);
}

#[test]
fn hitpoint_moves() {
    tells(
        Hitpoint,
        "4k3/P(20)7/8/8/5p(3)1p/N(1)7/3P4/3QK(28)1NR w K",
        &[
            ("Nf3", "White's knight on g1 goes to f3. Fatigue costs it 1 (29 HP left)."),
            ("Nb5", "White's knight on a3 goes to b5. Fatigue costs it 1, and the knight dies."),
            ("Nh3xh4", "White's knight on g1 goes to h3 and hits the black pawn on h4 for 3 (27 HP left)."),
            ("Nf3xf4", "White's knight on g1 goes to f3 and kills the black pawn on f4 with 3 damage."),
            (
                "Qe2+e1",
                "White's healer on d1 goes to e2 and heals its own king on e1 by 2 (now 30 HP). \
             Fatigue costs the healer 1 (29 HP left).",
            ),
            (
                "Qe2+d2",
                "White's healer on d1 goes to e2 and heals its own pawn on d2 to no effect. \
             Fatigue costs the healer 1 (29 HP left).",
            ),
            (
                "a8=R",
                "White's pawn on a7 goes to a8 and becomes a rook with 19 HP. That is after 1 of fatigue.",
            ),
        ],
    );
    tells(
        Hitpoint,
        "r3k2r/8/8/8/8/8/8/4K3 b kq",
        &[("O-O", "Black castles kingside."), ("O-O-O", "Black castles queenside.")],
    );
}

#[test]
fn battle_moves() {
    tells(
        Battle,
        "1r(3)1rk3/2P(4)5/8/p7/8/8/8/R3K3",
        &[
            (
                "Rxa5",
                "White's rook on a1 hits the black pawn on a5 for 4 (1 HP left). \
             The pawn strikes back for 3 (6 HP left).",
            ),
            (
                "cxd8",
                "White's pawn on c7 hits the black rook on d8 for 3 (6 HP left). \
             The rook strikes back for 4 and kills the white pawn.",
            ),
            (
                "cxb8=Q",
                "White's pawn on c7 kills the black rook on b8 with 3 damage, \
             takes its square and becomes a queen with 9 HP.",
            ),
            ("Ra1@E", "White's rook on a1 turns to face east."),
            ("Ke1@E", "White's king on e1 passes."),
        ],
    );
}
