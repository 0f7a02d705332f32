//! How long a player may think.

use std::{fmt, str::FromStr, time::Duration};

use anyhow::Context;

/// A clock: `1+0.01` in seconds, or `40/60` for a fresh minute every 40 moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    moves: Option<u32>,
    base: Duration,
    increment: Duration,
}

impl FromStr for TimeControl {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<TimeControl> {
        let time = |text: &str| {
            let millis = (1000.0 * text.trim().parse::<f64>().ok()?).round();
            (0.0..=Limit::MAX_MILLIS as f64).contains(&millis).then(|| Duration::from_millis(millis as u64))
        };
        let read = || {
            let (moves, rest) = match text.split_once('/') {
                Some((moves, rest)) => (Some(moves.trim().parse().ok().filter(|&moves| moves > 0)?), rest),
                None => (None, text),
            };
            let (base, increment) = rest.split_once('+').unwrap_or((rest, "0"));
            let base = time(base).filter(|base| !base.is_zero())?;
            Some(TimeControl { moves, base, increment: time(increment)? })
        };
        read().context("a clock is [MOVES/]SECONDS[+INCREMENT], such as 1+0.01, from 1 ms to a day")
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = self.moves.map(|moves| format!("{moves}/")).unwrap_or_default();
        let seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
        write!(f, "{moves}{}+{}", seconds(self.base), seconds(self.increment))
    }
}

/// One player's clock during a game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    control: TimeControl,
    moves_made: u32,
    pub(super) left: Duration,
}

impl Clock {
    pub(super) fn new(control: TimeControl) -> Clock {
        Clock { control, moves_made: 0, left: control.base }
    }

    pub(super) fn press(&mut self, used: Duration) {
        self.left = self.left.saturating_sub(used) + self.control.increment;
        if self.moves_to_go() == Some(1) {
            self.left += self.control.base;
        }
        self.moves_made += 1;
    }

    fn moves_to_go(&self) -> Option<u32> {
        self.control.moves.map(|moves| moves - self.moves_made % moves)
    }
}

/// The bounds of each search. The first that is reached ends it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limit {
    pub nodes: Option<u64>,
    /// Nodes to aim for, as the players of `balance` and `datagen` do.
    pub soft_nodes: Option<u64>,
    pub depth: Option<u64>,
    /// In milliseconds.
    pub movetime: Option<u64>,
    pub clock: Option<TimeControl>,
}

impl Limit {
    pub const MAX_NODES: u64 = 1_000_000_000_000;
    pub const MAX_DEPTH: u64 = 255;
    pub const MAX_MILLIS: u64 = 24 * 60 * 60 * 1000;
    /// For a player that has no other bound. It is more than any level below the top allows itself.
    pub const USUAL: Limit =
        Limit { nodes: Some(200_000), soft_nodes: None, depth: None, movetime: None, clock: None };

    /// This limit, unless it bounds nothing.
    pub fn or(self, other: Limit) -> Limit {
        if self == Limit::default() { other } else { self }
    }

    fn fixed_bounds(&self) -> impl Iterator<Item = (&'static str, u64)> {
        let bounds = [
            ("nodes", self.nodes),
            ("softnodes", self.soft_nodes),
            ("depth", self.depth),
            ("movetime", self.movetime),
        ];
        bounds.into_iter().filter_map(|(word, bound)| Some((word, bound?)))
    }

    /// The `go` command for `side`, given White's and Black's clocks.
    pub(super) fn go(&self, clocks: [Option<Clock>; 2], side: usize) -> String {
        let mut words = vec!["go".to_owned()];
        words.extend(self.fixed_bounds().map(|(word, bound)| format!("{word} {bound}")));
        if let Some(own) = clocks[side] {
            // Engines expect both clocks, even when the opponent has none.
            let both = clocks.map(|clock| clock.unwrap_or(own));
            let [wtime, btime] = both.map(|clock| clock.left.as_millis().max(1));
            let [winc, binc] = both.map(|clock| clock.control.increment.as_millis());
            words.push(format!("wtime {wtime} btime {btime} winc {winc} binc {binc}"));
            words.extend(own.moves_to_go().map(|moves| format!("movestogo {moves}")));
        }
        words.join(" ")
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fixed = self.fixed_bounds().map(|(word, bound)| format!("{word}={bound}"));
        f.pad(&fixed.chain(self.clock.map(|clock| format!("tc={clock}"))).collect::<Vec<_>>().join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_gains_its_increment_each_move_and_its_base_each_period() {
        let control: TimeControl = "2/1+0.05".parse().unwrap();
        let (limit, mut clock) = (Limit { clock: Some(control), ..Limit::default() }, Clock::new(control));
        clock.press(Duration::from_millis(300));
        let go = limit.go([Some(Clock::new(control)), Some(clock)], 1);
        assert_eq!(go, "go wtime 1000 btime 750 winc 50 binc 50 movestogo 1");
        clock.press(Duration::from_millis(100));
        assert_eq!(limit.go([Some(clock), None], 0), "go wtime 1700 btime 1700 winc 50 binc 50 movestogo 2");
    }
}
