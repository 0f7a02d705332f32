//! PGN to a tree of moves and back, with no game stored.

use hpchess_rules::{
    Outcome, Position,
    pgn::{Reader, Record},
};
use serde::{Deserialize, Serialize};

use crate::{
    error::{Code, Error, Result},
    limits, review,
    setup::{Setup, refused},
    tree::{self, Node, Uci},
    view::{PlayedMove, RecalledView, RulesetView, Text},
};

/// For the other fields of a request to read, such as a ruleset.
const ROOM_BESIDE_PGN: usize = 4 * 1024;

pub const MEDIA_TYPE: &str = "application/x-chess-pgn; charset=utf-8";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Read {
    pgn: String,
    /// Which game of the file, counted from 1.
    game: Option<usize>,
    /// The rules of games that name none.
    variant: Option<String>,
    ruleset: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Study {
    /// Every game of the file, to choose from.
    games: Vec<Listed>,
    /// Which of them this is.
    game: usize,
    ruleset: RulesetView,
    fen: Text<Position>,
    tags: Vec<(String, String)>,
    result: &'static str,
    reason: Option<&'static str>,
    comments: Vec<String>,
    nodes: Vec<Node<ReadMove>>,
}

#[derive(Debug, Serialize)]
struct ReadMove {
    #[serde(flatten)]
    played: PlayedMove,
    #[serde(flatten)]
    review: RecalledView,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum Listed {
    Good { white: Option<String>, black: Option<String>, result: &'static str, plies: usize },
    Bad { error: String },
}

impl Read {
    /// The game that was asked for, or else the first good one.
    pub fn answer(self) -> Result<Study> {
        let Read { pgn, game: wanted, variant, ruleset } = self;
        let mut reader = Reader::new(pgn.as_bytes());
        if variant.is_some() || ruleset.is_some() {
            reader = reader.with_default_ruleset(Setup { variant, ruleset, ..Setup::default() }.ruleset()?);
        }
        let (mut games, mut chosen) = (Vec::new(), None);
        for (number, record) in (1..).zip(reader) {
            if number > limits::PGN_GAMES {
                return Err(
                    Code::TooLarge.because(format!("a file may hold at most {} games", limits::PGN_GAMES))
                );
            }
            games.push(record.as_ref().map_or_else(|error| Listed::Bad { error: error.to_string() }, listed));
            let is_first_good = record.is_ok() && !matches!(chosen, Some((_, Ok(_))));
            if wanted.map_or(number == 1 || is_first_good, |wanted| wanted == number) {
                chosen = Some((number, record));
            }
        }
        let absent = || {
            wanted.map_or("the text holds no game".into(), |number| format!("the text has no game {number}"))
        };
        let (game, record) = chosen.ok_or_else(|| Code::BadRequest.because(absent()))?;
        let record = record.map_err(|error| Code::BadRequest.because(error))?;
        let nodes = tree::flatten(&record);
        if nodes.len() > limits::TREE_NODES {
            return Err(too_many_moves());
        }
        let last = record.game().outcome().and(record.game().moves().len().checked_sub(1));
        let reviews = review::recall(&nodes, last);
        let nodes = nodes.into_iter().zip(reviews).map(|(node, review)| {
            let (position, mv) = node.mv;
            node.with_move(ReadMove {
                played: PlayedMove::new(record.game().ruleset(), &position, mv),
                review: RecalledView::new(&position, review),
            })
        });
        Ok(Study {
            games,
            game,
            ruleset: RulesetView::new(record.game().ruleset()),
            fen: Text(*record.game().start()),
            tags: record.tags().map(|(name, value)| (name.into(), value.into())).collect(),
            result: record.result().name(),
            reason: record.reason().map(|reason| reason.name()),
            comments: record.comments().to_vec(),
            nodes: nodes.collect(),
        })
    }
}

fn listed(record: &Record) -> Listed {
    let name = |tag| record.tag(tag).filter(|&name| name != "?").map(String::from);
    Listed::Good {
        white: name("White"),
        black: name("Black"),
        result: record.result().name(),
        plies: record.game().moves().len(),
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Write {
    #[serde(flatten)]
    setup: Setup,
    #[serde(default)]
    tags: Vec<(String, String)>,
    /// These two count only if the main line does not end the game by itself.
    result: Option<String>,
    reason: Option<String>,
    #[serde(default)]
    comments: Vec<String>,
    #[serde(default)]
    nodes: Vec<Node<Uci>>,
}

impl Write {
    pub fn answer(self) -> Result<String> {
        readable(&record(self)?)
    }
}

/// The PGN, unless `read` would refuse it.
fn readable(record: &Record) -> Result<String> {
    let pgn = record
        .to_pgn()
        .map_err(|error| Code::TooLarge.because(format!("the PGN could not be read back: {error}")))?;
    if serde_json::Value::from(pgn.as_str()).to_string().len() + ROOM_BESIDE_PGN > limits::PGN_BYTES {
        let most = limits::PGN_BYTES >> 20;
        return Err(
            Code::TooLarge.because(format!("the PGN could not be read back: as JSON it is over {most} MB"))
        );
    }
    Ok(pgn)
}

fn record(asked: Write) -> Result<Record> {
    if asked.nodes.len() > limits::TREE_NODES {
        return Err(too_many_moves());
    }
    let mut game = asked.setup.game()?;
    let main_line = tree::grow(&mut game, &asked.nodes)?;
    let result = asked.result.as_deref().unwrap_or("*").parse().map_err(refused("result"))?;
    let reason = asked.reason.as_deref().map(str::parse).transpose().map_err(refused("reason"))?;
    // The moves may have been edited since that ending was stated. If it no longer fits, the game is open.
    if let Some(reason) = reason {
        let _ = game.end(Outcome { result, reason });
    }
    let mut record = Record::new(game);
    if reason.is_none() {
        let _ = record.set_result(result);
    }

    for (name, value) in &asked.tags {
        record.set_tag(name, value).map_err(refused("tags"))?;
    }
    *record.comments_mut() = asked.comments;
    for (ply, (_, annotation)) in main_line.moves.into_iter().enumerate() {
        *record.annotation_mut(ply).expect("the game has the main line's moves") = annotation;
    }
    Ok(record)
}

fn too_many_moves() -> Error {
    Code::TooLarge
        .because(format!("a game may have at most {} moves with its variations", limits::TREE_NODES))
}
