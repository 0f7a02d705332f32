//! A fixed search, whose node count tells whether the search has changed and whose time tells its speed.

use std::{
    fmt,
    io::{self, Write},
    time::Duration,
};

use crate::time::Instant;
use hpchess_rules::{
    Game, Ruleset,
    Variant::{self, Battle, Hitpoint},
};

use crate::{Engine, Request, analysis::nodes_per_second};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// Each position with its depth.
const POSITIONS: &[(Variant, u32, &str)] = &[
    (Hitpoint, 18, START),
    (
        Hitpoint,
        16,
        "r(4)3k(9)2r/p1P(1)pq(2)pb1/bn(3)2pnp1/3PN(1)3/1p2P(6)3/2N2Q(1)1p/PPPBBPp(2)P/R(1)3K(4)2R w KQkq",
    ),
    (
        Hitpoint,
        17,
        "r(27)n(26)b(27)qkb(26)R(27)1/B(26)P(26)N(26)1n(26)pp1/1p(21)1N(21)1P(9)2/P(11)7/p(25)5R(25)1/1P1Pn(19)P(29)1B/2r(21)p(10)Q(26)2P/r(18)r(16)R(19)1K(29)3 w q",
    ),
    (
        Hitpoint,
        17,
        "2r(7)q(17)kb2/p(11)R(24)1P(29)p(23)p(23)pr(24)/1R(16)2R(1)P(26)P(23)1/1r(17)2B(19)P(26)2/3n(17)4/2n(21)2P(24)2/4Q(27)3/2R(26)r(27)KB(24)R(10)r(14) w",
    ),
    (Hitpoint, 19, "8/2p(12)5/3p4/K(23)P5r(12)/1R(14)3p(9)1k(25)/8/4P1P(11)1/8 w"),
    (Battle, 19, START),
    (Battle, 13, "r2k(10)2Q(6w)1/1ppPb(w)3/2n1b(e)3/p(2)B2p2r/N(4)P(2)P1n2p/8/P2PNP1q(2)/R1B(w)1K(s)3 w"),
    (Battle, 18, "r1b1k(10n)2r/pppp1Q(6w)p1/2nbp3/8/1P2np2/2N5/P5PP/RK(10)B(2e)2BNR b"),
    (Battle, 18, "4rk(10)nr/p2R1pp1/4p3/7p/4B2P/5NP1/PP2PP2/3K(10)3R w"),
    (Battle, 19, "4r3/3p1ppp/5k2/8/5r(3)B1/2R1B3/PPn1Q(2e)2P/R2K(10s)4 w"),
];

/// What [`bench()`] measured. It displays as `N nodes N nps`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BenchResult {
    /// The positions that the searches entered: the same on every run and machine.
    pub nodes: u64,
    /// The time that they took.
    pub elapsed: Duration,
}

impl BenchResult {
    /// Nodes per second.
    pub fn nps(&self) -> u64 {
        nodes_per_second(self.nodes, self.elapsed)
    }
}

impl fmt::Display for BenchResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} nodes {} nps", self.nodes, self.nps())
    }
}

/// Searches fixed positions of both games to fixed depths on one thread, which takes a few seconds. It
/// writes a line to `progress` for each position.
///
/// # Errors
///
/// If writing fails.
pub fn bench(mut progress: impl Write) -> io::Result<BenchResult> {
    let mut engine = Engine::new();
    let mut total = BenchResult { nodes: 0, elapsed: Duration::ZERO };
    for (number, &(variant, depth, fen)) in (1..).zip(POSITIONS) {
        let game = Game::from_fen(Ruleset::builtin(variant), fen).expect("a bench position is valid");
        let started = Instant::now();
        engine.clear();
        let analysis = engine.search(&game, &Request::default().depth(depth)).expect("its game goes on");
        total.elapsed += started.elapsed();
        total.nodes += analysis.nodes();
        writeln!(
            progress,
            "{number:>2}/{} {variant:<8} depth {depth:>2} {:>9} nodes  {:<9} {}",
            POSITIONS.len(),
            analysis.nodes(),
            analysis.best_move().to_string(),
            analysis.score()
        )?;
    }
    Ok(total)
}
