//! Why a try at a puzzle fails, and why a puzzle cannot be played.

use axum::{Json, extract::State};
use hpchess_lab::puzzles::{Flaw, MAX_MOVES, Prover};
use hpchess_rules::{Game, Ruleset};
use serde::{Deserialize, Serialize};

use crate::{
    error::{Code, Result, unless_over},
    http::{Shared, clients::Client, extract::Body},
    limits,
    pool::Urgency,
    setup::{Setup, refused, within},
    view::PlayedMove,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    #[serde(flatten)]
    setup: Setup,
    /// The moves that the other side has left to win in.
    win_in: u32,
}

#[derive(Serialize)]
pub struct Answer {
    defence: Option<PlayedMove>,
}

pub async fn defence(
    State(app): Shared,
    client: Client,
    Body(Question { setup, win_in }): Body<Question>,
) -> Result<Json<Answer>> {
    let win_in = within("win_in", win_in.into(), 0..=MAX_MOVES - 1)?;
    let position = *setup.game()?.position();
    unless_over(position.outcome())?;
    app.clients.searches.spend(client)?;
    let proof =
        app.pool.run(Urgency::Hint, move |_, _| Prover::new(limits::PROOF_NODES).defence(&position, win_in));
    let defence = proof.await?.map_err(|why| Code::TooLarge.because(why))?;
    Ok(Json(Answer { defence: defence.map(|mv| PlayedMove::new(&position, mv)) }))
}

/// A puzzle file. Its other fields are ignored.
#[derive(Deserialize)]
pub struct Set {
    ruleset: String,
    puzzles: Vec<Line>,
}

#[derive(Deserialize)]
struct Line {
    fen: String,
    last_move: String,
    solution: Vec<String>,
}

#[derive(Serialize)]
pub struct Flaws {
    /// One for each puzzle.
    flaws: Vec<Option<String>>,
}

pub async fn check(
    State(app): Shared,
    client: Client,
    Body(set): Body<Set, { limits::PGN_BYTES }>,
) -> Result<Json<Flaws>> {
    app.compute(client, move || {
        let ruleset: Ruleset = set.ruleset.parse().map_err(refused("ruleset"))?;
        Ok(Json(Flaws { flaws: set.puzzles.iter().map(|line| line.play(&ruleset).err()).collect() }))
    })
    .await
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
            game.position().parse_move(text).and_then(|mv| game.play(mv)).map_err(|why| match ply {
                0 => format!("its last_move: {why}"),
                _ => format!("move {ply} of its solution: {why}"),
            })?;
        }
        let is_won = game.outcome().is_some_and(|outcome| outcome.result.winner() == Some(solver));
        if is_won { Ok(()) } else { Err("its solution does not win the game".into()) }
    }
}
