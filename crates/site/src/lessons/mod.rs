//! The courses of `/learn`. Each is a TOML file beside this one, and the rules judge every try.

mod goal;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, sync::LazyLock};

use goal::Condition;
use hpchess_rules::{Game, Move, MoveError, Position, Ruleset, Variant};
use serde::{Deserialize, Serialize};

use crate::error::{Code, Result};

/// What is serialized is what the page shows. The rest stays here, to judge by.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Course {
    /// The rules that no lesson covers.
    farewell: String,
    pub lessons: Vec<Lesson>,
}

#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub id: String,
    pub title: String,
    rule: String,
    #[serde(skip_serializing)]
    fen: String,
    steps: Vec<Step>,
}

/// One move of the learner's.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Step {
    task: String,
    hint: String,
    success: String,
    #[serde(skip_serializing)]
    goal: Vec<Condition>,
    #[serde(skip_serializing)]
    solution: String,
    #[serde(skip_serializing)]
    reply: Option<String>,
    /// Reasons written for particular moves.
    #[serde(default, skip_serializing)]
    wrong: BTreeMap<String, String>,
}

/// Where a learner's moves have led.
#[derive(Debug)]
pub struct Attempt {
    /// With the replies, and with the last try even if it was wrong.
    pub game: Game,
    /// The ply at which the last try was made.
    pub last_try: usize,
    pub mistake: Option<String>,
    /// A move that meets the next step's goal.
    pub solution: Option<Move>,
}

impl Course {
    pub fn of(variant: Variant) -> Result<&'static Course> {
        static HITPOINT: LazyLock<Course> = LazyLock::new(|| Course::read(include_str!("hitpoint.toml")));
        static BATTLE: LazyLock<Course> = LazyLock::new(|| Course::read(include_str!("battle.toml")));
        match variant {
            Variant::Hitpoint => Ok(&HITPOINT),
            Variant::Battle => Ok(&BATTLE),
            _ => Err(Code::NotFound.because("there are lessons only for Hit-point Chess and BattleChess")),
        }
    }

    fn read(text: &str) -> Course {
        toml::from_str(text).expect("the tests read every course")
    }

    pub fn lesson(&self, id: &str) -> Option<&Lesson> {
        self.lessons.iter().find(|lesson| lesson.id == id)
    }
}

impl Lesson {
    /// Plays the learner's moves, one a step, as far as the first mistake or the lesson's end.
    pub fn attempt(&self, variant: Variant, tries: &[String]) -> Result<Attempt, MoveError> {
        let mut game = self.start(variant);
        let mut last_try = 0;
        for (step, text) in self.steps.iter().zip(tries) {
            let before = *game.position();
            let mv = before.parse_move(text)?;
            last_try = game.moves().len();
            game.play(mv)?;
            if let Some(mistake) = step.mistake(&before, mv) {
                if let Some(punishment) = step.punishment(game.position()) {
                    game.play(punishment)?;
                }
                return Ok(Attempt { game, last_try, mistake: Some(mistake), solution: None });
            }
            if let Some(reply) = &step.reply {
                game.play(game.position().parse_move(reply)?)?;
            }
        }
        let solution = self.steps.get(tries.len()).and_then(|step| step.solution(game.position()));
        Ok(Attempt { game, last_try, mistake: None, solution })
    }

    fn start(&self, variant: Variant) -> Game {
        Game::from_fen(Ruleset::builtin(variant), &self.fen).expect("the tests play every lesson")
    }
}

impl Step {
    /// Why a legal move misses the goal, if it does.
    fn mistake(&self, position: &Position, mv: Move) -> Option<String> {
        let shortfall = self.goal.iter().find_map(|condition| condition.shortfall(position, mv))?;
        Some(match self.wrong.iter().find(|(text, _)| position.parse_move(text) == Ok(mv)) {
            Some((_, reason)) => reason.clone(),
            None => format!("{} {shortfall}", position.describe(mv).unwrap_or_default()),
        })
    }

    /// The written solution, unless the learner's earlier moves call for another.
    fn solution(&self, position: &Position) -> Option<Move> {
        let (written, legal) = (position.parse_move(&self.solution).ok(), position.legal_moves());
        written.into_iter().chain(legal.iter().copied()).find(|&mv| self.mistake(position, mv).is_none())
    }

    /// A king that was to be saved and was not is better seen to fall than said to.
    fn punishment(&self, after: &Position) -> Option<Move> {
        after.threat_to_king(!after.turn()).filter(|_| self.goal.contains(&Condition::Safe))
    }
}
