//! The routes of the site's pages.

use std::sync::Arc;

use axum::{
    Router,
    extract::{Request, State},
    http::header,
    middleware,
    response::{Html, IntoResponse, Response},
    routing::get,
};
use hpchess_site::{
    error::Code,
    pages::{self, Host, Lesson, Page, Problem},
    setup::Setup,
};

use super::{
    App, Reply, Shared, assets,
    client::Client,
    extract::{Id, Params},
    guard, status,
};

pub fn routes() -> Router<Arc<App>> {
    let plain = |page: fn(&Host) -> Page| async move |State(app): Shared| answer(&app, |host| Ok(page(host)));
    Router::new()
        .route("/", get(plain(pages::home)))
        .route("/learn", get(learn))
        .route("/puzzles", get(plain(pages::puzzles)))
        .route("/analysis", get(plain(pages::analysis)))
        .route("/editor", get(plain(pages::editor)))
        .route("/design", get(plain(pages::design)))
        .route("/rules", get(rules))
        .route("/game/{id}", get(game))
        .route("/embed", get(plain(pages::embed)))
        .fallback(async |State(app): Shared| answer(&app, |_| Err(Problem::missing("There is no such page"))))
        .layer(middleware::map_request(async |request: Request| {
            assets::refresh();
            request
        }))
}

pub fn answer(app: &App, write: impl FnOnce(&Host) -> Result<Page, Problem>) -> Response {
    let origin = app.address.shared_origin().map(String::from);
    let host = Host::server(assets::version(), origin, app.lab.is_some(), app.has_challenges);
    let html = |page: &Page| Html(page.document(&host, Default::default()));
    match write(&host) {
        Ok(page) if page.is_embed() => {
            ([(header::CONTENT_SECURITY_POLICY, guard::policy_for_embeds())], html(&page)).into_response()
        }
        Ok(page) => html(&page).into_response(),
        Err(problem) => (status(problem.code), html(&problem.page(&host))).into_response(),
    }
}

async fn learn(State(app): Shared, asked: Reply<Params<Lesson>>) -> Response {
    answer(&app, |host| pages::learn(host, asked.map(|asked| asked.0).map_err(|refusal| refusal.0)))
}

async fn rules(State(app): Shared, client: Client, asked: Reply<Params<Setup>>) -> Reply {
    let ruleset = pages::ruleset_to_explain(asked.map(|asked| asked.0).map_err(|refusal| refusal.0));
    let is_search = ruleset.as_ref().is_ok_and(|it| !it.is_builtin() || it.numbers().specialised().is_none());
    let shared = app.clone();
    let write = move || Ok(answer(&shared, |host| Ok(pages::rules(host, &ruleset?))));
    if is_search { app.compute(client, write).await } else { Ok(write()?) }
}

async fn game(State(app): Shared, id: Reply<Id>) -> Response {
    let table = async { app.hall.table(&id.map_err(|refusal| refusal.0)?.0).await }.await;
    answer(&app, |_| match table {
        Ok(table) => Ok(pages::game(Some(&table))),
        Err(error) if error.code == Code::NotFound => Err(Problem::new(
            "There is no such game",
            error
                .code
                .because("The link may be cut short or mistyped, or the host may have removed the game."),
        )),
        Err(error) => Err(Problem::new("This game cannot be opened now", error)),
    })
}
