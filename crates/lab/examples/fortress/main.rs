//! Proves which stalled BattleChess games are fortresses, from the rules alone.
//!
//! `cargo run --release -p hpchess-lab --example fortress -- FILE.pgn [STATES]`
//!
//! It judges the last position of each game that was stopped at the ply cap. The proof for each side may have
//! STATES positions, by default a million, which take about 1 GB.

mod assault;
mod key;
mod siege;

use std::{collections::BTreeMap, env, fs::File};

use anyhow::{Context, Result, ensure};
use assault::Assault;
use hpchess_rules::{Color, Position, Reason, Retaliation, Variant, pgn::Reader};
use siege::{Finding, Siege, lead};

fn main() -> Result<()> {
    let mut args = env::args().skip(1);
    let path = args.next().context("usage: fortress FILE.pgn [STATES]")?;
    let most_states =
        args.next().map_or(Ok(1_000_000), |text| text.parse()).context("STATES is a whole number")?;
    let mut tally = BTreeMap::new();
    for position in read(&path).with_context(|| format!("cannot read {path}"))? {
        let (verdict, grounds) = judge(&position, most_states)?;
        println!("{verdict:9}  {position}  {grounds}");
        *tally.entry(verdict).or_insert(0) += 1;
    }
    ensure!(!tally.is_empty(), "{path} has no stalled game");
    tally.iter().for_each(|(verdict, count)| println!("{verdict}: {count}"));
    Ok(())
}

fn read(path: &str) -> Result<Vec<Position>> {
    let records = Reader::new(File::open(path)?).collect::<Result<Vec<_>, _>>()?;
    let stalled = records.iter().filter(|record| record.reason() == Some(Reason::PlyCap));
    Ok(stalled.map(|record| *record.game().position()).collect())
}

/// The verdict on a position, and its grounds.
fn judge(position: &Position, most_states: usize) -> Result<(&'static str, String)> {
    let numbers = position.numbers();
    ensure!(
        numbers.specialised() == Some(Variant::Battle)
            && numbers.retaliation() == Retaliation::Always
            && numbers.quiet_moves().is_none(),
        "the proof needs BattleChess in which pieces always retaliate and quiet moves have no limit"
    );
    let (mut verdict, mut grounds) = ("fortress", Vec::new());
    for defender in [Color::White, Color::Black] {
        let (name, lead) = (defender.name(), lead(position, defender).min(0));
        let attempt = |assault, least_lead| {
            let mut siege = Siege::new(defender, assault, least_lead);
            (siege.solve(position, most_states), siege)
        };
        // Only the last attempt is fair to the defender, so only it can show a loss.
        let (mut finding, mut siege) = attempt(Assault::FreeTurns, lead);
        for least_lead in [lead, i32::MIN] {
            if let Finding::Fallen = finding {
                (finding, siege) = attempt(Assault::Legal, least_lead);
            }
        }
        match finding {
            Finding::Held => grounds.push(format!("{name} holds ({} states)", siege.states())),
            Finding::Fallen => {
                return Ok(("win", format!("{name} loses: {}", siege.line(position).join(" "))));
            }
            Finding::TooLarge => {
                verdict = "too large";
                grounds.push(format!("{name} unknown ({} states)", siege.states()));
            }
        }
    }
    Ok((verdict, grounds.join(", ")))
}

#[cfg(test)]
mod tests {
    use hpchess_rules::Ruleset;

    use super::*;

    fn battle(fen: &str) -> Position {
        Position::from_fen(fen, &Ruleset::builtin(Variant::Battle)).unwrap()
    }

    fn verdict(fen: &str, most_states: usize) -> &'static str {
        judge(&battle(fen), most_states).unwrap().0
    }

    #[test]
    fn a_knight_cannot_corner_a_king_that_its_own_cannot_drive() {
        assert_eq!(verdict("8/8/7k(7n)/8/8/4N(e)3/8/6K(7s)1 w", 100_000), "fortress");
    }

    #[test]
    fn a_forced_kill_is_no_fortress() {
        assert_eq!(verdict("k(4)7/8/1K6/8/8/8/8/7R b", 100_000), "win");
    }

    #[test]
    fn an_unfinished_proof_claims_nothing() {
        assert_eq!(verdict("rn2k3/8/8/8/8/8/8/RN2K3 w", 0), "too large");
    }

    #[test]
    fn keys_reflect_facings_with_the_board() {
        let key = |fen| key::key(&battle(fen), None);
        assert_eq!(key("7k/8/8/8/8/8/8/1K1R4 w"), key("7k/8/8/8/R(e)7/8/K(s)7/8 w"));
        assert_ne!(key("7k/8/8/8/8/8/8/1K1R4 w"), key("7k/8/8/8/R7/8/K7/8 w"));
        assert_ne!(key("7k/8/8/8/8/8/P7/1K6 w"), key("1K6/P7/8/8/8/8/8/7k w"));
    }
}
