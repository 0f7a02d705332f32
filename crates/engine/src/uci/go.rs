//! The words after `go`.

use std::time::Duration;

use hpchess_rules::{Color, Position};

use super::input::{number, quoted};
use crate::{Clock, Request};

const MAX_PERFT_DEPTH: i64 = 16;
const KEYWORDS: [&str; 11] = [
    "depth",
    "nodes",
    "movetime",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "infinite",
    "searchmoves",
    "perft",
];

pub(super) enum Go {
    Perft(u32),
    /// An `infinite` search keeps its move to itself until it is stopped.
    Search {
        request: Request,
        infinite: bool,
    },
}

/// Reads the limits of a search, and adds them to what the options ask for.
pub(super) fn parse(
    text: &str,
    position: &Position,
    mut request: Request,
    overhead: Duration,
) -> Result<Go, String> {
    let (mut times, mut increments) = ([None; 2], [Duration::ZERO; 2]);
    let (mut moves_to_go, mut infinite) = (0, false);
    let text = text.to_ascii_lowercase();
    let mut words = text.split_whitespace().peekable();
    while let Some(keyword) = words.next() {
        let mut value = |range| number(keyword, words.next().unwrap_or_default(), range);
        let count = |value: i64| u32::try_from(value).unwrap_or(u32::MAX);
        // A clock that has run out may be negative.
        let mut time = || value(i64::MIN..=i64::MAX).map(|time| Duration::from_millis(time.max(0) as u64));
        match keyword {
            "wtime" => times[Color::White as usize] = Some(time()?),
            "btime" => times[Color::Black as usize] = Some(time()?),
            "winc" => increments[Color::White as usize] = time()?,
            "binc" => increments[Color::Black as usize] = time()?,
            "movetime" => request = request.movetime(time()?),
            "movestogo" => moves_to_go = count(value(0..=i64::MAX)?),
            "depth" => request = request.depth(count(value(0..=i64::MAX)?)),
            "nodes" => request = request.nodes(value(0..=i64::MAX)? as u64),
            "perft" => return Ok(Go::Perft(count(value(0..=MAX_PERFT_DEPTH)?))),
            "infinite" => infinite = true,
            "searchmoves" => {
                let moves = std::iter::from_fn(|| words.next_if(|word| !KEYWORDS.contains(word)));
                let moves: Result<Vec<_>, _> = moves.map(|text| position.parse_uci(text)).collect();
                request = request.search_moves(moves.map_err(|error| format!("searchmoves: {error}"))?);
            }
            _ => return Err(format!("go takes {}, not {}", KEYWORDS.join(", "), quoted(keyword))),
        }
    }
    if times != [None; 2] && !infinite {
        let side = position.turn() as usize;
        let clock = Clock::new(times[side].unwrap_or_default(), increments[side]);
        request = request.clock(clock.moves_to_go(moves_to_go).overhead(overhead));
    }
    Ok(Go::Search { request, infinite })
}
