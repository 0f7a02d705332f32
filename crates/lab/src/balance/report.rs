//! What `report.json` holds. It is a stored format: a field may be added, but never changed or removed.
//!
//! A share is from 0 to 1. A figure is `None` where the games cannot tell it. A ply is one side's move, and
//! plies are counted from the start, random opening included. All else counts only the engine's moves.

use anyhow::Context;
use hpchess_engine::Score;
use hpchess_rules::{Game, Key, Outcome, Reason, Ruleset};
use serde::{Deserialize, Serialize};

use super::Stall;
use crate::{evaluation, stats::Estimate};

/// Everything that a run's games say about a design.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub format: u32,
    /// The games between equals. Skill games count only in `skill`.
    pub games: u64,
    pub white_wins: u64,
    pub black_wins: u64,
    pub draws: u64,
    /// Stopped at the ply cap. They are never draws.
    pub unfinished: u64,
    pub setup: Setup,
    /// Whether the run has games still to play.
    #[serde(default)]
    pub interrupted: bool,
    /// A few plain sentences, to be read first. The warnings stand apart.
    pub findings: Vec<String>,
    pub warnings: Vec<Warning>,
    /// If there is no warning, yet the games do not clear the design, a sentence that says why.
    pub doubt: Option<String>,
    pub results: Results,
    /// The commonest first.
    pub endings: Vec<Ending>,
    /// Why the unfinished games did not end, the commonest cause first.
    #[serde(default)]
    pub stalls: Vec<Stall>,
    /// In plies. An unfinished game counts as far as it got.
    pub length: Distribution,
    pub choice: Choice,
    pub drama: Drama,
    /// The least thinking first. Empty unless skill games were played.
    pub skill: Vec<Doubling>,
    /// Elo for a doubling, over all of them.
    pub elo_per_doubling: Option<Estimate>,
    /// The kinds that stood on the board in any game, from pawn to king.
    pub pieces: Vec<PieceReport>,
    /// Only those that the ruleset has.
    pub mechanics: Vec<Mechanic>,
    pub typical_game: Option<TypicalGame>,
}

/// What was played.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// The ruleset's name.
    pub name: String,
    /// As one inline TOML table.
    pub ruleset: String,
    /// The games asked of the whole run. A design with few distinct openings gives fewer.
    pub games: u64,
    pub nodes: u64,
    pub seed: u64,
    pub opening_plies: usize,
    pub max_plies: usize,
    pub skill_pairs: u64,
    /// `K/N`, and `1/1` for a whole run.
    pub shard: String,
}

/// A sign of a broken design, or of a run that cannot be trusted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Warning {
    pub kind: WarningKind,
    /// The name of the piece that it is about, if any.
    pub piece: Option<String>,
    /// One or two sentences, with the evidence. They name no flag, since the site shows them too.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum WarningKind {
    Unfair,
    KingRush,
    UselessPiece,
    Endless,
    Drawish,
    FewDistinctGames,
    /// Games were over before the engine's first move.
    NoPlay,
    /// No blow does damage, or none to a king.
    Harmless,
    QuickWin,
    /// One that a newer version wrote.
    #[serde(other)]
    Other,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Results {
    /// White's share of the points of finished games, with a draw as half.
    pub white_score: Option<Estimate>,
    /// The same as White's lead in Elo. `None` too if a side took every point.
    pub white_elo: Option<Estimate>,
    /// These four are shares of all games.
    pub white_wins: Option<Estimate>,
    pub black_wins: Option<Estimate>,
    pub draws: Option<Estimate>,
    pub unfinished: Option<Estimate>,
    /// The share of all games in which a king died within 20 of the engine's moves for each side, or with
    /// over two thirds of the start's pieces left. A small board has fewer moves, and a game without HP no figure.
    pub early_king_kills: Option<Estimate>,
    /// The share of all games won in half as many moves by other means. `None` where the rules have none.
    pub quick_wins: Option<Estimate>,
}

/// One way for a game to end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    /// As in PGN's `Reason` tag, such as `king-lost`.
    pub reason: String,
    /// For people, such as "A king is killed".
    pub label: String,
    pub games: u64,
    pub white_wins: u64,
    pub black_wins: u64,
    /// Of all games.
    pub share: Estimate,
}

/// A number that each game has one of.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Distribution {
    pub mean: Option<Estimate>,
    pub median: Option<Estimate>,
    pub histogram: Histogram,
}

/// `counts[i]` games had a value of at least `i * width`, and less than `(i + 1) * width`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Histogram {
    pub width: u64,
    pub counts: Vec<u64>,
}

/// A point of a curve over the course of a game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub ply: usize,
    pub estimate: Estimate,
}

/// How many legal moves a position has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub moves: Option<Estimate>,
    /// In the games that got so far, every ten plies.
    pub by_ply: Vec<Point>,
}

/// How the lead moves. A side leads while the engine's score for it is `lead_centipawns` or more.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drama {
    /// The least score from which, in this run, a side went on to take three points in four.
    pub lead_centipawns: Option<i32>,
    /// How often, in a game, the lead passed from one side to the other.
    pub lead_changes: Distribution,
    /// The share of won games in which the loser had led.
    pub comebacks: Option<Estimate>,
    /// How much of a won game, in percent of its plies, had passed when the winner took the lead for good.
    pub decided_percent: Distribution,
    /// The same in plies.
    pub decided_ply: Option<Estimate>,
    /// What a score was worth in this run, the least first.
    pub calibration: Vec<Calibration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    pub centipawns: i32,
    /// The share of the points taken by a side that was about this far ahead.
    pub score: Estimate,
}

/// The games of an engine against itself with half the nodes. Each `n` counts pairs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Doubling {
    /// The weaker side's, and the stronger's.
    pub nodes: [u64; 2],
    /// The pairs in which the stronger side took 0, 0.5, 1, 1.5 and 2 points.
    pub pairs: [u64; 5],
    /// Pairs with an unfinished game, which are left out.
    pub unfinished_pairs: u64,
    pub score: Option<Estimate>,
    pub elo: Option<Estimate>,
}

/// One kind of piece, of both sides together unless they differ. A promoted pawn acts as its new kind, but survives as a pawn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PieceReport {
    /// As the game calls it, such as `healer` or `black Lancer`.
    pub name: String,
    /// As in FEN, in upper case.
    pub letter: char,
    /// `white` or `black`, if it is of one side.
    pub side: Option<String>,
    pub hp: u8,
    pub attack: u8,
    #[serde(default)]
    pub armour: u8,
    /// White's and Black's.
    pub at_start: [u32; 2],
    /// What having one more at full HP is worth, in Elo. Never for the king.
    pub value: Option<Estimate>,
    /// The same in pawns, if a pawn's value is clear of zero.
    pub value_in_pawns: Option<Estimate>,
    /// What each of its hit points is worth, in Elo.
    pub hp_value: Option<Estimate>,
    /// HP a game that this kind took from enemies, by attack or retaliation.
    pub damage_dealt: Option<Estimate>,
    /// HP a game that this kind lost, to any cause.
    pub damage_taken: Option<Estimate>,
    /// Enemies removed, a game.
    pub kills: Option<Estimate>,
    /// Its share of all moves.
    pub move_share: Option<Estimate>,
    /// The share of those at the start that are on the board at the end.
    pub survival: Option<Estimate>,
    pub heat: Heat,
}

/// Counts for a1, b1 and so on to h8, whatever the board. Black's are [mirrored](Heat::is_mirrored) if they can be.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heat {
    /// Where it moved to.
    pub visits: Vec<u64>,
    /// Where the targets of its attacks stood.
    pub attacks: Vec<u64>,
    /// Where it left the board.
    pub deaths: Vec<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mechanic {
    pub kind: MechanicKind,
    /// For people, such as "Fatigue deaths".
    pub label: String,
    /// Over all games.
    pub count: u64,
    pub per_game: Option<Estimate>,
    /// The share of games in which it happened at all.
    pub games_with: Option<Estimate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum MechanicKind {
    /// On an enemy.
    Attack,
    /// A heal that restored any HP.
    Healing,
    SelfAttack,
    FatigueDeath,
    Castling,
    /// By a piece whose facing matters.
    Turning,
    /// A turn that changes nothing.
    Pass,
    Retaliation,
    RetaliationDeath,
    /// Coming down to the two kings: at most once a game.
    Stand,
    Promotion,
    Shot,
    Strike,
    /// A blow that gained by coming from the side or from behind.
    Flanking,
    /// A blow or a retaliation that armour lessened.
    Armour,
    DyingBlow,
    Check,
    EnPassant,
    Goal,
    BareKing,
    /// One that a newer version wrote.
    #[serde(other)]
    Other,
}

/// A game with the commonest ending, and of about the median length.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TypicalGame {
    /// Its `Round` in games.pgn.
    pub number: u64,
    /// As in PGN, such as `1-0` and `king-lost`.
    pub result: String,
    pub reason: String,
    /// In UCI notation, from the ruleset's start.
    pub moves: Vec<String>,
    /// White's, after each move that follows the random opening, as in `[%eval]`: `0.35` or `#-2`.
    pub scores: Vec<String>,
    /// A handful, in order, each at a ply of its own.
    pub moments: Vec<Moment>,
}

/// A position worth a diagram.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moment {
    /// The moves played so far.
    pub ply: usize,
    /// Such as "First blood".
    pub title: String,
    /// The move that led here, and what it did.
    pub caption: String,
}

impl Report {
    pub const FORMAT: u32 = 1;

    pub fn mechanic(&self, kind: MechanicKind) -> Option<&Mechanic> {
        self.mechanics.iter().find(|mechanic| mechanic.kind == kind)
    }

    pub fn has_hit_points(&self) -> bool {
        self.setup.ruleset().ok().is_none_or(|ruleset| ruleset.numbers().has_hit_points())
    }

    pub fn warns_of(&self, kind: WarningKind) -> bool {
        self.warnings.iter().any(|warning| warning.kind == kind)
    }
}

impl Setup {
    pub fn ruleset(&self) -> anyhow::Result<Ruleset> {
        self.ruleset.parse().context("its ruleset")
    }

    /// The title that the ruleset gives itself, or else its name.
    pub fn title(&self) -> String {
        let title = self.ruleset().ok().map(|ruleset| ruleset.get(Key::TITLE).to_string());
        title.filter(|title| !title.is_empty()).unwrap_or_else(|| self.name.clone())
    }
}

impl TypicalGame {
    pub fn replay(&self, ruleset: &Ruleset) -> anyhow::Result<Game> {
        let mut game = Game::new(ruleset.clone());
        for text in &self.moves {
            game.play(game.position().parse_uci(text)?)?;
        }
        if game.outcome().is_none() {
            game.end(Outcome::undecided(Reason::PlyCap))?;
        }
        Ok(game)
    }

    /// White's scores, each with the number of moves played by then.
    pub fn scores_by_ply(&self) -> impl Iterator<Item = (usize, Score)> {
        let first = self.moves.len().saturating_sub(self.scores.len()) + 1;
        (first..).zip(&self.scores).filter_map(|(ply, text)| Some((ply, evaluation::parse(text)?)))
    }
}
