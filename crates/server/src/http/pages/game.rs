//! The page on which a game is played or watched.

use axum::{
    extract::State,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use hpchess_rules::Color;
use hpchess_site::{
    error::Code,
    rulebook::own_title,
    table::{Opponent, Player, Table},
};
use maud::{Markup, html};

use super::{layout::Page, problem};
use crate::http::{Reply, Shared, extract::Id, status};

pub async fn page(State(app): Shared, id: Reply<Id>) -> Response {
    match async { app.hall.table(&id.map_err(|refusal| refusal.0)?.0).await }.await {
        Ok(table) => Page {
            title: &title(&table),
            styles: &["board", "game-parts", "game", "game-panel"],
            script: Some("game"),
            body: shell(&table),
        }
        .into_response(),
        Err(error) if error.code == Code::NotFound => problem(
            StatusCode::NOT_FOUND,
            "There is no such game",
            "The link may be cut short or mistyped, or belong to another server.",
        ),
        Err(error) => problem(status(error.code), "This game cannot be opened now", &error.message),
    }
}

/// What a tab or a link preview says. An invitation differs from a link to watch only in its fragment, which
/// the server never sees, so this must be true of both.
fn title(table: &Table) -> String {
    let ruleset = table.game.ruleset();
    let game = own_title(ruleset).unwrap_or(ruleset.variant().title());
    let name = |color| match table.seat(color).player {
        Player::Engine(level) => format!("Engine level {level}"),
        _ => table.seat(color).name.or_anonymous(),
    };
    match (table.opponent(), table.open_seat()) {
        (Opponent::Local, _) => format!("{game} at one screen"),
        (_, Some(open)) => format!("{} waits for a second player, {game}", name(!open)),
        (_, None) => format!("{} vs {}, {game}", name(Color::White), name(Color::Black)),
    }
}

fn shell(table: &Table) -> Markup {
    html! {
        div #game.game data-id=(table.id) {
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
