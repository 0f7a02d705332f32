//! From tables to rows.

use std::{sync::Arc, time::Duration};

use hpchess_rules::Color;
use rusqlite::{Connection, Result, params};

use crate::table::{Player, Table};

/// A table's new state.
pub struct Save {
    pub table: Arc<Table>,
    /// The moves before this ply are stored already.
    pub from_ply: usize,
    /// Whether the game is new or its seats have changed.
    pub seats: bool,
}

impl Save {
    pub fn whole(table: Arc<Table>) -> Save {
        Save { table, from_ply: 0, seats: true }
    }
}

pub(super) fn commit(connection: &mut Connection, saves: &[Save]) -> Result<()> {
    let transaction = connection.transaction()?;
    for Save { table, from_ply, seats } in saves {
        write_game(&transaction, table)?;
        write_moves(&transaction, table, *from_ply)?;
        if *seats {
            write_seats(&transaction, table)?;
        }
    }
    transaction.commit()
}

fn write_game(connection: &Connection, table: &Table) -> Result<usize> {
    let game = &table.game;
    let sql = "
        INSERT INTO games (
            id, created_ms, ruleset, start_fen, initial_ms, increment_ms,
            updated_ms, revision, offer, offer_by, result, reason, final_ms, rematch, fen, plies, awake
        ) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17)
        ON CONFLICT (id) DO UPDATE SET
            (updated_ms, revision, offer, offer_by, result, reason, final_ms, rematch, fen, plies, awake)
            = (?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17)";
    connection.prepare_cached(sql)?.execute(params![
        table.id.0,
        table.created.as_millisecond(),
        game.ruleset().to_inline_toml(),
        game.start().to_string(),
        table.time_control.map(|control| control.initial_ms as i64),
        table.time_control.map(|control| control.increment_ms as i64),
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
        table.needs_attention(),
    ])
}

fn write_moves(connection: &Connection, table: &Table, from_ply: usize) -> Result<()> {
    let id = &table.id.0;
    connection
        .prepare_cached("DELETE FROM moves WHERE game = ? AND ply >= ?")?
        .execute(params![id, from_ply as i64])?;
    let mut insert =
        connection.prepare_cached("INSERT INTO moves (game, ply, uci, clock_ms) VALUES (?, ?, ?, ?)")?;
    for (ply, mv) in table.game.moves().iter().enumerate().skip(from_ply) {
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
