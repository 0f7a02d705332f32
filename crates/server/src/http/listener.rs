//! Accepts connections, within the limits on their number and their slowness.

use std::{pin::pin, sync::Arc, time::Duration};

use axum::{Router, extract::Request};
use hyper::{body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio_io_timeout::TimeoutWriter;
use tower::ServiceExt;

use super::{App, capacity::Admission, guard::Peer, router};
use crate::limits;

/// Serves until the app is told to close.
pub async fn listen(listener: TcpListener, app: Arc<App>) {
    let router = router(app.clone());
    while let Some(accepted) = app.closing.run_until_cancelled(listener.accept()).await {
        match accepted {
            Ok((stream, peer)) => match app.clients.connections.admit(app.clients.of_connection(peer.ip())) {
                Ok(admission) => drop(app.tasks.spawn(converse(
                    stream,
                    Peer(peer.ip()),
                    admission,
                    router.clone(),
                    app.clone(),
                ))),
                Err(error) => tracing::debug!(%error, "connection refused"),
            },
            Err(error) => {
                // Most likely there is no file descriptor left, and trying again at once would spin.
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

async fn converse(stream: TcpStream, peer: Peer, _admission: Admission, router: Router, app: Arc<App>) {
    // A move is small, and must not wait for company.
    let _ = stream.set_nodelay(true);
    // A client that asks and never reads would otherwise hold its answer in our memory for good.
    let mut stream = TimeoutWriter::new(stream);
    stream.set_timeout(Some(limits::SLOW_CLIENT));
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(peer);
        router.clone().oneshot(request)
    });
    // A proxy must be the one to close an idle connection, or it could send a request just as we hang up.
    let patience = if app.clients.is_proxy(peer.0) { limits::IDLE_PROXY } else { limits::SLOW_CLIENT };
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(patience).max_header_size(limits::HEADER_BYTES);
    let mut connection =
        pin!(builder.serve_connection(TokioIo::new(Box::pin(stream)), service).with_upgrades());
    if app.closing.run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        let _ = connection.await;
    }
}
