//! The facts beside the board.

use anstyle::AnsiColor;
use hpchess_rules::{Color, Direction, Kind, Position, Reason, Role, Variant};
use hpchess_site::rulebook::Entry;

use super::{BOLD, Board, DIM, Look, NOTICE, count, hang, numbered_move};

const BAR: usize = 15;
const NAME: usize = 19;
/// A limit on quiet moves is worth a mention once it is this near, in plies.
const NEAR: u32 = 40;

/// A line for each of the board's, with each player at their own end. What finds no room there follows.
pub fn lines(board: &Board<'_>) -> Vec<String> {
    let bottom = if board.flipped { Color::Black } else { Color::White };
    let position = &board.position();
    let is_over = board.ply == board.game.moves().len() && board.game.outcome().is_some();
    let state = [
        board
            .ply
            .checked_sub(1)
            .map(|last| format!("Last: {}", numbered_move(board.game, last)))
            .unwrap_or_default(),
        if is_over { "Game over".into() } else { format!("{} to move", position.turn()) },
        countdown(position).filter(|_| !is_over).unwrap_or_default(),
    ];
    let entries = key(board);
    let mut key: Vec<String> =
        entries.iter().flat_map(|entry| entry.lines()).map(|line| format!("{DIM}{line}{DIM:#}")).collect();
    let room = 2 * usize::from(position.numbers().ranks()) - 4 - state.len();
    let mut below = Vec::new();
    if key.len() > room {
        key.clear();
        below.push(format!("{DIM}{}.{DIM:#}", hang(" ", &entries.join(". ").replace('\n', " "))));
    }
    let spare = room - key.len();
    let gap = |lines| vec![String::new(); lines];
    let [far, near] = [!bottom, bottom].map(|color| player(board, color).to_vec());
    [far, gap(spare / 3), state.into(), gap(spare / 3), key, gap(spare - spare / 3 * 2), near, below].concat()
}

/// What the board does not show of the pieces, and what its signs mean.
fn key(board: &Board<'_>) -> Vec<String> {
    let (ruleset, numbers) = (board.game.ruleset(), board.game.ruleset().numbers());
    let mut key = Vec::new();
    let mut values = |heading: &str, of: fn(&Kind) -> u8| {
        let army = |color| Role::ALL.map(|role| of(numbers.kind(color, role)));
        let mut entry = heading.to_owned();
        for color in Color::ALL.into_iter().take(if army(Color::White) == army(Color::Black) { 1 } else { 2 })
        {
            let values =
                Role::ALL.map(|role| format!("{}{}", role.letter(), army(color)[role as usize])).join(" ");
            entry += &format!("\n{}", if color == Color::White { values } else { values.to_lowercase() });
        }
        key.push(entry);
    };
    if numbers.has_hit_points() {
        values("Attack values", Kind::attack);
    }
    if numbers.has_armour() {
        values("Armour", Kind::armour);
    }
    if numbers.has_facing() {
        let arrows =
            Direction::ALL.map(|way| format!("{}{}", way.letter().to_ascii_uppercase(), board.arrow(way)));
        key.push(arrows.join("  "));
    }
    for entry @ Entry { color, role, .. } in Entry::all(ruleset) {
        let (letter, name) = (role.letter(), ruleset.name_of(color, role));
        let owner = if entry.is_shared { "the".into() } else { format!("{color}'s") };
        let short: String = name.chars().take(NAME).collect();
        if ruleset.figure(color, role) == "healer" {
            let sign = if board.look == Look::Figures { "✚".into() } else { format!("{letter}+") };
            key.push(format!("{sign} is {owner} {short}, {letter}"));
        } else if name != role.name(Variant::Chess) {
            key.push(format!("{letter} is {owner} {short}"));
        }
    }
    if board.look == Look::Figures && !numbers.goal().is_empty() {
        key.push("⚑ is a goal".into());
    }
    if board.look == Look::Letters && !numbers.walls().is_empty() {
        key.push("### is a wall".into());
    }
    key
}

fn player(board: &Board<'_>, color: Color) -> [String; 2] {
    let name = &board.players[color as usize];
    let name = if *name == color.to_string() { String::new() } else { name.chars().take(NAME).collect() };
    let position = board.position();
    let (hp, full) =
        (usize::from(position.king_hp(color)), usize::from(position.numbers().kind(color, Role::King).hp()));
    let (digits, length) = if full > 99 { (3, BAR - 2) } else { (2, BAR) };
    let filled = (hp * length).div_ceil(full);
    let (solid, hollow) = if board.look == Look::Figures { ("█", "░") } else { ("#", "-") };
    let health =
        [AnsiColor::Red, AnsiColor::Yellow, AnsiColor::Green][hp.saturating_sub(1) * 3 / full].on_default();
    let bar = format!("{health}{}{health:#}{}", solid.repeat(filled), hollow.repeat(length - filled));
    let king = position.numbers().has_hit_points().then(|| format!("King {hp:>digits$}/{full} {bar}"));
    [format!("{BOLD}{color}{BOLD:#} {name}"), king.unwrap_or_default()]
}

/// The moves left until the counter ends the game.
fn countdown(position: &Position) -> Option<String> {
    let plies = position.counter_limit()?.saturating_sub(position.counter());
    let moves = count(plies.div_ceil(2).into(), "move");
    let text = match position.counter_reason()? {
        Reason::Stand => format!("The stand: {moves} left"),
        _ if plies > NEAR => return None,
        Reason::FiftyMoves => format!("Fifty-move draw in {moves}"),
        _ => format!("Quiet limit in {moves}"),
    };
    Some(format!("{NOTICE}{text}{NOTICE:#}"))
}
