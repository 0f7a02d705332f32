use hpchess_rules::{Cause, Direction, Effect, Square};
use serde::Serialize;

use super::Text;

/// `piece` is a FEN letter, and `hp` is what the piece has afterward.
#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum EffectView {
    Moved { piece: char, from: Text<Square>, to: Text<Square> },
    Damaged { piece: char, square: Text<Square>, amount: u8, hp: u8, cause: &'static str },
    Healed { piece: char, square: Text<Square>, amount: u8, hp: u8 },
    Removed { piece: char, square: Text<Square>, cause: &'static str },
    Turned { piece: char, square: Text<Square>, facing: Text<Direction> },
    Promoted { piece: char, square: Text<Square>, into: char, hp: u8 },
}

impl EffectView {
    pub fn list(effects: &[Effect]) -> Vec<EffectView> {
        effects.iter().copied().map(EffectView::new).collect()
    }

    fn new(effect: Effect) -> EffectView {
        match effect {
            Effect::Moved { piece, from, to } => {
                EffectView::Moved { piece: piece.letter(), from: Text(from), to: Text(to) }
            }
            Effect::Damaged { piece, square, amount, cause } => {
                let (hp, cause) = (piece.hp() - amount, cause_name(cause));
                EffectView::Damaged { piece: piece.letter(), square: Text(square), amount, hp, cause }
            }
            Effect::Healed { piece, square, amount } => EffectView::Healed {
                piece: piece.letter(),
                square: Text(square),
                amount,
                hp: piece.hp() + amount,
            },
            Effect::Removed { piece, square, cause } => {
                EffectView::Removed { piece: piece.letter(), square: Text(square), cause: cause_name(cause) }
            }
            Effect::Turned { piece, square, facing } => {
                EffectView::Turned { piece: piece.letter(), square: Text(square), facing: Text(facing) }
            }
            Effect::Promoted { piece, square, into } => EffectView::Promoted {
                piece: piece.letter(),
                square: Text(square),
                into: into.letter(),
                hp: into.hp(),
            },
            other => unreachable!("{other:?} has no JSON"),
        }
    }
}

fn cause_name(cause: Cause) -> &'static str {
    match cause {
        Cause::Attack => "attack",
        Cause::Retaliation => "retaliation",
        Cause::Fatigue => "fatigue",
        other => unreachable!("{other:?} has no JSON"),
    }
}
