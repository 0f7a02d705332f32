//! Who won, how, and after how long.

use std::{cmp::Reverse, collections::BTreeMap};

use hpchess_rules::{Color, GameResult, Numbers, Reason};

use super::{Distribution, Ending, Histogram, Results};
use crate::{
    selfplay::Played,
    stats::{Counts, Ratio, elo_of, proportion},
};

/// A king that dies within this many of the engine's moves for each side, on a full board, has been rushed.
const RUSH_MOVES: usize = 20;
const MAX_BARS: usize = 40;

#[derive(Debug, Default)]
pub(super) struct ResultsTally {
    /// White's wins, Black's, draws and unfinished games, by the name of their reason.
    endings: BTreeMap<&'static str, (Reason, [u64; 4])>,
    white_score: Ratio,
    plies: Counts,
    rushes: u64,
    quick_wins: u64,
    unplayed: u64,
}

impl ResultsTally {
    pub(super) fn add(&mut self, played: &Played) {
        let reason = played.reason();
        let column = match played.game.result() {
            GameResult::Win(Color::White) => 0,
            GameResult::Win(Color::Black) => 1,
            GameResult::Draw => 2,
            GameResult::Undecided => 3,
        };
        self.endings.entry(reason.name()).or_insert((reason, [0; 4])).1[column] += 1;
        if let Some(points) = played.white_points() {
            self.white_score.push(points);
        }
        self.plies.add(played.game.moves().len());
        self.rushes += u64::from(is_rush(played));
        self.quick_wins += u64::from(is_quick_win(played));
        self.unplayed += u64::from(played.scores.is_empty());
    }

    /// White's wins, Black's, draws and unfinished games.
    pub(super) fn counts(&self) -> [u64; 4] {
        std::array::from_fn(|column| self.endings.values().map(|(_, counts)| counts[column]).sum())
    }

    /// The games in which the engine never moved.
    pub(super) fn unplayed(&self) -> u64 {
        self.unplayed
    }

    pub(super) fn median_plies(&self) -> Option<f64> {
        self.plies.middle()
    }

    pub(super) fn length(&self) -> Distribution {
        Distribution::of(&self.plies)
    }

    pub(super) fn report(&self, numbers: &Numbers) -> Results {
        let games = self.counts().iter().sum();
        let [white_wins, black_wins, draws, unfinished] = self.counts().map(|count| proportion(count, games));
        let white_score = self.white_score.share();
        Results {
            white_score,
            white_elo: white_score.and_then(|score| score.rescaled(elo_of)),
            white_wins,
            black_wins,
            draws,
            unfinished,
            early_king_kills: proportion(self.rushes, games).filter(|_| numbers.has_hit_points()),
            quick_wins: proportion(self.quick_wins, games).filter(|_| {
                !numbers.has_hit_points() || numbers.has_bare_king() || !numbers.goal().is_empty()
            }),
        }
    }

    pub(super) fn endings(&self) -> Vec<Ending> {
        let all = self.counts().iter().sum();
        let ending = |&(reason, counts): &(Reason, [u64; 4])| {
            let ([white_wins, black_wins, ..], games) = (counts, counts.iter().sum());
            let (reason, label) = (reason.name().into(), label(reason).into());
            Some(Ending { reason, label, games, white_wins, black_wins, share: proportion(games, all)? })
        };
        let mut endings: Vec<_> = self.endings.values().filter_map(ending).collect();
        endings.sort_by_key(|ending| Reverse(ending.games));
        endings
    }
}

/// Smaller boards have shorter games.
pub(super) fn rush_moves(numbers: &Numbers) -> usize {
    RUSH_MOVES * usize::from(numbers.files() * numbers.ranks()) / 64
}

pub(super) fn quick_moves(numbers: &Numbers) -> usize {
    rush_moves(numbers).div_ceil(2)
}

/// Whether a king's hit points ran out, or were about to.
fn wears_king_down(played: &Played) -> bool {
    matches!(played.reason(), Reason::KingLost | Reason::Checkmate)
        && played.game.start().numbers().has_hit_points()
}

/// Where pieces are sturdy, even a rush takes many moves, and shows by the armies that it leaves standing.
pub(super) fn is_rush(played: &Played) -> bool {
    let [start, end] = [played.game.start(), played.game.position()].map(|at| at.occupied().count());
    let is_early =
        played.scores.len() <= 2 * rush_moves(played.game.start().numbers()) || 3 * end > 2 * start;
    wears_king_down(played) && !played.scores.is_empty() && is_early
}

fn is_quick_win(played: &Played) -> bool {
    let is_quick = (1..=2 * quick_moves(played.game.start().numbers())).contains(&played.scores.len());
    is_quick && played.game.result().winner().is_some() && !wears_king_down(played)
}

fn label(reason: Reason) -> &'static str {
    match reason {
        Reason::KingLost => "A king is killed",
        Reason::Checkmate => "Checkmate",
        Reason::Goal => "A king reaches the goal",
        Reason::BareKing => "A king is left bare",
        Reason::NoMoves => "No legal move",
        Reason::FiftyMoves => "Fifty quiet moves",
        Reason::Repetition => "Repetition",
        Reason::Stand => "The stand runs out",
        Reason::QuietMoves => "The quiet-move limit",
        Reason::PlyCap => "Stopped at the ply cap",
        other => other.name(),
    }
}

impl Distribution {
    pub(super) fn of(counts: &Counts) -> Distribution {
        let values = counts.by_value();
        let mut round_widths = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
        let width = round_widths.find(|width| values.len() <= width * MAX_BARS).unwrap_or(1);
        let bars = values.chunks(width).map(|bar| bar.iter().sum()).collect();
        let histogram = Histogram { width: width as u64, counts: bars };
        Distribution { mean: counts.mean(), median: counts.median(), histogram }
    }
}
