use hpchess_rules::Variant::{self, Battle, Hitpoint};

use crate::{check, position};

/// Each case is a move in SAN, with the other spellings that must read as it.
#[track_caller]
fn reads(variant: Variant, fen: &str, cases: &[(&str, &str)]) {
    let position = position(variant, fen);
    let san =
        |text: &str| position.parse_move(text).map_or_else(|error| error.to_string(), |mv| position.san(mv));
    let spellings =
        cases.iter().flat_map(|&(san, others)| others.split(' ').chain([san]).map(move |text| (text, san)));
    check(san, &spellings.collect::<Vec<_>>());
}

#[test]
fn hitpoint_moves() {
    reads(
        Hitpoint,
        "4k3/4P3/3p4/8/4Pp2/8/1P6/R1BQK1NR w KQ",
        &[
            ("b4", "b2b4 B2B4 b2-b4 Pb4 b4! b4+ b4#"),
            ("Be3", "be3 BE3 Bce3 B1e3 Bc1e3 Bc1-e3"),
            ("Nf3xf4", "g1f3xf4 nf3xf4 NF3XF4 Ngf3xf4 Ng1-f3xf4 Nf3xf4+!?"),
            ("ed5xd6", "e4d5xd6 ED5XD6"),
            ("ed8=Nxe8", "e7d8nxe8 ed8Nxe8 ed8xe8=N"),
            ("Qe2+e1", "d1e2he1 Qe2he1 qe2+e1 Qe2+e1+"),
        ],
    );
    reads(
        Hitpoint,
        "r3k2r/8/8/8/8/8/8/4K3 b kq",
        &[("O-O", "O‑O 0−0 0-0 o-o OO e8g8 O-O+"), ("O-O-O", "0-0-0 e8c8")],
    );
}

#[test]
fn battle_moves() {
    reads(
        Battle,
        "3r(1)k3/4P3/8/3pp3/4P3/5N2/8/R3K3",
        &[
            ("Nxe5", "♘xe5 ♞×e5 N:e5 Ｎｘｅ５ N\u{200b}xe5† f3e5 Ne5 nxe5 Nfxe5 Nf3xe5 f3xe5"),
            ("exd5", "e4d5 ed5 e4xd5"),
            ("exd8=Q", "exd8=♕ exd8/Q e7d8q exd8Q exd8=q"),
            ("Ra1@E", "a1@e ra1@e A1@E"),
        ],
    );
}

#[test]
fn b_is_a_file_and_capital_b_a_bishop() {
    reads(Battle, "4k3/8/8/8/B(s)7/2p5/1P6/B3K3", &[("bxc3", "b2c3 b2xc3"), ("Bb3", "bb3")]);
    reads(Battle, "4k3/8/8/8/3B(s)4/2p5/1P1B4/4K3", &[("B2xc3", "d2c3 Bd2xc3"), ("bxc3", "b2xc3 B2XC3")]);
}

#[test]
fn san_names_the_file_else_the_rank_else_both() {
    reads(Hitpoint, "4k3/8/8/8/8/Q7/8/Q1Q1K3", &[("Qcb2", "c1b2"), ("Q3b2", "a3b2"), ("Qa1b2", "a1b2")]);
    // The rook on a5 faces away from a3, so it is no rival.
    reads(Battle, "4k3/8/8/R7/8/8/8/R3K3", &[("Ra3", "a1a3 R1a3")]);
}
