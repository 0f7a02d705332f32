//! A game as its players and watchers see it. No token or hash is ever part of it.

use hpchess_engine::time::Instant;
use hpchess_rules::{Color, Move, Position};
use serde::Serialize;

use super::{PlayedMove, PositionView, RulesetView, Text, position::OutcomeView};
use crate::{
    secret::GameId,
    table::{
        EndedOffer, Name, Offer, Opponent, Player, Proposal, Seat, Sides, Skill, Summary, Table, TimeControl,
    },
};

#[derive(Debug, Serialize)]
pub struct GameView {
    id: GameId,
    ply: usize,
    revision: u32,
    fen: Text<Position>,
    result: &'static str,
    reason: Option<&'static str>,
    players: Players,
    clock: Option<ClockView>,
    offer: Option<OfferView>,
    last_offer: Option<EndedOfferView>,
    next_offer_id: u32,
    can_abort: bool,
    absence: Option<AbsenceView>,
    rematch: Option<GameId>,
    position: PositionView,
    /// `history` replaces whatever the client has from this ply on.
    history_from: usize,
    history: Vec<PlayedMove>,
    #[serde(flatten)]
    whole: Option<Whole>,
}

/// What an update leaves out.
#[derive(Debug, Serialize)]
struct Whole {
    variant: &'static str,
    ruleset: RulesetView,
    opponent: Opponent,
    listed: bool,
    start_fen: Text<Position>,
    moves: Vec<Text<Move>>,
    /// The colours that the asker holds.
    seats: Vec<&'static str>,
}

#[derive(Debug, Serialize)]
struct Players {
    white: PlayerView,
    black: PlayerView,
}

#[derive(Debug, Serialize)]
struct PlayerView {
    name: Name,
    level: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    elo: Option<u16>,
    joined: bool,
}

#[derive(Debug, Serialize)]
pub struct ClockView {
    #[serde(flatten)]
    control: TimeControl,
    white_ms: u128,
    black_ms: u128,
    running: Option<&'static str>,
    /// The database cannot be written, so nobody can move.
    paused: bool,
}

/// How long it is until a claim may be made against each player who is away.
#[derive(Debug, Serialize)]
pub struct AbsenceView {
    white_ms: Option<u128>,
    black_ms: Option<u128>,
}

#[derive(Debug, Serialize)]
struct OfferView {
    id: u32,
    offer: Proposal,
    by: &'static str,
    plies: Option<u8>,
}

#[derive(Debug, Serialize)]
struct EndedOfferView {
    #[serde(flatten)]
    offer: OfferView,
    end: &'static str,
    ended_by: Option<&'static str>,
}

/// A line in a list of games.
#[derive(Debug, Serialize)]
pub struct SummaryView {
    id: GameId,
    ruleset: RulesetView,
    opponent: Opponent,
    listed: bool,
    players: Players,
    clock: Option<TimeControl>,
    time_left_ms: Option<u128>,
    fen: Text<Position>,
    turn: &'static str,
    ply: u32,
    outcome: Option<OutcomeView>,
    offer: Option<OfferView>,
    rematch: Option<GameId>,
    updated_ms: i64,
}

impl GameView {
    /// The game from its first move.
    pub fn whole(table: &Table, sides: Sides, now: Instant) -> GameView {
        GameView::since(table, sides, 0, now)
    }

    /// The game with the history of only its later moves.
    pub fn since(table: &Table, sides: Sides, from_ply: usize, now: Instant) -> GameView {
        let game = &table.game;
        let whole = Whole {
            variant: game.ruleset().variant().name(),
            ruleset: RulesetView::new(game.ruleset()),
            opponent: table.opponent(),
            listed: table.is_listed,
            start_fen: Text(*game.start()),
            moves: game.moves().iter().copied().map(Text).collect(),
            seats: sides.colors().map(Color::name).collect(),
        };
        GameView { whole: Some(whole), ..GameView::update(table, from_ply, now) }
    }

    /// What a client that has the game needs after a change. Its size does not grow with the game.
    pub fn update(table: &Table, from_ply: usize, now: Instant) -> GameView {
        let game = &table.game;
        GameView {
            id: table.id.clone(),
            ply: table.ply(),
            revision: table.revision,
            fen: Text(*game.position()),
            result: game.result().name(),
            reason: game.outcome().map(|outcome| outcome.reason.name()),
            players: Players::new(&table.seats),
            clock: ClockView::new(table, now),
            offer: table.offer.map(OfferView::new),
            last_offer: table.last_offer.map(EndedOfferView::new),
            next_offer_id: table.next_offer_id(),
            can_abort: table.can_abort() && !table.is_over(),
            absence: AbsenceView::new(table, now),
            rematch: table.rematch.clone(),
            position: PositionView::of_game(game),
            history_from: from_ply.min(table.ply()),
            history: PlayedMove::list(game, from_ply, &table.times),
            whole: None,
        }
    }
}

impl Players {
    fn new(seats: &[Seat; 2]) -> Players {
        let [white, black] = seats.each_ref().map(|seat| PlayerView {
            name: seat.name.clone(),
            level: seat.player.skill().map(|skill| skill.level().get()),
            elo: seat.player.skill().and_then(Skill::elo),
            joined: !matches!(seat.player, Player::Invited(_)),
        });
        Players { white, black }
    }
}

impl ClockView {
    pub(super) fn new(table: &Table, now: Instant) -> Option<ClockView> {
        let paused = table.running_clock().is_some() && !table.turn_time.is_running();
        Some(ClockView {
            control: table.time_control?,
            white_ms: table.time_left(Color::White, now)?.as_millis(),
            black_ms: table.time_left(Color::Black, now)?.as_millis(),
            running: table.running_clock().filter(|_| !paused && !table.engine_waits).map(Color::name),
            paused,
        })
    }
}

impl AbsenceView {
    pub(super) fn new(table: &Table, now: Instant) -> Option<AbsenceView> {
        let [white_ms, black_ms] = Color::ALL.map(|color| Some(table.countdown(color, now)?.as_millis()));
        white_ms.or(black_ms).and(Some(AbsenceView { white_ms, black_ms }))
    }
}

impl OfferView {
    fn new(Offer { id, proposal, by, plies }: Offer) -> OfferView {
        OfferView { id, offer: proposal, by: by.name(), plies }
    }
}

impl EndedOfferView {
    fn new(EndedOffer { offer, fate, by }: EndedOffer) -> EndedOfferView {
        EndedOfferView { offer: OfferView::new(offer), end: fate.name(), ended_by: by.map(Color::name) }
    }
}

impl SummaryView {
    pub fn new(summary: Summary) -> SummaryView {
        SummaryView {
            ruleset: RulesetView::new(&summary.ruleset),
            opponent: Opponent::between(&summary.seats),
            players: Players::new(&summary.seats),
            listed: summary.is_listed,
            clock: summary.time_control,
            time_left_ms: summary.days_left().map(|left| left.as_millis()),
            fen: Text(summary.position),
            turn: summary.position.turn().name(),
            ply: summary.plies,
            outcome: summary.outcome.map(OutcomeView::new),
            offer: summary.offer.map(OfferView::new),
            rematch: summary.rematch,
            updated_ms: summary.updated.as_millisecond(),
            id: summary.id,
        }
    }
}
