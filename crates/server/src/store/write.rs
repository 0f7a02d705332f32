//! From tables to rows.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use hpchess_rules::Color;
use hpchess_site::table::{Fate, Player, Skill, Table};
use rusqlite::{Connection, Result, params};

/// A table's new state.
pub struct Save {
    pub table: Arc<Table>,
    /// What is stored of it so far, unless the game is new.
    pub old: Option<Arc<Table>>,
}

impl Save {
    pub fn whole(table: Arc<Table>) -> Save {
        Save { table, old: None }
    }
}

/// Writes only what changed: each page that a commit touches is a page more to sync.
pub(super) fn save(connection: &Connection, save: &Save, uptime: Duration, now: Instant) -> Result<()> {
    let (table, old) = (&*save.table, save.old.as_deref());
    if old.is_none() {
        insert_game(connection, table)?;
    }
    update_game(connection, table, millis(uptime) - millis(table.turn_time.read(now)))?;
    write_moves(connection, table, old.map_or(0, Table::ply))?;
    if old.is_none_or(|old| old.open_seat() != table.open_seat()) {
        write_seats(connection, table)?;
    }
    if old.is_some_and(|old| (old.offer, old.last_offer) != (table.offer, table.last_offer)) {
        write_offers(connection, table)?;
    }
    if old.is_some_and(Table::needs_attention) != table.needs_attention() {
        let mut update = connection.prepare_cached("UPDATE games SET awake = ? WHERE id = ?")?;
        update.execute(params![table.needs_attention(), table.id.0])?;
    }
    Ok(())
}

/// The columns that never change, with blanks in the rest.
fn insert_game(connection: &Connection, table: &Table) -> Result<usize> {
    let sql = "
        INSERT INTO games (
            id, created_ms, ruleset, start_fen, initial_ms, increment_ms,
            updated_ms, revision, result, fen, plies, awake
        ) VALUES (?, ?, ?, ?, ?, ?, 0, 0, '', '', 0, FALSE)";
    connection.prepare_cached(sql)?.execute(params![
        table.id.0,
        table.created.as_millisecond(),
        table.game.ruleset().to_inline_toml(),
        table.game.start().to_string(),
        table.time_control.map(|control| control.initial_ms as i64),
        table.time_control.map(|control| control.increment_ms as i64),
    ])
}

fn update_game(connection: &Connection, table: &Table, turn_began_ms: i64) -> Result<usize> {
    let game = &table.game;
    let sql = "
        UPDATE games
        SET (updated_ms, revision, turn_began_ms, result, reason, final_ms, rematch, fen, plies)
            = (?, ?, ?, ?, ?, ?, ?, ?, ?)
        WHERE id = ?";
    connection.prepare_cached(sql)?.execute(params![
        jiff::Timestamp::now().as_millisecond(),
        table.revision,
        turn_began_ms,
        game.result().name(),
        game.outcome().map(|outcome| outcome.reason.name()),
        table.final_time.map(millis),
        table.rematch.as_ref().map(|id| &id.0),
        game.position().to_string(),
        table.ply() as i64,
        table.id.0,
    ])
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
