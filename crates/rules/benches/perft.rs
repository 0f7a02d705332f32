//! Perft in leaves a second on one thread, beside cozy-chess on orthodox chess.
//!
//! Run `cargo bench -p hpchess-rules`. The contestants take turns within each round and each keeps its best
//! time, so that a busy machine slows them alike. The exit status is 1 if a ratio misses its target.

use std::{
    hint::black_box,
    process::ExitCode,
    time::{Duration, Instant},
};

use cozy_chess::Board;
use hpchess_rules::{Position, Ruleset, Variant, perft, perft_played};
use serde::Deserialize;

const ROUNDS: usize = 15;
/// Short enough that some samples run undisturbed.
const SAMPLE: Duration = Duration::from_millis(20);
const DEPTH: u32 = 4;

/// Each position set's name, with its orthodox FEN and that position's published count at `DEPTH`.
const SETS: [(&str, &str, u64); 2] = [
    ("start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 197_281),
    ("middlegame", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4_085_603),
];

/// One way to count, with the least that our speed should be as a multiple of cozy-chess's.
struct Mode {
    name: &'static str,
    ours: fn(&Position, u32) -> u64,
    theirs: fn(&Board, u32) -> u64,
    target: f64,
}

const MODES: [Mode; 2] = [
    Mode { name: "bulk", ours: perft, theirs: cozy_perft::<false>, target: 3.0 },
    Mode { name: "played", ours: perft_played, theirs: cozy_perft::<true>, target: 1.5 },
];

/// The loop of cozy-chess's own perft example: copy and play unchecked, and count the last ply by sets.
fn cozy_perft<const PLAYED: bool>(board: &Board, depth: u32) -> u64 {
    let mut leaves = 0;
    board.generate_moves(|moves| {
        if depth == 1 && !PLAYED {
            leaves += moves.len() as u64;
            return false;
        }
        for mv in moves {
            let mut child = board.clone();
            child.play_unchecked(mv);
            if depth == 1 {
                black_box(child.hash());
                black_box(&child);
                leaves += 1;
            } else {
                leaves += cozy_perft::<PLAYED>(&child, depth - 1);
            }
        }
        false
    });
    leaves
}

struct Contestant {
    count: Box<dyn Fn() -> u64>,
    expected: u64,
    best_rate: f64,
}

impl Contestant {
    fn new(expected: u64, count: impl Fn() -> u64 + 'static) -> Contestant {
        Contestant { count: Box::new(count), expected, best_rate: 0.0 }
    }

    fn sample(&mut self) {
        let (started, mut leaves) = (Instant::now(), 0);
        while started.elapsed() < SAMPLE {
            assert_eq!((self.count)(), self.expected, "a wrong count");
            leaves += self.expected;
        }
        self.best_rate = self.best_rate.max(leaves as f64 / started.elapsed().as_secs_f64());
    }
}

#[derive(Deserialize)]
struct Vector {
    variant: String,
    fen: String,
    nodes: Vec<u64>,
}

/// cozy-chess, then each game. A game's first conformance vector is its start, and its second a middlegame.
fn contestants(mode: &Mode, set: usize) -> Vec<Contestant> {
    let (&Mode { ours, theirs, .. }, (_, fen, expected)) = (mode, SETS[set]);
    let board: Board = fen.parse().expect("an orthodox FEN");
    let mut row = vec![Contestant::new(expected, move || theirs(black_box(&board), DEPTH))];
    for &variant in Variant::ALL {
        let vector = include_str!("../tests/conformance/perft.jsonl")
            .lines()
            .map(|line| serde_json::from_str::<Vector>(line).expect("a vector"))
            .filter(|vector| vector.variant == variant.name())
            .nth(set)
            .expect("a vector for each set");
        let position = Position::from_fen(&vector.fen, &Ruleset::builtin(variant)).expect("a valid FEN");
        // Go less deep where the tree is so wide that one count would far outlast a sample.
        let depth = vector.nodes.iter().rposition(|&nodes| nodes < 20_000_000).expect("a shallow count");
        row.push(Contestant::new(vector.nodes[depth], move || ours(black_box(&position), depth as u32 + 1)));
    }
    row
}

fn main() -> ExitCode {
    let cases = MODES.iter().flat_map(|mode| (0..SETS.len()).map(move |set| (mode, set)));
    let mut rows: Vec<_> = cases.map(|(mode, set)| (mode, SETS[set].0, contestants(mode, set))).collect();
    for _ in 0..ROUNDS {
        rows.iter_mut().flat_map(|(.., row)| row).for_each(Contestant::sample);
    }

    println!("Millions of leaves a second, best of {ROUNDS}, and the ratio to cozy-chess\n");
    let games: String = Variant::ALL.iter().map(|variant| format!("{variant:>17}")).collect();
    println!("{:<8}{:<12}{:>10}{games}{:>8}", "mode", "positions", "cozy-chess", "target");
    let mut status = ExitCode::SUCCESS;
    for (mode, set, row) in rows {
        let baseline = row[0].best_rate;
        print!("{:<8}{set:<12}{:>10.1}", mode.name, baseline / 1e6);
        for game in &row[1..] {
            print!("{:>9.1}{:>7.2}x", game.best_rate / 1e6, game.best_rate / baseline);
        }
        let missed = row[1..].iter().any(|game| game.best_rate < mode.target * baseline);
        println!("{:>7.1}x{}", mode.target, if missed { "  MISSED" } else { "" });
        if missed {
            status = ExitCode::FAILURE;
        }
    }
    status
}
