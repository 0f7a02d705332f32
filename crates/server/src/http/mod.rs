//! The routes, and what stands between them and the network.

mod allowance;
mod api;
mod assets;
mod body;
mod capacity;
mod client;
mod clients;
mod compression;
mod extract;
pub mod fuzzing;
mod guard;
mod headers;
mod listener;
mod pages;
mod refusal;
mod refused;
mod socket;
mod transfer;
mod wire;

use std::{net::SocketAddr, sync::Arc};

use axum::{Json, Router, extract::State, middleware, routing::get};
use client::Client;
use clients::Clients;
use hpchess_site::{
    error::{Code, Result},
    secret::Token,
    table::{Command, Table},
};
pub use listener::listen;
use refusal::{Refusal, Reply, status};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::{
    Clock, Config,
    address::Address,
    balance::Lab,
    limits,
    pool::Pool,
    room::{Hall, Room},
    store::Store,
    task_failed,
};

/// All that the routes share.
pub struct App {
    pub address: Address,
    pub hall: Hall,
    pub clients: Clients,
    pub store: Store,
    clock: Clock,
    has_challenges: bool,
    pool: Arc<Pool>,
    /// There is none where designs may not be tested.
    lab: Option<Lab>,
    /// Raised to shut down.
    pub closing: CancellationToken,
    /// Every connection and socket, so that shutting down can wait for them.
    pub tasks: TaskTracker,
}

type Shared = State<Arc<App>>;

impl App {
    pub fn new(config: Config, bound: SocketAddr, store: Store, pool: Arc<Pool>, lab: Option<Lab>) -> App {
        App {
            address: Address::new(bound, config.public_url),
            hall: Hall::new(store.clone(), pool.clone(), config.clock.clone()),
            clients: Clients::new(config.proxies),
            clock: config.clock,
            has_challenges: config.has_challenges,
            store,
            pool,
            lab,
            closing: CancellationToken::new(),
            tasks: TaskTracker::new(),
        }
    }

    fn expect_challenges(&self) -> Result<()> {
        let refusal = || Code::Forbidden.because("this server has no open challenges: use an invitation");
        self.has_challenges.then_some(()).ok_or_else(refusal)
    }

    /// Does work that grows with a request's size away from the threads that carry moves.
    async fn compute<T: Send + 'static>(
        &self,
        client: Client,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Reply<T> {
        let admission = self.clients.computations.admit(client)?;
        Ok(tokio::task::spawn_blocking(move || (work(), admission).0).await.map_err(task_failed)??)
    }

    /// Does work that goes over `plies` moves.
    async fn replay<T: Send + 'static>(
        &self,
        client: Client,
        plies: usize,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Reply<T> {
        if plies <= limits::SHORT_GAME_PLIES { Ok(work()?) } else { self.compute(client, work).await }
    }

    /// As `replay`, for work that also lists a position's legal moves.
    async fn show<T: Send + 'static>(
        &self,
        client: Client,
        plies: usize,
        is_wide: bool,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Reply<T> {
        if is_wide { self.compute(client, work).await } else { self.replay(client, plies, work).await }
    }

    /// Carries out a command that came by either road.
    async fn command(
        &self,
        client: Client,
        room: &Arc<Room>,
        token: Option<Token>,
        command: Command,
    ) -> Result<Arc<Table>> {
        if command.may_start_a_game() {
            self.clients.new_games.spend(client)?;
        }
        room.command(token, command).await
    }
}

fn router(app: Arc<App>) -> Router {
    Router::new()
        // HAProxy asks with OPTIONS unless it is told otherwise.
        .route("/healthz", get(health).options(health))
        .nest("/api", api::routes(&app))
        .merge(pages::routes())
        .layer(compression::layer())
        .layer(middleware::map_request(compression::gzip_or_nothing))
        .merge(assets::routes())
        .layer(middleware::from_fn_with_state(app.clone(), guard::guard))
        .layer(middleware::from_fn_with_state(app.clone(), refused::explain))
        .with_state(app)
}

async fn health(State(app): Shared) -> Json<serde_json::Value> {
    Json(serde_json::json!({
        "status": "ok",
        "version": env!("CARGO_PKG_VERSION"),
        "games_in_memory": app.hall.games_in_memory(),
        "sockets": app.clients.sockets.total(),
        "searches": app.pool.load(),
        "design_tests": app.clients.tests.total(),
    }))
}
