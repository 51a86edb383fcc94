//! Serving HTTP, for the board and the witness. `axum::serve` would wait for ever on half a request.

use std::io;
use std::net::TcpListener;
use std::time::Duration;

use axum::extract::ConnectInfo;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;

/// How long a caller may take over the head of a request, or stay silent between two.
const PATIENCE: Duration = Duration::from_secs(10);

/// Runs until the process is stopped. Handlers can ask for the caller's `ConnectInfo`.
pub async fn serve(listener: TcpListener, router: Router) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let mut listener = tokio::net::TcpListener::from_std(listener)?;
    loop {
        // This `accept` waits out a passing error, such as too many open files.
        let (stream, caller) = axum::serve::Listener::accept(&mut listener).await;
        let router = router.clone().layer(Extension(ConnectInfo(caller)));
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(PATIENCE)
            .serve_connection(TokioIo::new(stream), TowerToHyperService::new(router));
        tokio::spawn(connection);
    }
}
