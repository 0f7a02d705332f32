//! The words after `go`.

use std::time::Duration;

use hpchess_rules::{Color, Position};

use super::input::{number, quoted};
use crate::{Clock, Request};

const MAX_PERFT_DEPTH: i64 = 16;
const KEYWORDS: [&str; 14] = [
    "depth",
    "nodes",
    "softnodes",
    "mate",
    "movetime",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "infinite",
    "ponder",
    "searchmoves",
    "perft",
];

pub(super) enum Go {
    Perft(u32),
    Search(Box<Search>),
}

pub(super) struct Search {
    pub(super) request: Request,
    /// The same without its limits on time, for as long as the opponent thinks.
    pub(super) pondering: Option<Request>,
    /// A forced end within this many moves ends the search.
    pub(super) mate: Option<u32>,
    /// It keeps its move to itself until it is stopped.
    pub(super) infinite: bool,
}

impl Search {
    /// Whether it has nothing to end it but a command.
    pub(super) fn is_endless(&self) -> bool {
        self.infinite || !self.request.is_bounded() && self.mate.is_none()
    }
}

/// Reads the limits of a search, and adds them to what the options ask for. Unknown words are skipped, and come
/// back as a complaint.
pub(super) fn parse(
    text: &str,
    position: &Position,
    mut request: Request,
    overhead: Duration,
) -> Result<(Go, Option<String>), String> {
    let (mut times, mut increments, mut movetime) = ([None; 2], [Duration::ZERO; 2], None);
    let (mut moves_to_go, mut mate, mut infinite, mut ponder) = (0, None, false, false);
    let mut complaint = None;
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
            "movetime" => movetime = Some(time()?),
            "movestogo" => moves_to_go = count(value(0..=i64::MAX)?),
            "depth" => request = request.depth(count(value(0..=i64::MAX)?)),
            "nodes" => request = request.nodes(value(0..=i64::MAX)? as u64),
            "softnodes" => request.effort = Some(value(0..=i64::MAX)? as u64),
            "mate" => mate = Some(count(value(1..=i64::MAX)?)),
            "perft" => return Ok((Go::Perft(count(value(0..=MAX_PERFT_DEPTH)?)), complaint)),
            "infinite" => infinite = true,
            "ponder" => ponder = true,
            "searchmoves" => {
                let moves = std::iter::from_fn(|| words.next_if(|word| !KEYWORDS.contains(word)));
                let moves: Result<Vec<_>, _> = moves.map(|text| position.parse_uci(text)).collect();
                request = request.search_moves(moves.map_err(|error| format!("searchmoves: {error}"))?);
            }
            _ => {
                complaint.get_or_insert_with(|| {
                    format!("go takes {}, not {}", KEYWORDS.join(", "), quoted(keyword))
                });
            }
        }
    }

    let pondering = ponder.then(|| request.clone());
    if let Some(time) = movetime {
        request = request.movetime(time);
    }
    let (side, has_limit) = (position.turn() as usize, infinite || mate.is_some() || request.is_bounded());
    // Whoever sends only the other side's clock still expects a move.
    let remaining = times[side].or((!has_limit && times != [None; 2]).then_some(Duration::ZERO));
    if let Some(remaining) = remaining.filter(|_| !infinite) {
        let clock = Clock::new(remaining, increments[side]);
        request = request.clock(clock.moves_to_go(moves_to_go).overhead(overhead));
    }
    match complaint {
        // A misspelt limit must not start a search that never ends.
        Some(complaint) if !has_limit && remaining.is_none() => Err(complaint),
        _ => Ok((Go::Search(Box::new(Search { request, pondering, mate, infinite })), complaint)),
    }
}
