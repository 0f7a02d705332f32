//! A position with all that a board needs to play it, and a move that was played.

use std::{ops::Not, time::Duration};

use hpchess_rules::{Bitboard, Color, Direction, Game, Move, MoveKind, Outcome, Position, Ruleset, Square};
use serde::{Serialize, Serializer};

use super::{SquareName, Text, effect::EffectView, role_key};

#[derive(Debug, Serialize)]
pub struct PositionView {
    fen: Text<Position>,
    turn: &'static str,
    moves: LegalMoves,
    danger: Vec<SquareName>,
    /// Under the rule of check, whether the side to move is in it.
    #[serde(skip_serializing_if = "Not::not")]
    check: bool,
    countdown: Option<Countdown>,
    outcome: Option<OutcomeView>,
}

/// Those of a position, or none once the game is over. Each is worked out as it is written: holding them all cost a
/// busy server more in the allocator than in the rules.
#[derive(Debug)]
struct LegalMoves(Option<Position>);

impl Serialize for LegalMoves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Some(position) = &self.0 else { return serializer.collect_seq([(); 0]) };
        let view = |&mv: &Move| MoveView::new(position, mv).with_reach(position, mv);
        serializer.collect_seq(position.legal_moves().iter().map(view))
    }
}

#[derive(Debug, Serialize)]
pub(super) struct MoveView {
    uci: Text<Move>,
    san: String,
    kind: &'static str,
    from: SquareName,
    to: SquareName,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<SquareName>,
    #[serde(skip_serializing_if = "Option::is_none")]
    promotion: Option<&'static str>,
    #[serde(skip_serializing_if = "Not::not")]
    en_passant: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    facing: Option<Text<Direction>>,
    /// For a turn: where the piece could then go or attack.
    #[serde(skip_serializing_if = "Option::is_none")]
    reach: Option<Vec<SquareName>>,
    effects: Vec<EffectView>,
}

/// One entry of a game's history.
#[derive(Debug, Serialize)]
pub struct PlayedMove {
    #[serde(flatten)]
    mv: MoveView,
    text: String,
    /// The position after the move, like `danger`.
    fen: Text<Position>,
    danger: Vec<SquareName>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock_ms: Option<u128>,
}

/// How long until the counter ends the game.
#[derive(Debug, Serialize)]
struct Countdown {
    reason: &'static str,
    plies_left: u32,
}

#[derive(Debug, Serialize)]
pub struct OutcomeView {
    result: &'static str,
    reason: &'static str,
    winner: Option<&'static str>,
    text: String,
}

impl PositionView {
    pub fn of_game(game: &Game) -> PositionView {
        PositionView::new(game.position(), game.outcome())
    }

    pub fn new(position: &Position, outcome: Option<Outcome>) -> PositionView {
        let mut view = PositionView {
            fen: Text(*position),
            turn: position.turn().name(),
            moves: LegalMoves(outcome.is_none().then_some(*position)),
            danger: Vec::new(),
            check: position.numbers().has_check() && position.is_in_check(position.turn()),
            countdown: None,
            outcome: outcome.map(OutcomeView::new),
        };
        if outcome.is_none() {
            view.danger = kings_in_danger(position);
            view.countdown = Countdown::new(position);
        }
        view
    }
}

impl MoveView {
    pub(super) fn new(position: &Position, mv: Move) -> MoveView {
        MoveView {
            uci: Text(mv),
            san: position.san(mv),
            kind: match mv.kind() {
                MoveKind::Attack => "attack",
                MoveKind::Heal => "heal",
                MoveKind::Castle => "castle",
                MoveKind::Turn => "turn",
                _ => "step",
            },
            from: SquareName(mv.from()),
            to: SquareName(mv.to()),
            target: mv.target().map(SquareName),
            promotion: mv.promotion().map(role_key),
            en_passant: mv.is_en_passant(),
            facing: mv.facing().map(Text),
            reach: None,
            effects: EffectView::list(position, mv),
        }
    }

    fn with_reach(self, position: &Position, mv: Move) -> MoveView {
        let faces = |_: &Direction| {
            position.piece_at(mv.from()).is_some_and(|it| position.numbers().faces(it.color(), it.role()))
        };
        let reach = mv.facing().filter(faces).map(|_| {
            let mut turned = *position;
            turned.play_unchecked(mv);
            let moves = turned.swap_turn().legal_moves();
            let its = moves.iter().filter(|next| next.from() == mv.from() && next.facing().is_none());
            let aims =
                its.map(|next| next.target().filter(|_| next.to() == next.from()).unwrap_or(next.to()));
            let mut seen = Bitboard::EMPTY;
            let is_new = |&square: &Square| {
                let is_new = !seen.contains(square);
                seen |= Bitboard::from(square);
                is_new
            };
            aims.filter(is_new).map(SquareName).collect()
        });
        MoveView { reach, ..self }
    }
}

impl PlayedMove {
    /// A legal move in `before`.
    pub fn new(ruleset: &Ruleset, before: &Position, mv: Move) -> PlayedMove {
        let mut after = *before;
        after.play_unchecked(mv);
        PlayedMove {
            mv: MoveView::new(before, mv),
            text: ruleset.describe(before, mv).unwrap_or_default(),
            fen: Text(after),
            danger: kings_in_danger(&after),
            clock_ms: None,
        }
    }

    /// The game's moves from a ply on. `times` holds the mover's clock after each ply, or nothing.
    pub fn list(game: &Game, from_ply: usize, times: &[Duration]) -> Vec<PlayedMove> {
        let played = |ply: usize| PlayedMove {
            clock_ms: times.get(ply).map(Duration::as_millis),
            ..PlayedMove::new(game.ruleset(), &game.position_at(ply), game.moves()[ply])
        };
        (from_ply..game.moves().len()).map(played).collect()
    }
}

impl Countdown {
    fn new(position: &Position) -> Option<Countdown> {
        let reason = position.counter_reason()?.name();
        Some(Countdown { reason, plies_left: position.counter_limit()?.saturating_sub(position.counter()) })
    }
}

impl OutcomeView {
    pub fn new(outcome: Outcome) -> OutcomeView {
        OutcomeView {
            result: outcome.result.name(),
            reason: outcome.reason.name(),
            winner: outcome.result.winner().map(Color::name),
            text: outcome.describe(),
        }
    }
}

fn kings_in_danger(position: &Position) -> Vec<SquareName> {
    let threatened = Color::ALL.into_iter().filter(|&color| position.threat_to_king(color).is_some());
    threatened.filter_map(|color| position.king(color)).map(SquareName).collect()
}
