//! The routes, and what stands between them and the network.

mod api;
mod assets;
mod clients;
mod extract;
mod guard;
mod listener;
mod pages;
mod socket;

use std::{net::IpAddr, sync::Arc};

use axum::{Json, Router, extract::State, middleware, routing::get};
pub use listener::listen;
use tokio::sync::Semaphore;
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use tower_http::{CompressionLevel, compression::CompressionLayer};

use crate::{
    address::Address,
    error::{Code, Result},
    limits,
    pool::Pool,
    room::Hall,
    store::Store,
};
use clients::Clients;

/// All that the routes share.
pub struct App {
    pub address: Address,
    pub hall: Hall,
    pub clients: Clients,
    pub store: Store,
    pool: Arc<Pool>,
    /// Raised to shut down.
    pub closing: CancellationToken,
    /// Every connection and socket, so that shutting down can wait for them.
    pub tasks: TaskTracker,
    computations: Arc<Semaphore>,
}

type Shared = State<Arc<App>>;

impl App {
    pub fn new(address: Address, store: Store, pool: Arc<Pool>, proxies: Vec<IpAddr>) -> App {
        App {
            address,
            hall: Hall::new(store.clone(), pool.clone()),
            clients: Clients::new(proxies),
            store,
            pool,
            closing: CancellationToken::new(),
            tasks: TaskTracker::new(),
            computations: Arc::new(Semaphore::new(limits::COMPUTATIONS)),
        }
    }

    /// Does work that grows with a request's size away from the threads that carry moves.
    async fn compute<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let permit = self.computations.clone().try_acquire_owned();
        let permit = permit.map_err(|_| Code::Busy.because("the server is busy: try again in a moment"))?;
        tokio::task::spawn_blocking(move || (work(), permit).0).await?
    }
}

fn router(app: Arc<App>) -> Router {
    Router::new()
        .route("/healthz", get(health))
        .nest("/api", api::routes())
        .merge(pages::routes())
        .merge(assets::routes())
        .layer(CompressionLayer::new().quality(CompressionLevel::Precise(4)))
        .layer(middleware::from_fn_with_state(app.clone(), guard::guard))
        .with_state(app)
}

async fn health(State(app): Shared) -> Json<serde_json::Value> {
    Json(serde_json::json!({
        "status": "ok",
        "version": env!("CARGO_PKG_VERSION"),
        "games_in_memory": app.hall.games_in_memory(),
        "sockets": app.clients.sockets.total(),
        "searches": app.pool.load(),
    }))
}
