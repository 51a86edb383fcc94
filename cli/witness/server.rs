//! The witness's HTTP server.

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use adjutant_core::record::Wire;
use adjutant_core::record::witness::{Inquiry, Petition, Slot};
use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::{ConnectInfo, Path as Route, State};
use axum::http::StatusCode;
use axum::routing::{get, post};

use super::MOST_BYTES;
use super::ledger::{Entered, Ledger};
use super::limiter::Limiter;
use crate::error::{CliError, Result};
use crate::http;

const PATIENCE: Duration = Duration::from_secs(10);

pub struct Witness {
    listener: TcpListener,
    shared: Arc<Shared>,
}

struct Shared {
    ledger: Ledger,
    limiter: Limiter,
}

type Response = (StatusCode, Vec<u8>);

fn refusal(status: StatusCode, reason: &str) -> Response {
    (status, format!("{reason}\n").into_bytes())
}

fn respond(ledger: &Ledger, route: &str, body: &[u8]) -> io::Result<Response> {
    let found = |bytes: Vec<u8>| (StatusCode::OK, bytes);
    Ok(
        match (route, Slot::from_bytes(body), Petition::from_bytes(body)) {
            ("v1/key", ..) => found(ledger.key.public().to_bytes()),
            ("v1/pledge", Ok(slot), _) => found(slot.pledge(&ledger.key).to_bytes()),
            ("v1/asked", Ok(slot), _) => found(ledger.asked(&slot)?.to_bytes()),
            ("v2/asked", ..) if let Ok(inquiry) = Inquiry::from_bytes(body) => {
                let petitions = ledger.asked(&inquiry.from)?;
                found(inquiry.testify(petitions, &ledger.key).to_bytes())
            }
            ("v1/answer", _, Ok(petition)) if !petition.is_authentic() => refusal(
                StatusCode::FORBIDDEN,
                "the request is not signed by the key that it names",
            ),
            ("v1/answer", _, Ok(petition)) => match ledger.enter(&petition)? {
                Entered::Stored => found(petition.reply(&ledger.key).to_bytes()),
                Entered::Taken(earlier) => (StatusCode::CONFLICT, earlier.to_bytes()),
                Entered::Full => refusal(StatusCode::INSUFFICIENT_STORAGE, "this witness is full"),
            },
            ("v1/pledge" | "v1/asked" | "v1/answer" | "v2/asked", ..) => refusal(
                StatusCode::BAD_REQUEST,
                "the request is not in a witness's format",
            ),
            _ => refusal(StatusCode::NOT_FOUND, "a witness has no such route"),
        },
    )
}

async fn handle(
    State(shared): State<Arc<Shared>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    Route((version, route)): Route<(String, String)>,
    body: Body,
) -> Response {
    let body = match tokio::time::timeout(PATIENCE, to_bytes(body, MOST_BYTES)).await {
        Ok(Ok(body)) => body,
        Ok(Err(_)) => return refusal(StatusCode::PAYLOAD_TOO_LARGE, "the request is too large"),
        Err(_) => return refusal(StatusCode::REQUEST_TIMEOUT, "the request is too slow"),
    };
    if !shared.limiter.allows(peer.ip()) {
        return refusal(
            StatusCode::TOO_MANY_REQUESTS,
            "too many requests: wait a second",
        );
    }
    let responded = tokio::task::spawn_blocking(move || {
        respond(&shared.ledger, &format!("{version}/{route}"), &body)
    })
    .await;
    match responded {
        Ok(Ok(response)) => response,
        _ => refusal(
            StatusCode::INTERNAL_SERVER_ERROR,
            "the witness cannot use its store",
        ),
    }
}

impl Witness {
    /// `listen` is an address, or just a port on this machine's loopback.
    pub fn bind(dir: &Path, listen: &str, per_second: u32) -> Result<Witness> {
        let port = listen.trim_start_matches(':').parse::<u16>();
        let address = port.map_or(listen.to_owned(), |port| format!("127.0.0.1:{port}"));
        let listener = TcpListener::bind(&address).map_err(|cause| {
            CliError::refused(format!("cannot listen on {address}: {cause}"))
                .hint("give a free port, as in --listen 127.0.0.1:8419")
        })?;
        let shared = Arc::new(Shared {
            ledger: Ledger::open(dir)?,
            limiter: Limiter::new(per_second),
        });
        Ok(Witness { listener, shared })
    }

    pub fn url(&self) -> String {
        format!(
            "http://{}",
            self.listener
                .local_addr()
                .expect("a bound listener has an address")
        )
    }

    pub fn fingerprint(&self) -> String {
        self.shared.ledger.key.public().fingerprint()
    }

    /// Runs until the process is stopped, which is safe at any moment.
    pub fn serve(self) -> Result<()> {
        let greeting = format!(
            "An Adjutant dice witness, with the key {}.\n",
            self.fingerprint()
        );
        let router = Router::new()
            .route("/", get(greeting))
            .route("/{version}/{route}", post(handle))
            .with_state(self.shared);
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .max_blocking_threads(64)
            .enable_all()
            .build();
        runtime
            .and_then(|runtime| runtime.block_on(http::serve(self.listener, router)))
            .map_err(|cause| CliError::refused(format!("the witness stopped: {cause}")))
    }
}
