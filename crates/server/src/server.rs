//! Starting and stopping.

use std::{
    io, net::SocketAddr, num::NonZeroUsize, path::PathBuf, sync::Arc, thread::JoinHandle, time::Duration,
};

use hpchess_engine::Evaluation;
use tokio::{
    net::{TcpListener, TcpSocket},
    runtime::Runtime,
};

use crate::{
    address::reachable_here,
    balance::Lab,
    config::{Config, spare},
    http::{self, App},
    limits,
    pool::Pool,
    store::{OpenError, Store},
};

const TIDYING_INTERVAL: Duration = Duration::from_secs(5);
const DEADLINE_INTERVAL: Duration = Duration::from_secs(1);
/// Room for everyone to reconnect at once after a restart.
const ACCEPT_BACKLOG: u32 = 4096;

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(
        "port {port} is already in use. If hpchess is running there, open http://{here}; \
         if not, choose another port, as in: hpchess serve --listen {other}",
        port = .0.port(),
        here = reachable_here(*.0),
        other = SocketAddr::new(.0.ip(), .0.port().checked_add(1).unwrap_or(8080)),
    )]
    PortInUse(SocketAddr),
    #[error("cannot listen on {0}")]
    Listen(SocketAddr, #[source] io::Error),
    #[error("cannot open the database {}", .0.display())]
    Database(PathBuf, #[source] OpenError),
    #[error("cannot start the server")]
    System(#[from] io::Error),
}

/// A server that has its port and its database, and is ready to [run](Server::run).
pub struct Server {
    runtime: Runtime,
    listener: TcpListener,
    bound: SocketAddr,
    app: Arc<App>,
    store_thread: JoinHandle<()>,
}

impl Server {
    pub fn start(config: Config) -> Result<Server, StartError> {
        // The usual soft limit of 1,024 files is far below ours on connections. If it stays, fewer get in.
        let _ = rlimit::increase_nofile_limit((limits::CONNECTIONS + limits::SOCKETS + 100) as u64);
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .max_blocking_threads(spare(cores))
            .enable_all()
            .build()?;
        let _context = runtime.enter();

        let (searches, width) = config.pool_size(cores);
        let lab = config.may_test_designs().then(|| Lab::new(config.engine_threads, &config.database));
        let listener = bind(config.listen).map_err(|error| match error.kind() {
            io::ErrorKind::AddrInUse => StartError::PortInUse(config.listen),
            _ => StartError::Listen(config.listen, error),
        })?;
        let bound = listener.local_addr()?;
        let (store, store_thread) = Store::open(&config.database, config.clock.clone())
            .map_err(|error| StartError::Database(config.database.clone(), error))?;
        if config.public_url.is_some() && config.proxies.is_empty() {
            tracing::warn!(
                "without --proxy, a reverse proxy's visitors are not told apart for the rate limits"
            );
        }
        let pool = Pool::start(
            searches,
            width,
            config.network.clone().map_or(Evaluation::Standard, Evaluation::Network),
        )?;
        let app = Arc::new(App::new(config, bound, store, pool, lab));

        let (signal, closing) = (shutdown_signal()?, app.closing.clone());
        runtime.spawn(async move {
            signal.await;
            closing.cancel();
        });
        Ok(Server { runtime, listener, bound, app, store_thread })
    }

    /// Where a browser on this computer finds the site.
    pub fn local_url(&self) -> String {
        format!("http://{}", reachable_here(self.bound))
    }

    /// Where other devices find it, if they can.
    pub fn shared_url(&self) -> Option<&str> {
        self.app.address.shared_origin()
    }

    /// Serves until Ctrl-C or SIGTERM, lets the requests in hand finish, and closes the database.
    pub fn run(self) {
        let Server { runtime, listener, bound, app, store_thread } = self;
        runtime.block_on(async {
            if let Err(error) = app.hall.wake_games().await {
                tracing::error!(%error, "cannot resume the games that were going on");
            }
            tracing::info!(address = %bound, resumed_games = app.hall.games_in_memory(), "listening");
            tokio::spawn(keep_tidy(app.clone()));
            tokio::spawn(app.closing.clone().run_until_cancelled_owned(watch_database(app.clone())));
            http::listen(listener, app.clone()).await;

            tracing::info!("shutting down");
            app.hall.stop_clocks().await;
            app.tasks.close();
            let _ = tokio::time::timeout(limits::SHUTDOWN, app.tasks.wait()).await;
        });
        runtime.shutdown_timeout(limits::SHUTDOWN);
        app.store.close();
        let _ = store_thread.join();
    }
}

impl std::fmt::Debug for Server {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Server").field("bound", &self.bound).finish_non_exhaustive()
    }
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // Lets a restart have its port at once. On Windows the option would let two servers share it.
    socket.set_reuseaddr(cfg!(not(windows)))?;
    socket.bind(address)?;
    socket.listen(ACCEPT_BACKLOG)
}

async fn keep_tidy(app: Arc<App>) {
    loop {
        tokio::time::sleep(TIDYING_INTERVAL).await;
        app.hall.drop_idle_games();
        app.clients.forget_quiet_clients();
    }
}

/// Acts on what no request brings: the deadlines of sleeping games, and games that the host has removed.
async fn watch_database(app: Arc<App>) {
    let mut edition = None;
    loop {
        // The store logs its failures, and the next round tries again.
        let latest = app.store.outside_edition().await.ok();
        if latest != edition && app.hall.close_removed_games().await.is_ok() {
            edition = latest;
        }
        let _ = app.hall.end_overdue_games().await;
        tokio::time::sleep(DEADLINE_INTERVAL).await;
    }
}

#[cfg(unix)]
fn shutdown_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn shutdown_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
