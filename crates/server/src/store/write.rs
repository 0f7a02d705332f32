//! From tables to rows.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use hpchess_rules::Color;
use hpchess_site::{
    error,
    secret::{GameId, TokenHash},
    table::{Fate, Player, Skill, Table},
};
use jiff::Timestamp;
use rusqlite::{Connection, Result, params};

use super::uptime::Uptime;
use crate::limits;

pub enum Write {
    NewGame(Arc<Table>),
    /// From what is stored of a game so far.
    Change {
        old: Arc<Table>,
        new: Arc<Table>,
    },
    /// The side to move is at an untimed game.
    Sighting(GameId),
    Handover {
        key: TokenHash,
        seats: String,
    },
}

/// When a commit is made, by each of the ways to tell.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub(super) uptime: Duration,
    now: Instant,
    date: Timestamp,
}

impl Moment {
    pub(super) fn of(uptime: &Uptime) -> Moment {
        Moment { uptime: uptime.read(), now: uptime.clock.now(), date: uptime.clock.date() }
    }
}

/// Stops at a change to a game that the host has removed, which must not fail the other games in its commit.
pub(super) fn all(connection: &Connection, writes: &[Write], moment: Moment) -> Result<error::Result<()>> {
    for write in writes {
        match write {
            Write::NewGame(table) => {
                insert_game(connection, table)?;
                update_game(connection, table, None, moment)?;
            }
            Write::Change { old, new } => {
                if !update_game(connection, new, Some(old), moment)? {
                    return Ok(Err(super::removed()));
                }
            }
            Write::Sighting(id) => {
                let mut update = connection.prepare_cached("UPDATE games SET seen_ms = ? WHERE id = ?")?;
                update.execute(params![millis(moment.uptime), id.0])?;
            }
            Write::Handover { key, seats } => {
                let now = moment.date.as_millisecond();
                connection.execute("DELETE FROM handovers WHERE expires_ms <= ?", [now])?;
                let row = params![key, now + millis(limits::HANDOVER_LIFE), seats];
                connection
                    .execute("INSERT INTO handovers (key_hash, expires_ms, seats) VALUES (?, ?, ?)", row)?;
            }
        }
    }
    Ok(Ok(()))
}

/// The columns that never change, with blanks in the rest.
fn insert_game(connection: &Connection, table: &Table) -> Result<usize> {
    let sql = "
        INSERT INTO games (
            id, created_ms, ruleset, start_fen, initial_ms, increment_ms, days_per_move, listed,
            updated_ms, revision, result, fen, plies, awake
        ) VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0, 0, '*', '', 0, FALSE)";
    connection.prepare_cached(sql)?.execute(params![
        table.id.0,
        table.created.as_millisecond(),
        table.game.ruleset().to_inline_toml(),
        table.game.start().to_string(),
        table.time_control.map(|control| control.initial_ms as i64),
        table.time_control.map(|control| control.increment_ms as i64),
        table.time_control.and_then(|control| control.days_per_move),
        table.is_listed,
    ])
}

/// Writes only what changed: each page that a commit touches is a page more to sync. Tells whether the game is there.
fn update_game(connection: &Connection, table: &Table, old: Option<&Table>, moment: Moment) -> Result<bool> {
    let (id, game) = (&table.id.0, &table.game);
    let update = |sql, values: &[&dyn rusqlite::ToSql]| connection.prepare_cached(sql)?.execute(values);
    let turn_began_ms = millis(moment.uptime) - millis(table.turn_time.read(moment.now));
    let (updated_ms, fen) = (moment.date.as_millisecond(), game.position().to_string());
    let found = update(
        "UPDATE games SET (updated_ms, revision, turn_began_ms, fen, plies) = (?, ?, ?, ?, ?) WHERE id = ?",
        params![updated_ms, table.revision, turn_began_ms, fen, table.ply() as i64, id],
    )?;
    if found == 0 {
        return Ok(false);
    }
    if let Some(outcome) = game.outcome() {
        let (final_ms, rematch) = (table.final_time.map(millis), table.rematch.as_ref().map(|id| &id.0));
        update(
            "UPDATE games SET (result, reason, final_ms, rematch) = (?, ?, ?, ?) WHERE id = ?",
            params![outcome.result.name(), outcome.reason.name(), final_ms, rematch, id],
        )?;
    }
    if table.long_turn().or(old.and_then(Table::long_turn)).is_some() {
        let due_ms = table.long_turn().map(|turn| turn_began_ms + millis(turn));
        update("UPDATE games SET due_ms = ? WHERE id = ?", params![due_ms, id])?;
    }
    if old.is_some_and(Table::needs_attention) != table.needs_attention() {
        update("UPDATE games SET awake = ? WHERE id = ?", params![table.needs_attention(), id])?;
    }
    write_moves(connection, table, old.map_or(0, Table::ply))?;
    if old.is_none_or(|old| old.open_seat() != table.open_seat()) {
        write_seats(connection, table)?;
    }
    if old.is_some_and(|old| (old.offer, old.last_offer) != (table.offer, table.last_offer)) {
        write_offers(connection, table)?;
    }
    Ok(true)
}

/// No change both takes moves back and plays others.
fn write_moves(connection: &Connection, table: &Table, stored_plies: usize) -> Result<()> {
    let id = &table.id.0;
    if table.ply() < stored_plies {
        let mut delete = connection.prepare_cached("DELETE FROM moves WHERE game = ? AND ply >= ?")?;
        delete.execute(params![id, table.ply() as i64])?;
    }
    let mut insert =
        connection.prepare_cached("INSERT INTO moves (game, ply, uci, clock_ms) VALUES (?, ?, ?, ?)")?;
    for (ply, mv) in table.game.moves().iter().enumerate().skip(stored_plies) {
        insert.execute(params![id, ply as i64, mv.to_string(), table.times.get(ply).copied().map(millis)])?;
    }
    Ok(())
}

fn write_seats(connection: &Connection, table: &Table) -> Result<()> {
    let sql = "REPLACE INTO seats (game, color, name, token_hash, invite_hash, level, elo) VALUES (?, ?, ?, ?, ?, ?, ?)";
    for color in Color::ALL {
        let seat = table.seat(color);
        let (token, invitation, skill) = match seat.player {
            Player::Person(hash) => (Some(hash), None, None),
            Player::Invited(hash) => (None, Some(hash), None),
            Player::Engine(skill) => (None, None, Some(skill)),
        };
        connection.prepare_cached(sql)?.execute(params![
            table.id.0,
            color.name(),
            seat.name.0,
            token,
            invitation,
            skill.map(|skill| skill.level().get()),
            skill.and_then(Skill::elo),
        ])?;
    }
    Ok(())
}

fn write_offers(connection: &Connection, table: &Table) -> Result<()> {
    connection.prepare_cached("DELETE FROM offers WHERE game = ?")?.execute([&table.id.0])?;
    let sql = "INSERT INTO offers (game, id, proposal, made_by, plies, fate, ended_by) VALUES (?, ?, ?, ?, ?, ?, ?)";
    let ended = table.last_offer.map(|ended| (ended.offer, Some(ended.fate), ended.by));
    for (offer, fate, ended_by) in table.offer.map(|offer| (offer, None, None)).into_iter().chain(ended) {
        connection.prepare_cached(sql)?.execute(params![
            table.id.0,
            offer.id,
            offer.proposal.name(),
            offer.by.name(),
            offer.plies,
            fate.map(Fate::name),
            ended_by.map(Color::name),
        ])?;
    }
    Ok(())
}

pub(super) fn millis(time: Duration) -> i64 {
    time.as_millis() as i64
}
