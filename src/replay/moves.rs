//! A row for each move, for a data frame or a spreadsheet.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use hpchess_engine::Score;
use hpchess_lab::evaluation;
use hpchess_rules::{Cause, Color, Effect, GameResult, pgn::Record};
use serde::Serialize;

/// The header of a CSV file, which is written even if no game has a move.
const COLUMNS: &str = "game,white,black,ruleset,ply,fen,side,uci,san,piece,damage_dealt,damage_taken,healed,kills,clock,eval,mate,result,white_points";

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Csv,
    Jsonl,
}

#[derive(Serialize)]
struct Row<'a> {
    game: u64,
    white: &'a str,
    black: &'a str,
    ruleset: &'a str,
    /// From 1.
    ply: usize,
    /// Before the move.
    fen: String,
    side: &'static str,
    uci: String,
    san: String,
    piece: &'static str,
    #[serde(rename = "damage_dealt")]
    dealt: u16,
    /// By the mover, from retaliation and fatigue.
    #[serde(rename = "damage_taken")]
    taken: u16,
    healed: u16,
    kills: u8,
    /// In seconds.
    clock: Option<f64>,
    /// White's, after the move: in pawns, or else in moves to a forced end.
    eval: Option<f64>,
    mate: Option<i64>,
    result: &'static str,
    /// The result again, since a spreadsheet may take `1-0` for a date.
    white_points: Option<f64>,
}

impl Format {
    pub fn begin(self, out: &mut impl Write) -> io::Result<()> {
        if self == Format::Csv { writeln!(out, "{COLUMNS}") } else { Ok(()) }
    }

    pub fn write(self, out: &mut impl Write, number: u64, record: &Record) -> io::Result<()> {
        let names = [record.tag("White"), record.tag("Black"), Some(record.game().ruleset().name())];
        let names = names.map(|name| name.unwrap_or_default());
        let [white, black, ruleset] =
            names.map(|name| if self == Format::Csv { as_text(name) } else { name.into() });
        let mut rows = rows(number, record, [&white, &black, &ruleset]);
        if self == Format::Jsonl {
            return rows.try_for_each(|row| writeln!(out, "{}", serde_json::to_string(&row)?));
        }
        // A game is gathered first, so that a failure to write is the output's own error.
        let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        rows.try_for_each(|row| table.serialize(row))?;
        table.flush()?;
        out.write_all(table.get_ref())
    }
}

fn rows<'a>(
    game: u64,
    record: &'a Record,
    [white, black, ruleset]: [&'a str; 3],
) -> impl Iterator<Item = Row<'a>> {
    (1..).zip(record.game().plies().zip(record.annotations())).map(
        move |(ply, ((position, mv), annotation))| {
            let (mut dealt, mut taken, mut healed, mut kills) = (0, 0, 0, 0);
            for effect in &position.effects(mv).expect("the move was played") {
                match *effect {
                    Effect::Damaged { amount, cause: Cause::Attack, .. } => dealt += u16::from(amount),
                    Effect::Damaged { amount, .. } => taken += u16::from(amount),
                    Effect::Healed { amount, .. } => healed += u16::from(amount),
                    Effect::Removed { cause: Cause::Attack, .. } => kills += 1,
                    _ => {}
                }
            }
            let (eval, mate) =
                match annotation.comments.iter().rev().find_map(|comment| evaluation::read(comment)) {
                    Some(Score::Centipawns(value)) => (Some(f64::from(value) / 100.0), None),
                    Some(Score::Win(moves)) => (None, Some(i64::from(moves))),
                    Some(Score::Loss(moves)) => (None, Some(-i64::from(moves))),
                    None => (None, None),
                };
            Row {
                game,
                white,
                black,
                ruleset,
                ply,
                fen: position.to_string(),
                side: position.turn().name(),
                uci: mv.to_string(),
                san: position.san(mv),
                piece: position.piece_at(mv.from()).map_or("", |piece| piece.role().name(position.variant())),
                dealt,
                taken,
                healed,
                kills,
                clock: annotation.clock.map(|time| time.as_secs_f64()),
                eval,
                mate,
                result: record.result().name(),
                white_points: match record.result() {
                    GameResult::Win(winner) => Some(f64::from(winner == Color::White)),
                    GameResult::Draw => Some(0.5),
                    GameResult::Undecided => None,
                },
            }
        },
    )
}

/// A spreadsheet would run a cell that starts like a formula, and change one that starts like a number or a date. An
/// apostrophe before it keeps it as text.
fn as_text(name: &str) -> Cow<'_, str> {
    let is_risky =
        name.trim_start().starts_with(|first: char| first.is_numeric() || "=+-@＝＋－＠".contains(first));
    if is_risky { format!("'{name}").into() } else { name.into() }
}
