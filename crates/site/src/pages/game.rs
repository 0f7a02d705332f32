//! The page on which a game is played or watched.

use hpchess_rules::Color;
use maud::{Markup, html};

use super::Page;
use crate::{
    rulebook::own_title,
    table::{Opponent, Player, Table},
};

/// The static site has one page for all games, and so no table.
pub fn game(table: Option<&Table>) -> Page {
    Page {
        title: table.map_or_else(|| "A game".into(), title),
        styles: &["board", "game-parts", "game", "game-panel"],
        script: Some("game"),
        body: shell(table),
    }
}

/// What a tab or a link preview says. An invitation differs from a link to watch only in its fragment, which
/// the server never sees, so this must be true of both.
fn title(table: &Table) -> String {
    let ruleset = table.game.ruleset();
    let game = own_title(ruleset).unwrap_or(ruleset.variant().title());
    let name = |color| match table.seat(color).player {
        Player::Engine(skill) => format!("Engine {skill}"),
        _ => table.seat(color).name.or_anonymous(),
    };
    match (table.opponent(), table.open_seat()) {
        (Opponent::Local, _) => format!("{game} at one screen"),
        (_, Some(open)) if table.is_listed => format!("{} challenges anyone to {game}", name(!open)),
        (_, Some(open)) => format!("{} waits for a second player, {game}", name(!open)),
        (_, None) => format!("{} vs {}, {game}", name(Color::White), name(Color::Black)),
    }
}

fn shell(table: Option<&Table>) -> Markup {
    html! {
        div #game.game data-id=[table.map(|table| &table.id)] {
            div #far.game-far {}
            div.game-stage {
                div #board.game-board {}
                div #lobby.game-lobby hidden {}
            }
            div #near.game-near {}
            section #panel.game-panel.card aria-label="Moves and actions" {}
            div #about.game-about {}
        }
        div.toasts {
            p #connection.toast.offline role="status" {}
            p #message.toast role="alert" aria-atomic="false" {}
        }
    }
}
