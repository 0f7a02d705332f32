//! The `[%eval]` command of PGN comments, which other chess programs read. Its score is White's.

use hpchess_engine::Score;
use hpchess_rules::Color;

pub const COMMAND: &str = "[%eval ";

/// White's score once a move is played, given the score that its mover saw when choosing it.
pub fn of_move(score: Score, mover: Color) -> Score {
    // A forced end is counted in the winner's moves, and the mover has just used one.
    let left = if let Score::Win(moves) = score { Score::Win(moves.saturating_sub(1).max(1)) } else { score };
    if mover == Color::White { left } else { -left }
}

pub fn write(score: Score) -> String {
    format!("{COMMAND}{}]", show(score))
}

/// The score in a comment, if it has one. Other programs may put a depth after it.
pub fn read(comment: &str) -> Option<Score> {
    parse(comment.split_once(COMMAND)?.1.split_once(']')?.0.trim_start().split([',', ' ']).next()?)
}

/// A score as it stands within the command: `0.35` or `#-2`.
pub(crate) fn show(score: Score) -> String {
    match score {
        Score::Centipawns(value) => format!("{:.2}", f64::from(value) / 100.0),
        Score::Win(moves) => format!("#{moves}"),
        Score::Loss(moves) => format!("#-{moves}"),
    }
}

pub(crate) fn parse(text: &str) -> Option<Score> {
    match (text.strip_prefix("#-"), text.strip_prefix('#')) {
        (Some(moves), _) => moves.parse().ok().map(Score::Loss),
        (None, Some(moves)) => moves.parse().ok().map(Score::Win),
        (None, None) => text.parse().ok().map(|pawns: f64| Score::Centipawns((100.0 * pawns).round() as i32)),
    }
}
