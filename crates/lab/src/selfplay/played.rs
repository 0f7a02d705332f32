use anyhow::{Context, ensure};
use hpchess_engine::Score;
use hpchess_rules::{Color, Game, GameResult, Reason, pgn::Record};

use super::Plan;
use crate::evaluation;

/// The line that every self-play game opens with in PGN.
pub(crate) const OPENING_TAG: &str = "[Event \"hpchess self-play\"]";
const EVENT: &str = "hpchess self-play";
const NODES_TAGS: [&str; 2] = ["WhiteNodes", "BlackNodes"];

/// A self-play game that has ended, by the rules or at the ply cap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    /// From 1, within its series.
    pub number: u64,
    pub game: Game,
    /// White's and Black's, for each move.
    pub nodes: [u64; 2],
    /// White's score after each of the engine's moves. The random opening has none.
    pub scores: Vec<Score>,
    /// The nodes of all its searches.
    pub searched: u64,
}

impl Played {
    /// The random moves before the engine's first.
    pub fn opening_plies(&self) -> usize {
        self.game.moves().len() - self.scores.len()
    }

    /// White's points, unless the game is unfinished.
    pub(crate) fn white_points(&self) -> Option<f64> {
        match self.game.result() {
            GameResult::Win(winner) => Some(f64::from(winner == Color::White)),
            GameResult::Draw => Some(0.5),
            GameResult::Undecided => None,
        }
    }

    pub(crate) fn reason(&self) -> Reason {
        self.game.outcome().map_or(Reason::PlyCap, |outcome| outcome.reason)
    }

    pub fn to_record(&self) -> Record {
        let mut record = Record::new(self.game.clone());
        let mut tag = |name: &str, value: String| record.set_tag(name, &value).expect("the name is free");
        tag("Event", EVENT.into());
        tag("Round", self.number.to_string());
        for (side, name) in Color::ALL.into_iter().zip(["White", "Black"]) {
            tag(name, "hpchess".into());
            tag(NODES_TAGS[side as usize], self.nodes[side as usize].to_string());
        }
        tag("NodesSearched", self.searched.to_string());
        tag("OpeningPlies", self.opening_plies().to_string());
        tag("PlyCount", self.game.moves().len().to_string());
        for (ply, &score) in (self.opening_plies()..).zip(&self.scores) {
            record.annotation_mut(ply).expect("a score has a move").comments.push(evaluation::write(score));
        }
        record
    }

    /// The inverse of [`to_record`](Played::to_record). It refuses a game that lacks any part, or is not the plan's.
    pub fn from_record(record: &Record, plan: &Plan) -> anyhow::Result<Played> {
        let number_in = |tag: &str| {
            let number = record.tag(tag).and_then(|text| text.trim().parse::<u64>().ok());
            number.with_context(|| format!("it has no {tag} tag with a number, as self-play writes"))
        };
        let game = record.game().clone();
        let is_whole = game.outcome().is_some() && number_in("PlyCount")? == game.moves().len() as u64;
        ensure!(is_whole, "it has been cut short");
        let has_same_rules = game.ruleset() == &plan.ruleset && game.start() == plan.ruleset.start();
        ensure!(has_same_rules, "it was played under other rules than the run's");
        ensure!(game.moves().len() <= Plan::MAX_PLIES, "it is longer than a run's games can be");
        let engine_moves = (1..).zip(record.annotations()).skip(number_in("OpeningPlies")? as usize);
        let scores = engine_moves.map(|(ply, annotation)| {
            let score = annotation.comments.iter().find_map(|comment| evaluation::read(comment));
            score.with_context(|| format!("ply {ply} has no [%eval] comment"))
        });
        Ok(Played {
            number: number_in("Round")?,
            nodes: [number_in(NODES_TAGS[0])?, number_in(NODES_TAGS[1])?],
            scores: scores.collect::<Result<_, _>>()?,
            searched: number_in("NodesSearched")?,
            game,
        })
    }
}
