//! Why a try at a puzzle fails, and why a puzzle cannot be played.

use hpchess_lab::puzzles::{Flaw, MAX_MOVES, Prover};
use hpchess_rules::{Game, Ruleset};
use serde::{Deserialize, Serialize};

use crate::{
    error::{Code, Result, unless_over},
    limits,
    setup::{Setup, refused, within},
    view::PlayedMove,
};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    #[serde(flatten)]
    setup: Setup,
    /// The moves that the other side has left to win in.
    win_in: u32,
}

#[derive(Debug, Serialize)]
pub struct Answer {
    defence: Option<PlayedMove>,
}

/// A question that has been checked, and will take a search to answer.
#[derive(Debug)]
pub struct Attempt {
    game: Game,
    win_in: u32,
}

impl Question {
    pub fn checked(self) -> Result<Attempt> {
        let win_in = within("win_in", self.win_in.into(), 0..=MAX_MOVES - 1)?;
        let game = self.setup.game()?;
        unless_over(game.outcome())?;
        Ok(Attempt { game, win_in })
    }
}

impl Attempt {
    pub fn defence(&self) -> Result<Answer> {
        let proof = Prover::new(limits::PROOF_NODES).defence(self.game.position(), self.win_in);
        let defence = proof.map_err(|why| Code::TooLarge.because(why))?;
        Ok(Answer {
            defence: defence.map(|mv| PlayedMove::new(self.game.ruleset(), self.game.position(), mv)),
        })
    }
}

/// A puzzle file. Its other fields are ignored.
#[derive(Debug, Deserialize)]
pub struct Set {
    ruleset: String,
    puzzles: Vec<Line>,
}

#[derive(Debug, Deserialize)]
struct Line {
    fen: String,
    last_move: String,
    solution: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Flaws {
    /// One for each puzzle.
    flaws: Vec<Option<String>>,
}

impl Set {
    pub fn flaws(&self) -> Result<Flaws> {
        let ruleset: Ruleset = self.ruleset.parse().map_err(refused("ruleset"))?;
        Ok(Flaws { flaws: self.puzzles.iter().map(|line| line.play(&ruleset).err()).collect() })
    }
}

impl Line {
    /// It must be legal and end in the solver's win. Proving that the win is forced would take too long.
    fn play(&self, ruleset: &Ruleset) -> std::result::Result<(), String> {
        if ![3, 5, 7].contains(&self.solution.len()) {
            return Err(Flaw::Length(self.solution.len()).to_string());
        }
        let mut game = Game::from_fen(ruleset.clone(), &self.fen).map_err(|why| format!("its fen: {why}"))?;
        let solver = !game.position().turn();
        for (ply, text) in [&self.last_move].into_iter().chain(&self.solution).enumerate() {
            game.parse_move(text).and_then(|mv| game.play(mv)).map_err(|why| match ply {
                0 => format!("its last_move: {why}"),
                _ => format!("move {ply} of its solution: {why}"),
            })?;
        }
        let is_won = game.outcome().is_some_and(|outcome| outcome.result.winner() == Some(solver));
        if is_won { Ok(()) } else { Err("its solution does not win the game".into()) }
    }
}
