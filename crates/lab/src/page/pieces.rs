//! The sections on the parts of a design: its pieces and its mechanics.

use hpchess_rules::Ruleset;
use maud::{Markup, html};

use super::{
    frame::{self, Section},
    heat,
    intervals::{Row, Table},
    words,
};
use crate::{
    balance::{Heat, Mechanic, PieceReport},
    stats::{Estimate, Unit},
};

type Pick = fn(&PieceReport) -> Option<Estimate>;

fn table(pieces: &[PieceReport], title: &str, note: &str, unit: Unit, pick: Pick) -> Markup {
    Table::new("Piece", unit).figure(
        title,
        note,
        pieces.iter().map(|piece| Row::new(&piece.name, pick(piece))),
    )
}

pub fn worth(pieces: &[PieceReport], has_hit_points: bool) -> Section {
    let guide = "Worked out from who went on to win when one side had more. The dot is the best guess, and the line \
        through it is the interval. If that line crosses zero, these games do not show that the piece matters.";
    // Both sides always have one king, so only its hit points have a price.
    let others = || pieces.iter().filter(|piece| piece.letter != 'K');
    let value = |piece: &PieceReport| {
        let armour = if piece.armour > 0 { format!(", armour {}", piece.armour) } else { String::new() };
        let numbers = has_hit_points.then(|| format!("{} HP, attack {}{armour}", piece.hp, piece.attack));
        Row::new(&piece.name, piece.value).detail(numbers.unwrap_or_default())
    };
    let above_pawns = || others().filter(|piece| piece.letter != 'P');
    let in_pawns = above_pawns().map(|piece| Row::new(&piece.name, piece.value_in_pawns));
    let body = html! {
        div.columns {
            (Table::new("Piece", Unit::Elo).figure("One more piece", if has_hit_points { "In Elo, at full HP." } else { "In Elo." }, others().map(value)))
            @if has_hit_points { (table(pieces, "One more hit point", "In Elo.", Unit::Elo, |it| it.hp_value)) }
            @if above_pawns().any(|piece| piece.value_in_pawns.is_some()) {
                (Table::new("Piece", Unit::Number).figure("One more piece, in pawns", "", in_pawns))
            }
        }
    };
    Section::new("What pieces are worth", guide, body)
}

pub fn work(pieces: &[PieceReport], has_hit_points: bool) -> Section {
    let sides = if pieces.iter().any(|piece| piece.side.is_some()) { " unless it names one" } else { "" };
    let guide = &format!(
        "Each row adds up all the pieces of a kind, on both sides{sides}. A kind that seldom moves, {} little and \
        always survives is standing idle.",
        if has_hit_points { "deals" } else { "captures" }
    );
    let body = html! {
        div.columns {
            @if has_hit_points {
                (table(pieces, "Damage dealt", "HP taken from enemies, a game.", Unit::Number, |it| it.damage_dealt))
                (table(pieces, "Damage taken", "HP lost to any cause, a game.", Unit::Number, |it| it.damage_taken))
            }
            (table(pieces, "Kills", "Enemies removed, a game.", Unit::Number, |it| it.kills))
            (table(pieces, "Survival", "Of those at the start, the share left at the end.", Unit::Share, |it| it.survival))
            (table(pieces, "Moves", "Its share of all moves.", Unit::Share, |it| it.move_share))
        }
    };
    Section::new("What pieces do", guide, body)
}

pub fn maps(pieces: &[PieceReport], ruleset: &Ruleset) -> Section {
    let numbers = ruleset.numbers();
    let sides = match Heat::is_mirrored(ruleset) {
        true => "Black’s side is mirrored onto White’s, so home is always at the bottom.",
        false => "White’s home is at the bottom, and Black’s at the top.",
    };
    let walls = if numbers.walls().is_empty() { "" } else { " Walls are grey." };
    let goals = if numbers.goal().is_empty() { "" } else { " Goal squares are outlined." };
    let guide = &format!(
        "The larger the spot, the more often it happened there. {sides} Each board has its own scale.{walls}{goals}"
    );
    let row = |title: &str, noun: &str, pick: fn(&Heat) -> &[u64]| {
        let map =
            |piece: &PieceReport| heat::map(&words::capital(&piece.name), noun, pick(&piece.heat), numbers);
        frame::figure(title, "", html! { div.maps { @for piece in pieces { (map(piece)) } } })
    };
    let body = html! {
        (row("Where each piece goes", "move", |heat| &heat.visits))
        (row("Where its targets stand", "attack", |heat| &heat.attacks))
        (row("Where it falls", "death", |heat| &heat.deaths))
    };
    Section::new("Heat maps", guide, body)
}

pub fn mechanics(mechanics: &[Mechanic]) -> Section {
    let guide = "How much each rule comes into play. One that hardly ever does must still be learnt by every \
        player: strengthen it, or drop it.";
    let per_game = |it: &Mechanic| {
        Row::new(&it.label, it.per_game).detail(format!("{} in all", words::grouped(it.count)))
    };
    let games_with = |it: &Mechanic| Row::new(&it.label, it.games_with);
    let body = html! {
        div.columns {
            (Table::new("Mechanic", Unit::Number).figure("Times a game", "", mechanics.iter().map(per_game)))
            (Table::new("Mechanic", Unit::Share).figure("Games in which it happens", "", mechanics.iter().map(games_with)))
        }
    };
    Section::new("Mechanics", guide, body)
}
