//! A typical game, and the moments that tell its story.

use std::collections::BTreeMap;

use hpchess_engine::Score;
use hpchess_rules::{Cause, Color, Effect, Game, GameResult, Move, Ruleset};

use super::{Ending, Moment, TypicalGame, drama};
use crate::{evaluation, selfplay::Played};

/// Lengths that agree in this many leading bits are much the same.
const LENGTH_BITS: u32 = 5;

/// The first game of each ending, result and rough length, since which is typical is known only at the end.
#[derive(Debug, Default)]
pub(super) struct Candidates(BTreeMap<(&'static str, &'static str, usize), Candidate>);

#[derive(Debug)]
struct Candidate {
    number: u64,
    moves: Vec<Move>,
    scores: Vec<Score>,
}

impl Candidates {
    pub(super) fn add(&mut self, played: &Played) {
        let plies = played.game.moves().len();
        let dropped = (usize::BITS - plies.leading_zeros()).saturating_sub(LENGTH_BITS);
        let key = (played.reason().name(), played.game.result().name(), plies >> dropped << dropped);
        self.0.entry(key).or_insert_with(|| Candidate {
            number: played.number,
            moves: played.game.moves().into(),
            scores: played.scores.clone(),
        });
    }

    /// The game nearest to a length, of those with an ending's commonest result.
    pub(super) fn choose(
        &self,
        ruleset: &Ruleset,
        ending: &Ending,
        plies: f64,
        lead: Option<i32>,
    ) -> Option<TypicalGame> {
        let count = |result: &str| match result.parse().ok().and_then(GameResult::winner) {
            Some(Color::White) => ending.white_wins,
            Some(Color::Black) => ending.black_wins,
            None => ending.games - ending.white_wins - ending.black_wins,
        };
        let alike = self.0.iter().filter(|((reason, ..), _)| *reason == ending.reason);
        let (&(reason, result, _), candidate) = alike.min_by_key(|((_, result, _), game)| {
            (
                ending.games - count(result),
                (2 * game.moves.len()).abs_diff((2.0 * plies) as usize),
                game.number,
            )
        })?;
        let mut typical = TypicalGame {
            number: candidate.number,
            result: result.into(),
            reason: reason.into(),
            moves: candidate.moves.iter().map(Move::to_string).collect(),
            scores: candidate.scores.iter().copied().map(evaluation::show).collect(),
            moments: Vec::new(),
        };
        typical.moments = moments(&typical.replay(ruleset).ok()?, &candidate.scores, lead);
        Some(typical)
    }
}

fn moments(game: &Game, scores: &[Score], lead: Option<i32>) -> Vec<Moment> {
    let (end, opening) = (game.moves().len(), game.moves().len() - scores.len());
    let first = |happens: fn(Effect, Color) -> bool| {
        (opening + 1..=end).find(|&ply| {
            let before = &game.positions()[ply - 1];
            let effects = before.effects(game.moves()[ply - 1]).unwrap_or_default();
            effects.iter().any(|&effect| happens(effect, before.turn()))
        })
    };
    let decided = game
        .result()
        .winner()
        .zip(lead)
        .map(|(winner, lead)| opening + drama::moves_to_decide(&drama::leads(scores), winner, lead));
    // Where two fall on one ply, the earlier in this list names it.
    let titles = [
        (Some(end), "The end"),
        (Some(opening), if opening == 0 { "The start" } else { "After the random opening" }),
        (decided, "The winner takes the lead for good"),
        (game.positions().iter().position(|position| position.has_only_kings()), "King against king"),
        (first(|effect, _| matches!(effect, Effect::Removed { .. })), "The first piece falls"),
        (
            first(
                |effect, mover| matches!(effect, Effect::Damaged { piece, cause: Cause::Attack, amount: 1.., .. } if piece.color() != mover),
            ),
            "First blood",
        ),
        (Some((opening + end) / 2), "Halfway"),
    ];
    let by_ply: BTreeMap<_, _> =
        titles.into_iter().rev().filter_map(|(ply, title)| Some((ply?, title))).collect();
    by_ply
        .into_iter()
        .map(|(ply, title)| Moment { ply, title: title.into(), caption: caption(game, ply) })
        .collect()
}

fn caption(game: &Game, ply: usize) -> String {
    let last_move = ply.checked_sub(1).map(|last| {
        let (before, mv) = (&game.positions()[last], game.moves()[last]);
        let dots = if before.turn() == Color::White { "." } else { "..." };
        format!(
            "{}{dots} {}: {}",
            before.move_number(),
            before.san(mv),
            game.ruleset().describe(before, mv).unwrap_or_default()
        )
    });
    let outcome = game.outcome().filter(|_| ply == game.moves().len()).map(|outcome| outcome.describe());
    match (last_move, outcome) {
        (Some(last_move), Some(outcome)) if !last_move.contains(&outcome) => format!("{last_move} {outcome}"),
        (Some(text), _) | (None, Some(text)) => text,
        (None, None) => "No move has been played.".into(),
    }
}
