//! Orthodox chess, against its published counts.

use hpchess_rules::{Ruleset, Variant, pgn::Reader};

use super::Vector;

#[test]
fn the_six_usual_positions_have_their_published_counts() {
    let positions: [(&str, &[u64]); 6] = [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", &[20, 400, 8902, 197_281, 4_865_609]),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", &[48, 2039, 97_862, 4_085_603]),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", &[14, 191, 2812, 43_238, 674_624, 11_030_083]),
        (
            "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -",
            &[6, 264, 9467, 422_333, 15_833_292],
        ),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", &[44, 1486, 62_379, 2_103_487]),
        (
            "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10",
            &[46, 2079, 89_890, 3_894_594],
        ),
    ];
    for (fen, nodes) in positions {
        Vector { variant: "chess".into(), fen: fen.into(), nodes: nodes.into(), ..Vector::default() }.count();
    }
}

#[test]
fn ordinary_pgn_replays_and_is_written_back_as_it_was() {
    let opera = "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5 \
                 10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 \
                 17. Rd8# 1-0";
    let pawns = "1. e4 a6 2. e5 d5 3. exd6 Nf6 4. dxc7 e5 5. cxd8=Q+ Kxd8 1/2-1/2";
    for (tags, moves) in [("", opera), ("[Variant \"Standard\"]\n", pawns)] {
        let file = format!("{tags}{moves}");
        let mut reader = Reader::new(file.as_bytes()).with_default_ruleset(Ruleset::builtin(Variant::Chess));
        let written = reader.next().unwrap().unwrap().to_string();
        assert!(written.replace('\n', " ").contains(moves) && !written.contains("Ruleset"), "{written}");
    }
}
