use std::path::Path;

use rusqlite::Connection;

/// Fills a stopped server's database, of any format, with copies of a game. `changes` sets columns of each copy's row in
/// `games`, and may use its number `n`, from 1.
pub fn copy_game(database: &Path, id: &str, copies: u32, changes: &str) {
    let mut sql = format!(
        "BEGIN; CREATE TEMP TABLE numbers AS
         WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < {copies})
         SELECT n, lower(hex(randomblob(6))) AS new_id FROM up;"
    );
    for (table, key, changes) in [("games", "id", changes), ("seats", "game", ""), ("moves", "game", "")] {
        let changes = if changes.is_empty() { String::new() } else { format!(", {changes}") };
        sql += &format!(
            "CREATE TEMP TABLE copy AS SELECT * FROM {table}, numbers WHERE {key} = '{id}';
             UPDATE copy SET {key} = new_id {changes};
             ALTER TABLE copy DROP n; ALTER TABLE copy DROP new_id;
             INSERT INTO {table} SELECT * FROM copy; DROP TABLE copy;"
        );
    }
    Connection::open(database).unwrap().execute_batch(&(sql + "COMMIT;")).unwrap();
}
