//! The two games through the general code, beside their own.
//!
//! Run `cargo bench -p hpchess-engine`. The two take turns and each keeps its best speed, so that a busy machine
//! slows them alike. The exit status is 1 if a ratio misses its target.

use std::{hint::black_box, process::ExitCode, time::Instant};

use hpchess_engine::{Engine, Evaluation, Request};
use hpchess_rules::{Game, Ruleset, Variant, perft, perft_played};

const ROUNDS: usize = 9;
const TARGET: f64 = 0.5;

/// Does some work from a game's start, and counts its nodes.
type Work = fn(&mut Engine, &Game) -> u64;

const WORKS: [(&str, Work); 3] = [
    ("bulk perft", |_, game| perft(black_box(game.position()), 5)),
    ("played perft", |_, game| perft_played(black_box(game.position()), 4)),
    ("search", |engine, game| {
        engine.search(game, &Request::default().nodes(200_000)).map_or(0, |it| it.nodes())
    }),
];

fn main() -> ExitCode {
    let (mut engine, mut status) = (Engine::new(), ExitCode::SUCCESS);
    engine.set_evaluation(Evaluation::HandWritten);
    println!(
        "Millions of nodes a second, best of {ROUNDS}\n\n{:<24}{:>9}{:>9}{:>7}",
        "", "own", "general", "ratio"
    );
    for (&variant, (name, work)) in Variant::ALL.iter().flat_map(|variant| WORKS.map(|work| (variant, work)))
    {
        let games = [Ruleset::builtin(variant), Ruleset::builtin(variant).unspecialised()].map(Game::new);
        let mut best = [0.0_f64; 2];
        for index in (0..2 * ROUNDS).map(|turn| turn % 2) {
            let started = Instant::now();
            best[index] = best[index]
                .max(work(&mut engine, &games[index]) as f64 / started.elapsed().as_secs_f64() / 1e6);
        }
        let [own, general] = best;
        let is_missed = general < TARGET * own;
        println!(
            "{variant:<10}{name:<14}{own:>9.2}{general:>9.2}{:>7.2}{}",
            general / own,
            if is_missed { "  MISSED" } else { "" }
        );
        if is_missed {
            status = ExitCode::FAILURE;
        }
    }
    status
}
