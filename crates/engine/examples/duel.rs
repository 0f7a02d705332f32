//! Plays two requests against each other, and prints the score and how the games ended.
//!
//!     cargo run --release -p hpchess-engine --example duel -- battle 40 3 2
//!
//! The arguments are a game, a number of games, and two players: each a level, a node count above 10, or
//! `random`.

use std::{collections::BTreeMap, env, error::Error};

use hpchess_engine::{Engine, Level, Request};
use hpchess_rules::{Color, Game, Move, Reason, Ruleset};

const OPENING_PLIES: usize = 4;
const PLY_CAP: usize = 600;

/// A player's request, or none for one that moves at random.
fn player(name: &str) -> Result<Option<Request>, Box<dyn Error>> {
    Ok(match name.parse::<Level>() {
        Ok(level) => Some(Request::default().level(level)),
        Err(_) if name == "random" => None,
        Err(_) => Some(Request::default().nodes(name.parse()?)),
    })
}

fn random_move(game: &Game, seed: u64) -> Move {
    let moves = game.position().legal_moves();
    let lot = (game.position().key() ^ seed ^ (game.moves().len() as u64) << 32)
        .wrapping_mul(0x9e37_79b9_7f4a_7c15);
    moves[(lot >> 32) as usize % moves.len()]
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [variant, games, first, second] = &arguments[..] else {
        return Err("usage: duel GAME GAMES PLAYER PLAYER".into());
    };
    let (games, players) = (games.parse::<u64>()?, [player(first)?, player(second)?]);
    let mut engine = Engine::new();
    let (mut points, mut plies, mut endings) = (0.0, 0, BTreeMap::<&str, u32>::new());
    for round in 0..games {
        // Each opening is played twice, with the colours swapped.
        let (seed, first_color) = (round / 2, Color::ALL[round as usize % 2]);
        let mut game = Game::new(Ruleset::builtin(variant.parse()?));
        while game.outcome().is_none() && game.moves().len() < PLY_CAP {
            let player = &players[usize::from(game.position().turn() != first_color)];
            let request = player.clone().filter(|_| game.moves().len() >= OPENING_PLIES);
            let analysis = request.and_then(|request| engine.search(&game, &request.seed(seed)));
            game.play(analysis.map_or_else(|| random_move(&game, seed), |analysis| analysis.best_move()))?;
        }
        points += game.result().winner().map_or(0.5, |winner| f64::from(winner == first_color));
        plies += game.moves().len() as u64;
        *endings
            .entry(game.outcome().map_or(Reason::PlyCap, |outcome| outcome.reason).name())
            .or_default() += 1;
    }
    println!(
        "{variant}: {first} scores {points} of {games} against {second}; {} plies a game; {endings:?}",
        plies / games.max(1)
    );
    Ok(())
}
