//! Judges a learner's moves, with nothing stored.

use axum::Json;
use hpchess_rules::Variant;
use serde::{Deserialize, Serialize};

use crate::{
    error::{Code, Result},
    http::extract::Body,
    lessons::Course,
    setup::refused,
    view::{PlayedMove, PositionView},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    variant: String,
    lesson: String,
    /// The learner's own, without the replies.
    #[serde(default)]
    moves: Vec<String>,
}

#[derive(Serialize)]
pub struct Answer {
    position: PositionView,
    /// The last try, and the reply to it.
    history: Vec<PlayedMove>,
    mistake: Option<String>,
    solution: Option<PlayedMove>,
}

pub async fn judge(Body(question): Body<Question>) -> Result<Json<Answer>> {
    let variant: Variant = question.variant.parse().map_err(refused("variant"))?;
    let lesson = Course::of(variant).lesson(&question.lesson);
    let lesson = lesson.ok_or_else(|| Code::NotFound.because("there is no such lesson"))?;
    let attempt = lesson.attempt(variant, &question.moves)?;
    Ok(Json(Answer {
        position: PositionView::of_game(&attempt.game),
        history: PlayedMove::list(&attempt.game, attempt.last_try, &[]),
        mistake: attempt.mistake,
        solution: attempt.solution.map(|mv| PlayedMove::new(attempt.game.position(), mv)),
    }))
}
