//! From tables to rows.

use std::{sync::Arc, time::Duration};

use hpchess_rules::Color;
use rusqlite::{Connection, Result, params};

use crate::table::{Player, Table};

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
pub(super) fn commit(connection: &mut Connection, saves: impl Iterator<Item = Save>) -> Result<()> {
    let transaction = connection.transaction()?;
    for Save { table, old } in saves {
        let old = old.as_deref();
        if old.is_none() {
            insert_game(&transaction, &table)?;
        }
        update_game(&transaction, &table)?;
        write_moves(&transaction, &table, old.map_or(0, Table::ply))?;
        if old.is_none_or(|old| old.open_seat() != table.open_seat()) {
            write_seats(&transaction, &table)?;
        }
        if old.is_some_and(Table::needs_attention) != table.needs_attention() {
            let mut update = transaction.prepare_cached("UPDATE games SET awake = ? WHERE id = ?")?;
            update.execute(params![table.needs_attention(), table.id.0])?;
        }
    }
    transaction.commit()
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

fn update_game(connection: &Connection, table: &Table) -> Result<usize> {
    let game = &table.game;
    let sql = "
        UPDATE games
        SET (updated_ms, revision, offer, offer_by, result, reason, final_ms, rematch, fen, plies)
            = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        WHERE id = ?";
    connection.prepare_cached(sql)?.execute(params![
        jiff::Timestamp::now().as_millisecond(),
        table.revision,
        table.offer.map(|offer| offer.proposal.name()),
        table.offer.map(|offer| offer.by.name()),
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
    let sql =
        "REPLACE INTO seats (game, color, name, token_hash, invite_hash, level) VALUES (?, ?, ?, ?, ?, ?)";
    for color in Color::ALL {
        let seat = table.seat(color);
        let (token, invitation, level) = match seat.player {
            Player::Person(hash) => (Some(hash), None, None),
            Player::Invited(hash) => (None, Some(hash), None),
            Player::Engine(level) => (None, None, Some(level.get())),
        };
        connection.prepare_cached(sql)?.execute(params![
            table.id.0,
            color.name(),
            seat.name.0,
            token,
            invitation,
            level
        ])?;
    }
    Ok(())
}

fn millis(time: Duration) -> i64 {
    time.as_millis() as i64
}
