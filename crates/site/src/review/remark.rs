//! What a review says of a move in PGN: `[%eval -2.10] Mistake. d4 was better.` Only this file writes or reads it.

use hpchess_engine::Score;
use hpchess_lab::evaluation;
use hpchess_rules::{Move, Position};

use super::{Judgement, Verdict, for_white};

const JUDGEMENTS: [Judgement; 3] = [Judgement::Inaccuracy, Judgement::Mistake, Judgement::Blunder];

#[derive(Debug)]
pub struct Remark {
    /// The `[%eval]` command as it is spelled. A move that ends the game has none.
    command: String,
    /// White's score after the move.
    pub evaluation: Option<Score>,
    /// Empty unless the move is at fault.
    pub words: String,
    /// With the move that was better.
    pub fault: Option<(Judgement, Move)>,
}

impl Remark {
    /// Of a move that was played in `position`.
    pub fn new(position: &Position, verdict: &Verdict, ends_game: bool) -> Remark {
        let mover = position.turn();
        let evaluation = (!ends_game).then(|| evaluation::of_move(for_white(verdict.played, mover), mover));
        let fault = verdict.judgement.zip(verdict.best_line.first().copied());
        Remark {
            command: evaluation.map(evaluation::write).unwrap_or_default(),
            evaluation,
            words: fault.map(|(judgement, mv)| words(judgement, &position.san(mv))).unwrap_or_default(),
            fault,
        }
    }

    /// Takes the last remark out of a move's comments. Words with no evaluation before them are a person's own,
    /// however like a review's they are, unless the move ends the game.
    pub fn take(comments: &mut Vec<String>, position: &Position, ends_game: bool) -> Option<Remark> {
        let (index, (remark, rest)) = comments.iter().enumerate().rev().find_map(|(index, comment)| {
            let (before, command, after) = split(comment).or(ends_game.then_some(("", "", comment)))?;
            let fault = fault_in(after, position);
            let (words, after) = if fault.is_some() { (after, "") } else { ("", after) };
            let remark = Remark {
                command: command.into(),
                evaluation: evaluation::read(command),
                words: words.into(),
                fault,
            };
            (!command.is_empty() || fault.is_some()).then(|| (index, (remark, joined(before, after))))
        })?;
        comments.splice(index..=index, Some(rest).filter(|rest| !rest.is_empty()));
        Some(remark)
    }

    /// Empty if there is nothing to say.
    pub fn comment(&self) -> String {
        joined(&self.command, &self.words)
    }
}

fn words(judgement: Judgement, better: &str) -> String {
    let name = match judgement {
        Judgement::Inaccuracy => "Inaccuracy",
        Judgement::Mistake => "Mistake",
        Judgement::Blunder => "Blunder",
    };
    format!("{name}. {better} was better.")
}

fn fault_in(text: &str, position: &Position) -> Option<(Judgement, Move)> {
    let better = text.split(' ').nth(1)?;
    let judgement = JUDGEMENTS.into_iter().find(|&judgement| words(judgement, better) == text)?;
    Some((judgement, position.parse_move(better).ok()?))
}

/// A comment's `[%eval]` command, between what stands before and after it.
fn split(comment: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = comment.split_at(comment.find(evaluation::COMMAND)?);
    let (command, after) = rest.split_at(rest.find(']')? + 1);
    Some((before.trim(), command, after.trim()))
}

fn joined(first: &str, second: &str) -> String {
    format!("{first} {second}").trim().into()
}
