//! Tells which of a match's stalled BattleChess games could have been won, from the rules alone.
//!
//! `cargo run --release -p hpchess-lab --example stalls -- FILE.pgn [MEGABYTES]`
//!
//! It judges the last position of each game that was stopped at the ply cap. What the engine cannot prove by itself gets
//! a proof of up to MEGABYTES for each side, by default 1,000.

use std::{collections::BTreeMap, env, fs::File};

use anyhow::{Context, Result, ensure};
use hpchess_engine::{
    Engine, Request,
    training::{Finding, can_stall, defend},
};
use hpchess_rules::{Color, Game, Reason, pgn::Reader};

fn main() -> Result<()> {
    let mut args = env::args().skip(1);
    let path = args.next().context("usage: stalls FILE.pgn [MEGABYTES]")?;
    let megabytes =
        args.next().map_or(Ok(1000), |text| text.parse()).context("MEGABYTES is a whole number")?;
    let mut tally = BTreeMap::new();
    for record in Reader::new(File::open(&path).with_context(|| format!("cannot read {path}"))?) {
        let record = record?;
        if record.reason() == Some(Reason::PlyCap) {
            let game = Game::from_setup(record.game().ruleset().clone(), &record.game().position().into())?;
            ensure!(
                can_stall(game.ruleset().numbers()),
                "the proof needs BattleChess with no limit on quiet moves"
            );
            let verdict = judge(&game, megabytes);
            println!("{verdict:26}{}", game.position());
            *tally.entry(verdict).or_insert(0) += 1;
        }
    }
    ensure!(!tally.is_empty(), "{path} has no stalled game");
    tally.iter().for_each(|(verdict, count)| println!("{verdict}: {count}"));
    Ok(())
}

fn judge(game: &Game, megabytes: usize) -> &'static str {
    let mut engine = Engine::new();
    if engine.is_deadlock(game, &Request::default()) {
        return "deadlock, by the engine";
    }
    match Color::ALL.map(|defender| defend(game.position(), defender, &|bytes| bytes >> 20 < megabytes)) {
        [Finding::Held, Finding::Held] => "deadlock",
        findings if findings.contains(&Finding::Fallen) => "missed win",
        _ => "too large",
    }
}
