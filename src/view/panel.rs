//! The facts beside the board.

use anstyle::AnsiColor;
use hpchess_rules::{Color, Direction, Position, Role};

use super::{BOLD, Board, DIM, Look, NOTICE, count, numbered_move};

const BAR: usize = 15;
const NAME: usize = 19;
/// A limit on quiet moves is worth a mention once it is this near, in plies.
const NEAR: u32 = 40;

/// One line for each of the board's sixteen, with each player at their own end.
pub fn lines(board: &Board<'_>) -> [String; 16] {
    let bottom = if board.flipped { Color::Black } else { Color::White };
    let position = board.position();
    let mut lines = <[String; 16]>::default();
    lines[..2].clone_from_slice(&player(board, !bottom));
    lines[14..].clone_from_slice(&player(board, bottom));
    if let Some(last) = board.ply.checked_sub(1) {
        lines[4] = format!("Last: {}", numbered_move(board.game, last));
    }
    let is_over = board.ply == board.game.moves().len() && board.game.outcome().is_some();
    lines[5] = if is_over { "Game over".into() } else { format!("{} to move", position.turn()) };
    lines[6] = countdown(position).filter(|_| !is_over).unwrap_or_default();

    let attacks = Role::ALL.map(|role| format!("{}{}", role.letter(), position.numbers().attack(role)));
    lines[9] = format!("{DIM}Attack values{DIM:#}");
    lines[10] = format!("{DIM}{}{DIM:#}", attacks.join(" "));
    let key = if position.numbers().has_facing() {
        Direction::ALL
            .map(|way| format!("{}{}", way.letter().to_ascii_uppercase(), board.arrow(way)))
            .join("  ")
    } else {
        format!("{} is the healer, Q", if board.look == Look::Figures { "✚" } else { "Q+" })
    };
    lines[11] = format!("{DIM}{key}{DIM:#}");
    lines
}

fn player(board: &Board<'_>, color: Color) -> [String; 2] {
    let name = &board.players[color as usize];
    let name = if *name == color.to_string() { String::new() } else { name.chars().take(NAME).collect() };
    let position = board.position();
    let (hp, full) = (usize::from(position.king_hp(color)), usize::from(position.numbers().hp(Role::King)));
    let filled = (hp * BAR).div_ceil(full);
    let (solid, hollow) = if board.look == Look::Figures { ("█", "░") } else { ("#", "-") };
    let health =
        [AnsiColor::Red, AnsiColor::Yellow, AnsiColor::Green][hp.saturating_sub(1) * 3 / full].on_default();
    let bar = format!("{health}{}{health:#}{}", solid.repeat(filled), hollow.repeat(BAR - filled));
    [format!("{BOLD}{color}{BOLD:#} {name}"), format!("King {hp:>2}/{full} {bar}")]
}

/// The moves left until the counter ends the game.
fn countdown(position: &Position) -> Option<String> {
    let plies = position.counter_limit()?.saturating_sub(position.counter());
    let moves = count(plies.div_ceil(2).into(), "move");
    let text = match position.numbers().stand_moves() {
        Some(_) if position.has_only_kings() => format!("The stand: {moves} left"),
        _ if plies > NEAR => return None,
        Some(_) => format!("Quiet limit in {moves}"),
        None => format!("Fifty-move draw in {moves}"),
    };
    Some(format!("{NOTICE}{text}{NOTICE:#}"))
}
