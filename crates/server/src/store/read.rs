//! From rows to tables.

use std::time::Duration;

use hpchess_engine::{Level, Strength};
use hpchess_rules::{Color, Game, Outcome, Position, Ruleset};
use hpchess_site::{
    secret::{GameId, TokenHash},
    table::{
        Attendance, EndedOffer, Fate, Name, Offer, Player, Proposal, Seat, Skill, Stopwatch, Summary, Table,
        TimeControl,
    },
};
use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Params, Row, params};

use super::write::millis;

/// A fault of SQLite's, or a row that does not make sense.
pub(super) type Error = Box<dyn std::error::Error + Send + Sync>;
pub(super) type Result<T, E = Error> = std::result::Result<T, E>;

/// A game's row, with its seats and offers.
pub(super) struct Header {
    pub(super) summary: Summary,
    created: Timestamp,
    last_offer: Option<EndedOffer>,
    start_fen: String,
    revision: u32,
    final_time: Option<Duration>,
    unseen: Duration,
}

pub(super) struct StoredGame {
    header: Header,
    moves: Vec<(String, Option<Duration>)>,
}

impl StoredGame {
    pub(super) fn plies(&self) -> usize {
        self.moves.len()
    }

    pub(super) fn into_table(self) -> Result<Table> {
        let Header { summary, created, last_offer, start_fen, revision, final_time, unseen } = self.header;
        let Summary {
            id, ruleset, seats, time_control, is_listed, turn_time, outcome, offer, rematch, ..
        } = summary;
        let mut game = Game::from_fen(ruleset, &start_fen)?;
        for (uci, _) in &self.moves {
            game.play(game.position().parse_uci(uci)?)?;
        }
        if let Some(outcome) = outcome.filter(|outcome| !outcome.reason.follows_from_board()) {
            game.end(outcome)?;
        }
        let times = self.moves.iter().filter_map(|&(_, time)| time).collect();
        let mut attendance = [Attendance::default(); 2];
        if time_control.is_none() {
            attendance[game.position().turn() as usize].unseen = Stopwatch::stopped_at(unseen);
        }
        Ok(Table {
            id,
            created,
            game,
            seats,
            time_control,
            is_listed,
            times,
            final_time,
            revision,
            offer,
            last_offer,
            rematch,
            turn_time: Stopwatch::stopped_at(turn_time),
            attendance,
            engine_waits: false,
            engine_would_draw: false,
        })
    }
}

pub(super) fn stored_game(
    connection: &Connection,
    id: GameId,
    uptime: Duration,
) -> Result<Option<StoredGame>> {
    // Each statement would otherwise see the commits since the one before.
    let _snapshot = connection.unchecked_transaction()?;
    let Some(header) = header(connection, id, uptime)? else { return Ok(None) };
    let mut select =
        connection.prepare_cached("SELECT uci, clock_ms FROM moves WHERE game = ? ORDER BY ply")?;
    let moves = select
        .query_and_then([&header.summary.id.0], |row| Ok((row.get("uci")?, duration(row, "clock_ms")?)))?;
    Ok(Some(StoredGame { moves: moves.collect::<Result<_>>()?, header }))
}

pub(super) fn header(connection: &Connection, id: GameId, uptime: Duration) -> Result<Option<Header>> {
    let sql = "
        SELECT *, max(?1 - turn_began_ms, 0) AS turn_ms, max(?1 - seen_ms, 0) AS unseen_ms FROM games WHERE id = ?2";
    let mut select = connection.prepare_cached(sql)?;
    let mut rows = select.query(params![millis(uptime), id.0])?;
    let Some(row) = rows.next()? else { return Ok(None) };
    let text = |column| row.get::<_, String>(column);
    let maybe_text = |column| row.get::<_, Option<String>>(column);

    let ruleset: Ruleset = text("ruleset")?.parse()?;
    let outcome = match maybe_text("reason")? {
        Some(reason) => Some(Outcome { result: text("result")?.parse()?, reason: reason.parse()? }),
        None => None,
    };
    let (offer, last_offer) = offers(connection, &id)?;
    let clock = row.get::<_, Option<u32>>("initial_ms")?.zip(row.get::<_, Option<u32>>("increment_ms")?);
    let days_per_move = row.get("days_per_move")?;
    let summary = Summary {
        updated: Timestamp::from_millisecond(row.get("updated_ms")?)?,
        position: Position::from_fen(&text("fen")?, &ruleset)?,
        plies: row.get("plies")?,
        seats: [seat(connection, &id, Color::White)?, seat(connection, &id, Color::Black)?],
        time_control: clock.map(|(initial, increment)| TimeControl {
            initial_ms: initial.into(),
            increment_ms: increment.into(),
            days_per_move,
        }),
        is_listed: row.get("listed")?,
        turn_time: duration(row, "turn_ms")?.unwrap_or_default(),
        offer,
        rematch: maybe_text("rematch")?.map(GameId),
        id,
        ruleset,
        outcome,
    };
    Ok(Some(Header {
        summary,
        created: Timestamp::from_millisecond(row.get("created_ms")?)?,
        last_offer,
        start_fen: text("start_fen")?,
        revision: row.get("revision")?,
        final_time: duration(row, "final_ms")?,
        unseen: duration(row, "unseen_ms")?.unwrap_or_default(),
    }))
}

pub(super) fn summaries(connection: &Connection, ids: Vec<GameId>, uptime: Duration) -> Result<Vec<Summary>> {
    // The host may remove a game between the statements that read it.
    let _snapshot = connection.unchecked_transaction()?;
    let headers = ids.into_iter().filter_map(|id| header(connection, id, uptime).transpose());
    headers.map(|header| Ok(header?.summary)).collect()
}

pub(super) fn ids(connection: &Connection, sql: &str, values: impl Params) -> Result<Vec<GameId>> {
    let mut select = connection.prepare_cached(sql)?;
    Ok(select.query_map(values, |row| row.get(0).map(GameId))?.collect::<rusqlite::Result<_>>()?)
}

pub(super) fn missing(connection: &Connection, ids: Vec<GameId>) -> Result<Vec<GameId>> {
    let mut select = connection.prepare_cached("SELECT 1 FROM games WHERE id = ?")?;
    let absent = |id: GameId| select.exists([&id.0]).map(|exists| (!exists).then_some(id)).transpose();
    Ok(ids.into_iter().filter_map(absent).collect::<rusqlite::Result<_>>()?)
}

pub(super) fn handover(connection: &Connection, key: TokenHash, date: Timestamp) -> Result<Option<String>> {
    let sql = "SELECT seats FROM handovers WHERE key_hash = ? AND expires_ms > ?";
    Ok(connection.query_row(sql, params![key, date.as_millisecond()], |row| row.get(0)).optional()?)
}

fn seat(connection: &Connection, id: &GameId, color: Color) -> Result<Seat> {
    let mut select = connection.prepare_cached("SELECT * FROM seats WHERE game = ? AND color = ?")?;
    let (name, token, invitation, skill) = select.query_row([&id.0, color.name()], |row| {
        let elo = Option::and_then(row.get("elo")?, Strength::new).map(Skill::Elo);
        let level = Option::and_then(row.get("level")?, Level::new).map(Skill::Level);
        Ok((row.get("name")?, row.get("token_hash")?, row.get("invite_hash")?, elo.or(level)))
    })?;
    let player = match (token, invitation) {
        (Some(hash), _) => Player::Person(hash),
        (_, Some(hash)) => Player::Invited(hash),
        _ => Player::Engine(skill.ok_or("a seat has no player")?),
    };
    Ok(Seat { player, name: Name(name) })
}

/// The standing offer, and the one that ended last.
fn offers(connection: &Connection, id: &GameId) -> Result<(Option<Offer>, Option<EndedOffer>)> {
    let mut select = connection.prepare_cached("SELECT * FROM offers WHERE game = ?")?;
    let (mut rows, mut standing, mut ended) = (select.query([&id.0])?, None, None);
    while let Some(row) = rows.next()? {
        let offer = Offer {
            id: row.get("id")?,
            proposal: one_of(row, "proposal", &Proposal::ALL, Proposal::name)?.ok_or("an unknown offer")?,
            by: one_of(row, "made_by", &Color::ALL, Color::name)?.ok_or("an offer by nobody")?,
            plies: row.get("plies")?,
        };
        let by = one_of(row, "ended_by", &Color::ALL, Color::name)?;
        match one_of(row, "fate", &Fate::ALL, Fate::name)? {
            Some(fate) => ended = Some(EndedOffer { offer, fate, by }),
            None => standing = Some(offer),
        }
    }
    Ok((standing, ended))
}

fn one_of<T: Copy>(row: &Row<'_>, column: &str, all: &[T], name: fn(T) -> &'static str) -> Result<Option<T>> {
    let text: Option<String> = row.get(column)?;
    Ok(all.iter().copied().find(|&known| text.as_deref() == Some(name(known))))
}

fn duration(row: &Row<'_>, column: &str) -> Result<Option<Duration>> {
    Ok(row.get::<_, Option<i64>>(column)?.map(u64::try_from).transpose()?.map(Duration::from_millis))
}
