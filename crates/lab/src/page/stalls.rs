//! Why games did not end: one of each sort, and the change that fits.

use hpchess_rules::Ruleset;
use maud::{Markup, PreEscaped, html};

use super::{
    Diagram,
    frame::Section,
    intervals::{Row, Table},
    story::movetext,
    words::count,
};
use crate::{
    balance::{Report, Stall, StallKind},
    stats::Unit,
};

pub fn section(report: &Report, ruleset: Option<&Ruleset>, diagram: Diagram<'_>) -> Section {
    let guide = format!(
        "{} reached the cap of {}. Each is judged by its last moves.",
        count(report.unfinished, "game"),
        count(report.setup.max_plies as u64, "ply"),
    );
    let row = |stall: &Stall| Row::new(&stall.label, Some(stall.share)).detail(count(stall.games, "game"));
    let body = html! {
        (Table::new("Cause", Unit::Share).figure("Shares of the unfinished games", "", report.stalls.iter().map(row)))
        div.diagrams.stalls { @for stall in &report.stalls { (case(stall, ruleset, diagram)) } }
    };
    Section::new("Why did games not end?", &guide, body)
}

fn case(stall: &Stall, ruleset: Option<&Ruleset>, diagram: Diagram<'_>) -> Markup {
    let meaning = match stall.kind {
        StallKind::Perpetual => "One side threatens the king move after move, and the king keeps escaping.",
        StallKind::Fortress => "No lasting wound is dealt and no pawn advances. Neither side finds a way in.",
        _ => "The game is still moving toward an end, and needs more time.",
    };
    let game = ruleset.and_then(|ruleset| stall.example.replay(ruleset).ok());
    html! {
        figure {
            @if let Some(game) = &game { (PreEscaped(diagram(game, game.moves().len()))) }
            figcaption {
                h3 { (stall.label) " " span { "round\u{a0}" (stall.example.number) } }
                p { (meaning) @if let Some(game) = &game { " This one ended " (movetext(game)) } }
                p.advice { (stall.advice) }
                @if !stall.changes.is_empty() { pre { (stall.changes.join("\n")) } }
            }
        }
    }
}
