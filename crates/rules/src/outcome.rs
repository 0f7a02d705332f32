use std::{fmt, str::FromStr};

use crate::{Color, UnknownName, words::same_name};

/// A game's result, as PGN writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// `1-0` or `0-1`.
    Win(Color),
    /// `1/2-1/2`.
    Draw,
    /// `*`: the game goes on, or was stopped with no result.
    Undecided,
}

impl GameResult {
    const ALL: [GameResult; 4] = [
        GameResult::Win(Color::White),
        GameResult::Win(Color::Black),
        GameResult::Draw,
        GameResult::Undecided,
    ];

    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub const fn name(self) -> &'static str {
        match self {
            GameResult::Win(Color::White) => "1-0",
            GameResult::Win(Color::Black) => "0-1",
            GameResult::Draw => "1/2-1/2",
            GameResult::Undecided => "*",
        }
    }

    /// The side that won, if one did.
    pub const fn winner(self) -> Option<Color> {
        match self {
            GameResult::Win(color) => Some(color),
            _ => None,
        }
    }
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// A king left the board.
    KingLost,
    /// The side to move has no legal move.
    NoMoves,
    /// The counter reached 100, where that is a draw.
    FiftyMoves,
    /// A position arose a third time.
    Repetition,
    /// Two lone kings fought to the end of the stand.
    Stand,
    /// The ruleset's limit on quiet moves was reached.
    QuietMoves,
    /// The loser resigned.
    Resignation,
    /// The loser ran out of time.
    Time,
    /// The loser forfeited.
    Forfeit,
    /// The players agreed to a draw.
    Agreement,
    /// The players stopped, with no result.
    Abandoned,
    /// A referee stopped the game for its length, with no result.
    PlyCap,
    /// A king reached a goal square.
    Goal,
    /// A side was left with only its king.
    BareKing,
    /// The side to move is in check, and has no legal move.
    Checkmate,
}

impl Reason {
    const NAMES: [(Reason, &str); 15] = [
        (Reason::KingLost, "king-lost"),
        (Reason::NoMoves, "no-moves"),
        (Reason::FiftyMoves, "fifty-moves"),
        (Reason::Repetition, "repetition"),
        (Reason::Stand, "stand"),
        (Reason::QuietMoves, "quiet-moves"),
        (Reason::Resignation, "resignation"),
        (Reason::Time, "time"),
        (Reason::Forfeit, "forfeit"),
        (Reason::Agreement, "agreement"),
        (Reason::Abandoned, "abandoned"),
        (Reason::PlyCap, "ply-cap"),
        (Reason::Goal, "goal"),
        (Reason::BareKing, "bare-king"),
        (Reason::Checkmate, "checkmate"),
    ];

    /// Its spelling in a PGN `Reason` tag, such as `king-lost`.
    pub const fn name(self) -> &'static str {
        Reason::NAMES[self as usize].1
    }

    /// Whether the moves alone bring this about, rather than a player or a referee.
    pub const fn follows_from_board(self) -> bool {
        use Reason::*;
        matches!(
            self,
            KingLost | NoMoves | FiftyMoves | Repetition | Stand | QuietMoves | Goal | BareKing | Checkmate
        )
    }
}

/// How a game ended. It displays as `1-0 king-lost`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    /// Who won.
    pub result: GameResult,
    /// Why.
    pub reason: Reason,
}

impl Outcome {
    /// A loss for one side.
    #[inline]
    pub fn loss(loser: Color, reason: Reason) -> Outcome {
        Outcome { result: GameResult::Win(!loser), reason }
    }

    /// A draw.
    #[inline]
    pub fn draw(reason: Reason) -> Outcome {
        Outcome { result: GameResult::Draw, reason }
    }

    /// An end with no result.
    #[inline]
    pub fn undecided(reason: Reason) -> Outcome {
        Outcome { result: GameResult::Undecided, reason }
    }

    /// The ending as a sentence.
    ///
    /// ```
    /// use hpchess_rules::{Color, Outcome, Reason};
    ///
    /// assert_eq!(Outcome::loss(Color::Black, Reason::Time).describe(), "White wins: Black ran out of time.");
    /// ```
    pub fn describe(self) -> String {
        let (verdict, loser, kings) = match self.result {
            GameResult::Win(winner) => {
                (format!("{winner} wins"), (!winner).to_string(), format!("{winner}'s king has more HP"))
            }
            GameResult::Draw => ("Draw".into(), "a player".into(), "the kings have equal HP".into()),
            GameResult::Undecided => ("No result".into(), "a player".into(), "nobody won".into()),
        };
        let why = match self.reason {
            Reason::KingLost => format!("{loser}'s king has fallen"),
            Reason::Goal => "a king has reached the goal".into(),
            Reason::BareKing if self.result == GameResult::Draw => "only the two kings are left".into(),
            Reason::BareKing => format!("{loser} has only a king left"),
            Reason::Checkmate => format!("{loser} is checkmated"),
            Reason::NoMoves if self.result == GameResult::Draw => "the side to move has no legal move".into(),
            Reason::QuietMoves if self.result == GameResult::Draw => {
                "the limit on quiet moves is reached".into()
            }
            Reason::NoMoves => format!("{loser} has no legal move"),
            Reason::FiftyMoves => "fifty moves passed with no attack, pawn move or death".into(),
            Reason::Repetition => "the same position arose three times".into(),
            Reason::Stand => format!("the stand is over and {kings}"),
            Reason::QuietMoves => format!("the limit on quiet moves is reached and {kings}"),
            Reason::Resignation => format!("{loser} resigned"),
            Reason::Time => format!("{loser} ran out of time"),
            Reason::Forfeit => format!("{loser} forfeited"),
            Reason::Agreement => "the players agreed".into(),
            Reason::Abandoned => "the game was abandoned".into(),
            Reason::PlyCap => "the game reached the limit on its length".into(),
        };
        format!("{verdict}: {why}.")
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.result, self.reason)
    }
}

impl FromStr for GameResult {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<GameResult, UnknownName> {
        let found = GameResult::ALL.into_iter().find(|result| result.name() == text);
        found.ok_or_else(|| UnknownName::new(text, "a result: 1-0, 0-1, 1/2-1/2 or *"))
    }
}

impl FromStr for Reason {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Reason, UnknownName> {
        let found = Reason::NAMES.into_iter().find(|(_, name)| same_name(name, text));
        found.map(|(reason, _)| reason).ok_or_else(|| {
            UnknownName::new(text, "a reason for a game's end, such as king-lost or resignation")
        })
    }
}
