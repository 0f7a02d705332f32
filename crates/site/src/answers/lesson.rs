//! Judges a learner's moves, with nothing stored.

use hpchess_rules::Variant;
use serde::{Deserialize, Serialize};

use crate::{
    error::{Code, Result},
    lessons::Course,
    setup::refused,
    view::{PlayedMove, PositionView},
};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    variant: String,
    lesson: String,
    /// The learner's own, without the replies.
    #[serde(default)]
    moves: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Answer {
    position: PositionView,
    /// The last try, and the reply to it.
    history: Vec<PlayedMove>,
    mistake: Option<String>,
    solution: Option<PlayedMove>,
}

impl Question {
    pub fn answer(self) -> Result<Answer> {
        let variant: Variant = self.variant.parse().map_err(refused("variant"))?;
        let lesson = Course::of(variant)?.lesson(&self.lesson);
        let lesson = lesson.ok_or_else(|| Code::NotFound.because("there is no such lesson"))?;
        let attempt = lesson.attempt(variant, &self.moves)?;
        Ok(Answer {
            position: PositionView::of_game(&attempt.game),
            history: PlayedMove::list(&attempt.game, attempt.last_try, &[]),
            mistake: attempt.mistake,
            solution: attempt
                .solution
                .map(|mv| PlayedMove::new(attempt.game.ruleset(), attempt.game.position(), mv)),
        })
    }
}
