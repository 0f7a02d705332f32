//! A fixed search, whose node count tells whether the search has changed and whose time tells its speed.

use std::{
    fmt,
    io::{self, Write},
    time::{Duration, Instant},
};

use hpchess_rules::{
    Game, Ruleset,
    Variant::{self, Battle, Hitpoint},
};

use crate::{Engine, Request, analysis::nodes_per_second};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// Each position with its depth.
const POSITIONS: &[(Variant, u32, &str)] = &[
    (Hitpoint, 11, START),
    (
        Hitpoint,
        11,
        "r(4)3k(9)2r/p1P(1)pq(2)pb1/bn(3)2pnp1/3PN(1)3/1p2P(6)3/2N2Q(1)1p/PPPBBPp(2)P/R(1)3K(4)2R w KQkq",
    ),
    (Battle, 11, START),
    (
        Battle,
        11,
        "r(4e)3k(5)2r(w)/p1P(1)pq(2n)pb(e)1/b(3)n(3w)2pnp1/3PN(1s)3/1p2P(3)3/2N(e)2Q(6w)1p/PPPB(s)BPp(2)P/R(1)3K(4)2R(3w) w",
    ),
];

/// What [`bench`] measured. It displays as `N nodes N nps`.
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
