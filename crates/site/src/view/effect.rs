use hpchess_rules::{Cause, Direction, Effect, Move, MoveKind, Numbers, Position, Style};
use serde::Serialize;

use super::{SquareName, Text};

/// `piece` is a FEN letter, and `hp` is what the piece has afterward.
#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum EffectView {
    Moved {
        piece: char,
        from: SquareName,
        to: SquareName,
    },
    Damaged {
        piece: char,
        square: SquareName,
        amount: u8,
        hp: u8,
        cause: &'static str,
        #[serde(flatten)]
        blow: Option<Blow>,
    },
    Healed {
        piece: char,
        square: SquareName,
        amount: u8,
        hp: u8,
    },
    Removed {
        piece: char,
        square: SquareName,
        cause: &'static str,
    },
    Turned {
        piece: char,
        square: SquareName,
        facing: Text<Direction>,
        /// Whether its facing makes no difference.
        pass: bool,
    },
    Promoted {
        piece: char,
        square: SquareName,
        into: char,
        hp: u8,
    },
}

/// What made an attack's damage differ from the attacker's attack value.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Blow {
    /// The damage that the target's armour stopped.
    #[serde(skip_serializing_if = "is_zero")]
    pub armour: u8,
    #[serde(skip_serializing_if = "is_zero")]
    pub bonus: u8,
    /// `flank` or `rear`, if there is a bonus.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub angle: Option<&'static str>,
}

fn is_zero(amount: &u8) -> bool {
    *amount == 0
}

impl Blow {
    pub fn of(position: &Position, mv: Move) -> Option<Blow> {
        let (numbers, at) = (position.numbers(), mv.target().filter(|_| mv.kind() == MoveKind::Attack)?);
        let (attacker, target) = (numbers.kind_of(position.piece_at(mv.from())?), position.piece_at(at)?);
        let from = if attacker.style() == Style::Strike { mv.to() } else { mv.from() };
        let bonus = numbers.flanking_bonus(from, target, at);
        let is_level = match target.facing() {
            Direction::North | Direction::South => from.rank() == at.rank(),
            Direction::East | Direction::West => from.file() == at.file(),
        };
        let armour = numbers.kind_of(target).armour().min(attacker.attack().saturating_add(bonus));
        Some(Blow { armour, bonus, angle: (bonus > 0).then_some(if is_level { "flank" } else { "rear" }) })
    }
}

impl EffectView {
    pub fn list(position: &Position, mv: Move) -> Vec<EffectView> {
        let blow = Blow::of(position, mv);
        position
            .effects(mv)
            .unwrap_or_default()
            .iter()
            .map(|&effect| EffectView::new(effect, blow, position.numbers()))
            .collect()
    }

    fn new(effect: Effect, blow: Option<Blow>, numbers: &Numbers) -> EffectView {
        match effect {
            Effect::Moved { piece, from, to } => {
                EffectView::Moved { piece: piece.letter(), from: SquareName(from), to: SquareName(to) }
            }
            Effect::Damaged { piece, square, amount, cause } => {
                let blow = blow.filter(|_| cause == Cause::Attack);
                let (hp, cause) = (piece.hp() - amount, cause_name(cause));
                EffectView::Damaged {
                    piece: piece.letter(),
                    square: SquareName(square),
                    amount,
                    hp,
                    cause,
                    blow,
                }
            }
            Effect::Healed { piece, square, amount } => EffectView::Healed {
                piece: piece.letter(),
                square: SquareName(square),
                amount,
                hp: piece.hp() + amount,
            },
            Effect::Removed { piece, square, cause } => EffectView::Removed {
                piece: piece.letter(),
                square: SquareName(square),
                cause: cause_name(cause),
            },
            Effect::Turned { piece, square, facing } => EffectView::Turned {
                piece: piece.letter(),
                square: SquareName(square),
                facing: Text(facing),
                pass: numbers.passes(piece.color(), piece.role()),
            },
            Effect::Promoted { piece, square, into } => EffectView::Promoted {
                piece: piece.letter(),
                square: SquareName(square),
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
